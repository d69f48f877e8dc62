"""What to do instead of a refused play. The moves are found first, and the words made from them.

Here ``table`` is the play to beat with its cards (0 to lead), and ``hand`` is None if unknown.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from haggis_core.haggis import bits, faults, generate, notation, words
from haggis_core.haggis.bits import CARDS, KEY_SHIFT, NUMBERS, PASS, WILDS
from haggis_core.text import listing

MOST_CHANGED = 2  # cards that a small change may take out, and cards that it may put in
Helps = Callable[[int], bool]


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
    if chosen and not generate.keys(chosen) and (not table or _answers(table, hand)):
        return _small_change(chosen, table, hand, helps)
    general = choices(table, hand, helps)
    if general and general.moves != (PASS,):
        return general
    return _small_change(chosen, table, hand, helps) or general


def _either(plays: Iterable[int]) -> str:
    return words.either(play >> KEY_SHIFT for play in plays)


# Advice by kind: "play a pair of 9s or higher, or a bomb, or pass".


def choices(table: int, hand: int | None, helps: Helps = _anything) -> Mend | None:
    """The kinds of move that are open. A kind is named only if every move of it ``helps``."""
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
        return Mend("pass" if _answers(table, hand) else f"{whose} beats it, so pass", (PASS,))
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
    groups = _imagined(0, key, _off_the_table(0, table) | WILDS)  # each player has their own wilds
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
    if hand is None:
        groups = set(_imagined(chosen, table >> KEY_SHIFT, _off_the_table(chosen, table)))
    else:
        groups = {play & CARDS for play in _answers(table, hand) if play & chosen}
    most_out, others = _most_out(chosen), ~chosen
    near = [
        cards
        for cards in groups
        if (chosen & ~cards).bit_count() <= most_out
        and (cards & others).bit_count() <= MOST_CHANGED
        and cards & chosen
    ]
    if faults.meant_as_bomb(chosen):
        near = [cards for cards in near if bits.is_bomb(generate.whole(cards))]
    return sorted(near, key=lambda cards: _change_size(chosen & ~cards, cards & others))


def _most_out(chosen: int) -> int:
    """A small change keeps at least half of the cards."""
    return min(MOST_CHANGED, chosen.bit_count() // 2)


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


# A hand that is not known.


def _off_the_table(chosen: int, table: int) -> int:
    """The cards that could be held. Yellow is in the deck only if a yellow card has been seen."""
    return (bits.DECKS[3 if (chosen | table) & bits.YELLOW else 2] | WILDS) & ~table


def _imagined(chosen: int, key: int, pool: int) -> Iterator[int]:
    """For each place where an answer could lie, cards to fill it: the chosen, then the pool's."""
    pool |= chosen
    for play in generate.plays(pool & WILDS, key) + generate.bombs(pool & NUMBERS):
        yield play & CARDS
    numbers, spare, most_out = chosen & NUMBERS, pool & ~chosen, _most_out(chosen)
    wilds, spare_wilds = [*bits.each(chosen & WILDS)][::-1], [*bits.each(spare & WILDS)]
    for width, length in _shapes(key, chosen.bit_count()):
        for area in _areas(width, length, yellow=pool & bits.YELLOW > 0):
            if (numbers & ~area).bit_count() <= most_out:
                highest_first = [*bits.each(spare & area)][::-1]
                cards = [*bits.each(numbers & area), *wilds, *highest_first, *spare_wilds]
                yield sum(cards[: width * length])


def _shapes(key: int, size: int) -> list[tuple[int, int]]:
    """The width and length of the table's play or, to lead, of every play of about this size."""
    if key:
        return [] if key > bits.BOMB else [bits.parts(key)[:2]]
    sizes = range(size - MOST_CHANGED, min(size + MOST_CHANGED, bits.HAND_SIZE) + 1)
    return [shape for shape in _SHAPES if shape[0] * shape[1] in sizes]


def _areas(width: int, length: int, *, yellow: bool) -> Iterable[int]:
    if length == 1:
        return bits.OF_RANK.values()
    return (area for area, _ in generate.rectangles(width, length, yellow))


_SHAPES = [
    *((width, 1) for width in range(1, 9)),
    *((width, length) for width in range(1, 7) for length in range(generate.shortest(width), 13)),
]
