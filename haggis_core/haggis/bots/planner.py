"""Splitting a hand into few, strong plays.

Every play has a cost: about 10 for one that needs a lead and will not win it back, and less the
likelier it is to win a trick. Wilds kept free and bombs have negative costs. The planner tries
every way of taking runs and number bombs out of the hand, and groups what is left by rank.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from haggis_core.haggis import bits, display, generate, words
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, NUMBERS, OF_RANK, WILDS
from haggis_core.haggis.cards import Cards, playable
from haggis_core.haggis.combinations import Combination
from haggis_core.text import counted, listing

# By the number of cards, then by rank from 2 to 10.
_SET_COSTS = (
    (0, 0, 0, 0, 0, 0, 0, 0, 0),
    (11, 11, 10, 10, 10, 9, 6, 3, 1),
    (11, 10, 10, 9, 9, 7, 3, 0, -6),
    (10, 9, 8, 7, 6, 3, -1, -6, -10),
    (7, 6, 5, 4, 3, 1, -2, -7, -11),
    (5, 4, 3, 2, 1, -1, -4, -8, -12),
)
# By the free wilds: none, J, Q, J Q, K, J K, Q K, J Q K.
_WILD_COSTS = (0, -9, -10, -21, -11, -23, -25, -37)

_Runs = list[tuple[int, int, int, int]]  # number cards, wilds needed, cost, key


class Split(NamedTuple):
    """A hand as runs and number bombs, and ``loose`` cards: sets by rank, and free wilds."""

    hand: int
    loose: int
    runs: tuple[int, ...]

    def plays(self) -> list[int]:
        """Everything but the free wilds."""
        groups = ((rank, self.loose & cards) for rank, cards in OF_RANK.items())
        sets = [bits.key_of(g.bit_count(), 1, rank) << KEY_SHIFT | g for rank, g in groups if g]
        return sets + list(self.runs)

    def cost(self) -> int:
        runs = sum(play_cost(run >> KEY_SHIFT) for run in self.runs)
        return runs + _sets_cost(self.loose) + _WILD_COSTS[self.loose >> 45]

    def without(self, cards: int) -> "Split":
        """Take cards out without planning again: any run that loses one falls apart."""
        hand, loose, runs = self
        if cards & ~loose:
            loose |= sum(run & CARDS for run in runs if run & cards)
            runs = tuple([run for run in runs if not run & cards])
        return Split(hand ^ cards, loose ^ cards, runs)


@cache
def play_cost(key: int) -> int:
    width, length, rank = bits.parts(key)
    if key > BOMB:
        return -14 if rank == 1 else -18
    if length == 1:
        return _SET_COSTS[min(width, 5)][min(rank, 10) - 2]
    return 12 - max(0, rank - 4) - (width * length - 3) // 2 - 3 * (width > 1 and rank > 7)


@cache
def _group_costs() -> tuple[list[int], ...]:
    """The cost of loose cards, looked up three ranks (fifteen bits) at a time."""
    costs = [[_SET_COSTS[cards.bit_count()][rank] for cards in range(32)] for rank in range(9)]
    return tuple(
        [a + b + c for a in costs[low + 2] for b in costs[low + 1] for c in costs[low]]
        for low in (0, 3, 6)
    )


def _sets_cost(mask: int) -> int:
    low, middle, high = _group_costs()
    return low[mask & 32767] + middle[mask >> 15 & 32767] + high[mask >> 30 & 32767]


def run_cores(hand: int, width: int, length: int, wilds: int) -> dict[int, int]:
    """The number cards of each run that needs at most so many wilds, with its highest key."""
    size = width * length
    needed = size - wilds
    return {
        held: key
        for area, key in generate.rectangles(width, length, hand & bits.YELLOW > 0)
        if (held := hand & area).bit_count() >= needed
        and (
            key & 15 <= 10
            or generate.wild_choices(hand & WILDS, size - held.bit_count(), width, key & 15)
        )
    }


def _candidates(hand: int) -> _Runs:
    """Runs and bombs worth planning for."""
    wilds = (hand & WILDS).bit_count()
    bombs = [(play & CARDS, play >> KEY_SHIFT) for play in generate.bombs(hand & NUMBERS)]
    found = [(cards, 0, play_cost(key), key) for cards, key in bombs]
    for width in range(1, 5):
        for length in range(generate.shortest(width), 10):
            size = width * length
            cores = run_cores(hand, width, length, min(wilds, 1 if size < 6 else 2))
            found += [(c, size - c.bit_count(), play_cost(k), k) for c, k in cores.items()]
            if not cores and (size > 5 or width > 1 or wilds < 2):
                break
    return found


@lru_cache(maxsize=1024)
def split(hand: int) -> Split:
    """The cheapest way to split a hand. Runs get the lowest wilds."""
    low, middle, high = _group_costs()
    wilds = list(bits.each(hand & WILDS))
    wild_costs = [_WILD_COSTS[sum(wilds[used:]) >> 45] for used in range(len(wilds) + 1)]
    best_cost = 1000
    best: _Runs = []

    def search(left: int, used: int, cost: int, taken: _Runs, open_: _Runs) -> None:
        nonlocal best_cost, best
        total = cost + low[left & 32767] + middle[left >> 15 & 32767] + high[left >> 30]
        if total + wild_costs[used] < best_cost:
            best_cost, best = total + wild_costs[used], taken
        for index, run in enumerate(open_, start=1):
            cards, spent = run[0], used + run[1]
            spare = min(len(wilds), 2) - spent
            rest = [r for r in open_[index:] if r[1] <= spare and not r[0] & cards]
            search(left ^ cards, spent, cost + run[2], [*taken, run], rest)

    search(hand & NUMBERS, 0, 0, [], _candidates(hand))
    runs = []
    for cards, needed, _, key in best:
        cards |= sum(wilds[:needed])
        del wilds[:needed]
        runs.append(_highest_reading(cards, key) << KEY_SHIFT | cards)
    return Split(hand, hand ^ sum(run & CARDS for run in runs), tuple(runs))


def _highest_reading(cards: int, key: int) -> int:
    """A run may reach less high with the wilds that it was given than with the best in hand."""
    if key & 15 <= 11:
        return key
    return max(other for other in generate.keys(cards) if other >> 4 == key >> 4)


@dataclass(frozen=True, slots=True)
class Plan:
    """A hand split into plays, weakest first. Wilds that no run needs are kept together, last.

    >>> plan("2r 3r 4r 4g 9g 9b K").text
    'Four plays: run of three (2 to 4), single 4, pair of 9s and single K.'
    """

    plays: tuple[Combination, ...]

    @property
    def text(self) -> str:
        if not self.plays:
            return "No cards are left."
        count = counted(len(self.plays), "play").split()[1]
        names = listing(words.aside(play.key) for play in self.plays)
        return words.sentence(f"{words.NUMBER_WORDS[len(self.plays)]} {count}: {names}")

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return display.plays(self.text, self.plays)


def plan(hand: Cards) -> Plan:
    """Split a hand into few plays, keeping its wilds free unless a run repays them."""
    mask = playable(hand).mask
    if whole := generate.keys(mask):
        return Plan((Combination(whole[-1] << KEY_SHIFT | mask),))
    parts = split(mask)
    plays = sorted(parts.plays(), key=lambda play: -play_cost(play >> KEY_SHIFT))
    if wilds := parts.loose & WILDS:
        plays.append(generate.keys(wilds)[0] << KEY_SHIFT | wilds)
    return Plan(tuple(map(Combination, plays)))
