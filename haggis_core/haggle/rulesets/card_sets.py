"""The cards that make one set, such as ``2 red, 1 blue`` or ``any 2 fruit``."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts, Group, Palette, any_of
from haggis_core.haggle.notation import MAX_CARDS, folded_counts, read_counts
from haggis_core.haggle.rulesets.expressions.wording import spelt
from haggis_core.text import listing

MAX_CATEGORIES = 4
_SPELT = {spelt(number): number for number in range(1, 11)}


@dataclass(frozen=True)
class CardSet:
    """So many cards of given colours, and so many of any colour in each category."""

    colours: Palette
    counts: Counts
    choices: tuple[tuple[Group, int], ...] = ()

    @classmethod
    def read(cls, text: str, colours: Palette) -> Self:
        """Raises `NotationError` for what is no set."""
        choices: dict[Group, int] = {}

        def take(match: re.Match[str]) -> str:
            if not (group := colours.groups[match[2]]).is_category:
                return match[0]
            number = _SPELT.get(match[1]) or int(match[1] or 1)
            choices[group] = choices.get(group, 0) + number
            return ","

        if colours.categories:
            numbers, names = "|".join(_SPELT), any_of(colours.groups)
            term = rf"(?:\bany )?(?:(?<![\d.-])(\d{{1,4}}|{numbers}) ?)?({names})(?: cards?\b)?"
            text = re.sub(term, take, folded_counts(text))
        found = cls(
            colours, read_counts(text, colours), tuple(it for it in choices.items() if it[1])
        )
        if not 0 < found.size <= MAX_CARDS:
            raise NotationError(f"name at least one card, as in “2 {colours[0].name}”.")
        if len(choices) > MAX_CATEGORIES:
            raise NotationError(f"a set can name at most {MAX_CATEGORIES} categories.")
        return found

    @cached_property
    def size(self) -> int:
        return sum(self.counts) + sum(number for _, number in self.choices)

    @cached_property
    def _needs(self) -> list[tuple[tuple[int, ...], int]]:
        """Colours, and how many of them together a set takes. No card can fill two places.

        By Hall's theorem it is enough to check each colour, and each choice of the categories.
        """
        needs: list[tuple[tuple[int, ...], int]] = [
            ((i,), n) for i, n in enumerate(self.counts) if n
        ]
        for size in range(1, len(self.choices) + 1):
            for chosen in combinations(self.choices, size):
                members = tuple({i for group, _ in chosen for i in group.members})
                named = sum(self.counts[i] for i in members)
                needs.append((members, named + sum(number for _, number in chosen)))
        return needs

    def copies(self, held: Counts) -> int:
        """How many separate copies of the set a hand holds."""
        if not self.choices:
            return min([held[members[0]] // need for members, need in self._needs])
        return min([sum([held[i] for i in members]) // need for members, need in self._needs])

    def completed(self, held: Counts, copies: int) -> Counts:
        """A hand with whatever it lacks for so many copies. It adds to the largest piles."""
        hand = list(held)
        for members, need in self._needs:
            lack = need * copies - sum(hand[i] for i in members)
            hand[max(members, key=hand.__getitem__)] += max(lack, 0)
        return tuple(hand)

    def used(self, held: Counts, copies: int) -> dict[int, int]:
        """The cards that so many copies would take, by colour."""
        used = {colour: count * copies for colour, count in enumerate(self.counts) if count}
        for group, number in sorted(self.choices, key=lambda choice: len(choice[0].members)):
            wanted = number * copies
            for colour in group.members:
                taken = max(min(wanted, held[colour] - used.get(colour, 0)), 0)
                used[colour], wanted = used.get(colour, 0) + taken, wanted - taken
        return used

    def words(self, copies: int = 1, lead: str = "") -> str:
        """``2 red cards and 1 blue card``. ``lead`` stands before the number of a category."""
        piles = [colour.counted(n * copies) for colour, n in self.colours.piles(self.counts)]
        return listing(
            piles + [lead * (n > 1) + group.counted(n * copies) for group, n in self.choices]
        )

    @property
    def each(self) -> str:
        """``Each set of 3 red cards``, or ``Each red card`` if that is the whole set."""
        if self.size == 1:
            return f"Each {self.words().removeprefix('1 ')}"
        return f"Each set of {self.words(lead='any ')}"
