import json

import networkx as nx
import pytest

from gpumod import InputError

CX2 = [
    {"CXVersion": "2.0"},
    {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}}, "edges": {"weight": {"v": 1.0}}}]},
    {"nodes": [{"id": n, "v": {"n": name}} for n, name in enumerate("ABCD")]},
    {"edges": [{"s": 0, "t": 1, "v": {"weight": 0.5}}, {"s": 1, "t": 2}]},
    {"edges": [{"s": 2, "t": 1}, {"s": 0, "t": 2, "v": {"interaction": "pd"}}]},
]
MATRIX = "%%MatrixMarket matrix coordinate real general\n% remark\n4 4 3\n1 2 0.5\n2 3 1\n3 4 0\n"


def written(generate):
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from([("A", "B", 0.5), ("B", "C", 1.0), ("C", "B", 1.0)])
    graph.add_edge("A", "C", interaction="pd")
    graph.add_node("D")
    return "\n".join(generate(graph))


FILES = [written(nx.generate_graphml), written(nx.generate_gml), json.dumps(CX2)]


@pytest.mark.parametrize("content", FILES, ids=["GraphML", "GML", "CX2"])
def test_names_weights_types_and_lone_nodes(read, pairs, content):
    network = read(content)
    assert (network.proteins, pairs(network)) == (tuple("ABCD"), ["A-B", "B-C"])
    assert network.confidence.tolist() == [0.5, 1]
    assert network.source.dropped == {"protein-DNA": 1, "duplicate": 1}


@pytest.mark.parametrize("content", FILES, ids=["GraphML", "GML", "CX2"])
def test_a_file_that_is_cut_short(read, content):
    with pytest.raises(InputError, match=r"network\.txt: this is not valid"):
        read(content[:-20])


def test_gml_with_unannounced_repeats(read):
    assert read(
        "graph [ node [ id 1 ] node [ id 2 ]" + " edge [ source 1 target 2 ]" * 2 + " ]"
    ).source.dropped == {"duplicate": 1}


def test_an_edge_to_nowhere(read):
    with pytest.raises(InputError, match="'B', which is not among the nodes"):
        read('<graphml><graph><node id="A"/><edge source="A" target="B"/></graph></graphml>')


def test_xml_entities_cannot_blow_up(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="not valid GraphML"):
        read(f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{entities}]><graphml>&e10;</graphml>')


@pytest.mark.parametrize(
    "text",
    [
        "A pp B C\nD\nA pd E\n",
        "A\tpp\tB\tC\nD\n",
        "A interacts with B\nA interacts with C\nD\n",
        "source\tinteraction\ttarget\nA\tbinds\tB\nC\tbinds\tA\nD\n",
        "A pp B\nA pp C\nD pp D\nZn interactsWith A\n",
    ],
)
def test_sif(read, pairs, text):
    network = read(text, "network.sif")
    assert (network.proteins, pairs(network)) == (tuple("ABCD"), ["A-B", "A-C"])


def test_sif_with_tabs_keeps_spaces_in_names(read):
    assert read("heat shock\tpp\tB\n", "a.sif").proteins == ("B", "heat shock")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A pp B\nC pp", "line 2"),
        ("A\tpp\tB\nC pp D\n", "line 2"),
        ("A pp B 0.9\n", "line 1: SIF has no scores"),
        ("A pd B\n", "--evidence all"),
    ],
)
def test_sif_messages(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, "a.sif")


def test_matrix_market(read, pairs):
    network = read(MATRIX)
    assert (network.proteins, pairs(network)) == (tuple("1234"), ["1-2", "2-3"])
    assert (network.confidence.tolist(), network.source.dropped) == ([0.5, 1], {"zero entry": 1})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3 4 0\n", "", "line 3: 3 entries are announced"),
        ("2 3 1", "2 5 1", "line 5: a row or column"),
        ("2 3 1", "2 0 1", "line 5: a row or column"),
        ("4 4 3", "4 5 3", "square"),
        ("4 4 3", "4000000000 4000000000 3", "limit"),
        ("coordinate", "array", "coordinate"),
    ],
)
def test_matrix_market_messages(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(MATRIX.replace(old, new))


@pytest.mark.parametrize("text", ["A,pp,B\nB,pp,C\n", "A\tB\t5\nB\tC\t7\n"])
def test_a_table_under_the_name_of_sif_is_refused(read, text):
    with pytest.raises(InputError, match="ename"):
        read(text, "a.sif")


def test_a_confidence_is_the_first_attribute_that_has_numbers(read):
    text = 'graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 confidence "high" value 0.5 ] ]'
    assert read(text, "a.gml").confidence.tolist() == [0.5]


@pytest.mark.parametrize("owner", ['for="all"', ""])
def test_a_default_for_everything_and_yeds_labels(read, pairs, owner):
    drawn = (
        '<node id="n{}"><data key="d"><y:ShapeNode><y:NodeLabel>{}</y:NodeLabel></y:ShapeNode></data></node>'
    )
    network = read(
        f'<graphml xmlns:y="urn:y"><key id="w" {owner} attr.name="weight"><default>0.8</default></key><graph>'
        + "".join(drawn.format(*node) for node in enumerate(["ACT1", "CDC28", "SIC1"]))
        + '<edge source="n0" target="n1"/><edge source="n1" target="n2"><data key="w">0.2</data></edge>'
        "</graph></graphml>"
    )
    assert (pairs(network), network.confidence.tolist()) == (["ACT1-CDC28", "CDC28-SIC1"], [0.8, 0.2])
