"""``gpumod evaluate``: score modules against known complexes."""

import json
from pathlib import Path
from typing import Any

import click

from gpumod.cli.reading import reading_options
from gpumod.cli.scores import describe
from gpumod.cli.sections import Sectioned, section
from gpumod.cli.standards import judge, save_option, standards_options
from gpumod.cli.tables import write_tables


@click.command(cls=Sectioned)
@click.argument("modules")
@click.option("--network", metavar="FILE", help="The network that was clustered. A run's tables need none.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write each module's best match here.")
@save_option
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@standards_options
@section("Reading --network", reading_options)
def evaluate(
    modules: str,
    network: str | None,
    output: Path | None,
    save: bool,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Score MODULES against the known complexes of --reference.

    MODULES is a run's folder, its modules.tsv or complexes.tsv, or another tool's clusters. With --obo and
    --gaf, functional modules and candidate novel complexes are marked as well.
    """
    if options["reference"] is None:
        raise click.UsageError("Missing option '--reference'.")
    assessment = judge(modules, network, options, [output], save=save, overwrite=overwrite)
    write_tables({output: assessment.modules}, overwrite)
    click.echo(json.dumps(assessment.summary, indent=2) if as_json else describe(assessment.summary))
