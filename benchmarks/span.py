"""How wide is the engine's work? ``python -m benchmarks.span NETWORK [--json]``.

One thread runs the real kernels for BCD, and times and counts every item of every launch. From those come:

``speed_up_on_16_threads``
    The items' time over that of the best schedule: each launch's items, longest first, on 16 threads.
    Handing items over and adding up the threads' sums are left out, so it is a ceiling.
``model_gpu_microseconds``
    A removal's mean time by RULER, with each launch's items placed longest first on the multiprocessors.
    The ruler's constants are guesses, so this is no speed: use it only for the ratio of two designs, and see
    that the ratio holds with each constant halved and doubled.

Neither counts the betweenness with which a refresh starts.
"""

import argparse
import ctypes
import json
import subprocess
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from heapq import heapreplace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import gpumod
from gpumod.engine.cpu import Cpu
from gpumod.engine.device import Arguments
from gpumod.engine.edge_scores import commonality
from gpumod.engine.removal import remove_edges
from gpumod.engine.source import ENTRY

THREADS, MULTIPROCESSORS = 16, 132
# Microseconds for one turn of a team's lanes, for a block's barrier and a cluster's, and for a launch.
RULER = {"pass": 0.4, "block barrier": 0.03, "cluster barrier": 0.3, "launch": 2.5}
RULERS = {"as it is": RULER} | {
    f"{name} × {factor}": RULER | {name: factor * RULER[name]} for name in RULER for factor in (0.5, 2)
}
ITEM = np.dtype([(name, "i4") for name in ("launch", "phase", "nanoseconds", "passes", "barriers")])


@cache
def counting_build(distance_bytes: int) -> ctypes.CDLL:
    flags = "-std=c++20 -O3 -funroll-loops -ffp-contract=off -fno-trapping-math -march=native -shared -fPIC"
    command = ["c++", *flags.split(), f"-DDISTANCE_BYTES={distance_bytes}", '-DSOURCE_HASH=""']
    command += [f"-I{ENTRY.parent}", "-include", Path(__file__).with_name("counting.h"), "-xc++", ENTRY]
    with TemporaryDirectory() as folder:
        subprocess.run([*command, "-o", f"{folder}/kernels.so"], check=True)
        return ctypes.CDLL(f"{folder}/kernels.so")


def longest_first(costs: np.ndarray, places: int) -> float:
    """When the last of these items ends, if each goes to the place that is free first."""
    if len(costs) <= places:
        return float(costs.max())
    ends = [0.0] * places
    for cost in np.sort(costs)[::-1].tolist():
        heapreplace(ends, ends[0] + cost)
    return max(ends)


class Enough(Exception):
    """The removals that were asked for are done."""


class Counting(Cpu):
    """One thread, for which the host plans as it would for that many teams."""

    def __init__(self, teams: int, limit: float) -> None:
        super().__init__(1)
        self.teams, self.limit, self.removals = teams, limit, 0
        self.totals: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by measure, then by phase

    def library(self, distance_bytes: int) -> ctypes.CDLL:
        return counting_build(distance_bytes)

    def launch(self, kernel: str, arguments: Arguments, teams: int, rounds: int = 1) -> None:
        before = arguments.download("removed").sum()
        super().launch(kernel, arguments, teams, int(min(rounds, self.limit - self.removals)))
        self.removals += int(arguments.download("removed").sum() - before)
        take = self.library(arguments.distance_bytes).take_items
        items = np.empty(take(None), ITEM)
        take(ctypes.c_void_p(items.ctypes.data))
        if kernel != "betweenness":
            for launch in np.split(items, np.flatnonzero(np.diff(items["launch"])) + 1):
                for measure, microseconds in self.measure(launch).items():
                    self.totals[measure][f"{kernel} {launch['phase'][0]}"] += microseconds
        if self.removals >= self.limit:
            raise Enough

    def measure(self, items: np.ndarray) -> dict[str, float]:
        if self.teams == THREADS:
            times = items["nanoseconds"] / 1000
            return {"work": times.sum(), "schedule": longest_first(times, THREADS)}
        return {
            name: ruler["launch"]
            + longest_first(
                ruler["pass"] * items["passes"] + ruler["block barrier"] * items["barriers"], MULTIPROCESSORS
            )
            for name, ruler in RULERS.items()
        }


def per_removal(networks: list[gpumod.Network], teams: int, limit: float) -> dict[str, dict[str, float]]:
    device = Counting(teams, limit)
    with suppress(Enough):
        for network in networks:
            remove_edges(network, commonality(network, Cpu(1)), device)
    return {
        measure: {phase: total / device.removals for phase, total in phases.items()}
        for measure, phases in device.totals.items()
    }


def thinned(network: gpumod.Network, copies: int) -> list[gpumod.Network]:
    random, edges = np.random.default_rng(0), len(network.edges)
    return [network.with_edges(random.permutation(edges) >= round(edges / 10)) for _ in range(copies)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("network", type=Path)
    parser.add_argument("--json", action="store_true", help="print every figure, as JSON")
    parser.add_argument("--removals", type=int, default=np.inf, help="stop after this many")
    parser.add_argument("--subsamples", type=int, help="take this many copies, each without a tenth")
    options = parser.parse_args()
    network = gpumod.read_network(options.network)
    networks = thinned(network, options.subsamples) if options.subsamples else [network]

    cpu, gpu = (per_removal(networks, teams, options.removals) for teams in (THREADS, MULTIPROCESSORS))
    figures = {
        "speed_up_on_16_threads": sum(cpu["work"].values()) / sum(cpu["schedule"].values()),
        "model_gpu_microseconds": sum(gpu["as it is"].values()),
    }
    parts = {
        "microseconds_on_one_thread": cpu["work"],
        "microseconds_on_16_threads": cpu["schedule"],
        "model_gpu_microseconds_by_phase": gpu["as it is"],
        "model_gpu_microseconds_by_ruler": {name: sum(phases.values()) for name, phases in gpu.items()},
    }
    if options.json:
        return print(json.dumps(figures | parts, indent=2))
    for name, value in figures.items():
        print(f"{name}: {value:.1f}")
    for name, values in parts.items():
        print(f"{name}:", ", ".join(f"{key}: {value:.1f}" for key, value in values.items()))


if __name__ == "__main__":
    main()
