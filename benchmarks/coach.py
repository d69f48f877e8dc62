"""How far the coach can be believed. The figures depend on the seed, not on the machine.

    python -m benchmarks.coach endings [POSITIONS]
    python -m benchmarks.coach losses PLAYERS [MOVES [BEHIND]]
    python -m benchmarks.coach guesses PLAYERS [ROUNDS]

Positions come from rounds between beginner and club bots, which the networks never met.
With BEHIND, the mover trails by that much in a game to 250, and a move counts only if the coach
gives up on the game and grades it by points.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, count, islice
from multiprocessing import Pool
from statistics import fmean, median

from haggis_core import haggis
from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import BOMB, KEY_SHIFT, NUMBERS
from haggis_core.haggis.bots import solver
from haggis_core.haggis.bots.base import chance_for
from haggis_core.haggis.bots.coach import judging
from haggis_core.haggis.bots.master.position import holders
from haggis_core.haggis.bots.master.search import Search
from haggis_core.haggis.public import table_of

ENDING_CARDS, ENDING_HIDDEN = 12, 3  # so at most 165 deals fit the view
SERIOUS = ("mistake", "blunder")
EFFORT = 50
PLAYOUTS = 200
Decision = tuple[haggis.Round, haggis.Move]
Losses = tuple[float, float, float]  # as stated, with more effort, and played out


def decisions(players: int, number: int) -> list[Decision]:
    """Each choice in one round, with the move that was made."""
    levels = ["beginner", "club", "club"][:players]
    end = haggis.play_out(
        haggis.Round.deal(players, f"coach {number}", number % players), levels, False
    )
    found = ((end.at(step), event.move) for step, event in enumerate(end.log) if event.move)
    return [(now, move) for now, move in found if now.legal_moves()[1:] and not now.must_give]


def endings() -> Iterator[haggis.View]:
    """The first position in each round that is small enough."""
    for number in count():
        views = (now.view(now.to_act) for now, _ in decisions(2, number))
        yield from islice(filter(is_small, views), 1)


def is_small(view: haggis.View) -> bool:
    hidden = view.counts[1 - view.seat] - len(view.wilds[1 - view.seat])
    return sum(view.counts) <= ENDING_CARDS and hidden <= ENDING_HIDDEN


def true_losses(view: haggis.View, plays: list[int]) -> dict[int, float]:
    """Each play's mean result below the best one's, over every deal, each solved exactly."""
    other, unseen, solvers = 1 - view.seat, view.unseen.mask, cache(solver.Points)
    results = defaultdict(list)
    for cards in combinations(bits.each(unseen), view.counts[other] - len(view.wilds[other])):
        theirs = sum(cards) | view.wilds[other].mask
        position = (view.hand.mask, theirs, table_of(view), view.trick_points)
        for play in plays:
            results[play].append(solvers(bits.points(unseen & ~theirs)).after(play, position))
    best = max(map(fmean, results.values()))
    return {play: best - fmean(values) for play, values in results.items()}


def graded_ending(view: haggis.View) -> list[tuple[float, str]]:
    """For the truly best move and four others: the true loss and the grade."""
    plays = generate.highest(generate.plays(view.hand.mask, table_of(view))) + [0] * bool(
        view.table
    )
    losses = true_losses(view, plays)
    best = min(plays, key=losses.__getitem__)
    others = chance_for(view, "sample").sample(
        [p for p in plays if p != best], min(4, len(plays) - 1)
    )
    grades = {play: haggis.Coach().judge(view, haggis.Move(play)).grade for play in (best, *others)}
    return [(losses[play], grade) for play, grade in grades.items()]


def report_endings(positions: int = 150) -> None:
    with Pool() as pool:
        rows = [
            row for rows in pool.map(graded_ending, islice(endings(), positions), 1) for row in rows
        ]
    called = [loss for loss, grade in rows if grade in SERIOUS]
    costly = [grade in SERIOUS for loss, grade in rows if loss >= 15]
    print(f"{len(rows)} moves in {positions} endings")
    print(f"  of {len(called)} called a mistake, {sum(it < 1e-9 for it in called)} are best")
    print(f"  of {len(costly)} that lose 15 points or more, {sum(costly)} are called a mistake")


def played_out(view: haggis.View, made: int, best: int) -> float:
    """The gap when the policy plays every deal to its end, so that the critic has no say."""
    search, gaps = Search(view, chance_for(view, "playouts")), []
    for deal in search.deals(PLAYOUTS):
        ends = [
            next(it for _, it in search.line(deal, play) if holders(it.hands) == 1)
            for play in (best, made)
        ]
        better, worse = (search.stakes.worth(search.forecast(end), deal.bets) for end in ends)
        gaps.append(better.margin - worse.margin)
    return fmean(gaps)


def trailing(now: haggis.Round, behind: int) -> haggis.Round:
    totals = tuple(0 if seat == now.to_act else behind for seat in range(now.players))
    return now._with(totals=totals, target=250)


def checked_loss(players: int, behind: int, number: int) -> tuple[int, int, list[Losses]]:
    """Judge a round's moves in random order, until one is graded, and then judge that one again."""
    found, doubts = decisions(players, number), 0
    for judged, (now, move) in enumerate(random.Random(number).sample(found, len(found)), start=1):
        view = (trailing(now, behind) if behind else now).view(now.to_act)
        said = haggis.Coach().judge(view, move)
        doubts += bool(said.doubt)
        if said.grade and (not behind or said.reason.startswith(judging.ON_POINTS)):
            closer = judging.judge(view, move, seed=1, names=(), effort=EFFORT)
            whole = played_out(view, move.raw, said.best.raw)
            return judged, doubts, [(said.loss, closer.best_value - closer.value, whole)]
    return len(found), doubts, []


