"""The buttons of the timer. It is in the database, so every window and phone follows it."""

from widgets.base import action
from widgets.desk.current import CurrentGame


class Clock:
    def __init__(self, current: CurrentGame) -> None:
        self._current, self._games = current, current.games
        #: Browsers keep a page silent until it has been tapped.
        self.tapped = False

    @action
    def allow_bell(self) -> None:
        self.tapped = True

    @action
    def start(self) -> None:
        self.tapped = True
        self._games.start_timer(self._current.require().id)

    @action
    def pause(self) -> None:
        self._games.pause_timer(self._current.require().id)

    @action
    def extend(self, minutes: int) -> None:
        self._games.extend_timer(self._current.require().id, 60 * minutes)

    @action
    def end(self) -> None:
        self._games.end_timer(self._current.require().id)
