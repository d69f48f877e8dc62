"""What a player can work out from only the rule cards that they have seen."""

import copy
import random
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from haggis_core.errors import Refusal
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealing import shuffled_hands
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.hands import Hand, HandLike
from haggis_core.haggle.rulesets import clues
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.pipeline import Facts, Holding, Pipeline
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.candidates import MAX_SEARCH, Seat, climb, merit
from haggis_core.text import shortened

_IMAGINED_TABLES = {1: 8, 2: 4}  # by format; in format 2 few tables share their scoring
_IMAGINED_CUTS = 6
_IMAGINED_TRADES = range(2, 15)
_CLIMB = 3000  # hands estimated in a search that cannot be exact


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
        names = rules.colours.names
        values, guesses = _worked_out(rules, self.seen)
        self.values = dict(zip(names, values, strict=True))
        self.guesses = dict(zip(names, guesses, strict=True))
        self._pipeline = believed(rules, self.seen)
        many = _IMAGINED_TABLES[rules.version]
        tables = _imagined_tables(many, len(names), rules.cards_per_player, players)
        social = bool(self._pipeline.table_steps)
        self._rivals = [self._pipeline.counting(table, 0) if social else [] for table in tables]
        self._by_dealings: dict[Dealings, Knowledge] = {(): self}
        self._sit_down()

    def _sit_down(self) -> None:
        self._seats = [Seat(self._pipeline, rivals) for rivals in self._rivals]
        self._likely: dict[tuple[int, ...], Counter[Facts]] = {}
        self._estimates: dict[Counts, float | None] = {}

    def having(self, dealings: Dealings) -> "Knowledge":
        """The same knowledge, for a player with so many trades and partners."""
        dealings = tuple(pair for pair in dealings if pair[0] in self._pipeline.dealings)
        if dealings not in self._by_dealings:
            mine = self._by_dealings[dealings] = copy.copy(self)
            mine._pipeline = self._by_dealings[()]._pipeline.having(dealings)
            mine._sit_down()
        return self._by_dealings[dealings]

    def _for(self, hand: Hand) -> "Knowledge":
        return self.having(hand.dealings) if hand.dealings else self

    def estimate(self, hand: HandLike) -> float | None:
        """The score that the seen rules suggest, or None if one of them eliminates the hand."""
        held = self.rules.hand(hand)
        return self._for(held).estimate_counts(held.counts)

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
        """A table's facts as far as they touch this hand, so that tables coincide."""
        facts = list(seat.facts(kept))
        for place, step in self._pipeline.table_steps.items():
            facts[place] = step.as_felt(facts[place], step.measure(kept, self._pipeline.at))
        return tuple(facts)

    @property
    def weight(self) -> float:
        """How many times as long as usual an estimate takes."""
        return self._pipeline.weight

    def best(self, hand: HandLike) -> Hand:
        """The selection of these cards with the highest estimate; of equals, the largest.

        Where ``is_exact`` is False it is the best found, and a better one may exist.
        """
        held = self.rules.hand(hand)
        seat, estimate = self._for(held)._seats[0], self._for(held).estimate_counts
        if self.is_exact(held):
            choices = seat.candidates(held.counts)
            counts = max(choices, key=lambda kept: (merit(estimate(kept)), sum(kept)))
        else:
            counts = climb(held.counts, lambda kept: merit(estimate(kept)), _CLIMB)
        return Hand.of(self.rules.colours, counts, held.dealings)

    def is_exact(self, hand: HandLike) -> bool:
        """Whether ``best`` tries every selection. In format 1 it does, or else it refuses."""
        held = self.rules.hand(hand)
        choices = self._for(held)._seats[0].choices(held.counts)
        return self.rules.version == 1 or choices * self.weight <= MAX_SEARCH

    def __repr__(self) -> str:
        return f"<Knowledge of rules {sorted(self.seen)} in {self.rules.name!r}>"


def believed(rules: RuleSet, seen: Collection[int]) -> Pipeline:
    """The rules as somebody who has seen only these cards would apply them."""
    colours, real = rules.colours, rules.pipeline
    basics = Value(0, colours, clues=(), scores=tuple(range(len(colours))))
    others = [e for e in real.effects if e.number in seen and not isinstance(e, Value)]
    _, guesses = _worked_out(rules, seen)
    return Pipeline([basics, *others], guesses, real.all_count)


def _worked_out(rules: RuleSet, seen: Collection[int]) -> tuple[list[int | None], list[int]]:
    """The values that the seen clues fix, and those again with a guess for each of the rest."""
    cards = (effect for effect in rules.pipeline.effects if isinstance(effect, Value))
    told = tuple(clue for card in cards if card.number in seen for clue in card.clues)
    return _values_and_guesses(told, len(rules.colours), rules.version)


@lru_cache(maxsize=256)
def _values_and_guesses(
    told: tuple[clues.Clue, ...], size: int, version: int
) -> tuple[list[int | None], list[int]]:
    exact = clues.deduce(told, size)
    values = [None if value is None or value % 1 else int(value) for value in exact]
    # Among many goods values repeat, so they do not run from 1 to the number of goods.
    middle = (min(size, 6 if version > 1 else size) + 1) / 2
    return values, clues.guess(told, size, middle)


@lru_cache(maxsize=16)
def _imagined_tables(
    many: int, colours: int, size: int, players: int
) -> list[list[tuple[str, Holding]]]:
    rng = random.Random("imagined rivals")
    tables = [shuffled_hands(colours, size, players, rng)[1:] for _ in range(many)]

    def dealings() -> Dealings:
        trades = rng.choice(_IMAGINED_TRADES)
        return ("trades", trades), ("partners", min(players - 1, (3 * trades + 3) // 4))

    return [[("", (hand, dealings())) for hand in table] for table in tables]
