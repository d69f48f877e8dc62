"""Keeps a learner's progress in step with the browser's storage, and never harms what is there."""

from haggis_core import NotationError
from haggis_core.learn import Progress

KEY = "haggis.progress"
_BLOCKED = "This browser is not saving your progress. Export it before you leave."


class Keeper:
    """The progress so far, and what the browser is known to hold."""

    def __init__(self) -> None:
        self.progress = Progress()
        self.trouble = ""
        self._held: Progress | None = None

    def hear(self, value: str | None, blocked: bool) -> None:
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

    def unsaved(self) -> str | None:
        """The text to store, if there is news and it is safe to write. It then counts as held."""
        if self.trouble or self._held in (None, self.progress):
            return None
        self._held = self.progress
        return self.progress.to_json()

    def erase(self) -> None:
        """Forget everything, at the learner's request."""
        self.progress = self._held = Progress()
        self.trouble = self.trouble if self.trouble == _BLOCKED else ""
