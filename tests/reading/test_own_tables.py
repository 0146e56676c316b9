"""What gpumod writes, it reads back the same."""

import csv

import pytest
from click.testing import CliRunner

import gpumod
from gpumod.cli import main
from gpumod.output.suffixes import table_file

NAMES = {
    "awkward": ["=1+1", "#7", "'=x", "@a", "-b", "NA", "B;C", "-5", "B", "C", "%d", "ARG5,6"],
    "numeric": list(map(str, range(12))),
}


@pytest.fixture(params=NAMES)
def names(request):
    return NAMES[request.param]


def cliques(names, weighted=True):
    """Three cliques of four in a chain."""
    pairs = [(a, b) for a in range(12) for b in range(a) if a // 4 == b // 4] + [(3, 4), (7, 8)]
    return gpumod.as_network([(names[a], names[b], (a + b) / 23)[: 2 + weighted] for a, b in pairs])


def contents(network):
    scores = None if network.confidence is None else network.confidence.tolist()
    return network.names, network.edges.tolist(), scores


def groups_in(path):
    return [sorted(own) for own in next(iter(gpumod.read_groups(path).members.values()))]


@pytest.mark.parametrize("method", ["bcd", "mcl"])
@pytest.mark.parametrize("weighted", [True, False])
def test_exported_networks(tmp_path, names, method, weighted):
    network = cliques(names, weighted)
    result = gpumod.decompose(network, method=method, device="cpu")
    for name, kind in {"e.tsv": "edges", "e.csv": "edges", "e.graphml": None, "e.cx2": None}.items():
        gpumod.export(result, tmp_path / name, format=kind)
        assert contents(gpumod.read_network(tmp_path / name)) == contents(network), name


def test_a_runs_tables_and_exported_groups(tmp_path, names):
    result = gpumod.decompose(cliques(names), device="cpu")
    result.save(tmp_path / "run")
    for name, kind in {"a.gmt": None, "gmt.txt": "gmt", "a.txt": "clusters", "a.xlsx": None}.items():
        gpumod.export(result, tmp_path / name, format=kind)
    (tmp_path / "a.csv").write_bytes(table_file(result.modules, tmp_path / "a.csv"))
    for name in ("run", "a.gmt", "gmt.txt", "a.txt", "a.xlsx", "a.csv"):
        assert groups_in(tmp_path / name) == list(map(sorted, result.clusters)), name
    complexes = result.complexes.groupby("complex")["protein"].agg(sorted).tolist()
    assert groups_in(tmp_path / "run/complexes.tsv") == complexes
    for removals in (
        gpumod.read_network(tmp_path / "run/removals.tsv"),
        gpumod.read_network(tmp_path / "a.xlsx", sheet="removals"),
        gpumod.as_network(result.removals),
    ):
        assert contents(removals) == contents(cliques(names, weighted=False))


@pytest.mark.parametrize("name", ["kept.tsv", "kept.csv"])
@pytest.mark.parametrize("weighted", [True, False])
def test_the_filters_table(tmp_path, names, name, weighted):
    network = cliques(names, weighted)
    gpumod.export(gpumod.decompose(network, method="mcl"), tmp_path / "all.graphml")
    options = ["--cutoff", "1", "-o", str(tmp_path / name), *["--weighted"] * weighted]
    assert CliRunner().invoke(main, ["filter", str(tmp_path / "all.graphml"), *options]).exit_code == 0
    assert contents(gpumod.read_network(tmp_path / name)) == contents(network)


def test_a_csv_holds_no_formula(tmp_path):
    table = cliques(NAMES["awkward"]).table().assign(change=-0.5)
    rows = list(csv.reader(table_file(table, tmp_path / "a.csv").decode().splitlines()))[1:]
    changed = {cell for row in rows for cell in row} - {*NAMES["awkward"], "-0.5"}
    assert changed == {"'=1+1", "''=x", "'@a", "'-b"}


def test_no_line_of_clusters_starts_like_a_comment(tmp_path):
    def exported(names):
        result = gpumod.decompose(cliques(names), method="mcl")
        gpumod.export(result, tmp_path / "a.txt", format="clusters", overwrite=True)
        return sorted(groups_in(tmp_path / "a.txt"))

    assert exported(["#abc", *"ABC", ";x", *"DEFGHIJ"]) == [["#abc", *"ABC"], [";x", *"DEF"], [*"GHIJ"]]
    with pytest.raises(gpumod.InputError, match="starts like a comment"):
        exported([f"#{name}" for name in "ABCDEFGHIJKL"])
