"""The coach at the table: hints, bet advice, warnings and the review."""

from typing import Any

import traitlets

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots.coach import Hint, Judgement
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.play.review import RoundReview
from widgets.play.seating import Seating


class Coaching(Seating):
    """Adds the coach, who is only ever shown the view of the person being coached."""

    def __init__(self, *, routed: bool) -> None:
        super().__init__(routed=routed)
        self._coach = haggis.Coach()
        self._hint: Hint | None = None
        self._advice = ""
        self._warning: Judgement | None = None
        self._review: RoundReview | None = None

    @action
    def hint(self, turn: int | None = None) -> None:
        """Select the coach's move, and say why."""
        if not self._is_stale(turn):
            view = self._own_view()
            hint = self._hint or at_low_priority(lambda: self._coach.hint(view))
            self.selected = hint.move.cards
            self._hint, self._advice, self._warning = hint, hint.reason, None
            self.refresh()

    @action
    def advise_bet(self) -> None:
        view = self._own_view()
        self._advice = at_low_priority(lambda: self._coach.bet_advice(view)).reason

    @action
    def heed_warning(self, play_anyway: bool = False) -> None:
        warning, self._warning = self._warning, None
        if warning and play_anyway:
            self._submit(warning.move, warn=False)

    @action
    def review(self, number: int | None = None, seat: int | None = None) -> None:
        """Step through a finished round, by default the last, with the coach."""
        finished = [position for position in self._game.rounds if position.is_over]
        number = len(finished) if number is None else number
        if not 1 <= number <= len(finished):
            raise Refusal("Only a finished round can be reviewed.")
        seat = self._foot if seat is None else seat
        self._review = RoundReview(self._coach, finished[number - 1], number, seat)
        self._layer, self._lingering = "", False
        self.refresh()

    @action
    def judge_next(self, done: int) -> None:
        if self._review and done == len(self._review.judged):
            at_low_priority(self._review.judge_next)

    @action
    def show_decision(self, index: int) -> None:
        if self._review:
            self._review.go_to(index)

    @action
    def end_review(self) -> None:
        self._review = None

    @action
    def try_again(self) -> None:
        review = self._review
        if review and review.current and review.number == len(self._game.rounds):
            self._rewind(review.current.step)

    def _submit(self, move: haggis.Move, *, warn: bool) -> None:
        view = self.view
        advised = self._hint is not None and self._hint.move == move
        if warn and self.warnings and not advised:
            self._warning = at_low_priority(lambda: self._coach.warning(view, move))
            if self._warning:
                return
        super()._submit(move, warn=warn)

    def _changed(self) -> None:
        self._hint, self._advice, self._warning, self._review = None, "", None, None
        super()._changed()

    @traitlets.observe("selected")
    def _drop_advice(self, _change: Any) -> None:
        self._advice = ""
