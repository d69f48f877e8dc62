"""The colours, or themed goods, that the cards of a rule set come in."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from haggis_core.errors import NotationError
from haggis_core.haggle import art
from haggis_core.haggle.dealings import NAMES as DEALINGS
from haggis_core.text import listing, quoted

_LETTERS_APART = re.compile(r"[^\d\s,] +[^\d\s]")

Counts = tuple[int, ...]
"""How many cards of each colour, in the order of the rule set's colours."""


@dataclass(frozen=True)
class Colour:
    """One sort of card. Its ``value`` is a secret that players have to work out.

    >>> ORIGINAL_COLOURS[2].counted(3)
    '3 blue cards'
    """

    name: str
    letter: str
    hex: str
    symbol: str
    value: int = field(repr=False)
    plural: str
    goods: bool = False

    @property
    def one(self) -> str:
        """What a sentence calls one of these: ``blue card`` or ``pearl``."""
        return self.name if self.goods else f"{self.name} card"

    @property
    def many(self) -> str:
        """What a sentence calls several: ``blue cards`` or ``pearls``."""
        return self.plural if self.goods else f"{self.name} cards"

    def noun(self, count: int) -> str:
        """The singular or the plural, to suit a count."""
        return self.one if count == 1 else self.many

    def counted(self, count: int) -> str:
        """``1 blue card``, ``3 pearls``."""
        return f"{count} {self.noun(count)}"

    def face(self) -> str:
        """The card, as SVG."""
        return art.face(self.name, self.hex, self.symbol)

    def _repr_html_(self) -> str:
        return f'<div style="width:52px">{self.face()}</div>'


@dataclass(frozen=True)
class Group:
    """Cards that a rule takes together: one colour, a category such as fruit, or all of them."""

    name: str
    one: str
    many: str
    members: tuple[int, ...]
    is_category: bool = False

    def noun(self, count: int) -> str:
        return self.one if count == 1 else self.many

    def counted(self, count: int) -> str:
        return f"{count} {self.noun(count)}"

    def held(self, counts: Counts) -> dict[int, int]:
        """A hand's cards of this group, by colour."""
        return {colour: counts[colour] for colour in self.members}


class Palette(tuple[Colour, ...]):
    """The colours of one rule set, which can be looked up as people write them."""

    categories: tuple[Group, ...] = ()
    #: Which of "trades" and "partners" a hand may state, because some rule counts them.
    dealings: tuple[str, ...] = ()

    def extended(self, categories: Iterable[Group], dealings: Iterable[str] = ()) -> "Palette":
        """The same colours, with the other things that a rule set may count."""
        palette = Palette(self)
        palette.categories, palette.dealings = tuple(categories), tuple(dealings)
        return palette

    @cached_property
    def groups(self) -> dict[str, Group]:
        """Each colour and category, under every spelling."""
        singles = [Group(c.name, c.one, c.many, (i,)) for i, c in enumerate(self)]
        named = {fold(word): it for it in self.categories for word in (it.name, it.many)}
        return named | {word: singles[i] for word, i in self.spellings.items()}

    @cached_property
    def everything(self) -> Group:
        return Group("cards", "card", "cards", tuple(range(len(self))))

    def group(self, word: str) -> Group:
        """The colour or category that a word stands for."""
        return self.groups.get(fold(word)) or self.groups[self[self.find(word)].letter]

    def legend(self, category: Group) -> str:
        """The sentence that says what is in a category."""
        members = listing(self[colour].many for colour in category.members)
        return f"{members[0].upper()}{members[1:]} count as {category.many}."

    @cached_property
    def _phrases(self) -> re.Pattern[str] | None:
        phrases = [word for word in self.spellings if " " in word]
        return re.compile(any_of(phrases)) if phrases else None

    def joined(self, text: str) -> str:
        """Folded text in which each name of several words has given way to its letter."""
        if self._phrases is None or not _LETTERS_APART.search(text):
            return text
        return self._phrases.sub(
            lambda it: self[self.spellings[it[0]]].letter, re.sub(" +", " ", text)
        )

    @cached_property
    def spellings(self) -> dict[str, int]:
        """The position of each colour under its name, its plural and its letter."""
        return {
            fold(word): position
            for position, colour in enumerate(self)
            for word in (colour.name, colour.plural, colour.letter)
        }

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The colours' names, in order."""
        return tuple(colour.name for colour in self)

    @property
    def sort(self) -> str:
        """The word for one member: goods come in kinds, plain cards in colours."""
        return "kind" if any(colour.goods for colour in self) else "colour"

    def find(self, word: object) -> int:
        """The position of the colour that a name, plural or letter stands for."""
        if isinstance(word, str) and word in self.spellings:
            return self.spellings[word]
        plain = " ".join(fold(str(word)[:100]).split())
        bare = plain.removesuffix(" cards").removesuffix(" card")
        position = self.spellings.get(plain, self.spellings.get(bare))
        if position is None:
            raise NotationError(f"{quoted(word)} {self._why_unknown(plain)}")
        return position

    def _why_unknown(self, plain: str) -> str:
        if meant := next((it for it in self if plain in fold(it.name).split()), None):
            ways = f"“{meant.name}”, “{meant.plural}” or “{meant.letter}”"
            return f"is only part of a name. Write {ways}."
        if f"{plain.removesuffix('s')}s" in DEALINGS and not self.dealings:
            return "does not count here: no rule card in this game looks at trades or partners."
        known = listing((f"{colour.name} ({colour.letter})" for colour in self), "or")
        return f"is not a {self.sort} in this game. Use {known}."

    def piles(self, counts: Sequence[int]) -> list[tuple[Colour, int]]:
        """Each colour with its count, where that is above 0."""
        return [(colour, n) for colour, n in zip(self, counts, strict=True) if n > 0]

    def short_words(self, counts: Sequence[int]) -> list[str]:
        """``2 red``, ``1 pearl``: one for each pile."""
        return [c.counted(n) if c.goods else f"{n} {c.name}" for c, n in self.piles(counts)]

    def words(self, counts: Sequence[int]) -> str:
        """``2 red cards and 1 blue card``."""
        return listing(colour.counted(n) for colour, n in self.piles(counts))


#: The colours of ``sets/original.toml``, which a hand has unless it is given a rule set.
ORIGINAL_COLOURS = Palette(
    [
        Colour("red", "r", "#d0342c", "heart", value=3, plural="reds"),
        Colour("yellow", "y", "#f4c430", "star", value=1, plural="yellows"),
        Colour("blue", "b", "#2563c9", "drop", value=2, plural="blues"),
        Colour("orange", "o", "#ee8422", "triangle", value=4, plural="oranges"),
        Colour("white", "w", "#f8f6f0", "circle", value=5, plural="whites"),
    ]
)


def fold(text: str) -> str:
    """Text without the differences of case, width and outer spacing."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def any_of(words: Iterable[str]) -> str:
    """A regular expression for whichever of these stands whole in a text, the longest first."""
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return rf"(?<![^\W\d])(?:{either})(?![^\W\d])"
