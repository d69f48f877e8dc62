"""Combinations (cards with a reading) and moves (a combination, a pass or a gift)."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import repeat
from typing import TypeAlias

from haggis_core.errors import AmbiguousMove, IllegalMove, NotationError
from haggis_core.haggis import bits, display, faults, generate, notation, words
from haggis_core.haggis.cards import Card, Cards, Hand, playable
from haggis_core.text import listing


@dataclass(frozen=True, slots=True, repr=False)
class Combination:
    """Cards and what they are played as. Get one from `readings` or `combination`.

    >>> run = combination("7r 8r J")
    >>> run.code, run.name, run.stands_for
    ('seq:1x3:9', 'run of three, 7 to 9', {'J': '9r'})
    """

    raw: int

    @property
    def key(self) -> int:
        return self.raw >> bits.KEY_SHIFT

    @property
    def cards(self) -> Hand:
        return Hand.from_mask(self.raw)

    @property
    def code(self) -> str:
        return words.code(self.key)

    @property
    def name(self) -> str:
        return words.name(self.key)

    @property
    def shape(self) -> str:
        """The type without the rank, in words: ``pair``, ``run of two pairs``, ``bomb``."""
        return words.shape(self.key)

    @property
    def kind(self) -> str:
        """``set``, ``sequence`` or ``bomb``."""
        return "bomb" if self.is_bomb else "set" if self.length == 1 else "sequence"

    @property
    def is_bomb(self) -> bool:
        return self.key > bits.BOMB

    @property
    def width(self) -> int:
        """Cards of each rank."""
        return 1 if self.is_bomb else bits.parts(self.key)[0]

    @property
    def length(self) -> int:
        """How many ranks."""
        return len(self.cards) // self.width

    @property
    def rank(self) -> int:
        """The top rank, or a bomb's place on the ladder."""
        return self.key & 15

    @property
    def layout(self) -> tuple[tuple[Card, str], ...]:
        """The cards as they lie on the table, each with what it stands for (empty for itself)."""
        numbers = self.cards - self.cards.wilds
        if self.is_bomb or not numbers:
            return tuple((card, "") for card in self.cards)
        if self.length == 1:
            return tuple((card, str(self.rank) if card.is_wild else "") for card in self.cards)
        wilds = iter(self.cards.wilds)
        suits = [bits.SUITS[suit] for suit in bits.suits_in(numbers.mask)]
        suits += [""] * (self.width - len(suits))
        ranks = range(self.rank - self.length + 1, self.rank + 1)
        places = [notation.RANK_LABELS[rank] + suit for rank in ranks for suit in suits]
        held: dict[str, Card] = {card: card for card in numbers}
        return tuple((held[p], "") if p in held else (next(wilds), p) for p in places)

    @property
    def stands_for(self) -> dict[str, str]:
        """What each wild stands for: ``9r``, ``Jr``, or only a rank where any suit will do."""
        return {card: place for card, place in self.layout if place}

    @property
    def wild_words(self) -> str:
        """``J as the red 9 and Q as the red 10``; empty when no wild stands in."""
        return listing(f"{wild} as {_place(place)}" for wild, place in self.stands_for.items())

    def beats(self, other: PlayLike) -> bool:
        return bits.beats(self.key, combination(other).key)

    def __str__(self) -> str:
        return f"{self.cards} = {self.code}"

    def __repr__(self) -> str:
        return f"<Combination {self}>"

    def _repr_html_(self) -> str:
        return display.combination(self)


