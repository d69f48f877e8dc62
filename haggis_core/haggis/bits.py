"""Cards and plays as plain integers: the fast layer under the public classes.

A group of cards is a *mask*: five bits a rank from the 2s up, then one bit each for J, Q and K.
A *key* is a reading: ``width << 8 | length << 4 | rank``. A set has length 1, and a bomb has a
width above every other, so comparing keys compares strength. A *play* is ``key << 48 | mask``.
The innermost loops use the constants and tables here, where a call would cost too much.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

SUITS = "roygb"
JACK, QUEEN, KING = 1 << 45, 1 << 46, 1 << 47
WILDS = JACK | QUEEN | KING
NUMBERS = JACK - 1
CARDS = NUMBERS | WILDS
RANK_STEP = 5  # mask >> RANK_STEP: the same number cards, one rank lower
WILD_SHIFT = 45  # mask >> WILD_SHIFT: the wilds as a number from 0 to 7
KEY_SHIFT = 48  # play >> KEY_SHIFT: its key
SHAPE_SHIFT = 4  # key >> SHAPE_SHIFT: its width and length
RANK_FIELD = 15  # key & RANK_FIELD: its rank
# A mask cut into three blocks of three ranks, or five of two, indexes tables of sums.
THREE_RANKS, FROM_5, FROM_8 = 2**15 - 1, 15, 30
TWO_RANKS, FROM_4, FROM_6, FROM_10 = 2**10 - 1, 10, 20, 40
BOMB = 15 << 8
PASS = 0
HAND_SIZE = 17

OF_RANK = {rank: 31 << RANK_STEP * (rank - 2) for rank in range(2, 11)}
OF_SUIT = tuple(sum(1 << 5 * step + suit for step in range(9)) for suit in range(5))
ODD = OF_RANK[3] | OF_RANK[5] | OF_RANK[7] | OF_RANK[9]
YELLOW = OF_SUIT[SUITS.index("y")]
DECKS = {2: NUMBERS & ~YELLOW, 3: NUMBERS}
WILD_BOMBS = {JACK | QUEEN: 2, JACK | KING: 3, QUEEN | KING: 4, WILDS: 5}
_WILD_POINTS = (0, 2, 3, 5, 5, 7, 8, 10)


class Reading(NamedTuple):
    """The three fields of a key."""

    width: int
    length: int
    rank: int


def bit(rank: int, suit: int = 0) -> int:
    """The mask of one card. A wild has no suit."""
    return 1 << (5 * (rank - 2) + suit if rank <= 10 else 34 + rank)


def each(mask: int) -> Iterator[int]:
    """The cards of a mask, one bit at a time, lowest first."""
    while mask:
        low = mask & -mask
        yield low
        mask ^= low


def rank_of(mask: int) -> int:
    """The rank of the highest card."""
    place = mask.bit_length() - 1
    return place // 5 + 2 if place < 45 else place - 34


def suit_of(card: int) -> int:
    return (card.bit_length() - 1) % 5


def suits_in(mask: int) -> list[int]:
    return [suit for suit in range(5) if mask & OF_SUIT[suit]]


def ranks_in(mask: int) -> list[int]:
    """The ranks of the number cards."""
    return [rank for rank, cards in OF_RANK.items() if mask & cards]


def points(mask: int) -> int:
    """Card points of a mask or a play."""
    return (mask & ODD).bit_count() + _WILD_POINTS[(mask & WILDS) >> WILD_SHIFT]


def size(mask: int) -> int:
    """How many cards a mask or a play holds."""
    return (mask & CARDS).bit_count()


def count_ranks(mask: int) -> int:
    """``len(ranks_in(mask))``, by folding every suit onto the first."""
    mask &= NUMBERS
    return ((mask | mask >> 1 | mask >> 2 | mask >> 3 | mask >> 4) & OF_SUIT[0]).bit_count()


def highest_cards(mask: int, count: int) -> int:
    """The mask without its lowest cards, so that at most ``count`` remain."""
    while mask.bit_count() > count:
        mask &= mask - 1
    return mask


def play_of(key: int, mask: int) -> int:
    return key << KEY_SHIFT | mask


def is_bomb(play: int) -> bool:
    return play >> KEY_SHIFT > BOMB


@cache
def key_of(width: int, length: int, rank: int) -> int:
    return width << 8 | length << 4 | rank


@cache
def parts(key: int) -> Reading:
    return Reading(width=key >> 8, length=key >> SHAPE_SHIFT & 15, rank=key & RANK_FIELD)


def beats(key: int, table: int) -> bool:
    """Whether a reading may be played on another. Anything may be played on 0, the empty table."""
    return key > table and (key >> SHAPE_SHIFT == table >> SHAPE_SHIFT or key > BOMB or not table)
