"""Small tables as lists of cells, for those whose rows differ in length."""

from gpumod.reading.table import text_table
from gpumod.reading.text import File
from gpumod.reading.workbook import read_sheet

Ragged = list[list[str]]

MAX_CELLS = 20_000_000


def read_ragged(file: File, *, quotes: bool = True) -> Ragged:
    """The rows that are not blank, without the empty cells at their ends. Of a workbook, the first sheet."""
    table = read_sheet(file, 1) if file.is_workbook else text_table(file, quotes=quotes)
    rows, count = [], 0
    for block in table.blocks:
        if (count := count + len(block.cells)) > MAX_CELLS:
            raise file.error(f"the file is past the limit of {MAX_CELLS:,} cells.")
        cells = table.texts(block.cells)
        for first, width in zip(block.firsts.tolist(), block.widths.tolist(), strict=True):
            row = cells[first : first + width]
            while row and not row[-1]:
                row.pop()
            if row:
                rows.append(row)
    return rows
