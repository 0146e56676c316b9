"""How modules or complexes compare with what is known."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from gpumod.model.network import Network

COVERAGES = ("reference_coverage", "go_coverage")


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """How a set of modules compares with known complexes, with GO, or with both.

    Attributes:
        summary: The scores, their coverage, the counts of the papers' tables and the notes, fit for JSON.
        modules: One row per module, with its best-matching complex and its best term.
        terms: One row per module and enriched term, if there were GO files.
        predictions: For a run's complexes: the proposed new members of known complexes, best first.
        functions: For a run's complexes: the GO terms proposed for unannotated proteins, best first.
    """

    summary: dict[str, Any]
    modules: pd.DataFrame
    terms: pd.DataFrame | None
    predictions: pd.DataFrame | None = None
    functions: pd.DataFrame | None = None

    def __repr__(self) -> str:
        return f"<Evaluation of {len(self.modules):,} modules>"

    def named(self, network: Network) -> "Evaluation":
        """With the network's gene names beside the proteins."""
        tables = (self.terms, self.predictions, self.functions)
        named = (None if table is None else network.named(table) for table in tables)
        return Evaluation(self.summary, network.named(self.modules), *named)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was chosen or left out on the way."""
        return tuple(self.summary["notes"])
