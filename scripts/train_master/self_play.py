"""Playing rounds with the networks as they are, and learning from them."""

from typing import NamedTuple

import numpy as np
from numba.typed import List

from haggis_core.haggis import bits
from haggis_core.haggis.bots.master import features
from scripts.train_master import batches, steps
from scripts.train_master.batches import LINE_UP
from scripts.train_master.compiled import compiled
from scripts.train_master.network import Array, Network
from scripts.train_master.steps import SHORTLIST, WHIMS

ROUNDS = 256  # played side by side; half of them allow bets
BATCH = 512
CARE = 8 / features.POINTS  # the policy cares e times less for a play that is 8 points worse


class Turns(NamedTuple):
    """One row for each turn that was taken."""

    at: Array  # the moment before it
    to: Array  # and after
    plays: Array  # the shortlist
    counts: Array
    targets: Array  # for the policy
    known: Array
    traces: Array


class Learner:
    def __init__(self, players: int, seed: int) -> None:
        self.players, self.chance = players, np.random.default_rng([seed, players])
        compiled(steps.set_seed)(seed)
        policy_facts = features.HAND + features.MOVE + features.SCENE
        policy_facts += (players - 1) * features.RIVAL
        critic_facts = features.TRICK + players * features.SEAT
        self.policy = Network((policy_facts, 256, 64, 32, 2), self.chance)
        self.critic = Network((critic_facts, 256, 64, 32, players * (players + 1)), self.chance)
        self.reader = Network((features.READING, 96, 24, 1), self.chance)
        self.moments = List([compiled(steps.dealt)(players, bits.DECKS[players])])

    def play(self) -> Turns:
        compiled(steps.deal)(self.moments, self.players, bits.DECKS[self.players], ROUNDS)
        at, betting, taken = np.arange(ROUNDS), np.arange(ROUNDS) % 2 == 0, []
        while len(at):
            taken.append(self._turn(at, betting))
            going = compiled(steps.still_playing)(self.moments, taken[-1].to)
            at, betting = taken[-1].to[going], betting[going]
        return Turns(*map(np.concatenate, zip(*taken, strict=True)))

    def _turn(self, at: Array, betting: Array) -> Turns:
        moments, first = self.moments, len(self.moments)
        plays, counts = compiled(steps.options)(moments, at)
        out = self.policy(compiled(batches.for_policy)(moments, at, plays, counts))
        plays, liking, hopes = compiled(steps.shortlist)(plays, counts, out)
        counts, liking = np.minimum(counts, SHORTLIST), liking / liking.sum(1, keepdims=True)
        compiled(steps.place_bets)(moments, at[betting], hopes[betting])
        compiled(steps.expand)(moments, at, plays, counts)
        out = self.critic(compiled(batches.for_critic)(moments, np.arange(first, len(moments))))
        outlooks, targets = compiled(steps.weigh)(moments, at, counts, out)
        habit = (1 - WHIMS) * liking + WHIMS * _listed(counts) / counts[:, None]
        made = (habit.cumsum(1) > 0.999999 * self.chance.random((len(at), 1))).argmax(1)
        rows = np.arange(len(at))
        known = np.stack([np.einsum("gp,gpfs->gfs", liking, outlooks), outlooks[rows, made]], 1)
        traces = np.minimum(1, liking[rows, made] / habit[rows, made])
        to = first + counts.cumsum() - counts + made
        return Turns(at, to, plays, counts, targets, known, traces)

    def learn(self, turns: Turns, rate: float) -> Array:
        """One pass over the turns. Returns each network's mean loss."""
        at, to = turns.at, turns.to
        outlooks = compiled(steps.returns)(self.moments, at, to, turns.known, turns.traces)
        losses = []
        for rows in np.array_split(self.chance.permutation(len(at)), len(at) // BATCH):
            policy = self._teach_policy(turns, rows[turns.counts[rows] > 1], rate)
            critic = self._teach_critic(at[rows], outlooks[rows], rate)
            losses.append((policy, critic, self._teach_reader(at[rows[::5]], rate)))
        return np.mean(losses, axis=0)

    def _teach_policy(self, turns: Turns, rows: Array, rate: float) -> float:
        """Only the gaps between a turn's plays are fitted, and the good plays count most."""
        counts, targets = turns.counts[rows], turns.targets[rows]
        batch = compiled(batches.for_policy)(
            self.moments, turns.at[rows], turns.plays[rows], counts
        )
        listed, out = _listed(counts), np.zeros_like(targets)
        out[listed] = self.policy(batch)
        scores = np.where(listed, out[..., 0], -np.inf)
        care = listed * (0.1 + np.exp((scores - scores.max(1, keepdims=True)) / CARE))
        errors = out[..., 0] - targets[..., 0]
        errors -= np.average(errors, axis=1, weights=care, keepdims=True)
        hopes = 1 / (1 + np.exp(-out[..., 1])) - targets[..., 1]
        self.policy.learn(np.stack([care * errors, 0.1 * care * hopes], 2)[listed], rate)
        return float(np.average(errors**2, weights=care) ** 0.5 * features.POINTS)

    def _teach_critic(self, at: Array, outlooks: Array, rate: float) -> float:
        out = self.critic(compiled(batches.for_critic)(self.moments, at))
        slopes = compiled(steps.critic_slopes)(self.moments, at, out, outlooks)
        self.critic.learn(slopes, rate)
        return float(np.mean((slopes[:, 0] / 3) ** 2) ** 0.5)

    def _teach_reader(self, at: Array, rate: float) -> float:
        """It learns to pick the true hand from a line-up, so its output is a log likelihood."""
        out = self.reader(compiled(batches.for_reader)(self.moments, at)).reshape(-1, LINE_UP)
        picks = np.exp(out - out.max(1, keepdims=True))
        picks /= picks.sum(1, keepdims=True)
        self.reader.learn((picks - np.eye(LINE_UP)[0]).reshape(-1, 1), rate)
        return float(-np.log(picks[:, 0]).mean())


def _listed(counts: Array) -> Array:
    return np.arange(SHORTLIST) < counts[:, None]
