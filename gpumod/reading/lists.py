"""Several names in one cell: the members of a group, or the partners of a protein."""

import re
from collections.abc import Sequence

import numpy as np

from gpumod.reading.cleaning import Column, Rows

_PRINTED = re.compile(r"(?s)(?:c|list|frozenset)?[\[({](.*)[\])}],?")  # as Python or R prints a list
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")


def split_lists(cells: Sequence[str], marks: str = ";|, /") -> list[list[str]]:
    """Split at the mark that the cells use most, since a name may hold another: ARG5,6."""
    mark = max(marks, key="".join(cells).count)
    are_printed = any(map(_PRINTED.fullmatch, cells[:100]))
    parts = ((are_printed and printed_list(cell)) or cell.split(mark) for cell in cells)
    return [[name for part in row if (name := part.strip(" ,;")) not in ("", "-", "None")] for row in parts]


def printed_list(text: str) -> list[str] | None:
    """The names in ``['A', 'B']``, ``c("A", "B")``, ``[7157, 4193]`` or ``[np.int64(7157)]``."""
    if not (found := _PRINTED.fullmatch(re.sub(r"np\.u?int\d+\((\d+)\)", r"\1", text))):
        return None
    quoted = [one or other for one, other in _QUOTED.findall(found[1])]
    is_numbers = re.fullmatch(r"[\d, ]*", found[1])
    return quoted or (re.split("[, ]+", found[1].strip()) if is_numbers else None)


def split_partners(rows: Rows, headings: Sequence[str]) -> None:
    """Give each partner a row of its own, where one of the two columns lists several in a cell.

    A cell such as ``P04637;P02340`` may instead name one group of proteins that a mass spectrometer did not
    tell apart. So cells are lists only if their names also stand alone, or if lists are the column's way.
    """
    sides = [rows.a, rows.b]
    lists = [_lists(side) for side in sides]
    if not any(lists):
        return
    place = int(len(lists[1]) >= len(lists[0]))
    side, listed = sides[place], lists[place]
    alone = {name for column in sides for name in column.values}
    members = {name for names in listed.values() for name in names}
    is_plural = re.search("[^aisu]s$", headings[place])  # not Locus or Alias
    is_usual = is_plural or 2 * side.where(listed.__contains__).sum() > len(side.codes)
    example = next(iter(listed))
    if lists[1 - place] or not (2 * len(members & alone) > len(members) or (is_usual and "|" not in example)):
        rows.notes.append(f"A cell such as {example[:60]!r} was taken for the name of one protein.")
        return

    parts = [listed.get(value, [value]) for value in side.values]
    sizes = np.array(list(map(len, parts)))
    counts = np.where(rows.kept, sizes[side.codes], 1)
    old = np.repeat(np.arange(len(counts)), counts)
    within = np.arange(len(old)) - (np.cumsum(counts) - counts)[old]
    names = Column.of(name for part in parts for name in part)
    sides = [Column(column.codes[old], column.values) for column in sides]
    sides[place] = Column(names.codes[(np.cumsum(sizes) - sizes)[side.codes[old]] + within], names.values)
    rows.a, rows.b, rows.kept = sides[0], sides[1], rows.kept[old]
    rows.lines = None if rows.lines is None else rows.lines[old]
    rows.scores = None if rows.scores is None else rows.scores[old]
    rows.notes.append(f"A cell such as {example[:60]!r} was read as a list, with a row for each partner.")


def _lists(column: Column) -> dict[str, list[str]]:
    """The cells that split into names of one kind, without spaces. The 6 of ARG5,6 is no name."""
    texts = [value for value in column.values if isinstance(value, str)]
    if not any(map("".join(texts).__contains__, ";,|[")):
        return {}
    return {
        cell: names
        for cell, names in zip(texts, split_lists(texts, ";|,"), strict=True)
        if names != [cell] and len(set(map(str.isdecimal, names))) == 1 and " " not in "".join(names)
    }
