"""What the command line prints as notes, Python has in its results."""

import pytest

from gpumod import compare, decompose, enrich, evaluate, filter_network, read_network

FILES = {
    "network.txt": "A B .9\nA C .9\nB C .9\nC D .2\nD E .9\nD F .9\nE F .9\nF f .5\n",
    "clusters.txt": "A B C Y\nD E F\n",
    "known.txt": "A B C\nD E F Z\n",
    "go.obo": "default-namespace: biological_process\n[Term]\nid: GO:1\n[Term]\nid: GO:2\n",
    "go.gaf": "".join(
        f"DB\t{gene}\t{gene}\t\tGO:{1 + n // 3}\tref\tIDA\n" for n, gene in enumerate("ABCDEFG")
    ),
}
GO = {"obo": "go.obo", "gaf": "go.gaf"}
SAME = {
    "run network.txt -o out --method bts --least-size 9": lambda: (
        decompose("network.txt", "bts", least_size=9).notes
    ),
    "run network.txt -o out --filter": lambda: decompose(filter_network("network.txt")).notes,
    "filter network.txt --weighted": lambda: filter_network(read_network("network.txt")).source.notes,
    "evaluate clusters.txt --network network.txt --reference known.txt": lambda: evaluate(
        "clusters.txt", "known.txt", network="network.txt"
    )["notes"],
    "enrich clusters.txt --network network.txt --obo go.obo --gaf go.gaf": lambda: enrich(
        "clusters.txt", network="network.txt", **GO
    ).attrs["notes"],
}


def printed(done):
    return [line.removeprefix("Note: ") for line in done.stderr.splitlines() if line.startswith("Note: ")]


@pytest.mark.parametrize("line", SAME)
def test_the_notes_are_the_same_and_each_is_said_once(gpumod, line):
    notes = printed(gpumod(line))
    assert len(notes) > 1
    assert sorted(notes) == sorted(set(SAME[line]()))


def test_a_comparisons_rows_have_the_notes_of_their_runs(gpumod):
    notes = printed(gpumod("run network.txt -o out --reference known.txt --no-report"))
    assert len(notes) == 3
    assert compare("network.txt", "bcd", reference="known.txt")["notes"][0] == " ".join(notes)
