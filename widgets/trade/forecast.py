"""What a trade would do to one seat's estimate."""

from typing import NamedTuple

from haggis_core.haggle import Hand
from haggis_core.haggle.market import Bundle, SeatView
from haggis_core.haggle.market.state import capped


class Shift(NamedTuple):
    """An estimate before and after. ``None`` stands for elimination."""

    before: int | None
    after: int | None

    @property
    def gain(self) -> int:
        """Above 0 for a change for the better, and below 0 for the worse."""
        if self.after is None:
            return -1
        return 1 if self.before is None else self.after - self.before


class Forecast(NamedTuple):
    """With the ``best`` cards handed in each time, and with what is held back ``as_set`` now."""

    best: Shift
    as_set: Shift


def forecast(view: SeatView, give: Bundle, get: Bundle) -> Forecast | None:
    """Nothing unless the trade moves colour cards, and this seat can pay."""
    if give.cards == get.cards or not view.cards.holds(give.cards):
        return None

    def rounded(hand: Hand) -> int | None:
        estimate = view.notepad.estimate(hand)
        return None if estimate is None else round(estimate)

    hands = view.cards, view.cards - give.cards + get.cards
    return Forecast(
        Shift(*(rounded(view.notepad.best(hand)) for hand in hands)),
        Shift(*(rounded(capped(hand, view.caps)) for hand in hands)),
    )
