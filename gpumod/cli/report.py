"""``gpumod report``, and the report that ends other commands."""

from pathlib import Path
from shlex import quote

import click

no_report_option = click.option("--no-report", is_flag=True, help="Do not write report.html.")


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("-o", "--output", type=Path, metavar="FILE", help="Where to write.  [default: DIR/report.html]")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def report(folder: Path, output: Path | None, overwrite: bool) -> None:
    """Write the report of a finished run or comparison again."""
    from gpumod.output.report.writing import write_report

    click.echo(f"Wrote {write_report(folder, output, overwrite=overwrite)}", err=True)


def finish_with_report(folder: Path) -> None:
    """The results are saved by now, so a report that fails is a warning and not the command's failure."""
    try:
        from gpumod.output.report.writing import write_report

        click.echo(f"Open {write_report(folder)} in a browser.", err=True)
    except Exception as error:
        click.echo(
            f"Warning: The results are saved, but the report failed: {str(error) or type(error).__name__}\n"
            f"To try again: gpumod report {quote(str(folder))}",
            err=True,
        )
