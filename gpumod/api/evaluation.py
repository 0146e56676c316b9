"""Evaluate any tool's clusters against known complexes and by GO enrichment."""

from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from gpumod.api.groups import groups_of, run_of
from gpumod.api.messages import tell_notes
from gpumod.api.networks import read
from gpumod.api.references import evaluated, references_for
from gpumod.api.result import load
from gpumod.errors import InputError
from gpumod.evaluation.references import References
from gpumod.model.evaluation import Evaluation
from gpumod.model.network import Network
from gpumod.options.evaluation import EvaluationOptions
from gpumod.options.groups import flag_of
from gpumod.options.keywords import EvaluationKeywords, ReferenceKeywords, files_among, spelled_out
from gpumod.options.reading import ReadingOptions
from gpumod.output.evaluations import SCORES, evaluation_names
from gpumod.output.protection import check_files
from gpumod.output.records import REPORT, RUN, listed


@spelled_out
def evaluate(
    result: Any,
    reference: Any,
    *,
    of: str | None = None,
    network: Any = None,
    obo: Any = None,
    gaf: Any = None,
    **options: Unpack[EvaluationKeywords],
) -> dict[str, Any]:
    """Score modules against known complexes. `result`, `of` and `network` are as in `assess`.

    Returns:
        ``fraction``, ``precision``, ``sensitivity``, ``ppv``, ``accuracy``, ``separation``, ``mmr``,
        ``composite``, ``f1``, ``f1_one_to_one`` and ``nmi``, with the counts behind them, the
        ``reference_coverage`` and the ``notes``.
    """
    if reference is None:
        raise InputError("Give the known complexes as the reference.")
    return assess(result, of=of, network=network, reference=reference, obo=obo, gaf=gaf, **options).summary


@spelled_out
def enrich(
    result: Any,
    *,
    obo: Any,
    gaf: Any,
    of: str | None = None,
    network: Any = None,
    reference: Any = None,
    **options: Unpack[EvaluationKeywords],
) -> pd.DataFrame:
    """Find the GO terms enriched in each module. `result`, `of` and `network` are as in `assess`.

    Returns:
        One row per module and term whose adjusted P-value is at most `alpha`. The frame's ``attrs`` hold the
        summary, with the ``go_coverage``, and the ``notes``.
    """
    evaluation = assess(result, of=of, network=network, reference=reference, obo=obo, gaf=gaf, **options)
    if (terms := evaluation.terms) is None:
        raise InputError("GO enrichment needs both an ontology (--obo) and annotations (--gaf).")
    terms.attrs.update(evaluation.summary.items())
    return terms


@spelled_out
def assess(
    result: Any,
    *,
    of: str | None = None,
    network: Any = None,
    save: bool = False,
    overwrite: bool = False,
    **options: Unpack[ReferenceKeywords],
) -> Evaluation:
    """Evaluate modules by known complexes, by GO or by both: the scores, a row per module, and the terms.

    Args:
        result: A `Result`, a run's folder, or any tool's clusters: a file, a data frame, lists or a dict.
        of: Which of a run's groups: ``modules`` or ``complexes``. By default it is the modules, and the
            summary has the scores of the complexes under ``of_complexes``.
        network: The network that was clustered. A result, its folder and the tables in it need none.
        save: For a run's folder: keep the evaluation there, and show it in the report.
        overwrite: Replace an evaluation that was saved before.
    """
    settings = EvaluationOptions.of(options)
    if network is None and (stray := ReadingOptions.among(options).keys() - {"weighted"}):
        raise InputError(f"{flag_of(min(stray))} says how to read --network, which is not given.")
    if save:
        if network is not None or not (isinstance(result, str | PathLike) and Path(result).is_dir()):
            raise InputError("--save needs a run's folder to evaluate, and no --network.")
        return _evaluate_run(Path(result), settings, overwrite, of)

    run = run_of(result)
    clusters = groups_of(run or result, "the clusters", of)
    if network is None and clusters.network is not None:
        network = clusters.network
    elif network is None and clusters.everyone:
        proteins, genes = zip(*sorted(clusters.everyone.items()), strict=True)
        network = Network(proteins, np.empty((0, 2), np.int32), gene_names=genes)
    elif network is None:
        raise InputError(
            f"Give the network that was clustered (--network): not all of it is in {clusters.source}."
        )
    graph = read(network, options)
    references = references_for(graph, settings)
    evaluation = references.assess(clusters)
    if run and of is None and references.complexes and run.ranked_complexes:
        evaluation.summary["of_complexes"] = references.scores(run.groups_of("complexes"))
    tell_notes(evaluation.notes)
    if graph is not network:  # whoever gave a path or a frame has no other way to see the reader's notes
        evaluation.summary["notes"] += graph.source.notes
    return evaluation


@spelled_out
def load_standards(network: Any, **options: Unpack[ReferenceKeywords]) -> References:
    """Read known complexes and GO, and match them to a network, once for any number of results.

    Give the network before any filtering. Then ``references.assess(result.clusters)`` evaluates each result.
    """
    return references_for(read(network, options), EvaluationOptions.of(options))


def _evaluate_run(folder: Path, settings: EvaluationOptions, overwrite: bool, of: str | None) -> Evaluation:
    from gpumod.output.report.writing import finish_with_report

    result, own = load(folder), listed(folder, RUN)
    result.groups_of(of or "modules")  # fail now, before anything is saved
    names = evaluation_names(settings, result.tree is not None)
    names += [REPORT, *(name for name in evaluation_names() if name in own)]
    check_files(folder, RUN, names, files_among(vars(settings)))
    if SCORES in own and (folder / SCORES).exists() and not overwrite:
        raise InputError(
            f"{folder} already holds scores, which --overwrite replaces. "
            "To have both known complexes and GO there, give --reference, --obo and --gaf together."
        )
    references = references_for(result.network, settings)
    result = evaluated(result, references, folder)
    finish_with_report(folder)
    evaluation = result.evaluations[of or "modules"]
    if of is None and "accuracy" in result.scores("complexes"):
        evaluation.summary["of_complexes"] = references.scores(result.groups_of("complexes"))
    return evaluation
