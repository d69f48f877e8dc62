"""The tab "Class": the way in, the class list, and each student's seat."""

from haggis_core.errors import Refusal
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.text import counted
from haggis_host.class_list import read_class_list
from haggis_host.classes.devices import Devices
from haggis_host.classes.id_columns import ClassList
from widgets.base import action
from widgets.desk.preview import Preview
from widgets.teacher.taught import Taught


class Roster:
    def __init__(self, taught: Taught) -> None:
        self._taught, self._students = taught, taught.students
        self._devices = Devices(taught.store, taught.id)
        self.class_list = Preview(read_class_list)
        self._managed: int | None = None
        self._pastes = 0

    def context(self) -> dict[str, object]:
        students, found = self._students.all(), self.class_list.found
        return {
            "students": students,
            "here": {it.id for it in students if self._taught.presence.is_here(it.id)},
            "joined": {it.student_id for it in self._devices.all() if it.admitted},
            "has_list": any(it.listed_as for it in students),
            "managed": next((it for it in students if it.id == self._managed), None),
            "class_list": self.class_list.context(),
            "kept_columns": ClassList.of(found).columns if found else (),
            "pastes": self._pastes,
            "limit": MAX_BYTES,
            "path": self._taught.store.path,
        }

    @action
    def upload(self, name: str, data: bytes) -> None:
        self.class_list.open(data)

    @action
    def paste(self, text: str) -> None:
        self.class_list.open(f"{text}\n")

    @action
    def use_names(self) -> None:
        found = self.class_list.require()
        found.check()
        new = self._students.load(ClassList.of(found))
        self.class_list.cancel()
        self._pastes += 1
        known = len(found.names) - new
        were = f" {counted(known, 'was', 'were')} in the class already." if known else ""
        self._taught.notify(f"Added {counted(new, 'student')}.{were}")

    @action
    def keep_to_list(self, value: bool) -> None:
        self._taught.classes.change(self._taught.id, listed_only=value)

    @action
    def manage(self, student: int | None = None) -> None:
        """Open or close one student's dialog."""
        self._managed = student

    @action
    def rename(self, student: int, name: str) -> None:
        self._students.rename(student, name)
        self._managed = None

    @action
    def merge(self, student: int, into: int | None) -> None:
        if into is None:
            raise Refusal("Choose the name that is to stay.")
        gone, kept = self._students.get(student), self._students.get(into)
        self._students.merge(student, into)
        self._managed = None
        self._taught.notify(f"{gone.name} is now part of {kept.name}, with the work of both.")

    @action
    def sign_out(self, student: int) -> None:
        self._devices.sign_out(student)
        self._managed = None
        self._taught.notify(f"{self._students.get(student).name} is signed out everywhere.")

    @action
    def remove(self, student: int) -> None:
        name = self._students.get(student).name
        self._students.remove(student)
        self._managed = None
        self._taught.notify(f"Removed {name}.")
