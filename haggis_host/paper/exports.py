"""A table's result as CSV, xlsx, JSON or plain text. ``haggle score`` reads the first two back."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape

from haggis_core.haggle import Result
from haggis_core.haggle.scoring.results import total_words
from haggis_core.haggle.sheets import scored_with
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.text import listing
from haggis_host.paper.report import Section
from haggis_host.paper.spreadsheets import Rows, csv_text, workbook

# At most so many bytes of XML surround a row, a number and a text. The rest of a workbook is small.
_ROW_BYTES, _NUMBER_BYTES, _TEXT_BYTES = 22, 32, 60
_ROOM = MAX_BYTES - 200_000


def score_rows(result: Result, *, by_rule: bool = True) -> Rows:
    """Headings, then each player's place, total, cards handed in and points by rule."""
    numbers = [rule.number for rule in result.rules.rules if by_rule]
    mark = str(scored_with.Stamp(result.seed, scored_with.describe(result.rules)))
    colours, rules = result.headings, [f"rule {number}" for number in numbers]
    rows: list[Sequence[object]] = [
        ("rank", "name", "total", *colours, *rules, scored_with.HEADING)
    ]
    for score in result.ranking:
        total = "eliminated" if score.eliminated else score.total
        points = {line.rule: line.points for line in score.ledger}
        earned = [points.get(number, 0) for number in numbers]
        rows.append((score.rank, score.name, total, *result.entered(score), *earned, mark))
    return rows


def to_csv(result: Result) -> str:
    """CSV in which no cell can run as a formula."""
    return csv_text(score_rows(result))


def to_xlsx(result: Result, sections: Iterable[Section] = ()) -> bytes:
    """A workbook of the scores, the ledgers, the rules and each table of the debrief."""
    return workbook(_worksheets(result, sections))


def _worksheets(result: Result, sections: Iterable[Section]) -> list[tuple[str, Rows]]:
    """Everything that fits within the size that our own reader accepts, and a note on the rest."""
    scores, left_out = score_rows(result), []
    if _size(scores) > _ROOM:
        scores, left_out = score_rows(result, by_rule=False), ["Points by rule"]
    ledgers = [(s.name, e.rule, e.text, e.points) for s in result.ranking for e in s.ledger]
    rules = [(rule.number, rule.title, rule.text) for rule in result.rules.rules]
    extras: list[tuple[str, Rows]] = [
        ("Ledgers", [("name", "rule", "why", "points"), *ledgers]),
        ("Rules", [("rule", "title", "text"), *rules]),
        *((_tab_name(s.title), [s.columns, *s.rows]) for s in sections if s.rows),
    ]
    kept, room = [("Scores", scores)], _ROOM - _size(scores)
    for title, rows in extras:
        if (size := _size(rows)) <= room:
            kept.append((title, rows))
            room -= size
        else:
            left_out.append(title)
    if left_out:
        why = f"Left out, to keep this file small enough to score again: {listing(left_out)}."
        how = "The CSV has the points by rule, and “haggle score --format json” every ledger."
        kept.append(("Left out", [(why,), (how,)]))
    return kept


def _size(rows: Rows) -> int:
    """How large a worksheet is when unpacked, erring on the high side."""
    return _ROW_BYTES * len(rows) + sum(
        (_TEXT_BYTES if isinstance(cell, str) else _NUMBER_BYTES) + len(escape(str(cell)).encode())
        for row in rows
        for cell in row
    )


def _tab_name(title: str) -> str:
    plain = re.sub(r"[\\/?*\[\]:]", "", title)
    return plain if len(plain) <= 30 else plain[:30].rpartition(" ")[0]


def to_json(result: Result, notes: Iterable[str] = ()) -> str:
    """Every player, best first, with the ledger."""
    players = [
        {
            "name": score.name,
            "total": score.total,
            "rank": score.rank,
            "hand": dict(zip(score.hand, score.hand.counts, strict=True)),
            **dict(score.hand.dealings),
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
    names = max(_columns(name) for _, name, _, _ in rows)
    totals = max(len(total) for _, _, total, _ in rows)
    return "".join(
        f"{rank:>5}  {name}{' ' * (names - _columns(name))}  {total:>{totals}}  {hand}\n"
        for rank, name, total, hand in rows
    )


def _columns(text: str) -> int:
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in visible)
