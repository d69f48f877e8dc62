"""Calibration of the coach's bet advice: its stated chances beside what then happens.

    python -m benchmarks.haggis_bets [PLAYERS [DEALS [SIFTED]]]

One seat of each deal is advised before any card is played. The round is then played twice, by
equal players: the master's policy without its search, and club bots. Hands that are advised at
over 80% are rare with three players, so more are sifted out of the deals up to SIFTED.
"""

import sys
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import fmean

from haggis_core import haggis
from haggis_core.haggis.bots.base import chance_for
from haggis_core.haggis.bots.master.beliefs import position_of
from haggis_core.haggis.bots.master.search import Search

Trial = tuple[float, bool]
PLAYED_BY = ("the policy", "club bots")
STRONG = 0.8
GLANCE, PROMISING = 8, 0.68  # deals for a first guess at a hand, and what it must then reach


def trial(players: int, number: int) -> tuple[Trial, Trial]:
    dealt, seat = haggis.Round.deal(players, f"bets {number}"), number % players
    chance = haggis.Coach().bet_advice(dealt.view(seat)).chance
    search = Search(dealt.view(0), chance_for(dealt.view(0), 0))
    real = position_of(dealt, [hand.mask for hand in dealt.hands], dealt.haggis.mask)
    line = search.line(real, search.shortlist()[0].play)
    first = next(now.first for _, now in line if now.first >= 0)
    by_club = haggis.play_out(dealt, ["club"] * players, bets=False).out[0]
    return (chance, first == seat), (chance, by_club == seat)


def strong_trial(players: int, number: int) -> tuple[Trial, Trial] | None:
    """The sieve sees only the seat's view, so it cannot favour hands that go on to win."""
    view = haggis.Round.deal(players, f"bets {number}").view(number % players)
    search = Search(view, chance_for(view, "glance"))
    endings = (it for _ in range(GLANCE) for it in search.forecast(search.beliefs.any_deal()))
    if sum(it.chance for it in endings if it.first == view.seat) < PROMISING * GLANCE:
        return None
    found = trial(players, number)
    return found if found[0][0] >= STRONG else None


def report(title: str, fifths: list[list[Trial]]) -> None:
    if not any(fifths):
        return
    print(f"{title}\n  deals  advised  happened    gap  (95% of chance gaps)")
    for trials in filter(None, fifths):
        advised, happened = (fmean(column) for column in zip(*trials, strict=True))
        noise = 1.96 * sqrt(advised * (1 - advised) / len(trials))
        gap = f"{100 * (happened - advised):+6.1f}  (±{100 * noise:.1f})"
        print(f"  {len(trials):5}  {advised:7.1%}  {happened:8.1%} {gap}")


def main(players: int = 2, deals: int = 4000, sifted: int = 0) -> None:
    with Pool() as pool:
        done = pool.map(partial(trial, players), range(deals), chunksize=10)
        more = pool.map(partial(strong_trial, players), range(deals, sifted), chunksize=100)
    for column, who in enumerate(PLAYED_BY):
        trials = [pair[column] for pair in sorted(done)]
        by_range = [[t for t in trials if min(int(5 * t[0]), 4) == fifth] for fifth in range(5)]
        report(f"{players} players, played by {who}, by fifths of the range", by_range)
        by_deals = [trials[n * deals // 5 :][: deals // 5] for n in range(5)]
        report("By fifths of the deals", by_deals)
        if more:
            strong = by_range[-1] + [pair[column] for pair in more if pair]
            report(f"Played by {who}, the top fifth of the range in {sifted} deals", [strong])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
