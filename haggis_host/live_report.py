"""What a live game adds to the debrief: who traded with whom, and whether knowing paid."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from haggis_core.figures import GAIN, GOLD, chart_text
from haggis_core.haggle import Result
from haggis_core.haggle.market import Offer, Player
from haggis_core.text import counted, listing, shortened
from haggis_host.game import Game
from haggis_host.live_haggle import LiveHaggle
from haggis_host.paper.report import Section, average, score_axis
from haggis_host.storage import Store

_FEWEST_FOR_A_TREND = 4
_LONGEST_LABEL = 16
_MOST_LABELLED = 12


def sections(store: Store, game: Game, result: Result) -> list[Section]:
    """Nothing for a game on paper, or for one whose envelopes are still out."""
    market = LiveHaggle(store, game.id).market() if game.live else None
    if market is None or not market.is_over:
        return []
    players = [replace(p, name=game.renamed.get(p.name, p.name)) for p in market.players]
    return [_trades(players, market.trades), _knowledge(players, result)]


def _trades(everybody: list[Player], trades: Sequence[Offer]) -> Section:
    names = [player.name for player in everybody]
    rows = [
        (number, names[t.sender], names[t.receiver], t.give.words, t.want.words)
        for number, t in enumerate(trades, 1)
    ]
    text = _summary(everybody, trades)
    columns = ("Trade", "Offered by", "Accepted by", "Gave", "Got")
    return Section(
        "Who traded with whom", text, columns, rows, _network(everybody, trades) if rows else None
    )


def _summary(everybody: list[Player], trades: Sequence[Offer]) -> str:
    if not trades:
        return "Nobody traded."
    secrets = sum(any(b.rules or b.peeks for b in (t.give, t.want)) for t in trades)
    if len(trades) == 1:
        return f"1 trade, {'with' if secrets else 'without'} a rule card or a peek."
    most = max(player.trades for player in everybody)
    busiest = [player.name for player in everybody if player.trades == most]
    who = listing(busiest) if len(busiest) <= 3 else counted(len(busiest), "player")
    return (
        f"{len(trades)} trades, {secrets or 'none'} of them with a rule card or a peek. "
        f"{who} made the most: {most}{' each' if len(busiest) > 1 else ''}."
    )


def _network(everybody: list[Player], trades: Sequence[Offer]) -> dict[str, Any]:
    """The players in a ring, with a line for each pair that is as thick as their trade."""
    players = [player for player in everybody if player.playing or player.trades]
    angles = {p.seat: math.tau * place / len(players) for place, p in enumerate(players)}
    x = {seat: round(math.sin(angle), 3) for seat, angle in angles.items()}
    y = {seat: round(math.cos(angle), 3) for seat, angle in angles.items()}
    pairs = Counter(tuple(sorted((trade.sender, trade.receiver))) for trade in trades)
    lines = [
        {
            "x": [v for (a, b), n in pairs.items() if n == count for v in (x[a], x[b], None)],
            "y": [v for (a, b), n in pairs.items() if n == count for v in (y[a], y[b], None)],
            "mode": "lines",
            "line": {"width": min(1.5 * count, 12), "color": GAIN},
            "opacity": 0.55,
            "hoverinfo": "skip",
        }
        for count in sorted(set(pairs.values()))
    ]
    dots = {
        "x": list(x.values()),
        "y": list(y.values()),
        "mode": "markers",
        "hovertext": [f"{chart_text(p.name)}: {counted(p.trades, 'trade')}" for p in players],
        "hoverinfo": "text",
        "marker": {"size": [9 + 3 * math.sqrt(p.trades) for p in players], "color": GOLD},
        "cliponaxis": False,
    }
    hidden = {"visible": False, "fixedrange": True}
    labels = [
        _label(p.name, x[p.seat], y[p.seat]) | _outwards(x[p.seat], y[p.seat]) for p in players
    ]
    layout = {"xaxis": hidden, "yaxis": hidden, "annotations": labels, "showlegend": False}
    return {"data": [*lines, dots], "layout": layout}


def _label(name: str, x: float, y: float) -> dict[str, object]:
    """A name by a dot. Plotly widens the axes for an annotation, but cuts off a trace's text."""
    text = chart_text(shortened(name, _LONGEST_LABEL))
    return {"text": text, "x": x, "y": y, "showarrow": False, "borderpad": 7}


