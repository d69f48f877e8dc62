"""Score a whole table, in time proportional to the number of players."""

import operator
from collections.abc import Iterable, Mapping, Sized
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts, fold
from haggis_core.haggle.dealing import Deal
from haggis_core.haggle.frames import Frame
from haggis_core.haggle.hands import Hand, HandLike
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.rulesets.kinds import Eliminate, Tally
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.pipeline import Facts, Holding, Pipeline
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Line, Result, Score, ranks
from haggis_core.text import quoted

Table: TypeAlias = "Mapping[str, HandLike] | Frame | Deal"
_Ledger = tuple[Line, ...]


def score(hands: Table, rules: RuleSet | None = None, seed: int = 0) -> Result:
    """Score every hand at a table. ``seed`` decides which cards a hand limit removes.

    The rules are the original's, or those of a ``Deal``, unless others are given. Raises
    `NotationError`, naming the player, for an unreadable hand or a name listed twice.

    >>> score({"A": "4y 3b 2o 1w", "B": {"blue": 5}})
    <Result A: 102, B: 10>
    """
    rules = rules or (hands.rules if isinstance(hands, Deal) else ORIGINAL)
    seed, pipeline = operator.index(seed), rules.pipeline
    players = [_seated(*entry, pipeline, seed) for entry in read_table(hands, rules).items()]
    counting = (it.holding for it in players if pipeline.all_count or not it.out)
    scorer = _Scorer(rules, pipeline.facts(pipeline.census(counting)))
    totals = [scorer.total(player) for player in players]
    rank = ranks(totals)
    scores = (
        Score(
            player.name,
            total,
            rank[total],
            player.hand,
            Hand.of(rules.colours, player.kept),
            partial(scorer.ledger, player),
        )
        for player, total in zip(players, totals, strict=True)
    )
    return Result(scores, rules, seed)


def score_again(result: Result, rules: RuleSet) -> Result:
    """The same hands and seed under other rules."""
    return score({name: player.hand for name, player in result.items()}, rules, result.seed)


class _Player(NamedTuple):
    """A hand after the cut, with the rule that put it ``out``, if one did."""

    name: str
    hand: Hand
    pipeline: Pipeline  # for this player's trades and partners
    kept: Counts
    out: Eliminate | None

    @property
    def holding(self) -> Holding:
        return self.kept, self.hand.dealings


def _seated(name: str, hand: Hand, pipeline: Pipeline, seed: int) -> _Player:
    mine = pipeline.having(hand.dealings)
    kept = mine.cut(hand.counts, name, seed)
    return _Player(name, hand, mine, kept, mine.eliminator(hand.counts, kept))


class _Scorer:
    """The totals and ledgers of one table. Players who keep the same cards share them."""

    def __init__(self, rules: RuleSet, facts: Facts) -> None:
        self.facts = facts
        self.clauses = {rule.number: rule.clause for rule in rules.rules}
        self.totals: dict[Holding, int] = {}
        self.ledgers: dict[Holding, _Ledger] = {}
        self.lines: dict[tuple[int, int, str], Line] = {}

    def total(self, player: _Player) -> int | None:
        if player.out:
            return None
        if (holding := player.holding) not in self.totals:
            self.totals[holding] = player.pipeline.total(player.kept, self.facts)
        return self.totals[holding]

    def ledger(self, player: _Player) -> _Ledger:
        _, hand, mine, kept, out = player
        if out and out in mine.before_cut:
            return (self._elimination(out, Tally(hand.counts, mine.at)),)
        cut = self._cut(hand, mine, kept)
        if out:
            return (*cut, self._elimination(out, Tally(kept, mine.at)))
        if (holding := player.holding) not in self.ledgers:
            self.ledgers[holding] = tuple(
                self._line(effect.number, points, effect.tell(tally, times))
                for effect, tally, times, points in mine.walk(kept, self.facts)
                if times
            )
        return cut + self.ledgers[holding]

    def _elimination(self, rule: Eliminate, tally: Tally) -> Line:
        return self._line(rule.number, 0, rule.tell(tally, 1))

    def _cut(self, hand: Hand, mine: Pipeline, kept: Counts) -> _Ledger:
        if mine.limit is None or kept == hand.counts:
            return ()
        removed = [held - left for held, left in zip(hand.counts, kept, strict=True)]
        why = mine.limit.tell(Tally(hand.counts, mine.at), sum(removed))
        return (self._line(mine.limit.number, 0, f"{why}: {hand.colours.words(removed)}."),)

    def _line(self, rule: int, points: int, text: str) -> Line:
        key = rule, points, text
        if key not in self.lines:
            self.lines[key] = Line(rule, points, text, self.clauses[rule])
        return self.lines[key]


def read_table(hands: Table, rules: RuleSet) -> dict[str, Hand]:
    """Every hand by its player's name, or an error that names the player at fault."""
    if isinstance(hands, Sized) and not isinstance(hands, str) and len(hands) > MAX_SCORED:
        raise NotationError(f"That is {len(hands):,} players, and the limit is {MAX_SCORED:,}.")
    table: dict[str, Hand] = {}
    for key, source in _rows(hands):
        name = str(key)
        if name in table:
            raise NotationError(f"{quoted(name)} is listed twice.")
        try:
            table[name] = Hand(source, rules)
        except NotationError as error:
            raise NotationError(f"In the hand of {quoted(name)}: {error}") from None
    return table


def _rows(hands: Any) -> Iterable[tuple[object, HandLike]]:
    if isinstance(hands, Deal):
        return [(envelope.name, envelope.cards) for envelope in hands.players]
    if hasattr(hands, "columns"):
        named = [column for column in hands.columns if fold(str(column)) in ("player", "name")]
        table = hands.set_index(named[0]) if named else hands
        columns = list(table.columns)
        if len(set(columns)) < len(columns):
            raise NotationError("The table has two columns with the same heading.")
        return [(name, dict(zip(columns, row, strict=True))) for name, *row in table.itertuples()]
    if hasattr(hands, "items") and not isinstance(hands, Hand):
        return list(hands.items())
    raise NotationError('Give each hand a name, as in score({"North": "4y 3b", "South": "5b"}).')
