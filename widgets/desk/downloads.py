"""The files that the desk hands over, named after the game."""

import re
from collections.abc import Callable

from haggis_host.game import Game

_TYPES = {
    "csv": "text/csv",
    "pdf": "application/pdf",
    "toml": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Downloads:
    """Also remembers the paper size that was last printed on."""

    def __init__(self, download: Callable[[str, bytes, str], None]) -> None:
        self._download = download
        self.paper = "a4"

    def send(self, game: Game, name: str, data: bytes) -> None:
        """``kit.pdf`` is saved as ``period-3-kit.pdf``."""
        stem = "-".join(re.findall(r"[^\W_]+", game.title.lower())) or "haggle"
        self._download(f"{stem}-{name}", data, _TYPES[name.rpartition(".")[2]])
