"""Cards, hands, combinations and moves: the values of the game, each made from the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import SupportsIndex, TypeAlias, overload

from haggis_core import drawing
from haggis_core.errors import AmbiguousMove, IllegalMove, NotationError
from haggis_core.haggis import bits, display, faults, generate, mends, notation, words
from haggis_core.haggis.rules import TableRules
from haggis_core.text import listing, quoted

Cards: TypeAlias = str | Iterable[str]


class Card(str):
    """One card. It is also its own notation. Text that is not one card raises `NotationError`.

    >>> card = Card("Red 7")
    >>> card, card.rank, card.suit, card.points
    ('7r', 7, 'red', 1)
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Card:
        mask = notation.parse(text)
        if mask.bit_count() != 1:
            raise NotationError(f"{quoted(text)} is not one card. Write one, such as 7r or J.")
        return _CARDS[mask]

    @property
    def mask(self) -> int:
        """Its one bit."""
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
        """Whether it is a J, Q or K."""
        return bool(self.mask & bits.WILDS)

    @property
    def points(self) -> int:
        """1 for a 3, 5, 7 or 9; 2, 3 and 5 for J, Q and K."""
        return bits.points(self.mask)

    @property
    def name(self) -> str:
        """``red 7`` or ``J``."""
        return notation.name(self.mask)

    def _repr_html_(self) -> str:
        return drawing.panel(display.cards([self]))


_CARDS = {mask: str.__new__(Card, notation.label(mask)) for mask in bits.each(bits.CARDS)}
_RANK_OF_LABEL = {label: rank for rank, label in notation.RANK_LABELS.items()}
_MASKS = {card: mask for mask, card in _CARDS.items()}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hand:
    """A group of different cards, in order of rank. Anything else raises `NotationError`.

    >>> hand = Hand("J, 8r, red 7")
    >>> hand - "J", len(hand), hand.points
    (Hand('7r 8r'), 3, 3)
    >>> hand[0], hand[1:]
    ('7r', Hand('8r J'))
    """

    mask: int

    def __init__(self, cards: Cards = "") -> None:
        mask = cards.mask if isinstance(cards, Hand) else notation.parse(cards)
        object.__setattr__(self, "mask", mask)

    @classmethod
    def from_mask(cls, mask: int) -> Hand:
        """The cards of a mask or a play."""
        hand = object.__new__(cls)
        object.__setattr__(hand, "mask", mask & bits.CARDS)
        return hand

    @classmethod
    def deck(cls, players: int = 3) -> Hand:
        """The number cards that are shuffled. Raises `Refusal` unless 2 or 3 play."""
        return cls.from_mask(TableRules(players).deck)

    @property
    def points(self) -> int:
        """The sum of its cards' points."""
        return bits.points(self.mask)

    @property
    def wilds(self) -> Hand:
        """Its J, Q and K."""
        return Hand.from_mask(self.mask & bits.WILDS)

    def by_suit(self) -> tuple[Card, ...]:
        """The cards suit by suit, wilds last."""
        groups = (*bits.OF_SUIT, bits.WILDS)
        return tuple(_CARDS[card] for group in groups for card in bits.each(self.mask & group))

    def plays(self, on: PlayLike | None = None, *, every: bool = False) -> tuple[Combination, ...]:
        """The combinations in this hand, or those that beat ``on``.

        Each group of cards comes once per shape, at its highest rank, unless ``every`` is set.
        Raises `NotationError` for over 17 cards, and for ``on`` as `combination` does.
        """
        found = generate.plays(playable(self).mask, table_play(on) >> bits.KEY_SHIFT)
        return tuple(map(Combination, found if every else generate.highest(found)))

    def to_frame(self) -> display.DataFrame:
        """One row for every reading of every play in the hand. Raises as `plays` does."""
        columns = ["cards", "name", "kind", "shape", "rank", "size", "wilds", "code"]
        rows = []
        for p in self.plays(every=True):
            sizes = len(p.cards), len(p.cards.wilds)
            rows.append([str(p.cards), p.name, p.kind, p.shape, p.rank, *sizes, p.code])
        return display.frame(columns, rows)

    def index(self, card: str) -> int:
        """Where a card lies, counted from 0. Raises `ValueError` if it is not held."""
        mask = Card(card).mask
        if not self.mask & mask:
            raise ValueError(f"The {Card(card).name} is not in this hand.")
        return (self.mask & (mask - 1)).bit_count()

    def count(self, card: str) -> int:
        """1 if the card is held, and otherwise 0."""
        return int(Card(card) in self)

    @overload
    def __getitem__(self, place: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, place: slice) -> Hand | tuple[Card, ...]: ...
    def __getitem__(self, place: SupportsIndex | slice) -> Card | Hand | tuple[Card, ...]:
        """A card, or a smaller hand. A backward slice is a tuple, as a hand is always in order."""
        cards = tuple(self)
        if isinstance(place, slice):
            part = cards[place]
            is_backward = place.step is not None and place.step < 0
            return part if is_backward else Hand.from_mask(sum(card.mask for card in part))
        try:
            return cards[place]
        except IndexError:
            raise IndexError(f"A hand of {len(cards)} has no card at index {place}.") from None
        except TypeError:
            raise TypeError(f"A hand's index is a whole number, not {place!r}.") from None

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
        return drawing.panel(display.cards(self, "" if self else "No cards"))


