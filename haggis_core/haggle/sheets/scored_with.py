"""The column in our own exports that says which rules and seed gave the totals."""

import re
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggle.rulesets.library import built_in_name, rule_set
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.sheets.grid import HEAD, Row
from haggis_core.haggle.sheets.reading import SheetError
from haggis_core.text import quoted, tidy, whole_number

HEADING = "scored with"
VERSION = 1

_OWN = "own: "
_MARK = re.compile(r"haggle v(\d{1,6})\b")
_STAMP = re.compile(r"haggle v\d+ / seed (-?\d{1,40}) / rules (.+)")


class Stamp(NamedTuple):
    """``rules`` is a built-in set with its changes (``original -6``), or ``own: Title``."""

    seed: int
    rules: str

    def __str__(self) -> str:
        return f"haggle v{VERSION} / seed {self.seed} / rules {self.rules}"

    def rule_set(self) -> RuleSet:
        """The rule set, if it is built in."""
        if self.rules.startswith(_OWN):
            raise SheetError(
                f"This sheet was scored with the rule set {quoted(self.rules[len(_OWN) :])}, "
                "which is not built in. Give its file with --rules."
            )
        base, *changes = self.rules.split()
        switches = {c.removeprefix("+"): True for c in changes if not c.startswith("-")}
        try:
            off = [whole_number(c[1:], "a rule") for c in changes if c.startswith("-")]
            return rule_set(base).without(*off).with_rulings(**switches)
        except NotationError as error:
            raise SheetError(f"The column “{HEADING}” cannot be read: {error}") from error


def describe(rules: RuleSet) -> str:
    """How a stamp names a rule set."""
    changes = [f"-{number}" for number in sorted(rules.off)]
    changes += [f"+{name}" for name, on in rules.rulings.items() if on]
    name = built_in_name(rules)
    return " ".join([name, *changes]) if name else _OWN + tidy(rules.name)


def is_stamped(row: Row) -> bool:
    """Whether we wrote this row, which makes it a player's whatever it is called."""
    return any(cell.startswith("haggle v") and _STAMP.fullmatch(cell) for cell in row.cells)


def find(rows: list[Row]) -> Stamp | None:
    """The stamp of an export, if the rows are one."""
    for index, row in enumerate(rows[:HEAD]):
        headings = [cell.casefold() for cell in row.cells]
        if HEADING in headings:
            return _agreed(rows[index + 1 :], headings.index(HEADING))
    return None


def _agreed(rows: list[Row], column: int) -> Stamp | None:
    first: Row | None = None
    for row in rows:
        if not _MARK.match(row.cell(column)):
            continue
        first = first or row
        if row.cell(column) != first.cell(column):
            raise SheetError(
                f"Row {row.number}: It comes from another game than row {first.number}. "
                f"Remove the column “{HEADING}” to score them together."
            )
    return _parse(first.cell(column), first.number) if first else None


def _parse(cell: str, number: int) -> Stamp:
    mark, stamp = _MARK.match(cell), _STAMP.fullmatch(cell)
    if mark and int(mark[1]) > VERSION:
        raise SheetError("This sheet was exported by a newer haggis-notebooks. Upgrade to read it.")
    if stamp is None:
        raise SheetError(f"Row {number}: {quoted(cell)} under “{HEADING}” cannot be read.")
    return Stamp(int(stamp[1]), stamp[2])
