"""The debrief: what each rule was worth, and what might have changed the winner."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from textwrap import wrap
from typing import Any

from haggis_core import haggle
from haggis_core.figures import GAIN, LOSS, chart_text
from haggis_core.haggle import Result, Rule
from haggis_core.haggle.scoring.table import score_again
from haggis_core.text import counted, listing, shortened, signed

_PATTERNS = ("", "/", ".", "x", "-", "+")
_FEW_POINTS = 6
_LABEL_WIDTH = 24  # characters; a longer line leaves a phone no room for the bars


@dataclass(frozen=True)
class Section:
    """A part of the debrief: shown on the desk, and a worksheet of the xlsx export."""

    title: str
    text: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    figure: Mapping[str, Any] | None = None


def sections(result: Result, dealt: Mapping[str, Mapping[str, int]] | None = None) -> list[Section]:
    """The debrief of a table. With what was ``dealt``, also whether trading paid."""
    if not result:
        return []
    found = [_rule_worth(result), _rulings(result), _trading(result, dealt or {})]
    return [section for section in found if section]


def winners(result: Result) -> str:
    """Who won, in a few words."""
    names = list(result.winners)
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} others"]
    return listing(names) or "nobody"


def average(totals: Sequence[int]) -> str:
    """The mean of some scores, to one decimal place if it needs one."""
    return f"{round(mean(totals), 1):zg}".replace("-", "−")


def score_axis(title: str, totals: Sequence[int]) -> dict[str, object]:
    """An axis that marks only whole points, however close the scores are."""
    close = max(totals, default=0) - min(totals, default=0) < _FEW_POINTS
    return {"title": {"text": title}} | ({"dtick": 1} if close else {})


def _label(rule: Rule) -> str:
    """A value card is named by the colours that it scores, which its own title may not list."""
    return f"{rule.number}. {rule.effect.title() if rule.kind == 'value' else rule.title}"


def _room_for(figure: object) -> dict[str, int]:
    """The margin for a figure at the end of the longest bar, which on a phone has no other room."""
    return {"r": 7 * len(f" {figure} ")}


def _rule_worth(result: Result) -> Section:
    rules = result.rules.rules
    players = Counter(line.rule for score in result.values() for line in score.ledger)
    points = {r.number: sum(score.points(r.number) for score in result.values()) for r in rules}
    without = {
        rule.number: score_again(result, result.rules.without(rule.number))
        for rule in rules
        if rule.kind != "value"
    }
    deciding = [number for number, other in without.items() if other.winners != result.winners]
    top = max(rules, key=lambda rule: abs(points[rule.number]))
    text = f"Card {top.number} moved the most points: {signed(points[top.number])} in all. " + (
        f"Without card {listing(deciding, 'or')}, first place would have changed."
        if deciding
        else "Apart from those that set the basic values, no one card decided first place."
    )
    labels = [wrap(_label(rule), _LABEL_WIDTH, max_lines=2, placeholder="…") for rule in rules]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [" <br>".join(map(chart_text, lines)) for lines in labels],
        "x": list(points.values()),
        "hoverinfo": "x+y",
        "marker": {"color": [LOSS if n < 0 else GAIN for n in points.values()]},
    }
    figures = {  # always on the right, where they cannot run into the names
        "x": [max(0, n) for n in points.values()],
        "y": bars["y"],
        "mode": "text",
        "text": [
            f" {signed(n)}" if n else f" {counted(players[card], 'player')}" * bool(players[card])
            for card, n in points.items()
        ],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    low, high = min(0, *points.values()), max(1, *points.values())
    layout = {
        "xaxis": {"title": {"text": "Points in all"}, "range": [low, high + (high - low) / 4]},
        "margin": _room_for(signed(high)),
        "showlegend": False,
        "yaxis": {"type": "category", "autorange": "reversed", "dtick": 1, "ticksuffix": " "},
        "height": 90 + (14 + 10 * max(map(len, labels))) * len(rules),
    }
    instead = {number: winners(other) for number, other in without.items()}
    rows = [
        (_label(r), players[r.number], points[r.number], instead.get(r.number, "")) for r in rules
    ]
    columns = ("Card", "Players affected", "Points", "Winner without it")
    figure = {"data": [bars, figures], "layout": layout}
    return Section("What each rule was worth", text, columns, rows, figure)


def _rulings(result: Result) -> Section | None:
    rules = result.rules
    if not rules.switches:
        return None
    tables = {"As played": result}
    for name, sentence in rules.switches.items():
        on = not rules.rulings[name]
        tables[sentence if on else f"Not so: {sentence}"] = score_again(
            result, rules.with_rulings(**{name: on})
        )
    changed = [table for table in tables.values() if table.winners != result.winners]
    text = (
        f"Yes: {len(changed)} of the {counted(len(tables) - 1, 'other ruling')} would have."
        if changed
        else f"No: first place goes to {winners(result)} under each of them."
    )
    labels = ["As played", *(f"Ruling {chr(ord('A') + i)}" for i in range(len(tables) - 1))]
    contenders = [name for table in tables.values() for name in table.winners[:2]]
    contenders += [score.name for score in result.ranking[:3] if not score.eliminated]
    shown = list(dict.fromkeys(contenders))[: len(_PATTERNS)]
    if any(name not in shown for table in tables.values() for name in table.winners):
        text += f" The chart shows {counted(len(shown), 'player')}, and not every joint winner."
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": chart_text(shortened(name, 24)),
            "x": [table[name].total for table in tables.values()],
            "y": labels,
            "texttemplate": "%{x}",
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"pattern": {"shape": _PATTERNS[index], "fillmode": "overlay"}},
        }
        for index, name in enumerate(shown)
    ]
    layout = {
        "xaxis": {"title": {"text": "Score"}},
        "margin": _room_for(max(table.ranking[0].total or 0 for table in tables.values())),
        "yaxis": {"autorange": "reversed", "ticksuffix": " "},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "height": 120 + 26 * len(bars) * len(labels),
    }
    rows = [
        (label if table is result else f"{label}: {what}", winners(table), table.ranking[0].total)
        for label, (what, table) in zip(labels, tables.items(), strict=True)
    ]
    title = "Would another ruling have changed the winner?"
    figure = {"data": bars, "layout": layout}
    return Section(title, text, ("Ruling", "Winner", "Score"), rows, figure)


def _trading(result: Result, dealt: Mapping[str, Mapping[str, int]]) -> Section | None:
    start = haggle.score({n: dealt[n] for n in result if n in dealt}, result.rules, result.seed)
    pairs = {
        name: (before.total, after)
        for name, before in start.items()
        if before.total is not None and (after := result[name].total) is not None
    }
    if len(pairs) < 2:
        return None
    befores, afters = zip(*pairs.values(), strict=True)
    text = (
        f"{sum(after > before for before, after in pairs.values())} of {len(pairs)} players "
        "scored more than if nobody had traded (the dots above the line). The average went from "
        f"{average(befores)} to {average(afters)}."
    )
    if len(pairs) < len(start):
        text += " Players who were out, before or after, are not counted."
    ends = [min(befores), max(befores)]
    line = {"x": ends, "y": ends, "mode": "lines", "line": {"color": "#888", "dash": "dot"}}
    dots = {
        "x": befores,
        "y": afters,
        "text": [chart_text(name) for name in pairs],
        "mode": "markers",
        "marker": {"size": 12, "color": GAIN},
        "hoverinfo": "text+x+y",
    }
    layout = {
        "xaxis": score_axis("Score as dealt", befores),
        "yaxis": score_axis("Score as handed in", befores + afters),
        "showlegend": False,
    }
    gains = {name: after - before for name, (before, after) in pairs.items()}
    rows = [(name, *pairs[name], gain) for name, gain in Counter(gains).most_common()]
    columns = ("Player", "As dealt", "As handed in", "Gain")
    figure = {"data": [{**line, "hoverinfo": "skip"}, dots], "layout": layout}
    return Section("Did trading pay?", text, columns, rows, figure)
