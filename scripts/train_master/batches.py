"""The facts of many positions at once, for each of the three networks."""

from typing import NamedTuple

import numpy as np

from haggis_core.haggis.bits import CARDS, NUMBERS, WILDS
from haggis_core.haggis.bots.master.features import (
    HAND,
    RIVAL,
    SEAT,
    TRICK,
    add_hand,
    add_move,
    add_rival,
    add_scene,
    add_trick,
    add_unseen,
    unseen_by,
)
from haggis_core.haggis.bots.master.position import Position, next_seat
from haggis_core.haggis.bots.master.tells import Tells
from scripts.train_master.network import Array, Batch, Facts

LINE_UP = 6  # a rival's true hand, and five that are dealt at random


class Moment(NamedTuple):
    position: Position
    tells: tuple[Tells, Tells, Tells]


def _packed(facts: list[int], starts: list[int]) -> Facts:
    return Facts(np.array(facts), np.array(starts))


def for_policy(moments: list[Moment], at: Array, plays: Array, counts: Array) -> Batch:
    """A group for each moment, with a row for each of the first ``counts`` of its ``plays``."""
    shared, shared_starts, own, own_starts, groups = [0], [1], [0], [1], [0]
    for group in range(len(at)):
        position, tells = moments[at[group]]
        add_scene(shared, position, tells)
        shared_starts.append(len(shared))
        for play in plays[group, : counts[group]]:
            add_hand(own, 0, position.hands[position.seat] & ~play & CARDS)
            add_move(own, position, play)
            own_starts.append(len(own))
        groups.append(len(own_starts) - 1)
    return Batch(_packed(shared, shared_starts), _packed(own, own_starts), np.array(groups))


def for_critic(moments: list[Moment], at: Array) -> Batch:
    own, starts = [0], [1]
    for index in at:
        position = moments[index].position
        add_trick(own, position)
        for turn in range(position.players):
            seat = (position.seat + turn) % position.players
            add_hand(own, TRICK + turn * SEAT, position.hands[seat])
        starts.append(len(own))
    return Batch(_packed([0], [0, 0]), _packed(own, starts), np.array([0, len(at)]))


def drawn(cards: int, count: int) -> int:
    """So many of the cards, at random."""
    hand = 0
    while hand.bit_count() < count:
        hand |= cards & 1 << np.random.randint(45)
    return hand


def for_reader(moments: list[Moment], at: Array) -> Batch:
    """A line-up for a rival of each seat to act. The first row of a group is the true hand."""
    shared, shared_starts, own, own_starts = [0], [1], [0], [1]
    for index in at:
        position, tells = moments[index]
        rival = next_seat(position.hands, position.seat)
        if np.random.random() < 0.5 and next_seat(position.hands, rival) != position.seat:
            rival = next_seat(position.hands, rival)
        hand, unseen = position.hands[rival], unseen_by(position, position.seat)
        add_rival(shared, HAND, hand, position.bets[rival], tells[rival])
        add_unseen(shared, HAND + RIVAL, unseen)
        shared_starts.append(len(shared))
        for _ in range(LINE_UP):
            add_hand(own, 0, hand)
            own_starts.append(len(own))
            hand = hand & WILDS | drawn(unseen, (hand & NUMBERS).bit_count())
    groups = np.arange(len(at) + 1) * LINE_UP
    return Batch(_packed(shared, shared_starts), _packed(own, own_starts), groups)
