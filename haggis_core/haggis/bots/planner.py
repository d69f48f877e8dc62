"""Splitting a hand into few, strong plays.

Every play has a cost: about 10 for one that needs a lead and will not win it back, and less the
likelier it is to win a trick. Wilds kept free and bombs have negative costs. The planner tries
every way of taking runs and number bombs out of the hand, and groups what is left by rank.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from haggis_core.haggis import bits, display, generate, words
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, NUMBERS, RANK_FIELD, WILDS
from haggis_core.haggis.cards import Cards, Combination, playable
from haggis_core.text import listing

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


@dataclass(slots=True)
class _Run:
    numbers: int
    wilds_needed: int
    key: int


class Split(NamedTuple):
    """A hand as runs and number bombs, and ``loose`` cards: sets by rank, and free wilds."""

    hand: int
    loose: int
    runs: tuple[int, ...]

    def plays(self) -> list[int]:
        """Everything but the free wilds."""
        groups = ((rank, self.loose & cards) for rank, cards in bits.OF_RANK.items())
        sets = [bits.key_of(g.bit_count(), 1, rank) << KEY_SHIFT | g for rank, g in groups if g]
        return sets + list(self.runs)

    def cost(self) -> int:
        (low, middle, high), loose, block = _group_costs(), self.loose, bits.THREE_RANKS
        runs = sum(play_cost(run >> KEY_SHIFT) for run in self.runs)
        sets = low[loose & block] + middle[loose >> bits.FROM_5 & block]
        sets += high[loose >> bits.FROM_8 & block]
        return runs + sets + _WILD_COSTS[loose >> bits.WILD_SHIFT]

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


def run_cores(hand: int, width: int, length: int, wilds: int) -> dict[int, int]:
    """The number cards of each run that needs at most so many wilds, with its highest key."""
    size = width * length
    needed = size - wilds
    return {
        held: key
        for area, key in generate.rectangles(width, length, hand & bits.YELLOW > 0)
        if (held := hand & area).bit_count() >= needed
        and (
            key & RANK_FIELD <= 10
            or generate.wild_choices(hand & WILDS, size - held.bit_count(), width, key & RANK_FIELD)
        )
    }


def _candidates(hand: int) -> list[_Run]:
    """Runs and bombs worth planning for."""
    wilds = (hand & WILDS).bit_count()
    found = [_Run(play & CARDS, 0, play >> KEY_SHIFT) for play in generate.bombs(hand & NUMBERS)]
    for width in range(1, 5):
        for length in range(generate.shortest(width), 10):
            size = width * length
            cores = run_cores(hand, width, length, min(wilds, 1 if size < 6 else 2))
            found += [_Run(cards, size - cards.bit_count(), key) for cards, key in cores.items()]
            if not cores and (size > 5 or width > 1 or wilds < 2):
                break
    return found


@lru_cache(maxsize=1024)
def split(hand: int) -> Split:
    """The cheapest way to split a hand. Runs get the lowest wilds."""
    low, middle, high = _group_costs()
    block, from_5, from_8 = bits.THREE_RANKS, bits.FROM_5, bits.FROM_8
    wilds = list(bits.each(hand & WILDS))
    wild_costs = [
        _WILD_COSTS[sum(wilds[used:]) >> bits.WILD_SHIFT] for used in range(len(wilds) + 1)
    ]
    best_cost = 1000
    best: list[_Run] = []

    def search(left: int, used: int, cost: int, taken: list[_Run], open_: list[_Run]) -> None:
        nonlocal best_cost, best
        total = cost + low[left & block] + middle[left >> from_5 & block] + high[left >> from_8]
        if total + wild_costs[used] < best_cost:
            best_cost, best = total + wild_costs[used], taken
        for index, run in enumerate(open_, start=1):
            cards, spent = run.numbers, used + run.wilds_needed
            spare = min(len(wilds), 2) - spent
            rest = [r for r in open_[index:] if r.wilds_needed <= spare and not r.numbers & cards]
            search(left ^ cards, spent, cost + play_cost(run.key), [*taken, run], rest)

    search(hand & NUMBERS, 0, 0, [], _candidates(hand))
    runs = []
    for run in best:
        cards = run.numbers | sum(wilds.pop(0) for _ in range(run.wilds_needed))
        runs.append(bits.play_of(_highest_reading(cards, run.key), cards))
    return Split(hand, hand ^ sum(run & CARDS for run in runs), tuple(runs))


def _highest_reading(cards: int, key: int) -> int:
    """A run may reach less high with the wilds that it was given than with the best in hand."""
    if key & RANK_FIELD <= 11:
        return key
    shape = key >> bits.SHAPE_SHIFT
    return max(other for other in generate.keys(cards) if other >> bits.SHAPE_SHIFT == shape)


@dataclass(frozen=True, slots=True)
class Plan:
    """A hand split into plays, weakest first. Wilds that no run needs are kept together, last.

    >>> plan("2r 3r 4r 4g 9g 9b K").text
    'Four plays: run of three (2 to 4), single 4, pair of 9s and single K.'
    """

    plays: tuple[Combination, ...]

    @property
    def text(self) -> str:
        """The plays in one sentence."""
        if not self.plays:
            return "No cards are left."
        count = "play" if len(self.plays) == 1 else "plays"
        names = listing(words.aside(play.key) for play in self.plays)
        return words.sentence(f"{words.NUMBER_WORDS[len(self.plays)]} {count}: {names}")

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return display.plays(self.text, self.plays)


def plan(hand: Cards) -> Plan:
    """Split a hand into few plays, keeping wilds free if it can. Raises `NotationError`."""
    mask = playable(hand).mask
    if whole := generate.whole(mask):
        return Plan((Combination(whole),))
    parts = split(mask)
    plays = sorted(parts.plays(), key=lambda play: -play_cost(play >> KEY_SHIFT))
    if wilds := parts.loose & WILDS:
        plays.append(generate.whole(wilds))
    return Plan(tuple(map(Combination, plays)))
