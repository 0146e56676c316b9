"""What every method returns."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gpumod import __version__
from gpumod.errors import InputError
from gpumod.model.blocks import Blocks
from gpumod.model.complexes import Complexes
from gpumod.model.decomposition import Decomposition
from gpumod.model.evaluation import Evaluation
from gpumod.model.network import Ints, Network
from gpumod.model.support import Support
from gpumod.model.tree import Tree

# What is saved as NAME.tsv and exported as sheets, where a method has it: the properties of the same
# name, and these properties of its blocks.
_OF_BLOCKS = {"blocks": "modules"} | {name: name for name in ("bridges", "image_graph", "path", "rows")}
TABLES = ("modules", "complexes", "candidates", "support", "removals", "modularity", "curve", *_OF_BLOCKS)


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """The modules of a network, and how they were found.

    Attributes:
        network: The network that the method saw.
        membership: Each protein's module, counted from 1 and largest first; 0 for a protein in none.
        tree: The hierarchy, for the methods that make one.
        decomposition: The order of removal, by edge number, for the divisive methods.
        blocks: The modules' kinds and bridges, for BTS and Pinkert's annealing.
        subsampled: The support of each module and complex, if it was asked for.
        saved_complexes: Every candidate complex, once they are known. A later rule does not change them.
        kind: That of all its modules, unless it has `blocks`.
        method: The method's name.
        options: The values of its options, defaults included.
        device: ``cpu`` or ``gpu``: the one that had the run for most of its time.
        device_reason: Why ``auto`` chose as it did.
        device_timings: The trials by which the device and the width of its teams were chosen.
        seconds: The time that each stage took.
        evaluations: How its ``modules`` and its ``complexes`` compare with known complexes and GO.
        lost_files: The files of a loaded run's evaluations that were missing or edited, and are left out.
        versions: Those of the programs that made it.
    """

    network: Network
    membership: Ints
    tree: Tree | None = None
    decomposition: Decomposition | None = None
    blocks: Blocks | None = None
    subsampled: Support | None = None
    saved_complexes: Complexes | None = None
    kind: str = "cohesive"
    method: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    device: str = "cpu"
    device_reason: str = ""
    seconds: Mapping[str, float] = field(default_factory=dict)
    device_timings: Sequence[Mapping[str, Any]] = ()
    evaluations: Mapping[str, Evaluation] = field(default_factory=dict)
    lost_files: tuple[str, ...] = ()
    versions: Mapping[str, str] = field(default_factory=lambda: {"gpumod": __version__})

    def __repr__(self) -> str:
        kinds = [kind for kind in ("complexes", "modules", "singletons") if kind in self.summary]
        return f"<Result of {self.method}: {', '.join(f'{self.summary[kind]:,} {kind}' for kind in kinds)}>"

    @property
    def modules(self) -> pd.DataFrame:
        """One row per protein: ``protein``, ``module`` and ``kind``, module by module."""
        placed = self.membership > 0
        kinds = np.where(placed, self.kind, "singleton") if self.blocks is None else self.blocks.kinds
        table = pd.DataFrame(
            {
                "protein": self.network.column(np.arange(len(placed))),
                "module": pd.arrays.IntegerArray(self.membership.astype(np.int64), mask=~placed),
                "kind": np.where(self.network.filtered, "filtered", kinds),
            }
        )
        return self.network.named(table).sort_values("module", kind="stable", ignore_index=True)

    @property
    def clusters(self) -> list[list[Hashable]]:
        """The proteins of module 1, of module 2, and so on."""
        in_order = self.network.labels[np.argsort(self.membership, kind="stable")]
        return [part.tolist() for part in np.split(in_order, np.cumsum(np.bincount(self.membership)))[1:-1]]

    @property
    def ranked_candidates(self) -> Complexes | None:
        """Every candidate complex, by protein number."""
        return self.saved_complexes

    @cached_property
    def ranked_complexes(self) -> Complexes | None:
        """The candidates that pass the false discovery rate."""
        return self.ranked_candidates and self.ranked_candidates.passing(self.options.get("fdr", 1))

    @property
    def groups(self) -> dict[str, list[list[Hashable]]]:
        """The proteins of each of the ``modules`` and, if the method ranks any, of the ``complexes``."""
        ranked = self.ranked_complexes
        return {"modules": self.clusters} | ({"complexes": ranked.clusters(self.network)} if ranked else {})

    def groups_of(self, of: str) -> list[list[Hashable]]:
        """One kind of `groups`, with a message for the user if there is no such kind."""
        if of not in ("modules", "complexes"):
            raise InputError(f"--of must be modules or complexes, not {of!r}.")
        if of == "complexes" and self.ranked_complexes is None:
            raise InputError(f"The method {self.method} ranks no complexes, only modules.")
        return self.clusters if of == "modules" else self.groups[of]

    @property
    def complexes(self) -> pd.DataFrame | None:
        """One row per member: ``complex``, ``protein``, ``score``, ``q_value`` and ``parent``, best first."""
        return None if self.ranked_complexes is None else self.ranked_complexes.table(self.network)

    @property
    def candidates(self) -> pd.DataFrame | None:
        """The same for every candidate, whatever its q-value. A run of version 0.1.0 has none."""
        ranked = self.ranked_candidates
        return None if ranked is None or ranked.q_values is None else ranked.table(self.network)

    @property
    def support(self) -> pd.DataFrame | None:
        """One row per module and complex: ``kind``, ``number`` and ``support``."""
        if self.subsampled is None:
            return None
        listed = len(self.ranked_complexes.sizes) if self.ranked_complexes else 0
        return self.subsampled._replace(complexes=self.subsampled.complexes[:listed]).table()

    @property
    def removals(self) -> pd.DataFrame | None:
        """One row per edge, in order of removal, with its betweenness and score at that moment."""
        if (steps := self.decomposition) is None:
            return None
        table = self.network.table().iloc[steps.order].reset_index(drop=True)
        table.insert(0, "step", np.arange(1, len(table) + 1))
        table = table.assign(betweenness=steps.betweenness, score=steps.scores, splits=steps.splits)
        return self.network.named(table)

    @property
    def modularity(self) -> pd.DataFrame | None:
        """Newman's Q after each number of productive cuts: ``cuts``, ``parts`` and ``modularity``."""
        if self.tree is None:
            return None
        modularity = self.tree.modularity(self.network)
        cuts = np.arange(len(modularity))
        parts = cuts + self.network.proteins_left - len(self.tree.children)
        return pd.DataFrame({"cuts": cuts, "parts": parts, "modularity": modularity})

    @property
    def curve(self) -> pd.DataFrame | None:
        """The decomposition curve (Wang et al. 2007, Figure 4), which takes the larger part apart first.

        One row per productive cut: the ``cuts`` so far, the ``size`` of the sub-network that is cut next, and
        the ``component`` that it came from, counted from the largest.
        """
        if self.tree is None:
            return None
        nodes = self.tree.larger_first()
        component = np.cumsum(np.isin(nodes, self.tree.roots))
        sizes = self.tree.sizes[nodes].astype(np.int64)
        return pd.DataFrame({"cuts": np.arange(len(nodes)), "size": sizes, "component": component})

    def scores(self, of: str = "modules") -> Mapping[str, Any]:
        """The summary of the evaluation of the ``modules`` or ``complexes``; empty if there was none."""
        return self.evaluations[of].summary if of in self.evaluations else {}

    def table(self, name: str) -> pd.DataFrame | None:
        """The table that is saved under that name, if this result has it."""
        if name in _OF_BLOCKS:
            return None if self.blocks is None else self.network.named(getattr(self.blocks, _OF_BLOCKS[name]))
        return getattr(self, name) if name in TABLES else None

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table that this result has, by name."""
        return {name: table for name in TABLES if (table := self.table(name)) is not None}

    @cached_property
    def _max_modularity(self) -> float:
        """With no tree, the only Q is that of the modules."""
        if self.tree is None:
            return self.network.modularity(self.membership)
        return float(self.tree.modularity(self.network).max())

    @property
    def summary(self) -> dict[str, Any]:
        """The figures that describe the result in a line."""
        filtered = len(self.network.proteins) - self.network.proteins_left
        ranked = {"complexes": self.ranked_complexes, "candidates": self.ranked_candidates}
        figures = {
            "proteins": len(self.network.proteins),
            "interactions": len(self.network.edges),
            **{name: len(each.sizes) for name, each in ranked.items() if each},
            "modules": int(self.membership.max(initial=0)),
            "singletons": int(np.count_nonzero(self.membership == 0)) - filtered,
            "max_modularity": self._max_modularity,
        }
        if (filtering := self.network.filtering) is not None:
            figures |= {"filtered_proteins": filtered, "filtered_interactions": filtering.removed}
        return figures if self.blocks is None else figures | self.blocks.summary
