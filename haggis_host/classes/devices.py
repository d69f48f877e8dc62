"""Which student a device stands for. It proves itself by a token that only it holds."""

import secrets
import time
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.learn.records.marks import OPENED
from haggis_core.names import clean_name
from haggis_core.text import quoted
from haggis_host.classes.classes import Classes
from haggis_host.classes.students import Student, Students, called
from haggis_host.rooms.seats import as_typed, hashed, new_code
from haggis_host.storage import Store


class Device(NamedTuple):
    """A device in one class. ``key`` is its token's hash."""

    key: str
    student_id: int
    admitted: bool
    followed: float


class NameTaken(Refusal):
    """The name has a device or work already, so its owner or the teacher must agree."""

    def __init__(self, student: Student) -> None:
        super().__init__(f"{quoted(student.name)} has joined already.")
        self.student_id = student.id


def classes_of(store: Store, token: str) -> list[int]:
    """The classes in which a device has a seat, the one that it joined last first."""
    with store.read() as db:
        query = "SELECT class_id FROM devices WHERE token_hash = ? AND admitted ORDER BY since DESC"
        return [class_id for (class_id,) in db.execute(query, (hashed(token),))]


class Devices:
    """The devices of one class. A student may have several."""

    def __init__(self, store: Store, class_id: int) -> None:
        self._store, self._class_id = store, class_id
        self._students = Students(store, class_id)

    def get(self, token: str) -> Device | None:
        """The device, if it has joined or asked to."""
        return next(iter(self._where("token_hash = ?", hashed(token))), None)

    def all(self) -> list[Device]:
        """Those that are in, and those that wait."""
        return self._where("1 ORDER BY since")

    def student(self, token: str) -> Student:
        """Whom the device stands for at this moment. Raises `Refusal` if nobody."""
        with self._store.read():
            if (device := self.get(token)) is None or not device.admitted:
                raise Refusal("This device is no longer in the class. Join again.")
            return self._students.get(device.student_id)

    def join(self, token: str, name: str) -> None:
        """Take a name from the list, or add one. Raises `NameTaken` or another `Refusal`."""
        with self._store.write():
            if (device := self.get(token)) and device.admitted:
                return
            student = called(self._students.all(), clean_name(name))
            if student and self._is_taken(student):
                raise NameTaken(student)
            if not student and Classes(self._store).get(self._class_id).listed_only:
                raise Refusal(f"{quoted(name)} is not on the class list. Tap your name below.")
            self._bind(token, student or self._students.add(name), admitted=True)

    def join_by_code(self, token: str, student_id: int, code: str) -> None:
        """Let a further device in, with the student's own code."""
        with self._store.write():
            student = self._students.get(student_id)
            if not secrets.compare_digest(as_typed(code), student.code.encode()):
                raise Refusal("That is not your seat code. Check it, or ask the teacher.")
            self._bind(token, student, admitted=True)

    def ask(self, token: str, student_id: int) -> None:
        """Wait for the teacher to let a further device in."""
        with self._store.write():
            if not ((device := self.get(token)) and device.admitted):
                self._bind(token, self._students.get(student_id), admitted=False)

    def admit(self, key: str) -> None:
        """The teacher's yes."""
        self._execute("UPDATE devices SET admitted = 1", "token_hash = ?", key)

    def turn_away(self, key: str) -> None:
        """The teacher's no."""
        self._execute("DELETE FROM devices", "token_hash = ? AND NOT admitted", key)

    def follow(self, token: str, sent_at: float) -> None:
        """Note that the device went where the room was sent, so that it is not sent again."""
        with self._store.write() as db:
            query = "UPDATE devices SET followed = ? WHERE class_id = ? AND token_hash = ?"
            db.execute(query, (sent_at, self._class_id, hashed(token)))

    def leave(self, token: str) -> None:
        """Sign one device out."""
        self._execute("DELETE FROM devices", "token_hash = ?", hashed(token))

    def sign_out(self, student_id: int) -> None:
        """Sign all of a student's devices out, and change the code that would let them back."""
        with self._store.write() as db:
            self._execute("DELETE FROM devices", "student_id = ?", student_id)
            values = new_code(), self._students.get(student_id).id
            db.execute("UPDATE students SET code = ? WHERE id = ?", values)

    def _is_taken(self, student: Student) -> bool:
        with self._store.read() as db:
            query = "SELECT 1 FROM answers WHERE student_id = ? AND outcome != ?"
            has_worked = db.execute(query, (student.id, OPENED)).fetchone()
            return bool(has_worked or self._where("student_id = ? AND admitted", student.id))

    def _bind(self, token: str, student: Student, admitted: bool) -> None:
        with self._store.write() as db:
            values = hashed(token), self._class_id, student.id, admitted, time.time()
            db.execute("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?, 0)", values)

    def _execute(self, statement: str, condition: str, value: object) -> None:
        with self._store.write() as db:
            db.execute(f"{statement} WHERE class_id = ? AND {condition}", (self._class_id, value))

    def _where(self, condition: str, *values: object) -> list[Device]:
        with self._store.read() as db:
            rows = db.execute(
                "SELECT token_hash, student_id, admitted, followed FROM devices"
                f" WHERE class_id = ? AND {condition}",
                (self._class_id, *values),
            )
            return [Device(key, who, bool(admitted), at) for key, who, admitted, at in rows]