def _outwards(x: float, y: float) -> dict[str, object]:
    if abs(x) < 0.1:
        return {"yanchor": "bottom" if y > 0 else "top"}
    return {"xanchor": "left" if x > 0 else "right"}


def _knowledge(everybody: list[Player], result: Result) -> Section:
    players = [player for player in everybody if player.playing and player.name in result]
    players.sort(key=lambda player: result[player.name].rank)
    totals = {player.name: result[player.name].total for player in players}
    rows = [
        (p.name, len(p.seen), p.trades, "eliminated" if totals[p.name] is None else totals[p.name])
        for p in players
    ]
    scored = [(p, total) for p in players if (total := totals[p.name]) is not None]
    text = _verdict([len(p.seen) for p, _ in scored], [total for _, total in scored])
    if out := len(players) - len(scored):
        text += f" That leaves out {counted(out, 'eliminated player')}."
    columns = ("Player", "Rules seen", "Trades", "Score")
    return Section("Did knowing more rules pay?", text, columns, rows, _scatter(scored))


def _verdict(seen: list[int], totals: list[int]) -> str:
    if len(set(seen)) < 2:
        return "Everybody who scored had seen equally many rules, so this game cannot tell."
    middle = statistics.fmean(seen)
    more = [total for count, total in zip(seen, totals, strict=True) if count > middle]
    fewer = [total for count, total in zip(seen, totals, strict=True) if count <= middle]
    text = (
        f"Players who saw more than {counted(math.floor(middle), 'rule')} averaged "
        f"{average(more)} points ({counted(len(more), 'player')}); "
        f"the others averaged {average(fewer)} ({counted(len(fewer), 'player')})."
    )
    if len(seen) < _FEWEST_FOR_A_TREND or len(set(totals)) < 2:
        return f"{text} That is too little to show a trend."
    slope = statistics.linear_regression(seen, totals).slope
    return (
        f"{text} Each further rule went with {abs(slope):.1f} points "
        f"{'more' if slope >= 0 else 'fewer'} (correlation "
        f"{statistics.correlation(seen, totals):.2f}). One game is a small sample."
    )


def _scatter(scored: list[tuple[Player, int]]) -> dict[str, Any]:
    names: dict[tuple[int, int], list[str]] = {}
    for player, total in scored:
        names.setdefault((len(player.seen), total), []).append(player.name)
    dots = {
        "x": [seen for seen, _ in names],
        "y": [total for _, total in names],
        "text": [chart_text(_who(each)) for each in names.values()],
        "mode": "markers",
        "marker": {"size": 13, "color": GAIN},
        "hovertemplate": "%{text}: %{x} rules, %{y} points<extra></extra>",
        "cliponaxis": False,
    }
    labels = [_label(_who(names[spot]), *spot) | {"yanchor": "bottom"} for spot in _apart([*names])]
    layout = {
        "xaxis": {"title": {"text": "Rules seen"}, "dtick": 1},
        "yaxis": score_axis("Score", [total for _, total in scored]),
        "annotations": labels if len(scored) <= _MOST_LABELLED else [],
    }
    return {"data": [dots], "layout": layout}


def _apart(spots: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The dots with room for a name on a phone, the highest first. The table names everybody."""
    width, height = (max(axis) - min(axis) for axis in zip(*spots, (0, 0), strict=True))
    kept: list[tuple[int, int]] = []
    for x, y in sorted(spots, key=lambda spot: -spot[1]):
        if all(abs(x - a) > width / 4 or abs(y - b) > height / 10 for a, b in kept):
            kept.append((x, y))
    return kept


def _who(names: list[str]) -> str:
    return names[0] if len(names) == 1 else counted(len(names), "player")
