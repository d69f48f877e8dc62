"""Reading the rows of a table whose headings have been found."""

import re
from functools import cache

from haggis_core.errors import NotationError
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.sheets import cells, scored_with
from haggis_core.haggle.sheets.cells import ColourFinder
from haggis_core.haggle.sheets.collector import (
    Collector,
    SheetError,
    is_summary,
    is_total,
    too_many,
)
from haggis_core.haggle.sheets.formulas import restore
from haggis_core.haggle.sheets.grid import HEAD, Grid, Row, is_decoration
from haggis_core.haggle.sheets.layout import MAX_COLUMNS, Layout, name_columns, turn, uneven
from haggis_core.haggle.sheets.lines import read_hand
from haggis_core.names import clean_name, name_key
from haggis_core.text import listing, quoted

_NAME_ABOVE = "A row with no name was given to the player above it."
_COUNTS_IN_NAME = re.compile(r"\d\W+\d+\W+\d+\W+\d|[:=] ?\d+ ?[a-z]")


def read_table(grid: Grid, layout: Layout, finder: ColourFinder, found: Collector) -> None:
    """Put every row of the table into ``found``: as a hand, a note or a problem."""
    for row in grid.rows:
        if row.number >= layout.header.number:
            break
        _read_title(row, layout, found)
    if layout.turned:
        grid, layout = turn(grid, layout.header, finder)
    body = [row for row in grid.rows if row.number > layout.header.number]
    if not body:
        raise SheetError("The sheet has headings, but lists no players.")
    if layout.kind is None and len(body) > 2 * MAX_SCORED:
        raise too_many()
    _Table(grid, layout, body, finder, found).read()


def _read_title(row: Row, layout: Layout, found: Collector) -> None:
    numbers = sum(cells.is_number(row.cell(column)) for column in layout.card_columns)
    if numbers > 1 and not is_total(row.cells[0]):
        found.refuse(
            f"Row {row.number}",
            f"It looks like a player, but stands above the headings in row "
            f"{layout.header.number}. Move or remove it.",
        )
    elif not is_decoration("".join(row.cells)):
        found.skip(f"Row {row.number}", row.text, "it stands above the headings")


