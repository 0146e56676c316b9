"""``gpumod export``: a finished run in another tool's format."""

from pathlib import Path

import click

from gpumod.output import formats
from gpumod.output.protection import check_file

_LISTING = "\n".join(f"{name:9} {entry.purpose}" for name, entry in formats.FORMATS.items())


@click.command(epilog=f"\b\n{_LISTING}")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "-f",
    "--format",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help="One of those below. By default, the one that FILE's suffix names.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(readable=False),
    help="The file to write, or - for standard output.",
)
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def export(folder: Path, format: str | None, output: str, overwrite: bool) -> None:
    """Write a finished run for Cytoscape, iTOL, Excel and other tools."""
    format = formats.choose_format(format, Path(output).suffix)

    from gpumod.output.folder import load

    if output == "-":
        click.echo(formats.render(load(folder), format), nl=False)
    else:
        check_file(Path(output), overwrite, [folder])
        formats.export(load(folder), output, format=format, overwrite=overwrite)
        click.echo(f"Wrote {output}", err=True)
