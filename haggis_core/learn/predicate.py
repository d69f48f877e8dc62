"""A goal is a predicate that can say why it failed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from haggis_core import haggis, haggle
from haggis_core.errors import Refusal
from haggis_core.haggis import words
from haggis_core.learn.scene import Feedback, does
from haggis_core.text import numeral, quoted

PLAY, ROUND, HAND = "a Haggis play", "a Haggis round", "a Haggle hand"


class Played(NamedTuple):
    """What a goal for a play is tested on: a legal move, and the position before it."""

    move: haggis.Move
    position: haggis.Round

    @property
    def cards(self) -> haggis.Hand:
        """The cards played; none for a pass."""
        return self.move.cards

    @property
    def left(self) -> haggis.Hand:
        """The cards still in hand after the move."""
        return self.position.hands[0] - self.cards

    @property
    def others(self) -> tuple[haggis.Combination, ...]:
        """Everything that could have been played."""
        return self.position.hands[0].plays(self.position.table)


class Handed(NamedTuple):
    """What a goal for a Haggle hand is tested on: the hand at its table, and all that was held."""

    seen: haggle.Analysis
    pool: haggle.Analysis

    @property
    def certain(self) -> int | None:
        """The total; for a hand over the limit, after the unluckiest cut."""
        return self.seen.cut.low if self.seen.cut else self.seen.total


def describe(subject: Played | Handed | haggis.Round) -> str:
    """What happened, in a sentence."""
    if isinstance(subject, Played):
        play = subject.move.combination
        return f"That is a {words.aside(play.key)}." if play else "You passed."
    if isinstance(subject, haggis.Round):
        return f"{does(subject.out[0], 'go')} out first."
    if subject.certain is None:
        return subject.seen.score.ledger[-1].text
    if cut := subject.seen.cut:
        chance = f"from {cut.low} to {cut.high}" if cut.low != cut.high else cut.low
        return f"After the random cut, that hand scores {chance}."
    return f"That hand scores {numeral(subject.certain)}."


@dataclass(frozen=True)
class Goal:
    """A condition on an answer. Combine goals with ``&`` (and), ``|`` (or) and ``~`` (not).

    Combining goals about different kinds of answer raises `Refusal`.

    >>> from haggis_core.learn import goals
    >>> (goals.shape("run") & ~goals.uses("K")).words
    'play a run and not use the K'
    """

    words: str  # completes "You must …"
    test: Callable[[Any], bool] = field(repr=False)
    about: str = ""
    clause: str = ""
    why: Callable[[Any], str] = field(default=describe, repr=False)
    parts: tuple[Goal, ...] = field(default=(), repr=False)

    def fault(self, subject: Any) -> Feedback | None:
        """Why the answer falls short, or None if it does not."""
        if self.parts:
            return next(filter(None, (part.fault(subject) for part in self.parts)), None)
        if self.test(subject):
            return None
        return Feedback(False, f"{self.why(subject)} You must {self.words}.", self.clause)

    def __and__(self, other: Goal) -> Goal:
        about = checked(other, self.about).about or self.about
        both = f"{self.words} and {other.words}"
        return Goal(both, lambda it: self.test(it) and other.test(it), about, parts=(self, other))

    def __or__(self, other: Goal) -> Goal:
        about = checked(other, self.about).about or self.about
        either = f"{self.words} or {other.words}"
        return Goal(either, lambda it: self.test(it) or other.test(it), about, self.clause)

    def __invert__(self) -> Goal:
        opposite = f"not {self.words}" if not self.parts else f"not both {self.words}"
        return Goal(opposite, lambda it: not self.test(it), self.about, self.clause)

    def __bool__(self) -> bool:
        raise TypeError("Combine goals with &, | and ~, not with and, or and not.")


def checked(goal: Goal, about: str) -> Goal:
    """The goal itself. Raises `Refusal` unless it is one that suits this kind of answer."""
    if not isinstance(goal, Goal):
        raise Refusal(
            f'Take the goal from learn.goals, as in goals.shape("pair"), not {quoted(goal)}.'
        )
    if about and goal.about not in ("", about):
        raise Refusal(f"The goal “{goal.words}” is about {goal.about}, not {about}.")
    return goal
