"""Read a hand from whatever people type or pass: text, a mapping, a Series or a list."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from numbers import Real
from typing import Any

from haggis_core.errors import NotationError
from haggis_core.haggle import dealings
from haggis_core.haggle.colours import Counts, Palette, fold
from haggis_core.text import quoted

MAX_CARDS = 2000
MAX_TEXT = 10_000

_NOTHING = frozenset({"", "-", "–", "—", "0", "none", "nothing", "empty", "no cards"})
_FILLERS = frozenset({"x", "card", "cards", "of"})
_GROUPS = re.compile(r"[,;+&/|\n、]|\band\b")
_TOKENS = re.compile(r"\d+|[^\d\s:=*×()\ufeff\u200b]+")
_USUAL_PAIR = re.compile(r"([0-9]{1,4})([a-z]) ?")
_USUAL = re.compile(f"(?:{_USUAL_PAIR.pattern})+")
_NOT_WHOLE = re.compile(r"[-−]\d+(?:\.\d+)?|\d*\.\d+|\d+[/⁄]\d+")

_Token = int | str
_Pair = tuple[str, int]


def read_counts(source: object, palette: Palette) -> Counts:
    """The count of each colour in a hand, or a NotationError that names the fault."""
    counts = [0] * len(palette)
    for word, count in _pairs(source, palette):
        counts[palette.find(word)] += count
    return within_limit(tuple(counts))


def split_dealings(source: Any, palette: Palette) -> tuple[object, dealings.Dealings]:
    """A hand's cards, and the trades and partners that it states if the rule set counts any."""
    if not palette.dealings:
        return source, ()
    found: dict[str, int] = {}
    if isinstance(source, str) and len(source) <= MAX_TEXT:
        source, found = dealings.split_text(palette.joined(folded_counts(source)))
    elif hasattr(source, "items"):
        pairs = _few(source.items())
        found = {n: _count(n, v) for k, v in pairs if (n := fold(str(k))) in dealings.NAMES}
        source = {word: count for word, count in pairs if fold(str(word)) not in found}
    return source, dealings.stated(found, palette.dealings)


def within_limit(counts: Counts) -> Counts:
    """Refuse a hand that no game could produce."""
    if sum(counts) > MAX_CARDS:
        raise _too_many()
    return counts


def folded_counts(text: str) -> str:
    """``fold``, for text with counts in it. Refuses ``1²`` and the like, which would become 12."""
    for pair in pairwise("" if text.isascii() else text):
        if "".join(pair).isnumeric() and "No" in map(unicodedata.category, pair):
            raise NotationError(f"{quoted(''.join(pair))} cannot be a count: use plain digits.")
    return fold(text)


def _too_many() -> NotationError:
    return NotationError(f"That is too many cards: a hand can hold at most {MAX_CARDS:,}.")


def _pairs(source: object, palette: Palette) -> Iterable[tuple[object, int]]:
    if isinstance(source, str):
        return _text_pairs(source, palette)
    if hasattr(source, "items"):
        return [(word, _count(word, count)) for word, count in _few(source.items())]
    if isinstance(source, Iterable) and not isinstance(source, bytes | bytearray):
        return [pair for item in _few(source) for pair in _item_pairs(item, palette)]
    raise NotationError(f"{quoted(source)} is not a hand. Write one like {_sample(palette)}.")


def _few(items: Iterable[tuple[object, object]]) -> list[tuple[object, object]]:
    first = list(islice(items, MAX_CARDS + 1))
    if len(first) > MAX_CARDS:
        raise _too_many()
    return first


def _item_pairs(item: object, palette: Palette) -> Iterator[_Pair]:
    if not isinstance(item, str):
        raise NotationError(f"{quoted(item)} is not a card. Write a hand like {_sample(palette)}.")
    return _text_pairs(item, palette)


def _count(word: object, count: Any) -> int:
    """A whole number from a cell. Blank cells, however pandas spells them, mean none."""
    if isinstance(count, str) and (digits := folded_counts(count) or "0").isdecimal():
        return _number(digits)
    if type(count) is int and 0 <= count <= MAX_CARDS:
        return count
    if count is None or type(count).__name__ == "NAType":
        return 0
    number: Any = count if isinstance(count, Real) and not isinstance(count, bool) else -1
    if number > MAX_CARDS:
        raise _too_many()
    if not number < 0 and (math.isnan(number) or number == int(number)):
        return 0 if math.isnan(number) else int(number)
    raise NotationError(
        f"The count of {quoted(word)} is {quoted(count)}; it must be a whole number, 0 or more."
    )


def _number(digits: str) -> int:
    if len(digits) > 9:
        raise _too_many()
    return int(digits)


def _text_pairs(text: str, palette: Palette) -> Iterator[_Pair]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is too long for a hand: the limit is {MAX_TEXT:,} characters.")
    text = palette.joined(folded_counts(text)).removesuffix(".")
    if _USUAL.fullmatch(text):  # the common form, read at a fraction of the cost
        pairs = _USUAL_PAIR.findall(text)
        if all(letter in palette.spellings for _, letter in pairs):
            yield from [(letter, int(count)) for count, letter in pairs]
            return
    if text in _NOTHING:
        return
    if odd := _NOT_WHOLE.search(text):
        raise NotationError(f"{quoted(odd[0])} cannot be a count: use a whole number, 0 or more.")
    for group in _GROUPS.split(text):
        yield from _group_pairs(group.strip(), palette)


def _group_pairs(group: str, palette: Palette) -> list[_Pair]:
    """Read ``4y b3`` word by word, and ``4 yellow 3 blue`` or ``yellow 4 blue 3`` as a whole."""
    words = [_tokens(word, palette) for word in group.split()]
    readings = [_readings(tokens) for tokens in words]
    if any(len(options) != 1 for options in readings):
        readings = [_readings([token for tokens in words for token in tokens])]
    if len(readings) == 1 and len(readings[0]) != 1:
        if not readings[0] and re.search(r"\d ?x(?: ?\d|$)", group):
            palette.find("x")  # it stands where a colour should, and so does not mean "times"
        raise NotationError(
            f"In {quoted(group)} it is not clear which {palette.sort} each number belongs to. "
            f"Put a count before each one, like {_sample(palette)}."
        )
    return [pair for (pairs,) in readings for pair in pairs]


def _tokens(word: str, palette: Palette) -> list[_Token]:
    tokens: list[_Token] = []
    for part in _TOKENS.findall(word):
        if part.isdecimal():
            tokens.append(_number(part))
        elif part in palette.spellings:
            tokens.append(part)
        elif part not in _FILLERS:
            if not all(letter in palette.spellings for letter in part):
                palette.find(part)
            tokens.extend(part)
    return tokens


def _readings(tokens: list[_Token]) -> list[list[_Pair]]:
    """The ways to pair numbers with colours: each count before its colour, or each after."""
    if not any(isinstance(token, int) for token in tokens):
        return [[(str(token), 1) for token in tokens]]
    return [pairs for way in (tokens, tokens[::-1]) if (pairs := _count_first(way))]


def _count_first(tokens: list[_Token]) -> list[_Pair]:
    pairs: list[_Pair] = []
    count = None
    for token in tokens:
        if isinstance(token, str):
            pairs.append((token, 1 if count is None else count))
            count = None
        elif count is None:
            count = token
        else:
            return []
    return pairs if count is None else []


def _sample(palette: Palette) -> str:
    return f"“4{palette[0].letter} 3{palette[1].letter}”"
