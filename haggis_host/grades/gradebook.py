"""A class's marks, from its database and from any files handed in."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggle.frames import Frame, frame
from haggis_core.learn.records import hand_in
from haggis_core.learn.records.hand_in import HandIn
from haggis_core.learn.records.marks import CLASS
from haggis_core.names import name_key
from haggis_core.text import counted, listing, quoted
from haggis_host.classes.classes import Classes
from haggis_host.classes.students import Student, called
from haggis_host.classes.work import not_yet_among
from haggis_host.grades import files as formats
from haggis_host.grades.records import Records, Rows
from haggis_host.grades.sample import simulate
from haggis_host.storage import FILE_NAME, Store, data_folder

PathLike = str | os.PathLike[str]


class Gradebook:
    """The class with this ``title``, or else the one last taught, from the folder ``data``.

    Hand-in ``files`` are replayed and added, but not stored. Raises `Refusal` for an unknown title,
    for a file that cannot be read, and if there is neither a class nor a file.

    >>> Gradebook.sample(students=3)
    <Gradebook: 3 students, 2 assignments>
    """

    def __init__(
        self, data: PathLike | None = None, files: Iterable[PathLike] = (), title: str = ""
    ) -> None:
        folder = Path(data or data_folder()).expanduser()
        paths = [Path(files)] if isinstance(files, str | os.PathLike) else list(map(Path, files))
        #: What a teacher should know, such as a name in a file that is not in the class.
        self.notes: list[str] = []
        self._records = Records([], {})
        if (folder / FILE_NAME).exists():
            with closing(Store(folder)) as store:
                self._take_class(store, title)
        if not self._records.school_class and (title or not paths):
            raise Refusal(
                f"There is no class in {folder}. Name the folder that “haggis teach” uses."
            )
        for path in paths:
            self._take_file(path)

    @classmethod
    def sample(cls, students: int = 24, seed: int = 1) -> "Gradebook":
        """A simulated class with two assignments. Raises `Refusal` for under 1 or over 200."""
        book = cls.__new__(cls)
        book._records, book.notes = Records(*simulate(students, seed)), []
        return book

    def to_frame(self) -> Frame:
        """A row for each student: the stars earned in time for each assignment, then totals."""
        return _frame(self._records.summary())

    def levels(self) -> Frame:
        """A row for each student at each level or exercise that they have tried."""
        return _frame(self._records.levels()).reset_index()

    def answers(self) -> Frame:
        """A row for each answer and hint, with the rule that a wrong answer broke."""
        return _frame(self._records.log()).reset_index()

    def to_bytes(self, format: str = "csv") -> bytes:
        """The file that ``haggis grades`` writes. Raises `Refusal` unless csv, xlsx or json."""
        if format not in formats.FORMATS:
            raise Refusal(f"A gradebook is {listing(formats.FORMATS, 'or')}, not {quoted(format)}.")
        return formats.written(self._records, format)

    def _take_class(self, store: Store, title: str) -> None:
        classes = Classes(store)
        known = {name_key(it.title): it for it in classes.all()}
        if chosen := known.get(name_key(title)) if title else classes.current():
            self._records = Records.stored(store, chosen)
            if len(known) > 1 and not title:
                self.notes.append(f"This is {quoted(chosen.title)}, the class last taught.")
        elif known:
            titles = listing(quoted(it.title) for it in known.values())
            raise Refusal(f"There is no class called {quoted(title)}, only {titles}.")

    def _take_file(self, path: Path) -> None:
        work, students = _read(path), self._records.students
        if (student := called(students, work.name)) is None:
            students.append(student := Student(-len(students) - 1, work.name))
            if self._records.school_class:
                self.notes.append(
                    f"{path}: {quoted(work.name)} is not in the class, so is a new row."
                )
        known = self._records.answers.setdefault(student.id, [])
        known += not_yet_among([it for it in known if it.source != CLASS], work.answers())

    def __repr__(self) -> str:
        students = counted(len(self._records.students), "student")
        return f"<Gradebook: {students}, {counted(len(self._records.assignments), 'assignment')}>"


def _frame(rows: Rows) -> Frame:
    return frame(rows[0], rows[1:])


def _read(path: Path) -> HandIn:
    try:
        with path.open("rb") as file:
            return HandIn.parse(file.read(hand_in.FORMAT.max_bytes + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    except NotationError as error:
        raise NotationError(f"{path}: {error}") from None
