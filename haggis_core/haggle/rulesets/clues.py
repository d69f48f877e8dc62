"""Clues to the basic values, such as ``white = red + blue``, and what follows from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from typing import Self

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Palette
from haggis_core.haggle.rulesets.expressions.tokens import plain_signs
from haggis_core.haggle.rulesets.expressions.wording import spelt
from haggis_core.text import counted, listing, quoted

_EXTREME = re.compile(r"(\S+) is (?:the )?(highest|lowest)")
_RELATION = re.compile(r"([^<>=!]+)([<>=])([^<>=!]+)")
_TERM = re.compile(r"(-?\d{1,5})|(?:([1-9]\d?) ?\*? ?)?([^\s\d*-]+)")
_VERBS = {"=": "as much as", ">": "more than", "<": "less than"}
_FURTHEST, _MOST_TRIED = 6, 10_000

Row = tuple[int, ...]
"""A multiplier for each colour's value, then a constant; the row stands for their sum."""


@dataclass(frozen=True)
class Clue:
    """A sentence about values: sums that are zero, and sums that are positive."""

    sentence: str
    equations: tuple[Row, ...] = ()
    inequalities: tuple[Row, ...] = ()

    @classmethod
    def read(cls, text: str, colours: Palette) -> Self:
        plain = colours.joined(plain_signs(text))
        if found := _EXTREME.fullmatch(plain):
            return cls._extreme(colours.find(found[1]), found[2], colours)
        if found := _RELATION.fullmatch(plain):
            left, right = (_side(found[group], text, colours) for group in (1, 3))
            if any(left[:-1]) and left[:-1] != right[:-1]:
                return cls._relation(left, found[2], right, colours)
        raise _not_a_clue(text, colours)

    @classmethod
    def _extreme(cls, colour: int, end: str, colours: Palette) -> Self:
        sign, places = (1 if end == "highest" else -1), range(len(colours) + 1)
        rows = tuple(
            tuple(sign * ((i == colour) - (i == other)) for i in places)
            for other in range(len(colours))
            if other != colour
        )
        word = "more" if sign > 0 else "less"
        return cls(f"One {colours[colour].one} is worth {word} than any other card.", (), rows)

    @classmethod
    def _relation(cls, left: Row, sign: str, right: Row, colours: Palette) -> Self:
        subject = _side_words(left, colours)
        verb = "is" if sum(left[:-1]) == 1 and not left[-1] else "are"
        how = "" if sign == "=" and not any(right[:-1]) else f"{_VERBS[sign]} "
        sentence = f"{subject} {verb} worth {how}{_side_words(right, colours)}."
        sentence = sentence[0].upper() + sentence[1:]
        row = tuple(b - a if sign == "<" else a - b for a, b in zip(left, right, strict=True))
        return cls(sentence, (row,)) if sign == "=" else cls(sentence, (), (row,))

    def agrees(self, values: Sequence[int]) -> bool:
        """Whether the clue is true of these values."""
        return all(_sum(row, values) == 0 for row in self.equations) and all(
            _sum(row, values) > 0 for row in self.inequalities
        )

    def mentions(self, colour: int) -> bool:
        return any(row[colour] for row in self.equations + self.inequalities)


def _not_a_clue(text: str, colours: Palette) -> NotationError:
    a, b = colours.names[:2]
    return NotationError(
        f"{quoted(text)} is not a clue. Write “{a} = 4”, “{a} = 2 {b} + 1”, “{a} > {b}” "
        f"or “{a} is highest”."
    )


def _side(side: str, text: str, colours: Palette) -> Row:
    row = [0] * (len(colours) + 1)
    for term in side.split("+"):
        found = _TERM.fullmatch(term.strip())
        if not found:
            raise _not_a_clue(text, colours)
        if found[1]:
            row[-1] += int(found[1])
        else:
            row[colours.find(found[3])] += int(found[2] or 1)
    return tuple(row)


def _side_words(row: Row, colours: Palette) -> str:
    cards = [f"{spelt(n)} {c.noun(n)}" for c, n in zip(colours, row, strict=False) if n]
    points = counted(row[-1], "point").replace("-", "−")
    if not cards:
        return points
    together = " together" if len(cards) > 1 else ""
    return listing(cards) + together + (f" plus {points}" if row[-1] else "")


def _sum(row: Row, values: Sequence[float]) -> float:
    return sum(a * value for a, value in zip(row, values, strict=False)) + row[-1]


def deduce(clues: Sequence[Clue], size: int) -> list[Fraction | None]:
    """The value of each colour that the equations fix, found by exact elimination."""
    pivots: dict[int, list[Fraction]] = {}
    for equation in (row for clue in clues for row in clue.equations):
        row = [Fraction(a) for a in equation]
        for column, pivot in pivots.items():
            row = _eliminate(row, pivot, column)
        lead = next((column for column in range(size) if row[column]), None)
        if lead is not None:
            row = [a / row[lead] for a in row]
            pivots = {column: _eliminate(old, row, lead) for column, old in pivots.items()}
            pivots[lead] = row
    fixed = {column: -row[-1] for column, row in pivots.items() if sum(map(bool, row[:-1])) == 1}
    return [fixed.get(column) for column in range(size)]


def _eliminate(row: list[Fraction], pivot: list[Fraction], column: int) -> list[Fraction]:
    return [a - row[column] * b for a, b in zip(row, pivot, strict=True)]


def guess(clues: Sequence[Clue], size: int, middle: float) -> list[int]:
    """Middling values that fit the clues, rounded: nudge a flat guess until no clue objects."""
    values = [middle] * size
    rows = [(row, False) for clue in clues for row in clue.equations]
    rows += [(row, True) for clue in clues for row in clue.inequalities]
    for _ in range(50):
        for row, unequal in rows:
            miss = min(_sum(row, values) - 1, 0) if unequal else _sum(row, values)
            step = miss / sum(a * a for a in row[:-1])
            values = [value - step * a for value, a in zip(values, row, strict=False)]
    known = deduce(clues, size)
    rounded = [round(v if sure is None else sure) for v, sure in zip(values, known, strict=True)]
    return _mended(rounded, clues)


def _mended(values: list[int], clues: Sequence[Clue]) -> list[int]:
    """Rounding can break a clue. The nearest values that keep them all, if any are near."""
    steps = [(i, way) for i in range(len(values)) for way in (1, -1)]
    nearest = (
        [value + taken.count((i, 1)) - taken.count((i, -1)) for i, value in enumerate(values)]
        for distance in range(_FURTHEST + 1)
        for taken in combinations_with_replacement(steps, distance)
    )
    tried = islice(nearest, _MOST_TRIED)
    return next((each for each in tried if all(clue.agrees(each) for clue in clues)), values)
