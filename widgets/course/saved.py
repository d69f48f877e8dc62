"""Keeps a learner's progress in step with the browser's storage, and never harms what is there."""

import secrets
from collections.abc import Callable

from haggis_core import NotationError
from haggis_core.learn import Attempt, Progress
from haggis_core.learn.progress import MAX_BYTES
from haggis_core.text import counted, listing, shortened
from widgets.base import Screen, action
from widgets.course import tracks

KEY = "haggis.progress"
_BLOCKED = "This browser is not saving your progress. Export it before you leave."
_TOO_LARGE = f"Your progress has grown past {MAX_BYTES:,} bytes, so nothing more is saved."


class SavedProgress:
    """The progress so far, and what the browser is known to hold."""

    def __init__(self, screen: Screen, erased: Callable[[], None]) -> None:
        self._screen, self._erased = screen, erased
        self._visit = secrets.token_hex(4)
        self.progress = Progress()
        self.trouble = ""
        self.erasing = False
        self._held: Progress | None = None

    def restore(self, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        self.trouble = _BLOCKED if blocked else ""
        if blocked:
            self._screen.clear_notice()  # it may tell of an import that could not be written
        try:
            held = Progress() if value is None else Progress.parse(value)
        except NotationError as fault:
            self.trouble = (
                f"Your saved progress cannot be read, so it is left as it is and no new stars "
                f"are saved. {fault}"
            )
            return
        if value is None and not blocked and self._held and self._held.levels:
            self.progress = Progress()  # another tab has erased it
        self._held, self.progress = held, held.merge(self.progress)
        self._store()

    def record(self, before: Attempt, after: Attempt) -> None:
        """Note the mistake or the solution that lies between two moments of an attempt."""
        if after.mistakes > before.mistakes or after.told > before.told:
            self.progress = self.progress.missing(after.level.id, self._visit)
        if after.solved:
            self.progress = self.progress.solving(after.level.id, after.stars)
        self._store()

    @action
    def export_file(self) -> None:
        data = self.progress.to_json().encode()
        self._screen.download("haggis-progress.json", data, "application/json")

    @action
    def import_file(self, name: str, data: bytes) -> None:
        before, self.progress = self.progress, self.progress.merge(Progress.parse(data))
        self._store()
        name = shortened(name, 60)
        if self.trouble:
            sentence = f"Not saved: {name} counts only until you leave this page. {self._remedy}"
            self._screen.notify(sentence, error=True)
        else:
            self._screen.notify(_gains(before, self.progress, name))

    @property
    def _remedy(self) -> str:
        if self.trouble == _BLOCKED:
            return "This browser is not saving your progress."
        return "To replace what this browser holds, choose Start afresh and import it again."

    @action
    def ask_to_erase(self, asking: bool) -> None:
        self.erasing = asking

    @action
    def erase(self) -> None:
        if self.erasing:
            self.erasing = False
            self.progress = self._held = Progress()
            self.trouble = self.trouble if self.trouble == _BLOCKED else ""
            self._erased()
            self._screen.store(KEY, None)

    def _store(self) -> None:
        if self.trouble or self._held in (None, self.progress):
            return
        text = self.progress.to_json()
        if len(text) > MAX_BYTES:
            self.trouble = _TOO_LARGE
        else:
            self._held = self.progress
            self._screen.store(KEY, text)


def _gains(before: Progress, after: Progress, name: str) -> str:
    """What an import has changed."""
    better = [key for key in tracks.solved(after) if after.stars(key) > before.stars(key)]
    new = sum(not before.stars(key) for key in better)
    mistakes = set(tracks.mistakes(after)) - set(tracks.mistakes(before))
    exercises = len(tracks.solved_exercises(after)) - len(tracks.solved_exercises(before))
    counts = {
        counted(new, "solved level"): new,
        counted(exercises, "solved exercise"): exercises,
        f"more stars on {counted(len(better) - new, 'level')}": len(better) - new,
        f"{counted(len(mistakes), 'mistake')} to practise": len(mistakes),
    }
    if gains := [words for words, count in counts.items() if count]:
        return f"Added {listing(gains)} from {name}."
    if after == before:
        return f"Nothing new: you already have everything in {name}."
    return f"Merged {name}. It has no new stars for this course."
