"""The names of genes: when two spellings are one name, and a table of which names mean which gene."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, count, repeat
from typing import Literal, NamedTuple

import numpy as np

from gpumod.model.network import Names, Network

Role = Literal["symbol", "id", "alias"]

# One protein of histone H4 has 14 genes. What more genes than this share, such as a chromosome, is no name.
MOST_GENES_OF_AN_ID = 30

# Unlike a gene symbol, an ORF name or a database's id is of one species: YAL001C, P04637, 7157.
is_accession = re.compile(r"(\D*\d){3}").match

UNIPROT = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"
VERSIONED = r"(?:ENS[A-Z]+\d{11}|[ANWXY][MPR]_\d+|AT[1-5CM]G\d{5})"  # Ensembl's, RefSeq's and TAIR's
FORM = rf"(?:({UNIPROT})-(?:PRO_)?|({VERSIONED})\.)\d+"  # an isoform, a chain or a version
# STRING writes the taxon before a name (4932.YAL001C), and PSI-MI the database (uniprotkb:P32797).
_PREFIX = re.compile(r"\0(?:\d+\.(?=[A-Z])|UNIPROTKB:|SGD:)")
_FORM = re.compile(rf"\0{FORM}(?=\0)")


def plain_names(names: Iterable[str]) -> list[str]:
    """The names in capitals, with no prefix, and with a protein for its isoform, chain or version.

    >>> plain_names(["4932.yal001c", "P04637-2", "P04637-PRO_0000185703", "NP_000537.3", "NKX2-1"])
    ['YAL001C', 'P04637', 'P04637', 'NP_000537', 'NKX2-1']
    """
    text = "\0".join(["", *names, ""]).upper()
    return _FORM.sub("\0\\1\\2", _PREFIX.sub("\0", text)).split("\0")[1:-1]


def is_form(name: str) -> bool:
    """Whether this names an isoform, a chain or a version of a protein."""
    return bool(_FORM.match(_PREFIX.sub("\0", f"\0{name.upper()}\0")))


class Kind(NamedTuple):
    """One kind of name, such as a table's column: ``names[n]`` is a name of the thing ``numbers[n]``."""

    role: Role
    names: Sequence[str]
    numbers: Sequence[int]

    @classmethod
    def of(cls, role: Role, lists: Iterable[Iterable[str]]) -> Kind:
        """From the names of each thing in turn."""
        pairs = [(name, number) for number, names in enumerate(lists) for name in names if name]
        return cls(role, [name for name, _ in pairs], [number for _, number in pairs])


class Match(NamedTuple):
    """The things that a name means, and the kind of name that it is."""

    numbers: frozenset[int] = frozenset()
    kind: int | None = None
    is_alias: bool = False


class NameIndex:
    """Numbered things, found by name.

    The kinds of name come best first, so a gene's symbol wins over another gene's alias. Within a kind other
    than aliases, the exact spelling wins over those that `plain_names` makes equal to it.
    """

    def __init__(self, kinds: Iterable[Kind]) -> None:
        self.kinds = list(kinds)
        self._names = tuple(chain.from_iterable(kind.names for kind in self.kinds))
        self._numbers = tuple(chain.from_iterable(kind.numbers for kind in self.kinds))
        self._kinds = tuple(chain.from_iterable(repeat(n, len(k.names)) for n, k in enumerate(self.kinds)))
        # Each name leads to its first entry. Few repeat, so a list for each would be most of the work.
        self._first: dict[str, int] = {}
        self._firsts = tuple(map(self._first.setdefault, plain_names(self._names), count()))
        self._later = defaultdict(list)
        for entry in np.flatnonzero(np.array(self._firsts) != np.arange(len(self._firsts))).tolist():
            self._later[self._firsts[entry]].append(entry)

    def find(self, name: str) -> Match:
        return self._match(name, self._entries(self._first.get(plain_names([name])[0])))

    def _entries(self, first: int | None) -> list[int]:
        return [] if first is None else [first, *self._later.get(first, ())]

    def _match(self, name: str, entries: Sequence[int]) -> Match:
        if not entries:
            return Match()
        kind = self._kinds[entries[0]]
        among_aliases = self.kinds[kind].role == "alias"
        entries = [entry for entry in entries if self._kinds[entry] == kind]
        exact = [entry for entry in entries if self._names[entry] == name and not among_aliases]
        numbers = frozenset(self._numbers[entry] for entry in exact or entries)
        return Match(numbers, kind, among_aliases and not is_accession(name))


