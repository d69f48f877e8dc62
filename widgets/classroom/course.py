"""The course for a student in a class: the server keeps each answer, and knows the assignments."""

from collections.abc import Mapping
from contextlib import suppress

from haggis_core.learn import Attempt, Level, Progress
from haggis_core.learn.progress import Record, Tally
from haggis_core.text import whole_number
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.work import Work
from haggis_host.storage import StorageError
from widgets.base import action
from widgets.classroom.member import Member
from widgets.course import tracks
from widgets.course.keeper import Keeper
from widgets.course.screen import Course

_ASSIGNMENT = "assignment-"


def link(code: str, assignment: int) -> str:
    """The address of an assignment in the class with this code."""
    return f"#learn?path={_ASSIGNMENT}{assignment}&class={code}"


def assignment_in(path: str) -> int | None:
    """The number of the assignment that a track's path names, if it names one."""
    number = path.removeprefix(_ASSIGNMENT)
    return None if number == path else whole_number(number, "assignment")


class OnServer:
    """An unfinished level never starts again, so leaving it hides no wrong turn."""

    def __init__(self, member: Member) -> None:
        self._member = member
        self._work = Work(member.store, member.student().id)

    @property
    def progress(self) -> Progress:
        return Progress(
            {
                key: Record(mark.stars, {"class": Tally(missed=int(mark.to_practise))})
                for key, mark in self._work.marks().items()
                if mark.answers
            }
        )

    def as_left(self, level: Level) -> Attempt:
        return self._opened(self._work.attempt(level))

    def resumed(self, level: Level) -> Attempt:
        attempt = self._work.attempt(level)
        return self._opened(self._work.attempt(level, afresh=True) if attempt.solved else attempt)

    restarted = resumed

    def record(self, before: Attempt, after: Attempt) -> Attempt:
        with self._member.store.write():
            self._member.student()
            return self._work.record(before, after)

    def restore(self, key: str, value: str | None, blocked: bool) -> None:
        """The browser holds none of it."""

    def _opened(self, attempt: Attempt) -> Attempt:
        with suppress(StorageError), self._member.store.write():  # the first answer will say so
            self._member.student()
            self._work.open(attempt)
        return attempt


class ClassCourse(Course):
    """Work outside an assignment is kept in the same way, and counts for it."""

    storage_keys = ()

    def __init__(self, member: Member) -> None:
        self._member = member
        super().__init__(routed=True)

    def _make_keeper(self) -> Keeper:
        return OnServer(self._member)

    def context(self) -> Mapping[str, object]:
        return {**super().context(), "home": self._member.home if self._is_assigned() else ""}

    def address(self) -> Mapping[str, str]:
        return {**super().address(), "class": self._member.code}

    def _locate(self, params: Mapping[str, str]) -> tuple[tracks.Track, str] | None:
        if (number := assignment_in(params.get("path", ""))) is None:
            return super()._locate(params)
        assignment = Assignments(self._member.store, self._member.class_id).get(number)
        track, wanted = (
            tracks.Track(assignment.title, assignment.levels, params["path"]),
            params.get("level", ""),
        )
        return track, wanted if wanted in track.ids else track.first_open(self.progress)

    def _following(self, level_id: str) -> str:
        if not self._is_assigned():
            return super()._following(level_id)
        progress = self.progress
        return self._track.open_after(level_id, progress) or next(
            (key for key in self._track.ids if not progress.stars(key)), ""
        )

    @action
    def _finish(self) -> None:
        if self._is_assigned():
            self.navigate(self._member.home)
        else:
            super()._finish()

    def _is_assigned(self) -> bool:
        return self._track.path.startswith(_ASSIGNMENT)
