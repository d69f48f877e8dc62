"""The students of one class."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from haggis_core.errors import Refusal
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.names import clean_name, name_key, name_words
from haggis_core.text import quoted
from haggis_host.classes.classes import Classes
from haggis_host.rooms.seats import hashed, new_code, new_token
from haggis_host.storage import Store

if TYPE_CHECKING:  # a student's kernel has no use for the readers of files
    from haggis_host.classes.id_columns import ClassList


class Student(NamedTuple):
    """``token`` holds the student's seats in rooms, and never goes to a page."""

    id: int
    name: str
    listed_as: str = ""
    cells: Mapping[str, str] = {}
    code: str = ""
    token: str = ""


def called(students: Sequence[Student], name: str) -> Student | None:
    """The student with this name, or else the only one with its words in any order."""
    key, words = name_key(name), name_words(name)
    for found in (
        [it for it in students if name_key(it.name) == key],
        [it for it in students if name_key(it.listed_as) == key],
        [it for it in students if words in (name_words(it.name), name_words(it.listed_as))],
    ):
        if len(found) == 1:
            return found[0]
    return None


class Students:
    """Every change is committed before its method returns, or refused whole."""

    def __init__(self, store: Store, class_id: int) -> None:
        self._store, self._class_id, self._classes = store, class_id, Classes(store)

    def all(self) -> list[Student]:
        """In the order of the alphabet."""
        return sorted(self._where("1"), key=lambda it: name_key(it.name))

    def get(self, student_id: int) -> Student:
        """Raises `Refusal` for one who is not in this class."""
        for found in self._where("id = ?", student_id):
            return found
        raise Refusal("That student is no longer in the class.")

    def add(self, name: str) -> Student:
        """Raises `Refusal` for a name that is blank or taken, and in a full class."""
        with self._store.write() as db:
            if len(self._where("1")) >= MAX_PLAYERS:
                raise Refusal(f"A class has at most {MAX_PLAYERS} students.")
            token = new_token()
            row = db.execute(
                "INSERT INTO students (class_id, name, code, token, token_hash)"
                " VALUES (?, ?, ?, ?, ?)",
                (self._class_id, self._free(name), new_code(), token, hashed(token)),
            )
            return self.get(row.lastrowid or 0)

    def load(self, listed: "ClassList") -> int:
        """Take in a class list, and say how many are new. Nobody is removed."""
        with self._store.write() as db:
            unmatched, new = self.all(), 0
            # Exact names first, so that "Li Wei" cannot take the place of "Wei Li".
            exact = {name_key(name) for it in unmatched for name in (it.name, it.listed_as)}
            for name in sorted(listed.rows, key=lambda name: name_key(name) not in exact):
                if student := called(unmatched, name):
                    unmatched.remove(student)
                else:
                    student, new = self.add(name), new + 1
                cells = json.dumps({**student.cells, **listed.rows[name]})
                query = "UPDATE students SET listed_as = ?, cells = ? WHERE id = ?"
                db.execute(query, (name, cells, student.id))
            before = self._classes.get(self._class_id)
            self._classes.change(
                self._class_id,
                columns=json.dumps(list(dict.fromkeys((*before.columns, *listed.columns)))),
                name_column=before.name_column or listed.name_column,
                list_hash=listed.digest,
            )
            return new

    def rename(self, student_id: int, name: str) -> None:
        """Raises `Refusal` for a name that is blank or taken."""
        with self._store.write() as db:
            values = self._free(name, student_id), self.get(student_id).id
            db.execute("UPDATE students SET name = ? WHERE id = ?", values)
            self._classes.change(self._class_id)

    def merge(self, student_id: int, into: int) -> None:
        """Make one student of two, with the work and the devices of both, and the second's name."""
        with self._store.write() as db:
            gone, kept = self.get(student_id), self.get(into)
            if gone.id == kept.id:
                raise Refusal("Choose two different students.")
            for table in ("answers", "places", "devices"):
                query = f"UPDATE OR IGNORE {table} SET student_id = ? WHERE student_id = ?"
                db.execute(query, (kept.id, gone.id))
            query = "UPDATE OR IGNORE room_seats SET token_hash = ? WHERE token_hash = ?"
            db.execute(query, (hashed(kept.token), hashed(gone.token)))
            listed = kept.listed_as or gone.listed_as, json.dumps({**gone.cells, **kept.cells})
            query = "UPDATE students SET listed_as = ?, cells = ? WHERE id = ?"
            db.execute(query, (*listed, kept.id))
            self._delete(gone)

    def remove(self, student_id: int) -> None:
        """Erase a student and their answers, from the disk too."""
        with self._store.erasing():
            self._delete(self.get(student_id))

    def _delete(self, student: Student) -> None:
        with self._store.write() as db:
            db.execute("DELETE FROM room_seats WHERE token_hash = ?", (hashed(student.token),))
            db.execute("DELETE FROM students WHERE id = ?", (student.id,))
            self._classes.change(self._class_id)

    def _free(self, name: str, student_id: int = 0) -> str:
        name = clean_name(name)
        if any(name_key(it.name) == name_key(name) for it in self._where("id != ?", student_id)):
            raise Refusal(f"{quoted(name)} is in the class already. Add an initial, or merge them.")
        return name

    def _where(self, condition: str, *values: object) -> list[Student]:
        with self._store.read() as db:
            rows = db.execute(
                "SELECT id, name, listed_as, cells, code, token FROM students"
                f" WHERE class_id = ? AND {condition}",
                (self._class_id, *values),
            )
            return [Student(*row)._replace(cells=json.loads(row[3])) for row in rows]
