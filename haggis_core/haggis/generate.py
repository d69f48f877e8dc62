"""What a group of cards can be played as, and every play that a hand holds.

Plays are built from the shapes they must have, never found by trying subsets. A *place* is
written like a play, but has every card in the hand that could go into that reading. The same
places come up in hand after hand, so what each can be filled with is worked out once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, combinations, permutations

from haggis_core.haggis import bits
from haggis_core.haggis.bits import BOMB, KEY_SHIFT, NUMBERS, OF_RANK, RANK_FIELD, WILDS

_THREES, _FIVES, _SEVENS, _NINES = (OF_RANK[rank] for rank in (3, 5, 7, 9))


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
        return places(hand, table)
    if table:
        width, length, rank = bits.parts(table)
        found = sets(hand, width, rank) if length == 1 else sequences(hand, width, length, rank)
        return found + bombs(hand)
    return sorted(_filled(_lead_set_places(hand))) + all_sequences(hand) + bombs(hand)


def places(hand: int, table: int) -> list[int]:
    """Where the hand's `plays` lie. No play lies in two places."""
    if not table:
        return _lead_set_places(hand) + _lead_sequence_places(hand) + bombs(hand)
    if table > BOMB:
        return [play for play in bombs(hand) if play >> KEY_SHIFT > table]
    width, length, rank = bits.parts(table)
    if length == 1:
        return _set_places(hand, width, rank) + bombs(hand)
    return _sequence_places(hand, width, length, rank) + bombs(hand)


def fillings(place: int) -> list[int]:
    """Each way to make the reading from the place's cards; a wild may replace a held card.

    A sequence uses every suit of its place. Those with fewer suits have places of their own.
    """
    key, held = place >> KEY_SHIFT, place & NUMBERS
    if key > BOMB or not held:
        return [place]
    ways = _ways(held, place & WILDS, key)
    if bits.parts(key).length > 1:
        for suit in bits.OF_SUIT:
            ways = [play for play in ways if play & suit] if held & suit else ways
    return ways


_known_fillings = lru_cache(maxsize=8192)(fillings)


def _filled(found: list[int]) -> list[int]:
    return list(chain.from_iterable(map(_known_fillings, found)))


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
    return _filled(_set_places(hand, size, above))


def _set_places(hand: int, size: int, above: int) -> list[int]:
    wilds = hand & WILDS
    needed = max(1, size - wilds.bit_count())
    found = [
        key | held | wilds * (size > 1)
        for cards, key in _ranks_above(size, above)
        if (held := hand & cards) and held.bit_count() >= needed
    ]
    return found + wild_singles(wilds, above) if wilds and size == 1 else found


@cache
def _ranks_above(size: int, above: int) -> list[tuple[int, int]]:
    ranks = range(max(2, above + 1), 11)
    return [(OF_RANK[rank], bits.key_of(size, 1, rank) << KEY_SHIFT) for rank in ranks]


@cache
def wild_singles(wilds: int, above: int) -> list[int]:
    ranks = {wild: bits.rank_of(wild) for wild in bits.each(wilds)}
    return [bits.play_of(bits.key_of(1, 1, rank), w) for w, rank in ranks.items() if rank > above]


def _lead_set_places(hand: int) -> list[int]:
    wilds = hand & WILDS
    found = wild_singles(wilds, 0)[:]
    for cards in OF_RANK.values():
        if hand & cards:
            found += _places_of_rank(hand & cards | wilds)
    found.sort()
    return found


@cache
def _places_of_rank(cards: int) -> list[int]:
    sizes = range(1, cards.bit_count() + 1)
    return [place for size in sizes for place in _set_places(cards, size, 0) if place & NUMBERS]


def all_sequences(hand: int) -> list[int]:
    return sorted(_filled(_lead_sequence_places(hand)))


