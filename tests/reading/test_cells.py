"""Row numbers, ids saved as numbers, missing values, lists and P-values."""

import io

import pandas as pd
import pytest
import xlsxwriter

from gpumod import InputError, as_network

ENTREZ = ["1017-7157", "4193-7157", "100000-4193"]


@pytest.mark.parametrize(
    "text",
    [
        "from to\n3 7157 1017\n9 7157 4193\n4 4193 1e+05\n",
        '"V1"\t"V2"\n"1"\t7157\t1017\n"2"\t7157\t4193\n"3"\t4193\t100000\n"4"\t4193\tNA\n',
        "0,1\n7157,1017\n7157,4193\n4193,100000\n",
        "a,b\n7157,1017.0\n7157,n/a\n7157,4193.0\n4193,100000.0\n",
        "7157;1017,00\n7157;4193,00\n4193;100000,00\n",
        "7.157000e+03 1.017000e+03\n7.157000e+03 4.193000e+03\n4.193000e+03 1.000000e+05\n",
        "bait\tprey\n7,157\t1017\n7,157\t4,193\n4,193\t100,000\n",
    ],
)
def test_numeric_ids(read, pairs, text):
    network = read(text)
    assert (pairs(network), network.confidence) == (sorted(ENTREZ), None)


def test_krogan_as_r_writes_it_with_numeric_ids(read, data):
    rows = [line.split() for line in (data / "networks/krogan2006_core.txt").read_text().splitlines()]
    ids = {name: 850_000 + n for n, name in enumerate({name for row in rows for name in row[:2]})}
    body = "".join(f'"{n}" {ids[a]} {ids[b]}\n' for n, (a, b, _) in enumerate(rows, 1))
    network = read(f'"gene1" "gene2"\n{body}')
    assert (len(network.proteins), len(network.edges)) == (2708, 7123)
    with pytest.raises(InputError, match=r"row numbers\. Choose with --columns 2,3"):
        read(body)


def test_a_chain_has_no_row_numbers(read):
    assert len(read("".join(f"{n} {n + 1} {n % 3 + 1}\n" for n in range(1, 30))).proteins) == 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,ACT1\n1,SIC1\n2,ACT1\n", "row numbers"),
        ("ACT1\t1.0\nSIC1\t2.0\n", "two columns of protein names"),
        ("ACT1\t1e-05\nSIC1\t3e-09\n", "two columns of protein names"),
        ("gene\tscore\nACT1\t700\nSIC1\t900\n", "two columns of protein names"),
        ("0,1,2\n" + "".join(f"0,{n},{700 + n}\n" for n in range(10)), "--header or --no-header"),
        ("0,1\n1,5\n1,7\n2,5\n", "--header or --no-header"),
        ("0,1\n7,3\n0,4\n3,4\n", "--header or --no-header"),
        ("".join(f"P{n}\tGENE{n}\tan enzyme\n" for n in range(100)), "which two columns"),
    ],
)
def test_what_may_be_no_network_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_table_of_names_is_noted():
    assert "two partners" in as_network([(f"P{n}", f"G{n}") for n in range(20)]).source.notes[0]


def test_rs_na_is_missing_only_among_quoted_names(read, pairs):
    network = read('"from" "to" "w"\n"1" "A" "NA" NA\n"2" NA "A" 1\n"3" "B" NA 1\n"4" NA NA 1\n')
    assert (pairs(network), network.source.dropped) == (["A-NA"], {"no name": 3})
    network = read('from,to\n"ARG5,6",NA\n')
    assert pairs(network) == ["ARG5,6-NA"]
    assert network.source.notes[0].startswith("NA was read as a protein")


@pytest.mark.parametrize(
    "heading", ["p.adj", "adj.P.Val", "pvalue", "P", "q", "BFDR", "p_value_score", "padj"]
)
def test_p_values_are_no_confidences(read, heading):
    network = read(f"bait,prey,{heading}\nA,B,0.01\nB,C,0.9\n")
    assert network.confidence is None
    assert f"{heading} holds P-values" in network.source.notes[0]


