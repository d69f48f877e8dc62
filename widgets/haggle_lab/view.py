"""Turns an analysis into the plain values that the lab's templates show."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from haggis_core.haggle import Analysis, Colour, Finding, RuleSet, art
from haggis_core.haggle.rulesets import links
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.scoring.results import total_words
from haggis_core.text import signed

_MOST_IN_PILE = 10
_BASIC = "Basic values"


class WhatIf(NamedTuple):
    """The score after one more card or one fewer: short for the button, and as a sentence."""

    short: str
    spoken: str
    better: bool = False
    average: bool = False


class Pile(NamedTuple):
    """The cards of one colour. Each entry of ``cards`` is a card's CSS classes."""

    colour: Colour
    cards: tuple[str, ...]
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
    # To be called better, a hand must beat both the score on show and its average over every cut.
    marks = (seen.total, seen.cut.mean if with_odds and seen.cut else None)
    now = max((float(it) for it in marks if it is not None), default=None)
    found = []
    for colour in seen.rules.colours:
        name, count = colour.name, seen.hand[colour.name]
        kept = count if seen.score.eliminated else seen.score.kept[name]
        states = ["gl-cut" if i >= kept else "" for i in range(count)]
        last = count if marks_cut or seen.score.eliminated else kept
        for i in range(max(last - marked.get(name, 0), 0), last):
            states[i] += " gl-marked"
        options = [_what_if(seen, side, name, step, now) for side, step in ((more, 1), (fewer, -1))]
        found.append(Pile(colour, tuple(states[-_MOST_IN_PILE:]), *options))
    return found


def _what_if(
    seen: Analysis, totals: Mapping[str, float | None], name: str, step: int, now: float | None
) -> WhatIf:
    if name not in totals:
        return WhatIf("" if seen.hand[name] + step < 0 else "…", "")
    total, change = totals[name], "One more" if step > 0 else "One fewer"
    if total is None:
        return WhatIf("out", f"{change} would be eliminated.")
    average = seen.pipeline.over_limit(
        changed(seen.hand.counts, seen.rules.colours.find(name), step)
    )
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
    changes = Counter[tuple[int, str]]()
    for old, new in pairs:
        # A value card's title may name another colour than the one that it scores.
        name = (0, _BASIC) if new.rule.kind == "value" else (new.rule.number, new.rule.title)
        changes[name] += new.points - old.points
    moves = [(points, title) for (_, title), points in changes.items() if points]
    moves.sort(key=lambda move: -abs(move[0]))
    told = [f"{title} {signed(points)}" for points, title in moves[:4]]
    if not told or before.score.eliminated:
        return []
    # A narrow screen has room for only the first few, so the whole change comes before them.
    whole = sum(points for points, _ in moves)
    lead = f"Just now {signed(whole)}, including" if whole else "No change in all:"
    lead = lead if told[1:] else "Just now:"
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


@lru_cache(maxsize=4)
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
    return [(f"{_BASIC} after the cut" if seen.score.removed.size else _BASIC, basic), *moves]


class Bar(NamedTuple):
    """One row of the waterfall. ``start`` and ``width`` are percentages of the scale."""

    label: str
    text: str
    tone: str
    start: float
    width: float


def waterfall(seen: Analysis) -> list[Bar]:
    """From the basic values to the total. It is drawn in HTML, so that it moves with the cards."""
    if seen.total is None or not seen.score.ledger:
        return []
    labels, points = zip(*steps(seen), strict=True)
    running = [0, *accumulate(points)]
    low, span = min(running), max(*running, 10) - min(running)

    def bar(label: str, text: str, tone: str, ends: tuple[int, int]) -> Bar:
        start, width = min(ends) - low, abs(ends[1] - ends[0])
        return Bar(label, text, tone, round(100 * start / span, 1), round(100 * width / span, 1))

    texts = [total_words(points[0]), *map(signed, points[1:])]
    tones = ["loss" if each < 0 else "gain" for each in points]
    total = bar("Total", total_words(seen.total), "total", (0, seen.total))
    return [*map(bar, labels, texts, tones, pairwise(running)), total]


def trade_address(rules: RuleSet) -> dict[str, str]:
    """The parameters of a game against bots by these rules."""
    name = links.short_name(rules)
    return {"rules": name} if name else {"set": links.packed(rules)}
