"""What one rule card is worth knowing: the same envelopes are traded with it, and without."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.market import Market
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.rulesets.pipeline import Holding
from haggis_core.haggle.scoring.candidates import Seat, merit
from haggis_core.haggle.scoring.knowledge import believed

SWAPS = 4
_COLOURS = 3  # weighed on each side of a swap


class LastSeat:
    """The last seat of a finished game, given to a player who can see the others' final hands.

    A mind lacks one rule card, or under ``None`` knows them all.
    """

    def __init__(self, game: Market) -> None:
        rules, (*others, last) = game.rules, game.score().values()
        self._lowest = min(0, *(other.total or 0 for other in others))
        self._table = [(it.name, (it.hand.counts, it.hand.dealings)) for it in others]
        numbers = [rule.number for rule in rules.rules]
        self._minds = {n: believed(rules, set(numbers) - {n}) for n in (None, *numbers)}
        self._seats: dict[tuple[int | None, Dealings], Seat] = {}
        usual = last.hand.dealings
        quieter = tuple((name, number // 2) for name, number in usual)
        busier = tuple((name, number * 3 // 2 + 1) for name, number in usual)
        self._dealings = list(dict.fromkeys([usual, quieter, busier]))

    def losses(self, dealt: Counts) -> dict[int, int]:
        """What each mind loses against the one that knows all, from the same choice of hands."""
        hands = {hand for mind in self._minds for hand in self._search(mind, dealt)}
        choices = sorted(product(hands, self._dealings), key=self._distance(dealt))
        results = {}
        for mind in self._minds:
            chosen = max(choices, key=lambda choice: self._total(mind, choice))
            results[mind] = max(self._total(None, chosen), self._lowest)
        return {mind: int(results[None] - it) for mind, it in results.items() if mind is not None}

    def _distance(self, dealt: Counts) -> Callable[[Holding], tuple[int, int, Counts]]:
        """Of equal choices, a player takes the one that is least trouble."""
        return lambda choice: (
            self._dealings.index(choice[1]),
            sum(abs(a - b) for a, b in zip(choice[0], dealt, strict=True)),
            choice[0],
        )

    def _total(self, mind: int | None, choice: Holding) -> float:
        hand, dealings = choice
        if (mind, dealings) not in self._seats:
            rules = self._minds[mind]
            self._seats[mind, dealings] = Seat(
                rules.having(dealings), rules.counting(self._table, 0)
            )
        seat = self._seats[mind, dealings]
        return merit(seat.total(hand, seat.pipeline.cut(hand, "", 0)))

    def _search(self, mind: int | None, dealt: Counts) -> Iterator[Counts]:
        """The best hand that this mind sees after each swap, and after holding cards back."""

        def worth(hand: Counts) -> float:
            return self._total(mind, (hand, self._dealings[0]))

        hand = dealt
        yield hand
        for _ in range(SWAPS):
            yield (hand := max(_swapped(hand, worth), key=worth))
        while worth(fewer := max(_stepped(hand, -1), key=worth, default=hand)) > worth(hand):
            yield (hand := fewer)


def _stepped(hand: Counts, step: int) -> list[Counts]:
    return [changed(hand, colour, step) for colour, count in enumerate(hand) if count + step >= 0]


def _swapped(hand: Counts, worth: Callable[[Counts], float]) -> Sequence[Counts]:
    """The hand as it is, and after each promising swap of one card for another."""
    few = _COLOURS if len(hand) > 2 * _COLOURS else len(hand)
    fewer, more = (_stepped(hand, step) for step in (-1, 1))
    if few < len(hand):
        fewer, more = (heapq.nlargest(few, hands, key=worth) for hands in (fewer, more))
    pairs = product(fewer, more)
    return [hand, *(tuple(a + b - c for a, b, c in zip(*it, hand, strict=True)) for it in pairs)]
