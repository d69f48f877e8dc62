"""The end of a game: its turning points, and a habit to work on."""

from haggis_core.haggis.bots import coach
from haggis_core.haggis.bots.coach.debrief import debrief
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.play.game import GameInProgress
from widgets.play.verdicts import Verdicts, progress


class Debrief:
    """For one person at a time. The ``summary`` waits until every decision has been judged."""

    def __init__(self, table: GameInProgress, verdicts: Verdicts) -> None:
        self._table, self._verdicts = table, verdicts
        self._chosen: int | None = None
        self.summary: coach.Debrief | None = None
        table.listeners.append(self.choose)

    @property
    def seat(self) -> int:
        people = self._table.people
        return self._chosen if self._chosen in people else next(iter(people), 0)

    @property
    def progress(self) -> tuple[int, int]:
        return progress(self._verdicts.of_game(self.seat))

    @action
    def choose(self, seat: int | None = None) -> None:
        self._chosen, self.summary = seat, None

    @action
    def advance(self, done: int, seat: int) -> None:
        reviews = self._verdicts.of_game(self.seat)
        if seat == self.seat and done == self.progress[1]:
            self.summary = at_low_priority(lambda: debrief(reviews, 0, self._table.names))
        elif seat == self.seat:
            self._verdicts.judge_next(reviews, done)