# Registered, for `random.sample`, and not inherited, which would slow every `isinstance`.
Sequence.register(Hand)


def playable(cards: Cards) -> Hand:
    """A hand that is no larger than a player can hold. Raises `NotationError` otherwise."""
    hand = cards if isinstance(cards, Hand) else Hand(cards)
    if len(hand) > bits.HAND_SIZE:
        raise NotationError(f"That is {len(hand)} cards; a hand holds at most {bits.HAND_SIZE}.")
    return hand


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
        """Its reading as a number; see `bits`."""
        return self.raw >> bits.KEY_SHIFT

    @property
    def cards(self) -> Hand:
        """Its cards, wilds as themselves."""
        return Hand.from_mask(self.raw)

    @property
    def code(self) -> str:
        """``set:2:7``, ``seq:1x3:9`` or ``bomb:1``."""
        return words.code(self.key)

    @property
    def name(self) -> str:
        """``pair of 7s``, ``run of three, 7 to 9``."""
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
        """Whether it is one of the six bombs."""
        return self.key > bits.BOMB

    @property
    def width(self) -> int:
        """Cards of each rank."""
        return 1 if self.is_bomb else bits.parts(self.key).width

    @property
    def length(self) -> int:
        """How many ranks."""
        return len(self.cards) // self.width

    @property
    def rank(self) -> int:
        """The top rank, or a bomb's place on the ladder."""
        return bits.parts(self.key).rank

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
        return listing(
            f"{wild} as {_place_in_words(place)}" for wild, place in self.stands_for.items()
        )

    def beats(self, other: PlayLike) -> bool:
        """Whether it may be played on ``other``. Raises as `combination` does."""
        return bits.beats(self.key, combination(other).key)

    def __str__(self) -> str:
        return f"{self.cards} = {self.code}"

    def __repr__(self) -> str:
        return f"<Combination {self}>"

    def _repr_html_(self) -> str:
        return drawing.panel(display.play(self.layout, self.name))


def _place_in_words(place: str) -> str:
    if place[-1] in bits.SUITS:
        return f"the {notation.SUIT_NAMES[bits.SUITS.index(place[-1])]} {place[:-1]}"
    return words.a(place)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One turn. ``str(move)`` is its notation: ``7r 8r J = seq:1x3:9``, ``pass`` or ``give 2``."""

    raw: int  # a play, 0 for a pass, or ~seat for a gift

    @property
    def is_pass(self) -> bool:
        """Whether it is a pass."""
        return self.raw == bits.PASS

    @property
    def give_to(self) -> int | None:
        """The seat that is handed a bombed trick."""
        return ~self.raw if self.raw < 0 else None

    @property
    def combination(self) -> Combination | None:
        """What is played; None for a pass or a gift."""
        return Combination(self.raw) if self.raw > 0 else None

    @property
    def cards(self) -> Hand:
        """The cards played, if any."""
        return Hand.from_mask(max(self.raw, 0))

    @property
    def name(self) -> str:
        """The combination's name, ``pass`` or ``give 2``."""
        return self.combination.name if self.combination else str(self)

    def __str__(self) -> str:
        if self.raw < 0:
            return f"give {self.give_to}"
        return str(self.combination or "pass")

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def _repr_html_(self) -> str:
        return self.combination._repr_html_() if self.combination else display.note(self)


