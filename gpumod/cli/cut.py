"""``gpumod cut``."""

from pathlib import Path

import click

import gpumod
from gpumod.cli import methods
from gpumod.cli.report import finish_with_report, no_report_option
from gpumod.output.records import REPORT


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("-o", "--output", type=Path, required=True, metavar="DIR", help="The folder for the results.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier result in that folder.")
@no_report_option
@methods.tree_options
def cut(
    folder: Path,
    output: Path,
    overwrite: bool,
    no_report: bool,
    cut: str | None,
    parts: int | None,
    merge_cutoff: float | None,
) -> None:
    """Read other modules off the tree of a finished run."""
    from gpumod.output.folder import check_folder, files_of

    result = gpumod.load(folder).cut(cut, parts=parts, merge_cutoff=merge_cutoff)
    check_folder(output, overwrite, files_of(result) + [REPORT] * (not no_report), [folder])
    result.save(output, overwrite=overwrite)
    click.echo(f"{methods.describe_result(result)}\nWrote {output}", err=True)
    if not no_report:
        finish_with_report(output)
