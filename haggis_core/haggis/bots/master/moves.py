"""The plays that the master thinks about.

Wilds fill only real gaps, lowest wild first, and a long hand does not lead many of them at once.
"""

from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import (
    BOMB,
    CARDS,
    KEY_SHIFT,
    NUMBERS,
    ODD,
    PASS,
    WILD_SHIFT,
    WILDS,
    count_ranks,
)

SHORT_HAND = 8
# Every choice of suits, narrowest first, and where the choices of each width start.
_CHOICES = sorted(range(32), key=int.bit_count)
COLUMNS = tuple(choice * bits.OF_SUIT[0] for choice in _CHOICES)
WIDTH_STARTS = tuple(sum(c.bit_count() < width for c in _CHOICES) for width in range(17))
NUMBER_BOMBS = tuple(sorted(generate.number_bombs(ODD), reverse=True))
WILD_BOMBS = generate.wild_bombs(WILDS)


def candidates(hand: int, table: int) -> list[int]:
    """A play that goes out is the only one, unless it is a bomb and so gives points away."""
    found = [PASS]
    width, length, above = table >> 8, table >> 4 & 15, table & 15
    if not table:
        found.pop()
        _add_leads(found, hand)
    elif table < BOMB and length == 1:
        _add_sets(found, hand, width, above, 3)
    elif table < BOMB:
        _add_runs(found, hand, width, length, above, 3)
    for index in range(len(found) - 1, -1, -1):
        if found[index] & CARDS == hand:
            return [found[index]]
    for bomb in WILD_BOMBS:
        if bomb & hand == bomb & CARDS and bomb >> KEY_SHIFT > table:
            found.append(bomb)
    if has_odd_ranks(hand):
        for bomb in NUMBER_BOMBS:
            if bomb & hand == bomb & CARDS and bomb >> KEY_SHIFT > table:
                found.append(bomb)
    return found


def has_odd_ranks(hand: int) -> bool:
    return count_ranks(hand & ODD) == 4


def rows(length: int, top: int) -> int:
    """The number cards of the ranks that a run covers."""
    return ((1 << 5 * length) - 1) << 5 * (top - length - 1) & NUMBERS


def _add_leads(found: list[int], hand: int) -> None:
    short = hand.bit_count() <= SHORT_HAND
    for size in range(1, 9):
        if not _add_sets(found, hand, size, 0, 3 if short else 1):
            break
    for width in range(1, 6):
        for length in range(3 if width == 1 else 2, 13):
            size = width * length
            spare = 3 if short or size >= 8 else 2 if size >= 5 else 1
            if not _add_runs(found, hand, width, length, 0, spare) and size >= 8:
                break


def _lowest_wilds(hand: int, count: int) -> int:
    wilds = kept = hand & WILDS
    for _ in range(count):
        kept &= kept - 1
    return wilds ^ kept


def _add_sets(found: list[int], hand: int, size: int, above: int, spare: int) -> bool:
    before, spare = len(found), min(spare, (hand >> WILD_SHIFT).bit_count())
    for rank in range(max(2, above + 1), 11):
        shift = 5 * (rank - 2)
        held, key = hand >> shift & 31, (size << 8 | 16 | rank) << KEY_SHIFT
        missing = size - held.bit_count()
        if held and 0 <= missing <= spare:
            found.append(key | held << shift | _lowest_wilds(hand, missing))
        elif missing < 0:
            for index in range(WIDTH_STARTS[size], WIDTH_STARTS[size + 1]):
                if not COLUMNS[index] & 31 & ~held:
                    found.append(key | (COLUMNS[index] & 31) << shift)
    if size == 1:
        for rank in range(max(11, above + 1), 14):
            if hand >> 34 + rank & 1:
                found.append((1 << 8 | 16 | rank) << KEY_SHIFT | 1 << 34 + rank)
    return len(found) > before


def _add_runs(found: list[int], hand: int, width: int, length: int, above: int, spare: int) -> bool:
    """Each group of cards at its highest rank only."""
    before, size = len(found), width * length
    spare = min(spare, (hand >> WILD_SHIFT).bit_count())
    needed = max(1, size - spare)
    if (hand & hand >> 5 & NUMBERS).bit_count() + 2 * spare < size - width:
        return False
    for index in range(WIDTH_STARTS[width], WIDTH_STARTS[width + 1]):
        held, previous = hand & COLUMNS[index], 0
        if held.bit_count() < needed:
            continue
        for top in range(10 + spare // width, max(above, length), -1):
            cards = held & ((1 << 5 * length) - 1) << 5 * (top - length - 1)
            if cards.bit_count() >= needed and cards != previous:
                previous, wilds = cards, _lowest_wilds(hand, size - cards.bit_count())
                play = (width << 8 | length << 4 | top) << KEY_SHIFT | cards | wilds
                if play not in found:
                    found.append(play)
    return len(found) > before
