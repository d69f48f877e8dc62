"""The end of a game for one player: what they expected, what they got, and why."""

from dataclasses import dataclass

from haggis_core import drawing
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.notepad import Notepad
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.scoring.results import Result, Score, total_words
from haggis_core.haggle.scoring.table import score_again
from haggis_core.text import signed


@dataclass(frozen=True, slots=True)
class Surprise:
    """What a rule that the player never saw gave, or cost."""

    rule: Rule
    points: int


@dataclass(frozen=True, slots=True)
class Ending:
    """``estimate``, the ``surprises`` and the ``remainder`` add up to the score.

    The remainder is how the rules that were seen turned out with the true values, the real
    rivals and the real cut. ``None`` stands for elimination, and counts as 0 in the sum.
    """

    score: Score
    estimate: int | None
    surprises: tuple[Surprise, ...]

    @property
    def remainder(self) -> int:
        """The part of the difference that no unseen rule accounts for."""
        explained = sum(surprise.points for surprise in self.surprises)
        return (self.score.total or 0) - (self.estimate or 0) - explained

    def _repr_html_(self) -> str:
        rows: list[tuple[object, ...]] = [("", "Your estimate", total_words(self.estimate))]
        rows += [(s.rule.number, s.rule.text, signed(s.points)) for s in self.surprises if s.points]
        rows += [("", "The rules you knew, as they turned out", signed(self.remainder))]
        rows += [("", "Your score", total_words(self.score.total))]
        return drawing.panel(drawing.table(("Unseen rule", "", "Points"), rows))


def ending_of(result: Result, name: str, notepad: Notepad) -> Ending:
    """Compare one player's true score with what their notepad promised."""
    score = result[name]
    estimate = notepad.estimate(score.hand)
    no_points = dict.fromkeys(notepad.unseen, 0)
    points = no_points if estimate is None else _points(result, name, notepad)
    surprises = [Surprise(r, points[r.number]) for r in result.rules.rules if r.number in points]
    surprises.sort(key=lambda surprise: -abs(surprise.points))
    return Ending(score, None if estimate is None else round(estimate), tuple(surprises))


def _points(result: Result, name: str, notepad: Notepad) -> dict[int, int]:
    """A rule's ledger line; for one that puts a player out or cuts cards, what that cost."""
    score = result[name]
    if score.eliminated:
        fatal = score.ledger[-1].rule
        spared = _without(result, fatal)
        cost = {fatal: -(spared[name].total or 0)} if fatal in notepad.unseen else {}
        return _points(spared, name, notepad) | cost
    points = {number: score.points(number) for number in notepad.unseen}
    limit = result.rules.pipeline.limit
    if limit and limit.number in points and score.removed.size:
        uncut = _without(result, limit.number)[name]
        points[limit.number] = (score.total or 0) - (uncut.total or 0)
    return points | _clue_points(result, score.hand, notepad)


def _clue_points(result: Result, hand: Hand, notepad: Notepad) -> dict[int, int]:
    """Each colour's error in the guesses goes to the unseen clue that is most about it."""
    effects = (rule.effect for rule in result.rules.rules if rule.number in notepad.unseen)
    clues = [effect for effect in effects if isinstance(effect, Value)]
    points = {clue.number: 0 for clue in clues}
    for place, colour in enumerate(hand.colours if clues else ()):
        _, _, number = min((place not in c.scores, not c.equates(place), c.number) for c in clues)
        points[number] += hand.counts[place] * (colour.value - notepad.guesses[colour.name])
    return points


def _without(result: Result, number: int) -> Result:
    return score_again(result, result.rules.without(number))
