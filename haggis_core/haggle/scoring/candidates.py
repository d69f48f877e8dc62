"""Score many candidate hands against the same rivals: the basis of every search."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from haggis_core.errors import Refusal
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.rulesets.kinds import Census
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.rulesets.pipeline import Facts, Holding, Pipeline

MAX_SEARCH = 200_000
_MOST_STEPS = 100  # cards that a climb adds, or takes away


class SearchTooLarge(Refusal):
    """An exact answer would need more work than scoring ``MAX_SEARCH`` hands by usual rules."""


class Seat:
    """One place at a table whose other hands are fixed. It remembers what it has scored."""

    def __init__(self, pipeline: Pipeline, rivals: Iterable[Holding] = ()) -> None:
        self.pipeline = pipeline
        self.rivals = pipeline.census(rivals)
        self._facts: dict[tuple[int, ...], Facts] = {}
        self._totals: dict[Counts, int] = {}

    def facts(self, kept: Counts) -> Facts:
        """How the table rules are settled if this seat keeps these cards."""
        mine = self.pipeline.measures(kept)
        if mine not in self._facts:
            pairs = zip(self.rivals, mine, strict=True)
            self._facts[mine] = self.pipeline.facts(others + Census([m]) for others, m in pairs)
        return self._facts[mine]

    def total(self, handed: Counts, kept: Counts | None = None) -> int | None:
        """The score, or None if eliminated. ``kept`` is what a cut has left of the hand."""
        kept = kept or handed
        if self.pipeline.eliminator(handed, kept):
            return None
        if kept not in self._totals:
            self._totals[kept] = self.pipeline.total(kept, self.facts(kept))
        return self._totals[kept]

    def _cut_size(self, handed: Counts) -> int:
        """How many cards a cut would leave; 0 if the hand is within the limit or already out."""
        rules = self.pipeline
        if not rules.over_limit(handed) or any(r.stops(handed, rules.at) for r in rules.before_cut):
            return 0
        return rules.room(handed)

    def cuts(self, handed: Counts) -> int:
        """How many different hands the cut could leave."""
        size = self._cut_size(handed)
        return count_parts(handed, size)[size] if size else 1

    def outcomes(self, handed: Counts) -> Counter[int | None]:
        """For each possible total, the number of equally likely cuts that give it."""
        if not (size := self._cut_size(handed)):
            return Counter([self.total(handed)])
        self._check_size(self.cuts(handed))
        ways: Counter[int | None] = Counter()
        for kept in parts(handed, size, size):
            ways[self.total(handed, kept)] += math.prod(map(math.comb, handed, kept))
        return ways

    def _most_kept(self, held: Counts) -> int:
        limit = self.pipeline.limit
        return self.pipeline.room(held) if limit and limit.cards.fixed else sum(held)

    def choices(self, held: Counts) -> int:
        """How many ``candidates`` there are."""
        return sum(count_parts(held, self._most_kept(held)))

    def candidates(self, held: Counts) -> Iterator[Counts]:
        """Every selection of the cards held that escapes the cut."""
        self._check_size(self.choices(held))
        chosen = parts(held, 0, self._most_kept(held))
        return (hand for hand in chosen if not self.pipeline.over_limit(hand))

    def _check_size(self, hands: int) -> None:
        most = int(MAX_SEARCH / self.pipeline.weight)
        if hands > most:
            raise SearchTooLarge(
                f"An exact answer means scoring {hands:,} hands, and with these rules the limit "
                f"is {most:,}. Try with fewer cards."
            )

    def best(self, held: Counts) -> Counts:
        """The selection that scores most; of equals, the one that holds back fewest cards."""
        return max(self.candidates(held), key=lambda kept: (merit(self.total(kept)), sum(kept)))

    def good(self, held: Counts, effort: int) -> Counts:
        """A high-scoring selection, found by scoring no more than about ``effort`` usual hands."""

        def worth(kept: Counts) -> float:
            return -math.inf if self.pipeline.over_limit(kept) else merit(self.total(kept))

        return climb(held, worth, int(effort / self.pipeline.weight))


def climb(held: Counts, worth: Callable[[Counts], float], budget: int) -> Counts:
    """Build selections up card by card, and pare them down, keeping the best few of each size.

    Of hands that are all out, the most even is the likeliest to lead to one that is in.
    """
    levels = min(sum(held), _MOST_STEPS)
    width = max(1, budget // (2 * levels * len(held) + 1))
    found = [held, (0,) * len(held)]
    for start, step in zip(found[:], (-1, 1), strict=True):
        beam = [start]
        for _ in range(levels):
            near = dict.fromkeys(
                changed(hand, colour, step)
                for hand in beam
                for colour, count in enumerate(hand)
                if 0 <= count + step <= held[colour]
            )
            beam = heapq.nlargest(width, near, key=lambda hand: (worth(hand), -max(hand)))
            found += beam[:1]
    return max(found, key=lambda kept: (worth(kept), sum(kept)))


def merit(total: float | None) -> float:
    """A total that can be compared: elimination is worse than any score."""
    return -math.inf if total is None else total


def parts(counts: Counts, fewest: int, most: int) -> Iterator[Counts]:
    """Every selection of ``fewest`` to ``most`` cards from a hand."""
    first, rest = counts[0], counts[1:]
    for taken in range(max(fewest - sum(rest), 0), min(first, most) + 1):
        if rest:
            for others in parts(rest, fewest - taken, most - taken):
                yield (taken, *others)
        else:
            yield (taken,)


def count_parts(counts: Counts, most: int) -> list[int]:
    """How many selections there are of each size up to ``most``, without listing them."""
    ways = [1] + [0] * most
    for count in counts:
        sums = [0, *accumulate(ways)]
        ways = [sums[size + 1] - sums[max(size - count, 0)] for size in range(most + 1)]
    return ways
