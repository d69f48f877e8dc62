"""Turns an analysis into the plain values that the lab's templates show."""

import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

from haggis_core.figures import GAIN, GOLD, LOSS, chart_text
from haggis_core.haggle import Analysis, Colour, Finding, RuleSet, art
from haggis_core.haggle.scoring.results import total_words
from haggis_core.text import signed

_MOST_IN_PILE = 10
_LABEL_WIDTH = 16


class WhatIf(NamedTuple):
    """The score after one more card or one fewer: short for the button, and as a sentence."""

    short: str
    spoken: str
    better: bool = False
    average: bool = False


class Pile(NamedTuple):
    """The cards of one colour. Each entry of ``cards`` is a card's CSS classes."""

    colour: Colour
    cards: list[str]
    more: WhatIf
    fewer: WhatIf

    @property
    def shows_average(self) -> bool:
        return self.more.average or self.fewer.average


def piles(seen: Analysis, selected: int | None, with_odds: bool) -> list[Pile]:
    """One pile per colour. ``with_odds`` allows the sums that a random cut makes costly."""
    marked = {} if selected is None else seen.card(selected).touches
    marks_cut = selected is not None and seen.rules.rule(selected).kind == "limit"
    more, fewer = (seen.one_more, seen.one_fewer) if with_odds else ({}, {})
    expected = seen.cut.mean if with_odds and seen.cut else seen.total
    now = None if expected is None else float(expected)
    found = []
    for colour in seen.rules.colours:
        name, count = colour.name, seen.hand[colour.name]
        kept = count if seen.score.eliminated else seen.score.kept[name]
        states = ["gl-cut" if i >= kept else "" for i in range(count)]
        last = count if marks_cut or seen.score.eliminated else kept
        for i in range(max(last - marked.get(name, 0), 0), last):
            states[i] += " gl-marked"
        options = [_what_if(seen, side, name, step, now) for side, step in ((more, 1), (fewer, -1))]
        found.append(Pile(colour, states[-_MOST_IN_PILE:], *options))
    return found


def _what_if(
    seen: Analysis, totals: Mapping[str, float | None], name: str, step: int, now: float | None
) -> WhatIf:
    if name not in totals:
        return WhatIf("" if seen.hand[name] + step < 0 else "…", "")
    total, change = totals[name], "One more" if step > 0 else "One fewer"
    if total is None:
        return WhatIf("out", f"{change} would be eliminated.")
    average = seen.rules.pipeline.over_limit((seen.hand.size + step,))
    figure = total_words(round(total))
    spoken = f"{change} would score {figure}{' on average' * average}."
    return WhatIf(f"{'≈' * average}{figure} pts", spoken, now is None or total > now, average)


def news(before: Analysis, after: Analysis) -> list[str]:
    """The rule cards whose points have just changed, biggest first, for those out of sight."""
    if before.rules.all_rules != after.rules.all_rules:
        return []
    if after.score.eliminated:
        return [after.score.ledger[-1].text]
    pairs = zip(before.cards, after.cards, strict=True)
    moves = [(new.points - old.points, new.rule) for old, new in pairs if new.points != old.points]
    moves.sort(key=lambda move: -abs(move[0]))
    told = [f"{rule.title} {signed(points)}" for points, rule in moves[:4]]
    if not told or before.score.eliminated:
        return []
    # A narrow screen has room for only the first few, so the whole change comes before them.
    whole = signed(sum(points for points, _ in moves))
    lead = f"Just now {whole}, including" if told[1:] else "Just now:"
    return [f"{lead} {told[0]}", *told[1:]]


def mood(finding: Finding, rules: RuleSet) -> str:
    """The look of a rule card: off, idle, gain, loss, or on (it applies, for no points)."""
    if finding.rule.number in rules.off:
        return "off"
    if not finding.applies:
        return "idle"
    if finding.points < 0 or finding.rule.kind == "eliminate":
        return "loss"
    return "gain" if finding.points else "on"


def paints(rules: RuleSet) -> str:
    """CSS variables for each colour's paint, ink and symbol, which the small chips use."""
    return "".join(
        f"--paint{i}:{colour.hex};--ink{i}:{art.ink_on(colour.hex)};--shape{i}:polygon("
        + ",".join(f"{x:g}% {y:g}%" for x, y in art.SYMBOLS[colour.symbol])
        + ");"
        for i, colour in enumerate(rules.colours)
    )


def steps(seen: Analysis) -> list[tuple[str, int]]:
    """The basic values together, and then every rule that moved the score."""
    lines = [(seen.rules.rule(line.rule), line.points) for line in seen.score.ledger]
    basic = sum(points for rule, points in lines if rule.kind == "value")
    moves = [(f"{r.number}. {r.title}", p) for r, p in lines if p and r.kind != "value"]
    return [("Basic values", basic), *moves]


def waterfall(seen: Analysis) -> tuple[dict[str, Any], str]:
    """A plotly waterfall from the basic values to the total, and the same in words."""
    if seen.score.eliminated:
        return _blank("Eliminated: no score.")
    if not seen.score.ledger:
        return _blank("Add a card to see its points.")
    labels, points = map(list, zip(*steps(seen), strict=True))
    total = total_words(seen.total)
    trace = {
        "type": "waterfall",
        "orientation": "h",
        "y": [*map(_two_lines, labels), "Total"],
        "x": [*points, 0],
        "measure": ["relative"] * len(points) + ["total"],
        "text": [total_words(points[0]), *map(signed, points[1:]), total],
        "textposition": "outside",
        "cliponaxis": False,
        "increasing": {"marker": {"color": GAIN}},
        "decreasing": {"marker": {"color": LOSS}},
        "totals": {"marker": {"color": GOLD}},
        "connector": {"line": {"color": "#888", "width": 1}},
    }
    running = [sum(points[:end]) for end in range(len(points) + 1)]
    low, high = min(running), max(*running, 10)
    room = (high - low) * 0.22
    layout = {
        "hovermode": False,
        "margin": {"l": 4, "r": 4, "t": 4, "b": 22},
        "xaxis": {"range": [low - room * (low < 0), high + room], "automargin": False},
        "yaxis": {
            "type": "category",
            "ticklabelstandoff": 4,
            "range": [max(len(points), 5) + 0.5, -0.5],
        },
    }
    words = "; ".join(f"{label} {signed(n)}" for label, n in zip(labels, points, strict=True))
    return {"data": [trace], "layout": layout}, f"Waterfall chart: {words}; total {total}."


def _two_lines(label: str) -> str:
    """A label that leaves room for its bar on a narrow phone."""
    lines = textwrap.wrap(label, _LABEL_WIDTH, max_lines=2, placeholder="…")
    return "<br>".join(map(chart_text, lines))


def _blank(message: str) -> tuple[dict[str, Any], str]:
    """A chart with only a message, so that plotly is ready before the first card is added."""
    note = {"text": message, "showarrow": False, "xref": "paper", "yref": "paper"}
    axes = {"xaxis": {"visible": False}, "yaxis": {"visible": False}, "margin": {"l": 12}}
    return {"data": [], "layout": {"hovermode": False, "annotations": [note], **axes}}, message
