"""A class list: one name on each line, or a table with a column of names."""

import io
import re
from typing import Any

from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.sheets import grid, headings, workbook
from haggis_core.haggle.sheets.collector import MAX_BYTES, is_total, too_large
from haggis_core.haggle.sheets.columns import Columns, is_worded, note_unused
from haggis_core.haggle.sheets.formulas import restore
from haggis_core.haggle.sheets.grid import HEAD, MAX_COLUMNS, Grid, Row
from haggis_core.haggle.sheets.reading import Choices, Column, Reading, SheetError
from haggis_core.text import listing

_MOST_ROWS = MAX_PLAYERS + 2 * HEAD  # room for titles, and for rows that are left out
_MOST_TITLES = 4
_SEPARATORS = "\t;,|，"
_TOO_MANY = f"The list goes beyond the limit of {MAX_PLAYERS} names."


def read_names(source: str | bytes, **choices: Any) -> tuple[list[str], list[str]]:
    """The names, and notes on what was ignored or assumed. Raises `SheetError` for a bad list.

    >>> read_names("Nom;Prénom\\nNorth;Ann\\nSouth;Bo\\nWest;Di", drop_rows=[4])[0]
    ['Ann North', 'Bo South']
    """
    found = read_class_list(source, Choices(**choices))
    found.check()
    return list(found.names), found.brief_notes


def read_class_list(source: str | bytes, choices: Choices) -> Reading:
    """All that can be understood of a list. Its names count only if it has no problems."""
    found = Reading(choices)
    with found.until_refused():
        table = _table(source, found)
        if len(table.rows) > _MOST_ROWS:
            raise SheetError(_TOO_MANY)
        rows = [row for row in table.rows if not grid.is_decoration("".join(row.cells))]
        if not rows:
            raise SheetError("The list is empty.")
        _read_rows(table._replace(rows=rows), found)
        if len(found.names) > MAX_PLAYERS:
            raise SheetError(_TOO_MANY)
        found.check_choices()
        if not (found.names or found.problems):
            raise SheetError("The list has no names.", *found.notes[:_MOST_TITLES])
    return found


def _table(source: str | bytes, found: Reading) -> Grid:
    if len(source) > MAX_BYTES:
        raise too_large()
    if isinstance(source, str) or not workbook.is_workbook(source):
        text, found.notes = grid.read_text(source, found.choices.encoding)
        if "\n" not in text.strip():  # all the names on one line
            text = "\n".join(re.split(f"[{_SEPARATORS}]", text, maxsplit=_MOST_ROWS))
    else:
        table = workbook.worksheet(source, found, _first_with_headings)
        if not (text := workbook.pasted_text(table)):
            return table
    if separator := _separator(text):
        return grid.split(text, separator, _MOST_ROWS, MAX_COLUMNS)
    lines = ([_unquoted(line.strip(" ,;\t\n"))] for line in io.StringIO(text))
    return Grid(list(grid.filled(lines, _MOST_ROWS)))


def _unquoted(line: str) -> str:
    whole = re.fullmatch(r'"((?:[^"]|"")*)"', line[:1000])
    return whole[1].replace('""', '"') if whole else line


def _first_with_headings(grids: dict[str, Grid]) -> str:
    headed = (t for t, g in grids.items() if _known_headings(g.rows[:HEAD]) is not None)
    return next(headed, next(iter(grids)))


def _separator(text: str) -> str:
    """The one that gives known headings, or else splits most rows. Empty for a plain list."""
    heads = {s: grid.head(text, s, _MOST_ROWS) for s in _SEPARATORS if s in text}
    for separator, rows in heads.items():
        if (top := _known_headings(rows)) is not None and _width(rows[top]) > 1:
            return separator
    for separator, rows in heads.items():
        split = [row for row in rows if _width(row) > 1]
        if 2 * len(split) > len(rows):
            surname_first = separator == "," and ", " in text and all(map(_is_one_name, split))
            return "" if surname_first else separator
    return ""


def _is_one_name(row: Row) -> bool:
    """``North, Ann`` is, whereas ``Ann North, 9b`` is not."""
    return _width(row) <= 3 and all(map(_is_name, filter(None, row.cells)))


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_name(cell: str) -> bool:
    return is_worded(cell) and re.match(r"\W*[^\W\d](?!\w*\d)", cell[:200]) is not None


