"""What the desk's tabs share: the database, the game on the desk, and which tab is open."""

import threading

from haggis_core.errors import Refusal
from haggis_host.games import Game, Games
from widgets.base import Screen

#: The most rows that a list shows. The exports have them all.
MOST_ROWS = 300


class DeskBase(Screen):
    """Each tab is a subclass with its actions and a ``*_context``; the desk joins them."""

    games: Games
    join_url: str
    headcount: int
    #: Empty until the host chooses one: the desk then shows what the game calls for.
    _tab = ""
    _paper = "a4"
    _cached: tuple[object, Game | None] = (None, None)

    @property
    def game(self) -> Game | None:
        """The game on the desk, as it is in the database now."""
        version = threading.get_ident(), self.games.store.version()
        if self._cached[0] != version:
            self._cached = version, self.games.current()
        return self._cached[1]

    def _game(self) -> Game:
        if (game := self.game) is None:
            raise Refusal("There is no game on the desk. Start a new one.")
        return game
