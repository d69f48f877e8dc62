"""Calibration of the coach's bet advice: its stated chances beside what then happens.

    python -m benchmarks.haggis_bets [PLAYERS [DEALS [FIRST]]]      # five minutes or more

One seat of each deal is advised before any card is played, and club bots then play the round.
"""

import sys
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import fmean

from haggis_core import haggis

Trial = tuple[float, bool]


def trial(players: int, number: int) -> Trial:
    dealt, seat = haggis.Round.deal(players, f"bets {number}"), number % players
    chance = haggis.Coach().bet_advice(dealt.view(seat)).chance
    return chance, haggis.play_out(dealt, ["club"] * players, bets=False).out[0] == seat


def report(title: str, fifths: list[list[Trial]]) -> None:
    print(f"{title}\n  deals  advised  happened    gap  (95% of chance gaps)")
    for trials in filter(None, fifths):
        advised, happened = (fmean(column) for column in zip(*trials, strict=True))
        noise = 1.96 * sqrt(advised * (1 - advised) / len(trials))
        gap = f"{100 * (happened - advised):+6.1f}  (±{100 * noise:.1f})"
        print(f"  {len(trials):5}  {advised:7.1%}  {happened:8.1%} {gap}")


def main(players: int = 2, deals: int = 2000, first: int = 0) -> None:
    with Pool() as pool:
        done = pool.map(partial(trial, players), range(first, first + deals), chunksize=10)
    trials = sorted(done, key=lambda t: t[0])
    by_range = [[t for t in trials if min(int(5 * t[0]), 4) == fifth] for fifth in range(5)]
    report(f"{players} players, by fifths of the range", by_range)
    report("By fifths of the deals", [trials[n * deals // 5 :][: deals // 5] for n in range(5)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
