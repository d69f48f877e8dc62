"""The set's name, its goods with their values, and its categories."""

from typing import ClassVar

from haggis_core.errors import Refusal
from haggis_core.haggle import art
from haggis_core.haggle.rulesets.drafts import Draft, plural_of
from haggis_core.haggle.rulesets.mentions import Table
from haggis_core.haggle.rulesets.palettes import PAINTS
from haggis_core.text import quoted, tidy
from widgets.base import action
from widgets.haggle_lab.editing.controls import number_or_text
from widgets.haggle_lab.editing.workbench import Workbench

_HEAD = ("name", "description", "cards_per_player")
_PLACES = {"colours": "Colour", "categories": "Category"}


class GoodsEditor:
    symbols: ClassVar = {name: name for name in art.SYMBOLS}
    paints = PAINTS

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    @property
    def data(self) -> Table:
        return self._bench.draft.data

    @property
    def mistake(self) -> tuple[tuple[str, int, str], str]:
        """The list, the row and the key to mark, if the fault is in one; and the fault."""
        error = self._bench.mistake
        if error is None:
            return ("", 0, ""), ""
        if error.place == "The rule set" and error.key in _HEAD:
            return ("head", 0, error.key), error.problem
        for rows, word in _PLACES.items():
            for row, table in reversed(list(enumerate(self.data[rows]))):
                if error.place in (f"{word} {row + 1}", f"{word} {quoted(table['name'])}"):
                    return (rows, row, error.key), error.problem
        return ("", 0, ""), str(error)

    def _row(self, rows: str, row: int) -> Table:
        if rows not in _PLACES or not 0 <= row < len(self.data[rows]):
            raise Refusal("That is no longer in the set.")
        table: Table = self.data[rows][row]
        return table

    @action
    def open(self) -> None:
        self._bench.open("goods")

    @action
    def set_head(self, key: str, value: str) -> None:
        if key in _HEAD:
            self.data[key] = number_or_text(value) if key == "cards_per_player" else value
            self._bench.apply(field=key)

    @action
    def set(self, rows: str, row: int, key: str, value: str) -> None:
        table, value = self._row(rows, row), tidy(value)
        if key == "name" and rows == "colours":
            self._bench.draft.name_colour(row, value)
        elif key == "name":
            table |= {"name": value, "plural": plural_of(value)}
        elif key == "symbol" and rows == "colours":  # it changes places with whichever has it
            for other in (it for it in self.data[rows] if it["symbol"] == value):
                other["symbol"] = table["symbol"]
            table["symbol"] = value
        elif key == "plural" and not value:
            table.pop("plural", None)
        elif key in ("plural", "letter", "hex", "value"):
            table[key] = number_or_text(value) if key == "value" else value
        self._bench.apply(field=(row, key) if key == "value" else None)

    @action
    def include(self, row: int, colour: int, value: bool) -> None:
        """Put a good in a category, or take it out."""
        self._row("colours", colour)
        category, name = self._row("categories", row), self._bench.draft.good.colours[colour].name
        others = [it for it in category["colours"] if it != name]
        if not others and not value:
            raise Refusal("A category needs one member at least.")
        category["colours"] = others + [name] * value
        self._bench.apply()

    @action
    def add(self, rows: str) -> None:
        self._bench.attempt(Draft.add_colour if rows == "colours" else Draft.add_category)

    @action
    def remove(self, rows: str, row: int) -> None:
        self._row(rows, row)
        remove = Draft.remove_colour if rows == "colours" else Draft.remove_category
        self._bench.attempt(lambda draft: remove(draft, row))
