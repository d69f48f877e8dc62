"""A table's result as CSV, xlsx, JSON or plain text. ``haggle score`` reads the first two back."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from haggis_core.haggle import Result
from haggis_core.haggle.results import total_words
from haggis_core.haggle.sheets import stamp
from haggis_core.haggle.sheets.names import defuse, tidy
from widgets.paper.report import Section

Rows = Sequence[Sequence[object]]


def score_rows(result: Result) -> Rows:
    """Headings, then each player's place, total, cards handed in and points by rule."""
    numbers = [rule.number for rule in result.rules.rules]
    mark = str(stamp.Stamp(result.seed, stamp.describe(result.rules)))
    colours, rules = result.rules.colours.names, [f"rule {number}" for number in numbers]
    rows: list[Sequence[object]] = [("rank", "name", "total", *colours, *rules, stamp.HEADING)]
    for score in result.ranking:
        total = "eliminated" if score.eliminated else score.total
        points = {line.rule: line.points for line in score.ledger}
        by_rule = [points.get(number, 0) for number in numbers]
        rows.append((score.rank, score.name, total, *score.hand.counts, *by_rule, mark))
    return rows


def to_csv(result: Result) -> str:
    """CSV in which no cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [defuse(cell) if isinstance(cell, str) else cell for cell in row]
        for row in score_rows(result)
    )
    return text.getvalue()


def to_xlsx(result: Result, sections: Iterable[Section] = ()) -> bytes:
    """A workbook of the scores, the ledgers, the rules and each table of the debrief."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    ledgers = [
        (score.name, line.rule, line.text, line.points)
        for score in result.ranking
        for line in score.ledger
    ]
    rules = [(rule.number, rule.title, rule.text) for rule in result.rules.rules]
    _add_worksheet(book, "Scores", score_rows(result))
    _add_worksheet(book, "Ledgers", [("name", "rule", "why", "points"), *ledgers])
    _add_worksheet(book, "Rules", [("rule", "title", "text"), *rules])
    for section in sections:
        if section.rows:
            _add_worksheet(book, _tab_name(section.title), [section.columns, *section.rows])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _tab_name(title: str) -> str:
    plain = re.sub(r"[\\/?*\[\]:]", "", title)
    return plain if len(plain) <= 30 else plain[:30].rpartition(" ")[0]


def _add_worksheet(book: Any, title: str, rows: Rows) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:200], strict=False), 1):
        widest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(90, widest + 3)

    def text_cell(text: str, bold: bool) -> Any:
        cell: Any = WriteOnlyCell(sheet, tidy(text))
        cell.data_type = "s"  # or openpyxl takes =1+1 for a formula, and #N/A for an error
        cell.number_format = "@"
        if bold:
            cell.font = Font(bold=True)
        return cell if text else None

    for index, row in enumerate(rows):
        sheet.append([text_cell(c, not index) if isinstance(c, str) else c for c in row])


def to_json(result: Result, notes: Iterable[str] = ()) -> str:
    """Every player, best first, with the ledger."""
    players = [
        {
            "name": score.name,
            "total": score.total,
            "rank": score.rank,
            "hand": dict(zip(score.hand, score.hand.counts, strict=True)),
            "kept": dict(zip(score.kept, score.kept.counts, strict=True)),
            "ledger": [{"rule": e.rule, "points": e.points, "text": e.text} for e in score.ledger],
        }
        for score in result.ranking
    ]
    whole = {"players": players, "rules": result.rules.name, "seed": result.seed, "notes": [*notes]}
    return json.dumps(whole, ensure_ascii=False) + "\n"


def to_text(result: Result) -> str:
    """The ranking, aligned for a terminal."""
    rows = [("Rank", "Player", "Total", "Hand")]
    for score in result.ranking:
        cut = f" (cut: {score.removed})" if score.kept.counts != score.hand.counts else ""
        hand = f"{str(score.hand) or 'no cards'}{cut}"
        rows.append((str(score.rank), score.name, total_words(score.total).replace("−", "-"), hand))
    names, totals = max(_columns(row[1]) for row in rows), max(len(row[2]) for row in rows)
    return "".join(
        f"{rank:>5}  {name}{' ' * (names - _columns(name))}  {total:>{totals}}  {hand}\n"
        for rank, name, total, hand in rows
    )


def _columns(text: str) -> int:
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in visible)
