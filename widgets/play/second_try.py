"""A second try at the latest round, which leaves the first as it was."""

from haggis_core import NotationError, haggis
from widgets.base import Screen, action
from widgets.play.game import GameInProgress


class SecondTry:
    """Sets the game aside, and stores it under ``key``, until the person chooses between them."""

    def __init__(self, table: GameInProgress, screen: Screen, key: str) -> None:
        self._table, self._screen, self.key = table, screen, key
        self._set_aside: haggis.Record | None = None

    @property
    def first(self) -> haggis.Record | None:
        """The game as it was first played, while its last round is the one on the table."""
        first, now = self._set_aside, self._table.record
        return first if first and now and _as_dealt(first) == _as_dealt(now) else None

    def begin(self, step: int) -> None:
        self._keep(self.first or self._table.record)
        self._table.rewind(step)

    @action
    def go_back(self) -> None:
        if first := self.first:
            self._table.begin(first, self._table.own_bots)
            self.drop_first()

    @action
    def drop_first(self) -> None:
        if self._set_aside:
            self._keep(None)

    def restore(self, text: str | None) -> None:
        try:
            self._set_aside = haggis.Record.parse(text) if text else None
        except NotationError:
            self._set_aside = None

    def _keep(self, record: haggis.Record | None) -> None:
        self._set_aside = record
        self._screen.store(self.key, record.text(sealed=True) if record else None)


def _as_dealt(record: haggis.Record) -> haggis.Record:
    """The game just after its last deal."""
    game = record.game
    return haggis.Record(game.with_round(game.round.at(0)), record.seats)
