"""The tab "Assignments": setting levels, with a link and a due time."""

import secrets
import time
from collections.abc import Mapping
from datetime import datetime

from haggis_core import learn
from haggis_core.errors import Refusal
from haggis_core.learn.drills import DRILLS
from haggis_core.learn.records.marks import Mark
from haggis_core.text import counted, quoted, whole_number
from haggis_host.classes.assignments import MOST_LEVELS, Assignments
from widgets.base import action
from widgets.classroom import course, places
from widgets.teacher.taught import Taught

_MOST_SEED = 999_999


class Assigning:
    def __init__(self, taught: Taught) -> None:
        self._taught, self._assignments = taught, Assignments(taught.store, taught.id)
        self._is_writing = False
        self._editing: int | None = None

    def context(self) -> dict[str, object]:
        students, monitor = self._taught.monitored()
        assignments, code = self._assignments.all(), self._taught.get().code
        marked, rows = [monitor.marks.get(student.id, {}) for student in students], []
        for it in reversed(assignments):
            finished = sum(it.grade(marks).solved == len(it.levels) for marks in marked)
            begun = sum(
                any(marks.get(key, Mark()).answers for key in it.levels) for marks in marked
            )
            rows.append((it, course.link(code, it.id), finished, begun))
        return {
            "rows": rows,
            "size": len(students),
            "writing": self._is_writing or not assignments,
            "editing": next((it for it in assignments if it.id == self._editing), None),
            "stages": learn.stages(),
            "quick": learn.QUICK_PATH,
            "drills": DRILLS,
            "most": MOST_LEVELS,
            "most_seed": _MOST_SEED,
            "when": places.when,
            "local": datetime.fromtimestamp,
        }

    @action
    def write(self, writing: bool) -> None:
        self._is_writing = writing

    @action
    def create(
        self, title: str, day: str, hour: str, seed: int | None, **picked: str | bool
    ) -> None:
        """``picked`` has a switch for each stage and level, and a count for each drill."""
        due = _due(day, hour)
        if due is not None and due < time.time():
            raise Refusal(f"{places.when(due)} is in the past. Choose a later time, or none.")
        made = self._assignments.create(title, _levels(picked) + _drills(picked, seed), due)
        self._is_writing = False
        self._taught.notify(f"{made.title} is set, with {counted(len(made.levels), 'level')}.")

    @action
    def edit(self, number: int | None = None) -> None:
        self._editing = number

    @action
    def change(self, number: int, title: str, day: str, hour: str) -> None:
        self._assignments.change(number, title, _due(day, hour))
        self._editing = None

    @action
    def delete(self, number: int) -> None:
        self._assignments.delete(number)


def _levels(picked: Mapping[str, str | bool]) -> list[str]:
    """In the order of the course."""
    quick = learn.QUICK_PATH if picked.get("quick") else ()
    return [
        level.id
        for stage in learn.stages()
        for level in stage.levels
        if picked.get(stage.id) or picked.get(level.id) or level.id in quick
    ]


def _drills(picked: Mapping[str, str | bool], seed: int | None) -> list[str]:
    """A drill's levels are numbered from the seed, so the same seed sets the same ones."""
    first = 1_000 + secrets.randbelow(_MOST_SEED - 1_000) if seed is None else seed
    if not 0 <= first <= _MOST_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {_MOST_SEED:,}.")
    ids = []
    for name, drill in DRILLS.items():
        wanted = whole_number(str(picked.get(name) or 0), f"count for “{drill.title}”")
        if not 0 <= wanted <= MOST_LEVELS:
            raise Refusal(f"“{drill.title}” takes from 0 to {MOST_LEVELS} levels, not {wanted}.")
        ids += [f"{name}.{first + offset}" for offset in range(wanted)]
    return ids


def _due(day: str, hour: str) -> float | None:
    """By this computer's clock."""
    try:
        return datetime.fromisoformat(f"{day}T{hour or '23:59'}").timestamp() if day else None
    except (ValueError, OverflowError, OSError):
        raise Refusal(f"{quoted(f'{day} {hour}')} is not a date and time.") from None
