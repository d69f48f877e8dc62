"""Trading bots. A bot is given one seat's view, and keeps no memory beyond it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from haggis_core.haggle.market import bot_notes
from haggis_core.haggle.market.appraisal import AHEAD, Appraiser
from haggis_core.haggle.market.bundle import NEW, Bundle
from haggis_core.haggle.market.moves import Accept, Decline, HandIn, Move, Propose, Withdraw
from haggis_core.haggle.market.state import Offer
from haggis_core.haggle.market.view import SeatView, Trader

_OPEN_OFFERS = 2
_LAST_ROUND = 3  # after this many counter-offers it is yes or no
_PATIENCE = 4  # an offer is withdrawn once the room has made this many more per player
_SHORTLIST = 5
_NOVELTY = 8.0


class _Trade(NamedTuple):
    give: Bundle
    want: Bundle
    merit: float


@dataclass(frozen=True, slots=True)
class TradingBot:
    """Trades for whatever raises its own estimate, and pays for rules it has not seen.

    With ``trades_rules=False`` it deals in colour cards only, so its knowledge stays as dealt. It
    refuses nothing: with no move to make, ``answer`` and ``propose`` return ``None``.

    >>> from haggis_core.haggle.market import Market
    >>> market = Market.start(["You", "Fox bot"], seed=1).offer("You", "Fox bot", "new peek")
    >>> market = market.play(TradingBot().answer(market.view("Fox bot")))
    >>> market.view("You").history[-1].status
    'accepted'
    """

    seed: int = 0
    trades_rules: bool = True

    def answer(self, view: SeatView) -> Move | None:
        """Accept, counter or decline the oldest offer in the inbox, with a reason."""
        if not view.inbox or view.is_over:
            return None
        offer, rng = view.inbox[0], self._rng(view)
        judge = self._appraiser(view, offer.sender)
        if offer.id in view.obstacles:
            counter = self._counter_offer(view, offer, judge)
            return counter or Decline(view.seat, offer.id, bot_notes.cannot(view, offer))
        if not self.trades_rules and _involves_rules(offer):
            return Decline(view.seat, offer.id, "I only trade colours.")
        if not offer.want or judge.gain(offer.want, offer.give) > 0:
            return Accept(view.seat, offer.id, bot_notes.accepting(judge, offer, rng))
        counter = self._counter_offer(view, offer, judge)
        return counter or Decline(view.seat, offer.id, bot_notes.declining(judge, offer, rng))

    def propose(self, view: SeatView, to: int | None = None) -> Move | None:
        """Withdraw an offer that has gone stale, or make a new one (``to`` a seat, if given)."""
        if not view.playing or view.is_over:
            return None
        rng = self._rng(view)
        for offer in view.outbox:
            judge = self._appraiser(view, offer.receiver)
            ignored = view.clock - offer.id > _PATIENCE * max(len(view.partners), 8)
            if ignored or not judge.can_pay(offer.give) or judge.gain(offer.give, offer.want) <= 0:
                return Withdraw(view.seat, offer.id)
        partners = _free_partners(view, to)
        if not partners or len(view.outbox) >= _OPEN_OFFERS:
            return None
        partner = rng.choices(partners, _appeal(view, partners))[0].seat
        judge = self._appraiser(view, partner)
        ideas = sorted(self._ideas(view, judge, partner), key=lambda idea: -idea.merit)[:_SHORTLIST]
        if not ideas:
            return None
        give, want, _ = rng.choices(ideas, weights=[idea.merit for idea in ideas])[0]
        return Propose(view.seat, partner, give, want, bot_notes.proposing(give, want, rng))

    def hand_in(self, view: SeatView) -> Move:
        """Hold back whatever the rules seen say would hurt."""
        return HandIn(view.seat, view.notepad.best(view.cards))

    def _ideas(self, view: SeatView, judge: Appraiser, partner: int) -> Iterator[_Trade]:
        """Offers that would pay, weighted by how likely the partner is to like them."""
        made = (offer for offer in view.history if offer.receiver == partner)
        tried = {(offer.give, offer.want) for offer in made if offer.status != "accepted"}
        for give, want, appeal in self._possible_trades(view, judge):
            if (gain := judge.gain(give, want)) > judge.margin and (give, want) not in tried:
                yield _Trade(give, want, merit=gain * appeal)

    def _possible_trades(
        self, view: SeatView, judge: Appraiser
    ) -> Iterator[tuple[Bundle, Bundle, float]]:
        singles, mine = judge.wanted, judge.spare
        for give in mine:
            wants = [want for want in singles if want is not give]
            yield from ((give, want, 1.0) for want in wants)
            if judge.can_pay(two := Bundle(give.cards + give.cards)):
                yield from ((two, want, 1.2) for want in wants)
        if not self.trades_rules:
            return
        peek = Bundle(judge.nothing, peeks=(NEW,))
        if view.notepad.unseen:
            yield from ((give, peek, 1.0) for give in mine)
        if view.holds:
            yield from ((peek, want, 0.4) for want in singles)
        if view.holds and view.notepad.unseen:
            yield peek, peek, 3.0

    def _counter_offer(self, view: SeatView, offer: Offer, judge: Appraiser) -> Move | None:
        """The counter-offer that pays and is the smallest step from what was offered."""
        if offer.round >= _LAST_ROUND or len(view.outbox) > _OPEN_OFFERS:
            return None
        if not self.trades_rules and _involves_rules(offer):
            return None
        waiting = {(o.give, o.want) for o in view.outbox if o.receiver == offer.sender}
        options = [
            _Trade(give, want, merit=gain)
            for give, want in self._variations(view, offer, judge)
            if give and want and (give, want) not in waiting and judge.can_pay(give)
            if (gain := judge.gain(give, want)) > judge.margin
        ]
        if not options:
            return None
        give, want, _ = min(options, key=lambda option: option.merit)
        note = bot_notes.countering(view, offer, give, want)
        return Propose(view.seat, offer.sender, give, want, note, counters=offer.id)

    def _variations(
        self, view: SeatView, offer: Offer, judge: Appraiser
    ) -> Iterator[tuple[Bundle, Bundle]]:
        asked, offered = offer.want, offer.give
        if offer.id in view.obstacles and judge.can_pay(asked):
            return  # the trouble is on the other side, or with a rule that is not new
        for single in judge.singles:
            if asked.cards.holds(single.cards):
                less = asked.cards - single.cards
                yield replace(asked, cards=less), offered
                for other in judge.spare:
                    if other != single and not offered.cards.holds(other.cards):
                        yield replace(asked, cards=less + other.cards), offered
            elif offer.id not in view.obstacles and single in judge.wanted:
                yield asked, replace(offered, cards=offered.cards + single.cards)

    def _appraiser(self, view: SeatView, partner: int) -> Appraiser:
        temperament = random.Random(f"{self.seed} {view.seat}")
        return Appraiser(view, temperament.uniform(0.8, 1.4), partner)

    def _rng(self, view: SeatView) -> random.Random:
        return random.Random(f"{self.seed} {view.seat} {view.clock} {view.trades}")


def _free_partners(view: SeatView, to: int | None) -> list[Trader]:
    busy = {offer.other(view.seat) for offer in view.inbox + view.outbox}
    return [t for t in view.partners if t.seat not in busy and to in (None, t.seat)]


def _appeal(view: SeatView, partners: list[Trader]) -> list[float]:
    """How likely each is to be approached, given that a rule may make new partners pay or cost."""
    known, cards = next(iter(view.traded_with), None), view.cards.counts
    gain = view.notepad_after(None, AHEAD).worth(cards) - view.notepad_after(known, AHEAD).worth(
        cards
    )
    novelty = _NOVELTY ** ((gain > 0) - (gain < 0))
    return [
        _success_rate(view, it.seat) * (1 if it.seat in view.traded_with else novelty)
        for it in partners
    ]


def _success_rate(view: SeatView, partner: int) -> float:
    """The share of past offers with a partner that got anywhere, starting from a half."""
    past = [offer.status for offer in view.history if offer.other(view.seat) == partner]
    return (0.25 + past.count("accepted") + past.count("countered")) / (0.5 + len(past))


def _involves_rules(offer: Offer) -> bool:
    return any(side.rules or side.peeks for side in (offer.give, offer.want))
