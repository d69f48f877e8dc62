"""Levels that ask a question: predict, pick them all, or put in order."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from haggis_core.errors import NotationError, Refusal
from haggis_core.learn.question import Choice, Number, Option, Question, Ranking
from haggis_core.learn.runner import Level, Step
from haggis_core.learn.scene import Feedback, Hint, Scene
from haggis_core.text import listing, numeral, quoted

MOST_OPTIONS = 8


def _option(options: tuple[Option, ...], key: str) -> Option:
    for option in options:
        if option.key.casefold().split() == key.casefold().split():
            return option
    offered = listing((option.key for option in options), "or")
    raise NotationError(f"{quoted(key)} is not one of the answers. Choose {offered}.")


def _whole_number(text: str) -> int:
    plain = text.replace("−", "-").replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,6}(\.0*)?", plain):
        raise NotationError("Answer with a whole number, such as 12 or −3.")
    return int(plain.partition(".")[0])


@dataclass(frozen=True, eq=False)
class _Quiz(Level):
    #: The kinds of question that this kind of level can ask.
    suits: ClassVar[tuple[type, ...]]
    _: KW_ONLY
    question: Question[Any]

    @cached_property
    def asked(self) -> Any:
        """The question, worked out. Raises `Refusal` if it is faulty."""
        if not isinstance(self.question, Question):
            raise Refusal('Take the question from learn.ask, as in ask.score("3w").')
        return self.question.work_out()

    @property
    def scene(self) -> Scene:
        scene: Scene = self.asked.scene
        return scene

    @property
    def options(self) -> tuple[Option, ...]:
        """The answers on offer; none if the answer is a number."""
        return getattr(self.asked, "options", ())

    @property
    def right(self) -> list[Option]:
        """The options that the learner has to give."""
        return [option for option in self.options if option.feedback.ok]

    def begin(self) -> tuple[str, ...]:
        if not isinstance(self.asked, self.suits):
            needed = "Order" if isinstance(self.asked, Ranking) else "Predict"
            raise Refusal(f"This question belongs in {needed}, not in {type(self).__name__}.")
        if isinstance(self.asked, Number):
            return ()
        if not 2 <= len({o.key for o in self.options}) == len(self.options) <= MOST_OPTIONS:
            raise Refusal(f"It needs from 2 to {MOST_OPTIONS} options, all different.")
        if isinstance(self.asked, Choice) and len(self.right) in (0, len(self.options)):
            how_many = "All" if self.right else "None"
            raise Refusal(f"{how_many} of its options are right; it needs both sorts.")
        return ()

    def _point_at(self, option: Option, tried: tuple[str, ...]) -> Hint:
        steps = [self.nudge or "Check each answer against the rule, one at a time."]
        open_ = [o for o in self.options if not o.feedback.ok and o.key not in tried]
        if len(open_) > 1:
            steps.append(_ruling_out(open_[0], option))
        return Hint((*steps, f"Choose {option.name}."), option.key, (option.key,))


def _ruling_out(wrong: Option, right: Option) -> str:
    """That an option is wrong, and why, unless the reason would give the right one away."""
    denial, why = f"It is not {wrong.name}.", wrong.feedback.reason
    if why == right.feedback.reason:
        return denial
    repeats = f"not a {wrong.name.strip('“”')}".lower() in why.lower()
    return why if repeats else f"{denial} {why}"


@dataclass(frozen=True, eq=False)
class Predict(_Quiz):
    """Answer a question from ``learn.ask`` with a number, or with one of its options.

    >>> from haggis_core.learn import ask
    >>> level = Predict("What does this score?", question=ask.score("4w", cards=[4]))
    >>> level.start().act(20).feedback.clause
    'haggle.card.4'
    """

    kind = "predict"
    suits = (Number, Choice)

    def respond(self, state: tuple[str, ...], action: str) -> Step:
        if self.options:
            option = _option(self.options, action)
            return Step((*state, option.key), option.feedback, option.feedback.ok)
        guess, asked = _whole_number(action), self.asked
        if guess == asked.value:
            feedback = Feedback(True, asked.reason, asked.clause, asked.working)
        else:
            way = f"{numeral(guess)} is too {'high' if guess > asked.value else 'low'}."
            slip = asked.traps.get(guess, Feedback(False, asked.method, asked.clause))
            feedback = replace(slip, reason=f"{way} {slip.reason}")
        return Step((*state, str(guess)), feedback, feedback.ok)

    def advise(self, state: tuple[str, ...]) -> Hint:
        if self.options:
            return self._point_at(self.right[0], state)
        asked = self.asked
        terms = [numeral(line.points) for line in asked.working if line.points]
        sum_ = " + ".join(terms).replace("+ −", "− ")
        steps = (
            self.nudge,
            asked.method,
            f"Work out {sum_}." if len(terms) > 1 else "",
            f"The answer is {numeral(asked.value)}.",
        )
        return Hint(tuple(filter(None, steps)), str(asked.value))


@dataclass(frozen=True, eq=False)
class PickAll(_Quiz):
    """Find, one at a time, every right option of a question from ``learn.ask``.

    >>> from haggis_core.learn import ask
    >>> level = PickAll("Which are plays?", question=ask.playable("4r 4g", "4r 5r", "9b"))
    >>> level.start().act("4r 4g").act("9b").solved
    True
    """

    kind = "find"
    suits = (Choice,)

    def respond(self, state: tuple[str, ...], action: str) -> Step:
        option = _option(self.options, action)
        state = (*state, option.key)
        if not option.feedback.ok:
            return Step(state, option.feedback)
        left = sum(each.key not in state for each in self.right)
        tally = f"{left} more to find." if left else "That is all of them."
        reason = f"{option.feedback.reason} {tally}"
        return Step(state, replace(option.feedback, reason=reason), not left)

    def advise(self, state: tuple[str, ...]) -> Hint:
        return self._point_at(next(o for o in self.right if o.key not in state), state)


@dataclass(frozen=True, eq=False)
class Order(_Quiz):
    """Put the options of a question from ``learn.ask`` in order. The answer lists them all.

    >>> from haggis_core.learn import ask
    >>> level = Order("Lowest first.", question=ask.strength("K", "4r", "10g"))
    >>> level.start().act("4r, 10g, K").solved
    True
    """

    kind = "order"
    suits = (Ranking,)

    @property
    def right(self) -> list[Option]:
        return sorted(self.options, key=lambda option: option.rank)

    def begin(self) -> tuple[str, ...]:
        super().begin()
        for low, high in pairwise(self.right):
            if low.rank == high.rank:
                raise Refusal(f"It has no one order, because {low.key} and {high.key} tie.")
        if self.right == list(self.options):
            raise Refusal("Its options are in order already; list them shuffled.")
        return ()

    def respond(self, state: tuple[str, ...], action: str) -> Step:
        given = [_option(self.options, key) for key in action.split(",")]
        keys = tuple(option.key for option in given)
        if sorted(keys) != sorted(option.key for option in self.options):
            raise NotationError(f"Put all {len(self.options)} in order, each of them once.")
        for first, second in pairwise(given):
            if first.rank > second.rank:
                return Step(keys, self.asked.wrong(first, second))
        return Step(keys, Feedback(True, self.asked.reason, given[0].feedback.clause), True)

    def advise(self, state: tuple[str, ...]) -> Hint:
        order = self.right
        steps = (
            self.nudge or "Find the two ends first.",
            f"Start with {order[0].name}.",
            f"The order is: {'; '.join(option.name for option in order)}.",
        )
        keys = tuple(option.key for option in order)
        return Hint(steps, ", ".join(keys), keys)