def _lead_sequence_places(hand: int) -> list[int]:
    """A hand without one shape has no wider one, so the search stops early."""
    wilds, links = hand & WILDS, hand & hand >> bits.RANK_STEP
    found: list[int] = []
    if wilds or links & links >> bits.RANK_STEP:
        for suit in bits.OF_SUIT:
            found += _places_of_suit(hand & suit | wilds) if hand & suit else ()
    for width in range(2, 7 if wilds or links & links - 1 else 2):
        if not (more := _places_of_width(hand, width)):
            break
        found += more
    found.sort()
    return found


@lru_cache(maxsize=8192)
def _places_of_suit(cards: int) -> list[int]:
    return _places_of_width(cards, 1)


def _places_of_width(hand: int, width: int) -> list[int]:
    found, length = [], shortest(width)
    while more := _sequence_places(hand, width, length, 0):
        found += more
        length += 1
    return found


def sequences(hand: int, width: int, length: int, above: int = 0) -> list[int]:
    """Every sequence of this shape whose top is above ``above``."""
    return sorted(_filled(_sequence_places(hand, width, length, above)))


def _sequence_places(hand: int, width: int, length: int, above: int) -> list[int]:
    wilds, size = hand & WILDS, width * length
    spare, links = wilds.bit_count(), hand & hand >> bits.RANK_STEP
    if hand.bit_count() < size or links.bit_count() + 2 * spare < size - width:
        return []  # a wild can make up for two links between neighbouring cards
    if not wilds and length == 2:
        hand &= links | links << bits.RANK_STEP
    needed, found = max(1, size - spare), []
    for key, rows, areas in _windows(width, length, hand & bits.YELLOW > 0, spare, above):
        if (cards := hand & rows).bit_count() >= needed:
            if length == 2:
                found += _places_in_pair_of_ranks(key | cards | wilds, needed, areas)
            else:
                found += _places_in(key | cards | wilds, needed, areas)
    return found


def _places_in(window: int, needed: int, areas: tuple[int, ...]) -> list[int]:
    found = []
    for area in areas:
        if (window & area).bit_count() >= needed:
            place = window & (area | ~NUMBERS)
            if place not in found:
                found.append(place)
    return found


_places_in_pair_of_ranks = lru_cache(maxsize=8192)(_places_in)  # these come up again and again


@cache
def _windows(
    width: int, length: int, yellow: bool, wilds: int, above: int
) -> list[tuple[int, int, tuple[int, ...]]]:
    """For each top in reach: its key, its ranks, and the choices of suits that could do."""
    counts = [count for count in range(1, width + 1) if (width - count) * length <= wilds]
    areas = tuple({column for count in counts for column in _columns(count, yellow)})
    tops = range(max(above, length) + 1, 11 + min(wilds // width, length - 1))
    return [
        (bits.key_of(width, length, top) << KEY_SHIFT, _rows(length, top), areas) for top in tops
    ]


def _rows(length: int, top: int) -> int:
    return sum(OF_RANK.get(top - step, 0) for step in range(length))


@cache
def _columns(width: int, yellow: bool) -> tuple[int, ...]:
    suits = [suit for suit in bits.OF_SUIT if yellow or suit != bits.YELLOW]
    return tuple(map(sum, combinations(suits, min(width, len(suits)))))


@cache
def rectangles(width: int, length: int, yellow: bool = True) -> tuple[tuple[int, int], ...]:
    """The number cards and the key of each place where a sequence of this shape can lie."""
    tops = range(length + 1, 11 + min(3 // width, length - 1))
    return tuple(
        (_rows(length, top) & column, bits.key_of(width, length, top))
        for top in tops
        for column in _columns(width, yellow)
    )


def _ways(held: int, wilds: int, key: int) -> list[int]:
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
    found = list(wild_bombs(hand & WILDS)) if hand > NUMBERS else []
    if hand & _THREES and hand & _FIVES and hand & _SEVENS and hand & _NINES:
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