@pytest.mark.parametrize("cell", ["B;C", "B; C", "B,C", "B|C", "['B', 'C']"])
def test_several_partners(read, pairs, cell):
    text = f"bait\tprey\tscore\nA\t{cell}\t0.5\n-\t{cell}\t1\nB\tARG5,6\t0.7\nB\tC\t0.9\nC\tD\t1\n"
    for network in (read(text), as_network(pd.read_csv(io.StringIO(text), sep="\t"))):
        assert pairs(network) == ["A-B", "A-C", "ARG5,6-B", "B-C", "C-D"]
        assert network.confidence.tolist() == [0.5, 0.5, 0.7, 0.9, 1]
        assert network.source.dropped == {"no name": 1}


def test_preys_that_are_only_ever_listed(read, pairs):
    assert pairs(read("A\tB;C\nD\tC;E\n")) == ["A-B", "A-C", "C-D", "D-E"]


@pytest.mark.parametrize(
    "text", ["A\tSMN1;SMN2\nA\tB\nB\tC\n", "A\tsp|P04637|P53_HUMAN\n", "A\tB;C\nB;C\tB\nC\tB\n"]
)
@pytest.mark.parametrize("header", ["", "Bait Locus\tPrey Locus\n"])
def test_a_protein_group_stays_one_name(read, text, header):
    network = read(header + text)
    assert network.proteins == tuple(sorted(set(text.split())))
    assert "name of one protein" in network.source.notes[0]


def test_a_name_may_start_like_a_comment(read, pairs):
    network = read("bait\tprey\n#12\tA\n#x\tA\nA\tB\n#A\tB\n# a remark\nB\t#x\n")
    assert (pairs(network), network.source.dropped) == (
        ["#12-A", "#x-A", "#x-B", "A-B"],
        {"commented out": 1},
    )


def test_a_commented_out_row_of_numeric_ids_stays_out(read, pairs):
    assert pairs(read("7157 4193\n#1017 4193\n")) == ["4193-7157"]


def test_a_probability_that_ends_in_p_is_a_confidence(read):
    assert read("bait,prey,AvgP\nA,B,0.9\n").confidence.tolist() == [0.9]


def test_merged_baits(read, pairs):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C1", "Table S1. The screen")
        sheet.write_row("B2", ["Bait", "Prey"])
        sheet.merge_range("B3:B5", "A")
        sheet.write_column("C3", ["B", "C", "D"])
    assert pairs(read(data.getvalue())) == ["A-B", "A-C", "A-D"]


@pytest.mark.parametrize(
    "header", ["ORF_LOCUS_IDA ORF_LOCUS_IDB", "INTERACTORA INTERACTORB", "Molecule_A Molecule_B"]
)
def test_long_headings_that_differ_by_side(read, header):
    assert len(read(f"{header}\n" + "".join(f"YAL{n:03d}C YBR001W\n" for n in range(12))).edges) == 12


def test_excels_day_numbers_are_noted_among_symbols(read):
    assert read("TP53 45537\nTP53 MDM2\n").source.notes[0].endswith(": 45537.")
    assert not read("7157 45537\n7157 4193\n").source.notes


def test_a_frame_of_one_protein_and_a_score_is_refused():
    with pytest.raises(InputError, match="two columns of protein names"):
        as_network(pd.DataFrame({"prey": ["A", "B"], "p": [0.001, 0.9]}))


@pytest.mark.parametrize("text", ["0\t1\n0\t2\n1\t2\n2\t3\n", "0 1\n2 3\n2 4\n1 4\n"])
def test_nodes_numbered_from_zero_get_a_note_on_pandas_header(read, text):
    network = read(text)
    assert len(network.edges) == 4
    assert "pass --header" in network.source.notes[0]
    assert not read(text, header=False).source.notes
    assert len(read(text, header=True).edges) == 3


def test_the_first_row_may_start_like_a_comment(read, pairs):
    network = read("#A\tC\n#7\tA\nA\tB\nB\tC\n")
    assert (pairs(network), network.source.dropped) == (["#7-A", "A-B", "B-C"], {"commented out": 1})


def test_a_column_with_no_heading_may_hold_proteins(read, pairs):
    text = ",prey,count\nA,B,5\nB,C,6\nC,D,7\nA,C,8\n"
    for network in (read(text), as_network(pd.read_csv(io.StringIO(text)))):
        assert (pairs(network), network.confidence.tolist()) == (["A-B", "A-C", "B-C", "C-D"], [5, 8, 6, 7])


def test_a_frames_thousands_are_no_lists(pairs):
    frame = pd.DataFrame({"bait": ["7,157", "7,157", "4,193"], "prey": [1017, 4193, 100_000]})
    assert pairs(as_network(frame)) == sorted(ENTREZ)
