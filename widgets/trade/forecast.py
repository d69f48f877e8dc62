"""What a trade would do to one seat's estimate."""

from typing import NamedTuple

from haggis_core.haggle import Hand
from haggis_core.haggle.market import Bundle, Notepad, SeatView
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


def forecast(view: SeatView, give: Bundle, get: Bundle, partner: int | None) -> Forecast | None:
    """Nothing unless the trade moves colour cards or is itself counted, and this seat can pay."""
    notepads = view.notepad, view.notepad_after(partner)
    if (give.cards == get.cards and notepads[0] is notepads[1]) or not view.cards.holds(give.cards):
        return None

    def rounded(notepad: Notepad, hand: Hand) -> int | None:
        estimate = notepad.estimate(hand)
        return None if estimate is None else round(estimate)

    sides = list(zip(notepads, (view.cards, view.cards - give.cards + get.cards), strict=True))
    return Forecast(
        Shift(*(rounded(notepad, notepad.best(hand)) for notepad, hand in sides)),
        Shift(*(rounded(notepad, capped(hand, view.caps)) for notepad, hand in sides)),
    )
