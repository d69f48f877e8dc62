"""One turn in each of many rounds: the options, the choice, and what the critic makes of them.

An *outlook* has a row for each seat that could go out next. The row holds that chance, and then
each seat's remaining points multiplied by it. So outlooks can be averaged like plain numbers.
"""

import numpy as np

from haggis_core.haggis.bits import WILDS
from haggis_core.haggis.bots.master.features import POINTS
from haggis_core.haggis.bots.master.moves import candidates
from haggis_core.haggis.bots.master.position import NOBODY, Pile, Position, after, holders, plus
from haggis_core.haggis.bots.master.tells import Tells, told
from scripts.train_master.batches import Moment, drawn
from scripts.train_master.network import Array

MOST_PLAYS = 400
SHORTLIST = 5  # the policy's four favourites, and one other play
TEMPERATURE = 1.0  # points by which a play that is chosen e times less often is worse
WHIMS = 0.06  # the share of moves drawn evenly from the shortlist, so that the critic sees errors
TRACE = 0.85


def set_seed(number: int) -> None:
    np.random.seed(number)


def dealt(players: int, deck: int) -> Moment:
    hands, silent, leader = (0, 0, 0), Tells(0, 0, 0, 0), np.random.randint(players)
    for seat in range(players):
        cards = drawn(deck, 14)
        hands, deck = plus(hands, seat, cards | WILDS), deck ^ cards
    pile = Pile(0, 0, leader, leader, 0)
    position = Position(players, leader, hands, deck, (0, 0, 0), pile, NOBODY, (0, 0, 0))
    return Moment(position, (silent, silent, silent))


def deal(moments: list[Moment], players: int, deck: int, rounds: int) -> None:
    moments.clear()
    for _ in range(rounds):
        moments.append(dealt(players, deck))


def options(moments: list[Moment], at: Array) -> tuple[Array, Array]:
    plays, counts = np.empty((len(at), MOST_PLAYS), np.int64), np.zeros(len(at), np.int64)
    for group in range(len(at)):
        position = moments[at[group]].position
        for play in candidates(position.hands[position.seat], position.pile.table)[:MOST_PLAYS]:
            plays[group, counts[group]] = play
            counts[group] += 1
    return plays, counts


def shortlist(plays: Array, counts: Array, out: Array) -> tuple[Array, Array, Array]:
    """The plays kept, how likely the policy is to make each, and the chance of going out first."""
    kept, liking = np.zeros((len(counts), SHORTLIST), np.int64), np.zeros((len(counts), SHORTLIST))
    hopes, start = np.zeros(len(counts)), 0
    for group in range(len(counts)):
        count = counts[group]
        scores = out[start : start + count, 0] * POINTS / TEMPERATURE
        order = np.argsort(-scores)
        if count > SHORTLIST:
            order[SHORTLIST - 1] = order[np.random.randint(SHORTLIST - 1, count)]
        for place in range(min(count, SHORTLIST)):
            kept[group, place] = plays[group, order[place]]
            liking[group, place] = np.exp(scores[order[place]] - scores[order[0]])
        hopes[group] = 1 / (1 + np.exp(-out[start + order[0], 1]))
        start += count
    return kept, liking, hopes


def place_bets(moments: list[Moment], at: Array, hopes: Array) -> None:
    """Seats that may still bet do so, on a rough guess at their chance."""
    for group in range(len(at)):
        (players, seat, hands, haggis, bets, pile, first, banked), tells = moments[at[group]]
        if hands[seat].bit_count() == 17 and not bets[seat] and first == NOBODY:
            hope = hopes[group] + np.random.normal(0, 0.1)
            bets = plus(bets, seat, 30 if hope > 0.62 else 15 if hope > 0.52 else 0)
            position = Position(players, seat, hands, haggis, bets, pile, first, banked)
            moments[at[group]] = Moment(position, tells)


def expand(moments: list[Moment], at: Array, plays: Array, counts: Array) -> None:
    """Append the moment after each play."""
    for group in range(len(at)):
        position, (a, b, c) = moments[at[group]]
        seat, table = position.seat, position.pile.table
        for play in plays[group, : counts[group]]:
            tells = (
                told(a, table, play) if seat == 0 else a,
                told(b, table, play) if seat == 1 else b,
                told(c, table, play) if seat == 2 else c,
            )
            moments.append(Moment(after(position, play), tells))


