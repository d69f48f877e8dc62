"""The desk itself: its tabs, its parts, and keeping up with the database."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import traitlets

from haggis_core import haggle
from haggis_core.haggle.sheets.reading import Choices
from haggis_core.names import clean_name
from haggis_host import hosting
from haggis_host.addresses import Addresses
from haggis_host.game import Game
from haggis_host.games import Games, fresh_seed
from haggis_host.rooms.watcher import Watcher
from haggis_host.storage import StorageError, Store
from widgets.base import Screen, action, redraws
from widgets.base.traits import Result
from widgets.desk.clock import Clock
from widgets.desk.current import CurrentGame
from widgets.desk.door import Door
from widgets.desk.downloads import Downloads
from widgets.desk.entry import Entry
from widgets.desk.kit import Kit
from widgets.desk.new_game import NewGame
from widgets.desk.past import PastGames
from widgets.desk.results import Results
from widgets.desk.reveal import Reveal
from widgets.desk.room import RoomControls
from widgets.desk.tabs import tab_called_for, tabs_for

_REDRAW_SECONDS = 0.25  # thirty phones write more often than the desk needs to be drawn


class HostDesk(Screen):
    """Prepare, time, score and reveal a game of Haggle.

    Games are saved as they go, in the folder ``data`` or else in your user data folder. Raises
    `Refusal` if the database there cannot be used.

    >>> import tempfile
    >>> desk = HostDesk(tempfile.mkdtemp())
    >>> desk.new_game(["North", "South"], seed=1)
    >>> desk.enter("North: 4y 3b 2o 1w\\nSouth: 5b")
    >>> desk.result
    <Result North: 102, South: 10>
    """

    template = "desk/desk.html"
    styles = ("desk/desk.css", "desk/room.css", "desk/imports.css")

    #: Show only what the room may see: the countdown, and then the reveal.
    projector = traitlets.Bool(False)

    def __init__(
        self, data: str | os.PathLike[str] | None = None, *, routed: bool = False, **keywords: Any
    ) -> None:
        self._games = self._open_games(data)
        self._watcher = Watcher(self._games.store, self.catch_up, _REDRAW_SECONDS)
        super().__init__(routed=routed, **keywords)
        urls, headcount = hosting.settings()
        self._current = CurrentGame(self._games)
        self._downloads = Downloads(self.download)
        self._tab = self._bots_fault = ""
        self._seen: object = None
        self._parts_for: int | None = -1
        self._new = self.add_part("new", NewGame(self._games, headcount, self._started))
        self.add_part("class_list", self._new.class_list)
        self._past = self.add_part("past", PastGames(self._games, self.go))
        self._reveal = self.add_part("reveal", Reveal(self._current))
        self._clock = self.add_part("clock", Clock(self._current))
        self._door = self.add_part("door", Door(Addresses(self._games.store, urls)))
        self.refresh()

    def _open_games(self, data: str | os.PathLike[str] | None) -> Games:
        return Games(Store(data))

    @property
    def result(self) -> haggle.Result:
        """The game on the desk, scored. Raises `Refusal` if there is none."""
        with self._lock:
            return self._current.require().score()

    @Result
    def value(self) -> haggle.Result | None:
        """The same as ``result``, but None while there is no game."""
        with self._lock:
            game = self._current.get()
            return game.score() if game else None

    @redraws
    def new_game(
        self,
        players: int | Iterable[str] = 30,
        rules: haggle.RuleSet = haggle.ORIGINAL,
        *,
        seed: int | None = None,
        title: str = "",
        minutes: int = 20,
        spares: int = 0,
        fair: bool = False,
        rule_cards: int | None = None,
    ) -> None:
        """Deal a game on paper, and put it on the desk. Raises what ``haggle.deal`` does."""
        seed = fresh_seed() if seed is None else seed
        if isinstance(players, Iterable) and not isinstance(players, str):
            players = (clean_name(str(name)) for name in players)
        deal = haggle.deal(players, seed, rules, rule_cards=rule_cards, spares=spares, fair=fair)
        self._games.create(rules, seed, title=title, envelopes=deal, minutes=minutes, fair=fair)
        self._started()

    @redraws
    def enter(
        self,
        sheet: str | bytes,
        *,
        matches: Mapping[str, str | int | None] | None = None,
        add_players: bool = True,
        **reading: Any,
    ) -> None:
        """Add typed lines, a pasted table or a file's bytes to the game, as one step to undo.

        ``matches`` gives a name on the sheet to an envelope, by its name or number, or with
        ``None`` leaves it out. Other names that are not the game's are added, or without
        ``add_players`` refused. The remaining keywords are those of ``Sheet.parse``.

        Raises `SheetError` for a sheet that cannot be read, and `Refusal` if there is no game.
        """
        self._follow_game()
        self._entry.sheet.enter(sheet, Choices(**reading), matches or {}, add_players)
        self.go("entry")

    @redraws
    def show_reveal(self) -> None:
        """Open the Reveal tab."""
        self.go("reveal")

    def catch_up(self) -> None:
        """Give the bots their turn, and redraw if another window or a phone has done anything."""
        with self._lock:
            game, fault = self._follow_game(), ""
            try:
                if game and game.live:
                    self._room.run_bots()
            except StorageError as error:
                fault = str(error)
            self._bots_fault = fault
            seen = self._games.store.version(), game and game.timer.is_over(time.time()), fault
            if seen != self._seen:
                self._seen = seen
                self.refresh()

    def context(self) -> Mapping[str, object]:
        game = self._follow_game()
        tab = self._open_tab(game)
        fault, waiting = self._current.fault or self._bots_fault, 0
        try:
            body: Mapping[str, object] | None = self._tab_context(tab)
            if game and game.live and not game.timer.started:
                waiting = self._room.headcount()
        except StorageError as error:  # the other tabs, and the other games, are still in reach
            body, fault = None, str(error)
        return {
            "game": game,
            "now": time.time(),
            "tab": tab,
            "tabs": tabs_for(game),
            "linked": bool(self.route),
            "fault": fault,
            "readable": body is not None,
            "waiting": waiting,
            "alone": self.projector,
            "in_class": self._games.class_id is not None,
            "join_url": self._door.served,
            "on_lan": self._door.on_lan,
            "may_be_silent": not self._clock.tapped,
            "cut_short": self._clock.cut_short(),
            "paper": self._downloads.paper,
            "watched": self._watcher.started,
            **(body or {}),
        }

    def close(self) -> None:
        """Stop following the database, and free the widget."""
        if hasattr(self, "_watcher"):  # also called on a desk whose database did not open
            self._watcher.stop()
            self._games.store.close()
        super().close()

    @action
    def go(self, tab: str) -> None:
        self._tab = tab

    @action
    def watch(self) -> None:
        """Follow other windows and the phones, from the moment that a page shows this desk."""
        self._watcher.start()

    def _follow_game(self) -> Game | None:
        """The game on the desk. Another game gets new parts, so that nothing carries over."""
        game, current = self._current.get(), self._current
        if self._parts_for != (game_id := game.id if game else None):
            self._parts_for = game_id
            self._kit = self.add_part("kit", Kit(current, self._downloads))
            self._room = self.add_part("room", RoomControls(current, self._door, self.go))
            self._entry = self.add_part("entry", Entry(current))
            self.add_part("sheet", self._entry.sheet)
            self._results = self.add_part("results", Results(current, self._downloads))
        return game

    def _started(self) -> None:
        game = self._follow_game()
        self.go("room" if game and game.live else "kit")

    def _open_tab(self, game: Game | None) -> str:
        """Once a tab is open, only the host leaves it, as long as the game has that tab."""
        if self.projector:
            return "reveal" if game and game.entries and game.reveal_step else "projector"
        if self._tab not in tabs_for(game):
            self._tab = self._first_tab(game)
        if self._tab != "ledgers":
            self._results.forget_ledger()
        return self._tab

    def _first_tab(self, game: Game | None) -> str:
        if game is None or (not self._door.on_lan and self._games.is_unused_lobby(game.id)):
            return "new"
        return tab_called_for(game)

    def _tab_context(self, tab: str) -> Mapping[str, object]:
        contexts: dict[str, Callable[[], Mapping[str, object]]] = {
            "new": self._new.context,
            "kit": self._kit.context,
            "room": self._room.context,
            "projector": self._room.context,
            "entry": self._entry.context,
            "reveal": self._reveal.context,
            "ledgers": self._results.ledgers_context,
            "debrief": self._results.debrief_context,
            "past": self._past.context,
        }
        return contexts[tab]()
