"""The tab "Board": students by levels, who is stuck, and the commonest wrong answers."""

import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from haggis_core import learn
from haggis_core.learn import course
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.monitor import Monitor
from haggis_host.classes.presence import at_a_level
from widgets.base import action
from widgets.teacher.taught import Taught

MOST_COLUMNS = 30
MOST_MISTAKES = 6
_SAME_LESSON = 3 * 3600


class LiveBoard:
    """Unless the teacher chooses others, its columns are the levels of the latest lesson."""

    def __init__(self, taught: Taught) -> None:
        self._taught, self._choice = taught, ""

    def context(self) -> dict[str, object]:
        students, monitor = self._taught.monitored()
        choices, now = self._choices(), time.time()
        levels = choices[self._choice][1] if self._choice in choices else _in_use(monitor)
        is_here, sent_at = self._taught.presence.is_here, self._taught.get().sent_at
        working = [it for it in students if is_here(at_a_level(it.id))]
        waits = [(monitor.stuck_for(it.id, now, sent_at), it) for it in working]
        stuck = [(seconds, it) for seconds, it in waits if seconds is not None]
        return {
            "students": students,
            "monitor": monitor,
            "here": {it.id for it in students if is_here(it.id)},
            "working": {it.id for it in working},
            "choices": choices,
            "choice": self._choice,
            "levels": levels,
            "groups": _grouped(tuple(levels)),
            "stuck": sorted(stuck, key=lambda pair: -pair[0]),
            "mistakes": monitor.commonest(levels)[:MOST_MISTAKES],
            "title_of": _title,
        }

    @action
    def choose(self, value: str) -> None:
        self._choice = value

    @action
    def project(self, number: int) -> None:
        self._taught.project(f"answer {number}")

    def _choices(self) -> dict[str, tuple[str, Sequence[str]]]:
        assignments = Assignments(self._taught.store, self._taught.id).all()
        return {
            **{f"assignment {it.id}": (it.title, it.levels) for it in reversed(assignments)},
            "quick": ("The quick path", learn.QUICK_PATH),
            **{it.id: (it.title, [level.id for level in it.levels]) for it in learn.stages()},
        }


_title = lru_cache(maxsize=512)(course.title_of)


def _in_use(monitor: Monitor) -> list[str]:
    touched = monitor.touched
    latest = sorted(touched, key=touched.__getitem__)[-MOST_COLUMNS:]
    return sorted(
        (it for it in latest if touched[latest[-1]] - touched[it] < _SAME_LESSON), key=_place
    )


def _place(level_id: str) -> tuple[int, str, int]:
    """In the course, with the drills and endings after it."""
    home, (title, _, number) = level_id.partition(".")[0], _title(level_id).rpartition(" ")
    stage = course.ORDER.index(home) if home in course.ORDER else len(course.ORDER)
    return stage, title, int(number) if number.isdecimal() else 0


@lru_cache(maxsize=8)
def _grouped(levels: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    """Each stage's title over its levels' numbers. A drill's long numbers are counted from 1."""
    groups = []
    for title, parts in groupby((_title(it).rpartition(" ") for it in levels), lambda it: it[0]):
        numbers = [number for *_, number in parts]
        is_long = any(len(number) > 3 for number in numbers)
        groups.append((title, [str(n + 1) for n in range(len(numbers))] if is_long else numbers))
    return groups
