"""The hands that differ a little from a given one."""

from collections.abc import Callable, Iterator

from haggis_core.haggle.colours import Counts

_FARTHEST = 15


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
