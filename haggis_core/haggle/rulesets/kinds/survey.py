"""The step that tells each hand what its rivals hold, before any rule compares with them."""

from dataclasses import dataclass

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.rulesets.expressions import Context, nodes
from haggis_core.haggle.rulesets.kinds.base import Census, Fact, TableStep
from haggis_core.haggle.rulesets.kinds.tally import Tally


@dataclass(frozen=True)
class Survey(TableStep):
    """Its fact is about the whole table, and enough to leave any one player out of it."""

    asked: nodes.Rivals

    def measure(self, counts: Counts, at: Context) -> int:
        return int(self.asked.inner.of(counts, at))

    def settle(self, census: Census) -> Fact:
        if self.asked.how in ("total", "average"):
            return sum(count * players for count, players in census.items()), census.total()
        ranked = sorted(+census, reverse=self.asked.how == "most")[:2]
        return (*[count for count in ranked for _ in range(min(census[count], 2))], 0, 0)[:2]

    def as_felt(self, fact: Fact, own: int) -> Fact:
        found = self._without(fact, own)
        return (own + found, 2) if self.asked.how in ("total", "average") else (own, found)

    def _without(self, fact: Fact, own: int) -> int:
        first, second = fact
        if self.asked.how in ("total", "average"):
            return int((first - own) // (max(second - 1, 1) if self.asked.how == "average" else 1))
        return int(second if own == first else first)

    def apply(self, tally: Tally, fact: Fact) -> int:
        tally.rivals[self.asked.key] = self._without(fact, self.measure(tally.counts, tally))
        return 0
