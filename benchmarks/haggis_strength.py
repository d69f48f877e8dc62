"""Playing strength of the Haggis bots. The figures depend on the seed, not on the machine.

python -m benchmarks.haggis_strength            # every match: about an hour on two cores
python -m benchmarks.haggis_strength club       # the matches whose names start with "club"
"""

import sys
import time
from functools import partial
from multiprocessing import Pool
from statistics import fmean, median

from haggis_core import haggis
from haggis_core.haggis.bots.arena import interval, numbered_deal
from haggis_core.haggis.bots.master.stakes import win_chance
from haggis_core.haggis.bots.world import margin

SEED, MASTER_SEED = 2025, 2026  # nothing is fitted or tuned on these deals
MATCHES = {  # players, deals, bets
    "club-greedy": (["club", "greedy"], 500, False),
    "club-greedy-bets": (["club", "greedy"], 500, True),
    "club-beginner": (["club", "beginner"], 200, False),
    "expert-two": (["expert", "club"], 200, False),
    "expert-three": (["expert", "club", "club"], 100, False),
    "master-expert": (["master", "expert"], 120, False),
    "master-club": (["master", "club"], 300, False),
    "master-three": (["master", "expert", "expert"], 60, False),
}
GAMES = 30  # seeds, each played from both seats


class Timed(haggis.Bot):
    """Notes the CPU time of each move that has an alternative."""

    def __init__(self, level: str) -> None:
        self.inner, self.times = haggis.bot(level), list[float]()

    def choose(self, view: haggis.View) -> haggis.Move:
        start, move = time.process_time(), self.inner.choose(view)
        spent = time.process_time() - start
        self.times += [spent] * (len(view.legal_moves()) > 1)
        return move

    def bet(self, view: haggis.View) -> int:
        return self.inner.bet(view)


def mirrored(levels: list[str], bets: bool, number: int) -> tuple[float, float, list[float]]:
    """The first bot's margin and share of first outs from every seat of one deal, and its times."""
    seed = MASTER_SEED if levels[0] == "master" else SEED
    deal, first = numbered_deal(len(levels), seed, number), Timed(levels[0])
    margins, outs = [], []
    for seat in range(len(levels)):
        players = [*levels[1 : seat + 1], first, *levels[seat + 1 :]]
        end = haggis.play_out(deal, players, bets)
        margins.append(margin([score.total for score in end.scores()], seat))
        outs.append(end.out[0] == seat)
    return fmean(margins), fmean(outs), first.times


def match(name: str) -> None:
    levels, deals, bets = MATCHES[name]
    with Pool() as pool:
        margins, outs, times = zip(
            *pool.map(partial(mirrored, levels, bets), range(deals), 1), strict=True
        )
    times = [each for deal in times for each in deal]
    print(f"{name}: {deals * len(levels)} rounds")
    print(
        "  {:+.1f} ± {:.1f} points a round, first out {:.1%} ± {:.1%}".format(
            *interval(margins), *interval(outs)
        )
    )
    print(
        f"  {len(times)} moves: median {median(times):.2f} s, worst {max(times):.2f} s", flush=True
    )


def game(levels: list[str], seed: int) -> haggis.Game:
    now = haggis.Game(len(levels), 250, seed)
    while not (now := now.with_round(haggis.play_out(now.round, levels))).is_over:
        now = now.next_round()
    return now


def both_seats(number: int) -> float:
    seatings = ["master", "expert"], ["expert", "master"]
    return fmean(game(it, MASTER_SEED + number).winner == seat for seat, it in enumerate(seatings))


def whole_games() -> None:
    with Pool() as pool:
        won, error = interval(pool.map(both_seats, range(GAMES), 1))
    print(f"master-games: {2 * GAMES} games to 250 against expert, won {won:.1%} ± {error:.1%}")


def forecasts(players: int, games: int = 400) -> None:
    """The master's formula for the chance of a game, beside how games between club bots end."""
    with Pool() as pool:
        played = pool.map(partial(game, ["club"] * players), range(SEED, SEED + games))
    trials = [
        (win_chance(totals, 250, seat), each.winner == seat)
        for each in played
        for totals in each.history[:-1]
        for seat in range(players)
    ]
    fifths = ([it for it in trials if min(int(5 * it[0]), 4) == fifth] for fifth in range(5))
    pairs = ("{:.0%} → {:.0%}".format(*map(fmean, zip(*it, strict=True))) for it in fifths if it)
    print(f"forecasts, {players} players, {games} games:", ", ".join(pairs))


if __name__ == "__main__":
    runs = {name: partial(match, name) for name in MATCHES} | {"master-games": whole_games}
    runs |= {f"forecasts-{players}": partial(forecasts, players) for players in (2, 3)}
    for name, run in runs.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            run()
