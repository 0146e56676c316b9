"""``gpumod compare``."""

from functools import partial
from pathlib import Path
from typing import Any

import click

import gpumod
from gpumod.cli import methods
from gpumod.cli.progress import shown_progress
from gpumod.cli.reading import read, reading_options
from gpumod.cli.report import finish_with_report, no_report_option
from gpumod.cli.sections import Sectioned, section
from gpumod.cli.standards import standards_options, take_standards
from gpumod.cli.tables import inputs
from gpumod.methods import METHODS

_SHOWN = (
    "network",
    "method",
    "seed",
    "modules",
    "max_modularity",
    "error",
    "accuracy",
    "composite",
    "reference_coverage",
    "seconds",
)


@click.command(cls=Sectioned)
@click.argument("networks", nargs=-1, required=True)
@click.option("-o", "--output", type=Path, required=True, metavar="DIR", help="The folder for the results.")
@click.option("--overwrite", is_flag=True, help="Replace the table of a different comparison there.")
@no_report_option
@click.option(
    "--method",
    "--methods",
    "names",
    multiple=True,
    default=["bcd,mcl"],
    metavar="A,B",
    help=f"Some of {', '.join(METHODS)}.  [default: bcd,mcl]",
)
@methods.weighted_option
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    metavar="N",
    default=1,
    help="Runs of each method that draws random numbers.  [default: 1]",
)
@click.option("--seed", type=int, default=0, metavar="N", help="The first seed.  [default: 0]")
@methods.device_options
@section(
    "Dask",
    click.option("--workers", type=int, metavar="N", help="Start N here. No two share a GPU."),
    click.option("--scheduler", metavar="ADDRESS", help="Use the workers of a running scheduler."),
)
@methods.filter_options
@methods.method_options
@standards_options
@section("Reading NETWORKS", reading_options)
def compare(
    networks: tuple[str, ...], output: Path, names: tuple[str, ...], seeds: int, seed: int, **rest: Any
) -> None:
    """Run methods on NETWORKS, and write one table, DIR/comparison.tsv, and its report.

    A folder from simulate stands for its networks, scored against their truth. Each option goes to the
    methods that have it. Finished runs are kept in DIR, so the same command goes on where it stopped.
    """
    from gpumod.output.comparison import check_comparison_folder

    filtering, no_report = methods.take_filter(rest), rest.pop("no_report")
    options = methods.take_method_options(rest) | take_standards(rest)
    options |= {name: rest.pop(name) for name in ("overwrite", "workers", "scheduler", "device", "threads")}
    check_comparison_folder(output, inputs(), report=not no_report)
    with shown_progress("runs") as progress:
        table = gpumod.compare(
            list(networks),
            ",".join(names),
            seeds=range(seed, seed + seeds),
            filter=False if filtering is None else filtering,
            weighted=rest["weighted"] or None,
            folder=output,
            read=partial(read, **rest),
            progress=progress,
            **options,
        )

    shown = table[[name for name in _SHOWN if name in table]].dropna(axis=1, how="all").round(3)
    click.echo(shown.astype("string").fillna("").to_string(index=False), err=True)
    click.echo(f"Wrote {output / 'comparison.tsv'}", err=True)
    if not no_report:
        finish_with_report(output)
    if len(failed := table.dropna(subset="failure")):
        reasons = "".join(f"\n  {run.method} on {run.network}: {run.failure}" for run in failed.itertuples())
        raise click.ClickException(f"{len(failed):,} of {len(table):,} runs failed:{reasons}")
