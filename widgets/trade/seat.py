"""One seat at the market: the actions and template values that solo and live play share."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from haggis_core.errors import Refusal
from haggis_core.haggle.market import Market, Offer, SeatView
from widgets.base import action
from widgets.trade.draft import Draft
from widgets.trade.forecast import forecast

Change = Callable[[Market, int], Market]

_OUT_OF_DATE = "That page was out of date, so nothing was changed. Please look again."


class TradingSeat:
    """No action names a seat: each acts for whichever seat the screen has established.

    ``view`` gives what that seat knows, ``change`` makes its moves, and ``trade`` makes those that
    need the clock to be running. Each may refuse.
    """

    def __init__(
        self,
        view: Callable[[], SeatView],
        change: Callable[[Change], None],
        trade: Callable[[Change], None],
    ) -> None:
        self._view, self._change, self._trade = view, change, trade
        self.clear()

    def clear(self) -> None:
        """Forget what belonged to the last game or seat."""
        self._draft: Draft | None = None
        self._choosing = False
        self._shown = (0, 0)  # the offer last asked for, and how many have been
        self._read: frozenset[int] | None = None
        self._before_sending: Sequence[Offer] | None = None  # the last dealing, when one was sent

    def context(self, view: SeatView, trading: bool) -> dict[str, object]:
        """What trade/table.html needs. Nothing here comes from outside the view."""
        if self._read is None and view.playing:
            self._read = frozenset(view.notepad.seen)
        if self._draft and self._draft.to not in (None, *(t.seat for t in view.partners)):
            self._draft = replace(self._draft, to=None, counters=0)
        return {
            "view": view,
            "trading": trading,
            "draft": self._draft if trading else None,
            "directory": sorted(view.partners, key=lambda trader: _in_order(trader.name)),
            "choosing": self._choosing,
            "shown": self._shown,
            "latest": _latest(view),
            "just_sent": bool(view.outbox) and view.history[-1:] == self._before_sending,
            "best_estimate": lambda: view.notepad.estimate(view.notepad.best(view.cards)),
            "learnt": [r for r in view.notepad.rules if r.number not in (self._read or ())],
            "estimate": view.notepad.estimate(view.handing_in),
            "outlook": partial(forecast, view),
        }

    @action
    def compose(self, to: int | None = None) -> None:
        """Open the offer builder, or change whom the offer is for."""
        view = self._view()
        self._draft = replace(self._draft or Draft.blank(view, to), to=to, counters=0)
        self._read = frozenset(view.notepad.seen)

    @action
    def show(self, offer: int) -> None:
        """Scroll to an offer. The inbox keeps its order, so that none slides under a finger."""
        self._shown = offer, self._shown[1] + 1

    @action
    def counter(self, offer: int) -> None:
        """Open the builder on an offer from the inbox."""
        view = self._view()
        found = next((each for each in view.inbox if each.id == offer), None)
        if found is None:
            raise Refusal("That offer is no longer open.")
        self._draft = Draft.answering(view, found)

    @action
    def pick_card(self, side: str, colour: str, step: int = 1) -> None:
        """Put a card into the offer, or take one out."""
        if self._draft:
            self._draft = self._draft.with_card(self._view(), side, colour, step)

    @action
    def pick_rule(self, side: str, number: int, peek: bool) -> None:
        """Put a peek or a rule card into the offer, or take it out."""
        if self._draft:
            self._draft = self._draft.with_rule(self._view(), side, number, peek)

    @action
    def discard(self) -> None:
        """Close the builder."""
        self._draft = None

    @action
    def send_offer(self, turn: int) -> None:
        """Send the draft. ``turn`` counts this seat's offers, so a repeat sends nothing."""
        draft = self._draft
        if draft is None or draft.to is None:
            return
        to = draft.to

        def send(market: Market, seat: int) -> Market:
            if market.players[seat].offers_made != turn:
                raise Refusal(_OUT_OF_DATE)
            if any(offer.id == draft.counters for offer in market.offers):
                return market.counter(seat, draft.counters, draft.give, draft.want)
            return market.offer(seat, to, draft.give, draft.want)

        self._trade(send)
        self._draft, self._before_sending = None, self._view().history[-1:]

    @action
    def accept(self, offer: int) -> None:
        """Take an offer."""
        seen = frozenset(self._view().notepad.seen)
        self._trade(lambda market, seat: market.accept(seat, offer))
        self._read = seen

    @action
    def decline(self, offer: int) -> None:
        """Turn an offer down."""
        self._change(lambda market, seat: market.decline(seat, offer))

    @action
    def withdraw(self, offer: int) -> None:
        """Take an offer back."""
        self._change(lambda market, seat: market.withdraw(seat, offer))

    @action
    def noted(self, number: int) -> None:
        """Put a newly learnt rule away in the notepad."""
        self._read = (self._read or frozenset()) | ({number} & set(self._view().notepad.seen))

    @action
    def choose(self, show: bool) -> None:
        """Open or close the choice of what to hand in."""
        self._choosing = show

    @action
    def hand_in(self, colour: str, step: int) -> None:
        """Hand in one card more, or one fewer."""

        def change(market: Market, seat: int) -> Market:
            player, name = market.players[seat], market.rules.colour(colour).name
            count = player.handing_in[name] + (1 if step > 0 else -1)
            if not 0 <= count <= player.cards[name]:
                return market
            return market.hand_in(seat, {**player.handing_in, name: count})

        self._change(change)

    @action
    def hand_in_all(self) -> None:
        """Hold nothing back."""
        self._change(lambda market, seat: market.hand_in(seat))

    @action
    def hand_in_best(self) -> None:
        """Hold back what the rules seen say would hurt."""
        view = self._view()
        best = view.notepad.best(view.cards)
        self._change(lambda market, seat: market.hand_in(seat, best))


def _latest(view: SeatView) -> list[Offer]:
    """The last dealing. Offers that others take back do not hide the answer to one's own."""
    telling = [it for it in view.history if it.status != "withdrawn" or it.sender == view.seat]
    answers = [it for it in telling[-1:] if it.sender == view.seat and it.status != "withdrawn"]
    return answers + [it for it in view.history[-1:] if it not in answers]


def _in_order(name: str) -> str:
    """Sorts as a person would look for it: É with E, and Table 2 before Table 10."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), plain)
