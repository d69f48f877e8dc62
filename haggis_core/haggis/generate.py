"""What a group of cards can be played as, and every play that a hand holds.

Plays are built from the shapes they must have, never found by trying subsets.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, permutations

from haggis_core.haggis import bits
from haggis_core.haggis.bits import BOMB, KEY_SHIFT, NUMBERS, OF_RANK, RANK_FIELD, WILDS


def shortest(width: int) -> int:
    """The fewest ranks in a sequence of this width."""
    return 3 if width == 1 else 2


@lru_cache(maxsize=4096)
def keys(mask: int) -> list[int]:
    """Every reading of exactly these cards, by shape and then by rank."""
    if bomb := _bomb_rank(mask):
        return [BOMB | bomb]
    size, ranks = mask.bit_count(), bits.ranks_in(mask)
    if not ranks:
        return [bits.key_of(1, 1, bits.rank_of(mask))] if mask else []
    found = [bits.key_of(size, 1, ranks[0])] if len(ranks) == 1 else []
    wilds = mask & WILDS
    for width in range(len(bits.suits_in(mask)), size // 2 + 1):
        length = size // width
        if size % width or length < shortest(width):
            continue
        for top in range(max(ranks[-1], length + 1), min(ranks[0] + length, 14)):
            if wild_choices(wilds, wilds.bit_count(), width, top):
                found.append(bits.key_of(width, length, top))
    return found


def offered(mask: int, declared: int, table: int) -> list[int]:
    """The plays of exactly these cards that beat the table: the one declared, or one a shape."""
    legal = (key for key in keys(mask) if bits.beats(key, table) and declared in (0, key))
    return highest(bits.play_of(key, mask) for key in legal)


def whole(mask: int, table: int = 0) -> int:
    """The last play of all these cards that beats the table, or 0 if there is none."""
    for key in reversed(keys(mask)):
        if bits.beats(key, table):
            return bits.play_of(key, mask)
    return 0


def _bomb_rank(mask: int) -> int:
    if mask.bit_count() == 4 and bits.ranks_in(mask) == [3, 5, 7, 9]:
        return {4: 1, 1: 6}.get(len(bits.suits_in(mask)), 0)
    return bits.WILD_BOMBS.get(mask, 0)


@cache
def wild_choices(wilds: int, count: int, width: int = 1, top: int = 10) -> tuple[int, ...]:
    """The ways to pick ``count`` wilds that can fill every place above 10 in a sequence."""
    places = [rank for rank in range(top, 10, -1) for _ in range(width)]
    return tuple(
        sum(chosen)
        for chosen in combinations(bits.each(wilds), count)
        if len(places) <= count
        and all(bits.rank_of(w) >= rank for w, rank in zip(chosen[::-1], places, strict=False))
    )


def plays(hand: int, table: int = 0) -> list[int]:
    """Every play in the hand that may go on the table's reading (0 to lead), bombs last."""
    if table > BOMB:
        return [play for play in bombs(hand) if play >> KEY_SHIFT > table]
    if table:
        width, length, rank = bits.parts(table)
        found = sets(hand, width, rank) if length == 1 else sequences(hand, width, length, rank)
        return found + bombs(hand)
    wilds = hand & WILDS
    found = list(wild_singles(wilds, 0))
    for cards in OF_RANK.values():
        if hand & cards:
            found += _every_set(hand & cards, wilds)
    return sorted(found) + all_sequences(hand) + bombs(hand)


def highest(found: Iterable[int]) -> list[int]:
    """Of plays in rising rank, keep the last with each shape and group of cards."""
    ignoring_rank = ~(RANK_FIELD << KEY_SHIFT)
    return list({play & ignoring_rank: play for play in found}.values())


def sensible(hand: int, table: int) -> list[int]:
    """Plays without the wasteful ones: a low reading, or more or higher wilds than needed."""
    by_key: dict[int, list[int]] = {}
    for play in sorted(highest(plays(hand, table)), key=lambda p: (p & WILDS).bit_count()):
        kept = by_key.setdefault(play >> KEY_SHIFT, [])
        if not play & WILDS or all(play & NUMBERS & ~other for other in kept):
            kept.append(play)
    return sorted(play for kept in by_key.values() for play in kept)


def sets(hand: int, size: int, above: int = 0) -> list[int]:
    """Every set of this size whose rank is above ``above``."""
    wilds = hand & WILDS
    needed = max(1, size - wilds.bit_count())
    found: list[int] = []
    for rank in range(max(2, above + 1), 11):
        held = hand & OF_RANK[rank]
        if held.bit_count() >= needed:
            found += _sets_of_rank(held, wilds, size)
    return found + wild_singles(wilds, above) if size == 1 else found


