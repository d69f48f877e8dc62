"""Where a learner's work is kept. Here that is the browser; a class keeps it on its server."""

import time
from typing import Protocol

from haggis_core.learn import Attempt, Level, Progress
from widgets.base import Screen
from widgets.course import attempts, hand_in, saved

KEYS = (saved.KEY, attempts.KEY, hand_in.KEY)


class Keeper(Protocol):
    @property
    def progress(self) -> Progress: ...

    def as_left(self, level: Level) -> Attempt:
        """What was on the screen before a reload."""

    def resumed(self, level: Level) -> Attempt:
        """The level for a learner who comes to it."""

    def restarted(self, level: Level) -> Attempt:
        """The level for a learner who asks to start it again."""

    def record(self, before: Attempt, after: Attempt) -> Attempt:
        """Keep a move or a hint, and return the attempt to show. Refuses if it cannot be kept."""

    def restore(self, key: str, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds under a key."""


class InBrowser:
    """The progress, the recent attempts, and the journal for handing in."""

    def __init__(self, screen: Screen) -> None:
        self._attempts = attempts.SavedAttempts(screen)
        self._saved = screen.add_part("saved", saved.SavedProgress(screen, self._erased))
        self._handing = screen.add_part("hand_in", hand_in.Handing(screen, lambda: self.progress))

    @property
    def progress(self) -> Progress:
        return self._saved.progress

    def as_left(self, level: Level) -> Attempt:
        return self._attempts.as_left(level)

    def resumed(self, level: Level) -> Attempt:
        return self._attempts.resumed(level)

    def restarted(self, level: Level) -> Attempt:
        return self._attempts.restarted(level)

    def record(self, before: Attempt, after: Attempt) -> Attempt:
        self._attempts.keep(after)
        self._saved.record(before, after)
        self._handing.record(before, after, round(time.time() * 1000))
        return after

    def restore(self, key: str, value: str | None, blocked: bool) -> None:
        parts = self._saved, self._attempts, self._handing
        parts[KEYS.index(key)].restore(value, blocked)

    def _erased(self) -> None:
        self._attempts.erase()
        self._handing.erase()
