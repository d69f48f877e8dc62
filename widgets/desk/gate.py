"""The one page that ``haggle host`` serves: the desk for the host, a seat for anybody else."""

from collections.abc import Mapping
from pathlib import Path

from haggis_host.storage import Store
from widgets.base import Screen
from widgets.desk.desk import HostDesk
from widgets.desk.key import KEY, open_store
from widgets.live.player import LivePlayer


class ServedDesk(HostDesk):
    """Keeps its tab in the address, beside ``kept``, for a reload and for Back."""

    route = "host"
    _named = ""

    def __init__(self, folder: Path) -> None:
        self.kept: dict[str, str] = {}
        super().__init__(folder, routed=True)

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._named = params.get("tab", "")
        self.go(self._named)

    def address(self) -> Mapping[str, str]:
        usual = not self._named and self._tab == self._first_tab(self._current.get())
        return self.kept if usual or self.projector else {**self.kept, "tab": self._tab}


class Gate(Screen):
    """Makes a desk only once the page has shown the host's key, so no player's page has one.

    The key comes in the address, ``#host?key=…``. It moves into the browser's storage at once,
    because the address bar may be on the projector.
    """

    template = "desk/gate.html"
    route = "host"
    storage_keys = (KEY,)

    def __init__(self, store: Store | None = None) -> None:
        self._database = store or open_store()
        self._heard = self._blocked = False
        self._key: str | None = None
        self._desk: ServedDesk | None = None
        self._player: LivePlayer | None = None
        self._params: dict[str, str] = {}
        super().__init__(routed=True)
        self.refresh()

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._heard, self._blocked, self._key = True, blocked, value

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        key = params.get("key", self._key)
        if self._database is None:
            self._params = dict(params)  # for the reload
        elif self._database.is_host(key):
            self.store(KEY, key)
            self._key = key
            self._open_desk(self._database, params)
        elif self._desk is None:
            self.notify("To host, open the address after “Host:” in the terminal.", error=True)

    def address(self) -> Mapping[str, str]:
        return self._params

    def context(self) -> Mapping[str, object]:
        if self._database and self._heard and self._desk is None and self._player is None:
            self._player = LivePlayer(self._database)
        return {"screen": self._desk or self._player, "broken": self._database is None}

    def close(self) -> None:
        for screen in (self._desk, self._player):
            if screen is not None:
                screen.close()
        super().close()

    def _open_desk(self, store: Store, params: Mapping[str, str]) -> None:
        projector = params.get("view") == "projector"
        kept = {"view": "projector"} if projector else {}
        if self._blocked:  # the address is then the only place that outlives a reload
            kept["key"] = store.secret
        self._params = {**kept, "tab": params["tab"]} if "tab" in params else kept
        self._desk = self._desk or ServedDesk(store.path.parent)
        self._desk.kept, self._desk.projector = kept, projector
