"""Each thing that a learner did at a level, and the mark that follows from all of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from haggis_core.learn.kinds.plays import Split
from haggis_core.learn.kinds.rounds import Duel
from haggis_core.learn.records.meaning import meaning
from haggis_core.learn.runner import Attempt, stars_for

#: Outcomes. A hint that gives the move away is ``told``.
OPENED, MOVED, WRONG, HINTED, TOLD, SOLVED = "opened", "moved", "wrong", "hinted", "told", "solved"
#: Sources: judged by the server, replayed from a file, or taken from a file on trust.
CLASS, FILE, REPORTED = "class", "file", "reported"
_LONGEST_LEAD_UP = 100


class Answer(NamedTuple):
    """One judged action. ``at`` is in seconds since 1970.

    ``moves`` ends with the action, after those that led up to it if it was wrong and they matter.
    """

    level: str
    at: float
    outcome: str
    moves: tuple[str, ...] = ()
    meaning: str = ""
    reason: str = ""
    clause: str = ""
    source: str = CLASS
    stars: int = 0  # only where they are reported


def judged(before: Attempt, after: Attempt, at: float, source: str = CLASS) -> Answer | None:
    """What lies between two moments of an attempt; nothing, if only a draft has changed."""
    level, feedback = after.level, after.feedback
    if len(after.moves) == len(before.moves):
        return Answer(level.id, at, TOLD if after.told else HINTED, source=source)
    if feedback is None:
        return None
    outcome = SOLVED if after.solved else WRONG if after.mistakes > before.mistakes else MOVED
    in_turn = isinstance(level, Duel | Split) and len(after.moves) <= _LONGEST_LEAD_UP
    moves = after.moves if in_turn and outcome == WRONG else after.moves[-1:]
    why = (feedback.reason, feedback.clause) if outcome == WRONG else ("", "")
    return Answer(level.id, at, outcome, moves, meaning(before, after), *why, source)


class Slips(NamedTuple):
    """What costs stars."""

    mistakes: int = 0
    nudged: bool = False
    told: bool = False


class Mark(NamedTuple):
    """One learner at one level. The first solution settles the stars, however often it restarted.

    >>> answers = [Answer("a", 1, WRONG), Answer("a", 2, SOLVED), Answer("a", 3, SOLVED)]
    >>> marks(answers)["a"].stars
    2
    """

    stars: int = 0
    slips: Slips = Slips()  # up to the first solution
    solved_at: float | None = None
    source: str = CLASS
    fresh: Slips = Slips()  # since the last solution
    to_practise: bool = False
    answers: int = 0

    def after(self, answer: Answer) -> Mark:
        """The mark once one more thing has been done."""
        outcome, (mistakes, nudged, told) = answer.outcome, self.fresh
        fresh = Slips(
            mistakes=mistakes + (outcome == WRONG),
            nudged=nudged or outcome in (HINTED, TOLD),
            told=told or outcome == TOLD,
        )
        mark = self._replace(
            fresh=fresh,
            to_practise=self.to_practise or outcome in (WRONG, TOLD),
            answers=self.answers + (outcome != OPENED),
        )
        if not self.stars:
            mark = mark._replace(slips=fresh, source=answer.source)
        if outcome != SOLVED:
            return mark
        if not self.stars:
            mark = mark._replace(stars=answer.stars or stars_for(*fresh), solved_at=answer.at)
        return mark._replace(fresh=Slips(), to_practise=mark.to_practise and any(fresh))

    def carried_into(self, attempt: Attempt) -> Attempt:
        """An attempt that owes for every slip since the last solution, on whichever device."""
        mistakes, nudged, told = self.fresh
        return replace(attempt, mistakes=mistakes, nudged=nudged, told=told)


def marks(answers: Iterable[Answer]) -> dict[str, Mark]:
    """One learner's mark at each level, from answers in the order in which they arrived."""
    found: dict[str, Mark] = {}
    for answer in answers:
        found[answer.level] = found.get(answer.level, Mark()).after(answer)
    return found
