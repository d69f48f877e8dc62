"""A league as self-contained HTML, for a notebook and for a report."""

from collections.abc import Iterable, Sequence
from html import escape
from math import isfinite

from haggis_core.haggis.bots.league import wording
from haggis_core.haggis.bots.league.ratings import Meeting, Rating, Ratings
from haggis_core.text import counted, shortened, signed, tidy

_FELT, _WON, _LOST = "#17553f", "#7fd6ae", "#f5a9a0"
_PANEL = (
    "display:inline-grid;grid-template-columns:minmax(0,1fr);gap:12px;box-sizing:border-box;"
    f"max-width:100%;padding:14px;border-radius:14px;background:{_FELT};color:#fff;"
    "font:14px/1.4 system-ui,sans-serif;print-color-adjust:exact"
)
_TEXT = "margin:0;max-width:56em;overflow-wrap:anywhere;text-align:left"
_ROW = "background:none;border-top:1px solid #fff2"
_CELL = "padding:3px 8px;white-space:nowrap;max-width:none;text-align:"
_NAME = "left;max-width:min(22em,30vw);overflow:hidden;text-overflow:ellipsis"
_SQUARE = "padding:3px 1px;min-width:20px;max-width:none;text-align:center;white-space:nowrap"
_MOST_NAMED = 8  # columns of a cross table; more have only numbers
_STRONG = 60  # the margin that gets the deepest colour


def panel(heading: str, ratings: Ratings, notes: Sequence[str], most_causes: int) -> str:
    key = "Each row's margin against each column."
    parts = [_title(heading), _standings(ratings), _line(wording.MARGIN), *map(_line, notes)]
    parts += [_title("Cross table"), _cross_table(ratings)]
    parts.append(_line(key + " Underlined: the row's bot forfeited." * bool(ratings.forfeits)))
    if ratings.forfeits:
        parts += [_title("Forfeits"), _line(wording.FORFEIT)]
        parts += [_reasons(*each) for each in wording.reasons(ratings, most_causes)]
    # The classes keep Jupyter from reading a name with dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_PANEL}">{"".join(parts)}</div>'


def page(body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<title>Haggis league</title></head><body style="margin:0;background:{_FELT}">'
        '<main style="width:fit-content;max-width:100%;margin:auto">'
        '<h1 style="margin:18px 14px 0;color:#fff;font:700 26px system-ui,sans-serif">'
        f"Haggis league</h1>{body}</main></body></html>\n"
    )


def _title(text: str) -> str:
    return f'<p style="{_TEXT};font-size:16px;font-weight:700">{escape(text)}</p>'


def _line(text: str) -> str:
    return f'<p style="{_TEXT}">{escape(text)}</p>'


def _reasons(name: str, lines: list[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    listed = f'<ul style="margin:0;padding-left:20px">{items}</ul>'
    return f'<div style="{_TEXT}"><b>{escape(name)}</b>{listed}</div>'


def _table(label: str, head: str, rows: Iterable[str], size: int) -> str:
    body = "".join(f'<tr style="{_ROW}">{row}</tr>' for row in rows)
    return (
        f'<div role="region" aria-label="{label}" tabindex="0" style="overflow-x:auto">'
        f'<table style="border-collapse:collapse;table-layout:auto;color:inherit;margin:0;'
        f'font-size:{size}px;font-variant-numeric:tabular-nums">'
        f'<thead style="border:0"><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def _standings(ratings: Ratings) -> str:
    def cells(tag: str, texts: Sequence[str]) -> str:
        return "".join(
            f'<{tag} style="{_CELL}{_NAME if column == 1 else "right"}">{escape(text)}</{tag}>'
            for column, text in enumerate(texts)
        )

    rated = [each for each in ratings.standings if each.name not in ratings.absent]
    low, high = _scale(rated)
    rows = []
    for each, texts in zip(ratings.standings, wording.rows(ratings), strict=True):
        drawn = _whisker(each, low, high) if each in rated else "finished no round"
        rows.append(f'{cells("td", texts)}<td style="{_CELL}left;padding:0 8px">{drawn}</td>')
    head = cells("th", wording.COLUMNS) + f'<th style="{_CELL}left">Interval, against zero</th>'
    return _table("Standings", head, rows, size=14)


def _scale(rated: Sequence[Rating]) -> tuple[float, float]:
    """Forfeits can put a bot so far down that the others would be drawn as one."""
    ends = [0.0, *(end for each in rated for end in _ends(each))]
    clean = [abs(end) for each in rated if not each.forfeits for end in _ends(each)]
    return max(min(ends), -max([_STRONG, *clean])) - 1, max(ends) + 1


def _ends(rating: Rating) -> tuple[float, float]:
    error = rating.margin_error if isfinite(rating.margin_error) else 0
    return rating.margin - error, rating.margin + error


def _whisker(rating: Rating, low: float, high: float) -> str:
    if rating.margin < low:
        return "← off the scale"

    def mark(start: float, end: float, height: int, more: str) -> str:
        start = max(start, low)
        left, width = (start - low) / (high - low), (end - start) / (high - low)
        box = f"left:{left:.1%};width:{width:.1%};top:{13 - height // 2}px;height:{height}px"
        return f'<div style="position:absolute;{box};{more}"></div>'

    colour, dot = f"background:{_LOST if rating.margin < 0 else _WON}", rating.margin
    marks = (
        mark(0, 0, 26, "min-width:1px;background:#fff8"),
        mark(*_ends(rating), 2, colour),
        mark(dot, dot, 10, f"min-width:10px;margin-left:-5px;border-radius:5px;{colour}"),
    )
    return f'<div style="position:relative;width:300px;height:26px">{"".join(marks)}</div>'


def _cross_table(ratings: Ratings) -> str:
    names = ratings.crossed
    few = len(names) <= _MOST_NAMED
    square = _SQUARE + ";padding:5px 10px" * few
    side = f"{_CELL}left;position:sticky;left:0;background:{_FELT};padding-left:0"
    head, rows = f'<td style="{side}"></td>', []
    for number, name in enumerate(names, start=1):
        top = escape(shortened(name, 12)) if few else number
        head += f'<th scope="col" title="{escape(tidy(name))}" style="{square}">{top}</th>'
        label = escape(("" if few else f"{number}. ") + shortened(name, 18 if few else 12))
        met = ratings.meetings[name]
        cells = (_square(name, other, met.get(other), square) for other in names)
        rows.append(f'<th scope="row" style="{side}">{label}</th>{"".join(cells)}')
    return _table("Cross table", head, rows, size=14 if few else 11)


def _square(name: str, other: str, met: Meeting | None, style: str) -> str:
    if met is None:
        return f'<td style="{style}"></td>'
    margin = f"{wording.points(met.margin)} ± {wording.error(met.margin_error)}"
    title = f"{tidy(name)} against {tidy(other)}: {margin}"
    if met.forfeits:
        title += f", {counted(met.forfeits, 'forfeit')}"
        style += ";text-decoration:underline"
    depth = round(100 * min(1, abs(met.margin) / _STRONG))
    colour = f"color-mix(in srgb,{_LOST if met.margin < 0 else _WON} {depth}%,#fff)"
    style += f";color:#111;background:{colour}"
    return (
        f'<td title="{escape(title)}" style="{style}">{signed(round(met.margin)).lstrip("+")}</td>'
    )
