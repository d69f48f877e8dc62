"""A round with every hand known, as bare numbers.

`Round` is the authority on the rules, and the tests hold the two to the same scores. A bombed
trick goes as under the tournament rule. With two players the third seat has no cards.
"""

from typing import NamedTuple

from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, PASS, points
from haggis_core.haggis.scoring import PER_CARD

Three = tuple[int, int, int]
NOBODY = -1


class Pile(NamedTuple):
    """The trick in progress."""

    table: int  # the key to beat; 0 before the lead
    pot: int
    owner: int  # who made the last play
    taker: int  # who captures the pot if that play holds
    passes: int


class Position(NamedTuple):
    players: int
    seat: int  # to act
    hands: Three
    haggis: int
    bets: Three
    pile: Pile
    first: int  # who went out first
    banked: Three  # points so far, without the bets


def holders(hands: Three) -> int:
    """How many seats still have cards."""
    return (hands[0] > 0) + (hands[1] > 0) + (hands[2] > 0)


def next_seat(hands: Three, seat: int) -> int:
    return (seat + 1) % 3 if hands[(seat + 1) % 3] else (seat + 2) % 3


def plus(each: Three, seat: int, amount: int) -> Three:
    a, b, c = each
    return a + amount * (seat == 0), b + amount * (seat == 1), c + amount * (seat == 2)


def after(position: Position, play: int) -> Position:
    """The position once the seat to act has played or passed."""
    if play == PASS:
        return _after_pass(position)
    players, seat, hands, haggis, bets, pile, first, banked = position
    key, hands = play >> KEY_SHIFT, plus(hands, seat, -(play & CARDS))
    taker = seat if key < BOMB else pile.owner if pile.table else (seat - 1) % players
    pile = Pile(key, pile.pot + points(play), seat, taker, 0)
    if not hands[seat]:
        largest = max(hands[0].bit_count(), hands[1].bit_count(), hands[2].bit_count())
        banked = plus(banked, seat, PER_CARD * largest)
        first = seat if first == NOBODY else first
        if holders(hands) == 1:
            banked = plus(banked, taker, pile.pot)
            banked = plus(banked, first, points(haggis) + points(max(hands)))
    return Position(players, next_seat(hands, seat), hands, haggis, bets, pile, first, banked)


def _after_pass(position: Position) -> Position:
    players, seat, hands, haggis, bets, pile, first, banked = position
    table, pot, owner, taker, passes = pile
    if passes + 1 + (hands[owner] > 0) < holders(hands):
        seat, pile = next_seat(hands, seat), Pile(table, pot, owner, taker, passes + 1)
    else:
        seat = owner if hands[owner] else next_seat(hands, owner)
        pile, banked = Pile(0, 0, seat, seat, 0), plus(banked, taker, pot)
    return Position(players, seat, hands, haggis, bets, pile, first, banked)
