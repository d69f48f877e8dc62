"""The six bombs, and the exact chance of being dealt each."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from haggis_core.haggis import bits, generate, words
from haggis_core.haggis.cards import Cards, Combination, Hand, combination
from haggis_core.haggis.rules import TableRules


@dataclass(frozen=True, slots=True)
class Bomb:
    """One rung of the ladder. ``BOMBS`` holds all six, weakest first.

    >>> BOMBS[0].name, f"{float(BOMBS[0].odds(players=2)):.0%}"
    ('rainbow bomb', '29%')
    """

    rank: int
    description: str
    example: Combination

    @property
    def name(self) -> str:
        """``rainbow bomb``, ``J-Q bomb``."""
        return words.BOMB_NAMES[self.rank]

    def within(self, hand: Cards) -> tuple[Combination, ...]:
        """Every way to make this bomb from a hand. Raises `NotationError`."""
        found = map(Combination, generate.bombs(Hand(hand).mask))
        return tuple(bomb for bomb in found if bomb.rank == self.rank)

    def odds(self, players: int = 2) -> Fraction:
        """The chance that a newly dealt hand holds it. Raises `Refusal` unless 2 or 3 play."""
        suits = len(bits.suits_in(TableRules(players).deck))
        return Fraction(1) if self.example.cards.wilds else _odds(self.rank == 1, suits)


@cache
def _odds(rainbow: bool, suits: int) -> Fraction:
    """Count hands suit by suit, tracking which of 3, 5, 7, 9 the bomb could have so far."""
    ways = Counter({(frozenset({0}), 0): 1})
    for _ in range(suits):
        before, ways = ways, Counter()
        for (covered, cards), count in before.items():
            for held in range(16):
                if rainbow:
                    more = {ranks | card for ranks in covered for card in bits.each(held)}
                else:
                    more = {15} if held == 15 else set()
                ways[covered | more, cards + held.bit_count()] += count
    hands = sum(
        count * comb(5 * suits, 14 - cards)
        for (covered, cards), count in ways.items()
        if 15 in covered and cards <= 14
    )
    return Fraction(hands, comb(9 * suits, 14))


BOMBS = (
    Bomb(1, "3, 5, 7 and 9 in four different suits", combination("3r 5o 7g 9b")),
    Bomb(2, "J and Q", combination("J Q")),
    Bomb(3, "J and K", combination("J K")),
    Bomb(4, "Q and K", combination("Q K")),
    Bomb(5, "J, Q and K", combination("J Q K")),
    Bomb(6, "3, 5, 7 and 9 in one suit", combination("3r 5r 7r 9r")),
)
