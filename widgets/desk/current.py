"""The game on the desk, which all the desk's parts read and none owns."""

import threading
from collections.abc import Callable

from haggis_core.errors import Refusal
from haggis_host.game import Game
from haggis_host.games import Games
from haggis_host.storage import StorageError

#: The most rows that a list shows. The exports have them all.
MOST_ROWS = 300

#: How a part asks the desk to open a tab. With ``""`` it opens what the game calls for.
OpenTab = Callable[[str], None]


class CurrentGame:
    """Reads the game again only when the database has changed. ``fault`` says why it cannot."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self.fault = ""
        self._cached: tuple[object, Game | None] = (None, None)

    def get(self) -> Game | None:
        """The game as it is now, if there is one and it can be read."""
        try:
            version = threading.get_ident(), self.games.store.version()
            if self._cached[0] != version:
                self._cached, self.fault = (version, self.games.current()), ""
        except StorageError as error:
            self._cached, self.fault = (None, None), str(error)
        return self._cached[1]

    def require(self) -> Game:
        """The game as it is now. Refuses if there is none."""
        if (game := self.get()) is None:
            raise Refusal(self.fault or "There is no game on the desk. Start a new one.")
        return game
