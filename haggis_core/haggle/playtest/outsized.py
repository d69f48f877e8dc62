"""Finds a rule or a value so large that the rest of a score hardly counts beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median, mode
from typing import NamedTuple

from haggis_core.haggle.rulesets.kinds import Shield
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Score

_TIMES = 5  # the rest of a score
_COMMON = 0.1  # the share of hands from which such a prize spoils the game

_Source = int | str  # a rule's number, or a colour's name


class Outsized(NamedTuple):
    """``step`` is what it typically puts between two players, and ``rest`` what all else gives."""

    source: _Source
    label: str
    step: int
    rest: int
    share: float  # of hands that get something other than the usual from it
    is_prize: bool  # as an attack is, to whoever makes it

    @property
    def is_problem(self) -> bool:
        """A huge penalty is only an elimination by another name, and a rare prize a lottery."""
        return self.is_prize and self.share >= _COMMON

    @property
    def sentence(self) -> str:
        advice = "Make it smaller." if self.is_prize else "It is as harsh as an elimination."
        return (
            f"{self.label} puts about {self.step:,} points between players, where all the rest of "
            f"a middling score comes to {self.rest:,}. {advice}"
        )


def outsized(rules: RuleSet, scores: Iterable[Score]) -> Iterator[Outsized]:
    labels: dict[_Source, str] = {c.name: f"The value of {c.many}" for c in rules.colours}
    labels |= {r.number: f"Rule {r.number} ({r.title})" for r in rules.rules if r.kind != "value"}
    attacks = {rule.number for rule in rules.rules if rule.kind == "attack"}
    hands = [_by_source(rules, score) for score in scores if not score.eliminated]
    sizes = [sum(abs(hand.get(source, 0)) for source in labels) for hand in hands]
    for source, label in labels.items() if hands else ():
        points = [hand.get(source, 0) for hand in hands]
        usual = mode(points)
        steps = [abs(each - usual) for each in points if each != usual]
        rest = round(median(size - abs(each) for size, each in zip(sizes, points, strict=True)))
        if steps and (step := round(median(steps))) >= _TIMES * max(rest, 1):
            is_prize = sum(points) > 0 or source in attacks
            yield Outsized(source, label, step, rest, len(steps) / len(hands), is_prize)


def by_rule(rules: RuleSet, score: Score) -> Counter[int]:
    """The points from each rule. What a shield gives back comes off its attack."""
    points = Counter[int]()
    for line in score.ledger:
        effect = rules.rule(line.rule).effect
        points[effect.against if isinstance(effect, Shield) else line.rule] += line.points
    return points


def _by_source(rules: RuleSet, score: Score) -> dict[_Source, int]:
    points: dict[_Source, int] = {c.name: c.value * score.kept[c.name] for c in rules.colours}
    return points | dict(by_rule(rules, score).items())
