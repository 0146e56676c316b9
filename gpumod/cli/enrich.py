"""``gpumod enrich``: the GO terms enriched in each module."""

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
@click.option("-o", "--output", type=Path, metavar="FILE", help="The table of terms.  [default: stdout]")
@click.option("--per-module", type=Path, metavar="FILE", help="Write each module's best term here.")
@save_option
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON, and no table.")
@standards_options
@section("Reading --network", reading_options)
def enrich(
    modules: str,
    network: str | None,
    output: Path | None,
    per_module: Path | None,
    save: bool,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """List the GO terms enriched in each of MODULES, from --obo and --gaf.

    MODULES is a run's folder, its modules.tsv or complexes.tsv, or another tool's clusters. With
    --reference, functional modules and candidate novel complexes are marked as well.
    """
    for name in ("obo", "gaf"):
        if options[name] is None:
            raise click.UsageError(f"Missing option '--{name}'.")
    from gpumod.output.files import tab_separated

    output = None if output == Path("-") else output
    assessment = judge(modules, network, options, [output, per_module], save=save, overwrite=overwrite)
    assert assessment.terms is not None
    write_tables({output: assessment.terms, per_module: assessment.modules}, overwrite)
    if as_json:
        click.echo(json.dumps(assessment.summary, indent=2))
        return
    if listed := output is None and not save:
        click.echo(tab_separated(assessment.terms), nl=False)
    click.echo(describe(assessment.summary), err=listed)
