"""The tab "Past games"."""

from datetime import datetime

from haggis_host.games import Games
from widgets.base import action
from widgets.desk.current import OpenTab


class PastGames:
    def __init__(self, games: Games, open_tab: OpenTab) -> None:
        self._games, self._open_tab = games, open_tab
        self._deleting = 0

    def context(self) -> dict[str, object]:
        past = [(game, _when(game.created)) for game in self._games.past()]
        deleting = next((game for game, _ in past if game.id == self._deleting), None)
        return {"past": past, "deleting": deleting, "path": self._games.store.path}

    @action
    def reopen(self, game_id: int) -> None:
        self._games.reopen(game_id)
        self._open_tab("")

    @action
    def ask_delete(self, game_id: int = 0) -> None:
        self._deleting = game_id

    @action
    def delete(self, game_id: int) -> None:
        self._games.delete(game_id)
        self._deleting = 0


def _when(moment: float) -> str:
    try:
        local = datetime.fromtimestamp(moment)
    except (TypeError, ValueError, OverflowError, OSError):  # a damaged game stays in the list
        return "date unknown"
    return f"{local.day} {local:%B %Y, %H:%M}"
