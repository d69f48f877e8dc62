"""A file that is shown before it changes anything, with the host's corrections to its reading."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Generic, TypeVar

from haggis_core.errors import Refusal
from haggis_core.haggle.sheets.reading import Choices, Reading, RowReading
from haggis_core.text import shortened
from widgets.base import action
from widgets.desk.current import MOST_ROWS

Found = TypeVar("Found", bound=Reading)

_MOST_NAME_COLUMNS = 3


class Preview(Generic[Found]):
    """Each correction reads the file again with ``read``."""

    def __init__(self, read: Callable[[str | bytes, Choices], Found]) -> None:
        self._read = read
        self._source: str | bytes = ""
        self.found: Found | None = None

    def open(self, source: str | bytes) -> Found:
        """Read a file, and show it."""
        self._source = source
        self.found = self._read(source, Choices())
        return self.found

    def require(self) -> Found:
        """What is on show. Refuses a page that is behind."""
        if self.found is None:
            raise Refusal("That file is no longer open. Load it again.")
        return self.found

    def context(self, doubtful: Collection[str] = ()) -> dict[str, object] | None:
        """Of a long file it shows above all the rows that need a look, or a ``doubtful`` name."""
        if (found := self.found) is None:
            return None
        rows = list(found.rows.values())

        def is_plain(row: RowReading) -> bool:
            return not (
                row.left_out or row.problem or row.name in doubtful or found.is_kept(row.place)
            )

        shown = {row.place for row in sorted(rows, key=is_plain)[:MOST_ROWS]}
        labels = [column.label for column in found.name_columns]
        return {
            "found": found,
            "shortened": shortened,
            "rows": [row for row in rows if row.place in shown],
            "hidden": len(rows) - len(shown),
            "left_out": sum(bool(row.left_out) for row in rows),
            "name_slots": [*labels, ""][:_MOST_NAME_COLUMNS],
            "remarks": found.remarks[:MOST_ROWS],
        }

    @action
    def cancel(self) -> None:
        self._source, self.found = "", None

    @action
    def choose_worksheet(self, value: str) -> None:
        self._correct(Choices(worksheet=value or None))

    @action
    def choose_names(self, slot: int, value: str) -> None:
        found = self.require()
        labels = [column.label for column in found.name_columns]
        labels[slot : slot + 1] = [value] if value else []
        self._correct(replace(found.choices, name_columns=labels))

    @action
    def choose_counts(self, colour: str, value: str) -> None:
        choices = self.require().choices
        self._correct(replace(choices, count_columns={**choices.count_columns, colour: value}))

    @action
    def ignore_other_columns(self) -> None:
        found = self.require()
        shown = {colour: c.label if c else None for colour, c in found.count_columns.items()}
        self._correct(replace(found.choices, count_columns=shown))

    @action
    def switch_row(self, label: str, value: bool) -> None:
        """Switching a row back withdraws the correction."""
        found = self.require()
        if any(row.label == label and value == bool(row.left_out) for row in found.rows.values()):
            self._switch({label}, value)

    def _switch(self, labels: set[str], on: bool) -> None:
        choices = self.require().choices
        keep, drop = {*choices.keep_rows}, {*choices.drop_rows}
        to, away = (keep, drop) if on else (drop, keep)
        to |= labels - away
        away -= labels
        self._correct(replace(choices, keep_rows=keep, drop_rows=drop))

    def _correct(self, choices: Choices) -> None:
        self.require()
        self.found = self._read(self._source, choices)
