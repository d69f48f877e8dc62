"""What a whole class has done, kept up to date from the log: marks, who is stuck, and on what."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from haggis_core.learn.records.marks import CLASS, WRONG, Answer, Mark
from haggis_host.classes.work import COLUMNS, answer_from
from haggis_host.storage import Store

STUCK_MISTAKES = 2
STUCK_SECONDS = 120
#: After so long without an answer, a student has stopped, and is not stuck.
PAUSE_SECONDS = 15 * 60


class Place(NamedTuple):
    """The level that a student last worked at, since when, and when last."""

    level: str
    since: float
    last: float


@dataclass
class Mistake:
    """One wrong answer and everybody who gave it. ``number`` is the first one's row in the log."""

    number: int
    answer: Answer
    students: set[int] = field(default_factory=set)


def logged(store: Store, class_id: int, after: int = 0) -> Iterator[tuple[int, int, Answer]]:
    """A class's answers in order, each with its row's number and its student."""
    with store.read() as db:
        rows = db.execute(
            f"SELECT answers.id, student_id, {COLUMNS} FROM answers"
            " CROSS JOIN students ON students.id = student_id"  # so that only new rows are read
            " WHERE answers.id > ? AND class_id = ? ORDER BY answers.id",
            (after, class_id),
        ).fetchall()
    return ((number, student, answer_from(row)) for number, student, *row in rows)


class Monitor:
    """One kernel's replica. Use it from a single thread at a time."""

    def __init__(self, store: Store, class_id: int) -> None:
        self._store, self._class_id = store, class_id
        self._students: set[int] = set()
        self._forget()

    def _forget(self) -> None:
        self.marks: dict[int, dict[str, Mark]] = {}
        self.places: dict[int, Place] = {}
        #: When each level was last opened or answered in class.
        self.touched: dict[str, float] = {}
        self._mistakes: dict[tuple[str, str, str], Mistake] = {}
        self._last = 0

    def catch_up(self, students: Collection[int]) -> None:
        """Read what is new; or everything, once a student has been merged or removed."""
        if not self._students.issubset(students):
            self._forget()
        self._students = set(students)
        for number, student, answer in logged(self._store, self._class_id, self._last):
            self._last = number
            self._add(student, answer)

    def mark(self, student: int, level: str) -> Mark:
        return self.marks.get(student, {}).get(level, Mark())

    def stuck_for(self, student: int, now: float, sent_at: float) -> float | None:
        """The seconds on an unsolved level, after two mistakes or two minutes.

        Nothing counts from before the room was last sent somewhere.
        """
        if (place := self.places.get(student)) is None or now - place.last > PAUSE_SECONDS:
            return None
        mark, spent = self.mark(student, place.level), now - max(place.since, sent_at)
        struggles = mark.slips.mistakes >= STUCK_MISTAKES or spent >= STUCK_SECONDS
        return max(spent, 0) if struggles and not mark.stars else None

    def commonest(self, levels: Collection[str]) -> list[Mistake]:
        """The wrong answers at these levels, those that most students gave first."""
        found = (it for it in self._mistakes.values() if it.answer.level in levels)
        return sorted(found, key=lambda it: (-len(it.students), it.number))

    def mistake(self, number: int) -> Mistake | None:
        return next((it for it in self._mistakes.values() if it.number == number), None)

    def _add(self, student: int, answer: Answer) -> None:
        level, at = answer.level, answer.at
        self.marks.setdefault(student, {})[level] = self.mark(student, level).after(answer)
        if answer.outcome == WRONG:
            key = level, answer.meaning, answer.clause
            self._mistakes.setdefault(key, Mistake(self._last, answer)).students.add(student)
        if answer.source == CLASS:
            place = self.places.get(student)
            goes_on = place and place.level == level and at - place.last <= PAUSE_SECONDS
            self.places[student] = Place(level, place.since if place and goes_on else at, at)
            self.touched[level] = at
