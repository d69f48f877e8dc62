"""A player's notes: the rules seen so far, and what follows from them alone."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from haggis_core import drawing
from haggis_core.haggle.colours import Colour, Counts
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.knowledge import Knowledge

_MOST_TRIED = {1: 20_000, 2: 1500}  # by format; comparing with rivals makes an estimate slower


@dataclass(frozen=True, slots=True)
class Notepad:
    """The rule cards that one player has seen, with values and estimates from those only.

    ``estimate`` and ``best`` raise `NotationError` for an unreadable hand.

    >>> from haggis_core.haggle import ORIGINAL
    >>> notepad = Notepad.of(ORIGINAL, frozenset({1, 3}))
    >>> notepad.values["red"], notepad.values["white"]
    (3, None)
    """

    rules: tuple[Rule, ...]
    unseen: tuple[int, ...]
    colours: tuple[Colour, ...] = field(repr=False, compare=False)
    _knowledge: Knowledge = field(repr=False, compare=False)
    _worths: dict[Counts, float] = field(default_factory=dict, repr=False, compare=False)
    _others: dict[Knowledge, "Notepad"] = field(default_factory=dict, repr=False, compare=False)

    @staticmethod
    @lru_cache(maxsize=256)
    def of(rules: RuleSet, seen: frozenset[int], players: int = 8) -> "Notepad":
        """The notepad of somebody who has seen these cards at a table of ``players``."""
        return Notepad(
            tuple(rule for rule in rules.rules if rule.number in seen),
            tuple(rule.number for rule in rules.rules if rule.number not in seen),
            tuple(rules.colours),
            Knowledge(rules, seen=sorted(seen), players=max(players, 2)),
        )

    def having(self, trades: int, partners: int) -> "Notepad":
        """The same notes, for a player with so many trades and partners."""
        knowledge = self._knowledge.having((("trades", trades), ("partners", partners)))
        if knowledge is self._knowledge:
            return self
        if knowledge not in self._others:
            self._others[knowledge] = replace(self, _knowledge=knowledge, _worths={})
        return self._others[knowledge]

    @property
    def seen(self) -> tuple[int, ...]:
        """The numbers of the rules seen."""
        return tuple(rule.number for rule in self.rules)

    @property
    def counts_dealings(self) -> bool:
        """Whether a rule that has been seen counts trades or partners."""
        return any(rule.effect.dealings for rule in self.rules)

    @property
    def values(self) -> Mapping[str, int | None]:
        """Each colour's basic value, or ``None`` where the clues seen do not fix it."""
        return self._knowledge.values

    @property
    def guesses(self) -> Mapping[str, int]:
        """The same, with a guess for every unknown."""
        return self._knowledge.guesses

    def estimate(self, hand: Hand | str) -> float | None:
        """The score to expect against typical rivals; ``None`` if a seen rule eliminates it."""
        return self._knowledge.estimate(hand)

    def estimate_counts(self, counts: Counts) -> float | None:
        return self._knowledge.estimate_counts(counts)

    def worth(self, counts: Counts) -> float:
        """The estimate after holding back cards, one at a time, for as long as that helps."""
        if counts not in self._worths:
            self._worths[counts] = self._best_estimate(counts)
        return self._worths[counts]

    def _best_estimate(self, counts: Counts) -> float:
        estimate = self._knowledge.estimate_counts
        smaller = {i: changed(counts, i, -1) for i, n in enumerate(counts) if n}
        worth = estimate(counts)
        if worth is None:
            allowed = [fewer for fewer in smaller.values() if estimate(fewer) is not None]
            commonest = [smaller[counts.index(max(counts))]] if smaller else []
            return max(map(self.worth, allowed or commonest), default=0.0)
        better = [fewer for fewer in smaller.values() if (estimate(fewer) or worth) > worth]
        return max(map(self.worth, better), default=worth)

    def best(self, hand: Hand | str) -> Hand:
        """The part of a hand that is best handed in, as far as this player knows.

        A hand with too many parts to try holds back one card at a time, while that helps.
        """
        held = self._knowledge.rules.hand(hand)
        if self.tries_all(held):
            return self._knowledge.best(held)
        return Hand.of(held.colours, self.pared(held.counts))

    def tries_all(self, hand: Hand) -> bool:
        """Whether ``best`` is exact for this hand."""
        most = _MOST_TRIED[self._knowledge.rules.version]
        return math.prod(n + 1 for n in hand.counts) * self._knowledge.weight <= most

    def pared(self, counts: Counts) -> Counts:
        """What is left after holding back one card at a time, while that helps."""
        while any(counts) and self.estimate_counts(counts) != self.worth(counts):
            smaller = (changed(counts, i, -1) for i, n in enumerate(counts) if n)
            counts = max(smaller, key=self.worth)
        return counts

    def table(self, held: Collection[int] = ()) -> str:
        """The rules seen, as HTML."""
        rows = [(r.number, r.text, "held" if r.number in held else "seen") for r in self.rules]
        return drawing.table(("Rule", "Says", ""), rows)

    def _repr_html_(self) -> str:
        values = [f"{self.guesses[n]}?" if v is None else v for n, v in self.values.items()]
        return drawing.panel(self.table(), drawing.table(self.values, [values]))
