"""Comparing moves on the same sampled deals: the engine of the expert."""

import random
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import CARDS, KEY_SHIFT, PASS
from haggis_core.haggis.bots import planner, policy, solver
from haggis_core.haggis.bots.planner import Split
from haggis_core.haggis.bots.world import OptionCache, World
from haggis_core.haggis.public import table_of
from haggis_core.haggis.round import View

SHORTLIST = 8
EXACT_CARDS = 8  # with two players and no more cards than this, each deal is solved exactly
EFFORT = 12_000  # cards played out for one decision: a budget of work, so that seeds reproduce
MAX_DEALS = 160
TRUST = 70.0  # points, over all deals together, by which a move must beat the policy's own choice


class Search:
    """One seat's guesses at the hidden cards, and what each move leads to in them."""

    def __init__(self, view: View, chance: random.Random) -> None:
        self.view, self._chance = view, chance
        self.exact = view.players == 2 and sum(view.counts) <= EXACT_CARDS
        self._unseen = list(bits.each(view.unseen.mask))
        self._own = planner.split(view.hand.mask)
        self._splits_after: dict[int, Split] = {PASS: self._own}
        self._options: OptionCache = {}
        self._solvers: dict[int, solver.Points] = {}
        policies = {players: policy.trained(players) for players in range(2, view.players + 1)}
        splits = [self._own] * view.players
        self._root = World(view, splits, haggis=0, policies=policies, cache=self._options)

    def deal(self) -> World:
        """Share the unseen cards among the other hands and the Haggis."""
        view, world = self.view, self._root.copy()
        cards = sorted(self._unseen, key=lambda _: self._chance.random())
        for seat, wilds in enumerate(view.wilds):
            if seat != view.seat:
                hidden = view.counts[seat] - len(wilds)
                world.splits[seat] = planner.split(sum(cards[:hidden]) | wilds.mask)
                del cards[:hidden]
        world.haggis = bits.points(sum(cards[: 8 if view.players == 2 else 3]))
        if len(self._options) > 3000:
            self._options.clear()
        return world

    def start(self, world: World, play: int) -> World:
        """A copy of the world in which the play has been made."""
        if play not in self._splits_after:
            self._splits_after[play] = planner.split(self._own.hand & ~play)
        world = world.copy()
        world.step(play, self._splits_after[play])
        return world

    def result(self, world: World, play: int) -> float:
        """The seat's final margin if it makes this play in this world."""
        seat = self.view.seat
        if not self.exact:
            return self.start(world, play).finish().margin(seat)
        stake = world.haggis + sum(world.bets)
        if stake not in self._solvers:
            self._solvers[stake] = solver.Points(stake)
        position = (self._own.hand, world.splits[1 - seat].hand, world.table, world.pot)
        return world.margin(seat) + self._solvers[stake].after(play, position)

    def shortlist(self) -> list[int]:
        """The policy's favourites, best first, then other moves that leave a cheap split."""
        hand, table = self._own.hand, table_of(self.view)
        passing = [PASS] if table else []
        out = generate.whole(hand, table)
        if out and not self.exact:
            return [out]
        plays = generate.sensible(hand, table)
        world = self.deal()
        liked = [option.play for option in sorted(world.options(), key=world.score, reverse=True)]
        if self.exact:
            return list(dict.fromkeys([*liked, *plays, *passing]))
        plays.sort(key=lambda play: _total_cost(play, self._own.without(play & CARDS)))
        plays = sorted(plays[:24], key=lambda p: _total_cost(p, planner.split(hand & ~p)))
        chosen: dict[tuple[int, int], int] = {}
        for play in (*liked[:5], *passing, *plays):
            after = planner.split(hand & ~play)
            chosen.setdefault((play >> KEY_SHIFT, after.cost()), play)
        return list(chosen.values())[:SHORTLIST]

    def best(self) -> int:
        """Race the shortlist over the same deals, dropping moves that fall clearly behind."""
        plays = self.shortlist()
        results: dict[int, list[float]] = {play: [] for play in plays}
        budget, cards = EFFORT, sum(self.view.counts)

        def total(play: int) -> float:
            return sum(results[play]) + TRUST * (play == plays[0] and not self.exact)

        for deals in range(1, MAX_DEALS + 1):
            if len(results) == 1 or budget <= 0:
                break
            world = self.deal()
            for play, column in results.items():
                column.append(self.result(world, play))
            budget -= cards * (len(results) + self.view.players - 1)
            if deals >= 12 and deals % 4 == 0:
                leader = results[max(results, key=total)]
                results = {
                    p: c for p, c in results.items() if c is leader or _still_close(leader, c)
                }
        return max(results, key=total)

    def first_out_share(self, deals: int) -> float:
        worlds = (self.deal() for _ in range(deals))
        if self.view.must_give:
            worlds = (world.give(world.bomb_taker) for world in worlds)
        return fmean(world.finish().first == self.view.seat for world in worlds)


def _total_cost(play: int, after: Split) -> int:
    return planner.play_cost(play >> KEY_SHIFT) + after.cost()


def _still_close(leader: Sequence[float], other: Sequence[float]) -> bool:
    gap, error = difference(leader, other)
    return gap < 1.8 * error or (not error and len(other) < 32)


def difference(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """The mean of paired differences, and its standard error."""
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    mean = fmean(gaps)
    return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
