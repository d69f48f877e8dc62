"""Comparing plays on the same likely deals: the engine of the master and the coach."""

import random
from collections.abc import Iterator
from functools import cache
from statistics import fmean

from haggis_core.haggis import bits
from haggis_core.haggis.bots import solver
from haggis_core.haggis.bots.master.beliefs import Beliefs
from haggis_core.haggis.bots.master.mind import Ending, Liking, Mind
from haggis_core.haggis.bots.master.position import Position, after, holders
from haggis_core.haggis.bots.master.stakes import Stakes, Worth, mean
from haggis_core.haggis.bots.master.tells import told
from haggis_core.haggis.bots.search import difference
from haggis_core.haggis.bots.simple import club_play
from haggis_core.haggis.round import View

EFFORT = 10_000  # answers of the networks for one move: a budget of work, so that seeds reproduce
DEALS, TRIED = 384, 3  # the most deals for one move, and how many are tried for each that is kept
SHORTLIST, WITHIN = 6, 13.0  # the policy's favourites, if they are within so many points
DEPTH = 10  # moves that are played out; the critic errs less if asked half-way too
LONG_HAND = 8  # a rival's lead from more cards than this is too much work to play out
# With two players, each deal is solved exactly if so few cards are left and so few are hidden.
EXACT_CARDS, EXACT_HIDDEN, TINY, EXACT_DEALS = 12, 4, 8, 96
# In every second deal the rivals play as the club bot does, so that no plan rests on one style.
PLAIN_EVERY = 2
POLICY_SHARE, POLICY_DEALS = 0.3, 10  # the policy's say: a share, and as much as so many deals


class Search:
    """One seat's guesses at the hidden cards, and what each play leads to in them."""

    def __init__(self, view: View, chance: random.Random) -> None:
        self.view, self.mind, self.stakes = view, Mind(view.players), Stakes(view)
        self.beliefs = Beliefs(view, self.mind, chance)
        self.exact = view.players == 2 and _is_small(view)
        self._club_play = cache(club_play)
        self._solver = solver.Points(0)

    def deals(self, count: int) -> list[Position]:
        return self.beliefs.likely_deals(count, count * TRIED)

    def shortlist(self) -> list[Liking]:
        likings = self.mind.likings(self.beliefs.any_deal(), self.beliefs.tells)
        if self.exact:  # the policy errs most here, so none of its favourites is ruled out
            return likings[: len(likings) if sum(self.view.counts) <= TINY else SHORTLIST + 2]
        return [each for each in likings[:SHORTLIST] if each.points > likings[0].points - WITHIN]

    def best(self, effort: int = 1) -> int:
        """Race the shortlist over the same deals, dropping plays that fall clearly behind."""
        liked = {play: points for points, play in self.shortlist()}
        if len(liked) == 1:
            return next(iter(liked))
        scores: dict[int, list[float]] = {play: [] for play in liked}
        budget = self.mind.work + effort * EFFORT

        def rating(play: int) -> float:
            count = len(scores[play])
            trust = 1 / count if self.exact else POLICY_SHARE + POLICY_DEALS / count
            return fmean(scores[play]) + trust * liked[play]

        deals = self.deals(effort * (EXACT_DEALS if self.exact else DEALS))
        for number, deal in enumerate(deals, start=1):
            for play, column in scores.items():
                column.append(self.worth(deal, play, number).score)
            if number >= 18 and number % 6 == 0:
                leader = max(scores, key=rating)
                for play in [play for play in scores if play != leader]:
                    if rating(leader) - rating(play) > 2.5 * _doubt(scores[leader], scores[play]):
                        del scores[play]
            if len(scores) == 1 or self.mind.work > budget:
                break
        return max(scores, key=rating)

    def worth(self, deal: Position, play: int, number: int) -> Worth:
        """What a play leads to in the deal with this number."""
        line, plain = [], number % PLAIN_EVERY == 0
        for _, now in self.line(deal, play, plain=plain):
            line.append(now)
            if not self.exact and (len(line) == DEPTH or (not plain and self._is_long_lead(now))):
                break
        asked = line[-1:] if self.exact else [*line[DEPTH // 2 - 1 : -1][:1], line[-1]]
        return mean([self.stakes.worth(self.forecast(now), deal.bets) for now in asked])

    def forecast(self, position: Position) -> list[Ending]:
        if holders(position.hands) > 1:
            return self.mind.endings(position)
        return [Ending(1.0, position.first, list(position.banked[: position.players]))]

    def line(
        self, deal: Position, play: int, *, plain: bool = False
    ) -> Iterator[tuple[int, Position]]:
        """The play and each move after it, with the positions that they lead to."""
        now, tells = deal, self.beliefs.tells
        while True:
            each = list(tells)
            each[now.seat] = told(each[now.seat], now.pile.table, play)
            now, tells = after(now, play), (each[0], each[1], each[2])
            yield play, now
            if holders(now.hands) == 1:
                return
            if self.exact:
                play = self._solved(now)
            elif plain and now.seat != self.view.seat:
                play = self._plain(now)
            else:
                play = self.mind.likings(now, tells)[0].play

    def _is_long_lead(self, position: Position) -> bool:
        long = position.hands[position.seat].bit_count() > LONG_HAND
        return long and not position.pile.table and position.seat != self.view.seat

    def _plain(self, position: Position) -> int:
        hands, seat, pile = position.hands, position.seat, position.pile
        self.mind.work += hands[seat].bit_count() ** 2 // 8  # about what planning the hand costs
        rival = min(hand.bit_count() for other, hand in enumerate(hands) if hand and other != seat)
        wild_holders = sum(hand > bits.NUMBERS for hand in hands)
        return self._club_play(hands[seat], pile.table, pile.pot, rival, wild_holders)

    def _solved(self, position: Position) -> int:
        seat, pile = position.seat, position.pile
        points = self._solver.at_stake(bits.points(position.haggis) + sum(position.bets))
        known = points.positions
        play = points.best((position.hands[seat], position.hands[1 - seat], pile.table, pile.pot))
        self.mind.work += 1 + (points.positions - known) // 10
        return play


def _is_small(view: View) -> bool:
    hidden = view.counts[1 - view.seat] - len(view.wilds[1 - view.seat])
    return sum(view.counts) <= (EXACT_CARDS if hidden <= EXACT_HIDDEN else TINY)


def _doubt(first: list[float], second: list[float]) -> float:
    """The standard error of their gap. A few deals that all agree do not make it certain."""
    return difference(first, second)[1] + 6 / len(first)
