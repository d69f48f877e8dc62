"""Score many candidate hands against the same rivals: the basis of every search."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from haggis_core.errors import Refusal
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.rulesets.kinds import Census
from haggis_core.haggle.rulesets.pipeline import Facts, Pipeline

MAX_SEARCH = 200_000


class SearchTooLarge(Refusal):
    """An exact answer would need more work than scoring ``MAX_SEARCH`` hands by usual rules."""


class Seat:
    """One place at a table whose other hands are fixed. It remembers what it has scored."""

    def __init__(self, pipeline: Pipeline, rivals: Iterable[Counts] = ()) -> None:
        self.pipeline = pipeline
        self.rivals = pipeline.census(Counter(rivals))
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
        limit = self.pipeline.limit
        if limit is None or sum(handed) <= limit.cards:
            return 0
        return 0 if any(r.when.holds(handed) for r in self.pipeline.before_cut) else limit.cards

    def cuts(self, handed: Counts) -> int:
        """How many different hands the cut could leave."""
        size = self._cut_size(handed)
        return count_parts(handed, size)[size]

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
        return min(sum(held), self.pipeline.limit.cards) if self.pipeline.limit else sum(held)

    def choices(self, held: Counts) -> int:
        """How many ``candidates`` there are."""
        return sum(count_parts(held, self._most_kept(held)))

    def candidates(self, held: Counts) -> Iterator[Counts]:
        """Every selection of the cards held that escapes the cut."""
        self._check_size(self.choices(held))
        return parts(held, 0, self._most_kept(held))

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
