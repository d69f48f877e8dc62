"""A class list: one name on each line, or a table with a column of names."""

import re

from haggis_core.haggle import ORIGINAL
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.sheets import grid, workbook
from haggis_core.haggle.sheets.cells import words
from haggis_core.haggle.sheets.collector import MAX_BYTES, Collector, SheetError, too_large
from haggis_core.haggle.sheets.grid import Grid, Row
from haggis_core.haggle.sheets.layout import Layout, name_columns

_HEADING = re.compile(
    r"(first|last|full|given|family|sur|student|player|team)?names?|(player|student|team)s?"
)


def read_names(source: str | bytes) -> tuple[list[str], list[str]]:
    """The names, and notes on what was ignored or assumed. Raises `SheetError` for a bad list."""
    if len(source) > MAX_BYTES:
        raise too_large()
    found = Collector(ORIGINAL)
    table = _table(source, found)
    rows = table.rows
    top = next((index for index, row in enumerate(rows[:5]) if _is_heading(row)), None)
    if len(rows) > MAX_PLAYERS + (0 if top is None else top + 1):
        raise SheetError(f"The list goes beyond the limit of {MAX_PLAYERS} names.")
    columns = list(range(max((len(row.cells) for row in rows), default=0)))
    if top is not None:
        for row in rows[:top]:
            found.skip(f"Row {row.number}", row.text, "it stands above the headings")
        header, rows = rows[top], rows[top + 1 :]
        chosen = name_columns(table, Layout(header, strength=0), rows)
        for column in columns:
            if column not in chosen and header.cell(column):
                found.skip(table.column_name(column), header.cell(column))
        columns = chosen
    for row in rows:
        with found.at(place := f"Row {row.number}"):
            found.add(place, " ".join(map(row.cell, columns)), ORIGINAL.hand())
    found.finish()
    return list(found.hands), found.notes


def _is_heading(row: Row) -> bool:
    return any(_HEADING.fullmatch("".join(words(cell))) for cell in row.cells[:100])


def _table(source: str | bytes, found: Collector) -> Grid:
    if isinstance(source, bytes) and workbook.is_workbook(source):
        sheets = [sheet for sheet in workbook.worksheets(source).values() if sheet and sheet.rows]
        if len(sheets) > 1:
            found.notes.append("Only the first worksheet was read.")
        return sheets[0] if sheets else Grid([])
    text, found.notes = grid.read_text(source)
    for separator in "\t;,":
        if any(len(row.cells) > 1 and _is_heading(row) for row in grid.head(text, separator)[:5]):
            return grid.split(text, separator)
    lines = text.split("\n") if "\n" in text.strip() else re.split("[,;\t]", text)
    return Grid(list(grid.filled([line.strip(" ,;").strip('"')] for line in lines)))
