"""Evaluate modules as the two papers do: BCD's Tables 3 to 5 and Figure 6, BTS's Figures 8 and 9."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from gpumod.evaluation.complexes import (
    LABELS,
    MATCH_CLASSES,
    best_matches,
    labels,
    partition_nmi,
    scorable,
    scores,
)
from gpumod.evaluation.enrichment import Background, enrichment
from gpumod.evaluation.groups import Groups, Members, Placed, place
from gpumod.evaluation.names import ProteinFinder
from gpumod.model.evaluation import COVERAGES, Evaluation
from gpumod.options.evaluation import EvaluationOptions

P_VALUE_BINS = {"<1e-15": 1e-15, "1e-15 to 1e-10": 1e-10, "1e-10 to 1e-5": 1e-5, "1e-5 to 1": np.inf}
PROCESS = "biological_process"
LEAST_BINNED_SIZE = 3
GREATLY_ENRICHED = 1e-15
NOVEL = 1e-10  # the paper gives no limit; its weaker example has P = 1.9e-12


@dataclass(frozen=True, eq=False, repr=False)
class References:
    """The known complexes and GO annotations to compare modules with, matched to one network's proteins."""

    finder: ProteinFinder
    options: EvaluationOptions
    complexes: Placed | None
    background: Background | None
    annotations: Background | None = None  # of the whole network, whatever the --background and the --slim

    def __post_init__(self) -> None:
        """Fail now, not after a long run."""
        if self.complexes is not None:
            scorable(self.complexes, self.options.min_size, self.options.max_size)

    @property
    def coverage(self) -> dict[str, Any]:
        """How many of the network's proteins the known complexes and the annotations speak of."""
        proteins = len(self.finder.names)
        figures: dict[str, Any] = {"proteins": proteins}
        if self.complexes is not None:
            shared = len(np.unique(self.complexes.matrix.indices))
            figures |= {"reference_proteins": self.complexes.named, "shared_proteins": shared}
            figures["reference_coverage"] = shared / proteins
        if self.background is not None:
            annotated = int(self.background.annotated.sum())
            figures |= {"annotated_proteins": annotated, "go_coverage": annotated / proteins}
        return figures

    def assess(self, groups: Groups | Members) -> Evaluation:
        """Evaluate clusters of this network, such as a result's ``clusters``. One protein is no module."""
        clusters = self._placed(groups)
        modules = clusters.where(clusters.sizes > 1)
        table = pd.DataFrame({"module": modules.names, "size": modules.sizes})
        summary: dict[str, Any] = {"modules": len(table)} | self.coverage
        terms = None

        if (complexes := self.complexes) is not None:
            summary |= self.scores(clusters)
            table = table.join(best_matches(modules, complexes))
            summary["nmi"] = partition_nmi(clusters, complexes)
            summary["matches"] = {name: int((table["match"] == name).sum()) for name in MATCH_CLASSES}

        if (background := self.background) is not None:
            tested = enrichment(modules, background, self.options.test, self.options.correction)
            terms = tested[tested["adjusted_p_value"] <= self.options.alpha]
            table = table.join(_best_terms(tested, len(table)))
            enriched = terms[terms["adjusted_p_value"] <= self.options.significance]
            table["enriched"] = table.index.isin(enriched.index.get_level_values(0))
            summary |= _enrichment_counts(table, enriched, background)
            terms = terms.assign(proteins=self._carriers(modules, background, terms)).reset_index(drop=True)
            terms["go_coverage"] = summary["go_coverage"]

        if complexes is not None and background is not None:
            table["functional"] = (table["p_value"] < GREATLY_ENRICHED) | (table["match"] == "100%")
            table["novel"] = (table["p_value"] < NOVEL) & (table["match"] == "none")
            summary |= {name: int(table[name].sum()) for name in ("functional", "novel")}

        table["proteins"] = [
            " ".join(map(str, self.finder.network.labels[row])) for row in modules.matrix.tolil().rows
        ]
        if complexes is not None:
            table = table.join(labels(table, modules, complexes))
            summary["labels"] = {name: int((table["label"] == name).sum()) for name in LABELS}
        table = table.assign(**{name: summary[name] for name in COVERAGES if name in summary})
        notes = [note for part in (clusters, complexes, background) if part for note in part.notes]
        return Evaluation(summary | {"notes": notes}, table, terms).named(self.finder.network)

    def scores(self, groups: Groups | Members | Placed) -> dict[str, float]:
        """Only the scores against the known complexes; none if there are none."""
        if self.complexes is None:
            return {}
        clusters, sizes = self._placed(groups), (self.options.min_size, self.options.max_size)
        return scores(clusters.where(clusters.sizes >= sizes[0]), scorable(self.complexes, *sizes))

    def _placed(self, groups: Groups | Members | Placed) -> Placed:
        if not isinstance(groups, Groups | Placed):
            groups = Groups("the clusters", range(1, len(groups) + 1), {"": groups})
        return groups if isinstance(groups, Placed) else place(groups, self.finder, is_reference=False)

    def _carriers(self, modules: Placed, background: Background, terms: pd.DataFrame) -> list[str]:
        """For each row, the module's proteins that have the term."""
        module, term = (terms.index.get_level_values(level).to_numpy() for level in (0, 1))
        names = self.finder.network.labels.astype(str)
        carriers, starts = [], modules.matrix.indptr
        numbers, firsts = np.unique(module, return_index=True)
        for number, its_terms in zip(numbers, np.split(term, firsts)[1:], strict=True):
            members = modules.matrix.indices[starts[number] : starts[number + 1]]
            own = background.terms[members][:, its_terms].tocsc()
            listed = names[members[own.indices]].tolist()
            carriers += [" ".join(listed[start:end]) for start, end in pairwise(own.indptr)]
        return carriers


def _best_terms(tested: pd.DataFrame, modules: int) -> pd.DataFrame:
    """Each module's term of least P, and its bin in Table 4. With no annotated member, P is 1."""
    best = tested[["term", "name", "namespace", "p_value", "adjusted_p_value"]].droplevel(1)
    best = best[~best.index.duplicated()].reindex(range(modules)).rename(columns={"name": "term_name"})
    best = best.fillna({"p_value": 1.0, "adjusted_p_value": 1.0})
    bins = np.digitize(best["p_value"], list(P_VALUE_BINS.values()))
    return best.assign(p_value_bin=np.array(list(P_VALUE_BINS))[bins])


def _enrichment_counts(table: pd.DataFrame, terms: pd.DataFrame, background: Background) -> dict[str, Any]:
    bins = table["p_value_bin"][table["size"] >= LEAST_BINNED_SIZE]
    in_process = terms[terms["namespace"] == PROCESS].index.get_level_values(0).nunique()
    unannotated = len(table) - int(table["enriched"].sum())
    return {
        "p_value_bins": {name: int((bins == name).sum()) for name in P_VALUE_BINS},
        "enriched": len(table) - unannotated,
        "unannotated": unannotated,
        "unannotated_share": unannotated / max(len(table), 1),
        "unannotated_in_process": len(table) - in_process if PROCESS in background.namespaces else None,
    }