def _known_headings(rows: list[Row]) -> int | None:
    """Where they are. Only titles stand above them, and only a few above a single column."""
    widest = max(map(_width, rows), default=0)
    for index, row in enumerate(rows):
        if index > _MOST_TITLES and widest == 1:
            break
        fills = 2 * _width(row) > widest or _width(row) > 2
        known = [cell for cell in row.cells[:HEAD] if cell and headings.is_heading(cell)]
        if known and fills and (index <= _MOST_TITLES or len(known) > 1 or _is_first(index, rows)):
            return index
    return None


def _is_first(index: int, rows: list[Row]) -> bool:
    return all(_width(row) < _width(rows[index]) for row in rows[:index])


def _titles(rows: list[Row]) -> int:
    """How many rows stand above a list that has no known headings."""
    last = rows[-1]
    for index, row in enumerate(rows):
        narrow = (
            _width(row) == 1 and 2 * sum(_width(r) > 1 for r in rows[index:]) > len(rows) - index
        )
        titled = (
            _width(row) == 1 and headings.is_title(row.text) and not headings.is_title(last.text)
        )
        if not (narrow or titled):
            return index
    return 0


def _looks_like_headings(top: Row, below: list[Row]) -> bool:
    """It has a word over a column of numbers, dates, addresses or codes such as ``9b``."""
    for position, cell in enumerate(top.cells[:HEAD]):
        values = [value for row in below if (value := row.cell(position))]
        if _is_name(cell) and values and not any(map(_is_name, values)):
            return _width(top) > 1
    return False


def _read_rows(table: Grid, found: Reading) -> None:
    rows = table.rows
    if (top := _known_headings(rows)) is not None:
        start = top + 1
    else:
        top = _titles(rows)
        start = top + _looks_like_headings(rows[top], rows[top + 1 :])
    header = rows[top] if start > top else Row(0, [])
    positions = _name_positions(table, header, rows[start:], found)
    for index, row in enumerate(rows):
        name = " ".join(filter(None, map(row.cell, positions)))
        if index < start:
            why = "it holds the headings" if row is header else "it is a title"
        else:
            why = _why_no_name(row, name, header)
        place = f"Row {row.number}"
        if found.meet(place, row.cells[:HEAD]) and not found.leave_out(place, why):
            with found.at(place):
                found.take_name(place, restore(name))


def _why_no_name(row: Row, name: str, header: Row) -> str:
    if row.cells == header.cells:
        return "it repeats the headings"
    if is_total(next(filter(None, row.cells))[:100].partition(":")[0]) and header.cells:
        return "it holds a total"
    return headings.why_no_player(name) if name else "it has no name"


def _name_positions(table: Grid, header: Row, body: list[Row], found: Reading) -> list[int]:
    columns = Columns(table, header, body, found)
    if len(found.columns) == 1 or not body:
        columns.chosen_names()
        return [found.columns[0].position] if found.columns else [0]
    found.name_columns = columns.chosen_names() or _guess_names(columns, found)
    note_unused([column for column in found.columns if column not in found.name_columns], found)
    return [column.position for column in found.name_columns]


def _guess_names(columns: Columns, found: Reading) -> list[Column]:
    free = columns.free()
    if parts := columns.name_parts(free):
        return parts
    headed = [c for c in columns.best_headed(free) if _varies(columns.values(c))]
    named = [c for c in free if _varies(columns.values(c)) and _hold_names(columns.values(c))]
    headed = [c for c in headed if c in named] if named else headed
    if len(headed) == 1:
        return headed
    guess = (headed or named or free)[:1]
    pair = named[:2]
    if not headed and len(pair) == 2 and _are_parts(columns, *pair):
        guess = pair
    found.notes.append(
        f"No heading says where the names are, so {listing(guess)} "
        f"{'were' if len(guess) > 1 else 'was'} assumed."
        if not headed
        else f"{len(headed)} columns could hold the names, so the first was assumed."
    )
    return guess


def _varies(values: list[str]) -> bool:
    return 2 * len(set(values)) > len(values)


def _hold_names(values: list[str]) -> bool:
    return 2 * sum(map(_is_name, values)) > len(values)


def _are_parts(columns: Columns, left: Column, right: Column) -> bool:
    """Whether they stand side by side, and mostly hold one word each."""
    words = [
        len(value.split()) == 1 for column in (left, right) for value in columns.values(column)
    ]
    return right.position == left.position + 1 and 3 * sum(words) > 2 * len(words)
