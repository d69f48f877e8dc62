"""Reading the rows of a table whose headings have been found."""

import re
from functools import cache

from haggis_core.errors import NotationError
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.sheets import cells, headings, scored_with
from haggis_core.haggle.sheets.cells import ColourFinder
from haggis_core.haggle.sheets.collector import Collector, is_total, too_many
from haggis_core.haggle.sheets.formulas import restore
from haggis_core.haggle.sheets.grid import HEAD, Grid, Row, is_decoration
from haggis_core.haggle.sheets.layout import Layout, turn, uneven
from haggis_core.haggle.sheets.lines import read_hand
from haggis_core.haggle.sheets.reading import SheetError, in_sentence
from haggis_core.haggle.sheets.roles import assign_roles, not_a_colour
from haggis_core.names import clean_name, name_key
from haggis_core.text import quoted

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
    layout = assign_roles(grid, layout, body, finder, found)
    if not found.problems:
        _Table(grid, layout, body, finder, found).read()


def _read_title(row: Row, layout: Layout, found: Collector) -> None:
    place = f"Row {row.number}"
    if is_decoration("".join(row.cells)) or not found.meet(place, row.cells):
        return
    numbers = sum(cells.is_number(row.cell(column)) for column in layout.card_columns)
    label = next(filter(None, row.cells))
    player = numbers > 1 and not (is_total(label) or headings.why_no_player(label))
    if player or not found.leave_out(place, "it stands above the headings"):
        found.refuse(
            place,
            f"It {'looks like a player, but ' * player}stands above the headings in row "
            f"{layout.header.number}. Move it, or leave it out.",
        )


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
        self.names = [column.position for column in found.name_columns]
        self.players: dict[str, tuple[str, str, dict[str, int]]] = {}
        self.last_name = ""

    def read(self) -> None:
        for row in self.body:
            place = self.grid.row_name(row.number)
            with self.found.at(place):
                self._read_row(place, row)
        for place, name, counts in self.players.values():
            with self.found.at(place):
                self.found.add(place, name, self.found.rules.hand(counts))

    def _read_row(self, place: str, row: Row) -> None:
        name = " ".join(filter(None, map(row.cell, self.names)))
        name = restore(name) if self.grid.separator else name
        if is_decoration("".join(row.cells)) and is_decoration(name or "---"):
            return
        self.last_name = name or self.last_name
        if not self.found.meet(place, row.cells):
            return
        if self.found.leave_out(place, self._why_skip(row, name)):
            return
        self._check_length(row)
        if self.layout.kind is not None and self.layout.amount is not None:
            self._read_colour_row(place, row, name, self.layout.kind, self.layout.amount)
        elif self.layout.hand is not None:
            hand = read_hand(row.cell(self.layout.hand) or "0", self.found.rules)
            if (counts := self._counts(place, row)) is not None:
                self._take(place, row, name, hand.entry | counts)
        elif (counts := self._counts(place, row)) is not None:
            self._take(place, row, name, counts)

    def _why_skip(self, row: Row, name: str) -> str:
        values = [row.cell(column) for column in self.cards]
        labels = [name] if name else row.cells[:HEAD]
        why = next(filter(None, map(headings.why_no_player, labels)), "")
        if why and not scored_with.is_stamped(row):
            return why
        if not any(values):
            if self.layout.hand is None and _COUNTS_IN_NAME.search(name):
                raise NotationError("It is not separated like the other rows.")
            return "it has no counts" + (" (write 0 for an empty envelope)" if name else "")
        if list(map(str.casefold, values)) == self.headings:
            return "it repeats the headings"
        if not (name or self.found.hands or self.players or self._has_cards(values)):
            return "it has no name and no counts"
        if is_total(name) and any(value.startswith("=") for value in values):
            return "it holds the totals"
        return ""

    def _has_cards(self, values: list[str]) -> bool:
        if self.layout.hand is None:
            return any(map(cells.is_number, values))
        return re.search(r"\d", values[0]) is not None

    def _check_length(self, row: Row) -> None:
        width = len(self.header.cells or self.body[0].cells)
        if len(row.cells) == width or not self.grid.counted:
            return
        if any(row.cells[width:]) or len(row.cells) <= max(self.cards):
            raise NotationError(uneven(row, self.header if self.header.cells else self.body[0]))

    def _counts(self, place: str, row: Row) -> dict[str, int] | None:
        counts, sound = {}, True
        for column, colour in (*self.layout.colours, *self.layout.dealings):
            try:
                if cell := row.cell(column):
                    counts[colour] = cells.count(cell)
            except NotationError as error:
                where = in_sentence(self.grid.column_name(column))
                self.found.refuse(f"{place}, {where} ({colour})", str(error))
                sound = False
        return counts if sound else None

    def _take(self, place: str, row: Row, name: str, counts: dict[str, int]) -> None:
        total = not name or (is_total(name) and not scored_with.is_stamped(row))
        if total and not self.found.is_kept(place):
            self.found.add_total(place, name, counts)
        else:
            self.found.add(place, name, self.hand(tuple(counts.items())))

    def _read_colour_row(self, place: str, row: Row, name: str, kind: int, amount: int) -> None:
        colour = self.finder.exactly(row.cell(kind)) or self.finder.dealing(row.cell(kind))
        if colour is None:
            total = is_total(row.cell(kind)) or is_total(name.split(" ")[-1])
            if total and self.found.leave_out(place, "it holds a total"):
                return
            raise NotationError(not_a_colour(row.cell(kind), self.finder))
        number = cells.count(row.cell(amount))
        if is_total(self.last_name) and not self.found.is_kept(place):
            self.found.add_total(place, self.last_name, {colour: number})
            return
        if not name and self.last_name and _NAME_ABOVE not in self.found.notes[:HEAD]:
            self.found.notes.insert(0, _NAME_ABOVE)
        name = clean_name(self.last_name)
        _, name, counts = self.players.setdefault(name_key(name), (place, name, {}))
        if len(self.players) > MAX_SCORED:
            raise too_many()
        if colour in counts:
            raise NotationError(f"{quoted(name)} is listed twice for {colour}. Remove one row.")
        counts |= self._counts(place, row) or {}
        counts[colour], self.found.rows[place].name = number, name
