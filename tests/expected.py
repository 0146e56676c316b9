"""The known decompositions of the public yeast networks, for the tests and the benchmarks."""

import hashlib
from typing import NamedTuple


class Outcome(NamedTuple):
    digest: str  # of the order of removal
    modules: int
    singletons: int
    max_modularity: float  # to four decimals


# By file under networks/ in the public data, from the quickest to the slowest.
EXPECTED = {
    "collins2007.txt": {
        "bcd": Outcome("753d29f998dee2b8", 282, 100, 0.7610),
        "gn": Outcome("fd5cfccd87a4a889", 271, 115, 0.7567),
    },
    "gavin2006_socioaffinities_rescaled.txt": {
        "bcd": Outcome("2e9743fdecd83d2a", 250, 141, 0.8398),
        "gn": Outcome("3724f3198ae73c82", 233, 68, 0.8401),
    },
    "krogan2006_core.txt": {
        "bcd": Outcome("03dcb99647b59701", 485, 225, 0.6904),
        "gn": Outcome("2ebb826c514b75cf", 491, 121, 0.6788),
    },
    "krogan2006_extended.txt": {
        "bcd": Outcome("31e1d81c8a3ae5e9", 549, 519, 0.4707),
        "gn": Outcome("ba3ebad522e3a04f", 548, 816, 0.4071),
    },
    "dip_yeast_4928.txt": {
        "bcd": Outcome("2982f7c3ee7dbfd2", 900, 529, 0.5232),
        "gn": Outcome("5c57a83b6d130f96", 895, 404, 0.5005),
    },
    "biogrid_yeast_physical.txt": {
        "bcd": Outcome("e572e8e034306559", 725, 2068, 0.2989),
        "gn": Outcome("c980a73c7ce80716", 227, 3487, 0.2166),
    },
}
# As one CPU thread gives it. No other program has decomposed this network.
HUMAN = {"human_PP-Pathways_ppi.csv.gz": {"bcd": Outcome("a32bfd1bca742017", 2174, 11231, 0.1913)}}
SMALL = list(EXPECTED)[:3]


def digest(pairs):
    """The first 16 digits of the SHA-256 of the lines ``protein_a<TAB>protein_b<LF>``."""
    return hashlib.sha256("".join(f"{a}\t{b}\n" for a, b in pairs).encode()).hexdigest()[:16]


def outcome_of(result):
    removals, summary = result.removals, result.summary
    return Outcome(
        digest(zip(removals["protein_a"], removals["protein_b"], strict=True)),
        summary["modules"],
        summary["singletons"],
        round(summary["max_modularity"], 4),
    )
