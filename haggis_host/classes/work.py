"""A student's answers, each kept with the place in the level that it led to."""

import json
import sqlite3
import time
from collections.abc import Iterable
from typing import Any

from haggis_core.errors import Refusal
from haggis_core.learn import Attempt, Level
from haggis_core.learn.bookmarks import Bookmark
from haggis_core.learn.records.marks import CLASS, OPENED, Answer, Mark, judged, marks
from haggis_host.storage import Store

MOST_ANSWERS = 1_000  # by one student at one level
COLUMNS = ", ".join(Answer._fields)


def answer_from(row: Iterable[Any]) -> Answer:
    """Decode ``COLUMNS``."""
    level, at, outcome, moves, *rest = row
    return Answer(level, at, outcome, tuple(json.loads(moves)), *rest)


class Work:
    """One student's. Every change is committed before its method returns."""

    def __init__(self, store: Store, student_id: int) -> None:
        self._store, self._student_id = store, student_id
        self._marks: dict[str, Mark] = {}
        self._read = self._last = 0

    def marks(self) -> dict[str, Mark]:
        """The mark at each level that has been opened. Only what is new is read."""
        with self._store.read() as db:
            query = "SELECT count(*) FROM answers WHERE student_id = ? AND id <= ?"
            if db.execute(query, (self._student_id, self._last)).fetchone()[0] != self._read:
                self._marks, self._read, self._last = {}, 0, 0  # merged with another student
            for number, answer in self._answers(db, "id > ?", self._last):
                self._marks[answer.level] = self._marks.get(answer.level, Mark()).after(answer)
                self._read, self._last = self._read + 1, number
        return self._marks

    def attempt(self, level: Level, afresh: bool = False) -> Attempt:
        """The level as it was left, or from its start. Either way, the slips so far count."""
        with self._store.read() as db:
            query = "SELECT bookmark FROM places WHERE student_id = ? AND level = ?"
            row = None if afresh else db.execute(query, (self._student_id, level.id)).fetchone()
            mark = self._mark(db, level.id)
        attempt = Bookmark(**json.loads(row[0])).replay(level) if row else level.start()
        return attempt if attempt.solved else mark.carried_into(attempt)

    def open(self, attempt: Attempt) -> None:
        """Note that the student is now looking at this, which starts the board's clock."""
        with self._store.write() as db:
            query = "SELECT level FROM answers WHERE student_id = ? ORDER BY id DESC LIMIT 1"
            is_new = db.execute(query, (self._student_id,)).fetchone() != (attempt.level.id,)
            if is_new and not self._mark(db, attempt.level.id).stars:
                self._insert(db, [Answer(attempt.level.id, time.time(), OPENED)])
            self._keep_place(db, attempt)

    def record(self, before: Attempt, after: Attempt) -> Attempt:
        """Keep what lies between two moments, and return ``after`` with all its slips."""
        with self._store.write() as db:
            mark = self._mark(db, after.level.id)
            if answer := judged(before, after, time.time()):
                if mark.answers >= MOST_ANSWERS:
                    raise Refusal(f"A level takes {MOST_ANSWERS:,} answers. Go on to another.")
                self._insert(db, [answer])
                after = (mark if after.solved else mark.after(answer)).carried_into(after)
            self._keep_place(db, after)
        return after

    def answers(self) -> list[Answer]:
        """Every answer and hint, in the order in which they arrived."""
        with self._store.read() as db:
            return [answer for _, answer in self._answers(db, "outcome != ?", OPENED)]

    def take_in(self, answers: Iterable[Answer]) -> bool:
        """Add those of a file's answers that no earlier file has brought. False if none."""
        with self._store.write() as db:
            known = [answer for _, answer in self._answers(db, "source != ?", CLASS)]
            self._insert(db, new := not_yet_among(known, answers))
        return bool(new)

    def _mark(self, db: sqlite3.Connection, level_id: str) -> Mark:
        answers = (answer for _, answer in self._answers(db, "level = ?", level_id))
        return marks(answers).get(level_id, Mark())

    def _answers(
        self, db: sqlite3.Connection, condition: str, value: object
    ) -> list[tuple[int, Answer]]:
        query = (
            f"SELECT id, {COLUMNS} FROM answers WHERE student_id = ? AND {condition} ORDER BY id"
        )
        rows = db.execute(query, (self._student_id, value))
        return [(number, answer_from(row)) for number, *row in rows]

    def _insert(self, db: sqlite3.Connection, answers: Iterable[Answer]) -> None:
        db.executemany(
            f"INSERT INTO answers (student_id, {COLUMNS}) VALUES (?{', ?' * len(Answer._fields)})",
            [(self._student_id, *it[:3], json.dumps(it.moves), *it[4:]) for it in answers],
        )

    def _keep_place(self, db: sqlite3.Connection, attempt: Attempt) -> None:
        bookmark = json.dumps(Bookmark.of(attempt, round(time.time() * 1000))._asdict())
        values = self._student_id, attempt.level.id, bookmark
        db.execute("INSERT OR REPLACE INTO places VALUES (?, ?, ?)", values)


def not_yet_among(known: Iterable[Answer], answers: Iterable[Answer]) -> list[Answer]:
    """A later file repeats an earlier one's answers, and its reports under a later time."""

    def key(it: Answer) -> object:
        return it.level if it.stars else (it.level, it.at, it.outcome, it.moves[-1:])

    seen = set(map(key, known))
    return [answer for answer in answers if key(answer) not in seen]
