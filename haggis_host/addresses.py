"""Which of this computer's addresses the players are given."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from haggis_core.errors import Refusal
from haggis_core.text import quoted
from haggis_host.storage import Store

_ADDRESS = re.compile(r"(?:(https?)://)?([a-z0-9][a-z0-9.-]{0,99})(?::([0-9]{1,5}))?/?")


class Addresses:
    """The host's choice is shared by every window, and holds until the networks change."""

    def __init__(self, store: Store, offered: Sequence[str]) -> None:
        self._store = store
        self.offered = list(offered)

    def chosen(self) -> str:
        """The host's choice, or else the likeliest. Empty in a notebook, which has none."""
        if not self.offered:
            return ""
        with self._store.read() as db:
            query = "SELECT key, value FROM settings WHERE key IN ('address', 'addresses')"
            stored = dict(db.execute(query))
        holds = stored.get("addresses") == " ".join(self.offered)
        return str(stored["address"]) if holds else self.offered[0]

    def choose(self, typed: str) -> None:
        """Take one of those offered, or any other: behind a virtual machine, the real one's."""
        found = _ADDRESS.fullmatch(typed.strip().lower())
        if not (self.offered and found and int(found[3] or 0) < 2**16):
            raise Refusal(f"{quoted(typed)} is not an address. One looks like 192.168.1.20.")
        scheme, host, port = found.groups()
        port = port or (None if scheme else urlsplit(self.offered[0]).port)
        url = f"{scheme or 'http'}://{host}{f':{port}' if port else ''}/"
        with self._store.write() as db:
            rows = [("address", url), ("addresses", " ".join(self.offered))]
            db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
