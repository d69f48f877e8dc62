"""An imagined round: one guess at the hidden cards, played to the end at speed.

`Round` is the authority on the rules. This is its bare arithmetic, without logs or checks, and
the tests hold the two to the same scores. A bombed trick goes as under the tournament rule.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from haggis_core.haggis import bits
from haggis_core.haggis.bits import BOMB, KEY_SHIFT
from haggis_core.haggis.bots.planner import Split
from haggis_core.haggis.bots.policy import CARD_BAND, POT_BAND, WILD_BAND, Context, Option, Policy
from haggis_core.haggis.public import Public, table_of
from haggis_core.haggis.scoring import PER_CARD, bet_points

OptionCache = dict[tuple[Split, int, int], list[Option]]


class World:
    """A mutable position. The worlds of one search share a ``cache`` of options."""

    def __init__(
        self,
        state: Public,
        splits: Sequence[Split],
        haggis: int,
        policies: Mapping[int, Policy],
        cache: OptionCache,
    ) -> None:
        self.splits, self.haggis = list(splits), bits.points(haggis)
        self.policies, self.cache = policies, cache
        self.bets, self.seat, self.passes = state.bets, state.to_act, state.passes
        self.live = state.players - len(state.exits)
        self.first = state.exits[0].seat if state.exits else -1
        self.points = list(state.captured)
        for seat, cards in state.exits:
            self.points[seat] += PER_CARD * cards
        self.pot, self.table = state.trick_points, table_of(state)
        self.owner = state.trick[-1].seat if state.trick else 0
        self.bomb_taker = state.trick[-2].seat if len(state.trick) > 1 else self.owner - 1

    def copy(self) -> World:
        twin = object.__new__(World)
        twin.splits, twin.points, twin.haggis = self.splits[:], self.points[:], self.haggis
        twin.policies, twin.cache, twin.bets = self.policies, self.cache, self.bets
        twin.seat, twin.passes, twin.live = self.seat, self.passes, self.live
        twin.pot, twin.table, twin.first = self.pot, self.table, self.first
        twin.owner, twin.bomb_taker = self.owner, self.bomb_taker
        return twin

    def options(self) -> list[Option]:
        split = self.splits[self.seat]
        key = (split, self.table, self.live)
        found = self.cache.get(key)
        if found is None:
            found = self.cache[key] = self.policies[self.live].options(split, self.table)
        return found

    def context(self) -> Context:
        """The open facts that the policy weighs."""
        right, left = self.splits[self.seat - 1].hand, self.splits[self.seat - 2].hand
        if self.live == 2:
            nearest = strongest = right or left
            seating = 0 if self.first < 0 else 1 if self.splits[self.owner].hand else 2
        else:
            right_is_nearer = right.bit_count() < left.bit_count()
            nearest, strongest = right if right_is_nearer else left, max(right, left)
            seating = 2 * self.passes + right_is_nearer
        cards, wilds = CARD_BAND[nearest.bit_count()], WILD_BAND[strongest >> bits.WILD_SHIFT]
        return not self.table, cards, wilds, POT_BAND[self.pot], seating

    def score(self, option: Option) -> int:
        row = self.policies[self.live].row(self.context())
        return option.base + row[option.style] + row[option.remainder]

    def choice(self) -> Option:
        """The option with the highest score, without a call for each."""
        options = self.options()
        best = options[0]
        if len(options) > 1:
            row, top = self.policies[self.live].row(self.context()), -(10**9)
            for option in options:
                score = option.base + row[option.style] + row[option.remainder]
                if score > top:
                    best, top = option, score
        return best

    def step(self, play: int, after: Split) -> None:
        """Make a play or pass, leaving the seat to act with ``after``."""
        seat, splits = self.seat, self.splits
        splits[seat] = after
        if play:
            self.bomb_taker = self.owner if self.table else seat - 1
            self.owner, self.table, self.passes = seat, play >> KEY_SHIFT, 0
            self.pot += bits.points(play)
            if not after.hand:
                self._go_out()
        else:
            self.passes += 1
            if self.passes + bool(splits[self.owner].hand) == self.live:
                self._capture()
                seat = self.owner - 1
        seat = (seat + 1) % len(splits)
        while not splits[seat].hand:
            seat = (seat + 1) % len(splits)
        self.seat = seat

    def give(self, seat: int) -> World:
        """Settle a trick that the seat to act has won with a bomb."""
        self.bomb_taker = seat
        self._capture()
        while not self.splits[self.seat].hand:
            self.seat = (self.seat + 1) % len(self.splits)
        return self

    def finish(self) -> World:
        """Let the policy play every seat to the end."""
        while self.live > 1:
            option = self.choice()
            self.step(option.play, option.after)
        self.points[self.first] += self.haggis + bits.points(max(self.splits).hand)
        if any(self.bets):
            for seat, won in enumerate(bet_points(self.bets, self.first)):
                self.points[seat] += won
        return self

    def margin(self, seat: int) -> float:
        return margin(self.points, seat)

    def _capture(self) -> None:
        self.points[self.bomb_taker if self.table > BOMB else self.owner] += self.pot
        self.pot = self.table = self.passes = 0

    def _go_out(self) -> None:
        largest = max([split.hand.bit_count() for split in self.splits])
        self.points[self.seat] += PER_CARD * largest
        self.live -= 1
        if self.first < 0:
            self.first = self.seat
        if self.live == 1:
            self._capture()


def margin(points: Sequence[float], seat: int) -> float:
    """A seat's points less the average of the others'."""
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)
