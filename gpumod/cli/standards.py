"""What ``evaluate``, ``enrich`` and ``run`` share: the options for judging modules, and their use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import gpumod
from gpumod.cli.methods import print_notes
from gpumod.cli.reading import Command, read
from gpumod.cli.report import finish_with_report
from gpumod.cli.sections import section
from gpumod.cli.tables import check_outputs, inputs

if TYPE_CHECKING:
    from gpumod.evaluation.assessment import Assessment

_FILE: dict[str, Any] = {"metavar": "FILE"}
_COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
_OPTIONS: dict[str, dict[str, Any]] = {
    "reference": _FILE
    | {"help": "Known complexes: CYC2008, MIPS, CORUM, Complex Portal, GMT, or one a line."},
    "obo": _FILE | {"help": "The Gene Ontology, such as go-basic.obo."},
    "gaf": _FILE | {"help": "GO annotations."},
    "mapping": _FILE | {"help": "A table that links the network's names to those of these files."},
    "reference_organism": {"metavar": "NAME", "help": "Whose complexes, in CORUM.  [default: the best fit]"},
    "min_size": _COUNT | {"help": "The least size of a scored cluster or complex.  [default: 3]"},
    "max_size": _COUNT | {"help": "The greatest size of a scored complex.  [default: 100]"},
    "alpha": {
        "type": float,
        "metavar": "P",
        "help": "The greatest adjusted P-value to list; 1 for all.  [default: 0.05]",
    },
    "test": {
        "type": click.Choice(["hypergeometric", "binomial"], case_sensitive=False),
        "help": "The BCD paper used the binomial.  [default: hypergeometric]",
    },
    "correction": {
        "type": click.Choice(["bh", "bonferroni"], case_sensitive=False),
        "help": "For testing many terms; bh is Benjamini-Hochberg.  [default: bh]",
    },
    "namespaces": {
        "metavar": "BP,MF,CC",
        "multiple": True,
        "help": "The parts of GO to test.  [default: all]",
    },
    "exclude_evidence": {
        "metavar": "CODES",
        "multiple": True,
        "help": "Annotations to skip, such as IPI,IEA.",
    },
    "background": _FILE | {"help": "The proteins to compare with, one a line.  [default: the network's]"},
    "slim": _FILE | {"help": "A GO slim: only its terms are tested."},
}

save_option = click.option(
    "--save", is_flag=True, help="For a run's folder: keep the results there, and show them in its report."
)


def standards_options(command: Command) -> Command:
    """Add the options of `load_standards` to a command."""
    options = (click.option(f"--{name.replace('_', '-')}", **_OPTIONS[name]) for name in _OPTIONS)
    return section("Known complexes and GO", *options)(command)


def take_standards(options: dict[str, Any]) -> dict[str, Any]:
    """Take those options out of a command's, and keep the ones that were given."""
    taken = {name: options.pop(name, None) for name in _OPTIONS}
    return {name: value for name, value in taken.items() if value not in (None, ())}


def judge(
    modules: str,
    network: str | None,
    options: dict[str, Any],
    outputs: list[Path | None],
    *,
    save: bool,
    overwrite: bool,
) -> Assessment:
    """Assess MODULES, with the notes on stderr. `options` holds those above and those for reading NETWORK.

    The `outputs` are only checked here, before the work.
    """
    check_outputs(outputs, overwrite)
    given = take_standards(options)
    if network is None and (stray := [name for name, value in options.items() if value is not None]):
        raise click.UsageError(
            f"--{stray[0].replace('_', '-')} says how to read --network, which is not given."
        )
    if not save:
        graph = None if network is None else read(network, **options)
        assessment: Assessment = gpumod.assess(modules, network=graph, **given)
        print_notes(assessment.notes)
        return assessment

    folder = Path(modules)
    if network is not None or not folder.is_dir():
        raise click.UsageError("--save needs a run's folder as MODULES, and no --network.")
    from gpumod.api.runs import check_scoring, save_scores

    result = gpumod.load(folder)
    written = check_scoring(folder, result, given, overwrite, inputs(but="modules"))
    if {path.resolve() for path in outputs if path} & {path.resolve() for path in written}:
        raise click.UsageError("--save writes a file of that name itself: give the table another name.")
    judged = save_scores(folder, result, gpumod.load_standards(result.network, **given), given)
    print_notes(judged["modules"].notes)
    finish_with_report(folder)
    return judged["modules"]
