"""Which columns hold the names and the counts: the host's choice, or else our guess."""

import re
from collections.abc import Collection, Sequence

from haggis_core.haggle.sheets import cells, headings
from haggis_core.haggle.sheets.grid import HEAD, MAX_COLUMNS, Grid, Row
from haggis_core.haggle.sheets.reading import Column, Reading, SheetError
from haggis_core.names import name_key
from haggis_core.text import listing, quoted

_ADDRESS_OR_DATE = re.compile(r"\w@\w+[.-]|://|\d[/.:-]\d+[/.:-]\d|\d:\d\d")


class Columns:
    """The columns of a table. Making it tells ``found`` which there are."""

    def __init__(self, grid: Grid, header: Row, body: list[Row], found: Reading) -> None:
        self._header, self._sample, self._found = header, body[:HEAD], found
        titles: dict[int, str] = {}
        for row in (header, *body):
            for position, cell in enumerate(row.cells[:MAX_COLUMNS]):
                if cell and position not in titles:
                    titles[position] = cell
        found.columns = [Column(c, grid.column_name(c), titles[c]) for c in sorted(titles)]
        self._by_position = {column.position: column for column in found.columns}

    def __getitem__(self, position: int) -> Column:
        return self._by_position[position]

    def get(self, position: int | None) -> Column | None:
        """The column, if it holds anything."""
        return None if position is None else self._by_position.get(position)

    def named(self, wanted: str) -> Column:
        """The column that the host means: a letter in capitals, a heading, or a small letter."""
        columns, wanted = self._found.columns, str(wanted)
        hits = (
            [column for column in columns if column.label == wanted]
            or [c for c in columns if name_key(self.heading(c)) == name_key(wanted)]
            or [column for column in columns if column.label == wanted.upper()]
        )
        if len(hits) > 1:
            either = listing((column.label for column in hits), "or", most=4)
            raise SheetError(f"Several columns are headed {quoted(wanted)}. Choose {either}.")
        if not hits:
            there = listing((f"{c.label} ({quoted(c.title)})" for c in columns), most=8)
            raise SheetError(f"There is no column {quoted(wanted)}. The columns are {there}.")
        return hits[0]

    def heading(self, column: Column) -> str:
        """What stands over it, if anything."""
        return self._header.cell(column.position)

    def values(self, column: Column) -> list[str]:
        """Its first cells that are not blank."""
        return [cell for row in self._sample if (cell := row.cell(column.position))]

    def chosen_names(self) -> list[Column]:
        """The columns of names that the host has chosen."""
        wanted = self._found.choices.name_columns
        return list(dict.fromkeys(map(self.named, [wanted] if isinstance(wanted, str) else wanted)))

    def free(self, taken: Collection[int] = ()) -> list[Column]:
        """Those that hold something below their heading, apart from the ``taken`` ones."""
        return [c for c in self._found.columns if c.position not in taken and self.values(c)]

    def name_parts(self, free: Sequence[Column]) -> list[Column]:
        """The columns of given and of family names, in the order in which they are written."""
        given = [c for c in free if headings.is_given_name(self.heading(c))]
        family = [c for c in free if headings.is_family_name(self.heading(c))]
        either = [c for c in free if headings.is_either_name(self.heading(c))]
        family.sort(key=either.__contains__)
        if bool(given) != bool(family):
            part = (given or family)[0]
            other = [c for c in either if c != part and not self._contains(c, part)]
            given, family = given or other, family or other
        if not (given and family):
            return []
        turned = headings.comes_first(self.heading(family[0]))
        return [family[0], given[0]] if turned else [given[0], family[0]]

    def _contains(self, whole: Column, part: Column) -> bool:
        pairs = [(row.cell(whole.position), row.cell(part.position)) for row in self._sample]
        return all(piece in name for name, piece in pairs if name)

    def best_headed(self, free: Sequence[Column]) -> list[Column]:
        """Those whose headings speak most surely of names. A form's "anonymous" column does not."""
        ranks = {
            column: (rank.doubtful, self._is_constant(column), rank)
            for column in free
            if (rank := headings.name_rank(self.heading(column)))
        }
        best = min(ranks.values(), default=None)
        return [column for column, rank in ranks.items() if rank == best]

    def _is_constant(self, column: Column) -> bool:
        values = self.values(column)
        return len(values) > 1 and len(set(values)) == 1

    def worded(self, free: Sequence[Column]) -> list[Column]:
        """Those that hold more than numbers, dates and addresses."""
        return [column for column in free if any(map(is_worded, self.values(column)))]


def is_worded(cell: str) -> bool:
    """Whether a cell is neither a number, nor a date, nor an address."""
    return not cells.is_number(cell) and _ADDRESS_OR_DATE.search(cell[:200]) is None


def note_unused(columns: Sequence[Column], found: Reading) -> None:
    """Say that these columns were ignored."""
    if columns:
        shown = listing((f"{c.label} ({quoted(c.title)})" for c in columns), most=12)
        word = columns[0].place.split()[0]
        many = len(columns) > 1
        found.notes.append(
            f"{word}s {shown} were ignored." if many else f"{word} {shown} was ignored."
        )
