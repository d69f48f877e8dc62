"""The one path along which every hand is scored: gates first, then each rule in order."""

import copy
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import cast

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.rulesets.expressions import Context, nodes
from haggis_core.haggle.rulesets.kinds import Census, Effect, Eliminate, Limit, Tally
from haggis_core.haggle.rulesets.kinds.base import Fact, Step, TableStep
from haggis_core.haggle.rulesets.kinds.survey import Survey

Facts = tuple[Fact, ...]
"""For each step, what was settled about the whole table."""
Holding = tuple[Counts, Dealings]
"""All that the rules can ask about one player."""

_USUAL_WORK = 30  # no set of format 1 that we ship takes more, nor does a remix


class Pipeline:
    """Effects in their order of application, with the basic values that they start from.

    It scores a player who has made no trades; ``having`` gives the one for any other.
    """

    def __init__(self, effects: Sequence[Effect], values: Sequence[int], all_count: bool) -> None:
        self.effects = tuple(effects)
        self.values = tuple(values)
        self.at = Context(self.values)
        self.all_count = all_count  # whether eliminated players still affect the others
        self.dealings = frozenset[str]().union(*(effect.dealings for effect in effects))
        self.limit = next((e for e in effects if isinstance(e, Limit)), None)
        cut = effects.index(self.limit) if self.limit else len(effects)
        self.before_cut = [e for e in effects[:cut] if isinstance(e, Eliminate)]
        self.after_cut = [e for e in effects[cut:] if isinstance(e, Eliminate)]
        leaves = dict.fromkeys(leaf for effect in effects for leaf in effect.counted.leaves)
        self.steps: list[Step] = [Survey(it) for it in leaves if isinstance(it, nodes.Rivals)]
        self.steps += [e for e in effects if not isinstance(e, Eliminate | Limit)]
        self.table_steps = {i: e for i, e in enumerate(self.steps) if isinstance(e, TableStep)}

    def having(self, dealings: Dealings) -> "Pipeline":
        """The same rules, for a player with so many trades and partners."""
        return _having(self, dealings) if self.dealings and dealings else self

    @cached_property
    def weight(self) -> float:
        """How many times as long as usual a hand takes to score: 1, or more for a large set."""
        sums = sum(each.work for effect in self.effects for each in effect.expressions)
        return max(1, (len(self.effects) + sums + 3 * len(self.table_steps)) / _USUAL_WORK)

    def room(self, counts: Counts) -> int:
        """How many of these cards would be left after the cut, if there is one."""
        return min(sum(counts), self.limit.room(counts, self.at)) if self.limit else sum(counts)

    def over_limit(self, counts: Counts) -> bool:
        """Whether some of these cards would be removed at random."""
        return self.limit is not None and self.limit.stops(counts, self.at)

    def cut(self, counts: Counts, name: str, seed: int) -> Counts:
        """The cards that are kept. The draw depends only on the arguments."""
        if not self.over_limit(counts):
            return counts
        # Of a generator's methods, only random() is promised never to change between Pythons.
        draw = random.Random(f"{seed}/{counts}/{name}".encode(errors="replace")).random
        left, size = list(counts), sum(counts)
        for remaining in range(size, size - self.room(counts), -1):
            place, colour = int(draw() * remaining), 0
            while place >= left[colour]:
                place -= left[colour]
                colour += 1
            left[colour] -= 1
        return tuple(held - removed for held, removed in zip(counts, left, strict=True))

    def eliminator(self, handed: Counts, kept: Counts) -> Eliminate | None:
        """The first rule, if any, that puts this hand out of the game."""
        for rules, counts in ((self.before_cut, handed), (self.after_cut, kept)):
            for rule in rules:
                if rule.when.root.of(counts, self.at):
                    return rule
        return None

    def counting(self, players: Iterable[tuple[str, Holding]], seed: int) -> list[Holding]:
        """What is left after the cut of each named player who counts for the others."""
        left = []
        for name, (handed, dealings) in players:
            mine = self.having(dealings)
            kept = mine.cut(handed, name, seed)
            if self.all_count or not mine.eliminator(handed, kept):
                left.append((kept, dealings))
        return left

    def measures(self, kept: Counts) -> tuple[int, ...]:
        """What each table rule wants to know about one hand."""
        return tuple([step.measure(kept, self.at) for step in self.table_steps.values()])

    def census(self, table: Iterable[Holding]) -> list[Census]:
        """What each table rule sees of these players."""
        players = list(table) if self.table_steps else []
        measured = {it: self.having(it[1]).measures(it[0]) for it in set(players)}
        rows = [measured[player] for player in players]
        return [Census([row[place] for row in rows]) for place in range(len(self.table_steps))]

    def facts(self, censuses: Iterable[Census]) -> Facts:
        """Settle every majority and count every attack."""
        facts: list[Fact] = [()] * len(self.steps)
        for census, (place, step) in zip(censuses, self.table_steps.items(), strict=True):
            facts[place] = step.settle(census)
        return tuple(facts)

    def total(self, kept: Counts, facts: Facts) -> int:
        """The score alone."""
        tally = Tally(kept, self.at)
        for step, fact in zip(self.steps, facts, strict=True):
            tally.score = tally.total
            step.apply(tally, fact)
        return tally.total

    def walk(self, kept: Counts, facts: Facts) -> Iterator[tuple[Effect, Tally, int, int]]:
        """Pause after each rule with the tally, how often the rule acted, and its points."""
        tally = Tally(kept, self.at)
        for step, fact in zip(self.steps, facts, strict=True):
            tally.score = tally.total
            times = step.apply(tally, fact)
            if type(step) is not Survey:
                yield cast(Effect, step), tally, times, tally.total - tally.score


@lru_cache(maxsize=2048)
def _having(pipeline: Pipeline, dealings: Dealings) -> Pipeline:
    mine = copy.copy(pipeline)
    mine.at = Context(pipeline.values, dict(dealings))
    return mine
