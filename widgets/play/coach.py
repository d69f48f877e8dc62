"""The coach at the table: hints, bet advice and warnings."""

from haggis_core import haggis
from haggis_core.haggis.bots.coach import Hint, Judgement
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.play.game import GameInProgress


class Coach:
    """What the coach has said about this position, seeing only the coached person's view."""

    def __init__(self, table: GameInProgress) -> None:
        self._table = table
        self._hint: Hint | None = None
        self.warning: Judgement | None = None
        self.advice = ""
        table.listeners.append(self._forget)

    @property
    def advised(self) -> haggis.Move | None:
        """The hinted move, while its reason is on show."""
        return self._hint.move if self._hint and self.advice == self._hint.reason else None

    def plan(self) -> tuple[haggis.Combination, ...]:
        """The hand on show, as plays."""
        return (self._hint.plan if self._hint else haggis.plan(self._table.view.hand)).plays

    def objects_to(self, move: haggis.Move) -> bool:
        """Whether the move is a blunder, in which case a warning is now on show."""
        if self._hint and self._hint.move == move:
            return False
        self.warning = at_low_priority(lambda: self._coach.warning(self._table.view, move))
        return self.warning is not None

    @action
    def hint(self, turn: int | None = None, heeding: bool = False) -> None:
        """A hint asked for while a move was being checked must not take its warning down unseen."""
        is_too_soon = self.warning and turn is not None and not heeding
        if not (self._table.is_stale(turn) or is_too_soon):
            view = self._table.own_view()
            hint = self._hint or at_low_priority(lambda: self._coach.hint(view))
            self._table.select(str(hint.move.cards))
            self._hint, self.advice, self.warning = hint, hint.reason, None

    @action
    def advise_bet(self) -> None:
        view = self._table.own_view()
        self.advice = at_low_priority(lambda: self._coach.bet_advice(view)).reason

    @action
    def answer_warning(self, play_anyway: bool = False) -> None:
        warning, self.warning = self.warning, None
        if warning and play_anyway:
            self._table.submit(warning.move)

    @property
    def _coach(self) -> haggis.Coach:
        return haggis.Coach(names=self._table.names)

    def _forget(self) -> None:
        self._hint, self.advice, self.warning = None, "", None
