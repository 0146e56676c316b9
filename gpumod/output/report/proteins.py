"""What the page knows of single proteins: their other names, their interactions and their predictions."""

from typing import Any

import numpy as np
import pandas as pd

from gpumod.model.clustering import Clustering
from gpumod.model.genes import FORM
from gpumod.model.network import Network
from gpumod.output.report.columns import Column, column, columns_of


def other_names(network: Network) -> dict[str, Any]:
    """The `OtherNames` of types.d.ts. Its ``form`` matches an isoform, a chain or a version."""
    return {
        "ids": [network.other_ids.get(name, ()) for name in network.names],
        "aliases": [network.aliases.get(name, ()) for name in network.names],
        "form": f"^{FORM}$",
    }


def packed_edges(network: Network) -> dict[str, Any]:
    """Each protein's later partners, as steps from one to the next, which take few digits."""
    first, second = network.edges.T
    before = np.where(np.diff(first, prepend=-1) > 0, first, np.roll(second, 1))
    counts = np.bincount(first, minlength=len(network.proteins))
    return {"counts": counts, "steps": second - before, "confidence": network.confidence}


def predictions(result: Clustering) -> dict[str, list[Column] | None]:
    """The proposed ``predictions`` of members and ``functions``, where there are any."""
    evaluation = result.evaluations.get("complexes")
    return {
        name: _predicted(result.network, table) if table is not None and len(table) else None
        for name in ("predictions", "functions")
        for table in [getattr(evaluation, name, None)]
    }


def _predicted(network: Network, table: pd.DataFrame) -> list[Column]:
    numbers = {name: number for number, name in enumerate(network.names)}
    if "namespace" in table:
        table = table.assign(namespace=table["namespace"].str.replace("_", " "))
    return [
        column("Protein", "protein", [numbers[str(protein)] for protein in table["protein"]]),
        *columns_of(
            table,
            known_complex=("May belong to", "text", "A known complex that does not list it"),
            name=("May have the GO term", "text", "It has no annotation in this namespace"),
            term=("Term", "name", ""),
            namespace=("Namespace", "label", ""),
            complex=("Complex", "complex", "The complex that joins it to those proteins"),
            score=(
                "Score",
                "decimal",
                "Near 1 if it is linked to all of many such proteins, and to little else",
            ),
            links=("Links", "count", "Its partners among those proteins"),
            known_members=("Known members", "count", "The known complex's proteins in the network"),
            count=("With the term", "count", "The complex's proteins that have the term"),
            confidence=("Confidence", "decimal", "The mean confidence of those links"),
            q_value=("q-value", "p", "That of the complex"),
        ),
    ]
