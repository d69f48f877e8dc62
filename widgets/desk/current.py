"""The game on the desk, which all the desk's parts read and none owns."""

import threading
from collections.abc import Callable

from haggis_core.errors import Refusal
from haggis_host.games import Game, Games

#: The most rows that a list shows. The exports have them all.
MOST_ROWS = 300

#: How a part asks the desk to open a tab. With ``""`` it opens what the game calls for.
OpenTab = Callable[[str], None]


class CurrentGame:
    """Reads the game again only when the database has changed."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self._cached: tuple[object, Game | None] = (None, None)

    def get(self) -> Game | None:
        """The game as it is now, if there is one."""
        version = threading.get_ident(), self.games.store.version()
        if self._cached[0] != version:
            self._cached = version, self.games.current()
        return self._cached[1]

    def require(self) -> Game:
        """The game as it is now. Refuses if there is none."""
        if (game := self.get()) is None:
            raise Refusal("There is no game on the desk. Start a new one.")
        return game
