"""Finding a table's headings, and which column holds what."""

import re
from dataclasses import dataclass, field

from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.sheets import cells, headings
from haggis_core.haggle.sheets.cells import ColourFinder
from haggis_core.haggle.sheets.collector import too_many
from haggis_core.haggle.sheets.grid import HEAD, MAX_COLUMNS, Grid, Row
from haggis_core.haggle.sheets.reading import SheetError

# How a quiz form heads the marks and the feedback for a question: "Q [Score]", "Points - Q".
_ABOUT_A_QUESTION = re.compile(r"(.+) \[[^\]]+\]|[^-–]+ [-–] (.+)", re.DOTALL)


@dataclass
class Layout:
    """The headings row and one of three shapes: colour columns, colour and count, or hands."""

    header: Row
    strength: int
    colours: list[tuple[int, str]] = field(default_factory=list)
    kind: int | None = None
    amount: int | None = None
    hand: int | None = None
    turned: bool = False
    dealings: list[tuple[int, str]] = field(default_factory=list)

    @property
    def card_columns(self) -> list[int]:
        """The columns that hold cards."""
        others = [c for c in (self.kind, self.amount, self.hand) if c is not None]
        return [column for column, _ in self.colours] + others


def find_layout(rows: list[Row], finder: ColourFinder) -> Layout | None:
    """The likeliest headings among the first rows, if any."""
    rows = rows[:HEAD]
    found = [
        _colour_columns(row, finder)
        or _colour_rows(row, rows[index + 1 :], finder)
        or _hand_column(row)
        for index, row in enumerate(rows)
    ]
    found += [_player_columns(rows, finder), _unheaded_colour_rows(rows, finder)]
    return max(filter(None, found), key=lambda layout: layout.strength, default=None)


def bare_layout(rows: list[Row], finder: ColourFinder) -> Layout | None:
    """A table of numbers under no headings that we know. The host can say what they count."""
    rows = rows[:HEAD]
    numeric = [row for row in rows if sum(map(cells.is_number, row.cells[:50])) >= 2]
    if not numeric or 2 * len(numeric) < len(rows):
        return None
    worded = any(finder.exactly(cell) for row in numeric for cell in row.cells[1:50])
    typed = (
        re.search(r"[:=] ?\d+ ?[^\W\d]|\d ?[^\W\d]|^[^,]*[^\d,][:=]", r.text[:500]) for r in numeric
    )
    if worded or all(typed):
        return None
    above = rows[: rows.index(numeric[0])]
    header = above[-1] if above else Row(0, [])
    return Layout(header, strength=0, colours=_colours(header.cells[:MAX_COLUMNS], finder))


def _colour_columns(row: Row, finder: ColourFinder) -> Layout | None:
    titles = row.cells[:MAX_COLUMNS]
    if _begins_typed_line(titles[0], finder):
        return None
    colours = _colours(titles, finder)
    distinct = len({name for _, name in colours})
    numbers = sum(map(cells.is_number, titles))
    named = bool(colours) and any(map(headings.is_plain_name, titles))
    if numbers < distinct and (distinct > 1 or (named and len(titles) > 1)):
        return Layout(row, strength=2 * distinct + named, colours=colours)
    return None


def _colours(titles: list[str], finder: ColourFinder) -> list[tuple[int, str]]:
    return [
        (column, name)
        for column, cell in enumerate(titles)
        if (name := finder.heading(cell)) and not _is_about_another(cell, titles)
    ]


def _is_about_another(cell: str, titles: list[str]) -> bool:
    about = _ABOUT_A_QUESTION.fullmatch(cell[:500])
    return about is not None and (about[1] or about[2]) in titles


def _begins_typed_line(cell: str, finder: ColourFinder) -> bool:
    """``North: red`` or ``North: 3`` begins a hand, whereas ``Player:`` is a heading."""
    parts = re.split("[:=]", cell[:200], maxsplit=1)
    if len(parts) == 1:
        return False
    if not parts[1].strip():
        return not headings.is_plain_name(cell) and not finder.heading(cell)
    return bool(re.match(r"\s*\d", parts[1]) or finder.exactly(parts[1].rstrip("0123456789:= ")))


def _colour_rows(row: Row, below: list[Row], finder: ColourFinder) -> Layout | None:
    titles = row.cells[:MAX_COLUMNS]
    kinds = [
        column
        for column, cell in enumerate(titles)
        if cells.heads_kinds(cell) and any(finder.exactly(r.cell(column)) for r in below)
    ]
    if len(kinds) != 1 or (len(row.cells) > 2 and _is_turned(kinds[0], below, finder)):
        return None
    amounts = [i for i, cell in enumerate(titles) if i != kinds[0] and cells.heads_counts(cell)]
    if len(amounts) > 1:
        amounts = [i for i in amounts if not {"value", "total"} & set(cells.words(titles[i]))]
    if len(amounts) != 1:
        return None
    return Layout(row, strength=2 * len(finder.names) + 2, kind=kinds[0], amount=amounts[0])


