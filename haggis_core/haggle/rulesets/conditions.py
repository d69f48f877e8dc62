"""Conditions on the cards in a hand, such as ``blue >= 5``: read by pattern, never evaluated."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts, Palette, fold
from haggis_core.text import listing, quoted

_COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    "is": lambda count, remainder: count > 0 and count % 2 == remainder,
}
#: Each sign in words: against a number, and against another quantity.
_WORDS = {
    ">=": ("at least", "at least as many {} as {}"),
    "<=": ("at most", "no more {} than {}"),
    "=": ("exactly", "exactly as many {} as {}"),
    ">": ("more than", "more {} than {}"),
    "<": ("fewer than", "fewer {} than {}"),
}
_COMPARISON = re.compile(r"([^\s<>=!]+) ?(>=|<=|=|>|<) ?([^\s<>=!]+)")
_PARITY = re.compile(r"(\S+) is (odd|even)")
_FARTHEST = 15

CARDS, COLOURS, LARGEST = -1, -2, -3
TOTALS = {"cards": CARDS, "colours": COLOURS, "colors": COLOURS, "largest": LARGEST}


@dataclass(frozen=True)
class Quantity:
    """Something to count in a hand: a colour (by position) or one of the ``TOTALS``."""

    colours: Palette
    which: int

    @classmethod
    def read(cls, word: str, colours: Palette) -> Self:
        return cls(colours, TOTALS[fold(word)] if fold(word) in TOTALS else colours.find(word))

    def of(self, counts: Counts) -> int:
        if self.which >= 0:
            return counts[self.which]
        if self.which == COLOURS:
            return len(counts) - counts.count(0)
        return max(counts) if self.which == LARGEST else sum(counts)

    def noun(self, count: int = 2) -> str:
        if self.which >= 0:
            return self.colours[self.which].noun(count)
        sort, s = self.colours.sort, "" if count == 1 else "s"
        nouns = {CARDS: f"card{s}", COLOURS: f"{sort}{s}", LARGEST: f"card{s} of one {sort}"}
        return nouns[self.which]

    def counted(self, count: int) -> str:
        return f"{count or 'no'} {self.noun(count)}"

    def held(self, counts: Counts) -> str:
        """How many a hand holds, naming the colour of its largest pile."""
        if self.which == LARGEST and any(counts):
            return self.colours[counts.index(max(counts))].counted(max(counts))
        return self.counted(self.of(counts))

    def touches(self, counts: Counts) -> dict[int, int]:
        """The cards that make up this quantity, by colour."""
        if self.which >= 0:
            return {self.which: counts[self.which]}
        if self.which == LARGEST:
            return {colour: n for colour, n in enumerate(counts) if n == max(counts)}
        return {i: min(n, 1) if self.which == COLOURS else n for i, n in enumerate(counts)}


@dataclass(frozen=True)
class Comparison:
    """One quantity against a number or another quantity."""

    left: Quantity
    sign: str
    right: Quantity | int

    @classmethod
    def read(cls, text: str, colours: Palette) -> Self:
        plain = plain_signs(text)
        if found := _PARITY.fullmatch(plain):
            return cls(Quantity.read(found[1], colours), "is", int(found[2] == "odd"))
        if found := _COMPARISON.fullmatch(plain):
            right = int(found[3]) if found[3].isdecimal() else Quantity.read(found[3], colours)
            if isinstance(right, int) and right > 2000:
                raise NotationError(f"the number in {quoted(text)} is over the limit of 2,000.")
            return cls(Quantity.read(found[1], colours), found[2], right)
        a, b = colours.names[:2]
        raise NotationError(
            f"{quoted(text)} is not a condition. Write “{a} >= 3”, “{a} > {b}” or “{a} is odd”, "
            "and put several in a list."
        )

    def holds(self, counts: Counts) -> bool:
        right = self.right if isinstance(self.right, int) else self.right.of(counts)
        return _COMPARE[self.sign](self.left.of(counts), right)

    def __str__(self) -> str:
        if self.sign == "is":
            parity = "an odd number" if self.right else "an even number (2, 4, 6…)"
            return f"{parity} of {self.left.noun()}"
        against_number, against_quantity = _WORDS[self.sign]
        if isinstance(self.right, Quantity):
            return against_quantity.format(self.left.noun(), self.right.noun())
        if (self.sign, self.right) in (("=", 0), ("<=", 0), ("<", 1)):
            return self.left.counted(0)
        return f"{against_number} {self.right} {self.left.noun(self.right)}"


@dataclass(frozen=True)
class Condition:
    """Comparisons that must all hold."""

    colours: Palette
    parts: tuple[Comparison, ...]

    def holds(self, counts: Counts) -> bool:
        for part in self.parts:  # noqa: SIM110 - a plain loop is twice as fast as all()
            if not part.holds(counts):
                return False
        return True

    def __str__(self) -> str:
        return listing(self.parts)

    def _quantities(self) -> list[Quantity]:
        sides = (side for part in self.parts for side in (part.left, part.right))
        return list({side.which: side for side in sides if isinstance(side, Quantity)}.values())

    def facts(self, counts: Counts) -> str:
        """What the hand holds of the things that the condition counts."""
        return listing(quantity.held(counts) for quantity in self._quantities())

    def touches(self, counts: Counts) -> dict[int, int]:
        """The cards that the condition counts."""
        return {i: n for q in self._quantities() for i, n in q.touches(counts).items()}


def plain_signs(text: str) -> str:
    """Text with the typographer's signs turned into the keyboard's."""
    for fancy, plain in (("≥", ">="), ("≤", "<="), ("==", "="), ("×", "*"), ("−", "-")):
        text = text.replace(fancy, plain)
    return fold(text)


def nearby(counts: Counts, goal: Callable[[Counts], bool]) -> Iterator[Counts]:
    """The hands that meet a goal and differ from this one in a single colour, nearest first."""
    for size in range(1, _FARTHEST + 1):
        for step in (size, -size):
            for colour, count in enumerate(counts):
                if count + step >= 0 and goal(hand := changed(counts, colour, step)):
                    yield hand


def changed(counts: Counts, colour: int, step: int) -> Counts:
    """Counts with one colour raised or lowered."""
    return (*counts[:colour], counts[colour] + step, *counts[colour + 1 :])


def spelt(number: int) -> str:
    """A small number as a word, for the start of a sentence."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if 0 <= number < len(words) else str(number)
