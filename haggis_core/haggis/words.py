"""Readings in words for people, and in codes for programs."""

import re
from collections.abc import Iterable

from haggis_core.errors import NotationError
from haggis_core.haggis import bits
from haggis_core.haggis.notation import RANK_LABELS
from haggis_core.text import listing, quoted

BOMB_NAMES = {
    1: "rainbow bomb",
    2: "J-Q bomb",
    3: "J-K bomb",
    4: "Q-K bomb",
    5: "J-Q-K bomb",
    6: "suited bomb",
}
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = _NUMBERS.split()
_SETS = {1: "single", 2: "pair", 3: "triple"}
_CODE = re.compile(r"set:([1-8]):(\d\d?)|seq:([1-6])[x×]([2-9]|1[0-2]):(\d\d?)|bomb:([1-6])")


def code(key: int) -> str:
    width, length, rank = bits.parts(key)
    if key > bits.BOMB:
        return f"bomb:{rank}"
    return f"set:{width}:{rank}" if length == 1 else f"seq:{width}x{length}:{rank}"


def parse_code(text: str) -> int:
    """The key of a code such as ``seq:1x3:9``. Raises `NotationError`."""
    if match := _CODE.fullmatch("".join(text.lower().split())):
        size, rank, width, length, top, bomb = (int(part or 0) for part in match.groups())
        if bomb:
            return bits.BOMB | bomb
        if (length or 1) < (rank or top) <= 13:
            return bits.key_of(size or width, length or 1, rank or top)
    raise NotationError(
        f"{quoted(text)} is not a reading. Write set:SIZE:RANK, seq:WIDTHxLENGTH:TOP or "
        "bomb:1 to bomb:6, as in seq:1x3:9."
    )


def shape(key: int) -> str:
    """``pair``, ``run of three``, ``run of two pairs``, ``bomb``."""
    width, length, _ = bits.parts(key)
    if key > bits.BOMB:
        return "bomb"
    if length == 1:
        return _SETS.get(width) or f"set of {NUMBER_WORDS[width]}"
    return f"run of {NUMBER_WORDS[length]}" + (f" {sets_of(width)}" if width > 1 else "")


def sets_of(width: int) -> str:
    """``pairs``, ``sets of four``."""
    return f"{_SETS[width]}s" if width in _SETS else f"sets of {NUMBER_WORDS[width]}"


def name(key: int) -> str:
    """``pair of 7s``, ``run of three, 7 to 9``, ``run of two pairs, 7s and 8s``."""
    width, length, rank = bits.parts(key)
    if key > bits.BOMB:
        return BOMB_NAMES[rank]
    low, top = RANK_LABELS[rank - length + 1], RANK_LABELS[rank]
    if length == 1:
        held = "pair of" if width == 2 else f"set of {NUMBER_WORDS[width]}"
        return f"single {top}" if width == 1 else f"{held} {top}s"
    if width == 1:
        return f"{shape(key)}, {low} to {top}"
    return f"{shape(key)}, {low}s {'and' if length == 2 else 'to'} {top}s"


def a(phrase: str) -> str:
    """A noun with its indefinite article."""
    return f"an {phrase}" if phrase.startswith(("o", "8")) else f"a {phrase}"


def aside(key: int) -> str:
    """The name for the middle of a sentence: ``run of three (7 to 9)``."""
    head, _, ranks = name(key).partition(", ")
    return f"{head} ({ranks})" if ranks else head


def either(keys: Iterable[int]) -> str:
    """``a pair of 7s or a run of three (7 to 9)``."""
    return listing((f"a {aside(key)}" for key in keys), "or")


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."
