"""The Haggis tables of one class: those that students open, and seatings of the whole class."""

import random
import secrets
import time
from collections.abc import Sequence

from haggis_core.errors import Refusal
from haggis_core.text import quoted
from haggis_host.classes.classes import Classes
from haggis_host.classes.live_table import LiveTable, Table
from haggis_host.classes.match import Terms
from haggis_host.classes.students import Student
from haggis_host.rooms.room import new_room
from haggis_host.rooms.seats import as_typed, hashed, new_code
from haggis_host.storage import Store

MOST_DEALS = 12
MOST_OPEN = 5  # tables of one student's at a time
_CODE_LENGTH = 4


class Tables:
    """Every change is committed before its method returns, or refused whole."""

    def __init__(self, store: Store, class_id: int) -> None:
        self._store, self._class_id = store, class_id

    def with_code(self, code: str) -> Table:
        """Raises `Refusal` if the class has no such table."""
        for table in self._where("code = ?", as_typed(code).decode()):
            return table
        raise Refusal(f"There is no table with the code {quoted(code)}. Check its four characters.")

    def of(self, student: Student) -> list[Table]:
        """The open tables at which a student has a seat, the newest first."""
        seated = "room_id IN (SELECT room_id FROM room_seats WHERE token_hash = ?)"
        return self._where(f"NOT closed AND {seated}", hashed(student.token))[::-1]

    def in_seating(self, seating: int) -> list[Table]:
        """The tables of one seating; with 0, the open ones that students made."""
        return self._where("seating = ? AND (seating OR NOT closed)", seating)

    def seatings(self) -> list[Table]:
        """The first table of each seating, the newest first."""
        return self._where("seating AND number = 1")[::-1]

    def open(self, student: Student, players: int) -> Table:
        """A table for a whole game, with the student in its first seat."""
        with self._store.write():
            if len(self.of(student)) >= MOST_OPEN:
                raise Refusal(f"You are at {MOST_OPEN} tables already. Finish or leave one first.")
            table = self._add(_terms(players, deals=0))
            LiveTable(self._store, table).sit(student)
            return table

    def seat_all(self, students: Sequence[Student], players: int, deals: int) -> int:
        """Draw lots for tables that all get the same deals, and return the seating's number."""
        if not students:
            raise Refusal("Nobody has a page open, so there is nobody to seat.")
        if not 1 <= deals <= MOST_DEALS:
            raise Refusal(f"Choose from 1 to {MOST_DEALS} deals, not {deals}.")
        terms, drawn = _terms(players, deals), random.sample(students, len(students))
        with self._store.write():
            seating = len(self.seatings()) + 1
            self.end(seating - 1)
            for number, first in enumerate(range(0, len(drawn), players), 1):
                self._fill(self._add(terms, seating, number), drawn[first : first + players])
            Classes(self._store).send(self._class_id, f"#table?seating={seating}")
            return seating

    def seat_late(self, student: Student, seating: int) -> None:
        """Give a latecomer a table with bots, and the seating's deals."""
        with self._store.write():
            if not (tables := self.in_seating(seating) if seating else []):
                raise Refusal("That seating is no longer there.")
            if not any(LiveTable(self._store, it).is_seated(student) for it in tables):
                self._fill(self._add(tables[0].terms, seating, len(tables) + 1), [student])
                Classes(self._store).change(self._class_id)

    def end(self, seating: int) -> None:
        """Close a seating's tables where they stand."""
        with self._store.write() as db:
            query = "UPDATE haggis_tables SET closed = 1 WHERE class_id = ? AND seating = ?"
            db.execute(f"{query} AND seating", (self._class_id, seating))

    def _fill(self, table: Table, students: Sequence[Student]) -> None:
        live = LiveTable(self._store, table)
        for student in students:
            live.sit(student)
        live.start(students[0])

    def _add(self, terms: Terms, seating: int = 0, number: int = 0) -> Table:
        with self._store.write() as db:
            while self._where("code = ?", code := new_code(_CODE_LENGTH)):
                pass
            place = new_room(self._store, "haggis"), self._class_id, code
            values = *place, *terms, seating, number, time.time()
            db.execute("INSERT INTO haggis_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", values)
            return self.with_code(code)

    def _where(self, condition: str, *values: object) -> list[Table]:
        with self._store.read() as db:
            rows = db.execute(
                "SELECT room_id, code, players, seed, deals, seating, number, opened, closed"
                f" FROM haggis_tables WHERE class_id = ? AND {condition} ORDER BY room_id",
                (self._class_id, *values),
            )
            return [
                Table(room_id, code, Terms(players, seed, deals), *rest)
                for room_id, code, players, seed, deals, *rest in rows
            ]


def _terms(players: int, deals: int) -> Terms:
    if players not in (2, 3):
        raise Refusal(f"A table seats 2 or 3 players, not {players}.")
    return Terms(players, secrets.randbits(56), deals)  # too long to find from one's own hand
