"""Scores of each interaction, as a table or a sparse matrix, and the filter that goes by them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

import numpy as np

from gpumod.api.messages import tell_notes
from gpumod.api.networks import read
from gpumod.engine import edge_scores
from gpumod.engine.choice import choose_device
from gpumod.engine.device import Device
from gpumod.errors import InputError
from gpumod.model.network import Floats, Network
from gpumod.options.keywords import EdgeKeywords, ProteomeKeywords, spelled_out
from gpumod.options.running import DeviceOptions, FilterOptions, ProteomeOptions
from gpumod.output.wording import counted, log

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

Table: TypeAlias = "pd.DataFrame"
Matrix: TypeAlias = "csr_array[Any, tuple[int, int]]"


@overload
def edge_betweenness(
    network: Any, *, sparse: Literal[False] = ..., **options: Unpack[EdgeKeywords]
) -> Table: ...
@overload
def edge_betweenness(network: Any, *, sparse: Literal[True], **options: Unpack[EdgeKeywords]) -> Matrix: ...
@spelled_out
def edge_betweenness(
    network: Any, *, sparse: bool = False, **options: Unpack[EdgeKeywords]
) -> "Table | Matrix":
    """The shortest paths through each interaction. Each unordered pair counts once, shared among its paths.

    Returns a table of ``protein_a``, ``protein_b`` and ``betweenness``. With `sparse` it is a symmetric
    matrix: if the proteins are the integers from 0, row i is protein i, and otherwise the rows follow
    ``as_network(network).proteins``.

    >>> edge_betweenness([("A", "B"), ("B", "C"), ("C", "D")])["betweenness"].tolist()
    [3.0, 4.0, 3.0]
    """
    graph = read(network, options)
    values = edge_scores.betweenness(graph, _device(options))
    return _matrix(graph, values) if sparse else graph.table(betweenness=values)


@overload
def commonality(network: Any, *, sparse: Literal[False] = ..., **options: Unpack[EdgeKeywords]) -> Table: ...
@overload
def commonality(network: Any, *, sparse: Literal[True], **options: Unpack[EdgeKeywords]) -> Matrix: ...
@spelled_out
def commonality(network: Any, *, sparse: bool = False, **options: Unpack[EdgeKeywords]) -> "Table | Matrix":
    """C = (k + 1) / sqrt(n m), where the ends have n and m partners and share k (Wang et al. 2007).

    Returns a table with the column ``commonality``, or a matrix, as `edge_betweenness` does.

    >>> commonality([("A", "B"), ("B", "C"), ("A", "C")])["commonality"].tolist()
    [1.0, 1.0, 1.0]
    """
    graph = read(network, options)
    values = edge_scores.commonality(graph, _device(options))
    return _matrix(graph, values) if sparse else graph.table(commonality=values)


@overload
def p_values(
    network: Any, *, sparse: Literal[False] = ..., log: bool = ..., **options: Unpack[ProteomeKeywords]
) -> Table: ...
@overload
def p_values(
    network: Any, *, sparse: Literal[True], log: bool = ..., **options: Unpack[ProteomeKeywords]
) -> Matrix: ...
@spelled_out
def p_values(
    network: Any, *, sparse: bool = False, log: bool = False, **options: Unpack[ProteomeKeywords]
) -> "Table | Matrix":
    """The chance that the ends of each interaction share as many partners as they do (Wang et al. 2007).

    P = Pr[X >= k] for a hypergeometric X with a population of N - 2, n - 1 marked and m - 1 drawn. N is
    `proteome_size`, or else the one that the network was filtered with, or else its number of proteins.

    Returns a table with ``p_value`` and its natural logarithm ``log_p_value``, which does not underflow
    between hubs. With `sparse` it is a matrix as from `edge_betweenness`, of the logarithms if `log` is set.
    """
    graph = read(network, options)
    proteome = _proteome(graph, ProteomeOptions.of(options))
    logs = edge_scores.log_p_values(graph, _device(options), proteome)
    if sparse:
        return _matrix(graph, logs if log else np.exp(logs))
    return graph.table(p_value=np.exp(logs), log_p_value=logs)


@spelled_out
def filter_network(
    network: Any, *, cutoff: float = FilterOptions.cutoff, **options: Unpack[ProteomeKeywords]
) -> Network:
    """Remove likely false positives: the edge of highest P-value, until none exceeds `cutoff`.

    The P-values are those of `p_values`, updated after each removal (Wang et al. 2007). Every protein stays,
    and one that loses all its edges has the kind ``filtered`` in a result.

    >>> filter_network([("A", "B"), ("B", "C"), ("A", "C"), ("C", "D")], proteome_size=6000)
    <Network of 4 proteins and 3 interactions>
    """
    from gpumod.methods.filtering import filter_edges

    given, graph = FilterOptions.of({**options, "cutoff": cutoff}), read(network, options)
    kept = filter_edges(graph, _device(options), given.cutoff, _proteome(graph, given))
    removed, left = counted(len(graph.edges) - len(kept.edges), "interaction"), (kept.degrees > 0).sum()
    log.info(f"The filter removed {removed}, and left {len(kept.edges):,} among {left:,} proteins.")
    if len(kept.edges):
        return kept
    note = "The filter left nothing. If this network is a small part of a proteome, give its --proteome-size."
    tell_notes([note])
    return replace(kept, source=replace(kept.source, notes=(*kept.source.notes, note)))


def _device(options: Mapping[str, Any]) -> Device:
    chosen = DeviceOptions.of(options)
    return choose_device(chosen.device, chosen.threads)


def _proteome(network: Network, options: ProteomeOptions) -> int:
    proteins, size = len(network.proteins), options.proteome_size
    if size is None:
        return network.filtering.proteome_size if network.filtering else proteins
    if size < proteins:
        raise InputError(
            f"--proteome-size must be at least the network's {proteins:,} proteins, not {size!r}."
        )
    return int(size)


def _matrix(network: Network, values: Floats) -> Matrix:
    matrix = network.matrix(values)
    if set(network.proteins) != set(range(len(network.proteins))):
        return matrix
    # As text, 10 sorts before 2. Whoever numbered the proteins expects them in their own rows.
    order = np.argsort(network.labels)
    return matrix[order][:, order].sorted_indices()
