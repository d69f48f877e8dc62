"""Who has a page open. It is kept outside the database, where each write wakes every page."""

import time
from contextlib import suppress

from haggis_host.storage import Store

PROJECTOR = "projector"
_TOUCH_SECONDS = 2
_GONE_SECONDS = 8


class Presence:
    """An empty file for each student's number, which their open pages keep touching."""

    def __init__(self, store: Store) -> None:
        self._folder = store.path.parent / "here"
        self._touched: tuple[object, float] = (None, 0.0)

    def touch(self, who: int | str) -> None:
        """Call it as often as you like."""
        last, at = self._touched
        if who != last or abs(time.time() - at) > _TOUCH_SECONDS:
            self._touched = who, time.time()
            with suppress(OSError):  # a full disk is reported when an answer is saved
                self._folder.mkdir(exist_ok=True)
                (self._folder / str(who)).touch()

    def is_here(self, who: int | str) -> bool:
        """Whether a page of theirs was open within the last few seconds."""
        try:
            return abs(time.time() - (self._folder / str(who)).stat().st_mtime) < _GONE_SECONDS
        except OSError:
            return False