def report_losses(players: int, moves: int = 40, behind: int = 0) -> None:
    with Pool() as pool:
        judged, doubts, found = zip(
            *pool.map(partial(checked_loss, players, behind), range(moves), 1), strict=True
        )
    rows = [row for each in found for row in each]
    print(
        f"{players} players: of {sum(judged)} moves, {len(rows)} graded and {sum(doubts)} doubted"
    )
    for column, title in ((1, f"{EFFORT} times the effort"), (2, f"{PLAYOUTS} deals played out")):
        near = sum(abs(row[0] - row[column]) <= row[column] / 3 for row in rows)
        gap = median(abs(row[0] - row[column]) for row in rows)
        means = "means {:.1f} and {:.1f}".format(*(fmean(r[n] for r in rows) for n in (0, column)))
        print(f"  against {title}: {near} within a third, median gap {gap:.1f}, {means}")
        print(f"    {sum(row[column] <= 0 for row in rows)} lose nothing")


def guesses(players: int, number: int) -> list[tuple[bool, bool]]:
    """For each hint that rests on a pass or on the odds: whether on a pass, and whether true."""
    found = []
    for now, _ in decisions(players, number):
        hint = haggis.Coach().hint(now.view(now.to_act))
        if "so probably has" in hint.reason or "he chance that" in hint.reason:
            rivals = (
                hand.mask & NUMBERS for seat, hand in enumerate(now.hands) if seat != now.to_act
            )
            answers = (
                p for hand in rivals for p in generate.plays(hand, hint.move.raw >> KEY_SHIFT)
            )
            found.append(("passed on" in hint.reason, all(p >> KEY_SHIFT > BOMB for p in answers)))
    return found


def report_guesses(players: int, rounds: int = 60) -> None:
    with Pool() as pool:
        rows = [row for rows in pool.map(partial(guesses, players), range(rounds)) for row in rows]
    for title, cited in (("from a pass", True), ("from the odds alone", False)):
        right = [true for from_pass, true in rows if from_pass == cited]
        print(f"{players} players, no higher play, {title}: {sum(right)} of {len(right)} true")


if __name__ == "__main__":
    reports = {"endings": report_endings, "losses": report_losses, "guesses": report_guesses}
    reports[sys.argv[1]](*map(int, sys.argv[2:]))
