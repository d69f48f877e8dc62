"""The tab "Grades": the gradebook, its files, and the files that students hand in."""

import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.learn.course import title_of
from haggis_core.learn.records import hand_in
from haggis_core.learn.records.hand_in import HandIn
from haggis_core.learn.records.marks import Answer, marks
from haggis_core.names import name_key
from haggis_core.text import counted, shortened
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.students import Student, called
from haggis_host.classes.work import Work
from haggis_host.grades import files
from haggis_host.grades.records import Records, Totals
from widgets.base import action
from widgets.classroom import places
from widgets.teacher.taught import Taught

_MOST_RECEIPTS = 200
_NEW = 0  # in place of a student's number


class Receipt(NamedTuple):
    """What became of a file. One that still has ``work`` waits to be told whose it is."""

    file: str
    told: str
    ok: bool = True
    work: HandIn | None = None


class Grading:
    def __init__(self, taught: Taught, download: Callable[[str, bytes], None]) -> None:
        self._taught, self._download = taught, download
        self._receipts: dict[int, Receipt] = {}
        self._numbers = count()
        self._opened: int | None = None

    def context(self) -> dict[str, object]:
        students, monitor = self._taught.monitored()
        opened = next((it for it in students if it.id == self._opened), None)
        return {
            "students": students,
            "marks": monitor.marks,
            "totals": Totals.of,
            "assignments": Assignments(self._taught.store, self._taught.id).all(),
            "receipts": self._receipts,
            "limit": hand_in.FORMAT.max_bytes,
            "opened": opened,
            "attempts": self._attempts(opened) if opened else {},
            "title_of": title_of,
            "when": places.when,
        }

    @action
    def open(self, student: int | None = None) -> None:
        self._opened = student

    @action
    def export(self, kind: str) -> None:
        school_class, kind = self._taught.get(), "xlsx" if kind == "xlsx" else "csv"
        name = "-".join([*re.findall(r"\w+", school_class.title), f"grades.{kind}"])
        self._download(name, files.written(Records.stored(self._taught.store, school_class), kind))

    @action
    def upload(self, name: str, data: bytes) -> None:
        """One of perhaps thirty, so a refusal is listed and does not cover the last."""
        name = shortened(name, 60)
        try:
            work = HandIn.parse(data)
            student = called(self._taught.students.all(), work.name)
            unknown = Receipt(name, f"{work.name} is not in this class.", ok=False, work=work)
            receipt = self._take(name, work, student) if student else unknown
        except Refusal as refusal:
            receipt = Receipt(name, str(refusal), ok=False)
        kept = [(n, it) for n, it in self._receipts.items() if it[:2] != receipt[:2]]
        self._receipts = dict([*kept, (next(self._numbers), receipt)][-_MOST_RECEIPTS:])

    @action
    def assign(self, receipt: int, student: int | None) -> None:
        """Say whose a file is, and so any others that wait under the same name."""
        *_, work = self._receipts.get(receipt, Receipt("", ""))
        if student is None:
            raise Refusal("Choose whose file this is.")
        if work:
            students = self._taught.students
            known = called(students.all(), work.name) if student == _NEW else students.get(student)
            owner = known or students.add(work.name)
            for number, it in self._receipts.items():
                if it.work and name_key(it.work.name) == name_key(work.name):
                    self._receipts[number] = self._take(it.file, it.work, owner)

    @action
    def clear(self) -> None:
        self._receipts = {}

    def _take(self, file: str, work: HandIn, student: Student) -> Receipt:
        answers = work.answers()
        is_new = Work(self._taught.store, student.id).take_in(answers)
        totals = Totals.of(marks(answers))
        reported = f", and {counted(totals.reported, 'exercise')} as reported" * bool(
            totals.reported
        )
        told = f"{student.name}: {counted(totals.levels, 'level')} solved on replay{reported}."
        return Receipt(file, told if is_new else f"{told} Nothing new.")

    def _attempts(self, student: Student) -> dict[str, list[Answer]]:
        by_level: dict[str, list[Answer]] = {}
        for answer in Work(self._taught.store, student.id).answers():
            by_level.setdefault(answer.level, []).append(answer)
        return by_level
