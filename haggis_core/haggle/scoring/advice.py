"""Tries out what a rule card proposes for a hand, and puts into words only what holds."""

from collections.abc import Iterator
from itertools import islice, tee
from typing import NamedTuple

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.expressions.wording import spelt
from haggis_core.haggle.rulesets.kinds import Advice, Effect, Eliminate, Limit
from haggis_core.haggle.scoring.candidates import Seat, merit, parts
from haggis_core.haggle.scoring.results import total_words
from haggis_core.text import counted, listing

_MOST_TRIED = 6  # of the hands that one rule proposes
_MOST_SWAPPED = 2  # cards given up to stay within the hand limit


class Tip(NamedTuple):
    """A sentence, and the hand that it suggests, if it suggests one."""

    text: str = ""
    suggestion: Counts | None = None


class Change(NamedTuple):
    """From one hand to another."""

    colours: Palette
    before: Counts
    after: Counts

    @property
    def steps(self) -> list[int]:
        return [new - old for old, new in zip(self.before, self.after, strict=True)]

    @property
    def phrase(self) -> str:
        """``one more red card and two more blue cards``; nothing for a more involved change."""
        moved = [(colour, n) for colour, n in zip(self.colours, self.steps, strict=True) if n]
        if len(moved) > 2 or len({n > 0 for _, n in moved}) > 1:
            return ""
        return listing(
            f"{spelt(abs(n))} {'more' if n > 0 else 'fewer'} {colour.noun(abs(n))}"
            for colour, n in moved
        )

    def sentence(self, outcome: str) -> str:
        """The change and what it would do. Without an outcome, how many cards it moves."""
        if outcome and (phrase := self.phrase):
            return f"{phrase[0].upper()}{phrase[1:]} would {outcome}."
        orders = [
            f"{verb} {listing(cards)}"
            for verb, sign in (("add", 1), ("remove", -1))
            if (cards := self.colours.short_words([step * sign for step in self.steps]))
        ]
        distance = f"{counted(sum(map(abs, self.steps)), 'card')} away"
        return f"{f'To {outcome}' if outcome else distance}: {'; '.join(orders)}."


class Adviser:
    """Advises one hand at one seat. A suggestion has been scored there, and scores more."""

    def __init__(self, seat: Seat, colours: Palette, hand: Counts) -> None:
        self._seat, self._pipeline = seat, seat.pipeline
        self._colours, self._hand = colours, hand

    def tip(self, effect: Effect, advice: Advice, times: int) -> Tip:
        """What to say of a rule that has acted ``times`` times on the hand."""
        if self._gate_before(effect, self._hand):  # after a random cut no change is certain
            return Tip(_requirement(advice) if advice.warns else "")
        hands, tried = tee(islice(advice.hands, _MOST_TRIED))  # the first will often do
        if advice.warns:
            true = (hand for hand in hands if self._reaches(effect, advice, times, hand))
            sentences = (self._change(hand).sentence(advice.outcome) for hand in true)
            return Tip(next(sentences, _requirement(advice)))
        for proposed in hands:
            for hand in self._within_limit(proposed):
                if self._helps(hand) and self._reaches(effect, advice, times, hand):
                    return Tip(self._change(hand).sentence(advice.outcome), hand)
        nearest = next((hand for hand in tried if self._acts(effect, advice, times, hand)), None)
        if nearest is not None and not self._helps(nearest):
            return Tip(self._drawback(effect, advice, nearest))
        return Tip(_requirement(advice))

    def _change(self, hand: Counts) -> Change:
        return Change(self._colours, self._hand, hand)

    def _gate_before(self, effect: Effect, hand: Counts) -> Eliminate | Limit | None:
        """The rule that would put a hand out, or cut it, before ``effect`` sees it."""
        for gate in self._pipeline.effects:
            if gate.number == effect.number or not isinstance(gate, Eliminate | Limit):
                break
            if gate.stops(hand, self._pipeline.at):
                return gate
        return None

    def _within_limit(self, hand: Counts) -> Iterator[Counts]:
        """The hand, or if it is a little over the limit, the ways to make room, best first."""
        excess = sum(hand) - self._pipeline.room(hand)
        if excess <= 0:
            yield hand
        elif excess <= _MOST_SWAPPED:
            spare = tuple(
                0 if new > old else new for old, new in zip(self._hand, hand, strict=True)
            )
            options = [
                tuple(held - gone for held, gone in zip(hand, dropped, strict=True))
                for dropped in parts(spare, excess, excess)
            ]
            yield from sorted(options, key=lambda option: -merit(self._seat.total(option)))

    def _helps(self, hand: Counts) -> bool:
        if self._pipeline.over_limit(hand):
            return False
        return merit(self._seat.total(hand)) > merit(self._seat.total(self._hand))

    def _reaches(self, effect: Effect, advice: Advice, times: int, hand: Counts) -> bool:
        """Whether handing this in is certain to bring about the advice's outcome."""
        return not self._gate_before(effect, hand) and self._acts(effect, advice, times, hand)

    def _acts(self, effect: Effect, advice: Advice, times: int, hand: Counts) -> bool:
        """Whether this hand brings about the advice's outcome, if it gets as far as the rule."""
        if isinstance(effect, Eliminate):
            return effect.stops(hand, self._pipeline.at)
        walk = self._pipeline.walk(hand, self._seat.facts(hand))
        then = next(acted for step, _, acted, _ in walk if step.number == effect.number)
        return advice.reached(hand, then) if advice.reached else then > times

    def _drawback(self, effect: Effect, advice: Advice, hand: Counts) -> str:
        total = self._seat.total(self._hand)
        if gate := self._gate_before(effect, hand):
            harm = "force a random cut" if isinstance(gate, Limit) else "eliminate you"
            harm += f" (card {gate.number})"
        elif (then := self._seat.total(hand)) == total:
            harm = "not raise your score"
        else:
            harm = f"lower your score to {total_words(then)}"
        phrase = self._change(hand).phrase
        way = f"The nearest way to {advice.outcome or 'make this shape'}"
        return f"{way}{f' ({phrase})' if phrase else ''} would {harm}."


def _requirement(advice: Advice) -> str:
    return f"It would take {advice.need} to {advice.outcome}." if advice.need else ""
