"""Who has a page open. It is kept outside the database, where each write wakes every page."""

import time
from contextlib import suppress

from haggis_host.storage import Store

PROJECTOR = "projector"
_TOUCH_SECONDS = 2
_GONE_SECONDS = 8


def at_a_level(student_id: int) -> str:
    """What a student's page also touches while it shows a level."""
    return f"{student_id}-level"


class Presence:
    """An empty file for each student's number, which their open pages keep touching."""

    def __init__(self, store: Store) -> None:
        self._folder = store.path.parent / "here"
        self._touched: dict[int | str, float] = {}

    def touch(self, who: int | str) -> None:
        """Call it as often as you like."""
        if abs(time.time() - self._touched.get(who, 0)) > _TOUCH_SECONDS:
            self._touched[who] = time.time()
            with suppress(OSError):  # a full disk is reported when an answer is saved
                self._folder.mkdir(exist_ok=True)
                (self._folder / str(who)).touch()

    def is_here(self, who: int | str) -> bool:
        """Whether a page of theirs was open within the last few seconds."""
        try:
            return abs(time.time() - (self._folder / str(who)).stat().st_mtime) < _GONE_SECONDS
        except OSError:
            return False
