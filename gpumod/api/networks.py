"""The first stage of every job: take in a network of any kind, and say what was read."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gpumod.api.messages import tell_notes
from gpumod.methods.complexes import used_confidence
from gpumod.methods.confidences import why_not_confidences
from gpumod.model.network import Network
from gpumod.options.reading import ReadingOptions
from gpumod.output.wording import counted, log, size_of
from gpumod.reading.networks import as_network


def read(network: Any, given: Mapping[str, Any]) -> Network:
    """The network, by the reading options among a caller's keywords."""
    reading = ReadingOptions.among(given)
    if isinstance(network, Network):
        return _read_again(network, reading)
    graph = as_network(network, **reading)
    source = graph.source
    log.info(f"Read {size_of(graph)} from {source.name or 'Python'} ({source.format}).")
    if source.dropped:
        log.info(f"Dropped rows: {', '.join(f'{count:,} {why}' for why, count in source.dropped.items())}.")
    tell_notes(source.notes)
    return graph


def weighed(network: Network, weighted: bool | None = None) -> tuple[Network, bool]:
    """Whether a run uses the confidences, and the network for it, which then has no interaction of 0.

    If that is left open, they are used unless they are all the same or cannot be confidences.
    """
    if weighted is None and (scores := used_confidence(network, True)) is not None:
        is_ours = network.source.options.get("model") == "matrix"  # whose added pairs have lower confidences
        if not is_ours and (reason := why_not_confidences(network, scores)):
            note = f"The scores are not used as weights. {reason}"
            tell_notes([note])
            notes = tuple(dict.fromkeys([*network.source.notes, note]))
            return replace(network, source=replace(network.source, notes=notes)), False
        weighted = True
    kept = _read_again(network, {"weighted": True}) if weighted else network
    if zeros := len(network.edges) - len(kept.edges):
        log.info(f"Dropped {counted(zeros, 'interaction')} with a confidence of 0. --unweighted keeps them.")
    return kept, bool(weighted)


def _read_again(network: Network, reading: dict[str, Any]) -> Network:
    """What the filter did is remembered, though the options may drop more edges and proteins."""
    if network.confidence is not None and not len(network.edges):
        reading.pop("weighted", None)
    graph = as_network(network, **reading)
    if graph is network or network.filtering is None:
        return graph
    stranded = set(network.labels[network.filtered])
    numbers = tuple(number for number, protein in enumerate(graph.proteins) if protein in stranded)
    whole = network.unfiltered if graph.proteins == network.proteins else None
    return replace(graph, filtering=network.filtering._replace(stranded=numbers), unfiltered=whole)
