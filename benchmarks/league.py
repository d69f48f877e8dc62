"""A class's league from a folder, against the same rounds by `tournament` in one process.

python -m benchmarks.league          # 30 bots, 20 deals a pair: 17,400 rounds, twice
python -m benchmarks.league 8 5      # 8 bots, 5 deals
"""

import os
import runpy
import sys
import tempfile
import time
from itertools import combinations
from math import isclose
from pathlib import Path

from haggis_core import haggis
from haggis_host.league import run_folder

# Copies of one bot would all play the same rounds, and find every plan in a cache. So each of these
# thinks as `club` does, and then makes another move on one turn in eight.
HAND_IN = """import zlib

from haggis_core import haggis

club, other = haggis.bot("club"), haggis.bot("beginner", {number})
bet = club.bet


def choose(view):
    move = club.choose(view)
    whim = zlib.crc32(str(view.hand.mask * (1009 + {number})).encode()) % 8 == 0
    return other.choose(view) if whim else move
"""


class Entry(haggis.Bot):
    def __init__(self, path):
        self._names = runpy.run_path(str(path))

    def choose(self, view):
        return self._names["choose"](view)

    def bet(self, view):
        return self._names["bet"](view)


def timed(label, rounds, work):
    """CPU time counts the bots' processes too, except on Windows."""
    start, before = time.perf_counter(), os.times()
    result = work()
    wall, after = time.perf_counter() - start, os.times()
    own, others = sum(after[:2]) - sum(before[:2]), sum(after[2:4]) - sum(before[2:4])
    print(
        f"{label}: {wall:.1f} s wall, {own + others:.1f} s CPU ({own:.1f} s in this process), "
        f"{1000 * (own + others) / rounds:.1f} ms CPU a round",
        flush=True,
    )
    return result


def main(bots=30, deals=20):
    names = [f"bot{number:02}" for number in range(bots)]
    pairs = list(combinations(names, 2))
    rounds = 2 * deals * len(pairs)
    print(f"{bots} bots, {deals} deals a pair, {rounds:,} rounds, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        entries = {}
        for number, name in enumerate(names):
            path = Path(folder, f"{name}.py")
            path.write_text(HAND_IN.format(number=number), encoding="utf-8")
            entries[name] = Entry(path)
        progress = sys.stderr.isatty()
        league = timed("League", rounds, lambda: run_folder(folder, deals, progress=progress))

    def match(pair):
        return haggis.tournament([entries[name] for name in pair], deals, progress=False)

    matches = timed("Baseline", rounds, lambda: list(map(match, pairs)))
    assert not league.forfeits, league.forfeits[0]
    table = league.cross_table()
    for pair, results in zip(pairs, matches, strict=True):
        assert isclose(table.loc[pair], results[0].margin, abs_tol=1e-9), pair
    print(f"All {len(pairs)} pairs have the same margin in both.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
