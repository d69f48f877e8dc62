"""Wakes a page when another has changed the database."""

import logging
import threading
import time
from collections.abc import Callable

from haggis_core.errors import Refusal
from haggis_host.storage import Store

_LOG = logging.getLogger("haggis")
_IDLE_SECONDS = 0.5
_AFTER_A_FAULT = 2.0


class Watcher:
    """Calls ``wake`` from a thread within ``seconds`` of any commit, by any process.

    It also calls it twice a second when nobody writes, since clocks run out and bots have turns.
    """

    def __init__(self, store: Store, wake: Callable[[], None], seconds: float = 0.05) -> None:
        self._store, self._wake, self._seconds = store, wake, seconds
        self._stopping = threading.Event()
        self.started = False

    def start(self) -> None:
        """Start once a page is there, so that a kernel waiting for its visitor costs nothing."""
        if not self.started:
            self.started = True
            threading.Thread(target=self._watch, name="watcher", daemon=True).start()

    def stop(self) -> None:
        """Let the thread end."""
        self._stopping.set()

    def _watch(self) -> None:
        seen, woken = None, 0.0
        while not self._stopping.wait(self._seconds):
            try:
                version = self._store.version()
                if version != seen or time.monotonic() - woken > _IDLE_SECONDS:
                    seen, woken = version, time.monotonic()
                    self._wake()
            except Refusal:  # the game went while the page was looking at it
                _LOG.debug("A page skipped a look at the database", exc_info=True)
            except Exception:
                _LOG.exception("A page could not follow the database")
                self._stopping.wait(_AFTER_A_FAULT)
        self._store.close()
