"""Keeps recent attempts in the browser, so that a reload loses no move and hides no mistake."""

import time

from haggis_core import NotationError, learn
from haggis_core.learn import bookmarks
from haggis_core.learn.bookmarks import Bookmark, Bookmarks
from haggis_core.stored import NewerFormat
from widgets.base import Screen

KEY = "haggis.attempts"
#: After a break this long, a level starts clean.
BREAK_MINUTES = 10


class SavedAttempts:
    """Where the learner is in each level that was tried lately."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._bookmarks: Bookmarks = {}
        self._last: tuple[str, Bookmark] | None = None
        self._writable = True

    def restore(self, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        if blocked:
            return
        self._writable = True
        if value is None:
            self._bookmarks, self._last = {}, None
            return
        try:
            self._bookmarks = bookmarks.parse(value)
        except NotationError as fault:
            self._writable = not isinstance(fault, NewerFormat)
            self._screen.notify(f"Unfinished levels start again. {fault}", error=True)
            return
        if self._last and all(it.at < self._last[1].at for it in self._bookmarks.values()):
            self._add(*self._last)  # another tab's write got in before this one's

    def keep(self, attempt: learn.Attempt) -> None:
        """Store the learner's place."""
        self._add(attempt.level.id, Bookmark.of(attempt, _now()))

    def as_left(self, level: learn.Level) -> learn.Attempt:
        """What was on the screen, however long ago."""
        return self._bookmarks.get(level.id, Bookmark()).replay(level)

    def resumed(self, level: learn.Level) -> learn.Attempt:
        """An unfinished level as it was left a moment ago; any other from its start."""
        bookmark = self._bookmarks.get(level.id, Bookmark())
        goes_on = bookmark.lasting or (_is_recent(bookmark) and not bookmark.solved)
        return bookmark.replay(level) if goes_on else self.restarted(level)

    def restarted(self, level: learn.Level) -> learn.Attempt:
        """The first position, with the mistakes and hints that are still fresh in mind."""
        bookmark = self._bookmarks.get(level.id)
        if bookmark is None:
            return level.start()
        attempt = bookmark.replay(level).restart() if _is_recent(bookmark) else level.start()
        self._add(level.id, Bookmark.of(attempt, bookmark.at))
        return attempt

    def erase(self) -> None:
        """Forget every attempt."""
        self.restore(None, blocked=False)
        self._screen.store(KEY, None)

    def _add(self, level_id: str, bookmark: Bookmark) -> None:
        self._last = level_id, bookmark
        self._bookmarks = bookmarks.adding(self._bookmarks, level_id, bookmark)
        if self._writable:
            self._screen.store(KEY, bookmarks.to_json(self._bookmarks))


def _now() -> int:
    return round(time.time() * 1000)


def _is_recent(bookmark: Bookmark) -> bool:
    return abs(_now() - bookmark.at) < BREAK_MINUTES * 60_000
