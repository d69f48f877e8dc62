"""Why cards cannot be played. What to do instead is in `mends`."""

from typing import NamedTuple

from haggis_core.haggis import bits, generate, notation, words
from haggis_core.haggis.bits import BOMB, NUMBERS, OF_RANK, SHAPE_SHIFT, WILDS
from haggis_core.text import listing


class Fault(NamedTuple):
    problem: str  # a sentence without its full stop
    clause: str


def find(mask: int, declared: int, table: int) -> Fault | None:
    """What is wrong with playing these cards (as ``declared``, unless 0) on the table."""
    if not mask:
        return Fault("No cards are chosen; pick at least one", "haggis.set")
    keys = generate.keys(mask)
    if not keys:
        return _bomb_fault(mask) if meant_as_bomb(mask) else Fault(*_diagnose(mask, table))
    if declared and declared not in keys:
        return _declaration_fault(mask, declared)
    keys = [declared] if declared else keys
    return None if any(bits.beats(key, table) for key in keys) else _table_fault(keys, table)


def meant_as_bomb(mask: int) -> bool:
    """Three or four of 3, 5, 7 and 9, in at most four cards, were meant as a number bomb."""
    odd = mask & bits.ODD
    only_odd = odd == mask & NUMBERS and mask.bit_count() <= 4
    return only_odd and 3 <= bits.count_ranks(mask) == odd.bit_count()


def _bomb_fault(mask: int) -> Fault:
    if mask & WILDS:
        problem = "A wild cannot be part of a 3-5-7-9 bomb"
    elif mask.bit_count() == 3:
        problem = "These are not a run, and a number bomb needs all of 3, 5, 7 and 9"
    else:
        suits = words.NUMBER_WORDS[len(bits.suits_in(mask))]
        problem = f"A 3-5-7-9 bomb has one suit or four different suits, and this has {suits}"
    return Fault(problem, "haggis.bomb.numbers")


def _diagnose(mask: int, table: int) -> tuple[str, str]:
    ranks, wilds = bits.ranks_in(mask), (mask & WILDS).bit_count()
    counts = [(mask & OF_RANK[rank]).bit_count() for rank in ranks]
    gaps = [rank for rank in range(ranks[0], ranks[-1]) if rank not in ranks]
    width, suits = max(counts), len(bits.suits_in(mask))
    as_set = table < BOMB and bits.parts(table)[:2] == (mask.bit_count(), 1)
    if mask.bit_count() == 2:
        if suits == 1 and len(gaps) <= 1 and not as_set:
            return "A run of singles needs at least three cards", "haggis.sequence.length"
        held = listing(words.a(str(rank)) for rank in ranks)
        return f"A pair is two cards of one rank, not {held}", "haggis.set"
    if as_set:
        return f"A set is all one rank, and this has {_counted(ranks, counts, 0)}", "haggis.set"
    if len(gaps) * width > wilds:
        if ranks[0] == 2 and ranks[-1] == 10 and len(gaps) == gaps[-1] - gaps[0] + 1 > 3:
            return "A run cannot wrap round from the top to 2", "haggis.sequence.consecutive"
        too_few = ", with too few wilds to fill in" if wilds else ""
        problem = f"A run cannot skip a rank, and this has no {listing(gaps, 'or')}{too_few}"
        return problem, "haggis.sequence.consecutive"
    if width == 1 and suits > 1:
        colours = listing(notation.SUIT_NAMES[suit] for suit in bits.suits_in(mask))
        return f"A run of singles is all one suit, and this has {colours}", "haggis.sequence.suits"
    if width * (len(ranks) + len(gaps)) > mask.bit_count() or suits == width:
        held = _counted(ranks, counts, wilds)
        problem = f"A run has the same number of cards at every rank, and this has {held}"
        return problem, "haggis.sequence.sets"
    return f"These {words.sets_of(width)} use different suits", "haggis.sequence.suits"


def _counted(ranks: list[int], counts: list[int], wilds: int) -> str:
    groups = [*zip(ranks, counts, strict=True), ("wild", wilds)]
    return listing(f"{words.NUMBER_WORDS[n]} {what}{'s' * (n > 1)}" for what, n in groups if n)


def the(mask: int) -> str:
    """``the red 3 and the J``."""
    return listing(f"the {notation.name(card)}" for card in bits.each(mask))


def _declaration_fault(mask: int, declared: int) -> Fault:
    if mask & NUMBERS:
        return Fault(f"These cards are not a {words.aside(declared)}", "haggis.wild.readings")
    problem = "Without a number card, one wild is a single of its own rank and more are a bomb"
    return Fault(problem, "haggis.wild.alone")


def _table_fault(keys: list[int], table: int) -> Fault:
    alike = [key for key in keys if key >> SHAPE_SHIFT == table >> SHAPE_SHIFT]
    theirs = words.aside(table)
    if alike:
        key = max(alike)
        if key == table:
            suits = "" if table > BOMB else ", and suits never break a tie"
            problem = f"This only equals the {theirs} on the table{suits}"
        else:
            problem = f"A {words.aside(key)} is lower than the {theirs} on the table"
        clause = "haggis.bomb.order" if table > BOMB else "haggis.trick.higher"
    elif table > BOMB:
        problem, clause = f"Only a higher bomb can beat the {theirs}", "haggis.bomb.beats"
    else:
        mine = listing(dict.fromkeys(f"a {words.shape(key)}" for key in keys), "or")
        problem = f"{mine.capitalize()} cannot follow a {words.shape(table)}: the shape must match"
        clause = "haggis.trick.type"
    return Fault(problem, clause)