def _place(place: str) -> str:
    if place[-1] in bits.SUITS:
        return f"the {notation.SUIT_NAMES[bits.SUITS.index(place[-1])]} {place[:-1]}"
    return words.a(place)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One turn. ``str(move)`` is its notation: ``7r 8r J = seq:1x3:9``, ``pass`` or ``give 2``."""

    raw: int  # a play, 0 for a pass, or ~seat for a gift

    @property
    def is_pass(self) -> bool:
        return self.raw == bits.PASS

    @property
    def give_to(self) -> int | None:
        """The seat that is handed a bombed trick."""
        return ~self.raw if self.raw < 0 else None

    @property
    def combination(self) -> Combination | None:
        return Combination(self.raw) if self.raw > 0 else None

    @property
    def cards(self) -> Hand:
        return Hand.from_mask(max(self.raw, 0))

    @property
    def name(self) -> str:
        return self.combination.name if self.combination else str(self)

    def __str__(self) -> str:
        if self.raw < 0:
            return f"give {self.give_to}"
        return str(self.combination or "pass")

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def _repr_html_(self) -> str:
        return display.combination(self.combination) if self.combination else display.note(self)


def moves(raws: list[int]) -> list[Move]:
    """``map(Move, raws)`` in a third of the time; a full hand has a thousand legal leads."""
    made = list(map(object.__new__, repeat(Move, len(raws))))
    any(map(vars(Move)["raw"].__set__, made, raws))
    return made


PlayLike: TypeAlias = Combination | Move | Cards


def readings(cards: PlayLike) -> tuple[Combination, ...]:
    """Everything that these cards can be played as; empty if they form nothing.

    >>> [reading.code for reading in readings("9g 10g J")]
    ['seq:1x3:10', 'seq:1x3:11']
    """
    mask, _ = declared(cards)
    return tuple(Combination(key << bits.KEY_SHIFT | mask) for key in generate.keys(mask))


def offered(cards: PlayLike, on: PlayLike | None = None) -> tuple[Combination, ...]:
    """The readings to offer a player: one per shape that is legal, at its highest rank."""
    mask, key = declared(cards)
    table = table_key(on)
    legal = [k for k in generate.keys(mask) if bits.beats(k, table) and key in (0, k)]
    return tuple(map(Combination, generate.highest(k << bits.KEY_SHIFT | mask for k in legal)))


def combination(cards: PlayLike, on: PlayLike | None = None) -> Combination:
    """The one combination that a play means, or an error that says why there is not one."""
    if isinstance(cards, Combination) and on is None:
        return cards
    mask, key = declared(cards)
    if fault := faults.find(mask, key, table_key(on)):
        raise IllegalMove(*fault)
    first, *others = options = offered(cards if key else Hand.from_mask(mask), on)
    if others:
        choices = listing((f"a {words.aside(option.key)}" for option in options), "or")
        raise AmbiguousMove(
            f"These cards can be {choices}. Say which: {listing(options, 'or')}.",
            tuple(map(str, options)),
        )
    return first


def plays_in(hand: Hand, on: PlayLike | None, *, every: bool) -> tuple[Combination, ...]:
    found = generate.plays(playable(hand).mask, table_key(on))
    return tuple(map(Combination, found if every else generate.highest(found)))


def table_key(on: PlayLike | None) -> int:
    return 0 if on is None or on == "" else combination(on).key


def declared(play: PlayLike) -> tuple[int, int]:
    """The mask of a play, and the key that it declares (0 if it leaves that open)."""
    if isinstance(play, Combination | Move):
        raw = max(play.raw, 0)
        return raw & bits.CARDS, raw >> bits.KEY_SHIFT
    if not isinstance(play, str):
        return Hand(play).mask, 0
    cards, equals, code = notation.tidy(play).partition("=")
    return notation.parse(cards), words.parse_code(code) if equals else 0


def cardless(move: PlayLike) -> Move | None:
    """The pass or the gift that this is, if it is one."""
    if isinstance(move, Move):
        return move if move.raw <= 0 else None
    text = notation.tidy(move).lower() if isinstance(move, str) else ""
    if text == "pass":
        return Move(bits.PASS)
    if not text.startswith("give"):
        return None
    if match := re.fullmatch(r"give\s*(\d{1,3})", text):
        return Move(~int(match[1]))
    raise NotationError(f"“{text[:40]}” does not name a seat. Write, for example, give 2.")
