"""Rounds played until someone reaches the target."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from haggis_core.errors import IllegalMove, Refusal
from haggis_core.haggis import display
from haggis_core.haggis.cards import checked_players
from haggis_core.haggis.combinations import PlayLike
from haggis_core.haggis.round import Round
from haggis_core.haggis.view import checked_seat

if TYPE_CHECKING:
    import pandas as pd

MAX_TARGET = 10_000


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Game:
    """A game at one moment. Like a round it never changes: each action returns a new game.

    >>> game = Game(players=3, target=250, seed=1)
    >>> game.dealer, game.round.to_act, game.totals
    (2, 0, (0, 0, 0))
    """

    players: int
    target: int
    seed: int
    tournament: bool
    rounds: tuple[Round, ...]  # the last is the current one, finished or not
    dealers: tuple[int, ...]  # of each round

    def __init__(
        self,
        players: int = 2,
        target: int = 250,
        seed: int = 1,
        tournament: bool = False,
        dealer: int | None = None,
    ) -> None:
        """Deal the first round. Unless a ``dealer`` is named the last seat deals, so 0 leads."""
        checked_players(players)
        if type(target) is not int or not 1 <= target <= MAX_TARGET:
            raise Refusal(
                f"The target is a whole number from 1 to {MAX_TARGET:,}, not {target!r:.30}."
            )
        dealer = players - 1 if dealer is None else checked_seat(dealer, players)
        first = Round.deal(players, seed, (dealer + 1) % players, tournament)
        self._set(players=players, target=target, seed=seed, tournament=first.tournament)
        self._set(rounds=(first,), dealers=(dealer,))

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def dealer(self) -> int:
        return self.dealers[-1]

    @property
    def history(self) -> tuple[tuple[int, ...], ...]:
        """The running totals after each finished round."""
        by_round = ([score.total for score in r.scores()] for r in self.rounds if r.is_over)
        by_seat = (accumulate(points) for points in zip(*by_round, strict=True))
        return tuple(zip(*by_seat, strict=True))

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points from finished rounds."""
        history = self.history
        return history[-1] if history else (0,) * self.players

    @property
    def winner(self) -> int | None:
        totals = self.totals
        best = max(totals)
        return totals.index(best) if best >= self.target and totals.count(best) == 1 else None

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    def play(self, move: PlayLike) -> Game:
        return self.with_round(self.round.play(move))

    def bet(self, seat: int, amount: int) -> Game:
        return self.with_round(self.round.bet(seat, amount))

    def with_round(self, round_: Round) -> Game:
        """Put another state, or another deal, in place of the current round."""
        wanted = (self.players, self.round.leader, self.tournament)
        if (round_.players, round_.leader, round_.tournament) != wanted:
            raise Refusal(
                "This game's round needs players={}, leader={} and tournament={}.".format(*wanted)
            )
        return copy(self)._set(rounds=(*self.rounds[:-1], round_))

    def next_round(self) -> Game:
        """Deal again. The cards depend only on the seed and the round's number."""
        if not self.round.is_over:
            raise IllegalMove("This round is not finished yet; play it out.", "haggis.out.end")
        if self.is_over:
            raise IllegalMove("The game is over; start a new one.", "haggis.game.end")
        totals = self.totals
        most, fewest = max(totals), min(totals)
        dealer = totals.index(most) if totals.count(most) == 1 else self.round.out[0]
        leader = totals.index(fewest) if totals.count(fewest) == 1 else (dealer + 1) % self.players
        seed = f"{self.seed} round {len(self.rounds) + 1}"
        dealt = Round.deal(self.players, seed, leader, self.tournament)
        return copy(self)._set(rounds=(*self.rounds, dealt), dealers=(*self.dealers, dealer))

    def to_frame(self) -> pd.DataFrame:
        """One row for each seat in each finished round: its points and its running total."""
        rows = [
            [number, score.seat, score.total, totals[score.seat]]
            for number, totals in enumerate(self.history, start=1)
            for score in self.rounds[number - 1].scores()
        ]
        return display.frame(["round", "seat", "points", "total"], rows)

    def _set(self, **fields: object) -> Game:
        """Fill in a game that nobody else has seen yet."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)
        return self

    def __repr__(self) -> str:
        return f"<Game to {self.target}, round {len(self.rounds)}: {self.totals}>"

    def _repr_html_(self) -> str:
        return display.game(self)