@cache
def wild_singles(wilds: int, above: int) -> list[int]:
    ranks = {wild: bits.rank_of(wild) for wild in bits.each(wilds)}
    return [bits.play_of(bits.key_of(1, 1, rank), w) for w, rank in ranks.items() if rank > above]


@lru_cache(maxsize=1200)
def _every_set(held: int, wilds: int) -> list[int]:
    sizes = range(1, (held | wilds).bit_count() + 1)
    return [play for size in sizes for play in _sets_of_rank(held, wilds, size)]


@lru_cache(maxsize=4096)
def _sets_of_rank(held: int, wilds: int, size: int) -> list[int]:
    return _fillings(held, wilds, bits.key_of(size, 1, bits.rank_of(held)))


def all_sequences(hand: int) -> list[int]:
    """A hand without one shape has no longer or wider one, so the search stops early."""
    found: list[int] = []
    for width in range(1, 7):
        length = shortest(width)
        while more := sequences(hand, width, length):
            found += more
            length += 1
        if width > 1 and length == 2:
            break
    return found


def sequences(hand: int, width: int, length: int, above: int = 0) -> list[int]:
    """Every sequence of this shape whose top is above ``above``."""
    wilds = hand & WILDS
    links = (hand & hand >> bits.RANK_STEP).bit_count()  # a wild can make up for two of these
    if hand.bit_count() < width * length or links + 2 * wilds.bit_count() < width * (length - 1):
        return []
    needed = max(1, width * length - wilds.bit_count())
    places = {
        (key, hand & area)
        for area, key in rectangles(width, length, hand & bits.YELLOW > 0)
        if (hand & area).bit_count() >= needed and key & RANK_FIELD > above
    }
    return sorted(set().union(*[_fillings(held, wilds, key) for key, held in places]))


@cache
def rectangles(width: int, length: int, yellow: bool = True) -> tuple[tuple[int, int], ...]:
    """The number cards and the key of each place where a sequence of this shape can lie."""
    suits = [suit for suit in bits.OF_SUIT if yellow or suit != bits.YELLOW]
    columns = [sum(chosen) for chosen in combinations(suits, min(width, len(suits)))]
    tops = range(length + 1, 11 + min(3 // width, length - 1))
    rows = {top: sum(OF_RANK.get(top - step, 0) for step in range(length)) for top in tops}
    return tuple(
        (row & column, bits.key_of(width, length, top))
        for top, row in rows.items()
        for column in columns
    )


@lru_cache(maxsize=6000)
def _fillings(held: int, wilds: int, key: int) -> list[int]:
    """Each way to make a reading from number cards that fit it; a wild may replace a held card."""
    return [
        filler | kept
        for numbers, fillers in _wild_fillers(wilds, key, held.bit_count())
        for kept in _subsets(held, numbers)
        for filler in fillers
    ]


@lru_cache(maxsize=4096)
def _wild_fillers(wilds: int, key: int, held: int) -> list[tuple[int, list[int]]]:
    """For each count of number cards that could be used: the key with each choice of wilds."""
    width, length, top = bits.parts(key)
    size = width * length
    return [
        (size - count, [key << KEY_SHIFT | w for w in wild_choices(wilds, count, width, top)])
        for count in range(max(0, size - held), min(wilds.bit_count(), size - 1) + 1)
    ]


@lru_cache(maxsize=4096)
def _subsets(cards: int, size: int) -> tuple[int, ...]:
    return tuple(map(sum, combinations(bits.each(cards), size)))


def bombs(hand: int) -> list[int]:
    """Every bomb in the hand, weakest first."""
    found = list(wild_bombs(hand & WILDS))
    if hand & OF_RANK[3] and hand & OF_RANK[5] and hand & OF_RANK[7] and hand & OF_RANK[9]:
        return sorted([*found, *number_bombs(hand & bits.ODD)])
    return found


@cache
def wild_bombs(wilds: int) -> tuple[int, ...]:
    ladder = bits.WILD_BOMBS.items()
    return tuple(bits.play_of(BOMB | rank, mask) for mask, rank in ladder if mask & wilds == mask)


@lru_cache(maxsize=1024)
def number_bombs(odd_cards: int) -> tuple[int, ...]:
    absent = NUMBERS ^ odd_cards
    return tuple(play for play in _NUMBER_BOMBS if not play & absent)


_NUMBER_BOMBS = tuple(
    bits.play_of(BOMB | rank, sum(map(bits.bit, (3, 5, 7, 9), suits)))
    for rank, choices in ((1, permutations(range(5), 4)), (6, [(s,) * 4 for s in range(5)]))
    for suits in choices
)
