"""The buttons of the timer. It is in the database, so every window and phone follows it."""

import math
import time

from haggis_host.timer import Timer
from widgets.base import action
from widgets.desk.current import CurrentGame


class Clock:
    def __init__(self, current: CurrentGame) -> None:
        self._current, self._games = current, current.games
        #: Browsers keep a page silent until it has been tapped.
        self.tapped = False
        # The game and its timer just after "End now", and the seconds that were left.
        self._ended: tuple[int, Timer] | None = None
        self._lost = 0

    def cut_short(self) -> int:
        """The seconds that "End now" took away, for as long as they can be given back."""
        game = self._current.get()
        untouched = game and not game.entries and self._ended == (game.id, game.timer)
        return self._lost if untouched else 0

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
        game = self._current.require()
        if left := math.ceil(game.timer.left(time.time())):
            self._games.end_timer(game.id)
            self._ended, self._lost = (game.id, self._current.require().timer), left

    @action
    def undo_end(self) -> None:
        if seconds := self.cut_short():
            self._games.extend_timer(self._current.require().id, seconds)
