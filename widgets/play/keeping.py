"""Keeps the game and the table's options in the browser, and takes games from files and links."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

import traitlets

from haggis_core import NotationError, haggis
from haggis_core.errors import Refusal
from widgets.base import action
from widgets.play import terms
from widgets.play.seating import ORDERS, PACES, Seating

_OPTIONS_VERSION = "1"
_SWITCH = {"0": False, "1": True}
#: Each option's values, by the way they are written in an address and in storage.
OPTIONS: Mapping[str, Mapping[str, object]] = {
    "pace": {pace: pace for pace in PACES},
    "order": {order: order for order in ORDERS},
    "open_hands": _SWITCH,
    "counter": _SWITCH,
    "warnings": _SWITCH,
}


class Unreadable(NamedTuple):
    """A stored game that could not be opened. Nothing is stored over it until it is discarded."""

    text: str
    reason: str


class Keeping(Seating):
    """Adds storage, saving, loading and links. No game is replaced without a yes."""

    def __init__(self, *, routed: bool) -> None:
        super().__init__(routed=routed)
        self._game_key, self._options_key = self.storage_keys or ("", "")
        self._offer: haggis.Record | None = None
        self._unreadable: Unreadable | None = None
        self._blocked = False
        self._listening = False  # to storage, so changes are not to be written back
        self._newer_options = False

    @action
    def save(self) -> None:
        name = f"haggis-{self._game.seed}-round-{len(self._game.rounds)}.txt"
        self.download(name, str(self.record).encode(), "text/plain")

    @action
    def load(self, name: str, data: bytes) -> None:
        try:
            record = haggis.Record.parse(data)
        except NotationError as fault:
            raise NotationError(f"“{name[:40]}” was not loaded. {fault}") from None
        self._propose(record)

    @action
    def answer_offer(self, accept: bool = False) -> None:
        offer, self._offer = self._offer, None
        if offer and accept:
            self._take_up(offer)

    @action
    def rescue_stored(self) -> None:
        if self._unreadable:
            text = self._unreadable.text.encode(errors="replace")
            self.download("haggis-stored-game.txt", text, "text/plain")

    @action
    def discard_stored(self) -> None:
        self._unreadable = None
        self._keep_game()

    @action
    def set_option(self, name: str, value: str | bool) -> None:
        written = str(int(value)) if isinstance(value, bool) else value
        if written not in OPTIONS.get(name, {}):
            raise Refusal(f"The table has no option {name[:30]}={written[:30]}.")
        setattr(self, name, OPTIONS[name][written])

    @action
    def sort(self, order: str) -> None:
        self.set_option("order", order)

    def address(self) -> Mapping[str, str] | None:
        """A link is used up once its game has begun, so that a reload resumes instead."""
        return None if self._offer else {}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._offer = None
        for name in OPTIONS.keys() & params.keys():
            self.set_option(name, params[name])
        if terms.LINK_KEYS & params.keys():
            self._propose(terms.from_link(params))

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._blocked = blocked
        if blocked:
            return
        self._listening = True
        try:
            if key == self._game_key:
                self._resume(value)
            else:
                self._restore_options(dict(parse_qsl(value or "")))
        finally:
            self._listening = False
        if value is None:
            self._keep_game()

    @property
    def _in_progress(self) -> bool:
        game = self.game
        return game is not None and not game.is_over and bool(game.rounds[0].log)

    def _propose(self, record: haggis.Record) -> None:
        if self._in_progress and record != self.record:
            self._offer = record
        else:
            self._take_up(record)

    def _take_up(self, record: haggis.Record) -> None:
        self._begin(record)
        if any(seat.player == "custom" for seat in record.seats):
            self.notify("A home-made bot played in this game. The club bot takes its seat.")

    def _resume(self, text: str | None) -> None:
        self._unreadable = None
        if text is None:
            return
        try:
            record = haggis.Record.parse(text)
        except NotationError as fault:
            self._unreadable = Unreadable(text, str(fault))
        else:
            if record != self.record:
                self._begin(record, self._own_bots if record.seats == self._seats else None)

    def _restore_options(self, stored: Mapping[str, str]) -> None:
        self._newer_options = stored.get("version", _OPTIONS_VERSION) != _OPTIONS_VERSION
        for name, values in OPTIONS.items():
            if not self._newer_options and stored.get(name) in values:
                setattr(self, name, values[stored[name]])

    def _keep_game(self) -> None:
        if self._game_key and not self._listening and not self._unreadable:
            record = self.record
            self.store(self._game_key, record.text(sealed=True) if record else None)

    def _changed(self) -> None:
        super()._changed()
        self._keep_game()

    @traitlets.observe(*OPTIONS)
    def _keep_options(self, _change: Any) -> None:
        if not self._listening and not self._newer_options:
            chosen = {
                name: next(text for text, value in values.items() if value == getattr(self, name))
                for name, values in OPTIONS.items()
            }
            self.store(self._options_key, urlencode({"version": _OPTIONS_VERSION, **chosen}))
