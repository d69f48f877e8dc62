"""The master's moves and bets."""

from haggis_core.haggis.bots.base import BuiltIn, chance_for
from haggis_core.haggis.bots.master.position import after, plus
from haggis_core.haggis.bots.master.search import Search
from haggis_core.haggis.bots.master.stakes import Worth, mean
from haggis_core.haggis.public import BETS
from haggis_core.haggis.round import View

BET_DEALS = 160
CAUTION = {0: 0.0, 15: 0.75, 30: 3.0}  # the points that a bet must gain, as its odds may be wrong


class Master(BuiltIn):
    """Reads the other hands from their play, and plays and bets to win the game."""

    def _play(self, view: View, hand: int, table: int) -> int:
        return Search(view, chance_for(view, self.seed)).best()

    def _bet(self, view: View) -> int:
        return best_bet(prospects(view, self.seed))

    def _standing(self, view: View, seat: int) -> int:
        return super()._standing(view, seat) + (view.totals[seat] if view.target else 0)


def prospects(view: View, seed: int) -> dict[int, Worth]:
    """What the round is worth to the seat as it stands (0), and with each bet that it may place."""
    search = Search(view, chance_for(view, seed))
    deals = search.deals(BET_DEALS)
    if view.must_give:  # the trick is over, and who takes it does not bear on going out
        deals = [after(deal._replace(pile=deal.pile._replace(passes=2)), 0) for deal in deals]
    forecasts = [search.forecast(deal) for deal in deals]
    worths = {}
    for amount in (0, *BETS) if view.can_bet(view.seat) else (0,):
        bets = plus(deals[0].bets, view.seat, amount)
        worths[amount] = mean([search.stakes.worth(endings, bets) for endings in forecasts])
    return worths


def best_bet(worths: dict[int, Worth]) -> int:
    return max(worths, key=lambda amount: worths[amount].score - CAUTION[amount])
