"""Guessing the hidden cards from what the other players have done."""

import random
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import exp

from haggis_core.haggis import bits
from haggis_core.haggis.bots.master.mind import Mind, Told
from haggis_core.haggis.bots.master.position import NOBODY, Pile, Position, Three
from haggis_core.haggis.bots.master.tells import Tells, told
from haggis_core.haggis.public import Public, table_of
from haggis_core.haggis.round import View
from haggis_core.haggis.scoring import PER_CARD

# The reader learned from the master's own play. Others play differently, so it is trusted in part.
TRUST = 0.8
SILENT = Tells(0, 0, 0, 0)


def decisions(state: Public) -> Iterator[tuple[int, int, int]]:
    """Each play or pass so far: the seat, the key that it had to beat, and what it did."""
    tricks = (*(trick.turns for trick in state.tricks), state.trick)
    leads = (not place for turns in tricks for place in range(len(turns)))
    table = 0
    for seat, move, _ in state.log:
        if move is not None and move.raw >= 0:
            yield seat, 0 if move.raw and next(leads) else table, move.raw
            table = move.raw >> bits.KEY_SHIFT or table


def tells_of(state: Public) -> Told:
    """What each seat has given away so far."""
    tells = [SILENT] * 3
    for seat, table, play in decisions(state):
        tells[seat] = told(tells[seat], table, play)
    return tells[0], tells[1], tells[2]


def _three(values: list[int] | tuple[int, ...]) -> Three:
    return values[0], values[1], sum(values[2:])


def position_of(state: Public, hands: list[int], haggis: int) -> Position:
    """A trick that waits to be given away goes as under the tournament rule."""
    seat, banked = state.to_act, list(state.captured)
    for who, cards in state.exits:
        banked[who] += PER_CARD * cards
    pile = Pile(0, 0, seat, seat, 0)
    if state.trick:
        owner, play = state.trick[-1]
        before = state.trick[-2].seat if state.trick[1:] else (owner - 1) % state.players
        taker = before if play.is_bomb else owner
        pile = Pile(table_of(state), state.trick_points, owner, taker, state.passes)
    first = state.exits[0].seat if state.exits else NOBODY
    held, bets = _three(hands), _three(state.bets)
    return Position(state.players, seat, held, haggis, bets, pile, first, _three(banked))


class Beliefs:
    """Deals that agree with one seat's view."""

    def __init__(self, view: View, mind: Mind, chance: random.Random) -> None:
        self._view, self._mind, self._chance = view, mind, chance
        self._unseen = list(bits.each(view.unseen.mask))
        self._hidden = {
            seat: view.counts[seat] - len(wilds)
            for seat, wilds in enumerate(view.wilds)
            if seat != view.seat
        }
        self._shown = [wilds.mask for wilds in view.wilds]
        self._shown[view.seat] = view.hand.mask
        self._open = position_of(view, self._shown, 0)
        self.tells = tells_of(view)

    def any_deal(self) -> Position:
        """One in which every way to share the unseen cards is as likely as any other."""
        draw, hands = self._chance.random, self._shown[:]
        cards = sorted(self._unseen, key=lambda _: draw())
        for seat, count in self._hidden.items():
            hands[seat] |= sum(cards[:count])
            del cards[:count]
        haggis = sum(cards[: 8 if len(hands) == 2 else 3])
        return self._open._replace(hands=_three(hands), haggis=haggis)

    def weights(self, deals: list[Position]) -> list[float]:
        """How likely each deal is, beside the likeliest."""
        fits, fit = [0.0] * len(deals), cache(self._mind.fit)
        for rival, hidden in self._hidden.items():
            if hidden and (self.tells[rival] != SILENT or self._view.bets[rival]):
                known = self._mind.evidence(deals[0], rival, self.tells[rival], sum(self._unseen))
                fits = [
                    f + fit(deal.hands[rival], known) for f, deal in zip(fits, deals, strict=True)
                ]
        best = max(fits)
        return [exp(TRUST * (each - best)) for each in fits]

    def likely_deals(self, count: int, tried: int) -> list[Position]:
        """So many deals, drawn by their weights from ``tried`` random ones, in random order."""
        deals = [self.any_deal() for _ in range(tried)]
        edges, start = list(accumulate(self.weights(deals))), self._chance.random()
        drawn = [deals[bisect(edges, (start + n) / count * edges[-1])] for n in range(count)]
        return sorted(drawn, key=lambda _: self._chance.random())
