"""The one page that ``haggle host`` serves: the desk for the host, a seat for anybody else."""

from collections.abc import Mapping

from haggis_host.storage import Store
from widgets.base import Screen
from widgets.desk.desk import HostDesk
from widgets.live.player import LivePlayer

KEY = "haggis.host.key"


class Gate(Screen):
    """Makes a desk only once the page has shown the host's key, so no player's page has one.

    The key comes in the address, ``#host?key=…``. It moves into the browser's storage at once,
    because the address bar may be on the projector.
    """

    template = "desk/gate.html"
    route = "host"
    storage_keys = (KEY,)

    def __init__(self, store: Store | None = None) -> None:
        self._database = store or Store()
        self._heard = self._blocked = False
        self._key: str | None = None
        self._desk: HostDesk | None = None
        self._player: LivePlayer | None = None
        self._params: dict[str, str] = {}
        super().__init__(routed=True)
        self.refresh()

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._heard, self._blocked, self._key = True, blocked, value

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        key = params.get("key", self._key)
        if not self._database.is_host(key):
            if self._desk is None:
                self.notify("To host, open the address after “Host:” in the terminal.", error=True)
            return
        self.store(KEY, key)
        self._key = key
        projector = params.get("view") == "projector"
        self._params = {"view": "projector"} if projector else {}
        if self._blocked:  # the address is then the only place that outlives a reload
            self._params["key"] = self._database.secret
        self._desk = self._desk or HostDesk(self._database.path.parent)
        self._desk.projector = projector

    def address(self) -> Mapping[str, str]:
        return self._params

    def context(self) -> Mapping[str, object]:
        if self._heard and self._desk is None and self._player is None:
            self._player = LivePlayer(self._database)
        return {"screen": self._desk or self._player}

    def close(self) -> None:
        for screen in (self._desk, self._player):
            if screen is not None:
                screen.close()
        super().close()
