"""Complexes against known ones, beside ClusterONE, MCL and Leiden; and the time that linkage takes.

Run as ``python -m benchmarks.complexes [PART...]``. The parts are quality, which takes a few minutes for
BCD's trees, stability and speed.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.common import DATA, NETWORKS, command, run_parts
from gpumod import decompose, load_standards, read_network
from gpumod.methods.complexes import find_complexes
from gpumod.methods.subsampling import subsample_support
from gpumod.reading.groups import read_groups

# Each network's file, and the name under which the peers' clusters are kept.
YEAST = {
    "collins2007": "collins",
    "gavin2006_socioaffinities_rescaled": "gavin",
    "krogan2006_core": "krogan_core",
    "krogan2006_extended": "krogan_ext",
    "dip_yeast_4928": "dip",
    "biogrid_yeast_physical": "biogrid",
}
TUNED_ON = list(YEAST)[:3]  # with SGD
HUMAN = "human_string_pc2p"
REFERENCES = {
    "SGD": "sgd_clusterone.txt",
    "CYC2008": "CYC2008_complex.tab",
    "MIPS": "mips_3_100.txt",
    "CORUM": "corum_allComplexes.txt.gz",
}
SCORES = ["clusters", "composite", "f1_one_to_one"]
LEAST_MEANS = {"composite": 1.73, "f1_one_to_one": 0.365}
MOST_SECONDS = {"biogrid_yeast_physical.txt": 3, "human_PP-Pathways_ppi.csv.gz": 30}


@cache
def network_of(name):
    return read_network(NETWORKS / f"{name}.txt")


def run(network, method):
    """A result and its complexes, with the confidences where there are any."""
    weighted = network.confidence is not None
    result = decompose(network, method, weighted=weighted)
    return result, find_complexes(result.tree, network, weighted=weighted)


def clusterings(name):
    network = network_of(name)
    for method in ("linkage", "bcd"):
        result, complexes = run(network, method)
        clusters = complexes.clusters(network)
        yield f"{method} complexes", clusters
        yield f"{method} complexes, score ≥ 0.25", clusters[: np.count_nonzero(complexes.scores >= 0.25)]
        yield f"{method} modules", result.clusters
    if name in YEAST:
        yield "ClusterONE", read_groups(DATA / "peers" / f"{YEAST[name]}.clusterone.txt")
        yield "MCL", read_groups(DATA / "peers" / f"{YEAST[name]}.mcl_I1.8.txt")


def measured():
    rows = []
    for name in [*YEAST, HUMAN]:
        found = dict(clusterings(name))
        for reference in ["CORUM"] if name == HUMAN else ["SGD", "CYC2008", "MIPS"]:
            standards = load_standards(network_of(name), reference=DATA / "complexes" / REFERENCES[reference])
            for method, clusters in found.items():
                scores = standards.assess(clusters).summary
                rows.append([name, reference, method, *(scores[score] for score in SCORES)])
    return pd.DataFrame(rows, columns=["network", "reference", "method", *SCORES])


def recorded():
    """The peers' scores as they come with the data. Leiden has its best resolution for each pair."""
    table = pd.read_csv(DATA / "peers" / "scores.tsv", sep="\t").rename(columns={"n_clusters": "clusters"})
    peers = table[table.method.isin(["ClusterONE", "Leiden-CPM"]) | (table.parameters == "I=1.8")]
    return peers.loc[peers.groupby(["network", "reference", "method"]).composite.idxmax()]


def show(title, table):
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def quality():
    ours, theirs, keys = measured(), recorded(), ["network", "reference", "method"]
    both = ours.merge(theirs, on=keys)
    assert len(both) == 2 * 3 * len(YEAST)
    assert np.allclose(both.composite_x, both.composite_y, atol=1e-3)
    table = pd.concat([ours, theirs]).drop_duplicates(keys)

    yeast = table.network != HUMAN
    tuned = table.network.isin(TUNED_ON) & (table.reference == "SGD")
    parts = {
        "All 18 yeast pairs": yeast,
        "The 3 pairs that the rule was tuned on": tuned,
        "The other 15": yeast & ~tuned,
        "The 9 of those whose network was not tuned on": yeast & ~table.network.isin(TUNED_ON),
        "Human STRING with CORUM": ~yeast,
    }
    for title, rows in parts.items():
        show(title, table[rows].groupby("method", sort=False)[SCORES].mean())
    for score in SCORES[1:]:
        show(
            f"{score} by network", table[yeast].pivot_table(score, "method", "network").rename(columns=YEAST)
        )
    means = table[yeast].groupby("method")[SCORES].mean()
    for score, least in LEAST_MEANS.items():
        assert means.loc[["linkage complexes", "bcd complexes"], score].min() >= least


def stability():
    """Are complexes of high support more often known ones?"""
    network = network_of("krogan2006_core")
    result, complexes = run(network, "linkage")
    found = subsample_support(
        result, lambda copies: (run(copy, "linkage")[0] for copy in copies), subsamples=20
    )
    standards = load_standards(network, reference=DATA / "complexes" / REFERENCES["SGD"])
    clusters, rows = complexes.clusters(network), {}
    for low, high in [(0, 0.7), (0.7, 0.85), (0.85, 1)]:
        chosen = np.flatnonzero((low < found.complexes) & (found.complexes <= high))
        rows[f"{low} to {high}"] = standards.assess([clusters[row] for row in chosen]).summary
    show("Krogan core with SGD, by support", pd.DataFrame(rows).T[["clusters", "precision"]].astype(float))


def speed():
    print("\nnetwork", "seconds for the whole command", "limit", sep="\t")
    for file, limit in MOST_SECONDS.items():
        with TemporaryDirectory() as folder:
            seconds, _ = command("run", NETWORKS / file, "-o", folder, "--method", "linkage")
            assert len(pd.read_csv(Path(folder) / "complexes.tsv", sep="\t"))
        print(file, f"{seconds:.2f}", limit, sep="\t", flush=True)


def main():
    run_parts({"quality": quality, "stability": stability, "speed": speed})


if __name__ == "__main__":
    main()
