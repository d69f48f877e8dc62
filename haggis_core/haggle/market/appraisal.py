"""What a trade is worth to one seat, judged from its notepad alone."""

from statistics import fmean

from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import NEW, Bundle
from haggis_core.haggle.market.trading import shortfall
from haggis_core.haggle.market.view import SeatView

# Prices, in average cards.
_FIRST_PEEK = 1.6  # falls towards _LAST_PEEK as the notepad fills
_LAST_PEEK = 0.7
_SHOWING = 0.25  # showing a rule helps a rival
_OWNING = 0.3  # a rule card can be shown again and again
_SPARE_CARD = 0.2  # a card that scores nothing can still be traded
_MARGIN = 0.1
_CAUTION = 0.5  # while rules are unseen, a lopsided hand may run into one of them


class Appraiser:
    """Prices cards by the estimate that they lead to, and rules by how little is known."""

    def __init__(self, view: SeatView, curiosity: float = 1.0) -> None:
        notepad = view.notepad
        self.view = view
        self.nothing = view.cards - view.cards
        self._unit = max(1.0, fmean(abs(value) for value in notepad.guesses.values()))
        ignorance = len(notepad.unseen) / max(1, len(notepad.unseen) + len(notepad.rules))
        self._peek = curiosity * self._unit * (_LAST_PEEK + (_FIRST_PEEK - _LAST_PEEK) * ignorance)
        self._caution = _CAUTION * self._unit * ignorance
        self.singles = [Bundle(self.nothing.add(colour)) for colour in view.cards]
        self.margin = _MARGIN * self._unit

    def can_pay(self, bundle: Bundle) -> bool:
        """Whether this seat holds all of a bundle."""
        return not shortfall(self.view.cards, self.view.holds, bundle)

    def gain(self, give: Bundle, get: Bundle) -> float:
        """The points that this seat expects from a trade that it can pay for."""
        return self._card_gain(give.cards, get.cards) + self._rule_gain(give, get)

    def _card_gain(self, give: Hand, get: Hand) -> float:
        now, worth = self.view.cards.counts, self._worth
        piles = zip(now, give.counts, get.counts, strict=True)
        then = tuple(held - out + back for held, out, back in piles)
        return worth(then) - worth(now) + _SPARE_CARD * self._unit * (get.size - give.size)

    def news(self, bundle: Bundle) -> int:
        """How many rules in a bundle this seat has not seen."""
        numbers, unseen = bundle.rules + bundle.peeks, self.view.notepad.unseen
        return min(len(unseen), numbers.count(NEW) + len(set(numbers).intersection(unseen)))

    def _worth(self, counts: tuple[int, ...]) -> float:
        even = sum(counts) / len(counts)
        lopsided = sum((count - even) ** 2 for count in counts)
        return self.view.notepad.worth(counts) - self._caution * lopsided

    def _rule_gain(self, give: Bundle, get: Bundle) -> float:
        shown = _SHOWING * (len(give.peeks) + len(give.rules))
        owned = _OWNING * (len(get.rules) - len(give.rules))
        return self._peek * self.news(get) + self._unit * (owned - shown)
