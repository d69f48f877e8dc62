"""A second try at any round, which leaves the first as it was."""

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
        """The game as it was first played, while one of its rounds is on the table again."""
        first, now = self._set_aside, self._table.record
        if not (first and now and first.seats == now.seats):
            return None
        number = len(now.game.rounds)
        same = number <= len(first.game.rounds) and first.game.at(number) == now.game.at(number)
        return first if same else None

    def begin(self, number: int, step: int) -> None:
        self._keep(self.first or self._table.record)
        self._table.rewind(number, step)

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
