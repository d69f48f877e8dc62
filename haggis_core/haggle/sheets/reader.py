"""From a file or pasted text to hands: choosing the format, then the layout."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial

from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.sheets import grid, scored_with, workbook
from haggis_core.haggle.sheets.cells import ColourFinder, is_number
from haggis_core.haggle.sheets.collector import (
    MAX_BYTES,
    MAX_ROWS,
    Collector,
    too_large,
    too_many,
)
from haggis_core.haggle.sheets.grid import HEAD, Grid, Row
from haggis_core.haggle.sheets.layout import bare_layout, find_layout
from haggis_core.haggle.sheets.lines import read_lines
from haggis_core.haggle.sheets.reading import Choices, SheetError
from haggis_core.haggle.sheets.table import read_table
from haggis_core.text import listing, quoted

_NO_HEADINGS = f"No headings were found within the limit of the first {HEAD} rows."


def read_sheet(source: str | bytes, rules: RuleSet | None, choices: Choices) -> Collector:
    """All that can be understood of a sheet. Its hands count only if it has no problems."""
    found = Collector(rules or ORIGINAL, choices)
    with found.until_refused():
        if len(source) > MAX_BYTES:
            raise too_large()
        if not isinstance(source, str) and workbook.is_workbook(source):
            _from_workbook(source, rules, found)
        else:
            text, found.notes = grid.read_text(source, choices.encoding)
            _from_text(text, rules, found)
        found.finish()
    return found


def _from_text(text: str, rules: RuleSet | None, found: Collector) -> None:
    if not text.strip():
        raise SheetError("The sheet is empty.")
    heads = {s: grid.head(text, s) for s in grid.SEPARATORS if s in text}
    finder = ColourFinder(found.rules)
    strengths = {s: _strength(rows, finder, s) for s, rows in heads.items()}
    separator = max(strengths, key=strengths.__getitem__, default="")
    if not strengths.get(separator):
        separator = next((s for s, rows in heads.items() if bare_layout(rows, finder)), "")
    if separator:
        _from_grid(grid.split(text, separator), rules, found)
    else:
        _from_lines(_numbered(text), text.count("\n") >= HEAD, found)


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


def _from_workbook(data: bytes, rules: RuleSet | None, found: Collector) -> None:
    table = workbook.worksheet(data, found, partial(_choose_worksheet, ColourFinder(found.rules)))
    if text := workbook.pasted_text(table):
        _from_text(text, rules, found)
    else:
        _from_grid(table, rules, found)


def _choose_worksheet(finder: ColourFinder, grids: dict[str, Grid]) -> str:
    tables = [title for title, g in grids.items() if scored_with.find(g.rows)]
    tables = tables or [title for title, g in grids.items() if _strength(g.rows, finder)]
    if len(tables) > 1:
        titles = listing(map(quoted, tables), most=12)
        raise SheetError(f"The worksheets {titles} each hold hands. Choose one.")
    return (tables or list(grids))[0]


def _from_grid(table: Grid, rules: RuleSet | None, found: Collector) -> None:
    if len(table.rows) > MAX_ROWS:
        raise too_many()
    if mark := scored_with.find(table.rows):
        found.rules, found.seed = rules or mark.rule_set(), mark.seed
        if rules and scored_with.describe(rules) != mark.rules:
            found.notes.append(
                f"The sheet was exported under other rules: {quoted(mark.rules, 120)}."
            )
    finder, long = ColourFinder(found.rules), len(table.rows) > HEAD
    if layout := find_layout(table.rows, finder):
        read_table(table, layout, finder, found)
    elif layout := bare_layout(table.rows, finder):
        if long and not found.choices.count_columns:
            found.problems.append(_NO_HEADINGS)
        read_table(table, layout, finder, found)
    else:
        lines = ((row.number, "\t".join(filter(None, row.cells))) for row in table.rows)
        _from_lines(lines, long, found)


def _from_lines(lines: Iterable[tuple[int, str]], long: bool, found: Collector) -> None:
    with found.until_refused():
        read_lines(lines, found)
    if long and found.problems and len(found.hands) < HEAD // 2:  # so hardly typed lines
        found.problems.insert(0, _NO_HEADINGS)
