"""Bots against each other, on mirrored deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean, stdev
from typing import TYPE_CHECKING, TypeAlias

from haggis_core.errors import AmbiguousMove, IllegalMove, NotationError, Refusal
from haggis_core.haggis import display
from haggis_core.haggis.bots import Bot, bot
from haggis_core.haggis.bots.world import margin
from haggis_core.haggis.cards import checked_players
from haggis_core.haggis.combinations import PlayLike
from haggis_core.haggis.round import Round
from haggis_core.haggis.view import View

if TYPE_CHECKING:
    import pandas as pd

Player: TypeAlias = str | Bot | type[Bot] | Callable[[View], PlayLike]
MAX_DEALS = 100_000


class _Function(Bot):
    """A plain function from a view to a move, as a bot that never bets."""

    def __init__(self, function: Callable[[View], PlayLike]) -> None:
        self._function = function

    @property
    def name(self) -> str:
        return getattr(self._function, "__name__", "function")

    def choose(self, view: View) -> PlayLike:
        return self._function(view)


def as_bot(player: Player) -> Bot:
    if isinstance(player, str):
        return bot(player)
    if isinstance(player, Bot):
        return player
    if isinstance(player, type):
        return as_bot(player())
    if callable(player):
        return _Function(player)
    raise TypeError(f"A player is a bot's name, a Bot or a function of a view, not {player!r:.40}.")


def play_out(position: Round, players: Sequence[Player], bets: bool = True) -> Round:
    """Play a round to its end, one player a seat. Each may bet just before its first turn."""
    if len(players) != position.players:
        raise Refusal(f"This round needs {position.players} players, not {len(players)}.")
    bots, asked = [as_bot(player) for player in players], set()
    while not position.is_over:
        seat = position.to_act
        try:
            if bets and seat not in asked and position.can_bet(seat):
                position = position.bet(seat, bots[seat].bet(position.view(seat)))
            asked.add(seat)
            position = position.play(bots[seat].choose(position.view(seat)))
        except (AmbiguousMove, IllegalMove, NotationError) as error:
            table = position.table or "nothing"
            error.add_note(f"{bots[seat].name} held {position.hands[seat]}, with {table} to beat.")
            raise
    return position


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's results. Each ``_error`` is the half-width of a 95% confidence interval."""

    name: str
    margin: float  # points a round more than the average opponent
    margin_error: float
    first_out: float  # share of rounds
    first_out_error: float


@dataclass(frozen=True, slots=True, repr=False)
class Results:
    """A tournament's standings, in the order in which the players were given."""

    standings: tuple[Standing, ...]
    rounds: int

    def __getitem__(self, index: int) -> Standing:
        return self.standings[index]

    def to_frame(self) -> pd.DataFrame:
        columns = ["name", "margin", "margin_error", "first_out", "first_out_error"]
        return display.frame(columns, ([getattr(s, c) for c in columns] for s in self.standings))

    def _rows(self) -> list[tuple[str, str, str]]:
        return [
            (
                s.name,
                f"{s.margin:+.1f} ± {s.margin_error:.1f}",
                f"{s.first_out:.1%} ± {s.first_out_error:.1%}",
            )
            for s in self.standings
        ]

    def __repr__(self) -> str:
        return "\n".join("{}: {} points a round, first out {}".format(*r) for r in self._rows())

    def _repr_html_(self) -> str:
        heading = f"{self.rounds:,} rounds, with 95% confidence intervals"
        return display.table(heading, ["Bot", "Points a round", "First out"], self._rows())


def tournament(
    players: Sequence[Player],
    deals: int = 100,
    seed: int = 1,
    *,
    bets: bool = True,
    progress: bool = True,
) -> Results:
    """Play each deal once for every rotation of the seats, so that everyone gets every hand.

    >>> results = tournament(["club", "beginner"], deals=10, progress=False)
    >>> results.rounds, results[0].margin > 0
    (20, True)
    """
    if isinstance(players, str):
        raise TypeError("Give a list of two or three players, such as ['club', 'beginner'].")
    count = checked_players(len(players))
    if type(deals) is not int or not 1 <= deals <= MAX_DEALS:
        raise Refusal(f"A tournament has 1 to {MAX_DEALS:,} deals, not {deals!r:.30}.")
    bots = [as_bot(player) for player in players]
    numbers: Iterable[int] = range(deals)
    if progress:
        from tqdm.auto import tqdm

        numbers = tqdm(numbers, unit="deal")
    by_deal = [_mirror(Round.deal(count, f"{seed} deal {n}"), bots, bets) for n in numbers]
    standings = (
        Standing(
            player.name,
            *_interval([deal[index][0] for deal in by_deal]),
            *_interval([deal[index][1] for deal in by_deal]),
        )
        for index, player in enumerate(bots)
    )
    return Results(tuple(standings), deals * count)


def _mirror(deal: Round, bots: list[Bot], bets: bool) -> list[tuple[float, float]]:
    """Each bot's mean margin and share of first outs, over the rotations of one deal."""
    count = len(bots)
    ends = [play_out(deal, bots[turn:] + bots[:turn], bets) for turn in range(count)]
    totals = [[score.total for score in end.scores()] for end in ends]
    return [
        (
            fmean(margin(totals[turn], (index - turn) % count) for turn in range(count)),
            fmean(ends[turn].out[0] == (index - turn) % count for turn in range(count)),
        )
        for index in range(count)
    ]


def _interval(values: list[float]) -> tuple[float, float]:
    """Deals, not rounds, are the independent samples. Student's t widens a short tournament."""
    freedom = len(values) - 1
    if not freedom:
        return values[0], inf
    t = {1: 12.71, 2: 4.30, 3: 3.18}.get(freedom, 1.96 + 2.37 / freedom + 3.5 / freedom**2)
    return fmean(values), t * stdev(values) / sqrt(len(values))
