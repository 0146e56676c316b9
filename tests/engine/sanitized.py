"""Small runs that reach every kernel, for a sanitizer to watch: ``python -m tests.engine.sanitized``.

They run on the GPU, unless the options name something else to build and run.
"""

import argparse
import ctypes
import os
import subprocess
import sys
from collections import deque
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np

from gpumod.engine import edge_scores, gpu
from gpumod.engine.cpu import Cpu
from gpumod.engine.ledger import Ledger
from gpumod.engine.run import Run
from gpumod.engine.source import ENTRY
from tests.engine import graphs
from tests.engine.emulator import cupy

DONE = "Every run agreed with the plain CPU build."


class RebuiltCpu(Cpu):
    """The CPU build under other compiler flags, with three threads and no spare bytes around its buffers."""

    def __init__(self, entry, flags):
        super().__init__()
        self.teams = self.copies = 3
        self.entry, self.flags = entry, flags

    def library(self, distance_bytes):
        return _build(self.entry, (*self.flags, f"-DDISTANCE_BYTES={distance_bytes}", '-DSOURCE_HASH=""'))

    def zeros(self, size, dtype):
        return np.zeros(size, dtype)


@cache
def _build(entry, flags):
    library = cupy.build_folder() / "kernels.so"
    command = ["c++", "-std=c++20", "-O0", "-shared", "-fPIC", "-pthread", *flags, "-xc++", entry]
    subprocess.run([*command, "-o", library], check=True)
    return ctypes.CDLL(str(library))


def compare(network, device, mode):
    def answers(device):
        divisors = edge_scores.commonality(network, device)
        yield from (divisors, edge_scores.betweenness(network, device))
        yield edge_scores.log_p_values(network, device, 6000)
        yield from graphs.remove(network, divisors, device, mode)

    for found, expected in zip(answers(device), answers(Cpu(1, "plain")), strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-9)


def remove_some(network, device):
    def left(device):
        edges = len(network.edges)
        run = Run(network.edges, np.ones(edges), Ledger.new(len(network.proteins), edges), device, goal=10)
        deque(run.steps(), maxlen=0)
        return run.ledger.left

    np.testing.assert_array_equal(left(device), left(Cpu(1, "plain")))


def run(device, widths):
    names = ["ring", "bipartite", "hypercube", "sun", "like components"]
    small = nx.disjoint_union_all([nx.path_graph(2), *(graphs.SYMMETRIC[name] for name in names)])
    for width in widths:
        with graphs.two_byte_distances() if width == 2 else nullcontext():
            for mode in ["together"] if "remove_wide" in device.sharing else graphs.MODES:
                compare(graphs.protein_like(70), device, mode)
                compare(graphs.network_from(small, seed=width), device, mode)
                compare(graphs.network_from(nx.cycle_graph(40)), device, mode)
            remove_some(graphs.network_from(nx.gnm_random_graph(160, 500, seed=0)), device)  # owners' grades
            # The CPU's threads share only a large component, and only the walk of a dense one.
            if device.name == "cpu":
                compare(graphs.protein_like(650), device, None)
                remove_some(graphs.network_from(nx.gnm_random_graph(1500, 12000, seed=0)), device)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--on", choices=["gpu", "lanes", "cpu"], default="gpu")
    parser.add_argument("--entry", type=Path, default=ENTRY, help="gpumod.cu, in a copy of kernels/")
    parser.add_argument("--widths", type=int, nargs="+", default=[1, 2], help="bytes per distance")
    parser.add_argument("--flags", type=str.split, default=[], help="for the host's compiler")
    parser.add_argument("--wide", action="store_true", help="use wide teams")
    options = parser.parse_args()
    gpu.ENTRY = options.entry
    os.environ.pop("LD_PRELOAD", None)  # a sanitizer would slow the compiler down
    if options.on == "lanes":
        sys.modules["cupy"], cupy.compiler_flags = cupy, tuple(options.flags)
        cupy.multiprocessors = 24 if options.wide else 3
    is_cpu = options.on == "cpu"
    run(
        RebuiltCpu(options.entry, options.flags) if is_cpu else graphs.gpu_of_one_width(options.wide),
        options.widths,
    )
    print(DONE)


if __name__ == "__main__":
    main()
