"""The tab "Reveal": the rules one at a time, and the ranking as each moves it."""

import math
from typing import NamedTuple

from haggis_core.haggle import Result, Rule
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.text import counted, listing, signed
from haggis_host.paper.report import winners
from widgets.base import action
from widgets.desk.current import CurrentGame
from widgets.desk.tally import tally

#: More names than this cannot be read from the back of a room.
MOST_SHOWN = 36


class Standing(NamedTuple):
    """A row of the moving ranking. ``bar`` is a percentage."""

    key: int
    name: str
    total: int | None
    rank: int
    change: int
    touched: bool
    bar: int


def standings(result: Result, rule: Rule | None) -> list[Standing]:
    """The ranking once this rule has been applied, or the final one."""
    rows = result.standings(after=rule.number if rule else result.rules.order[-1])[:MOST_SHOWN]
    keys = {name: index for index, name in enumerate(result)}
    top = max([1, *(total or 0 for _, total, _ in rows)])
    found = []
    for name, total, rank in rows:
        lines = [line for line in result[name].ledger if rule and line.rule == rule.number]
        change, bar = sum(line.points for line in lines), 100 * max(0, total or 0) // top
        found.append(Standing(keys[name], name, total, rank, change, bool(lines), bar))
    return found


def effect(result: Result, rule: Rule) -> str:
    """What a rule card did to the table, in one sentence."""
    hit = [s for s in result.values() if any(line.rule == rule.number for line in s.ledger)]
    if not hit and rule.kind == "majority":
        return "Nobody wins it outright, so no score changes."
    if not hit:
        return "It changed nobody’s score."
    who = listing(s.name for s in hit) if len(hit) <= 2 else counted(len(hit), "player")
    if rule.kind == "eliminate":
        return f"{who} {'is' if len(hit) == 1 else 'are'} out."
    if rule.kind == "limit":
        lost = counted(sum(score.removed.size for score in hit), "card")
        return f"{who} lost {lost}{' in all' if len(hit) > 1 else ''}."
    points = sum(score.points(rule.number) for score in hit)
    gain = f"{signed(points)} {'for' if len(hit) == 1 else 'in all, for'} {who}."
    if isinstance(rule.effect, Value):  # its title may name only one of the colours that it scores
        colours = listing(result.rules.colours[index].name for index in rule.effect.scores)
        return f"Counting {colours}: {gain}"
    return gain


class Reveal:
    """The step of the reveal is in the database, so every window follows it."""

    def __init__(self, current: CurrentGame) -> None:
        self._current, self._games = current, current.games

    def context(self) -> dict[str, object]:
        game = self._current.require()
        order, step = game.rules.order, game.reveal_step or 0
        context: dict[str, object] = {"step": step if game.entries else 0, "steps": len(order)}
        if not context["step"]:
            return {**context, "warnings": tally(game).warnings}
        result = game.score()
        rule = game.rules.rule(order[step - 1]) if step <= len(order) else None
        rows = standings(result, rule)
        columns = 1 if len(rows) <= 10 else 2
        return {
            **context,
            "rule": rule,
            "effect": effect(result, rule) if rule else "",
            "standings": rows,
            "columns": columns,
            "height": math.ceil(len(rows) / columns),
            "result": result,
            "winners": winners(result),
        }

    @action
    def step(self, by: int) -> None:
        with self._games.store.write():
            game = self._current.require()
            step = min((game.reveal_step or 0) + by, len(game.rules.order) + 1)
            self._games.set_reveal_step(game.id, step if step > 0 and game.entries else None)
