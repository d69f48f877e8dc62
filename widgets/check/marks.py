"""What a learner has done at one exercise, kept in the progress that the browser holds.

A re-run cell makes a new screen, so everything that costs a star is in the progress itself, as a
tally whose name says what happened. The same wrong answer has the same name, and counts once.
"""

import inspect
import zlib
from collections.abc import Set
from functools import reduce

from haggis_core import NotationError
from haggis_core.learn import Progress
from haggis_core.learn.checking.functions import brief
from haggis_core.learn.progress import MAX_BYTES, Record, Tally
from haggis_core.learn.runner import stars_for
from widgets.base import Screen
from widgets.course.saved import KEY

SOLVED, HINT, SOLUTION = "solved", "hint", "solution"
_MOST_MISTAKES = 20  # that are kept for one exercise


def mistake(answer: object) -> str:
    """A name for a wrong answer, which is the same in every kernel."""
    if inspect.isfunction(answer):
        code = answer.__code__
        constants = [it for it in code.co_consts if isinstance(it, str | int | float)]
        text = repr((code.co_code, code.co_names, constants))
    else:
        text = brief(set(answer) if isinstance(answer, Set) else answer).strip("'").casefold()
    return f"wrong-{zlib.crc32(text.encode()):08x}"


class Marks:
    """This screen's events, played over whatever the browser holds, so that no entry is lost."""

    def __init__(self, screen: Screen, exercise_id: str) -> None:
        self._screen, self._id = screen, exercise_id
        self._events: list[str] = []
        self._held = Progress()
        self._heard = False
        self.trouble = ""

    @property
    def progress(self) -> Progress:
        """Everything that the browser holds, and what has happened here."""
        return reduce(self._after, self._events, self._held)

    def note(self, event: str) -> None:
        """Record a solution, a hint, a look at the solution or a `mistake`."""
        if event not in self._events:
            self._events.append(event)
            self._store()

    def restore(self, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        self.trouble = "This browser is not saving your progress." if blocked else ""
        if blocked:
            return
        try:
            held = Progress() if value is None else Progress.parse(value)
        except NotationError as fault:
            self.trouble = f"Your saved progress cannot be read, so no new stars are saved. {fault}"
            return
        if value is None and self._held.levels:
            self._events.clear()  # the learner has started afresh
        self._held, self._heard = held, True
        self._store()

    def _after(self, progress: Progress, event: str) -> Progress:
        record = progress.levels.get(self._id, Record())
        if record.stars:
            return progress  # the first solution settles it, since the answer never changes
        if event == SOLVED:
            mended = {name: Tally(it.missed, it.missed) for name, it in record.visits.items()}
            change = Record(_stars(record), mended)
        elif event == HINT:
            change = Record(visits={HINT: Tally(missed=0, mended=1)})
        elif event == SOLUTION or len(record.visits) < _MOST_MISTAKES:
            change = Record(visits={event: Tally(missed=1)})
        else:
            return progress
        return progress.merge(Progress({self._id: change}))

    def _store(self) -> None:
        progress = self.progress
        if not self._heard or self.trouble or progress == self._held:
            return
        if len(text := progress.to_json()) > MAX_BYTES:
            self.trouble = (
                f"Your progress has grown past {MAX_BYTES:,} bytes, so this is not saved."
            )
        else:
            self._held = progress
            self._screen.store(KEY, text)


def _stars(record: Record) -> int:
    mistakes = sum(it.missed for it in record.visits.values())
    return stars_for(mistakes, nudged=bool(record.visits), told=SOLUTION in record.visits)
