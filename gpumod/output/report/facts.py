"""What was read, what was run and what was found: the top of the report, and a notebook's summary."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from gpumod.model.clustering import Clustering
from gpumod.model.evaluation import COVERAGES
from gpumod.options.methods import method_named
from gpumod.output.report.paragraph import named, settled_options, spelled
from gpumod.output.wording import MEASURES


class Fact(NamedTuple):
    """A `minor` fact is a part of the one before it, and a `second` value is that of the modules."""

    label: str
    value: str
    hint: str = ""
    minor: bool = False
    second: str = ""


def facts_of(result: Clustering) -> dict[str, list[Fact]]:
    facts = {
        "What was read": list(_read(result)),
        "What was run": list(_run(result)),
        "What was found": list(_found(result)),
        "Against what is known": list(_evaluated(result)),
    }
    return {heading: listed for heading, listed in facts.items() if listed}


def use_of_confidences(result: Clustering) -> str:
    return "used as weights" if result.options.get("weighted") else "not used"


def _read(result: Clustering) -> Iterator[Fact]:
    network = result.network
    source, filtering = network.source, network.filtering
    if source.format:
        yield Fact("Format", source.format)
    yield Fact("Proteins", f"{len(network.proteins):,}")
    yield Fact("Interactions", f"{len(network.edges) + (filtering.removed if filtering else 0):,}")
    yield Fact("Rows dropped", f"{sum(source.dropped.values()):,}")
    for reason, rows in source.dropped.items():
        yield Fact(reason.replace("least score", "minimum score"), f"{rows:,}", minor=True)
    if filtering:
        yield Fact(
            "Left by the filter", f"{len(network.edges):,}", "Interactions with enough shared partners"
        )


def _run(result: Clustering) -> Iterator[Fact]:
    yield Fact("Method", method_named(result.method).title)
    for name, value in settled_options(result).items():
        if name != "weighted":
            yield Fact(named(name), spelled(value), minor=True)
    if result.network.confidence is not None:
        yield Fact("Confidences", use_of_confidences(result))
    yield Fact("Device", result.device.upper())
    later = [s for s in ["complexes"] * (result.tree is not None) + ["support"] if s in result.seconds]
    for about, stages in (("modules", ["decompose"]), (" and ".join(later), later)):
        if stages and stages[0] in result.seconds:
            seconds = sum(result.seconds[stage] for stage in stages)
            yield Fact(f"Time for {about}", "under 0.1 s" if seconds < 0.1 else f"{seconds:,.1f} s")
    yield Fact("gpumod", result.versions["gpumod"])


def _found(result: Clustering) -> Iterator[Fact]:
    figures, sizes = result.summary, np.bincount(result.membership)[1:]
    if "complexes" in figures:
        hint = "Dense cores of the tree with their attached proteins. They may overlap"
        yield Fact("Complexes", f"{figures['complexes']:,}", hint)
        if figures["candidates"] > figures["complexes"]:
            yield Fact("of candidates", f"{figures['candidates']:,}", "Before the test against chance", True)
    yield Fact("Modules", f"{len(sizes):,}", "Groups of two or more proteins. They do not overlap")
    if result.blocks is not None:
        yield Fact("cohesive", f"{figures['cohesive']:,}", "Their proteins interact with each other", True)
        yield Fact("bi-sparse", f"{figures['bi_sparse']:,}", "Their proteins share partners elsewhere", True)
    if "bi_sparse_holding" in figures:
        hint = "They come back with other seeds, and stand out from chance"
        yield Fact("bi-sparse that hold", f"{figures['bi_sparse_holding']:,}", hint, True)
    if len(sizes):
        yield Fact("sizes", f"{sizes.min():,} to {sizes.max():,}", minor=True)
    yield Fact("Proteins in modules", f"{sizes.sum():,}")
    yield Fact("Singletons", f"{figures['singletons']:,}", "Proteins in no module")
    if "filtered_proteins" in figures:
        yield Fact(
            "Filtered out", f"{figures['filtered_proteins']:,}", "Proteins that lost every interaction"
        )
    if result.blocks is not None:
        yield Fact("Error E", f"{figures['error']:.3f}", "How badly the blocks fit the network, from 0 to 1")
    else:
        label = "Modularity" if result.tree is None else "Greatest modularity"
        hint = "Newman's Q: the share of interactions inside parts, beyond chance"
        yield Fact(label, f"{figures['max_modularity']:.3f}", hint)


def _evaluated(result: Clustering) -> Iterator[Fact]:
    modules, complexes = (list(_scores(result.scores(of))) for of in ("modules", "complexes"))
    if not complexes:
        yield from modules
    else:
        yield Fact("", "complexes", minor=True, second="modules")
        for fact, other in zip(complexes, modules, strict=True):
            yield fact._replace(second=other.value)
    for key in filter(result.scores().__contains__, COVERAGES):
        yield Fact(MEASURES[key][0], f"{result.scores()[key]:.1%}", MEASURES[key][1])


def _scores(summary: Mapping[str, Any]) -> Iterator[Fact]:
    if "accuracy" in summary:
        known = summary["complexes"]
        hint = "Known complexes that match one of those found: shared² / (one size × the other) > 0.25"
        yield Fact(f"Matched, of {known:,}", f"{round(summary['fraction'] * known):,}", hint)
        for key in ("accuracy", "separation", "composite"):
            yield Fact(MEASURES[key][0], f"{summary[key]:.3f}", MEASURES[key][1])
    if labels := summary.get("labels"):
        yield Fact("Labelled", f"{sum(labels.values()):,}", "By how each stands to its best known complex")
        yield from (Fact(label, f"{count:,}", minor=True) for label, count in labels.items())
    if "enriched" in summary:
        yield Fact("With a GO term", f"{summary['enriched']:,}", "Those with at least one enriched term")
