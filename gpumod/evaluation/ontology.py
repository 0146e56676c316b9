"""The Gene Ontology, the annotations to it, and the terms that a network's proteins have through them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gpumod.errors import InputError
from gpumod.evaluation.groups import Matrix, incidence
from gpumod.evaluation.names import IdMapping, NameIndex, examples

_SYNONYMS = 2  # their place among the kinds of name in `Annotations._index`


@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """The terms in use, numbered in the order of their ids.

    Attributes:
        source: What to call it in a message.
        ids, names, namespaces: One per term.
        parents: A 1 in row t for each term that t ``is_a`` or is ``part_of``.
        numbers: The term of each id and alternative id.
        obsolete: The ids that are no longer in use.
    """

    source: str
    ids: Sequence[str]
    names: Sequence[str]
    namespaces: Sequence[str]
    parents: Matrix
    numbers: Mapping[str, int]
    obsolete: Collection[str]

    def __repr__(self) -> str:
        return f"<Ontology of {len(self.ids):,} terms from {self.source}>"

    def propagate(self, direct: Matrix) -> Matrix:
        """Give each row all the ancestors of its terms."""
        reached = newest = direct.astype(bool)
        parents = self.parents.astype(bool)
        while newest.nnz:
            newest = (newest @ parents) > reached
            reached = reached + newest
        return Matrix(reached, dtype=direct.dtype)


@dataclass(frozen=True, eq=False, repr=False)
class Annotations:
    """Gene products and their terms, less those that are annotated with NOT.

    Attributes:
        source: What to call it in a message.
        ids, symbols, synonyms: One per product; synonyms are joined by ``|``.
        terms: For each product, pairs of a term's id and an evidence code.
    """

    source: str
    ids: Sequence[str]
    symbols: Sequence[str]
    synonyms: Sequence[str]
    terms: Sequence[Collection[tuple[str, str]]]

    def __repr__(self) -> str:
        return f"<Annotations of {len(self.ids):,} gene products from {self.source}>"

    def as_mapping(self) -> IdMapping:
        return IdMapping(zip(self.ids, self.symbols, self.synonyms, strict=True))

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(
            [
                ((name, product) for product, name in enumerate(self.ids)),
                ((name, product) for product, name in enumerate(self.symbols) if name),
                ((n, product) for product, names in enumerate(self.synonyms) for n in names.split("|") if n),
            ]
        )

    def products(self, name: str, mapping: IdMapping | None) -> set[int]:
        """What a name means, by id, symbol or synonym. Several products count only if of one gene."""
        found = self._index.find(name)
        if not found and mapping is not None:
            for gene in mapping.genes(name):
                found = found | next(filter(None, map(self._index.find, mapping.names(gene))), set())
        return found if len({self.symbols[product] for product in found}) == 1 else set()

    def has_main_name(self, name: str, mapping: IdMapping | None) -> bool:
        """Whether the name means a product by an id, a symbol or an accession, with no alias on the way."""
        names = [name]
        if mapping is not None and not mapping.is_alias(name):
            names += [
                n for gene in mapping.genes(name) for n in mapping.names(gene) if not mapping.is_alias(n)
            ]
        return any(self._index.find(n) and not self._index.is_alias(n, [_SYNONYMS]) for n in names)

    def direct_terms(self, ontology: Ontology, excluded: Collection[str]) -> tuple[Matrix, list[str]]:
        """A row per product and a column per term, without the excluded evidence; and notes."""
        used = [[term for term, code in pairs if code not in excluded] for pairs in self.terms]
        terms = set().union(*used)
        unknown = {term for term in terms if term not in ontology.numbers and term not in ontology.obsolete}
        lacking = (
            f"{ontology.source} lacks {len(unknown):,} of the {len(terms):,} terms in {self.source}, "
            f"such as {examples(unknown)}"
        )
        if 2 * len(unknown) > len(terms):
            raise InputError(
                f"{lacking}, so most annotations would be lost. Give the whole ontology (go-basic.obo) as "
                "--obo; a GO slim goes in --slim."
            )
        rows = [[ontology.numbers[term] for term in own if term in ontology.numbers] for own in used]
        return incidence(rows, len(ontology.ids)), [f"{lacking}: they are left out."] if unknown else []
