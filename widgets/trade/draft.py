"""An offer while it is being put together on screen."""

from dataclasses import dataclass, replace

from haggis_core.errors import Refusal
from haggis_core.haggle import Hand
from haggis_core.haggle.market import Bundle, Offer, SeatView
from haggis_core.haggle.market.bundle import NEW

MOST_ASKED = 20  # cards of one colour


@dataclass(frozen=True)
class Draft:
    """``to`` is ``None`` until a partner is chosen; ``counters`` is the offer being answered."""

    give: Bundle
    want: Bundle
    to: int | None = None
    counters: int = 0

    @classmethod
    def blank(cls, view: SeatView, to: int | None) -> "Draft":
        """Nothing for nothing."""
        nothing = Bundle(view.cards - view.cards)
        return cls(nothing, nothing, to)

    @classmethod
    def answering(cls, view: SeatView, offer: Offer) -> "Draft":
        """An offer turned round, less whatever this seat does not hold."""
        asked = offer.want
        cards = Hand.of(view.cards.colours, tuple(map(min, asked.cards.counts, view.cards.counts)))
        rules = tuple(number for number in set(asked.rules) if number in view.holds)
        peeks = tuple(number for number in set(asked.peeks) if number in view.holds)
        return cls(Bundle(cards, rules, peeks), offer.give, offer.sender, offer.id)

    def with_card(self, view: SeatView, side: str, colour: str, step: int) -> "Draft":
        """One card more or fewer, as far as there are any."""
        bundle = self._side(side)
        if colour not in view.cards:
            raise Refusal("This game has no such colour.")
        most = view.cards[colour] if side == "give" else MOST_ASKED
        count = max(0, min(most, bundle.cards[colour] + (1 if step > 0 else -1)))
        cards = bundle.cards.add(colour, count - bundle.cards[colour])
        return self._with(side, replace(bundle, cards=cards))

    def with_rule(self, view: SeatView, side: str, number: int, peek: bool) -> "Draft":
        """Switch a peek or a rule card on or off. One replaces the other for the same rule."""
        bundle = self._side(side)
        if number not in (NEW, *view.notepad.seen, *view.notepad.unseen):
            raise Refusal("This game has no such rule card.")
        mine, other = (bundle.peeks, bundle.rules) if peek else (bundle.rules, bundle.peeks)
        mine = tuple(n for n in mine if n != number) if number in mine else (*mine, number)
        other = tuple(n for n in other if n != number)
        rules, peeks = (other, mine) if peek else (mine, other)
        return self._with(side, Bundle(bundle.cards, rules, peeks))

    def _side(self, side: str) -> Bundle:
        if side not in ("give", "want"):
            raise Refusal("An offer has two sides: what you give and what you want.")
        return self.give if side == "give" else self.want

    def _with(self, side: str, bundle: Bundle) -> "Draft":
        return replace(self, give=bundle) if side == "give" else replace(self, want=bundle)
