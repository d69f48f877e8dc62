"""A whole game in a few lines: where it turned, and what to work on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from haggis_core import drawing
from haggis_core.haggis import display, words
from haggis_core.haggis.bits import KEY_SHIFT
from haggis_core.haggis.bots.coach import betting
from haggis_core.haggis.bots.coach.facts import Facts, odds
from haggis_core.haggis.bots.coach.faults import HABITS
from haggis_core.haggis.bots.coach.judging import MISTAKE, is_in_points
from haggis_core.haggis.bots.coach.opinions import Judgement
from haggis_core.haggis.bots.coach.review import Review
from haggis_core.haggis.bots.master.stakes import win_chance
from haggis_core.haggis.round import Round
from haggis_core.text import counted

TURNING_POINTS = 3
_TURNS_A_GAME = 0.05  # of the chance of winning, however few points that is


class TurningPoint(NamedTuple):
    """``game.at(round, step)`` is the moment before a move, or the end of a round that swung."""

    round: int
    step: int
    swing: float  # in the seat's chance of winning the game
    text: str
    is_bet: bool = False  # whether it is the choice of a bet at that step, and not the move


class _Slip(NamedTuple):
    kind: str
    weight: float
    point: TurningPoint

    @property
    def is_serious(self) -> bool:
        return self.weight >= MISTAKE or self.point.swing <= -_TURNS_A_GAME


@dataclass(frozen=True, slots=True)
class Debrief:
    """Up to three turning points, in order of play, and one habit to work on."""

    turning_points: tuple[TurningPoint, ...]
    habit: str

    def _repr_html_(self) -> str:
        lines = (f"Round {point.round}: {point.text}" for point in self.turning_points)
        return drawing.panel(*map(display.line, (*lines, self.habit)))


def debrief(reviews: Sequence[Review], seed: int, names: Sequence[str]) -> Debrief:
    """The two costliest mistakes and the round that swung most, or more of either to make three."""
    numbered = list(enumerate(reviews, start=1))
    slips = [slip for number, review in numbered for slip in _slips(number, review, seed)]
    by_cost = sorted(slips, key=lambda slip: (not slip.is_serious, slip.point.swing))
    mistakes = [slip.point for slip in by_cost if slip.is_serious]
    rounds = [_swing(number, review.position, review.seat, names) for number, review in numbered]
    stretches = [point for number, review in numbered for point in _stretches(number, review)]
    others = [slip.point for slip in by_cost]
    ranked = dict.fromkeys([*mistakes[:2], *_largest(rounds), *others, *_largest(stretches)])
    return Debrief(tuple(sorted(list(ranked)[:TURNING_POINTS])), _habit(slips))


def _largest(points: Sequence[TurningPoint]) -> list[TurningPoint]:
    return sorted(points, key=lambda point: -abs(point.swing))


def _named(judgement: Judgement) -> str:
    return words.aside(judgement.move.raw >> KEY_SHIFT) if judgement.move.raw else "pass"


def _told(slip: Judgement) -> str:
    """The move is named once."""
    if slip.fault.deed:
        return f"Your move {slip.fault.deed}. In the end that {slip.cost}."
    return f"Your {_named(slip)} {slip.cost}. {slip.fault.text}".strip()


def _stretches(number: int, review: Review) -> Iterator[TurningPoint]:
    """From one decision to the next, for a game too short to have turned anywhere else."""
    for now, later in pairwise(review):
        before, after = now.chance or 0, later.best_chance or 0
        if odds(before) != odds(after) and not now.grade:
            change = f"your chance of winning the game from {odds(before)} to {odds(after)}"
            text = f"Your {_named(now)} was no clear mistake. What was played next took {change}."
            yield TurningPoint(number, now.step, after - before, text)


def _slips(number: int, review: Review, seed: int) -> Iterator[_Slip]:
    for each in review:
        if each.grade:
            swing = (each.chance or 0) - (each.best_chance or 0)
            point = TurningPoint(number, each.step, swing, _told(each))
            yield _Slip(each.fault.kind, each.weight, point)
    if (bet := betting.wager(review.position, review.seat, seed)) and bet.is_mistake:
        yield _bad_bet(number, bet)


def _bad_bet(number: int, bet: betting.Wager) -> _Slip:
    made, best = bet.worths[bet.amount], bet.worths[bet.advised]
    did = f"bet {bet.amount}" if bet.amount else "did not bet"
    would = f"would have bet {bet.advised}" if bet.advised else "would not have bet"
    chance = f"your chance of going out first was {bet.chance}"
    text = f"You {did} when {chance}. The coach {would}. {bet.exception}".strip()
    point = TurningPoint(number, bet.step, made.chance - best.chance, text, is_bet=True)
    loss = best.margin - made.margin if is_in_points(made, best) else best.score - made.score
    return _Slip("bet" if bet.amount > bet.advised else "no bet", loss, point)


def _swing(number: int, played: Round, seat: int, names: Sequence[str]) -> TurningPoint:
    points, first = [score.total for score in played.scores()], played.out[0]
    totals = [total + more for total, more in zip(played.totals, points, strict=True)]
    before, after = (win_chance(each, played.target, seat) for each in (played.totals, totals))
    facts = Facts(played.view(seat), names)
    who = "you" if first == seat else facts.name(first)
    bet = f" with a bet of {played.bets[first]}" * bool(played.bets[first])
    text = facts.sentence(f"{who} went out first{bet}, and scored {points[first]}")
    if max(totals) >= played.target and totals.count(max(totals)) == 1:
        winner = totals.index(max(totals))
        won = f", which {'you' if winner == seat else facts.name(winner)} won" * (winner != first)
        chance = f"When the round began, your chance of winning it was {odds(before)}."
        text += f" That ended the game{won}. {chance}"
    else:
        text += f" Your chance of winning the game went from {odds(before)} to {odds(after)}."
    return TurningPoint(number, len(played.log), after - before, text)


def _habit(slips: Sequence[_Slip]) -> str:
    if not slips:
        return "The coach found no clear mistake in this game, so there is no habit to mend."
    weights = Counter[str]()
    for slip in slips:
        weights[slip.kind] += round(slip.weight)
    kind, times = weights.most_common(1)[0][0], Counter(slip.kind for slip in slips)
    advice, did = HABITS[kind]
    often = {1: "once", 2: "twice"}.get(times[kind]) or counted(times[kind], "time")
    return f"{advice} In this game you {did} {often}."
