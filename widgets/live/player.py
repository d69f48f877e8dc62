"""A player's phone in a live game."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from haggis_core.errors import IllegalMove, Refusal
from haggis_core.haggle.market import SeatView
from haggis_core.haggle.market.ending import ending_of
from haggis_core.names import MAX_NAME, name_key
from haggis_core.text import ordinal
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.rooms import seats
from haggis_host.rooms.room import NoSeat
from haggis_host.rooms.watcher import Watcher
from haggis_host.storage import StorageError, Store
from widgets.base import Screen, action
from widgets.live.throttle import PER_SECOND, Throttle
from widgets.trade.seat import Change, TradingSeat

TOKEN_KEY = "haggis.live.token"

HOSTS_HEAD_START = 2.0  # the host's kernel runs the bots; a phone's steps in if it does not
_TOO_FAST = f"That was too fast: a page may send {PER_SECOND} messages a second."


class _Shown(NamedTuple):
    """What a page shows. A notice holds only as long as the ``phase`` in which it was given."""

    phase: object = None
    cards: object = None


class LivePlayer(Screen):
    """Join by name, trade, and read your ledger. The page is sent one seat's view only.

    The seat belongs to a token in the browser's storage, so it outlives this kernel.
    """

    template = "live/player.html"
    styles = ("trade/trade.css",)
    storage_keys: tuple[str, ...] = (TOKEN_KEY,)

    def __init__(self, store: Store, *, poll: bool = True, class_id: int | None = None) -> None:
        self._database, self._games = store, Games(store, class_id)
        self._room: LiveHaggle | None = None
        self._token = self._joined_as = ""
        self._blocked = False
        self._sat = False
        self._claimed = ""
        self._shown = _Shown()
        self._throttle = Throttle()
        self._throttled = False
        self._polls = poll
        self._watcher = Watcher(store, self.catch_up)
        super().__init__()
        self._seat = self.add_part("seat", TradingSeat(self._view, self._change, self._trade))
        self.refresh()

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._blocked = blocked
        if value and seats.is_token(value):
            self._token = value
        else:
            # Stored before joining, so that no crash can leave a seat without its token.
            self._token = self._token or seats.new_token()
            self.store(TOKEN_KEY, self._token)
        if self._polls:
            self._watcher.start()

    def context(self) -> Mapping[str, object]:
        try:
            view = self._look()
            self._shown = self._what_is_shown(view)
            stage = self._stage_context(view)
        except StorageError as error:
            self._shown, stage = _Shown(str(error)), {"stage": "fault", "fault": str(error)}
        return {"blocked": self._blocked, "max_name": MAX_NAME, "student": None, **stage}

    def catch_up(self) -> None:
        """Redraw if anything that this seat can see has changed, and give overdue bots a turn."""
        with self._lock:
            try:
                shown = self._what_is_shown(self._look())
            except StorageError as error:
                shown = _Shown(str(error))
            if shown.phase != self._shown.phase:
                self.clear_notice()
            if shown != self._shown:
                self.refresh()
            if self._room and self._polls:
                self._room.run_bots(HOSTS_HEAD_START)

    def close(self) -> None:
        """Stop watching the database."""
        self._watcher.stop()
        super().close()

    @action
    def join(self, name: str) -> None:
        """Take a seat."""
        if not name.strip():
            raise Refusal("Type your name first, so that the others can find you.")
        room = self._open_room()
        if self._joined_as != self._token and room.seats.of(self._joined_as) is not None:
            raise Refusal("This page has already taken a seat.")
        self._claimed = ""
        try:
            room.join(name, self._token)
        except IllegalMove:
            people = (p.name for p in room.market().players if not (p.bot or p.removed))
            self._claimed = next((each for each in people if name_key(each) == name_key(name)), "")
            raise
        self._joined_as = self._token

    @action
    def take_seat(self, code: str) -> None:
        """Continue on this device, with the code from the host."""
        self._open_room().seats.finish_move(code, self._token)

    def _open_room(self) -> LiveHaggle:
        if self._room is None or not self._token:
            raise Refusal("There is no game to join yet. Wait for the host.")
        return self._room

    def _look(self) -> SeatView | None:
        """This device's view of the newest live game, from one snapshot."""
        if not self._token:
            return None
        with self._database.read():
            newest = self._games.newest_live()
            if newest != (self._room and self._room.id):
                self._room = None if newest is None else LiveHaggle(self._database, newest)
                self._sat, self._claimed = False, ""
                self._seat.clear()
            return self._room.view(self._token) if self._room else None

    def _what_is_shown(self, view: SeatView | None) -> _Shown:
        """Other people's offers leave it as it is, and cost no redraw."""
        if self._room is None:
            return _Shown()
        timer, market = self._room.timer(), self._room.market()
        clock = timer, timer.is_over(time.time())
        phase = self._room.id, clock, market.is_dealt, market.is_over, view and view.playing
        mine = view and replace(view, clock=0, gossip=())
        game = self._room.game() if market.is_over else None
        return _Shown(phase, (mine, game and (game.entries, game.is_revealed)))

    def _stage_context(self, view: SeatView | None) -> dict[str, object]:
        if self._room is None:
            return {"stage": "no game" if self._token else "opening"}
        if view is None:
            self._seat.clear()
            return self._door_context(self._room)
        self._sat, self._claimed = True, ""
        if not view.playing:
            return {"stage": "waiting", "view": view, "late": self._room.market().is_dealt}
        if view.is_over:
            return self._ending_context(self._room, view)
        now, timer, reason = time.time(), self._room.timer(), self._room.closed_because()
        return {
            "stage": "playing",
            "seconds": round(timer.left(now), 1),
            "time_up": timer.is_over(now),
            "closed": reason,
            **self._seat.context(view, trading=not reason),
        }

    def _door_context(self, room: LiveHaggle) -> dict[str, object]:
        market = room.market()
        return {
            "stage": "door",
            "title": room.title,
            "colours": market.rules.colours,
            "begun": market.is_dealt,
            "over": market.is_over,
            "had_seat": self._sat,
            "claimed": self._claimed,
        }

    def _view(self) -> SeatView:
        view = self._look()
        if view is None:
            raise NoSeat
        return view

    def _change(self, change: Change) -> None:
        self._open_room().act(self._token, change, trading=False)

    def _trade(self, change: Change) -> None:
        self._open_room().act(self._token, change, trading=True)

    def _ending_context(self, room: LiveHaggle, view: SeatView) -> dict[str, object]:
        game = room.game()
        name = game.renamed.get(view.name, view.name)
        # The desk's score follows the host's corrections; the room's covers a deleted entry.
        result = game.score() if name in game.entries else room.score()
        ending = ending_of(result, name, view.notepad)
        shared = sum(score.rank == ending.score.rank for score in result.values()) > 1
        place = f"{'Joint ' if shared else ''}{ordinal(ending.score.rank)} of {len(result)}"
        return {
            "stage": "over",
            "view": view,
            "name": name,
            "ending": ending,
            "place": place,
            "revealed": game.is_revealed,
        }

    def _receive(self, _widget: object, message: object, buffers: Sequence[bytes]) -> None:
        """A message over the limit is dropped unread. A phone has no charts to ask for."""
        match message:
            case {"want": _}:
                pass
            case {"view": str(view), "n": int(number)} if len(view) <= 32:
                if self._throttle.allows():
                    self._throttled = False
                    super()._receive(_widget, message, ())
                else:
                    self._drop(view, number)

    def _drop(self, view: str, number: int) -> None:
        with self._lock, self.hold_sync():
            self._is_new(view, number)
            self._ack = f"{view}:{number}"
            if not self._throttled:
                self._throttled = True
                self.notify(_TOO_FAST, error=True)
                self.refresh()
