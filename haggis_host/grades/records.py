"""All that a class has done, and the tables that are made of it. Each begins with its headings."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from haggis_core.learn.records.marks import FILE, OPENED, REPORTED, Answer, Mark, marks
from haggis_host.classes.assignments import Assignment, Assignments
from haggis_host.classes.classes import SchoolClass
from haggis_host.classes.id_columns import END_OF_LINE
from haggis_host.classes.monitor import logged
from haggis_host.classes.students import Student, Students
from haggis_host.storage import Store

Rows = list[Sequence[Any]]
Marked = Mapping[str, Mark]
_TOTALS = ("Levels solved", "Stars", "Levels from a file", "Exercises, as reported")


class Totals(NamedTuple):
    """What is only reported earns no stars."""

    levels: int
    stars: int
    from_files: int
    reported: int

    @classmethod
    def of(cls, marked: Marked) -> "Totals":
        solved = [mark for mark in marked.values() if mark.stars]
        levels = [mark for mark in solved if mark.source != REPORTED]
        from_files = sum(mark.source == FILE for mark in levels)
        return cls(
            len(levels), sum(it.stars for it in levels), from_files, len(solved) - len(levels)
        )


class Records(NamedTuple):
    """``answers`` are by student's number. Files alone have no ``school_class``."""

    students: list[Student]
    answers: dict[int, list[Answer]]
    assignments: Sequence[Assignment] = ()
    school_class: SchoolClass | None = None

    @classmethod
    def stored(cls, store: Store, school_class: SchoolClass) -> "Records":
        """One consistent reading of the database."""
        answers: dict[int, list[Answer]] = {}
        with store.read():
            for _, student, answer in logged(store, school_class.id):
                answers.setdefault(student, []).append(answer)
            students = Students(store, school_class.id).all()
            return cls(students, answers, Assignments(store, school_class.id).all(), school_class)

    def marked(self) -> list[tuple[Student, Marked]]:
        return [(student, marks(self.answers.get(student.id, ()))) for student in self.students]

    def summary(self) -> Rows:
        """A row for each student."""
        titles = [it.title for it in self.assignments]
        timed = [it for it in self.assignments if it.due is not None]
        rows: Rows = [("name", *titles, *(f"{it.title}, late" for it in timed), *_TOTALS)]
        for student, marked in self.marked():
            in_time = [it.grade(marked).stars for it in self.assignments]
            late = [it.grade(marked).late for it in timed]
            rows.append((student.name, *in_time, *late, *Totals.of(marked)))
        return rows

    def for_a_platform(self) -> Rows:
        """The summary, under the class list's own columns in place of the name."""
        columns = self.school_class.columns if self.school_class else ()
        name_column = self.school_class.name_column if self.school_class else ""
        last = [it for it in columns if it == END_OF_LINE]
        first = [it for it in columns if it != END_OF_LINE]
        if name_column not in first:
            first.insert(0, name_column := "Name")
        (_, *headings), *summary = self.summary()
        suffix = " Points Grade" if last else ""  # without which Brightspace skips a column
        rows: Rows = [(*first, *(f"{it}{suffix}" for it in headings), *last)]
        for student, (_, *numbers) in zip(self.students, summary, strict=True):
            cells = {name_column: student.name, **student.cells}
            rows.append((*(cells.get(it, "") for it in first), *numbers, *("#" for _ in last)))
        return rows

    def levels(self) -> Rows:
        """A row for each student at each level or exercise that they have tried."""
        rows: Rows = [("name", "level", "stars", "mistakes", "hint", "told", "solved_at", "source")]
        for student, marked in self.marked():
            rows += [
                (student.name, key, it.stars, *it.slips, _moment(it.solved_at), it.source)
                for key, it in marked.items()
                if it.answers
            ]
        return rows

    def log(self) -> Rows:
        """A row for each answer and hint."""
        rows: Rows = [("name", "level", "at", "outcome", "answer", "rule", "source")]
        for student in self.students:
            rows += [
                (
                    student.name,
                    it.level,
                    _moment(it.at),
                    it.outcome,
                    it.meaning,
                    it.clause,
                    it.source,
                )
                for it in self.answers.get(student.id, ())
                if it.outcome != OPENED
            ]
        return rows


def _moment(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(round(at))