def _is_turned(column: int, rows: list[Row], finder: ColourFinder) -> bool:
    """Each colour once, at the start of a row of numbers: the headings are players' names."""
    marked = [row for row in rows if finder.exactly(row.cell(column))]
    numbers = (cell for row in marked for cell in row.cells[column + 1 : MAX_COLUMNS])
    return (
        len({finder.exactly(row.cell(column)) for row in marked}) == len(marked)
        and all(_indent(row) == column for row in marked)
        and all(cell in cells.BLANKS or cells.is_number(cell) for cell in numbers)
    )


def _unheaded_colour_rows(rows: list[Row], finder: ColourFinder) -> Layout | None:
    """Rows of ``name, colour, count``, under other headings or none."""

    def fits(row: Row) -> bool:
        shape = len(row.cells) >= 3 and not any(row.cells[3:]) and cells.is_number(row.cells[2])
        return shape and finder.exactly(row.cells[1]) is not None

    if len(rows) > 1 and not cells.is_number(rows[0].cell(2)) and all(map(fits, rows[1:])):
        return Layout(rows[0], strength=2, kind=1, amount=2) if rows[0].cell(2) else None
    if rows and all(map(fits, rows)):
        return Layout(Row(0, ["name", "colour", "count"]), strength=2, kind=1, amount=2)
    return None


def _hand_column(row: Row) -> Layout | None:
    titles = row.cells[:MAX_COLUMNS]
    hands = [i for i, cell in enumerate(titles) if cells.heads_hands(cell)]
    if len(hands) > 1:
        hands = [i for i in hands if "cards" not in cells.words(titles[i])]
    if len(hands) != 1 or re.search(r"\d\s*[a-z]", titles[hands[0]][:200], re.IGNORECASE):
        return None
    named = any(headings.name_rank(cell) for i, cell in enumerate(titles) if i != hands[0])
    return Layout(row, strength=1, hand=hands[0]) if named else None


def _player_columns(rows: list[Row], finder: ColourFinder) -> Layout | None:
    """Colours down the first column, and a column for each player."""
    column = min((_indent(row) for row in rows), default=0)
    marked = [
        (index, name)
        for index, row in enumerate(rows)
        if (name := finder.exactly(row.cell(column)))
        and any(map(cells.is_number, row.cells[:MAX_COLUMNS]))
    ]
    distinct = len({name for _, name in marked})
    if distinct < 2:
        return None
    first = marked[0][0]
    while first and _is_count_row(rows[first - 1], column, finder):
        first -= 1
    return Layout(rows[first - 1], strength=2 * distinct - 1, turned=True) if first else None


def _is_count_row(row: Row, column: int, finder: ColourFinder) -> bool:
    found = cells.words(row.cell(column))
    return bool(finder.exactly(row.cell(column)) or cells.COLOUR_WORDS.intersection(found))


def _indent(row: Row) -> int:
    return next(index for index, cell in enumerate(row.cells) if cell)


def turn(grid: Grid, header: Row, finder: ColourFinder) -> tuple[Grid, Layout]:
    """Turn a table with a column for each player into one with a row for each."""
    body = {row.number - 1: row for row in grid.rows if row.number >= header.number}
    height, width = max(body) + 1, max(len(row.cells) for row in body.values())
    if width > MAX_SCORED + HEAD:
        raise too_many()
    if height > HEAD:
        raise SheetError(f"Row {height}: A table with a row for each colour cannot be this long.")
    for row in body.values() if grid.counted else ():
        if len(row.cells) != len(header.cells) and any(map(cells.is_number, row.cells)):
            raise SheetError(f"Row {row.number}: {uneven(row, header)}")
    rows = [
        Row(column + 1, [body[i].cell(column) if i in body else "" for i in range(height)])
        for column in range(width)
    ]
    rows = [row for row in rows if any(row.cells)]
    rows[0].cells[header.number - 1] = "name"
    colours = [(i, name) for i, cell in enumerate(rows[0].cells) if (name := finder.heading(cell))]
    return Grid(rows, turned=True), Layout(rows[0], strength=0, colours=colours)


def uneven(row: Row, header: Row) -> str:
    """Why a row of another length than the headings cannot be trusted."""
    return (
        f"It has {len(row.cells)} cells, but there are {len(header.cells)} headings. "
        "Look for a missing count or a stray separator."
    )
