"""Networks as pandas and R write them are read right or refused, and never misread."""

import csv
import io
import random

import pandas as pd
import pytest

from gpumod import InputError, as_network

IDS = {
    "ORFs": lambda rng: [f"Y{rng.choice('ABDG')}L{n:03d}{rng.choice('WC')}" for n in range(300)],
    "symbols": lambda rng: [f"{family}{n}" for family in ("CDK", "RPL", "MCM", "Wnt") for n in range(1, 60)],
    "Entrez": lambda rng: [*rng.sample(range(3, 90_000), 300), *range(100_000, 1_000_000, 100_000)],
    "from one": lambda rng: range(1, 61),
    "from zero": lambda rng: range(60),
}
HEADERS = [
    ("source", "target", "weight"),
    ("gene1", "gene2", "score"),
    ("Bait", "Prey", "Confidence"),
    ("from", "to", "w"),
    ("V1", "V2", "V3"),
    ("ORF_LOCUS_IDA", "ORF_LOCUS_IDB", "PROB"),
]


def random_frame(rng):
    """Some interactions, perhaps of baits that are never preys, after the steps of an analysis."""
    ids = rng.sample(list(IDS[rng.choice(list(IDS))](rng)), rng.choice([10, 25, 60]))
    baits, preys = (ids[:4], ids[4:]) if rng.random() < 0.25 else (ids, ids)
    pairs = sorted({(rng.choice(baits), rng.choice(preys)) for _ in range(3 * len(ids))})
    frame = pd.DataFrame([pair for pair in pairs if pair[0] != pair[1]])
    scores = rng.choice([None, lambda: rng.randint(1, 99) / 100, lambda: rng.randint(150, 999)])
    if scores:
        frame[2] = [scores() for _ in frame.index]
    steps = [
        frame,
        frame.sample(frac=0.8, random_state=0).sort_index(),
        frame.sample(frac=1, random_state=0),
        frame.sample(frac=1, random_state=0, ignore_index=True),
        pd.concat([frame[:8], frame[8:].reset_index(drop=True)]),
    ]
    return rng.choice(steps)


def by_pandas(rng, frame, write):
    """The file; and whether it has named columns, which makes it one that must be read."""
    options = {"index": rng.random() < 0.6, "header": rng.random() < 0.8}
    if is_named := rng.random() < 0.75:
        frame = frame.set_axis(rng.choice(HEADERS)[: frame.shape[1]], axis=1)
    if frame.iloc[:, 0].dtype.kind == "i" and rng.random() < 0.3:
        frame = frame.astype({frame.columns[1]: float})
    if options["index"] and rng.random() < 0.3:
        options["index_label"] = rng.choice(["id", "index", "row"])
    return write(frame, options), is_named and options["header"]


def to_csv(rng, frame):
    def write(frame, options):
        options |= rng.choice([{}, {"sep": "\t"}, {"sep": " "}, {"sep": ";", "decimal": ","}])
        options |= rng.choice([{}, {}, {"quoting": csv.QUOTE_ALL}, {"quoting": csv.QUOTE_NONNUMERIC}])
        options |= rng.choice([{}, {}, {"float_format": "%.3f"}, {"index_label": False}])
        return frame.to_csv(**options)

    return by_pandas(rng, frame, write)


def to_excel(rng, frame):
    def write(frame, options):
        data = io.BytesIO()
        frame.to_excel(
            data, engine="xlsxwriter", **options, **rng.choice([{}, {"startrow": 2, "startcol": 1}])
        )
        return data.getvalue()

    return by_pandas(rng, frame, write)


def write_table(rng, frame):
    """R's write.table. Only with col.names=NA, as in write.csv and write.csv2, have row names a heading."""
    separator, has_corner = rng.choice(
        [(" ", False), ("\t", False), (",", False), ("\t", True), *[(",", True), (";", True)]]
    )
    quote, row_names, header = rng.choice(['"', ""]), rng.random() < 0.7, rng.random() < 0.8

    def spell(value):
        if isinstance(value, str):
            return f"{quote}{value}{quote}"
        number = f"{value:.0e}" if value and value % 100_000 == 0 else str(value)
        return number.replace(".", ",") if separator == ";" else number

    names = range(1, len(frame) + 1) if frame.index.has_duplicates else frame.index + 1
    rows = [
        [str(name)] * row_names + list(row) for name, row in zip(names, frame.itertuples(False), strict=True)
    ]
    headings = [""] * (row_names and has_corner) + list(rng.choice(HEADERS)[: frame.shape[1]])
    return "".join(separator.join(map(spell, row)) + "\n" for row in [headings] * header + rows), header


def interactions(rows):
    best = {}
    for a, b, *score in rows:
        pair = frozenset((str(a), str(b)))
        best[pair] = max(best.get(pair, []), score)
    return best


def read_back(network):
    scores = [] if network.confidence is None else [network.confidence.tolist()]
    return interactions(zip(*network.labels[network.edges].T, *scores, strict=True))


@pytest.mark.parametrize(("write", "cases"), [(to_csv, 150), (to_excel, 40), (write_table, 150)])
def test_a_file_is_read_right_or_refused(read, write, cases):
    for seed in range(cases):
        rng = random.Random(seed)
        frame = random_frame(rng)
        content, has_named_columns = write(rng, frame)
        expected = interactions(frame.itertuples(index=False))
        try:
            network = read(content)
        except InputError as error:
            assert not has_named_columns, (seed, content[:200], error)
            assert "--columns" in str(error) or "--header" in str(error), (seed, content[:200], error)
            continue
        found = read_back(network)
        if any("If it is pandas' header" in note for note in network.source.notes):
            # The file is, byte for byte, a sorted list of numbered nodes that starts with the pair 0 1.
            assert frame.iloc[0, 0] <= 2, (seed, content[:200])
            found, expected = ({**own, frozenset("01"): None} for own in (found, expected))
        assert found == expected, (seed, content[:200])


@pytest.mark.parametrize("index_col", [None, 0, [0, 1]])
def test_a_frame_is_read_right_whatever_its_index(index_col):
    for seed in range(40):
        rng = random.Random(seed)
        frame = random_frame(rng)
        named = frame.set_axis(rng.choice(HEADERS)[: frame.shape[1]], axis=1)
        again = pd.read_csv(io.StringIO(named.to_csv(index=rng.random() < 0.5)), index_col=index_col)
        assert read_back(as_network(again)) == interactions(frame.itertuples(index=False)), again.head()
