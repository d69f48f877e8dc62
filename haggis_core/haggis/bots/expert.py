"""The bot that the master is measured against. Its play and its bets are frozen."""

from haggis_core.haggis.bots.base import BuiltIn, chance_for
from haggis_core.haggis.bots.search import Search
from haggis_core.haggis.round import View

BET_DEALS = 100
# With three players the imagined rounds are too sure. Their odds are tempered by this logistic fit.
THREE_PLAYER_SCALE, THREE_PLAYER_POWER = 0.87, 0.75
LITTLE_BET, BIG_BET = 0.55, 0.65


class Expert(BuiltIn):
    """Shortlists moves by plan, compares them on sampled deals, and solves endings exactly."""

    def _play(self, view: View, hand: int, table: int) -> int:
        return Search(view, chance_for(view, self.seed)).best()

    def _bet(self, view: View) -> int:
        return bet_for(first_out_chance(view, self.seed))


def first_out_chance(view: View, seed: int) -> float:
    """The chance of going out first among players of equal skill."""
    if view.exits:
        return float(view.out[0] == view.seat)
    share = Search(view, chance_for(view, seed)).first_out_share(BET_DEALS)
    if view.players == 2:
        return share
    first: float = THREE_PLAYER_SCALE * share**THREE_PLAYER_POWER
    later: float = (1 - share) ** THREE_PLAYER_POWER
    return first / (first + later)


def bet_for(chance: float) -> int:
    """A bet pays as much as it risks, so it needs better than even odds, with room for error."""
    return 30 if chance >= BIG_BET else 15 if chance >= LITTLE_BET else 0
