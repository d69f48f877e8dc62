"""What a seat's moves have given away about its hand."""

from typing import NamedTuple

from haggis_core.haggis.bits import BOMB, KEY_SHIFT, PASS, WILDS

FAMILIES, RANKS = 5, 12


class Tells(NamedTuple):
    """Each field has one bit for each family of plays at each rank."""

    led: int
    followed: int  # its own plays on another's, made without wilds
    passed: int  # the plays that it passed on
    paid: int  # the plays that it spent a wild or a bomb to beat


def family(key: int) -> int:
    """Singles, pairs, larger sets, runs of singles, or wider runs."""
    width, length = key >> 8, key >> 4 & 15
    return min(width, 3) - 1 if length == 1 else 3 + (width > 1)


def _mark(key: int) -> int:
    return 1 << family(key) * RANKS + (key & 15) - 2 if key < BOMB else 0


def told(tells: Tells, table: int, play: int) -> Tells:
    """A seat's tells once it has made this move on this table."""
    led, followed, passed, paid = tells
    key = play >> KEY_SHIFT
    if not table:
        led |= _mark(key)
    elif play == PASS:
        passed |= _mark(table)
    elif play & WILDS or key > BOMB:
        paid |= _mark(table)
    else:
        followed |= _mark(key)
    return Tells(led, followed, passed, paid)
