"""Does trading pay, and does knowing more rules? Ten players, in two teams of five.

Each figure is the mean, over the games, of a team's mean score (0 for an eliminated player), with
a 95% confidence interval. The teams swap seats from one game to the next.
"""

import argparse
import statistics
from collections.abc import Callable

from haggis_core import haggle
from haggis_core.haggle.market import Bundle, Market, TradingBot, play_out

PLAYERS = 10
ROUNDS = 20
WELL_READ = 10  # rule cards, against the usual two

Contest = Callable[[int, set[int]], Market]


def against_abstainers(seed: int, team: set[int]) -> Market:
    """The others never trade, but do choose what to hand in."""
    market = Market.start(PLAYERS, seed=seed)
    bot = TradingBot(seed)
    market = market.replay(bot.hand_in(market.view(s)) for s in range(PLAYERS) if s not in team)
    return play_out(market, dict.fromkeys(sorted(team), bot), ROUNDS)


def knowing_more(trades_rules: bool) -> Contest:
    """Everybody trades, but the team starts with more rule cards."""

    def contest(seed: int, team: set[int]) -> Market:
        few, many = (haggle.deal(PLAYERS, seed, rule_cards=n) for n in (2, WELL_READ))
        envelopes = [(many if seat in team else few)[seat] for seat in range(PLAYERS)]
        market = Market.from_hands({e.name: Bundle(e.cards, e.rules) for e in envelopes}, seed=seed)
        bots = dict.fromkeys(range(PLAYERS), TradingBot(seed, trades_rules))
        return play_out(market, bots, ROUNDS)

    return contest


def measure(contest: Contest, games: int) -> tuple[list[float], list[float]]:
    """The team's mean score and the others', game by game."""
    ours, theirs = [], []
    for seed in range(games):
        team = set(range(seed % 2, PLAYERS, 2))
        totals = [score.total or 0 for score in contest(seed, team).score().values()]
        ours.append(statistics.fmean(totals[seat] for seat in team))
        theirs.append(statistics.fmean(t for seat, t in enumerate(totals) if seat not in team))
    return ours, theirs


def interval(values: list[float]) -> str:
    """A mean, and the half width of its 95% confidence interval."""
    half = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):5.1f} ± {half:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    contests = {
        "traders against players who never trade": against_abstainers,
        f"{WELL_READ} rules against 2, trading colours only": knowing_more(trades_rules=False),
        f"{WELL_READ} rules against 2, trading rules too": knowing_more(trades_rules=True),
    }
    for title, contest in contests.items():
        ours, theirs = measure(contest, games)
        leads = [a - b for a, b in zip(ours, theirs, strict=True)]
        print(
            f"{title}: {interval(ours)} against {interval(theirs)}; lead {interval(leads)}; "
            f"ahead in {sum(lead > 0 for lead in leads)} of {games} games",
            flush=True,
        )


if __name__ == "__main__":
    main()
