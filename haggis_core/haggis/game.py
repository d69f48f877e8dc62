"""Rounds played until someone reaches the target."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from haggis_core.errors import IllegalMove, Refusal
from haggis_core.haggis import display
from haggis_core.haggis.cards import PlayLike
from haggis_core.haggis.notation import as_given
from haggis_core.haggis.round import Round, shuffled
from haggis_core.haggis.rules import State, TableRules

MAX_TARGET = 10_000


@dataclass(frozen=True, init=False, repr=False)
class Game(State):
    """A game at one moment. Like a round it never changes: each action returns a new game.

    >>> game = Game(players=3, target=250, seed=1)
    >>> game.dealer, game.round.to_act, game.totals
    (2, 0, (0, 0, 0))
    """

    target: int
    seed: int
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
        """Deal round 1, by default from the last seat. Raises `Refusal` for a bad argument."""
        rules = TableRules(players, bool(tournament))
        if type(target) is not int or not 1 <= target <= MAX_TARGET:
            limits = f"from 1 to {MAX_TARGET:,}"
            raise Refusal(f"The target is a whole number {limits}, not {as_given(target)}.")
        dealer = players - 1 if dealer is None else rules.checked_seat(dealer)
        first = shuffled(rules, seed, leader=(dealer + 1) % players)
        first = first._with(totals=(0,) * players, target=target)
        vars(self).update(rules=rules, target=target, seed=seed, rounds=(first,), dealers=(dealer,))

    @property
    def round(self) -> Round:
        """The current round, finished or not."""
        return self.rounds[-1]

    @property
    def dealer(self) -> int:
        """The seat that dealt the current round."""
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
        carried = self.round.totals
        if not self.round.is_over:
            return carried
        return tuple(carried[score.seat] + score.total for score in self.round.scores())

    @property
    def winner(self) -> int | None:
        """The seat that alone has most points, once they reach the target."""
        totals = self.totals
        best = max(totals)
        return totals.index(best) if best >= self.target and totals.count(best) == 1 else None

    @property
    def is_over(self) -> bool:
        """Whether there is a winner."""
        return self.winner is not None

    def play(self, move: PlayLike) -> Game:
        """Make a move in the current round. Raises as `Round.play` does."""
        return self.with_round(self.round.play(move))

    def bet(self, seat: int, amount: int) -> Game:
        """Bet in the current round. Raises as `Round.bet` does."""
        return self.with_round(self.round.bet(seat, amount))

    def with_round(self, round_: Round) -> Game:
        """Replace the current round. Raises `Refusal` if its rules or its leader differ."""
        if (round_.rules, round_.leader) != (self.rules, self.round.leader):
            wanted = f"players={self.players}, leader={self.round.leader}"
            raise Refusal(f"This game's round needs {wanted} and tournament={self.tournament}.")
        placed = round_._with(totals=self.round.totals, target=self.target)
        return self._with(rounds=(*self.rounds[:-1], placed))

    def at(self, number: int, step: int = 0) -> Game:
        """The game at a step of a round; the first round is 1. Raises `Refusal` outside it."""
        if type(number) is not int or not 1 <= number <= len(self.rounds):
            raise Refusal(f"This game has rounds 1 to {len(self.rounds)}, not {as_given(number)}.")
        rounds = (*self.rounds[: number - 1], self.rounds[number - 1].at(step))
        return self._with(rounds=rounds, dealers=self.dealers[:number])

    def next_round(self) -> Game:
        """Deal by the seed and the round's number. Raises `IllegalMove` if no deal is due."""
        if not self.round.is_over:
            raise IllegalMove("This round is not finished yet; play it out.", "haggis.out.end")
        if self.is_over:
            raise IllegalMove("The game is over; start a new one.", "haggis.game.end")
        totals = self.totals
        most, fewest = max(totals), min(totals)
        dealer = totals.index(most) if totals.count(most) == 1 else self.round.out[0]
        leader = totals.index(fewest) if totals.count(fewest) == 1 else (dealer + 1) % self.players
        seed = f"{self.seed} round {len(self.rounds) + 1}"
        dealt = shuffled(self.rules, seed, leader)._with(totals=totals, target=self.target)
        return self._with(rounds=(*self.rounds, dealt), dealers=(*self.dealers, dealer))

    def to_frame(self) -> display.DataFrame:
        """One row for each seat in each finished round: its points and its running total."""
        rows = [
            [number, score.seat, score.total, totals[score.seat]]
            for number, totals in enumerate(self.history, start=1)
            for score in self.rounds[number - 1].scores()
        ]
        return display.frame(["round", "seat", "points", "total"], rows)

    def __repr__(self) -> str:
        return f"<Game to {self.target}, round {len(self.rounds)}: {self.totals}>"

    def _repr_html_(self) -> str:
        result = f"; seat {self.winner} has won" if self.is_over else ""
        heading = f"A game to {self.target}, in round {len(self.rounds)}{result}."
        headers = ["After round", *(f"Seat {seat}" for seat in range(self.players))]
        rows = [[number, *totals] for number, totals in enumerate(self.history, start=1)]
        return display.table(heading, headers, rows) if rows else display.note(heading)
