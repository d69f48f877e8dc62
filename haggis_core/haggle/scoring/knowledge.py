"""What a player can work out from only the rule cards that they have seen."""

import random
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from haggis_core.errors import Refusal
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealing import shuffled_hands
from haggis_core.haggle.hands import Hand, HandLike
from haggis_core.haggle.rulesets import clues
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.pipeline import Facts, Pipeline
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.candidates import Seat, merit
from haggis_core.text import shortened

_IMAGINED_TABLES = 8
_IMAGINED_CUTS = 6


class Knowledge:
    """Values and estimated scores that use nothing from the rule cards not ``seen``.

    Majorities and attacks are averaged over a few imagined tables of ``players`` who keep what they
    were dealt; ``players=1`` scores a lone hand. Raises `Refusal` for an unknown rule or a number
    of players outside 1 to 1,000; so do the methods for an unreadable hand, and ``best`` for too
    large a one.

    >>> known = Knowledge(seen=[1, 3])
    >>> known.values
    {'red': 3, 'yellow': 1, 'blue': 2, 'orange': 4, 'white': None}
    >>> known.estimate("3b 1o")
    10.0
    """

    def __init__(
        self, rules: RuleSet = ORIGINAL, seen: Iterable[int] = (), players: int = 8
    ) -> None:
        if not 1 <= players <= 1000:
            given = shortened(players)
            raise Refusal(f"The number of players must be from 1 to 1,000, not {given}.")
        self.rules = rules
        self.seen = frozenset(rules.rule(number).number for number in seen)
        self.players = players
        names, real = rules.colours.names, rules.pipeline
        effects = [effect for effect in real.effects if effect.number in self.seen]
        told = tuple(c for effect in effects if isinstance(effect, Value) for c in effect.clues)
        values, guesses = _values_and_guesses(told, len(names))
        self.values = dict(zip(names, values, strict=True))
        self.guesses = dict(zip(names, guesses, strict=True))
        basics = Value(0, rules.colours, clues=(), scores=tuple(range(len(names))))
        others = [effect for effect in effects if not isinstance(effect, Value)]
        self._pipeline = Pipeline([basics, *others], guesses, real.all_count)
        tables = _imagined_tables(len(names), rules.cards_per_player, players)
        self._seats = [Seat(self._pipeline, self._counting(table)) for table in tables]
        self._likely: dict[tuple[int, ...], Counter[Facts]] = {}
        self._estimates: dict[Counts, float | None] = {}

    def _counting(self, hands: Iterable[Counts]) -> list[Counts]:
        rules = self._pipeline
        cuts = [(hand, rules.cut(hand, "", 0)) for hand in hands] if rules.table_steps else []
        return [kept for hand, kept in cuts if rules.all_count or not rules.eliminator(hand, kept)]

    def estimate(self, hand: HandLike) -> float | None:
        """The score that the seen rules suggest, or None if one of them eliminates the hand."""
        return self.estimate_counts(self.rules.hand(hand).counts)

    def estimate_counts(self, counts: Counts) -> float | None:
        """The same for ``Hand.counts``, unchecked and remembered: the fast path for bots."""
        if counts not in self._estimates:
            pipeline = self._pipeline
            draws = _IMAGINED_CUTS if pipeline.over_limit(counts) else 1
            cuts = [pipeline.cut(counts, "", draw) for draw in range(draws)]
            totals = [self._average(kept) for kept in cuts if not pipeline.eliminator(counts, kept)]
            self._estimates[counts] = sum(totals) / len(totals) if totals else None
        return self._estimates[counts]

    def _average(self, kept: Counts) -> float:
        mine = self._pipeline.measures(kept)
        if mine not in self._likely:
            self._likely[mine] = Counter(self._relevant_facts(seat, kept) for seat in self._seats)
        tables = self._likely[mine].items()
        return sum([n * self._pipeline.total(kept, f) for f, n in tables]) / len(self._seats)

    def _relevant_facts(self, seat: Seat, kept: Counts) -> Facts:
        """A table's facts without who won a majority that we lost, so that tables coincide."""
        facts = list(seat.facts(kept))
        for step, effect in self._pipeline.table_steps.items():
            if effect.kind == "majority" and facts[step] != effect.measure(kept):
                facts[step] = -1
        return tuple(facts)

    @property
    def weight(self) -> float:
        """How many times as long as usual an estimate takes."""
        return self._pipeline.weight

    def best(self, hand: HandLike) -> Hand:
        """The selection of these cards with the highest estimate; of equals, the largest."""
        choices = self._seats[0].candidates(self.rules.hand(hand).counts)
        counts = max(choices, key=lambda kept: (merit(self.estimate_counts(kept)), sum(kept)))
        return Hand.of(self.rules.colours, counts)

    def __repr__(self) -> str:
        return f"<Knowledge of rules {sorted(self.seen)} in {self.rules.name!r}>"


@lru_cache(maxsize=256)
def _values_and_guesses(
    told: tuple[clues.Clue, ...], size: int
) -> tuple[list[int | None], list[int]]:
    exact = clues.deduce(told, size)
    values = [None if value is None or value % 1 else int(value) for value in exact]
    return values, clues.guess(told, size)


@lru_cache(maxsize=16)
def _imagined_tables(colours: int, size: int, players: int) -> list[list[Counts]]:
    rng = random.Random("imagined rivals")
    return [shuffled_hands(colours, size, players, rng)[1:] for _ in range(_IMAGINED_TABLES)]
