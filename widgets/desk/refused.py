"""The typed lines that were not saved. A quick typist is on the next envelope by then."""

from contextlib import suppress

from haggis_core.errors import NotationError
from haggis_core.haggle.sheets.lines import read_hand
from haggis_core.names import name_key
from haggis_host.game import Game
from haggis_host.games import Games, Refused
from widgets.desk.matching import Roster

_MOST = 20


class RefusedLines:
    """Whether a line is mended follows from the entries, however they came, so Undo unmends it."""

    def __init__(self, games: Games) -> None:
        self._games = games

    def unmended(self, game: Game) -> list[Refused]:
        lines = self._games.refused(game.id)
        roster = Roster(game) if lines else None
        return [it for it in lines if roster and _mending(it, game, roster) <= set(it.before)]

    def add(self, game: Game, name: str, line: str, reason: str) -> None:
        """In place of any earlier line under that name."""
        new = Refused(name, line, reason, [])
        new = new._replace(before=sorted(_mending(new, game, Roster(game))))
        others = [it for it in self.unmended(game) if name_key(it.name) != name_key(name)]
        self._games.set_refused(game.id, [*others, new][-_MOST:])

    def confirm(self, game: Game, name: str) -> None:
        """An envelope was entered again just as it stood, which answers its refused lines too."""
        lines, roster = self._games.refused(game.id), Roster(game)
        self._games.set_refused(game.id, [it for it in lines if name not in _whose(it, roster)])

    def clear(self, game: Game) -> None:
        self._games.set_refused(game.id, [])


def _whose(refused: Refused, roster: Roster) -> list[str]:
    """Whom it may be for: by its name or, where the colon was left out, by its first words."""
    words = refused.name.split()
    for count in [len(words)] if ":" in refused.line else range(len(words), 0, -1):
        name = " ".join(words[:count])
        if names := [found] if (found := roster.find(name)) else list(roster.begun(name).values()):
            return names
    return [meant.name] if (meant := roster.nearly(refused.name)) else []


def _mending(refused: Refused, game: Game, roster: Roster) -> set[str]:
    """The entries that the line could have meant: by its name, or else any with its cards."""
    if not (names := _whose(refused, roster)):
        with suppress(NotationError):
            cards = read_hand(refused.line.rpartition(":")[2], game.rules)
            names = [name for name, hand in game.entries.items() if game.rules.hand(hand) == cards]
    return {f"{it}: {game.rules.hand(game.entries[it])}" for it in names if it in game.entries}
