"""The one path along which every hand is scored: gates first, then each rule in order."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.rulesets.kinds import Census, Effect, Eliminate, Limit, TableEffect, Tally

Facts = tuple[int, ...]
"""For each step, what was settled about the whole table; 0 where a rule does not care."""

_USUAL_WORK = 30  # no shipped set or remix takes more


class Pipeline:
    """Effects in their order of application, with the basic values that they start from."""

    def __init__(self, effects: Sequence[Effect], values: Sequence[int], all_count: bool) -> None:
        self.effects = tuple(effects)
        self.values = tuple(values)
        self.all_count = all_count  # whether eliminated players still affect the others
        self.limit = next((e for e in effects if isinstance(e, Limit)), None)
        cut = effects.index(self.limit) if self.limit else len(effects)
        self.before_cut = [e for e in effects[:cut] if isinstance(e, Eliminate)]
        self.after_cut = [e for e in effects[cut:] if isinstance(e, Eliminate)]
        self.steps = [e for e in effects if not isinstance(e, Eliminate | Limit)]
        self.table_steps = {i: e for i, e in enumerate(self.steps) if isinstance(e, TableEffect)}

    @cached_property
    def weight(self) -> float:
        """How many times as long as usual a hand takes to score: 1, or more for a large set."""
        conditions = [getattr(effect, "when", None) for effect in self.effects]
        comparisons = sum(len(when.parts) for when in conditions if when)
        return max(1, (len(self.effects) + comparisons + 3 * len(self.table_steps)) / _USUAL_WORK)

    def over_limit(self, counts: Counts) -> bool:
        """Whether some of these cards would be removed at random."""
        return self.limit is not None and sum(counts) > self.limit.cards

    def cut(self, counts: Counts, name: str, seed: int) -> Counts:
        """The cards that are kept. The draw depends only on the arguments."""
        if self.limit is None or sum(counts) <= self.limit.cards:
            return counts
        # Of a generator's methods, only random() is promised never to change between Pythons.
        draw = random.Random(f"{seed}/{counts}/{name}".encode(errors="replace")).random
        left, size = list(counts), sum(counts)
        for remaining in range(size, size - self.limit.cards, -1):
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
                if rule.when.holds(counts):
                    return rule
        return None

    def measures(self, kept: Counts) -> tuple[int, ...]:
        """What each table rule wants to know about one hand."""
        return tuple([effect.measure(kept) for effect in self.table_steps.values()])

    def census(self, table: Mapping[Counts, int]) -> list[Census]:
        """What each table rule sees, given how many players keep each hand."""
        censuses = [Census() for _ in self.table_steps]
        for census, effect in zip(censuses, self.table_steps.values(), strict=True):
            for counts, players in table.items():
                census[effect.measure(counts)] += players
        return censuses

    def facts(self, censuses: Iterable[Census]) -> Facts:
        """Settle every majority and count every attack."""
        facts = [0] * len(self.steps)
        for census, (step, effect) in zip(censuses, self.table_steps.items(), strict=True):
            facts[step] = effect.settle(census)
        return tuple(facts)

    def total(self, kept: Counts, facts: Facts) -> int:
        """The score alone."""
        tally = Tally(kept, self.values)
        for effect, fact in zip(self.steps, facts, strict=True):
            effect.apply(tally, fact)
        return tally.total

    def walk(self, kept: Counts, facts: Facts) -> Iterator[tuple[Effect, Tally, int, int]]:
        """Pause after each rule with the tally, how often the rule acted, and its points."""
        tally = Tally(kept, self.values)
        for effect, fact in zip(self.steps, facts, strict=True):
            before = tally.total
            times = effect.apply(tally, fact)
            yield effect, tally, times, tally.total - before
