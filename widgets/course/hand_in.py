"""Keeps the journal of moves in the browser, and saves the file that a learner hands in."""

import re
import time
from collections.abc import Callable, Mapping
from typing import Any

from haggis_core import NotationError, Refusal
from haggis_core.learn import Attempt, Progress
from haggis_core.learn.course import has_level
from haggis_core.learn.records import hand_in
from haggis_core.learn.records.journal import FORMAT, Journal
from haggis_core.names import MAX_NAME
from widgets.base import SameAs, Screen, action, result
from widgets.course import saved

KEY = "haggis.journal"


class Handing:
    """The journal so far. What cannot be read in the browser's storage is left as it is."""

    max_name = MAX_NAME

    def __init__(self, screen: Screen, progress: Callable[[], Progress]) -> None:
        self._screen, self._progress = screen, progress
        self._journal = Journal()
        self._held: Journal | None = None
        self.trouble = self.saved_as = ""

    def restore(self, value: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        if blocked:
            return
        try:
            held = Journal() if value is None else Journal.parse(value)
        except NotationError as fault:
            self._held, self.trouble = None, f"Your earlier moves cannot be handed in. {fault}"
            return
        if value is None and self._held and self._held.levels:
            self._journal = Journal()  # another tab has erased it
        self._held, self._journal, self.trouble = held, held.merge(self._journal), ""
        self._store()

    def record(self, before: Attempt, after: Attempt, at: int) -> None:
        """Note a move or a hint at one of our levels. A teacher's own cannot be replayed."""
        if has_level(after.level.id):
            self._journal = self._journal.noting(before, after, at)
            self._store()

    def erase(self) -> None:
        """Forget every move."""
        self._journal = self._held = Journal()
        self.trouble = self.saved_as = ""
        self._screen.store(KEY, None)

    def counts(self) -> tuple[int, int, int]:
        """The solved levels whose moves are here, those whose moves are not, and the exercises."""
        progress, journal = self._progress(), self._journal
        starred = [key for key in progress.levels if progress.stars(key)]
        ours = [key for key in starred if has_level(key)]
        replayable = sum(map(journal.has_solved, journal.levels))
        return (
            replayable,
            sum(not journal.has_solved(key) for key in ours),
            len(starred) - len(ours),
        )

    @action
    def save(self, name: str) -> None:
        if not name.strip():
            raise Refusal("Type your name first, as your teacher knows it.")
        work = hand_in.HandIn.of(name, self._journal, self._progress(), round(time.time() * 1000))
        if not (work.levels or work.reported):
            raise Refusal("There is nothing to hand in yet. Try a level or an exercise first.")
        self.saved_as = "-".join([*re.findall(r"\w+", work.name), "hand-in.json"])
        self._screen.download(self.saved_as, work.to_json().encode(), "application/json")

    def _store(self) -> None:
        if self._held in (None, self._journal):
            return
        if len(text := self._journal.to_json()) > FORMAT.max_bytes:
            self.trouble = "Your journal of moves is full. Hand it in now, then start afresh."
        else:
            self._held = self._journal
            self._screen.store(KEY, text)


class HandIn(Screen):
    """Saves the one file that a teacher needs: a name, and all the work done in this browser.

    >>> HandIn().progress.levels
    {}
    """

    template = "course/hand_in.html"
    storage_keys = (saved.KEY, KEY)
    value = SameAs("progress")

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._saved = saved.SavedProgress(self, erased=lambda: None)
        self._handing = self.add_part("hand_in", Handing(self, lambda: self._saved.progress))
        self.refresh()

    @result
    def progress(self) -> Progress:
        """What the learner has done, in this browser."""
        return self._saved.progress

    def context(self) -> Mapping[str, object]:
        return {"hand_in": self._handing, "progress_trouble": self._saved.trouble}

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        (self._handing if key == KEY else self._saved).restore(value, blocked)
