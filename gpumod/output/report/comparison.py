"""The page of a comparison."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd

from gpumod.model.evaluation import COVERAGES
from gpumod.model.ranking import LOWER_IS_BETTER, distinct_runs, ranking
from gpumod.options.methods import Method, method_named
from gpumod.output.figures import comparison as figures
from gpumod.output.report import paragraph
from gpumod.output.report.columns import Column, column, columns_of
from gpumod.output.report.rendering import Sheet, drawable, render_sheets
from gpumod.output.wording import MEASURES, counted

_CURVES = ("accuracy", "separation")
_SETTING = ["method", "options", "of"]


def comparison_page(table: pd.DataFrame) -> str:
    measures, done = figures.measures_of(table), table[table["failure"].isna()]
    failures = [
        f"{run.method} failed on {run.network}, and is left out there: {run.failure}"
        for run in table.dropna(subset="failure").itertuples()
    ]
    sheets = {"ranking": _ranking(table, measures, failures)} if len(done) else {}
    if curves := drawable(
        (f"robustness --measure {measure} --panel {n}", partial(figures.robustness, table, measure, n))
        for n, (share, _) in enumerate(figures.panels_of(table), 1)
        for measure in (("nmi", "error") if share == "noise" else _CURVES)
    ):
        sheets["robustness"] = Sheet(
            "Robustness", "How the scores fall as the simulated networks get noisier.", figures=curves
        )
    lead = "Every run, with the scores of its modules."
    sheets["runs"] = Sheet("Runs", lead, list(_run_columns(table, measures)), notices=failures)
    names, networks = table["method"].unique().tolist(), distinct_runs(table)["network"].nunique()
    return render_sheets(
        "comparison",
        sheets,
        title=f"{counted(len(names), 'method')} on {counted(networks, 'network')}",
        about=f"{counted(len(table), 'run')} of {', '.join(method_named(name).title for name in names)}",
        methods=" ".join(_methods(done, table.attrs.get("settings", {})))
        if len(done)
        else "No run finished.",
    )


def _ranking(table: pd.DataFrame, measures: list[str], failures: list[str]) -> Sheet:
    ranked = ranking(table)
    by = ranked["measure"][0]
    label, hint = MEASURES.get(by, (by, ""))
    columns = columns_of(
        ranked,
        rank=("Rank", "number", ""),
        method=("Method", "name", ""),
        options=("Options", "text", "Those that differ from the defaults"),
        of=("Groups", "label", "A method with a tree has both modules and complexes"),
        mean=(label, _mean_kind(by), hint),
        sd_networks=("SD, networks", "decimal", "Its standard deviation between networks"),
        sd_seeds=("SD, seeds", "decimal", "Its mean standard deviation between seeds"),
        networks=("Networks", "count", "A method that failed on a network ranks last"),
    )
    for measure in (name for name in measures if name != by):
        means = ranked[_SETTING].merge(ranking(table, measure), how="left", on=_SETTING)["mean"]
        columns.append(column(MEASURES[measure][0], _mean_kind(measure), means, MEASURES[measure][1]))
    best = "lowest" if by in LOWER_IS_BETTER else "highest"
    lead = (
        f"The methods are ranked by {label[0].lower()}{label[1:]}, {best} first. Every score is a mean over "
        "the networks, each of which counts once."
    )
    drawn = drawable((f"methods --measure {m}", partial(figures.side_by_side, table, m)) for m in measures)
    return Sheet("Ranking", lead, columns, drawn, failures)


def _mean_kind(measure: str) -> str:
    return "tenths" if measure == "modules" else "decimal"


def _run_columns(table: pd.DataFrame, measures: list[str]) -> Iterator[Column]:
    yield from columns_of(
        table,
        network=("Network", "label" if table["network"].nunique() > 1 else "text", ""),
        method=("Method", "label", ""),
        options=("Options", "text", "Those that differ from the defaults"),
        seed=("Seed", "number", ""),
        found_complexes=("Complexes", "count", "The number of listed complexes"),
        complexes_composite=("Complexes' composite", "decimal", MEASURES["composite"][1]),
    )
    for measure in [*measures, *filter(table.__contains__, COVERAGES)]:
        label, hint = MEASURES[measure]
        yield column(label, "count" if measure == "modules" else "decimal", table[measure], hint)


def _methods(done: pd.DataFrame, settings: Mapping[str, Any]) -> Iterator[str]:
    """A table that version 0.1.0 saved has no ``settings``, and its options are those in its columns."""
    names, networks = done["method"].unique().tolist(), distinct_runs(done)["network"].nunique()
    phrases = "; by ".join(method_named(name).phrase for name in names)
    program = f"gpumod {settings.get('version', '')}".strip()
    yield f"Modules were found in {counted(networks, 'network')}, with {program}, by {phrases}."
    if reading := paragraph.listing(settings.get("reading", {})):
        yield f"The networks were read with: {reading}."
    if "filtered_proteins" in done:
        used = paragraph.listing(settings.get("filter", {}))
        yield f"Each network was first filtered as in Wang et al. 2007{f' ({used})' if used else ''}."
    for (name, changed), runs in done.fillna({"options": ""}).groupby(["method", "options"], sort=False):
        method = method_named(str(name))
        weighted = sorted(set(runs.get("weighted", pd.Series()).dropna()))
        weights = " or ".join("weighted by the confidences" if each else "unweighted" for each in weighted)
        options = paragraph.listing(_options(method, str(changed), runs, settings))
        if listed := ", ".join(filter(None, [options, weights])):
            yield f"The settings of {method.title} were: {listed}."
    if "candidates" in done:
        yield paragraph.COMPLEXES
        is_weighted = "weighted" in done and bool(done["weighted"][done["candidates"].notna()].any())
        yield from paragraph.q_values(settings.get("reading", {}), is_weighted, "filtered_proteins" in done)
        yield f"Those of a network that was {paragraph.UNTESTABLE} were listed untested."
    if "bi_sparse_holding" in done:
        yield f"{paragraph.VERDICT}."
    evaluation = settings.get("evaluation", {})
    if "accuracy" in done:
        about = paragraph.reference_of(evaluation)
        yield f"The groups were compared with known complexes{about} {paragraph.SCORED_BY}."
    if "enriched" in done:
        yield from paragraph.enrichment("Modules", evaluation)


def _options(
    method: type[Method], changed: str, runs: pd.DataFrame, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """The defaults are known only for a table with `settings`, since those of 0.1.0 were others."""
    own = dict(each.split("=", 1) for each in changed.split())
    options = (method().settled() if settings else {}) | own
    if "parts" in own or own.get("cut") == "modularity":
        options["merge_cutoff"] = None
    options |= {"weighted": None, "seed": sorted(map(int, set(runs["seed"].dropna()))) or None}
    return options | (settings.get("test", {}) if "fdr" in options else {})
