"""``gpumod run``."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Any

import click

import gpumod
from gpumod.cli import methods
from gpumod.cli.progress import shown_progress
from gpumod.cli.reading import read, reading_options
from gpumod.cli.report import finish_with_report, no_report_option
from gpumod.cli.scores import headline
from gpumod.cli.sections import Sectioned, section
from gpumod.cli.standards import standards_options, take_standards
from gpumod.cli.tables import inputs
from gpumod.methods import METHODS
from gpumod.output.records import CHECKPOINT
from gpumod.output.wording import coverage


@click.command(cls=Sectioned)
@click.argument("network")
@click.option("-o", "--output", type=Path, required=True, metavar="DIR", help="The folder for the results.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier result in that folder.")
@click.option("--resume", is_flag=True, help="Go on with an interrupted run in that folder.")
@no_report_option
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default="bcd",
    metavar="NAME",
    help=f"One of {', '.join(METHODS)}.  [default: bcd]",
)
@methods.weighted_option
@click.option("--seed", type=int, metavar="N", help="For the methods that draw random numbers.  [default: 0]")
@click.option("--subsamples", type=int, metavar="N", help="Test the modules on N thinned networks.")
@click.option("--leave-out", type=float, metavar="X", help="The share that thinning takes.  [default: 0.1]")
@methods.device_options
@methods.filter_options
@methods.method_options
@standards_options
@section("Reading NETWORK", reading_options)
def run(
    network: str,
    output: Path,
    overwrite: bool,
    resume: bool,
    no_report: bool,
    method: str,
    device: str,
    threads: int | None,
    **rest: Any,
) -> None:
    """Find the modules of NETWORK, and write their tables and report.html into DIR.

    NETWORK is an edge table, a download from STRING, BioGRID or IntAct, or a graph file, as it is; or - for
    standard input.

    \b
    gpumod run network.txt -o results                   the BCD paper's modules
    gpumod run network.txt -o results --method linkage  complexes, quickly
    gpumod run network.txt -o results --method bts      bi-sparse modules too
    """
    started = perf_counter()
    from gpumod.api import runs
    from gpumod.api.methods import settle_options
    from gpumod.methods.notes import block_notes, confidence_notes

    filtering, judging = methods.take_filter(rest), take_standards(rest)
    options = methods.take_method_options(rest) | {"seed": rest.pop("seed"), "weighted": rest["weighted"]}
    settled = settle_options(method, options)
    options |= {name: rest.pop(name) for name in ("subsamples", "leave_out")}
    names = runs.planned_files(method, options, judging, report=not no_report)
    runs.check_run(output, names, inputs(), overwrite=overwrite, resume=resume)

    graph = read(network, **rest)
    methods.print_notes(confidence_notes(graph, settled))
    standards = gpumod.load_standards(graph, **judging) if judging else None
    seconds = {"read": perf_counter() - started}
    if filtering is not None:
        whole, graph = graph, gpumod.filter_network(graph, threads=threads, **filtering)
        seconds["filter"] = perf_counter() - started - seconds["read"]
        methods.print_filtering(whole, graph)

    checkpoint = output / CHECKPOINT
    if resume:
        result = runs.resumed_result(output, graph, method, options, overwrite)
        if result is not None and standards is not None and not overwrite:
            runs.check_same_scores(output, standards, judging)
        start = checkpoint if checkpoint.exists() else None if result is None else "the saved result"
        note = f"Going on from {start}." if start else "There is no checkpoint, so the run starts anew."
        click.echo(note, err=True)
    else:
        result = None
        checkpoint.unlink(missing_ok=True)
    if result is None:
        with shown_progress(method) as progress, _resumable(checkpoint):
            result = gpumod.decompose(
                graph,
                method,
                device=device,
                threads=threads,
                progress=progress,
                checkpoint=checkpoint,
                **options,
            )
        result = replace(result, seconds={**seconds, **result.seconds, "total": perf_counter() - started})
        with _resumable(checkpoint):
            result.save(output, overwrite=overwrite or resume)
        checkpoint.unlink(missing_ok=True)
        ran = f"Ran {method} on the {result.device.upper()} in {result.seconds['decompose']:.1f} s."
        click.echo(f"{ran} {result.device_reason}".strip(), err=True)
    click.echo(methods.describe_result(result), err=True)
    methods.print_notes(block_notes(result))

    with _resumable(output):
        if standards is not None:
            judged = runs.save_scores(output, result, standards, judging)
            methods.print_notes(judged["modules"].notes)
            click.echo(" ".join(coverage(judged["modules"].summary)), err=True)
            for kind, assessment in judged.items():
                click.echo(headline(kind, assessment.summary), err=True)
        click.echo(f"Wrote {output}", err=True)
        if not no_report:
            finish_with_report(output)


@contextmanager
def _resumable(saved: Path) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, OSError):
        if saved.exists():
            click.echo("\nStopped. Repeat the command with --resume to go on.", err=True)
        raise
