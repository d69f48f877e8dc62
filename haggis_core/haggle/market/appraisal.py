"""What a trade is worth to one seat, judged from its notepad alone."""

import operator
from collections.abc import Callable
from functools import cached_property, lru_cache
from statistics import fmean

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import NEW, Bundle
from haggis_core.haggle.market.notepad import Notepad
from haggis_core.haggle.market.trading import shortfall
from haggis_core.haggle.market.view import SeatView

# Prices, in average cards.
_FIRST_PEEK = 1.6  # falls towards _LAST_PEEK as the notepad fills
_LAST_PEEK = 0.7
_SHOWING = 0.25  # showing a rule helps a rival
_OWNING = 0.3  # a rule card can be shown again and again
_SPARE_CARD = 0.2  # a card that scores nothing can still be traded
_MARGIN = 0.1
AHEAD = 6  # trades that a bot expects to be able to make yet
_MOST_WEIGHED = 6  # colours, on each side of a trade
_CAUTION = 0.5  # while rules are unseen, a lopsided hand may run into one of them


class Appraiser:
    """Prices cards by the estimate that they lead to, and rules by how little is known."""

    def __init__(self, view: SeatView, curiosity: float, partner: int | None) -> None:
        notepad = view.notepad
        self.view = view
        self._after, self._later = view.notepad_after(partner), view.notepad_after(partner, AHEAD)
        self.nothing = view.cards - view.cards
        self._unit = max(1.0, fmean(abs(value) for value in notepad.guesses.values()))
        ignorance = len(notepad.unseen) / max(1, len(notepad.unseen) + len(notepad.rules))
        self._peek = curiosity * self._unit * (_LAST_PEEK + (_FIRST_PEEK - _LAST_PEEK) * ignorance)
        self._caution = _CAUTION * self._unit * ignorance
        self.singles = _singles(view.cards.colours)
        self.margin = _MARGIN * self._unit

    @cached_property
    def spare(self) -> list[Bundle]:
        """The single cards that the seat might give. Of many colours, those it would miss least."""
        held = [single for single in self.singles if self.can_pay(single)]
        return _best_few(held, lambda single: self._card_gain(single.cards, self.nothing))

    @cached_property
    def wanted(self) -> list[Bundle]:
        """The single cards that it might ask for. Of many colours, those that would help most."""
        return _best_few(self.singles, lambda single: self._card_gain(self.nothing, single.cards))

    def can_pay(self, bundle: Bundle) -> bool:
        """Whether this seat holds all of a bundle."""
        return not shortfall(self.view.cards, self.view.holds, bundle)

    def gain(self, give: Bundle, get: Bundle) -> float:
        """The points that this seat expects from a trade that it can pay for."""
        return self._card_gain(give.cards, get.cards) + self._rule_gain(give, get)

    def _card_gain(self, give: Hand, get: Hand) -> float:
        now = self.view.cards.counts
        piles = zip(now, give.counts, get.counts, strict=True)
        then = tuple(held - out + back for held, out, back in piles)
        gain = self._worth(then, self._after) - self._worth_now
        return gain + _SPARE_CARD * self._unit * (get.size - give.size)

    def news(self, bundle: Bundle) -> int:
        """How many rules in a bundle this seat has not seen."""
        numbers, unseen = bundle.rules + bundle.peeks, self.view.notepad.unseen
        return min(len(unseen), numbers.count(NEW) + len(set(numbers).intersection(unseen)))

    @cached_property
    def _worth_now(self) -> float:
        """Less a share of any prize that is a few trades away, to which this trade is a step."""
        pads = self.view.notepad, self._after, self._later
        now, after, later = (self._worth(self.view.cards.counts, notepad) for notepad in pads)
        return now - (max(later - now, 0) / AHEAD if after == now else 0)

    def _worth(self, counts: Counts, notepad: Notepad) -> float:
        even = sum(counts) / len(counts)
        lopsided = sum([(count - even) ** 2 for count in counts])
        many = len(counts) >= _MOST_WEIGHED
        worth = self._rough_worth(counts, notepad) if many else notepad.worth(counts)
        return worth - self._caution * lopsided

    def _rough_worth(self, counts: Counts, notepad: Notepad) -> float:
        """It weighs holding back only what it would hold back now, and what it has just got."""
        now = self.view.cards.counts
        kept = tuple(max(n - gone, 0) for n, gone in zip(counts, self._held_back, strict=True))
        before = tuple(
            min(n, old - gone) for n, old, gone in zip(counts, now, self._held_back, strict=True)
        )
        estimates = [notepad.estimate_counts(hand) for hand in {counts, kept, before}]
        return max((it for it in estimates if it is not None), default=0.0)

    @cached_property
    def _held_back(self) -> Counts:
        now = self.view.cards.counts
        return tuple(map(operator.sub, now, self.view.notepad.pared(now)))

    def _rule_gain(self, give: Bundle, get: Bundle) -> float:
        shown = _SHOWING * (len(give.peeks) + len(give.rules))
        owned = _OWNING * (len(get.rules) - len(give.rules))
        return self._peek * self.news(get) + self._unit * (owned - shown)


@lru_cache(maxsize=8)
def _singles(colours: Palette) -> list[Bundle]:
    nothing = Hand.of(colours, (0,) * len(colours))
    return [Bundle(nothing.add(name)) for name in colours.names]


def _best_few(singles: list[Bundle], gain: Callable[[Bundle], float]) -> list[Bundle]:
    if len(singles) <= _MOST_WEIGHED:
        return singles
    return sorted(singles, key=gain, reverse=True)[: _MOST_WEIGHED - 2]
