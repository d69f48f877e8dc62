"""From a file or pasted text to hands: choosing the format, then the layout."""

import io
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from haggis_core.haggle.hands import Hand
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Result
from haggis_core.haggle.scoring.table import score
from haggis_core.haggle.sheets import grid, scored_with, workbook
from haggis_core.haggle.sheets.cells import ColourFinder, is_number
from haggis_core.haggle.sheets.collector import MAX_BYTES, Collector, SheetError, too_large
from haggis_core.haggle.sheets.grid import Grid, Row
from haggis_core.haggle.sheets.layout import find_layout
from haggis_core.haggle.sheets.lines import read_lines
from haggis_core.haggle.sheets.table import read_table
from haggis_core.text import decode, listing, quoted


@dataclass(frozen=True)
class Sheet:
    """The hands on a score sheet, and ``notes`` on everything that was ignored or assumed.

    A sheet that is wrong or ambiguous raises :class:`SheetError`. The desk's own exports carry
    their rule set and ``seed``, so they score to the same totals again.

    >>> sheet = Sheet.parse("Period 3\\nName;Reds;Blues\\nNorth;3;\\nSouth;;2")
    >>> sheet.hands["North"].words
    '3 red'
    >>> sheet.notes[0]
    'Row 1 (“Period 3”) was ignored: it stands above the headings.'
    >>> sheet.score()["South"].total
    4
    """

    hands: Mapping[str, Hand]
    rules: RuleSet
    notes: tuple[str, ...] = ()
    seed: int | None = None

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        rules: RuleSet | None = None,
        *,
        encoding: str | None = None,
        worksheet: str | None = None,
    ) -> "Sheet":
        """Read a file by its content, not its name. Raises `SheetError` if missing or wrong."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise SheetError(f"{path} cannot be opened: {error.strerror}.") from error
        return cls.parse(data, rules, encoding=encoding, worksheet=worksheet)

    @classmethod
    def parse(
        cls,
        source: str | bytes,
        rules: RuleSet | None = None,
        *,
        encoding: str | None = None,
        worksheet: str | None = None,
    ) -> "Sheet":
        """Read pasted text, or the bytes of a file. Raises `SheetError`, listing the problems."""
        if len(source) > MAX_BYTES:
            raise too_large()
        if not isinstance(source, str) and workbook.is_workbook(source):
            return _from_workbook(workbook.worksheets(source), rules, worksheet)
        text, notes = grid.read_text(source, encoding)
        return _from_text(text, rules, notes)

    def score(self, seed: int | None = None) -> Result:
        """Score the table with ``seed``, or else with the sheet's own, or else with 0."""
        return score(self.hands, self.rules, (self.seed or 0) if seed is None else seed)


def _from_text(text: str, rules: RuleSet | None, notes: list[str]) -> Sheet:
    if not text.strip():
        raise SheetError("The sheet is empty.")
    heads = {s: grid.head(text, s) for s in grid.SEPARATORS if s in text}
    finder = ColourFinder(rules or ORIGINAL)
    strengths = {s: _strength(rows, finder, s) for s, rows in heads.items()}
    separator = max(strengths, key=strengths.__getitem__, default="")
    if separator and strengths[separator]:
        return _from_grid(grid.split(text, separator), rules, notes)
    for rows in heads.values():
        _refuse_bare_numbers(rows, finder)
    return _from_lines(_numbered(text), rules, notes)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip(" \t\n,;\xa0"):
            yield number, line.strip()


def _strength(rows: list[Row], finder: ColourFinder, separator: str = "") -> int:
    """How surely the rows begin a table; 0 if they do not."""
    if scored_with.find(rows):
        return 1000
    layout = find_layout(rows, finder)
    if layout is None:
        return 0
    if separator == " ":  # any sentence splits at spaces, so ask for bare colours over numbers
        below = [row for row in rows if row.number > layout.header.number]
        bare = len(layout.header.cells) <= len(layout.card_columns) + 2
        sound = bare and layout.hand is None and any(is_number(row.cells[-1]) for row in below)
        return int(sound and not any(re.search("[:=]", row.cells[0]) for row in below))
    return 1 + layout.strength


def _refuse_bare_numbers(rows: list[Row], finder: ColourFinder) -> None:
    """A table of counts under no headings that we know deserves a better message than a hand."""
    numeric = [row for row in rows if sum(map(is_number, row.cells[:50])) >= 2]
    worded = any(finder.exactly(cell) for row in numeric for cell in row.cells[1:50])
    if 2 * len(numeric) >= len(rows) and numeric and not worded:
        if any(re.search(r"[:=]|\d ?[^\W\d]", " ".join(row.cells[:50])[:500]) for row in numeric):
            return
        raise SheetError(
            f"Row {rows[0].number} ({quoted(rows[0].text)}): No headings name this rule set's "
            f"colours. Put a row above the counts: Name, {', '.join(finder.names)}."
        )


def _from_workbook(
    grids: dict[str, Grid | None], rules: RuleSet | None, wanted: str | None
) -> Sheet:
    visible = {title: g for title, g in grids.items() if g is not None and g.rows}
    if not visible:
        raise SheetError("The workbook is empty.")
    title = _choose_worksheet(visible, ColourFinder(rules or ORIGINAL), wanted)
    notes = [
        f"The worksheet {quoted(other)} was ignored."
        for other in grids
        if other != title and (other in visible or grids[other] is None)
    ]
    rows = visible[title].rows
    if all(sum(map(bool, row.cells)) == 1 for row in rows):  # text pasted into one column
        lines = {row.number: row.text.replace("\n", " ") for row in rows}
        text = "\n".join(lines.get(n + 1, "") for n in range(max(lines)))
        return _from_text(decode(text).text, rules, notes)
    return _from_grid(visible[title], rules, notes)


def _choose_worksheet(grids: dict[str, Grid], finder: ColourFinder, wanted: str | None) -> str:
    titles = listing(map(quoted, grids))
    if wanted is not None:
        if wanted not in grids:
            raise SheetError(f"There is no worksheet {quoted(wanted)}, only {titles}.")
        return wanted
    tables = [title for title, g in grids.items() if scored_with.find(g.rows)]
    tables = tables or [title for title, g in grids.items() if _strength(g.rows, finder)]
    if len(tables) > 1:
        raise SheetError(
            f"The worksheets {listing(map(quoted, tables))} each hold hands. "
            "Keep one, paste its cells, or choose it with --worksheet."
        )
    return (tables or list(grids))[0]


def _from_grid(table: Grid, rules: RuleSet | None, notes: list[str]) -> Sheet:
    mark = scored_with.find(table.rows)
    if mark and rules and scored_with.describe(rules) != mark.rules:
        notes.append(f"The sheet was exported under other rules: {quoted(mark.rules, 120)}.")
    rules = rules or (mark.rule_set() if mark else ORIGINAL)
    finder = ColourFinder(rules)
    layout = find_layout(table.rows, finder)
    if layout is None:
        _refuse_bare_numbers(table.rows[: grid.HEAD], finder)
        lines = ((row.number, "\t".join(filter(None, row.cells))) for row in table.rows)
        return _from_lines(lines, rules, notes)
    found = Collector(rules)
    read_table(table, layout, finder, found)
    found.finish()
    return Sheet(found.hands, rules, (*notes, *found.notes), mark.seed if mark else None)


def _from_lines(lines: Iterator[tuple[int, str]], rules: RuleSet | None, notes: list[str]) -> Sheet:
    found = Collector(rules or ORIGINAL)
    read_lines(lines, found)
    found.finish()
    return Sheet(found.hands, found.rules, (*notes, *found.notes))
