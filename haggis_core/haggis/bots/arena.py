"""Bots against each other, on mirrored deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass, fields
from math import inf, sqrt
from statistics import fmean, stdev
from typing import TypeAlias

from haggis_core.errors import AmbiguousMove, IllegalMove, NotationError, Refusal
from haggis_core.haggis import display
from haggis_core.haggis.bots import Bot, bot
from haggis_core.haggis.bots.world import margin
from haggis_core.haggis.cards import PlayLike
from haggis_core.haggis.notation import as_given
from haggis_core.haggis.round import Round, View
from haggis_core.haggis.rules import TableRules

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
    """The player as a `Bot`. Raises `Refusal` for an unknown name, `TypeError` for a non-player."""
    if isinstance(player, str):
        return bot(player)
    if isinstance(player, Bot):
        return player
    if isinstance(player, type):
        return as_bot(player())
    if callable(player):
        return _Function(player)
    given = as_given(player)
    raise TypeError(f"A player is a bot's name, a Bot or a function of a view, not {given}.")


def play_out(position: Round, players: Sequence[Player], bets: bool = True) -> Round:
    """Play a round to its end, one player a seat. Each may bet just before its first turn.

    Raises `Refusal` for the wrong number of players, and as `as_bot` and `Round.play` do.
    """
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

    def to_frame(self) -> display.DataFrame:
        """One row for each player."""
        columns = [field.name for field in fields(Standing)]
        return display.frame(columns, map(astuple, self.standings))

    def _rows(self) -> list[tuple[str, str, str]]:
        rows = []
        for each in self.standings:
            points = f"{each.margin:+.1f} ± {each.margin_error:.1f}"
            rows.append((each.name, points, f"{each.first_out:.1%} ± {each.first_out_error:.1%}"))
        return rows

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

    Raises `Refusal` for a bad number of players or deals, and as `play_out` does.

    >>> results = tournament(["club", "beginner"], deals=10, progress=False)
    >>> results.rounds, results[0].margin > 0
    (20, True)
    """
    if isinstance(players, str):
        raise TypeError("Give a list of two or three players, such as ['club', 'beginner'].")
    count = TableRules(len(players)).players
    check_deals(deals, "tournament")
    bots = [as_bot(player) for player in players]
    numbers: Iterable[int] = range(deals)
    if progress:
        from tqdm.auto import tqdm

        numbers = tqdm(numbers, unit="deal")
    dealt = (numbered_deal(count, seed, n) for n in numbers)
    by_deal = [_play_rotations(deal, bots, bets) for deal in dealt]
    standings = []
    for player, outcomes in zip(bots, zip(*by_deal, strict=True), strict=True):
        margins, first_outs = zip(*outcomes, strict=True)
        standings.append(Standing(player.name, *interval(margins), *interval(first_outs)))
    return Results(tuple(standings), deals * count)


def check_deals(deals: int, contest: str) -> None:
    if type(deals) is not int or not 1 <= deals <= MAX_DEALS:
        raise Refusal(f"A {contest} has 1 to {MAX_DEALS:,} deals, not {as_given(deals)}.")


def numbered_deal(players: int, seed: int, index: int) -> Round:
    """The same cards in a tournament and in a league."""
    return Round.deal(players, f"{seed} deal {index}")


def _play_rotations(deal: Round, bots: list[Bot], bets: bool) -> list[tuple[float, float]]:
    """Each bot's mean margin and share of first outs, over the rotations of one deal."""
    ends = [play_out(deal, bots[turn:] + bots[:turn], bets) for turn in range(len(bots))]
    totals = [[score.total for score in end.scores()] for end in ends]
    results = []
    for index in range(len(bots)):
        seats = [(index - turn) % len(bots) for turn in range(len(bots))]
        first_outs = [end.out[0] == seat for end, seat in zip(ends, seats, strict=True)]
        results.append((fmean(map(margin, totals, seats)), fmean(first_outs)))
    return results


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean and its 95% half-width, by Student's t. Deals, not rounds, are the samples."""
    freedom = len(values) - 1
    if not freedom:
        return values[0], inf
    t = {1: 12.71, 2: 4.30, 3: 3.18}.get(freedom, 1.96 + 2.37 / freedom + 3.5 / freedom**2)
    return fmean(values), t * stdev(values) / sqrt(len(values))
