"""Even out a deal by swapping single cards between envelopes, which keeps the deck as it is."""

import random
from itertools import permutations
from statistics import median
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.rulesets.pipeline import Facts, Pipeline

_TRIALS = 2400


class _Unfairness(NamedTuple):
    eliminated: int
    variance: int  # of the scores, scaled to a whole number


def even_out(hands: list[Counts], pipeline: Pipeline, rng: random.Random) -> list[Counts]:
    """Climb towards a table where nobody is eliminated and the scores vary least."""
    # Before anybody has traded, a rule on trades says nothing about the envelopes.
    rules = [effect for effect in pipeline.effects if not effect.dealings]
    table = _Table(hands, Pipeline(rules, pipeline.values, pipeline.all_count))
    for _ in range(_TRIALS + 20 * len(hands)) if len(hands) > 1 else ():
        if table.unfairness == (0, 0):
            break
        table.try_swap(rng)
    if table.unfairness.eliminated:
        raise NotationError(
            "No fair deal was found: with these rules somebody starts eliminated. "
            "Deal without the fair option, or change the rules."
        )
    return table.hands


class _Table:
    """The hands so far, rescored after each swap without visiting hands that it cannot affect."""

    def __init__(self, hands: list[Counts], pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.hands = list(hands)
        self.swaps = list(permutations(range(len(pipeline.values)), 2))
        self.known: dict[tuple[Counts, Facts], int | None] = {}
        self.censuses = pipeline.census((self._kept(hand), ()) for hand in hands)
        self.facts = pipeline.facts(self.censuses)
        self.totals = [self._total(hand, self.facts) for hand in hands]
        self.unfairness = _unfairness(self.totals)

    def _kept(self, hand: Counts) -> Counts:
        return self.pipeline.cut(hand, "", 0)

    def _total(self, hand: Counts, facts: Facts) -> int | None:
        if (hand, facts) not in self.known:
            kept = self._kept(hand)
            out = self.pipeline.eliminator(hand, kept)
            self.known[hand, facts] = None if out else self.pipeline.total(kept, facts)
        return self.known[hand, facts]

    def _put(self, seat: int, hand: Counts) -> None:
        old, new = self._kept(self.hands[seat]), self._kept(hand)
        for census, effect in zip(self.censuses, self.pipeline.table_steps.values(), strict=True):
            census[effect.measure(old, self.pipeline.at)] -= 1
            census[effect.measure(new, self.pipeline.at)] += 1
        self.hands[seat] = hand

    def _outlier(self, rng: random.Random) -> int:
        """An eliminated player, or the one farthest from the middle among a few."""
        if self.unfairness.eliminated:
            return rng.choice([seat for seat, total in enumerate(self.totals) if total is None])
        totals = [total or 0 for total in self.totals]
        middle = median(totals)
        few = rng.sample(range(len(totals)), 1 + len(totals) // 10)
        return max(few, key=lambda seat: abs(totals[seat] - middle))

    def try_swap(self, rng: random.Random) -> None:
        """Swap two cards between two players, and swap them back if that is less fair."""
        a, b = self._outlier(rng), rng.randrange(len(self.hands))
        give, take = rng.choice(self.swaps)
        first, second = self.hands[a], self.hands[b]
        if a == b or not first[give] or not second[take]:
            return
        self._put(a, changed(changed(first, give, -1), take, 1))
        self._put(b, changed(changed(second, give, 1), take, -1))
        facts, totals = self.pipeline.facts(self.censuses), list(self.totals)
        for seat in (a, b) if facts == self.facts else range(len(totals)):
            totals[seat] = self._total(self.hands[seat], facts)
        unfairness = _unfairness(totals)
        if unfairness <= self.unfairness or 0 < unfairness.eliminated == self.unfairness.eliminated:
            self.facts, self.totals, self.unfairness = facts, totals, unfairness
        else:
            self._put(a, first)
            self._put(b, second)


def _unfairness(totals: list[int | None]) -> _Unfairness:
    scores = [total for total in totals if total is not None]
    variance = len(scores) * sum(s * s for s in scores) - sum(scores) ** 2
    return _Unfairness(len(totals) - len(scores), variance)
