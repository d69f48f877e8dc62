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
from haggis_core.text import counted, shortened
from haggis_host.game import Game
from haggis_host.live_haggle import LiveHaggle
from haggis_host.paper.report import Section
from haggis_host.storage import Store

_FEWEST_FOR_A_TREND = 4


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
    text = "Nobody traded."
    if rows:
        secrets = sum(any(b.rules or b.peeks for b in (t.give, t.want)) for t in trades)
        busiest = max(everybody, key=lambda player: player.trades)
        text = (
            f"{counted(len(rows), 'trade')}, {secrets} of them with a rule card or a peek. "
            f"Nobody traded more than {busiest.name}, with {busiest.trades}."
        )
    columns = ("Trade", "Offered by", "Accepted by", "Gave", "Got")
    return Section(
        "Who traded with whom", text, columns, rows, _network(everybody, trades) if rows else None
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
        "mode": "markers+text",
        "text": [chart_text(player.name) for player in players],
        "textposition": [_outwards(x[player.seat], y[player.seat]) for player in players],
        "hovertext": [counted(player.trades, "trade") for player in players],
        "hoverinfo": "text",
        "marker": {"size": [9 + 3 * math.sqrt(p.trades) for p in players], "color": GOLD},
        "cliponaxis": False,
    }
    hidden = {"visible": False, "fixedrange": True}
    layout = {"xaxis": {**hidden, "range": [-1.5, 1.5]}, "yaxis": {**hidden, "range": [-1.2, 1.2]}}
    return {"data": [*lines, dots], "layout": {**layout, "showlegend": False}}


def _outwards(x: float, y: float) -> str:
    if abs(x) < 0.3:
        return "top center" if y > 0 else "bottom center"
    return "middle right" if x > 0 else "middle left"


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
        f"{statistics.fmean(more):.0f} points ({counted(len(more), 'player')}); "
        f"the others averaged {statistics.fmean(fewer):.0f} ({len(fewer)})."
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
        "mode": "markers+text" if len(scored) <= 12 else "markers",
        "textposition": "top center",
        "marker": {"size": 13, "color": GAIN},
        "hovertemplate": "%{text}: %{x} rules, %{y} points<extra></extra>",
        "cliponaxis": False,
    }
    layout = {
        "xaxis": {"title": {"text": "Rules seen"}, "dtick": 1},
        "yaxis": {"title": {"text": "Score"}},
    }
    return {"data": [dots], "layout": layout}


def _who(names: list[str]) -> str:
    return shortened(names[0], 24) if len(names) == 1 else counted(len(names), "player")
