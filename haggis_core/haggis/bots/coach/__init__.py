"""Hints, bet advice and reviews, judged only on what a seat could know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import overload

from haggis_core.haggis import display, words
from haggis_core.haggis.bots import advice, expert
from haggis_core.haggis.bots.base import chance_for
from haggis_core.haggis.bots.planner import Plan, plan
from haggis_core.haggis.bots.search import Search, difference
from haggis_core.haggis.cards import Move, PlayLike, plays_html
from haggis_core.haggis.public import Event
from haggis_core.haggis.round import Round, View

DEALS = 96  # fresh deals on which a move is compared with the coach's own
NOISE = 2.5  # standard errors within which the coach says nothing
GRADES = (("blunder", 15), ("mistake", 8), ("inaccuracy", 3))  # and the points lost that earn them
LINE = 6


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, the reason for it, and the hand split into plays (the hinted one first)."""

    move: Move
    reason: str
    plan: Plan

    def _repr_html_(self) -> str:
        return plays_html(self.reason, self.plan.plays)


@dataclass(frozen=True, slots=True)
class BetAdvice:
    """The chance of going out first, and the bet that it justifies."""

    chance: float
    amount: int
    reason: str

    def _repr_html_(self) -> str:
        return display.note(self.reason)


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move beside the coach's own. Values are the seat's expected final margin in points.

    Where the gap is within sampling noise, ``loss`` is 0 and ``grade``, ``reason`` and ``line``
    are empty.
    """

    step: int  # Round.at(step) is the position before the move
    move: Move
    best: Move
    value: float
    best_value: float
    loss: float = 0.0
    grade: str = ""
    reason: str = ""
    line: tuple[Event, ...] = ()  # how play could go after ``best``, in one typical guessed deal

    def _repr_html_(self) -> str:
        return display.note(self.reason or "The coach finds nothing clearly better.")


@dataclass(frozen=True, slots=True)
class Coach:
    """The expert's search, put into words. The same seed and view give the same advice.

    >>> position = Round.from_hands(["2r 7r 8r 9r", "6b"])
    >>> Coach().hint(position.view(0)).move
    <Move 7r 8r 9r = seq:1x3:9>
    """

    seed: int = 0

    def hint(self, view: View) -> Hint:
        """The expert's move, and why. Raises `IllegalMove` when it is not this seat's turn."""
        move = expert.Expert(self.seed).choose(view)
        first = (move.combination,) if move.combination else ()
        split = Plan((*first, *plan(view.hand - move.cards).plays))
        return Hint(move, f"{words.sentence(advice.action(move))} {advice.why(view, move)}", split)

    def bet_advice(self, view: View) -> BetAdvice:
        """The chance of going out first, and what to bet on it."""
        chance, allowed = expert.first_out_chance(view, self.seed), view.check_bet(view.seat)
        amount = expert.bet_for(chance) if allowed else 0
        verdict = {
            0: "A bet needs clearly better than even odds, so do not bet.",
            15: "That is enough for a little bet of 15.",
            30: "That is enough for a big bet of 30.",
        }[amount]
        odds = f"Against equal players you go out first {advice.odds(chance)} of the time."
        if view.exits:  # who is first out is no longer a matter of odds
            return BetAdvice(chance, amount, allowed.reason)
        return BetAdvice(chance, amount, f"{odds} {verdict if allowed else allowed.reason}")

    def judge(self, view: View, move: PlayLike) -> Judgement:
        """Compare a move with the hint, on fresh deals. Raises as `View.move` does."""
        made, step = view.move(move), len(view.log)
        search = Search(view, chance_for(view, f"judge {self.seed}"))
        if view.must_give:  # either gift leaves the giver's margin the same
            value = fmean(
                search.deal().give(~made.raw).finish().margin(view.seat) for _ in range(DEALS)
            )
            return Judgement(step, made, best=made, value=value, best_value=value)
        best = expert.Expert(self.seed).choose(view)
        worlds = [search.deal() for _ in range(DEALS)]
        ours = [search.result(world, best.raw) for world in worlds]
        theirs = ours if made == best else [search.result(world, made.raw) for world in worlds]
        gap, error = difference(ours, theirs)
        grade = next((name for name, points in GRADES if gap >= points), "")
        plain = Judgement(step, made, best, value=fmean(theirs), best_value=fmean(ours))
        if not grade or gap <= NOISE * error:
            return plain
        typical = min(range(DEALS), key=lambda deal: abs(ours[deal] - plain.best_value))
        line = search.line(worlds[typical], best.raw, LINE)
        reason = advice.criticism(view, made, best, gap)
        return replace(plain, loss=gap, grade=grade, reason=reason, line=line)

    def warning(self, view: View, move: PlayLike) -> Judgement | None:
        """The judgement of a move, if it is a blunder. Raises as `View.move` does."""
        if len(view.legal_moves()) == 1:
            view.move(move)
            return None
        judgement = self.judge(view, move)
        return judgement if judgement.grade == "blunder" else None

    def review(self, position: Round, seat: int) -> Review:
        """A seat's decisions, each judged on what it saw then. Raises `Refusal` for a bad seat."""
        position.rules.checked_seat(seat)
        decisions, before = [], position.at(0)
        for event in position.log:
            own_move = None if before.must_give or event.seat != seat else event.move
            if own_move and len(before.legal_moves()) > 1:
                decisions.append((before.view(seat), own_move))
            before = before.apply(event)
        return Review(self, decisions)


class Review(Sequence[Judgement]):
    """Judgements in order of play. Each is worked out when it is first asked for."""

    def __init__(self, coach: Coach, decisions: Sequence[tuple[View, Move]]) -> None:
        self._coach, self._decisions = coach, decisions
        self._judged: dict[int, Judgement] = {}

    def __len__(self) -> int:
        return len(self._decisions)

    @overload
    def __getitem__(self, index: int) -> Judgement: ...
    @overload
    def __getitem__(self, index: slice) -> list[Judgement]: ...
    def __getitem__(self, index: int | slice) -> Judgement | list[Judgement]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index not in self._judged:
            self._judged[index] = self._coach.judge(*self._decisions[index])
        return self._judged[index]

    def to_frame(self) -> display.DataFrame:
        """One row for each decision."""
        rows = (
            [j.step, str(j.move), j.value, j.loss, j.grade, str(j.best), j.reason] for j in self
        )
        return display.frame(["step", "move", "value", "loss", "grade", "best", "reason"], rows)

    def _repr_html_(self) -> str:
        rows = ([j.move.name, f"{j.value:+.0f}", j.grade, j.reason] for j in self)
        return display.table("Review", ["Move", "Expected margin", "Grade", "Coach"], rows)
