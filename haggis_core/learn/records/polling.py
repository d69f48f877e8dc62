"""A level as a question for a whole class, in which everybody gives one answer."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from haggis_core import haggis, haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import dealings
from haggis_core.learn import course
from haggis_core.learn.kinds.plays import FindAll, Play, Split
from haggis_core.learn.kinds.quizzes import PickAll, Predict
from haggis_core.learn.kinds.rounds import Duel, Guided, PlayOut
from haggis_core.learn.predicate import PLAY, Goal
from haggis_core.learn.question import Number, question
from haggis_core.learn.records.meaning import meaning
from haggis_core.learn.runner import BACK, Level
from haggis_core.learn.scene import Line, Scene, Shown
from haggis_core.text import counted, listing, numeral

#: A stored question: a ``level``; ``cards`` and ``table``; or ``hand``, ``rivals`` and ``rules``.
Source = Mapping[str, Any]
MOST_RIVALS = 4


class Vote(NamedTuple):
    """One answer, judged."""

    action: str
    meaning: str
    ok: bool
    reason: str
    clause: str


class Poll(NamedTuple):
    """A level that is asked, under the rules that its Haggle cards follow."""

    level: Level
    rules: haggle.RuleSet = haggle.ORIGINAL
    is_open_ended: bool = False  # any legal answer will do

    @classmethod
    def of(cls, source: Source) -> "Poll":
        """Raises `Refusal` for a position that makes no question."""
        if "level" in source:
            level = course.level(source["level"])
            return cls(level, is_open_ended=isinstance(level, Guided))
        if "cards" in source:
            return cls(_what_to_play(source["cards"], source["table"]), is_open_ended=True)
        rules = haggle.RuleSet.parse(source["rules"])
        asked = _what_it_scores(source["hand"], source["rivals"], rules)
        level = Predict("Every rule card counts. What does your hand score?", question=asked)
        asked.work_out()
        return cls(level, rules)

    @property
    def prompt(self) -> str:
        """The level's own, and how much of the level is asked for."""
        if isinstance(self.level, FindAll | PickAll):
            return f"{self.level.prompt} For this vote, give just one."
        if isinstance(self.level, Duel | Split):
            return f"{self.level.prompt} For this vote, make just your first move."
        return self.level.prompt

    def judge(self, action: str) -> Vote:
        """Raises `Refusal` for what is no answer at all."""
        start = self.level.start()
        after = start.act(action)
        if after.feedback is None or action.strip().lower() == BACK:
            raise Refusal("That is not an answer to this question.")
        ok, reason, clause = after.feedback.ok, after.feedback.reason, after.feedback.clause
        if ok and not after.solved:
            ok, reason = self._first_step(after.hint().action != BACK, reason)
        return Vote(action, meaning(start, after), ok, reason, clause)

    def _first_step(self, on_course: bool, told: str) -> tuple[bool, str]:
        level = self.level
        if isinstance(level, PlayOut):
            return (
                on_course,
                f"After it you can{' still' if on_course else 'not'} {level.goal.words}.",
            )
        if isinstance(level, Split):
            room = counted(level.plays - 1, "play")
            return on_course, f"The rest {'fits' if on_course else 'does not fit'} into {room}."
        return True, "That is allowed." if isinstance(level, Guided) else told.rpartition(". ")[
            0
        ] + "."

    def solution(self) -> Vote:
        """A right answer."""
        return self.judge(self.level.start().hint().action)

    def working(self) -> tuple[Line, ...]:
        """The sum behind the solution, if it has one."""
        start = self.level.start()
        feedback = start.act(start.hint().action).feedback
        return feedback.working if feedback else ()


def _what_to_play(cards: str, table: str) -> Level:
    hand = haggis.Hand(cards)
    if not hand:
        raise Refusal("Put some cards in the hand first.")
    anything = Goal("move", lambda played: True, PLAY)
    prompt = "What would you play on this? You may pass." if table else "What would you lead?"
    level = Play(prompt, hand=cards, on=table, goal=anything)
    level.start()
    return level


@question
def _what_it_scores(hand: str, rivals: Sequence[str], rules: haggle.RuleSet) -> Number:
    if len(rivals) > MOST_RIVALS:
        raise Refusal(f"A phone has room for {MOST_RIVALS} rivals. Remove the others first.")
    others = {f"Rival {seat}": rules.hand(cards) for seat, cards in enumerate(rivals, 1)}
    held = rules.hand(hand)
    if not held.size:
        raise Refusal("Put some cards in the hand first.")
    seen = haggle.analyse(held, others, rules)
    if any(score.removed.size for score in seen.result.values()):
        raise Refusal("A hand is over the limit, so chance decides the score. Remove some cards.")
    shown = [
        Shown(name, colours=cards, note=_dealt_with(cards, rules)) for name, cards in others.items()
    ]
    note = f"{_dealt_with(held, rules)} A hand that is out scores 0.".lstrip()
    scene = Scene(
        (*shown, Shown("Your hand", colours=held, note=note)),
        tuple(rule.number for rule in rules.rules if rule.kind != "value"),
        values=True,
    )
    working = tuple(
        Line(f"Card {line.rule}: {line.text}", line.points) for line in seen.score.ledger
    )
    reason = "The hand is out." if seen.total is None else f"The hand scores {numeral(seen.total)}."
    return Number(scene, seen.total or 0, reason, "", "", working)


def _dealt_with(hand: haggle.Hand, rules: haggle.RuleSet) -> str:
    """The trades and partners that the rules count, which the cards on show do not tell."""
    numbers = dealings.filled(hand.dealings, rules.dealings)
    return f"{listing(dealings.words(numbers))}." if numbers else ""
