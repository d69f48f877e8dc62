"""The end of a game for one player: what they expected, what they got, and why."""

from collections.abc import Collection
from dataclasses import dataclass

from haggis_core import drawing
from haggis_core.haggle.market.notepad import Notepad
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.haggle.rulesets.pipeline import Pipeline
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.scoring.candidates import Seat
from haggis_core.haggle.scoring.results import Result, Score, total_words
from haggis_core.text import signed


@dataclass(frozen=True, slots=True)
class Surprise:
    """What a rule that the player never saw gave, or cost. A ``fatal`` one eliminated them."""

    rule: Rule
    points: int
    fatal: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    """``estimate``, the ``surprises`` and the ``remainder`` add up to the score.

    The remainder is how the rules that were seen turned out with the real rivals and the real
    cut. ``None`` stands for elimination, and counts as 0 in the sum.
    """

    score: Score
    estimate: int | None
    surprises: tuple[Surprise, ...]

    @property
    def remainder(self) -> int:
        """The part of the difference that no unseen rule accounts for."""
        explained = sum(surprise.points for surprise in self.surprises)
        return (self.score.total or 0) - (self.estimate or 0) - explained

    @property
    def felt(self) -> list[Surprise]:
        """The surprises that changed the result."""
        return [surprise for surprise in self.surprises if surprise.points or surprise.fatal]

    def _repr_html_(self) -> str:
        rows: list[tuple[object, ...]] = [("", "Your estimate", total_words(self.estimate))]
        rows += [(s.rule.number, s.rule.text, signed(s.points)) for s in self.felt]
        rows += [("", "The rules you knew, as they turned out", signed(self.remainder))]
        rows += [("", "Your score", total_words(self.score.total))]
        return drawing.panel(drawing.table(("Unseen rule", "", "Points"), rows))


def ending_of(result: Result, name: str, notepad: Notepad) -> Ending:
    """Compare one player's true score with what their notepad promised."""
    score = result[name]
    estimate = notepad.estimate(score.hand)
    points = _Replay(result, name, notepad).points()
    fatal = score.ledger[-1].rule if score.eliminated else None
    surprises = [
        Surprise(rule, points.get(rule.number, 0), rule.number == fatal and rule.number in points)
        for rule in result.rules.rules
        if rule.number in notepad.unseen
    ]
    surprises.sort(key=lambda surprise: -abs(surprise.points))
    return Ending(score, None if estimate is None else round(estimate), tuple(surprises))


class _Replay:
    """Scores one player at the real table again, as if some unseen rules did not exist."""

    def __init__(self, result: Result, name: str, notepad: Notepad) -> None:
        self._result, self._name, self._guesses = result, name, notepad.guesses
        self._real = result.rules.pipeline
        unseen = [effect for effect in self._real.effects if effect.number in notepad.unseen]
        self._unseen = [effect.number for effect in unseen]
        self._clues = [effect for effect in unseen if isinstance(effect, Value)]

    def points(self) -> dict[int, int]:
        """What each rule that mattered adds, as they are put back in their order."""
        idle = self._idle()
        mattered = [number for number in self._unseen if number not in idle]
        totals = [self._total([*idle, *mattered[n:]]) or 0 for n in range(len(mattered) + 1)]
        return {number: totals[n + 1] - totals[n] for n, number in enumerate(mattered)}

    def _idle(self) -> set[int]:
        """Unseen rules that can all be left out together without changing the score."""
        idle: set[int] = set()
        total, before = self._result[self._name].total, -1
        while before != len(idle):  # leaving out an attack makes its shield idle too
            before = len(idle)
            for number in reversed(self._unseen):
                if number not in idle and self._total({*idle, number}) == total:
                    idle.add(number)
        return idle

    def _total(self, without: Collection[int]) -> int | None:
        real, seed = self._real, self._result.seed
        effects = [e for e in real.effects if isinstance(e, Value) or e.number not in without]
        rules = Pipeline(effects, self._values(without), real.all_count)
        table = {name: (it.hand.counts, it.hand.dealings) for name, it in self._result.items()}
        handed, dealings = table.pop(self._name)
        seat = Seat(rules.having(dealings), rules.counting(table.items(), seed))
        return seat.total(handed, seat.pipeline.cut(handed, self._name, seed))

    def _values(self, without: Collection[int]) -> list[int]:
        """A colour has its guessed value without the unseen clue that is most about it."""
        values = list(self._real.values)
        for place, guess in enumerate(self._guesses.values() if self._clues else ()):
            ranked = ((place not in c.scores, not c.equates(place), c.number) for c in self._clues)
            if min(ranked)[-1] in without:
                values[place] = guess
        return values
