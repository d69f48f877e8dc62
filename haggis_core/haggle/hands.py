"""A hand of colour cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias

from haggis_core import drawing
from haggis_core.errors import NotationError
from haggis_core.haggle import dealings
from haggis_core.haggle.colours import ORIGINAL_COLOURS, Counts, Palette
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.frames import Frame, Series, frame
from haggis_core.haggle.notation import read_counts, split_dealings, within_limit

HandLike: TypeAlias = "str | Mapping[str, Any] | Iterable[str] | Series"

_MOST_DRAWN = 60


class HasColours(Protocol):
    """All that a hand needs of a rule set."""

    @property
    def colours(self) -> Palette: ...


class Hand(Mapping[str, int]):
    """How many cards of each colour somebody holds. A hand never changes.

    Where a rule counts them, it may also state its holder's trades and partners, as in
    ``3r 2b, 4 trades``. Raises `NotationError` for what is not a hand, and `KeyError` for an
    unknown colour.

    >>> hand = Hand("YYYYBBBOWW")
    >>> hand["blue"], hand.size, str(hand.add("red"))
    (3, 10, '1r 4y 3b 1o 2w')
    """

    __slots__ = ("_colours", "_counts", "_dealings")
    _colours: Palette
    _counts: Counts
    _dealings: Dealings

    def __init__(self, source: HandLike = "", rules: HasColours | None = None) -> None:
        if rules is not None:
            self._colours = rules.colours
        else:
            self._colours = source.colours if isinstance(source, Hand) else ORIGINAL_COLOURS
        if isinstance(source, Hand):
            stated = dict(source.dealings)
            self._counts = self._read(source)
            self._dealings = dealings.stated(stated, self._colours.dealings) if stated else ()
        else:
            cards, self._dealings = split_dealings(source, self._colours)
            self._counts = read_counts(cards, self._colours)

    @classmethod
    def of(cls, colours: Palette, counts: Counts, dealings: Dealings = ()) -> Hand:
        """A hand from counts that are known to be sound, in the order of ``colours``."""
        hand = cls.__new__(cls)
        hand._colours, hand._counts, hand._dealings = colours, counts, dealings
        return hand

    def _read(self, source: HandLike) -> Counts:
        if isinstance(source, Hand):
            if source.colours.names == self._colours.names:
                return source.counts
            source = _above_zero(source)
        return read_counts(source, self._colours)

    @property
    def colours(self) -> Palette:
        """The colours of the rule set that the hand belongs to."""
        return self._colours

    @property
    def counts(self) -> Counts:
        """The count of each colour, in the order of ``colours``."""
        return self._counts

    @property
    def dealings(self) -> Dealings:
        """The trades and partners that it states, as pairs: ``(("trades", 4),)``."""
        return self._dealings

    @property
    def entry(self) -> dict[str, int]:
        """The count of each colour, and then the trades and partners. ``Hand`` reads it back."""
        return dict(zip(self._colours.names, self._counts, strict=True)) | dict(self._dealings)

    def stating(self, **numbers: int) -> Hand:
        """The same cards with other ``trades`` or ``partners``, as far as the rules count them."""
        stated = dealings.stated(dict(self._dealings) | numbers, self._colours.dealings)
        return Hand.of(self._colours, self._counts, stated)

    @property
    def size(self) -> int:
        """The number of cards."""
        return sum(self._counts)

    @property
    def words(self) -> str:
        """The hand written out: ``4 yellow, 3 blue``."""
        piles = self._colours.short_words(self._counts) or ["no cards"]
        return ", ".join(piles + dealings.words(self._dealings))

    def add(self, colour: str, count: int = 1) -> Hand:
        """This hand with more of a colour, or fewer. Raises `NotationError` if it has too few."""
        cards = self + {colour: count} if count >= 0 else self - {colour: -count}
        return Hand.of(self._colours, cards.counts, self._dealings)

    def holds(self, other: HandLike) -> bool:
        """Whether this hand has all of ``other``. Raises `NotationError` if that is no hand."""
        return all(a >= b for a, b in zip(self._counts, self._read(other), strict=True))

    def __add__(self, other: HandLike) -> Hand:
        pairs = zip(self._counts, self._read(other), strict=True)
        return Hand.of(self._colours, within_limit(tuple(a + b for a, b in pairs)))

    def __sub__(self, other: HandLike) -> Hand:
        pairs = list(zip(self._counts, self._read(other), strict=True))
        for colour, (held, taken) in zip(self._colours, pairs, strict=True):
            if taken > held:
                raise NotationError(f"The hand holds {colour.counted(held)}, not {taken}.")
        return Hand.of(self._colours, tuple(held - taken for held, taken in pairs))

    def __getitem__(self, colour: str) -> int:
        try:
            return self._counts[self._colours.find(colour)]
        except NotationError as error:
            raise KeyError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._colours.names)

    def __len__(self) -> int:
        return len(self._colours)

    def __eq__(self, other: object) -> bool:
        """Hands are equal when they hold the same cards; a mapping may leave out its zeros."""
        if not isinstance(other, Mapping):
            return NotImplemented
        theirs = other.entry if isinstance(other, Hand) else other
        return _above_zero(self.entry) == _above_zero(theirs)

    def __hash__(self) -> int:
        return hash(frozenset(_above_zero(self.entry).items()))

    def __str__(self) -> str:
        cards = " ".join(f"{n}{colour.letter}" for colour, n in self._colours.piles(self._counts))
        return ", ".join(filter(None, [cards, *dealings.words(self._dealings)]))

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def to_frame(self) -> Frame:
        """One row per colour, with its count."""
        return frame(["colour", "cards"], self.items())

    def draw(self, caption: str = "") -> str:
        """The cards side by side as HTML. A huge hand shows one card of each colour."""
        most = _MOST_DRAWN if self.size <= _MOST_DRAWN else 1
        piles = self._colours.piles(self._counts)
        faces = [colour.face() for colour, n in piles for _ in range(min(n, most))]
        return drawing.row(faces, caption or self.words)

    def _repr_html_(self) -> str:
        return drawing.panel(self.draw())


def _above_zero(counts: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count != 0}
