"""A finished round, judged one decision at a time so that the page keeps answering."""

import re
from contextlib import suppress
from functools import reduce

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots import coach
from haggis_core.haggis.bots.coach.betting import Wager, wager
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.play.game import GameInProgress
from widgets.play.second_try import SecondTry
from widgets.play.verdicts import Verdicts

BET = -1  # the index of the bet, which is listed before the moves


class Review:
    """One seat's decisions in round ``number``, and the one on show. Closed, its number is 0."""

    def __init__(self, table: GameInProgress, second_try: SecondTry, verdicts: Verdicts) -> None:
        self._table, self._second_try, self._verdicts = table, second_try, verdicts
        self.decisions: coach.Review | tuple[()] = ()
        self.bet: Wager | None = None  # at the seat's last chance to bet
        self.number = self.seat = self.index = 0
        self._ahead: coach.Judgement | None = None  # on show before the earlier ones are judged
        self.watched = 0  # moves of the better line that lie on the table
        table.listeners.append(self.close)

    @property
    def judged(self) -> list[coach.Judgement]:
        return self.decisions.so_far if self.decisions else []

    @property
    def done(self) -> bool:
        return len(self.judged) == len(self.decisions)

    @property
    def first_index(self) -> int:
        return BET if self.bet else 0

    @property
    def is_at_bet(self) -> bool:
        return self.index == BET

    @property
    def current(self) -> coach.Judgement | None:
        has_move = self.judged and not self.is_at_bet
        return self._ahead or (self.judged[self.index] if has_move else None)

    @property
    def position(self) -> haggis.Round:
        """Before the decision on show, or part of the way through the better line."""
        now = self.current
        if now and now.guess and self.watched:
            return reduce(haggis.Round.apply, now.line[: self.watched], now.guess)
        return self._played.at(self._step)

    @property
    def bet_came_late(self) -> bool:
        """Whether another seat had bet or moved by then, so that the odds had changed."""
        before = self._played.log[: self.bet.step] if self.bet else ()
        return any(event.seat != self.seat for event in before)

    @action
    def open(
        self, number: int | None = None, seat: int | None = None, step: int = 0, bet: bool = False
    ) -> None:
        """It opens at the ``bet``, at the first move from ``step`` on, or at the last judged."""
        finished = [position for position in self._table.game.rounds if position.is_over]
        number = len(finished) if number is None else number
        if not 1 <= number <= len(finished):
            raise Refusal("Only a finished round can be reviewed.")
        seat = self._table.foot if seat is None else seat
        self.decisions = self._verdicts.of(finished[number - 1], seat)
        self.number, self.seat = number, seat
        self.bet = at_low_priority(lambda: wager(self._played, self.seat, haggis.Coach().seed))
        self.go_to(BET if bet else sum(each.step < step for each in self.judged))
        self._table.show()
        self._table.show_score()

    @property
    def place(self) -> str:
        """The round, the seat and the decision, for the address."""
        return f"{self.number}-{self.seat}-{self.index + 1}"

    def return_to(self, place: str) -> None:
        """After a reload. A place that this browser's game does not have is passed over."""
        if found := re.fullmatch(r"(\d{1,4})-(\d)-(\d{1,3})", place):
            number, seat, decision = map(int, found.groups())
            with suppress(Refusal):
                self.open(number, seat, bet=not decision)
                if self.decisions and 1 <= decision <= len(self.decisions):
                    self.index = decision - 1
                    self._ahead = self._verdicts.judge(self.decisions, self.index)

    @action
    def close(self) -> None:
        self.number, self.decisions, self._ahead = 0, (), None

    @action
    def judge_next(self, done: int) -> None:
        if self.decisions:
            self._verdicts.judge_next([self.decisions], done)

    @action
    def go_to(self, index: int) -> None:
        last = max(len(self.judged) - 1, 0)
        self.index, self.watched = max(self.first_index, min(index, last)), 0
        self._ahead = None

    @action
    def watch(self, moves: int) -> None:
        self.watched = max(0, min(moves, len(self.current.line))) if self.current else 0

    @action
    def try_again(self) -> None:
        if self.number and (self.current or self.is_at_bet):
            self._second_try.begin(self.number, self._step)

    @property
    def _step(self) -> int:
        decision = self.bet if self.is_at_bet else self.current
        return decision.step if decision else 0

    @property
    def _played(self) -> haggis.Round:
        return self._table.game.rounds[self.number - 1]
