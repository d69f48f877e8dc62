"""The levels that a class has been set, and by when."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.learn import course
from haggis_core.learn.records.marks import Mark
from haggis_core.names import clean_name, name_key
from haggis_core.text import quoted
from haggis_host.classes.classes import Classes
from haggis_host.storage import Store

MOST_LEVELS = 60


class Grade(NamedTuple):
    """One student's result. ``stars`` were earned in time, and ``late`` afterwards."""

    solved: int
    stars: int
    late: int


class Assignment(NamedTuple):
    """``due`` is in seconds since 1970."""

    id: int
    title: str
    levels: tuple[str, ...]
    due: float | None = None

    @property
    def most_stars(self) -> int:
        return 3 * len(self.levels)

    def is_late(self, mark: Mark) -> bool:
        """Whether a level was first solved after the due time."""
        return self.due is not None and (mark.solved_at or 0) > self.due

    def grade(self, marks: Mapping[str, Mark]) -> Grade:
        """Levels that were solved before they were set count too."""
        solved = [mark for key in self.levels if (mark := marks.get(key, Mark())).stars]
        late = sum(mark.stars for mark in solved if self.is_late(mark))
        return Grade(len(solved), sum(mark.stars for mark in solved) - late, late)


class Assignments:
    """One class's. Every change is committed before its method returns."""

    def __init__(self, store: Store, class_id: int) -> None:
        self._store, self._class_id = store, class_id

    def all(self) -> list[Assignment]:
        """The oldest first."""
        with self._store.read() as db:
            query = "SELECT id, title, levels, due FROM assignments WHERE class_id = ? ORDER BY id"
            rows = db.execute(query, (self._class_id,)).fetchall()
        return [Assignment(id, title, tuple(json.loads(ids)), due) for id, title, ids, due in rows]

    def get(self, number: int) -> Assignment:
        """Raises `Refusal` if this class has none with that number."""
        for found in self.all():
            if found.id == number:
                return found
        raise Refusal("That assignment is not there. Your teacher may have withdrawn it.")

    def create(self, title: str, levels: Sequence[str], due: float | None = None) -> Assignment:
        """Raises `Refusal` for a title that is taken, or too few or too many levels."""
        ids = [course.level(key).id for key in dict.fromkeys(levels)][: MOST_LEVELS + 1]
        if not 1 <= len(ids) <= MOST_LEVELS:
            raise Refusal(f"Choose from 1 to {MOST_LEVELS} levels. You chose {len(set(levels))}.")
        with self._store.write() as db:
            row = db.execute(
                "INSERT INTO assignments (class_id, title, levels, due) VALUES (?, ?, ?, ?)",
                (self._class_id, self._free(title), json.dumps(ids), due),
            )
            Classes(self._store).change(self._class_id)
            return self.get(row.lastrowid or 0)

    def change(self, number: int, title: str, due: float | None) -> None:
        """A later due time makes late work count."""
        with self._store.write() as db:
            values = self._free(title, number), due, self.get(number).id
            db.execute("UPDATE assignments SET title = ?, due = ? WHERE id = ?", values)
            Classes(self._store).change(self._class_id)

    def delete(self, number: int) -> None:
        """The answers stay."""
        with self._store.write() as db:
            db.execute("DELETE FROM assignments WHERE id = ?", (self.get(number).id,))
            Classes(self._store).change(self._class_id)

    def _free(self, title: str, number: int = 0) -> str:
        taken = {name_key(it.title) for it in self.all() if it.id != number}
        if not title.strip():
            titles = (f"Assignment {n}" for n in range(len(taken) + 1, 2 * len(taken) + 2))
            return next(title for title in titles if name_key(title) not in taken)
        if name_key(title := clean_name(title)) in taken:
            raise Refusal(f"There is an assignment called {quoted(title)} already.")
        return title