class GeneTable(NameIndex):
    """A table of names for the same genes, as ``--gene-names`` and ``--mapping`` give it."""

    @classmethod
    def of_pairs(cls, pairs: Mapping[str, str]) -> GeneTable:
        return cls(Kind.of("id", (name.split("|") for name in side)) for side in (pairs, pairs.values()))

    @cached_property
    def symbols(self) -> dict[int, str]:
        """The official symbol of each gene that has one."""
        kinds = [kind for kind in reversed(self.kinds) if kind.role == "symbol"]
        return dict(chain.from_iterable(zip(k.numbers[::-1], k.names[::-1], strict=True) for k in kinds))

    def symbols_of(self, match: Match) -> set[str]:
        return {self.symbols[gene] for gene in match.numbers if gene in self.symbols}

    def identify(self, names: Sequence[str]) -> list[Match]:
        """The genes of a list of proteins. The kind of name that holds most of the list is asked first.

        Numbers are looked up in one kind only, since those of two databases coincide by chance. An alias of
        several genes has its kind, but no genes.
        """
        found = [self._entries(self._first.get(key)) for key in plain_names(names)]
        counts = Counter(
            (name.isdecimal(), kind)
            for name, entries in zip(names, found, strict=True)
            for kind in {self._kinds[entry] for entry in entries}
        )
        official = [n for n, kind in enumerate(self.kinds) if kind.role != "alias"]
        for_numbers = max(range(len(self.kinds)), key=lambda kind: counts[True, kind], default=None)
        for_words = max(official, key=lambda kind: counts[False, kind], default=None)
        matches = []
        for name, entries in zip(names, found, strict=True):
            if name.isdecimal():
                first = entries = [entry for entry in entries if self._kinds[entry] == for_numbers]
            else:
                first = [entry for entry in entries if self._kinds[entry] == for_words]
            matches.append(self._unless_ambiguous(self._match(name, first or entries)))
        return matches

    def _entries_of(self, genes: Collection[int]) -> dict[int, list[int]]:
        """The entries of each of these genes, without the names that are ambiguous or another gene's."""
        numbers, firsts = np.array(self._numbers, int), np.array(self._firsts, int)
        is_shared = np.isin(firsts, firsts[numbers != numbers[firsts]])
        entries = defaultdict(list)
        meanings: dict[str, frozenset[int]] = {}
        chosen = np.flatnonzero(np.isin(numbers, list(genes)))
        for entry, shared in zip(chosen.tolist(), is_shared[chosen].tolist(), strict=True):
            gene, name = self._numbers[entry], self._names[entry]
            if shared and name not in meanings:
                match = self._match(name, self._entries(self._firsts[entry]))
                meanings[name] = self._unless_ambiguous(match).numbers
            if not shared or gene in meanings[name]:
                entries[gene].append(entry)
        return entries

    def other_names(self, names: Sequence[str], matches: Sequence[Match] = ()) -> tuple[Names, Names]:
        """The ids and the aliases of proteins. `matches` is what `identify` gave, if that is at hand.

        Where only an alias leads to the gene, all its names are no surer than that, and count as aliases.
        """
        matches = matches or self.identify(names)
        of_gene = self._entries_of({gene for match in matches for gene in match.numbers})
        is_alias = [kind.role == "alias" for kind in self.kinds]
        ids, aliases = {}, {}
        for protein, match in zip(names, matches, strict=True):
            sure: list[str] = []
            unsure: list[str] = []
            seen = {protein}
            for entry in sorted(chain.from_iterable(of_gene[gene] for gene in match.numbers)):
                if (name := self._names[entry]) not in seen:
                    seen.add(name)
                    is_unsure = match.is_alias or (is_alias[self._kinds[entry]] and not is_accession(name))
                    (unsure if is_unsure else sure).append(name)
            if match.numbers and not match.is_alias:
                ids[protein] = sure
            if unsure:
                aliases[protein] = unsure
        return ids, aliases

    def link(self, network: Network, matches: Sequence[Match] = ()) -> Network:
        """The network with each protein's other names from this table, before any that it had."""
        ids, aliases = self.other_names(network.names, matches)
        return replace(
            network, other_ids=_joined(ids, network.other_ids), aliases=_joined(aliases, network.aliases)
        )

    def _unless_ambiguous(self, match: Match) -> Match:
        """UniProt has several entries for one gene, so genes are counted by their symbols."""
        if match.kind is None or len(match.numbers) == 1:
            return match
        limit = 1 if self.kinds[match.kind].role == "alias" else MOST_GENES_OF_AN_ID
        genes = {self.symbols.get(gene, gene) for gene in match.numbers}
        return match if len(genes) <= limit else match._replace(numbers=frozenset())


def _joined(new: Names, old: Names) -> Names:
    return {**new, **{name: list(dict.fromkeys([*new.get(name, ()), *own])) for name, own in old.items()}}