class _Table:
    def __init__(
        self, grid: Grid, layout: Layout, body: list[Row], finder: ColourFinder, found: Collector
    ) -> None:
        self.grid, self.layout, self.body = grid, layout, body
        self.finder, self.found = finder, found
        self.header = layout.header
        self.cards = layout.card_columns
        self.headings = [self.header.cell(column).casefold() for column in self.cards]
        self.hand = cache(lambda counts: found.rules.hand(dict(counts)))  # many hands are alike
        self.names = name_columns(grid, layout, body)
        self.players: dict[str, tuple[str, str, dict[str, int]]] = {}
        self.last_name = ""

    def read(self) -> None:
        self._check_columns()
        for row in self.body:
            place = self.grid.row_name(row.number)
            with self.found.at(place):
                self._read_row(place, row)
        for place, name, counts in self.players.values():
            with self.found.at(place):
                self.found.add(place, name, self.found.rules.hand(counts))

    def _check_columns(self) -> None:
        seen: dict[str, int] = {}
        for column, colour in self.layout.colours:
            if seen.setdefault(colour, column) != column:
                first = _lower(self.grid.column_name(seen[colour]))
                self.found.refuse(self._column(column), f"It counts {colour}, as {first} does.")
        missing = [name for name in self.finder.names if seen and name not in seen]
        used = {c for row in self.body for c, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell}
        used.update(c for c, cell in enumerate(self.header.cells[:MAX_COLUMNS]) if cell)
        spare = sorted(used.difference(self.cards, self.names))
        for column in spare:
            self._check_spare_column(column, missing)
        self._note_spare_columns([c for c in spare if self.header.cell(c) != scored_with.HEADING])
        if self.found.problems:
            raise SheetError(*self.found.problems)
        if missing:
            self.found.notes.append(f"Nothing is headed {listing(missing, 'or')}: counted as none.")

    def _check_spare_column(self, column: int, missing: list[str]) -> None:
        heading = self.header.cell(column)
        words = {word.removesuffix("s") for word in cells.words(heading)} | {*cells.words(heading)}
        numeric = any(cells.is_number(row.cell(column)) for row in self.body[:HEAD])
        foreign = words & cells.COLOUR_WORDS.difference(self.finder.names)
        known = words & cells.OTHER_WORDS.difference({"no", "number"}) or cells.name_rank(heading)
        leading = column < min(self.cards) and column < self.names[0]
        if self.layout.colours and numeric and not known and (foreign or (missing and not leading)):
            lack = f" Nothing is headed {listing(missing, 'or')}." if missing else ""
            self.found.refuse(self._column(column), f"{self._not_a_colour(heading)}{lack}")

    def _note_spare_columns(self, columns: list[int]) -> None:
        if len(columns) == 1:
            self.found.skip(self.grid.column_name(columns[0]), self.header.cell(columns[0]))
        elif columns:
            places = [self.grid.column_name(column).split() for column in columns]
            shown = [
                f"{label} ({quoted(heading)})" if (heading := self.header.cell(column)) else label
                for column, (_, label) in zip(columns, places, strict=True)
            ]
            self.found.notes.append(f"{places[0][0]}s {listing(shown)} were ignored.")

    def _not_a_colour(self, text: str) -> str:
        what = f"{quoted(text)} is not" if text else "It does not name"
        return f"{what} one of this rule set's colours: {listing(self.finder.names)}."

    def _column(self, column: int) -> str:
        return f"{self.grid.row_name(self.header.number)}, {_lower(self.grid.column_name(column))}"

    def _read_row(self, place: str, row: Row) -> None:
        name = " ".join(filter(None, map(row.cell, self.names)))
        name = restore(name) if self.grid.separator else name
        if is_decoration("".join(row.cells)) and is_decoration(name or "---"):
            return
        if why := self._why_skip(row, name):
            self.found.skip(place, row.text, why)
            return
        self._check_length(row)
        if self.layout.kind is not None and self.layout.amount is not None:
            self._read_colour_row(place, row, name, self.layout.kind, self.layout.amount)
        elif self.layout.hand is not None:
            hand = read_hand(row.cell(self.layout.hand), self.found.rules)
            self._take(place, row, name, dict(hand))
        elif (counts := self._counts(place, row)) is not None:
            self._take(place, row, name, counts)

    def _why_skip(self, row: Row, name: str) -> str:
        values = [row.cell(column) for column in self.cards]
        if not any(values):
            if self.layout.hand is None and _COUNTS_IN_NAME.search(name):
                raise NotationError("It is not separated like the other rows.")
            return "it has no counts" + (" (write 0 for an empty envelope)" if name else "")
        if list(map(str.casefold, values)) == self.headings:
            return "it repeats the headings"
        if row is self.body[0] and not name and not re.search(r"\d", "".join(values)):
            return "it has no name and no counts"
        if is_summary(name) and not scored_with.is_stamped(row):
            return "it is a summary, not a player"
        if is_total(name) and any(value.startswith("=") for value in values):
            return "it holds the totals"
        return ""

    def _check_length(self, row: Row) -> None:
        headings = len(self.header.cells)
        if len(row.cells) == headings or not self.grid.counted:
            return
        if any(row.cells[headings:]) or len(row.cells) <= max(self.cards):
            raise NotationError(uneven(row, self.header))

    def _counts(self, place: str, row: Row) -> dict[str, int] | None:
        counts, sound = {}, True
        for column, colour in self.layout.colours:
            try:
                if cell := row.cell(column):
                    counts[colour] = cells.count(cell)
            except NotationError as error:
                where = _lower(self.grid.column_name(column))
                self.found.refuse(f"{place}, {where} ({colour})", str(error))
                sound = False
        return counts if sound else None

    def _take(self, place: str, row: Row, name: str, counts: dict[str, int]) -> None:
        if not name or (is_total(name) and not scored_with.is_stamped(row)):
            self.found.add_total(place, name, counts)
        else:
            self.found.add(place, name, self.hand(tuple(counts.items())))

    def _read_colour_row(self, place: str, row: Row, name: str, kind: int, amount: int) -> None:
        colour = self.finder.exactly(row.cell(kind))
        if colour is None and (is_total(row.cell(kind)) or is_total(name.split(" ")[-1])):
            self.found.skip(place, row.text, "it holds a total")
            return
        if colour is None:
            raise NotationError(self._not_a_colour(row.cell(kind)))
        number = cells.count(row.cell(amount))
        if is_total(name):
            self.found.add_total(place, name, {colour: number})
            return
        if not name and self.last_name and _NAME_ABOVE not in self.found.notes[:HEAD]:
            self.found.notes.insert(0, _NAME_ABOVE)
        self.last_name = name = clean_name(name or self.last_name)
        _, _, counts = self.players.setdefault(name_key(name), (place, name, {}))
        if len(self.players) > MAX_SCORED:
            raise too_many()
        if colour in counts:
            raise NotationError(f"{quoted(name)} is listed twice for {colour}. Remove one row.")
        counts[colour] = number


def _lower(place: str) -> str:
    return place[0].lower() + place[1:]
