"""Reading cards from text, however people write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggis import bits
from haggis_core.text import quoted, shortened, visible

MAX_TEXT = 1000
MAX_ITEMS = 100
SUIT_NAMES = ("red", "orange", "yellow", "green", "blue")
RANK_LABELS = {rank: str(rank) for rank in range(2, 11)} | {11: "J", 12: "Q", 13: "K"}

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king"
_RANKS = (
    {label.lower(): rank for rank, label in RANK_LABELS.items()}
    | {word: rank for rank, word in enumerate(_RANK_WORDS.split(), start=2)}
    | {"t": 10}
)
_SUIT_WORDS = (
    "r red h heart hearts ♥ ♡ ❤",
    "o orange d diamond diamonds ♦ ♢",
    "y yellow",
    "g green c club clubs ♣ ♧",
    "b blue s spade spades ♠ ♤",
)
_SUITS = {word: suit for suit, words in enumerate(_SUIT_WORDS) for word in words.split()}
_ATOM = re.compile("|".join(sorted([*_RANKS, *_SUITS], key=len, reverse=True)))
_DASH = "[-‐–—−]"
_SEPARATORS = re.compile(rf"""(?:[\s,;、+\[\]()'"]|{_DASH})+""")
_TWO_DASHED = re.compile(rf"(?<![^\s,;])(\w+)\s*{_DASH}\s*(\w+)(?!\w|\s*{_DASH})")
_PURPLE = re.compile(r"(?<![a-z])(?:p|purple|violet)(?![a-z])")
_ANY_RANK, _ANY_SUIT = "|".join(_RANKS), "|".join(_SUITS)
_STAND_IN = re.compile(
    rf"(?P<wild>[jqk]|jack|queen|king)\s*(?:(?P<bracket>[(\[])\s*(?:as\s|=)?|=|\sas\s)\s*"
    rf"(?P<before>{_ANY_SUIT})?\s*(?P<rank>{_ANY_RANK})(?(before)|\s?(?P<after>{_ANY_SUIT})?)"
    rf"(?(bracket)\s*[)\]]|(?![\w:]))",
    re.IGNORECASE | re.ASCII,
)
_EMOJI_STYLES = dict.fromkeys(map(ord, "\ufe0e\ufe0f"))
_HOW = "Write a rank from 2 to 10 and a suit (r, o, y, g or b), as in 7r, or a wild: J, Q or K."
_NO_PURPLE = (
    "There is no purple suit here. For purple, write whichever of red, orange, yellow, green "
    "and blue your deck lacks: r, o, y, g or b."
)


class StandIn(NamedTuple):
    """What a wild is written to stand for, as in ``J(6r)``. The suit's letter may be empty."""

    wild: str
    rank: int
    suit: str


def label(card: int) -> str:
    """``7r`` or ``J``."""
    suit = "" if card & bits.WILDS else bits.SUITS[bits.suit_of(card)]
    return RANK_LABELS[bits.rank_of(card)] + suit


def name(card: int) -> str:
    """``red 7`` or ``J``."""
    rank = RANK_LABELS[bits.rank_of(card)]
    return rank if card & bits.WILDS else f"{SUIT_NAMES[bits.suit_of(card)]} {rank}"


def as_given(value: object) -> str:
    """A wrong argument for a message, in which the text ``'2'`` must not look like 2."""
    return shortened(value if type(value) is int else repr(value))


def tidy(text: str) -> str:
    """Plain characters for full-width ones; text that is absurdly long is refused."""
    if len(text) > MAX_TEXT:
        raise NotationError(
            f"That is {len(text):,} characters; cards and moves take at most {MAX_TEXT:,}."
        )
    return visible(unicodedata.normalize("NFKC", text)).translate(_EMOJI_STYLES).strip()


def parse(cards: str | Iterable[str]) -> int:
    """The mask of some text, or of a list of texts. Raises `NotationError`."""
    if isinstance(cards, str):
        return _parse_text(cards)
    return _union(card for item in texts(cards) for card in _cards_in(item))


def texts(cards: Iterable[str]) -> list[str]:
    """The items of a list of cards. Raises `NotationError` unless they are a few texts."""
    if not isinstance(cards, Iterable):
        raise NotationError(f"Cards are text or a list of texts, not {type(cards).__name__}.")
    items = list(islice(cards, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise NotationError(f"A list of cards takes at most {MAX_ITEMS} items.")
    for item in items:
        if not isinstance(item, str):
            raise NotationError(f"{as_given(item)} is not a card. {_HOW}")
    return items


@lru_cache(maxsize=512)
def split_stand_ins(text: str) -> tuple[str, tuple[StandIn, ...]]:
    """``4r 5r J(6r)`` as ``4r 5r J``, and what the J stands for. Raises as `tidy` does."""
    text, found = tidy(text), []
    for match in _STAND_IN.finditer(text):
        wild, suit = _RANKS[match["wild"].lower()], (match["before"] or match["after"] or "")
        letter = suit and bits.SUITS[_SUITS[suit.lower()]]
        found.append(StandIn(RANK_LABELS[wild], _RANKS[match["rank"].lower()], letter))
    return _STAND_IN.sub(r"\g<wild> ", text) if found else text, tuple(found)


@lru_cache(maxsize=512)
def _parse_text(text: str) -> int:
    return _union(_cards_in(text))


def _union(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        if mask & card:
            raise NotationError(
                f"The {name(card)} ({label(card)}) is there twice; a hand has one of each card."
            )
        mask |= card
    return mask


def _cards_in(text: str) -> Iterator[int]:
    """Whole words such as ``7r`` stand alone; halves such as ``red`` and ``7`` pair up."""
    text, _ = split_stand_ins(text)
    _refuse_ranges(text)
    words = [w for w in _SEPARATORS.split(text) if w.lower() not in ("", "of", "and")]
    for are_halves, group in groupby(words, key=lambda w: bool(_ATOM.fullmatch(w.lower()))):
        for phrase in [" ".join(group)] if are_halves else group:
            cards = _phrase(phrase.lower())
            if cards is None:
                how = _NO_PURPLE if _PURPLE.search(text.lower()) else _HOW
                raise NotationError(f"{quoted(phrase)} is not a card. {how}")
            yield from cards


def _refuse_ranges(text: str) -> None:
    """``J-K`` and ``3r-5r-7r-9r`` list cards, but ``4r-7r`` may mean two cards or four."""
    for match in _TWO_DASHED.finditer(text):
        ends = sum({card for word in match.groups() for card in _phrase(word.lower()) or ()})
        ranks = bits.ranks_in(ends)
        if len(ranks) == 2 and len(bits.suits_in(ends)) == 1 and ranks[1] - ranks[0] > 1:
            raise NotationError(
                f"{quoted(match[0])} may be two cards or a whole run. "
                "Write every card, with spaces between."
            )


def _phrase(phrase: str) -> list[int] | None:
    atoms = _ATOM.findall(phrase)
    whole = "".join(atoms) == phrase.replace(" ", "")
    return _pair_up(atoms, spaced=" " in phrase) if whole else None


def _is_stray(pair: list[str]) -> bool:
    """A lone letter beside a wild is half of some other card, unless it reads like ``J h``."""
    wild = any(_RANKS.get(atom, 0) > 10 for atom in pair)
    letter = any(atom in _SUITS and len(atom) == 1 and atom.isalpha() for atom in pair)
    return wild and letter and pair[1] not in ("h", "d", "c", "s")


def _pair_up(atoms: list[str], *, spaced: bool) -> list[int] | None:
    """Work from the right, because a suit beside a wild may belong to its other neighbour."""
    tails: dict[int, list[int]] = {len(atoms): []}
    for at in reversed(range(len(atoms))):
        pair = atoms[at : at + 2]
        ranks = [_RANKS[atom] for atom in pair if atom in _RANKS]
        suits = [_SUITS[atom] for atom in pair if atom in _SUITS]
        if _RANKS.get(atoms[at], 0) > 10 and at + 1 in tails:
            tails[at] = [bits.bit(ranks[0]), *tails[at + 1]]
        elif ranks and suits and at + 2 in tails and not (spaced and _is_stray(pair)):
            tails[at] = [bits.bit(ranks[0], suits[0]), *tails[at + 2]]
    return tails.get(0)
