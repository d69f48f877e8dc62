"""The game as it is kept: in the browser's storage, and as a file to download."""

from haggis_core import NotationError, haggis
from widgets.base import Screen, action
from widgets.play.game import GameInProgress


class SavedGame:
    """Stores the game under ``key`` after each change, and resumes the one that it finds there."""

    def __init__(self, table: GameInProgress, screen: Screen, key: str) -> None:
        self._table, self._screen, self.key = table, screen, key
        self.unreadable: str | None = None  # nothing is stored over it until it is discarded
        self.fault = ""  # why it cannot be read
        self.blocked = False
        self._restoring = False  # so the change is not to be written back
        table.listeners.append(self._store)

    @action
    def download(self) -> None:
        name = f"haggis-{self._table.game.seed}-round-{len(self._table.game.rounds)}.txt"
        self._screen.download(name, str(self._table.record).encode(), "text/plain")

    @action
    def download_unreadable(self) -> None:
        if self.unreadable is not None:
            text = self.unreadable.encode(errors="replace")
            self._screen.download("haggis-stored-game.txt", text, "text/plain")

    @action
    def discard_unreadable(self) -> None:
        self.unreadable = None
        self._store()

    def restore(self, text: str | None, blocked: bool) -> None:
        """Take in what the browser holds now."""
        self.blocked = blocked
        if blocked:
            return
        self.unreadable = None
        if text is None:
            self._store()
            return
        try:
            self._restoring = True
            record, table = haggis.Record.parse(text), self._table
            if record != table.record:
                table.begin(record, table.own_bots if record.seats == table.seats else None)
        except NotationError as fault:
            self.unreadable, self.fault = text, str(fault)
        finally:
            self._restoring = False

    def _store(self) -> None:
        if self._screen.storage_keys and self.unreadable is None and not self._restoring:
            record = self._table.record
            self._screen.store(self.key, record.text(sealed=True) if record else None)
