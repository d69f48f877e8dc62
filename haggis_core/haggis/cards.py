"""Cards and hands."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggis import bits, display, notation

if TYPE_CHECKING:
    import pandas as pd

    from haggis_core.haggis.combinations import Combination, PlayLike

Cards: TypeAlias = str | Iterable[str]


class Card(str):
    """One card. It is also its own notation, so it can be used wherever text can.

    >>> card = Card("Red 7")
    >>> card, card.rank, card.suit, card.points
    ('7r', 7, 'red', 1)
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Card:
        mask = notation.parse(text)
        if mask.bit_count() != 1:
            raise NotationError(f"“{text}” is not one card. Write one, such as 7r or J.")
        return _CARDS[mask]

    @property
    def mask(self) -> int:
        return _MASKS[self]

    @property
    def rank(self) -> int:
        """2 to 10, then J = 11, Q = 12 and K = 13."""
        return bits.rank_of(self.mask)

    @property
    def suit(self) -> str:
        """The colour's name; empty for a wild."""
        return "" if self.is_wild else notation.SUIT_NAMES[bits.suit_of(self.mask)]

    @property
    def is_wild(self) -> bool:
        return bool(self.mask & bits.WILDS)

    @property
    def points(self) -> int:
        return bits.points(self.mask)

    @property
    def name(self) -> str:
        """``red 7`` or ``J``."""
        return notation.name(self.mask)

    def _repr_html_(self) -> str:
        return display.cards([self])


_CARDS = {mask: str.__new__(Card, notation.label(mask)) for mask in bits.each(bits.CARDS)}
_MASKS = {card: mask for mask, card in _CARDS.items()}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hand:
    """A group of different cards, in order of rank.

    >>> hand = Hand("J, 8r, red 7")
    >>> hand - "J", len(hand), hand.points
    (Hand('7r 8r'), 3, 3)
    """

    mask: int

    def __init__(self, cards: Cards = "") -> None:
        mask = cards.mask if isinstance(cards, Hand) else notation.parse(cards)
        object.__setattr__(self, "mask", mask)

    @classmethod
    def from_mask(cls, mask: int) -> Hand:
        hand = object.__new__(cls)
        object.__setattr__(hand, "mask", mask & bits.CARDS)
        return hand

    @classmethod
    def deck(cls, players: int = 3) -> Hand:
        """The number cards that are shuffled for this many players."""
        return cls.from_mask(bits.DECKS[checked_players(players)])

    @property
    def points(self) -> int:
        return bits.points(self.mask)

    @property
    def wilds(self) -> Hand:
        return Hand.from_mask(self.mask & bits.WILDS)

    def by_suit(self) -> tuple[Card, ...]:
        """The cards suit by suit, wilds last."""
        groups = (*bits.OF_SUIT, bits.WILDS)
        return tuple(_CARDS[card] for group in groups for card in bits.each(self.mask & group))

    def plays(self, on: PlayLike | None = None, *, every: bool = False) -> tuple[Combination, ...]:
        """The combinations in this hand, or those that beat ``on``.

        Each group of cards comes once per shape, at its highest rank, unless ``every`` is set.
        """
        from haggis_core.haggis.combinations import plays_in

        return plays_in(self, on, every=every)

    def to_frame(self) -> pd.DataFrame:
        """One row for every reading of every play in the hand."""
        return display.plays_frame(self.plays(every=True))

    def __iter__(self) -> Iterator[Card]:
        return (_CARDS[card] for card in bits.each(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, cards: Cards) -> bool:
        """Whether the hand holds this card, or all of these cards."""
        return not Hand(cards).mask & ~self.mask

    def __add__(self, cards: Cards) -> Hand:
        return Hand([*self, *Hand(cards)])

    def __sub__(self, cards: Cards) -> Hand:
        return Hand.from_mask(self.mask & ~Hand(cards).mask)

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def _repr_html_(self) -> str:
        return display.cards(self)


def checked_players(players: int) -> int:
    if type(players) is not int or players not in bits.DECKS:
        raise Refusal(f"Haggis is for 2 or 3 players, not {players!r:.30}.")
    return players


def playable(cards: Cards) -> Hand:
    """A hand that is no larger than a player can hold."""
    hand = Hand(cards)
    if len(hand) > bits.HAND_SIZE:
        raise NotationError(f"That is {len(hand)} cards; a hand holds at most {bits.HAND_SIZE}.")
    return hand
