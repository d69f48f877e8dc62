"""What the room sees: the way in, a question, a nameless wrong answer, the tables or Haggle."""

from contextlib import suppress
from functools import lru_cache, reduce

from haggis_core import learn
from haggis_core.clauses import clause
from haggis_core.errors import Refusal
from haggis_core.learn.records.marks import Answer
from haggis_host.games import Games
from widgets.base import action
from widgets.classroom import question
from widgets.teacher.asking import Asking
from widgets.teacher.market import Hosting
from widgets.teacher.seating import Seating
from widgets.teacher.taught import Taught


class Projector:
    """What is on show is in the database, so every window follows it."""

    def __init__(self, taught: Taught, asking: Asking, seating: Seating, hosting: Hosting) -> None:
        self._taught, self._asking, self._seating, self._hosting = taught, asking, seating, hosting

    def context(self) -> dict[str, object]:
        school_class = self._taught.get()
        kind, _, number = school_class.showing.partition(" ")
        has_game = Games(self._taught.store, self._taught.id).current_id() is not None
        offered = {"has_poll": school_class.poll is not None, "has_game": has_game}
        if kind == "answer" and (answer := self._answer(int(number))):
            return {**offered, **answer, "showing": kind}
        if kind == "ranking":
            return {**offered, **self._seating.ranking(int(number)), "showing": kind}
        if frame := self._seating.replay.projected():
            return {**offered, **self._seating.replay.shown(frame), "showing": kind}
        if kind == "haggle":
            return {**offered, **self._hosting.context(projector=True), "showing": kind}
        if kind != "join" and (poll := self._asking.poll_context()):
            return {**offered, **poll, "showing": "poll"}
        return {**offered, "here": self._taught.here(), "showing": "join"}

    @action
    def show(self, what: str) -> None:
        """``join``, ``haggle``, or nothing for the question."""
        if what in ("join", "haggle", ""):
            self._taught.classes.show(self._taught.id, what)

    def _answer(self, number: int) -> dict[str, object]:
        if (mistake := self._taught.monitored()[1].mistake(number)) is None:
            return {}
        answer, attempt = mistake.answer, _after(mistake.answer)
        return {
            **question.context(question.to_look_at(attempt), attempt.level.prompt),
            "answer": answer,
            "given_by": len(mistake.students),
            "rule": clause(answer.clause) if answer.clause else None,
        }


@lru_cache(maxsize=2)
def _after(answer: Answer) -> learn.Attempt:
    attempt = learn.level(answer.level).start()
    with suppress(Refusal):  # the moves that led up to it were too many to keep
        attempt = reduce(learn.Attempt.act, answer.moves, attempt)
    return attempt
