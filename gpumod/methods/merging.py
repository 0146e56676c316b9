"""Merge networks by the mean of each pair's affinities, since each study has its own scale."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gpumod.methods.confidences import SMALL
from gpumod.model.genes import GeneTable
from gpumod.model.network import Floats, Network

POWER = 1 / 3  # A run multiplies confidences by affinities again, which would leave too few strong pairs.
MINIMUM_MEDIAN = 2 * SMALL
DECIMALS = 6


def merge_networks(
    networks: Sequence[Network], affinities: Sequence[Floats], sources: Sequence[Sequence[str]]
) -> tuple[Network, NDArray[np.object_]]:
    """The union with its confidences and sources. Each edge's sources are text, with ``;`` between them."""
    labels: dict[str, object] = {}
    for network in reversed(networks):
        labels.update(zip(network.names, network.proteins, strict=True))
    places = {name: place for place, name in enumerate(sorted(labels))}
    keys = []
    for network in networks:
        a, b = np.array([places[name] for name in network.names], dtype=np.int64)[network.edges.T]
        keys.append(a * len(places) + b)
    pairs, numbers = np.unique(np.concatenate(keys), return_inverse=True)

    joined = np.full(len(pairs), "", dtype=object)
    np.add.at(joined, numbers, ";" + np.concatenate([np.array(own, object) for own in sources]))
    once = {text: ";".join(dict.fromkeys(text[1:].split(";"))) for text in set(joined)}
    means = np.bincount(numbers, np.concatenate(affinities)) / len(networks)
    edges = np.stack(np.divmod(pairs, len(places)), axis=1).astype(np.int32)
    merged = Network(tuple(labels[name] for name in places), edges, _as_confidences(means))
    return merged, np.array([once[text] for text in joined], object)


def common_names(networks: Sequence[Network], table: GeneTable) -> list[tuple[str, ...]]:
    """Each protein's official symbol, or else the first name that a network has for its gene."""
    chosen = dict(table.symbols)
    renamed = []
    for network in networks:
        names = []
        for name, match in zip(network.names, table.identify(network.names), strict=True):
            options = table.symbols_of(match) or {chosen.setdefault(gene, name) for gene in match.numbers}
            names.append(options.pop() if len(options) == 1 else name)
        renamed.append(tuple(names))
    return renamed


def _as_confidences(means: Floats) -> Floats:
    """The same order, with a maximum of 1, and a median that cannot be taken for that of P-values."""
    scaled = (means / means.max()) ** POWER
    if (median := np.median(scaled)) < MINIMUM_MEDIAN:
        scaled **= np.log(MINIMUM_MEDIAN) / np.log(median)
    rounded: Floats = np.maximum(scaled.round(DECIMALS), 10.0**-DECIMALS)
    return rounded
