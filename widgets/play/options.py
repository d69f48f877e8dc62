"""The table's options, as the menu, a link and the browser's storage set them."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from haggis_core.errors import Refusal
from haggis_core.text import shortened
from widgets.base import Screen, action

#: Milliseconds that a move lies on the table before a bot answers it.
PACES = {"slow": 2000, "normal": 1000, "fast": 250}
ORDERS = ("rank", "suit", "grid", "plan")
_VERSION = "1"
_SWITCH = {"0": False, "1": True}


class Options:
    """Sets the screen's traits that are named in ``choices``, and stores them under ``key``."""

    delays = PACES
    #: Each option's values, by the way they are written in an address and in storage.
    choices: Mapping[str, Mapping[str, object]] = {
        "pace": {pace: pace for pace in PACES},
        "order": {order: order for order in ORDERS},
        "open_hands": _SWITCH,
        "counter": _SWITCH,
        "warnings": _SWITCH,
    }

    def __init__(self, screen: Screen, key: str) -> None:
        self._screen, self.key = screen, key
        self._may_store = True  # not while restoring, and never over a newer release's options
        screen.observe(self._store, list(self.choices))

    @action
    def choose(self, name: str, value: str | bool) -> None:
        written = self._checked(name, _written(value))
        setattr(self._screen, name, self.choices[name][written])

    @action
    def sort(self, order: str) -> None:
        self.choose("order", order)

    def in_link(self, params: Mapping[str, str]) -> dict[str, str]:
        """The options that a link asks for. Raises `Refusal` for a value that is no choice."""
        return {name: self._checked(name, params[name]) for name in self.choices if name in params}

    def opens_hands(self, asked: Mapping[str, str]) -> bool:
        """Whether these options would turn up cards that are now hidden."""
        return asked.get("open_hands") == "1" and not self._screen.open_hands

    def restore(self, text: str | None) -> None:
        stored = dict(parse_qsl(text or ""))
        self._may_store = False
        if stored.get("version", _VERSION) == _VERSION:
            for name, values in self.choices.items():
                if stored.get(name) in values:
                    self.choose(name, stored[name])
            self._may_store = True

    def _checked(self, name: str, value: str) -> str:
        if value not in self.choices.get(name, {}):
            raise Refusal(f"The table has no option {shortened(name)}={shortened(value)}.")
        return value

    def _store(self, _change: Any) -> None:
        if self._may_store:
            chosen = {name: _written(getattr(self._screen, name)) for name in self.choices}
            self._screen.store(self.key, urlencode({"version": _VERSION, **chosen}))


def _written(value: str | bool) -> str:
    return str(int(value)) if isinstance(value, bool) else value
