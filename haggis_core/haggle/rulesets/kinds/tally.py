"""The running score that rules act on."""

from collections.abc import Callable

from haggis_core.haggle.colours import Counts, Group
from haggis_core.haggle.rulesets.expressions import Context

Blows = list[tuple[int, int]]
"""Attacks that are not yet blocked: each cost, the highest first, and how many have it."""


class Tally(Context):
    """One hand part-way through scoring. It lives only while that hand is being scored."""

    __slots__ = ("attacks", "counts", "total", "values")

    def __init__(self, counts: Counts, at: Context) -> None:
        super().__init__(at.basic, at.dealings)
        self.counts = counts
        # The present value of each card that still scores, by colour, best first.
        self.values = [[value] * count for value, count in zip(at.basic, counts, strict=True)]
        self.attacks: dict[int, Blows] = {}  # by rule
        self.total = 0

    def scoring(self, group: Group) -> int:
        """How many of a group's cards still score."""
        if len(group.members) == 1:
            return len(self.values[group.members[0]])
        return sum([len(self.values[colour]) for colour in group.members])

    def keep(self, group: Group, cards: int) -> None:
        """Let only the best so many cards of a group score."""
        for colour, kept in self.best(group, cards).items():
            self.total -= sum(self.values[colour][kept:])
            del self.values[colour][kept:]

    def change(self, group: Group, cards: int, new: Callable[[int], int]) -> None:
        """Give the best so many scoring cards of a group new values."""
        for colour, chosen in self.best(group, cards).items():
            if chosen and (values := self.values[colour]):
                self._revalue(colour, [*map(new, values[:chosen]), *values[chosen:]])

    def best(self, group: Group, cards: int) -> dict[int, int]:
        """How many of each colour are among the best so many scoring cards of a group."""
        if len(group.members) == 1:
            return {group.members[0]: cards}
        chosen = dict.fromkeys(group.members, 0)
        for _, colour in sorted([(-value, i) for i in chosen for value in self.values[i]])[:cards]:
            chosen[colour] += 1
        return chosen

    def _revalue(self, colour: int, values: list[int]) -> None:
        self.total += sum(values) - sum(self.values[colour])
        self.values[colour] = sorted(values, reverse=True)
