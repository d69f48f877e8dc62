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
_MARKER = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")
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
        text = text if "\n" in text.strip() else _as_lines(text)
    else:
        table = workbook.worksheet(source, found, _first_with_headings)
        if not (text := workbook.pasted_text(table)):
            return table
    if separator := _separator(text):
        return grid.split(text, separator, _MOST_ROWS, MAX_COLUMNS)
    lines = ([_unquoted(line.strip(" ,;\t\n"))] for line in io.StringIO(text))
    return Grid(_without_markers(list(grid.filled(lines, _MOST_ROWS))))


def _as_lines(line: str) -> str:
    """A single line holds all the names, unless it is the headings of an empty table."""
    cells = re.split(f"[{_SEPARATORS}]", line, maxsplit=_MOST_ROWS)
    return line if sum(map(headings.is_heading, cells)) > 1 else "\n".join(cells)


def _without_markers(rows: list[Row]) -> list[Row]:
    """The bullets or numbers of a list from a document are not part of the names."""
    if sum(bool(_MARKER.match(row.text)) for row in rows) < max(2, len(rows) - 1):
        return rows
    return [Row(row.number, [_MARKER.sub("", row.text)]) for row in rows]


def _unquoted(line: str) -> str:
    whole = re.fullmatch(r'"((?:[^"]|"")*)"', line[:1000])
    return whole[1].replace('""', '"') if whole else line


def _first_with_headings(grids: dict[str, Grid]) -> str:
    headed = (t for t, g in grids.items() if _known_headings(g.rows[:HEAD]) is not None)
    return next(headed, next(iter(grids)))


def _separator(text: str) -> str:
    """The one that gives known headings, or else splits most rows. Empty for a plain list."""
    heads = {s: grid.head(text, s, _MOST_ROWS) for s in (*_SEPARATORS, "  ") if s in text}
    for separator, rows in heads.items():
        if (top := _known_headings(rows)) is not None and _width(rows[top]) > 1:
            return separator
    for separator, rows in heads.items():
        split = [row for row in rows if _width(row) > 1]
        if 2 * len(split) > len(rows) and separator in _SEPARATORS:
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
    """Where they are, if anywhere. Only titles stand above them."""
    widest = max(map(_width, rows), default=0)
    if widest == 1:
        return _heading_of_one_column(rows)
    for index, row in enumerate(rows):
        fills = 2 * _width(row) > widest or _width(row) > 2
        known = sum(map(headings.is_heading, filter(None, row.cells[:HEAD])))
        first = known and all(_width(above) < _width(row) for above in rows[:index])
        if fills and (known > 1 or first):
            return index
    return None


def _heading_of_one_column(rows: list[Row]) -> int | None:
    """Below other lines, a word such as "Student" or "Nimi" may as well be somebody's name."""
    for index, row in enumerate(rows[: _MOST_TITLES + 1]):
        if headings.is_heading(row.text) and headings.name_rank(row.text):
            titled = all(headings.is_title(above.text) for above in rows[:index])
            if titled or row.number > index + 1 or "name" in row.text.casefold():
                return index
    return None


def _titles(rows: list[Row]) -> int:
    """How many rows stand above a list that has no known headings."""
    last, table = rows[-1], 2 * sum(_width(row) > 1 for row in rows) > len(rows)
    for index, row in enumerate(rows):
        titled = headings.is_title(row.text) and not headings.is_title(last.text)
        if _width(row) > 1 or not (table or titled):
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
