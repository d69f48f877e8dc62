"""The level in which the learner chooses a Haggle hand."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.learn import goals
from haggis_core.learn.haggle_table import ALL, Table, working
from haggis_core.learn.predicate import HAND, Goal, Handed, checked, describe
from haggis_core.learn.runner import Level, Step
from haggis_core.learn.scene import Feedback, Hint, Scene

MOST_SELECTIONS = 10_000


@dataclass(frozen=True, eq=False)
class Build(Level):
    """Choose Haggle cards from ``pool`` that meet the goal, under the rule ``cards`` listed.

    An action is a hand to hand in, or ``add blue`` or ``remove blue`` to adjust the draft, which
    starts empty or, with ``full``, as the whole pool.

    >>> level = Build("Score all you can.", pool="4w 1b", cards=[4])
    >>> level.start().hint().action
    '1b 3w'
    """

    kind = "build"
    _: KW_ONLY
    pool: str
    goal: Goal = goals.best
    rivals: Sequence[str] = ()
    cards: Sequence[int] = ALL
    full: bool = False

    @cached_property
    def _table(self) -> Table:
        return Table(self.rivals, self.cards)

    @cached_property
    def held(self) -> haggle.Hand:
        """The pool, as a hand."""
        return haggle.Hand(self.pool)

    @cached_property
    def _whole(self) -> haggle.Analysis:
        return self._table.analyse(self.held)

    @property
    def scene(self) -> Scene:
        return self._table.scene()

    def _handed(self, hand: haggle.Hand) -> Handed:
        return Handed(self._table.analyse(hand), self._whole)

    def nearest(self, draft: haggle.Hand) -> haggle.Hand:
        """The solution with the fewest changes from a draft. Raises `Refusal` if none is."""
        selections = sorted(
            product(*(range(count + 1) for count in self.held.counts)),
            key=lambda counts: sum(abs(a - b) for a, b in zip(counts, draft.counts, strict=True)),
        )
        for counts in selections:
            hand = haggle.Hand.of(self.held.colours, counts)
            if self.goal.test(self._handed(hand)):
                return hand
        raise Refusal(f"No choice from {self.held.words} can {self.goal.words}.")

    def begin(self) -> haggle.Hand:
        goal = checked(self.goal, HAND)
        if prod(count + 1 for count in self.held.counts) > MOST_SELECTIONS:
            raise Refusal(f"Its pool allows over {MOST_SELECTIONS:,} hands; use fewer cards.")
        draft = self.held if self.full else haggle.Hand()
        if goal.test(self._handed(draft)):
            raise Refusal(f"It starts solved: {draft.words} already meets the goal.")
        self.nearest(self._whole.best.hand)
        return draft

    def respond(self, state: haggle.Hand, action: str) -> Step:
        verb, _, colour = action.lower().partition(" ")
        step = {"add": 1, "remove": -1}.get(verb)
        hand = state.add(colour, step) if step else haggle.Hand(action)
        if not self.held.holds(hand):
            reason = f"You can hand in only cards that you hold: {self.held.words}."
            return Step(state, Feedback(False, reason, "haggle.handing_in"))
        if step:
            return Step(hand, None)
        handed = self._handed(hand)
        ledger = () if handed.seen.cut else working(handed.seen.score)
        fault = self.goal.fault(handed)
        feedback = fault or Feedback(True, describe(handed))
        clause = feedback.clause or self._clause(handed.seen)
        return Step(hand, replace(feedback, clause=clause, working=ledger), fault is None)

    def _clause(self, seen: haggle.Analysis) -> str:
        """The rule card that hurt the hand, or else the one that the level is about."""
        harm = [line.clause for line in seen.score.ledger if line.rule in ALL and line.points <= 0]
        return (*harm, *self.clauses, "haggle.handing_in")[0]

    def advise(self, state: haggle.Hand) -> Hint:
        target = self.nearest(state)
        gaps = {colour: target[colour] - state[colour] for colour in target}
        colour = max(gaps, key=lambda name: abs(gaps[name]))
        if gaps[colour]:
            closer = f"Try {'more' if gaps[colour] > 0 else 'fewer'} {colour} cards."
        else:
            closer = "That is it. Hand it in."
        nudge = self.nudge or "Read each rule card, and ask what one card more or fewer would do."
        return Hint((nudge, closer, f"Hand in {target.words}."), str(target))
