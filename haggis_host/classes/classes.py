"""The classes on this computer, and what the teacher has put before each."""

import json
import sqlite3
import time
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.names import clean_name, name_key
from haggis_core.text import quoted
from haggis_host.rooms.seats import new_code
from haggis_host.storage import Store

_SELECT = (
    "SELECT id, title, code, columns, name_column, list_hash, listed_only, sent, sent_at, poll,"
    " showing, revision FROM classes"
)


class SchoolClass(NamedTuple):
    """One class as it stood when it was read. ``3_classes.sql`` describes the fields."""

    id: int
    title: str
    code: str
    columns: tuple[str, ...]
    name_column: str
    list_hash: str
    listed_only: bool
    sent: str
    sent_at: float
    poll: int | None
    showing: str
    revision: int


class Classes:
    """Every change is committed before its method returns."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def all(self) -> list[SchoolClass]:
        """The oldest first."""
        return self._where("1 ORDER BY id")

    def get(self, class_id: int) -> SchoolClass:
        """Raises `Refusal` if it has been deleted."""
        for found in self._where("id = ?", class_id):
            return found
        raise Refusal("That class is no longer there.")

    def with_code(self, code: str) -> SchoolClass | None:
        """The class that a link names."""
        return next(iter(self._where("code = ?", code.strip().upper())), None)

    def current(self) -> SchoolClass | None:
        """The class that is being taught: the one last chosen, or else the newest."""
        chosen = "(SELECT CAST(value AS INT) FROM settings WHERE key = 'class')"
        return next(iter(self._where(f"1 ORDER BY id IS {chosen} DESC, id DESC LIMIT 1")), None)

    def choose(self, class_id: int) -> None:
        """Teach this class now."""
        with self.store.write() as db:
            chosen = str(self.get(class_id).id)
            db.execute("INSERT OR REPLACE INTO settings VALUES ('class', ?)", (chosen,))

    def create(self, title: str) -> SchoolClass:
        """Add a class, and teach it now."""
        with self.store.write() as db:
            values = self._free_title(title), new_code()
            class_id = db.execute("INSERT INTO classes (title, code) VALUES (?, ?)", values)
            self.choose(class_id.lastrowid or 0)
            return self.get(class_id.lastrowid or 0)

    def rename(self, class_id: int, title: str) -> None:
        """Raises `Refusal` for a blank title, or another class's."""
        with self.store.write():
            self.change(class_id, title=self._free_title(title, class_id))

    def send(self, class_id: int, address: str) -> None:
        """Take every page of the class to a screen. Any question ends, and the projector clears."""
        self.change(class_id, sent=address, sent_at=time.time(), poll=None, showing="")

    def show(self, class_id: int, what: str) -> None:
        """Say what is on the projector, which is nothing to the students' pages."""
        with self.store.write() as db:
            db.execute("UPDATE classes SET showing = ? WHERE id = ?", (what, class_id))

    def change(self, class_id: int, **columns: object) -> None:
        """Set columns, if any, and have every page of the class look again."""
        assignments = "".join(f"{name} = :{name}, " for name in columns)
        with self.store.write() as db:
            query = f"UPDATE classes SET {assignments}revision = revision + 1 WHERE id = :id"
            db.execute(query, {**columns, "id": class_id})

    def delete(self, class_id: int) -> None:
        """Erase a class with its students, their work and their games, from the disk too."""
        with self.store.erasing() as db:
            db.execute("DELETE FROM classes WHERE id = ?", (class_id,))
            db.execute("DELETE FROM settings WHERE key LIKE ?", (f"% of class {class_id}",))

    def _free_title(self, title: str, class_id: int = 0) -> str:
        if not title.strip():
            raise Refusal("Give the class a name, such as 9b.")
        title = clean_name(title)
        if any(name_key(it.title) == name_key(title) and it.id != class_id for it in self.all()):
            raise Refusal(f"There is a class called {quoted(title)} already. Choose another name.")
        return title

    def _where(self, condition: str, *values: object) -> list[SchoolClass]:
        with self.store.read() as db:
            return list(map(_from_row, db.execute(f"{_SELECT} WHERE {condition}", values)))


def _from_row(row: sqlite3.Row) -> SchoolClass:
    return SchoolClass(*row)._replace(columns=tuple(json.loads(row[3])), listed_only=bool(row[6]))