def read_outlook(outlook: Array, position: Position, out: Array) -> None:
    """Fill in the outlook that the critic's outputs stand for."""
    players, total = position.players, 0.0
    for turn in range(players):
        if position.hands[(position.seat + turn) % players]:
            total += np.exp(np.float64(out[turn * (players + 1)]))
    for turn in range(players):
        seat, base = (position.seat + turn) % players, turn * (players + 1)
        held = position.hands[seat] > 0 and holders(position.hands) > 1
        chance = outlook[seat, 0] = np.exp(np.float64(out[base])) / total if held else 0.0
        for other in range(players):
            points = out[base + 1 + other] * POINTS
            outlook[seat, 1 + (position.seat + other) % players] = chance * points


def step_back(outlook: Array, before: Position, later: Position) -> None:
    """Turn the outlook after a move into the outlook before it."""
    players, mover = before.players, before.seat
    if not later.hands[mover]:
        for seat in range(players):
            if seat != mover:
                for column in range(players + 1):
                    outlook[mover, column] += outlook[seat, column]
                    outlook[seat, column] = 0
        outlook[mover, 0] = 1
    for seat in range(players):
        for other in range(players):
            gain = later.banked[other] - before.banked[other]
            outlook[seat, 1 + other] += outlook[seat, 0] * gain


def margin(outlook: Array, position: Position) -> float:
    """The mover's remaining points and bets, less the average rival's."""
    players, bets, total = position.players, position.bets, 0.0
    for first in range(players):
        failed = bets[0] + bets[1] + bets[2] - bets[first]
        for seat in range(players):
            paid = bets[seat] + failed if seat == first else 0 if bets[seat] else failed
            points = outlook[first, 1 + seat] + outlook[first, 0] * paid * (position.first < 0)
            total += points if seat == position.seat else -points / (players - 1)
    return total


def weigh(moments: list[Moment], at: Array, counts: Array, out: Array) -> tuple[Array, Array]:
    """Each play's outlook, and the policy's two targets. The plays are the last moments."""
    players, row = moments[0].position.players, 0
    outlooks = np.zeros((len(at), SHORTLIST, players, players + 1))
    targets = np.zeros((len(at), SHORTLIST, 2))
    for group in range(len(at)):
        before = moments[at[group]].position
        for place in range(counts[group]):
            later, outlook = moments[len(moments) - len(out) + row].position, outlooks[group, place]
            read_outlook(outlook, later, out[row])
            step_back(outlook, before, later)
            targets[group, place, 0] = margin(outlook, before) / POINTS
            targets[group, place, 1] = outlook[before.seat, 0]
            row += 1
    return outlooks, targets


def still_playing(moments: list[Moment], at: Array) -> Array:
    going = np.zeros(len(at), np.bool_)
    for row in range(len(at)):
        going[row] = holders(moments[at[row]].position.hands) > 1
    return going


def returns(moments: list[Moment], at: Array, to: Array, known: Array, traces: Array) -> Array:
    """The critic's targets, by Retrace: turn i led from moment ``at[i]`` to moment ``to[i]``.

    ``known`` holds the policy's mean outlook at each turn, and the outlook of the play made.
    """
    targets, turn_at = known[:, 0].copy(), np.full(len(moments), -1)
    for turn in range(len(at) - 1, -1, -1):
        turn_at[at[turn]] = turn
        if turn_at[to[turn]] >= 0:
            outlook = targets[turn_at[to[turn]]].copy()
            step_back(outlook, moments[at[turn]].position, moments[to[turn]].position)
            for seat in range(len(outlook)):
                for column in range(len(outlook) + 1):
                    surprise = outlook[seat, column] - known[turn, 1, seat, column]
                    targets[turn, seat, column] += TRACE * traces[turn] * surprise
    return targets


def critic_slopes(moments: list[Moment], at: Array, out: Array, targets: Array) -> Array:
    """Cross-entropy for who goes out next, and squared error for the points if they do."""
    players = targets.shape[1]
    slopes, outlook = np.zeros_like(out), np.zeros((players, players + 1))
    for row in range(len(at)):
        position, target = moments[at[row]].position, targets[row]
        read_outlook(outlook, position, out[row])
        for turn in range(players):
            seat, base = (position.seat + turn) % players, turn * (players + 1)
            slopes[row, base] = 3 * (outlook[seat, 0] - target[seat, 0])
            for other in range(players):
                points = target[seat, 1 + (position.seat + other) % players] / POINTS
                slopes[row, base + 1 + other] = (
                    target[seat, 0] * out[row, base + 1 + other] - points
                )
    return slopes