PlayLike: TypeAlias = Combination | Move | Cards


def combination(cards: PlayLike, on: PlayLike | None = None) -> Combination:
    """The one combination that a play means.

    Raises `NotationError` for unreadable text, `IllegalMove` if the cards form nothing that beats
    ``on``, and `AmbiguousMove` if they do in several shapes.

    >>> combination("7r J Q", on="2b 3b 4b")
    <Combination 7r J Q = seq:1x3:9>
    """
    if isinstance(cards, Combination) and on is None:
        return cards
    (mask, key), laid = declared(cards), table_play(on)
    table = laid >> bits.KEY_SHIFT
    if fault := faults.find(mask, key, table):
        mend = mends.suggest(mask, laid, None) if mask else None
        raise IllegalMove(mends.sentence(fault.problem, mend), fault.clause)
    first, *others = options = list(map(Combination, generate.offered(mask, key, table)))
    if others:
        choices = words.either(option.key for option in options)
        question = f"These cards can be {choices}. Say which: {listing(options, 'or')}."
        raise AmbiguousMove(question, tuple(map(str, options)))
    return first


def table_play(on: PlayLike | None) -> int:
    """The play to beat, or 0. Raises as `combination` does."""
    return 0 if on is None or on == "" else combination(on).raw


def declared(play: PlayLike) -> tuple[int, int]:
    """The mask of a play, and the key that it declares (0 if it leaves that open)."""
    if isinstance(play, Combination | Move):
        raw = max(play.raw, 0)
        return raw & bits.CARDS, raw >> bits.KEY_SHIFT
    if isinstance(play, Hand):
        return play.mask, 0
    if isinstance(play, str):
        text, stand_ins = notation.split_stand_ins(play)
        cards, equals, code = text.partition("=")
        mask, key = notation.parse(cards), words.parse_code(code) if equals else 0
    else:
        items = notation.texts(play)
        stand_ins = tuple(each for item in items for each in notation.split_stand_ins(item)[1])
        mask, key = notation.parse(items), 0
    return mask, _key_meant(mask, key, stand_ins) if stand_ins else key


def _key_meant(mask: int, key: int, stand_ins: tuple[notation.StandIn, ...]) -> int:
    """The reading in which the wilds stand for what is written. Raises `NotationError` if none."""
    plays = [bits.play_of(each, mask) for each in generate.keys(mask) if key in (0, each)]
    if not plays:
        return key  # the cards are at fault, whatever the wilds stand for
    meant = generate.highest(play for play in plays if _allows(Combination(play), stand_ins))
    if len(meant) == 1:
        return meant[0] >> bits.KEY_SHIFT
    said = listing(
        f"{wild} as {_place_in_words(notation.RANK_LABELS[rank] + suit)}"
        for wild, rank, suit in stand_ins
    )
    if meant:  # written out, so that one can be copied
        result, ways = "several combinations", listing(map(Combination, meant), "or")
    else:
        keys = (play >> bits.KEY_SHIFT for play in generate.highest(plays))
        result, ways = "no combination", words.either(keys)
    raise NotationError(f"With {said}, these cards make {result}. They can be {ways}.")


def _allows(play: Combination, stand_ins: tuple[notation.StandIn, ...]) -> bool:
    """Whether the wilds can be arranged in a play so that they stand for what is written."""
    wilds = [card for card, _ in play.layout if card.is_wild]
    places = [play.stands_for.get(wild, wild) for wild in wilds]

    def fits(wild: Card, place: str) -> bool:
        label = place.rstrip(bits.SUITS)
        rank, suit = _RANK_OF_LABEL[label], place.removeprefix(label)
        claims = [claim for claim in stand_ins if claim.wild == wild]
        same = (it.rank == rank and (it.suit in ("", suit) or not suit) for it in claims)
        return rank <= wild.rank and all(same)

    return any(all(map(fits, wilds, order)) for order in permutations(places))
