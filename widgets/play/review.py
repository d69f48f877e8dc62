"""A finished round, judged one decision at a time so that the page keeps answering."""

from collections.abc import Sequence

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots import advice
from haggis_core.haggis.bots.coach import BetAdvice, Judgement
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.play.game import GameInProgress
from widgets.play.second_try import SecondTry


class Review:
    """One seat's decisions in round ``number``, and the one on show. Closed, its number is 0."""

    def __init__(self, table: GameInProgress, second_try: SecondTry) -> None:
        self._table, self._second_try = table, second_try
        self.decisions: Sequence[Judgement] = ()  # each is judged when it is first read
        self.judged: list[Judgement] = []
        self.bet_advice: BetAdvice | None = None  # for the moment of the seat's bet, if it bet
        self.number = self.seat = self.index = 0
        table.listeners.append(self.close)

    @property
    def done(self) -> bool:
        return len(self.judged) == len(self.decisions)

    @property
    def current(self) -> Judgement | None:
        return self.judged[self.index] if self.judged else None

    @property
    def chance(self) -> str:
        """The coach's odds on the bet, in words."""
        return advice.odds(self.bet_advice.chance) if self.bet_advice else ""

    @action
    def open(self, number: int | None = None, seat: int | None = None) -> None:
        finished = [position for position in self._table.game.rounds if position.is_over]
        number = len(finished) if number is None else number
        if not 1 <= number <= len(finished):
            raise Refusal("Only a finished round can be reviewed.")
        seat = self._table.foot if seat is None else seat
        self.decisions = haggis.Coach().review(finished[number - 1], seat)
        self.number, self.seat, self.judged, self.index = number, seat, [], 0
        self.bet_advice = None
        self._table.show()
        self._table.show_score()

    @action
    def close(self) -> None:
        self.number, self.decisions, self.judged = 0, (), []

    @action
    def judge_next(self, done: int) -> None:
        if done == len(self.judged) and not self.done:
            self.judged.append(at_low_priority(lambda: self.decisions[done]))
            if self.done:
                self.bet_advice = at_low_priority(self._judge_bet)

    @action
    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.judged) - 1))

    @action
    def try_again(self) -> None:
        if self.current and self.number == len(self._table.game.rounds):
            self._second_try.begin(self.current.step)

    def _judge_bet(self) -> BetAdvice | None:
        played = self._table.game.rounds[self.number - 1]
        for step, event in enumerate(played.log):
            if event.seat == self.seat and event.move is None:
                return haggis.Coach().bet_advice(played.at(step).view(self.seat))
        return None
