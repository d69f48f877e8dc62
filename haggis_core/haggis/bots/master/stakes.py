"""What the end of a round is worth to one seat: in points, and towards winning the game."""

from collections.abc import Sequence
from math import exp, sqrt, tanh
from operator import add
from statistics import fmean
from typing import NamedTuple

from haggis_core.haggis.bots.master.mind import Ending
from haggis_core.haggis.bots.world import margin
from haggis_core.haggis.round import View
from haggis_core.haggis.scoring import bet_points

# By the number of players. With one round to go, a lead of SWING makes a win e times likelier, and
# the leader gains about PACE a round. docs/bots.md has how well these foretell real games.
SWING, PACE = {2: 74.0, 3: 30.0}, 45.0
USUAL_WIN, USUAL_LOSS = 60, 12  # the points of the first seat out, and of another
LEAST_SLOPE = 0.0004  # chance a point; in a game that is all but settled, points still count


class Worth(NamedTuple):
    """``score`` is what the master plays for: the chance, counted in points, or else the margin."""

    score: float
    margin: float
    chance: float  # of winning the game; 0 in a round that stands alone
    first_out: float


def mean(worths: Sequence[Worth]) -> Worth:
    return Worth(*map(fmean, zip(*worths, strict=True)))


def _share(totals: Sequence[float], seat: int, scale: float) -> float:
    top = max(totals)
    return exp((totals[seat] - top) / scale) / sum(exp((total - top) / scale) for total in totals)


def win_chance(totals: Sequence[float], target: int, seat: int, doubt: float = 0.0) -> float:
    """The chance of winning a game from these totals, which may be out by ``doubt`` points."""
    players, to_go = len(totals), target - max(totals)
    over = (1 + tanh((0.5 - to_go) / (doubt + 0.1))) / 2
    rounds = max(1.0, 0.5 + to_go / PACE)
    later = _share(totals, seat, SWING[players] * sqrt(rounds))
    return over * _share(totals, seat, 0.6 * doubt + 0.1) + (1 - over) * later


class Stakes:
    def __init__(self, view: View, *, for_points: bool = False) -> None:
        self._seat, self._totals = view.seat, view.totals
        self._target = 0 if for_points else view.target
        self._slope = self._usual_slope(view.players) if self._target else 0.0

    def _usual_slope(self, players: int) -> float:
        """The chance of the game that one point of margin usually brings in this round."""
        chances = []
        for first in range(players):
            gains = [USUAL_WIN if seat == first else USUAL_LOSS for seat in range(players)]
            chances.append(self._chance(gains, doubt=15.0))
        swing = (USUAL_WIN - USUAL_LOSS) * players / (players - 1)
        return margin(chances, self._seat) / swing

    def _chance(self, points: Sequence[float], doubt: float) -> float:
        totals = [total + more for total, more in zip(self._totals, points, strict=True)]
        return win_chance(totals, self._target, self._seat, doubt)

    def worth(self, endings: Sequence[Ending], bets: Sequence[int]) -> Worth:
        lead = chance = 0.0
        for ending in endings:
            points = ending.points
            if any(bets):
                points = list(map(add, points, bet_points(bets, ending.first)))
            lead += ending.chance * margin(points, self._seat)
            if self._target:
                chance += ending.chance * self._chance(points, ending.doubt)
        score = (chance + LEAST_SLOPE * lead) / (self._slope + LEAST_SLOPE)
        first_out = sum(ending.chance for ending in endings if ending.first == self._seat)
        return Worth(score, lead, chance, first_out)
