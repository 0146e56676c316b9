"""Whole decompositions of six yeast networks, beside igraph and the one-thread probe.

``python -m benchmarks.decomposition [WORD ...]`` takes only the networks whose names hold one of the words.
"""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import igraph
import numpy as np

import gpumod
from benchmarks.common import NETWORKS, SHARED, command, timed
from gpumod.engine.pieces import Pieces
from tests.expected import EXPECTED, outcome_of

WHOLE_IGRAPH_RUN = "collins2007.txt"  # the others would take from minutes to days


def igraph_estimate(result: gpumod.Result, samples: int = 12) -> float:
    """igraph counts all paths again after each removal: the mean of some such passes, times the removals."""
    edges = result.network.edges[result.decomposition.order]
    starts = ((np.arange(samples) + 0.5) * len(edges) / samples).astype(int)
    passes = [timed(igraph.Graph(edges[start:].tolist()).edge_betweenness)[0] for start in starts]
    return float(np.mean(passes)) * len(edges)


def igraph_whole(network: gpumod.Network) -> float:
    graph, weights = igraph.Graph(network.edges.tolist()), gpumod.commonality(network)["commonality"].tolist()
    return timed(lambda: graph.community_edge_betweenness(directed=False, weights=weights))[0]


def probe_seconds(path: Path) -> float:
    line = subprocess.check_output([sys.executable, "-B", SHARED / "probe" / "probe.py", path], text=True)
    assert EXPECTED[path.name]["bcd"].digest in line
    return float(re.findall(r"seconds (\S+)", line)[0])


def measure(path: Path) -> None:
    network = gpumod.read_network(path)
    repeats = 3 if len(network.edges) < 10_000 else 1
    seconds = {}
    for method, threads in [("gn", 2), ("bcd", 1), ("bcd", 2)]:
        job = partial(gpumod.decompose, network, method, device="cpu", threads=threads)
        seconds[method, threads], result = timed(job, repeats)
        assert outcome_of(result) == EXPECTED[path.name][method], (path.name, method, outcome_of(result))
    one, two = seconds["bcd", 1], seconds["bcd", 2]
    probe, estimate = min(probe_seconds(path) for _ in range(repeats)), igraph_estimate(result)
    with TemporaryDirectory() as folder:
        whole, peak = command("run", path, "-o", folder, "--device", "cpu", "--threads", 2)
    matrix = Pieces.of(network.edges).matrix_sizes.sum() / 1e6

    print(f"{path.name}: digests, modules, singletons and Q as expected for bcd and gn")
    print(f"  bcd: {one:.2f} s on one thread, {two:.2f} s on two; gn: {seconds['gn', 2]:.2f} s on two")
    print(f"  probe: {probe:.2f} s, {probe / one:.1f} times one thread, {probe / two:.1f} times two")
    print(f"  igraph, extrapolated: {estimate:,.0f} s, {estimate / two:,.0f} times two threads")
    if path.name == WHOLE_IGRAPH_RUN:
        measured = igraph_whole(network)
        print(f"  igraph, run whole: {measured:,.0f} s, {measured / two:,.0f} times two threads")
    print(f"  gpumod run: {whole:.1f} s, peak {peak:.0f} MB, of which distances {matrix:.0f} MB", flush=True)


def main(*words: str) -> None:
    for name in EXPECTED:
        if not words or any(word in name for word in words):
            measure(NETWORKS / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
