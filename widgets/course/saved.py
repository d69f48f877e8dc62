"""Keeps a learner's progress in step with the browser's storage, and never harms what is there."""

from haggis_core import NotationError
from haggis_core.learn import Attempt, Progress
from haggis_core.text import counted, shortened
from widgets.base import Screen, action

KEY = "haggis.progress"
_BLOCKED = "This browser is not saving your progress. Export it before you leave."


class SavedProgress:
    """The progress so far, and what the browser is known to hold."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.progress = Progress()
        self.trouble = ""
        self.erasing = False
        self._held: Progress | None = None

    def restore(self, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        self.trouble = _BLOCKED if blocked else ""
        try:
            held = Progress() if value is None else Progress.parse(value)
        except NotationError as fault:
            self.trouble = (
                f"Your saved progress cannot be read, so it is left as it is and nothing new is "
                f"saved. {fault}"
            )
            return
        if value is None and not blocked and self._held and self._held.levels:
            self.progress = Progress()  # another tab has erased it
        self._held, self.progress = held, held.merge(self.progress)
        self._store()

    def record(self, before: Attempt, after: Attempt) -> None:
        """Note the mistake or the solution that lies between two moments of an attempt."""
        if after.mistakes > before.mistakes or after.told > before.told:
            self.progress = self.progress.missing(after.level.id)
        if after.solved:
            self.progress = self.progress.solving(after.level.id, after.stars)
        self._store()

    @action
    def export_file(self) -> None:
        data = self.progress.to_json().encode()
        self._screen.download("haggis-progress.json", data, "application/json")

    @action
    def import_file(self, name: str, data: bytes) -> None:
        found = Progress.parse(data)
        self.progress = self.progress.merge(found)
        self._store()
        solved = sum(1 for key in found.levels if found.stars(key))
        self._screen.notify(f"Added {counted(solved, 'solved level')} from {shortened(name, 60)}.")

    @action
    def ask_to_erase(self, asking: bool) -> None:
        self.erasing = asking

    @action
    def erase(self) -> None:
        if self.erasing:
            self.erasing = False
            self.progress = self._held = Progress()
            self.trouble = self.trouble if self.trouble == _BLOCKED else ""
            self._screen.store(KEY, None)

    def _store(self) -> None:
        if not self.trouble and self._held not in (None, self.progress):
            self._held = self.progress
            self._screen.store(KEY, self.progress.to_json())
