"""The desk itself: its tabs, and keeping up with the database."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Mapping
from urllib.parse import urlsplit

import traitlets

from haggis_core.haggle import Result
from haggis_host import hosting
from haggis_host.games import Game, Games
from haggis_host.storage import Store
from widgets.base import action
from widgets.desk.entry import Entry
from widgets.desk.prepare import Prepare
from widgets.desk.results import Results
from widgets.desk.reveal import Reveal
from widgets.live.host import LiveHost

TABS = {
    "new": "New game",
    "kit": "Kit",
    "room": "Room",
    "projector": "Projector",
    "entry": "Envelopes",
    "reveal": "Reveal",
    "ledgers": "Ledgers",
    "debrief": "Debrief",
    "past": "Past games",
}

_LOG = logging.getLogger("haggis")
_POLL_SECONDS = 0.25


class HostDesk(Prepare, Entry, Reveal, Results, LiveHost):
    """Prepare, time, score and reveal a game of Haggle.

    Games are saved as they go, in the folder ``data`` or else in your user data folder.

    >>> import tempfile
    >>> desk = HostDesk(tempfile.mkdtemp())
    >>> desk.new_game(["North", "South"], seed=1)
    >>> desk.enter("North: 4y 3b 2o 1w\\nSouth: 5b")
    >>> desk.result
    <Result North: 102, South: 10>
    """

    template = "desk/desk.html"
    styles = ("desk/desk.css", "live/host.css")

    #: Show only what the room may see: the countdown, and then the reveal.
    projector = traitlets.Bool(False)

    def __init__(self, data: str | os.PathLike[str] | None = None) -> None:
        self.games = Games(Store(data))
        self.join_url, self.headcount = hosting.settings()
        self._closing = threading.Event()
        self._watcher: threading.Thread | None = None
        super().__init__()
        self.refresh()

    @property
    def result(self) -> Result:
        """The game on the desk, scored."""
        with self._lock:
            return self._game().score()

    def context(self) -> Mapping[str, object]:
        game, now = self.game, time.time()
        tab = self._open_tab(game)
        context: dict[str, object] = {
            "game": game,
            "now": now,
            "tab": tab,
            "tabs": {name: TABS[name] for name in self._tabs(game)},
            "alone": self.projector,
            "join_url": self.join_url,
            "on_lan": self._on_lan,
            "watched": self._watcher is not None,
        }
        live = game and game.live and self.join_url  # no phone can reach a notebook
        if tab == "room":
            return {**context, "panel": self.live_panel() if live else ""}
        if tab == "projector":
            return {**context, "banner": self.live_banner() if live else ""}
        return {**context, **getattr(self, f"_{tab}_context")()}

    @property
    def _on_lan(self) -> bool:
        return urlsplit(self.join_url).hostname not in (None, "127.0.0.1")

    def _tabs(self, game: Game | None) -> list[str]:
        if game is None:
            return ["new", "past"]
        if game.live and not game.last_batch:  # the envelopes are still out
            return ["new", "room", "projector", "past"]
        return [name for name in TABS if name != ("kit" if game.live else "room")]

    def _open_tab(self, game: Game | None) -> str:
        if self.projector:
            return "reveal" if game and game.entries and game.reveal_step else "projector"
        if self._tab in self._tabs(game):
            return self._tab
        if game is None or (not self._on_lan and self._is_unused_lobby(game)):
            return "new"
        if game.last_batch:
            return "reveal" if game.reveal_step or game.live else "entry"
        return "room" if game.live else "projector" if game.timer.started else "kit"

    @action
    def _go(self, tab: str) -> None:
        self._tab = tab

    @action
    def _watch(self) -> None:
        """Follow other windows and the phones, from the moment that a page shows this desk."""
        if self._watcher is None:
            self._watcher = threading.Thread(target=self._follow, name="host-desk", daemon=True)
            self._watcher.start()

    def _follow(self) -> None:
        seen: object = None
        while not self._closing.wait(_POLL_SECONDS):
            try:
                seen = self._poll(seen)
            except (ValueError, sqlite3.Error):  # the game has just gone, or the disk is busy
                _LOG.debug("The desk skipped a look at the database", exc_info=True)
        self.games.store.close()

    def _poll(self, seen: object) -> object:
        with self._lock:
            game = self.game
            if game and game.live:
                self.live_tick()
            state = self.games.store.version(), game and game.timer.is_over(time.time())
            if state != seen:
                self.refresh()
        return state

    def close(self) -> None:
        if hasattr(self, "_closing"):  # also called on a desk whose database did not open
            self._closing.set()
            self.games.store.close()
        super().close()
