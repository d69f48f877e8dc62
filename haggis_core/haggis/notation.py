"""Reading cards from text, however people write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice

from haggis_core.errors import NotationError
from haggis_core.haggis import bits
from haggis_core.text import quoted, shortened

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
_SEPARATORS = re.compile(r"""[\s,;、+\[\]()'"]+""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))
_HOW = "Write a rank from 2 to 10 and a suit (r, o, y, g or b), as in 7r, or a wild: J, Q or K."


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
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).strip()


def parse(cards: str | Iterable[str]) -> int:
    """The mask of some text, or of a list of texts. Raises `NotationError`."""
    if isinstance(cards, str):
        return _parse_text(cards)
    if not isinstance(cards, Iterable):
        raise NotationError(f"Cards are text or a list of texts, not {type(cards).__name__}.")
    items = list(islice(cards, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise NotationError(f"A list of cards takes at most {MAX_ITEMS} items.")
    for item in items:
        if not isinstance(item, str):
            raise NotationError(f"{as_given(item)} is not a card. {_HOW}")
    return _union(card for item in items for card in _cards_in(item))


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
    words = [w for w in _SEPARATORS.split(tidy(text)) if w.lower() not in ("", "of", "and")]
    for are_halves, group in groupby(words, key=lambda w: bool(_ATOM.fullmatch(w.lower()))):
        for phrase in [" ".join(group)] if are_halves else group:
            atoms = _ATOM.findall(phrase.lower())
            whole = "".join(atoms) == phrase.lower().replace(" ", "")
            cards = _pair_up(atoms) if whole else None
            if cards is None:
                raise NotationError(f"{quoted(phrase)} is not a card. {_HOW}")
            yield from cards


def _pair_up(atoms: list[str]) -> list[int] | None:
    """Work from the right, because a suit beside a wild may belong to its other neighbour."""
    tails: dict[int, list[int]] = {len(atoms): []}
    for at in reversed(range(len(atoms))):
        pair = atoms[at : at + 2]
        ranks = [_RANKS[atom] for atom in pair if atom in _RANKS]
        suits = [_SUITS[atom] for atom in pair if atom in _SUITS]
        if _RANKS.get(atoms[at], 0) > 10 and at + 1 in tails:
            tails[at] = [bits.bit(ranks[0]), *tails[at + 1]]
        elif ranks and suits and at + 2 in tails:
            tails[at] = [bits.bit(ranks[0], suits[0]), *tails[at + 2]]
    return tails.get(0)
