"""What to do instead of a refused play. The moves are found first, and the words made from them.

Here ``table`` is the play to beat with its cards (0 to lead), and ``hand`` is None if unknown.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from haggis_core.haggis import bits, faults, generate, notation, words
from haggis_core.haggis.bits import CARDS, KEY_SHIFT, NUMBERS, PASS, WILDS
from haggis_core.text import listing

MOST_CHANGED = 2  # cards that a small change may take out, and cards that it may put in
Helps = Callable[[int], bool]
# The width and length of every set and run that fits in a hand.
_SHAPES = tuple(
    (width, length)
    for width in range(1, 9)
    for length in (1, *range(generate.shortest(width), bits.HAND_SIZE // width + 1))
)


class Mend(NamedTuple):
    """An instruction, and the moves that carry it out."""

    text: str
    moves: tuple[int, ...]


def _anything(move: int) -> bool:
    return True


def sentence(problem: str, mend: Mend | None) -> str:
    """What is wrong, and then what to do about it."""
    return f"{problem}; {mend.text}." if mend else f"{problem}."


def suggest(chosen: int, table: int, hand: int | None, helps: Helps = _anything) -> Mend | None:
    """What to do instead of playing ``chosen``. However it is followed, the move ``helps``."""
    if plays := tuple(filter(helps, generate.offered(chosen, 0, table >> KEY_SHIFT))):
        return Mend(f"play this as {_either(plays)}", plays)
    if not chosen:
        return choices(table, hand, helps)
    if not generate.keys(chosen) and (not table or _answers(table, hand)):
        return _small_change(chosen, table, hand, helps)
    general = choices(table, hand, helps, called="the last play")
    if general and general.moves != (PASS,):
        return general
    return _small_change(chosen, table, hand, helps) or general


def _either(plays: Iterable[int]) -> str:
    return words.either(play >> KEY_SHIFT for play in plays)


# Advice by kind: "play a pair of 9s or higher, or a bomb, or pass".


def choices(
    table: int, hand: int | None, helps: Helps = _anything, *, called: str = "it"
) -> Mend | None:
    """The kinds of move that are open. A kind is named only if every move of it ``helps``.

    ``called`` is how the words refer to the play on the table.
    """
    if not table:
        leads = _answers(table, hand)
        return Mend("play any combination", leads) if leads and all(map(helps, leads)) else None
    kinds = [kind for kind in _kinds(table, hand) if all(map(helps, kind.moves))]
    plays = tuple(play for kind in kinds for play in kind.moves)
    names = [kind.text for kind in kinds]
    text = f"play {listing(names, 'or') if bits.is_bomb(table) else ', or '.join(names)}"
    if not helps(PASS):
        return Mend(text, plays) if plays else None
    if not plays:
        whose = "nothing" if hand is None else "nothing in your hand"
        forced = f"{whose} beats {called}, so pass"
        return Mend("pass" if _answers(table, hand) else forced, (PASS,))
    if not bits.is_bomb(table) and not _ranks_above(table >> KEY_SHIFT):
        text = f"no {words.shape(table >> KEY_SHIFT)} is higher, so {text}"
    return Mend(f"{text}, or pass", (*plays, PASS))


@lru_cache(maxsize=64)
def _kinds(table: int, hand: int | None) -> tuple[Mend, ...]:
    """The answers to a play, in groups that one phrase describes."""
    answers = _answers(table, hand)
    if bits.is_bomb(table):
        by_key = groupby(answers, lambda play: play >> KEY_SHIFT)
        return tuple(Mend(f"the {words.name(key)}", tuple(plays)) for key, plays in by_key)
    bombs = tuple(filter(bits.is_bomb, answers))
    alike = answers[: len(answers) - len(bombs)]
    higher = [Mend(_higher(table >> KEY_SHIFT, alike), alike)] if alike else []
    return (*higher, Mend("a bomb", bombs)) if bombs else tuple(higher)


def _higher(key: int, plays: tuple[int, ...]) -> str:
    """``a pair of 9s or higher``, for the plays that beat a pair of 8s."""
    width, length, rank = bits.parts(key)
    if length == 1:
        wanted = words.name(key + 1)
    else:
        wanted = f"{words.shape(key)} that reaches {notation.RANK_LABELS[rank + 1]}"
    wilds = min((play & WILDS).bit_count() for play in plays) if width * length > 1 else 0
    using = ("", " using a wild", " using two wilds", " using three wilds")[wilds]
    return f"a {wanted}{' or higher' * (_ranks_above(key) > 1)}{using}"


def _ranks_above(key: int) -> int:
    """How many higher readings there are of this shape."""
    width, length, rank = bits.parts(key)
    return (13 if width == length == 1 else 10 + min(3 // width, length - 1)) - rank


@lru_cache(maxsize=64)
def _answers(table: int, hand: int | None) -> tuple[int, ...]:
    """The plays that beat the table, bombs last: all that are held, or else one in each place."""
    key = table >> KEY_SHIFT
    if hand is not None:
        return tuple(generate.highest(generate.plays(hand, key)))
    pool = _off_the_table(0, table) | WILDS  # each player has their own wilds
    groups = _placeless(pool, key)
    for area, size in _places(key, pool):
        groups.append(sum([*bits.each(pool & (area | WILDS))][:size]))
    return tuple(sorted({play for group in groups for play in generate.offered(group, 0, key)}))


# Advice by card: "swap the red 3 for a green 3".


def _small_change(chosen: int, table: int, hand: int | None, helps: Helps) -> Mend | None:
    key = table >> KEY_SHIFT
    for cards in _neighbours(chosen, table, hand):
        legal = generate.offered(cards, 0, key)
        if plays := tuple(filter(helps, legal)):
            with_wilds = _with_wilds_instead(chosen, cards, key) if hand is None else ()
            text = _change(chosen, cards, held=hand is not None, or_wilds=bool(with_wilds))
            reading = f", and play that as {_either(plays)}" if len(plays) < len(legal) else ""
            return Mend(text + reading, plays + with_wilds)
    return None


def _neighbours(chosen: int, table: int, hand: int | None) -> list[int]:
    """Groups of cards that are a small change away and may beat the table, nearest first."""
    key, others = table >> KEY_SHIFT, ~chosen
    pool = chosen | (_off_the_table(chosen, table) if hand is None else hand)
    most_out = min(MOST_CHANGED, chosen.bit_count() // 2)  # at least half of the cards stay
    near = [
        cards
        for cards in {*_placeless(pool, key), *_refits(chosen, pool, key, most_out)}
        if (chosen & ~cards).bit_count() <= most_out
        and (cards & others).bit_count() <= MOST_CHANGED
    ]
    if faults.meant_as_bomb(chosen):
        near = [cards for cards in near if bits.is_bomb(generate.whole(cards))]
    return sorted(near, key=lambda cards: _change_size(chosen & ~cards, cards & others))


def _refits(chosen: int, pool: int, key: int, most_out: int) -> Iterator[int]:
    """In each place where most of the chosen cards fit, the ways to trim them or fill the gaps."""
    fewest, spare = chosen.bit_count() - most_out, pool & ~chosen
    for area, size in _places(key, pool):
        fitting = chosen & (area | WILDS)
        count = fitting.bit_count()
        if count < fewest or not fewest <= size <= count + MOST_CHANGED:
            continue
        if size <= count:
            yield from map(sum, combinations(bits.each(fitting), size))
        else:
            for added in combinations(bits.each(spare & (area | WILDS)), size - count):
                yield fitting | sum(added)


def _change_size(removed: int, added: int) -> tuple[int, ...]:
    """Small changes first, then those that spend the least in wilds."""
    out, into = removed.bit_count(), added.bit_count()
    return max(out, into), out, out != into, added & WILDS, added & bits.YELLOW, -removed, -added


def _with_wilds_instead(chosen: int, cards: int, key: int) -> tuple[int, ...]:
    """The plays in which wilds take the places of the added cards, if any wilds would do."""
    added = cards & ~chosen
    if not added or added & WILDS:
        return ()
    spare = combinations(bits.each(WILDS & ~chosen), added.bit_count())
    plays = tuple(generate.whole(cards & chosen | sum(wilds), key) for wilds in spare)
    return plays if all(plays) else ()


def _change(chosen: int, cards: int, *, held: bool, or_wilds: bool) -> str:
    removed, added = chosen & ~cards, cards & ~chosen
    wanted = listing(
        f"your {notation.name(card)}" if held and card & WILDS else words.a(notation.name(card))
        for card in bits.each(added)
    )
    if or_wilds:
        wanted += " or a wild" if added.bit_count() == 1 else ", or wilds"
    if removed and added:
        return f"swap {faults.the(removed)} for {wanted}"
    return f"leave out {faults.the(removed)}" if removed else f"add {wanted}"


# Where plays can be found.


def _off_the_table(chosen: int, table: int) -> int:
    """The cards that could be held. Yellow is in the deck only if a yellow card has been seen."""
    return (bits.DECKS[3 if (chosen | table) & bits.YELLOW else 2] | WILDS) & ~table


def _placeless(pool: int, key: int) -> list[int]:
    """The cards of each bomb in the pool, and of each lone wild that beats the reading."""
    plays = generate.plays(pool & WILDS, key) + generate.bombs(pool & NUMBERS)
    return [play & CARDS for play in plays]


def _places(key: int, pool: int) -> tuple[tuple[int, int], ...]:
    """The number cards that could be in each set or run of the table's shape, and its size."""
    yellow = pool & bits.YELLOW > 0
    if not key:
        return _places_of(_SHAPES, yellow)
    return () if key > bits.BOMB else _places_of((bits.parts(key)[:2],), yellow)


@cache
def _places_of(shapes: tuple[tuple[int, int], ...], yellow: bool) -> tuple[tuple[int, int], ...]:
    places: set[tuple[int, int]] = set()
    for width, length in shapes:
        if length == 1:
            places |= {(area, width) for area in bits.OF_RANK.values()}
        else:
            runs = generate.rectangles(width, length, yellow)
            places |= {(area, width * length) for area, _ in runs}
    return tuple(places)
