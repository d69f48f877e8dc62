"""The networks applied to positions. The positions of one search share much, which is kept."""

from functools import cache
from math import exp
from typing import NamedTuple

from haggis_core.haggis.bits import CARDS
from haggis_core.haggis.bots.master import features
from haggis_core.haggis.bots.master.features import HAND, POINTS, RIVAL, SEAT, TRICK
from haggis_core.haggis.bots.master.moves import candidates
from haggis_core.haggis.bots.master.network import Network, trained
from haggis_core.haggis.bots.master.position import Position
from haggis_core.haggis.bots.master.tells import Tells

Told = tuple[Tells, Tells, Tells]


class Liking(NamedTuple):
    points: float  # only the gaps between one turn's plays have a meaning
    play: int


class Ending(NamedTuple):
    """One way that a round could end."""

    chance: float
    first: int
    points: list[float]  # each seat's, without the bets
    doubt: float = 0.0  # roughly how far those points may be out


def _hand_total(network: Network, base: int, hand: int) -> int:
    facts: list[int] = []
    features.add_hand(facts, base, hand)
    return network.total(facts)


class Mind:
    """``work`` counts the networks' answers, so that effort can be limited without a clock."""

    def __init__(self, players: int) -> None:
        self._policy, self._critic, self._reader = trained(players)
        self._hand_total = cache(_hand_total)
        self._likings: dict[tuple[int, ...], list[Liking]] = {}
        self.work = 0

    def likings(self, position: Position, tells: Told) -> list[Liking]:
        """The plays of the seat to act, best first, judged on what that seat can see."""
        hand, pile = position.hands[position.seat], position.pile
        scene: list[int] = []
        features.add_scene(scene, position, tells)
        key = (hand, features.unseen_by(position, position.seat), pile.table, pile.pot, *scene)
        if key not in self._likings:
            plays, shared = candidates(hand, pile.table), self._policy.total(scene)
            scores = [self._score(position, p, shared) for p in plays] if plays[1:] else [0.0]
            self._likings[key] = sorted(map(Liking, scores, plays), reverse=True)
            self.work += len(plays)
        return self._likings[key]

    def _score(self, position: Position, play: int, shared: int) -> float:
        facts: list[int] = []
        features.add_move(facts, position, play)
        kept = self._hand_total(self._policy, 0, position.hands[position.seat] & ~play & CARDS)
        return POINTS * self._policy(shared + kept + self._policy.total(facts))[0]

    def endings(self, position: Position) -> list[Ending]:
        """The critic's forecast: one ending for each seat that could go out next."""
        players, facts = position.players, list[int]()
        features.add_trick(facts, position)
        total = self._critic.total(facts)
        seats = [(position.seat + turn) % players for turn in range(players)]
        for turn, seat in enumerate(seats):
            total += self._hand_total(self._critic, TRICK + turn * SEAT, position.hands[seat])
        out, found = self._critic(total), []
        doubt = 3 + sum(map(int.bit_count, position.hands)) / 3
        odds = [exp(out[n * (players + 1)]) * bool(position.hands[s]) for n, s in enumerate(seats)]
        for turn, seat in enumerate(seats):
            if odds[turn]:
                gains = out[turn * (players + 1) + 1 :]
                points = [
                    position.banked[s] + POINTS * gains[(s - position.seat) % players]
                    for s in range(players)
                ]
                first = seat if position.first < 0 else position.first
                found.append(Ending(odds[turn] / sum(odds), first, points, doubt))
        self.work += 1
        return found

    def evidence(self, position: Position, rival: int, tells: Tells, unseen: int) -> int:
        """What is known of a rival, in the form that `fit` takes."""
        facts: list[int] = []
        features.add_rival(facts, HAND, position.hands[rival], position.bets[rival], tells)
        features.add_unseen(facts, HAND + RIVAL, unseen)
        return self._reader.total(facts)

    def fit(self, hand: int, evidence: int) -> float:
        """The log of how much likelier the evidence makes this hand, up to a constant."""
        return self._reader(evidence + _hand_total(self._reader, 0, hand))[0]
