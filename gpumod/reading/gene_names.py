"""`--gene-names` and `--mapping`: read a table of gene names, and label a network's proteins from it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gpumod.evaluation.names import case_notes, only_counts
from gpumod.model.genes import UNIPROT, VERSIONED, GeneTable, Match, plain_names
from gpumod.model.network import Network
from gpumod.reading.gene_tables import gene_table
from gpumod.reading.table import text_table
from gpumod.reading.text import File, StrPath, open_file
from gpumod.reading.workbook import read_sheet

_ID = re.compile(rf"\d+|S\d{{9}}|Y[A-P][LR]\d{{3}}[CW](-[A-Z])?|(HGNC|MGI):\d+|{UNIPROT}|{VERSIONED}")


def read_mapping(path: StrPath) -> GeneTable:
    """Read a table of gene names: NCBI's, HGNC's, UniProt's, STRING's, SGD's, a GAF file, or your own."""
    with open_file(path) as file:
        return _read(file, 1)[0]


def with_gene_names(network: Network, path: StrPath) -> Network:
    """Label the proteins from a table of gene names, and keep their other names to match other files by.

    It takes the place of any earlier table, which may have been the wrong one. See docs/names.md.
    """
    if earlier := network.source.options.get("gene_names"):
        kept = tuple(note for note in network.source.notes if earlier not in note)
        source = replace(network.source, notes=kept)
        network = replace(network, gene_names=None, other_ids={}, aliases={}, source=source)
    with open_file(path) as file:
        table, dates = _read(file, None)
    proteins = network.names
    matches = table.identify(proteins)
    _require_match(file, table, network, matches)
    has_symbols = any(kind.role == "symbol" for kind in table.kinds)
    labels = _symbols(table, matches) if has_symbols else _other_column(table, proteins, matches)
    _require_distinct(file, proteins, labels)

    notes = [_counts(file, table, proteins, matches, labels), *case_notes(labels, network, file.name)]
    if dates:
        notes.append(
            f"{file.name} has been through a spreadsheet, which turns symbols such as SEPT2 into dates."
            f"{_listed('Cells that were not used', dates)} To name those genes, use the file as downloaded."
        )
    source = replace(
        network.source,
        options={**network.source.options, "gene_names": file.name},
        notes=tuple(dict.fromkeys([*network.source.notes, *notes])),
    )
    known = network.gene_names or proteins
    gene_names = tuple(label or old for label, old in zip(labels, known, strict=True))
    return replace(table.link(network, matches), gene_names=gene_names, source=source)


def _read(file: File, sheet: int | None) -> tuple[GeneTable, list[str]]:
    if file.is_workbook:
        return gene_table(read_sheet(file, sheet))
    # Most databases quote no cells, so that a quotation mark at the start of a description is only text.
    quotes = "\t" not in file.start or bool(re.search(r'(?m)(^|\t)"[^"]*"(\t|$)', file.start))
    return gene_table(text_table(file, quotes=quotes))


def _symbols(table: GeneTable, matches: Sequence[Match]) -> list[str]:
    """The official symbol of each protein, or nothing where it has none or could be several genes."""
    return [own.pop() if len(own) == 1 else "" for own in map(table.symbols_of, matches)]


def _other_column(table: GeneTable, proteins: Sequence[str], matches: Sequence[Match]) -> list[str]:
    """With no heading to go by: the first name beside the protein's that is not just another id."""
    genes = {gene for match in matches for gene in match.numbers}
    names: dict[int, list[tuple[tuple[bool, bool, int, int], str]]] = {gene: [] for gene in genes}
    for column, kind in enumerate(table.kinds):
        for row, (name, key, gene) in enumerate(
            zip(kind.names, plain_names(kind.names), kind.numbers, strict=True)
        ):
            if gene in genes:
                names[gene].append(((bool(_ID.fullmatch(key)), " " in name, column, row), name))
    labels = []
    for key, match in zip(plain_names(proteins), matches, strict=True):
        is_id = bool(_ID.fullmatch(key))
        own = [pair for gene in match.numbers for pair in names[gene] if is_id or len(match.numbers) == 1]
        # A column may mix ids and symbols, so the name for an id can stand in the id's own column.
        own = [(rank, name) for rank, name in own if rank[2] != match.kind or (is_id and not rank[0])]
        labels.append(min(own)[1] if own else "")
    return labels


def _require_match(file: File, table: GeneTable, network: Network, matches: Sequence[Match]) -> None:
    proteins = network.names
    kinds = Counter(match.kind for match in matches if match.kind is not None)
    if not kinds:
        theirs = ", ".join([kind.names[0][:40] for kind in table.kinds if kind.names][:6]) or "no names"
        raise file.error(f"no protein matches. The network has {', '.join(proteins[:3])}; this has {theirs}.")
    if only_counts(proteins, table.kinds[kinds.most_common(1)[0][0]].names):
        raise file.error(
            "the network's names only count its nodes, so they match this table's ids by chance."
        )


def _require_distinct(file: File, proteins: Sequence[str], labels: Sequence[str]) -> None:
    """Refuse a column such as the organism or the type of gene. The isoforms of a protein count as one."""
    named = dict.fromkeys(pair for pair in zip(plain_names(proteins), labels, strict=True) if pair[1])
    counts = Counter(label for _, label in named)
    for label, count in counts.most_common(1):
        if 2 * len(counts) < len(named) or count > max(10, len(named) / 10):
            raise file.error(
                f"{count:,} of the {len(named):,} proteins that it names would be called {label[:40]!r}. "
                "Give the column of gene names the heading symbol, and leave a missing name empty."
            )


def _counts(
    file: File, table: GeneTable, proteins: Sequence[str], matches: Sequence[Match], labels: Sequence[str]
) -> str:
    by_alias, ambiguous, unnamed, absent = (list[str]() for _ in range(4))
    for protein, key, match, label in zip(proteins, plain_names(proteins), matches, labels, strict=True):
        if match.kind is None:
            absent.append(protein)
        elif not label:
            (unnamed if len(match.numbers) == 1 else ambiguous).append(protein)
        elif table.kinds[match.kind].role == "alias" and not _ID.fullmatch(key):  # GAF has ORFs as synonyms
            by_alias.append(f"{protein} as {label}")
    is_doubtful = bool(by_alias) and 2 * (len(by_alias) + len(absent)) > len(proteins)
    return (
        f"{file.name} gives gene names for {sum(map(bool, labels)):,} of {len(proteins):,} proteins."
        + _listed("Found by an alias", by_alias)
        + _listed("Could be several genes", ambiguous)
        + _listed("Listed with no gene name", unnamed)
        + _listed("Not listed", absent)
        + " Species share many symbols and aliases, so check that the table is of the right one."
        * is_doubtful
    )


def _listed(what: str, names: Sequence[str]) -> str:
    return f" {what}: {len(names):,} ({', '.join(names[:3])}{', ...' * (len(names) > 3)})." if names else ""
