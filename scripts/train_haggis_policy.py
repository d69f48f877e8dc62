"""Fit the weights of the fast Haggis policy by self-play.

    python scripts/train_haggis_policy.py --players 2 --generations 8

Each generation plays rounds with the current weights. At every decision each option is played
out to the end, and the weights are moved towards the options that scored better. Training starts
from the weights in the file (from nothing with --fresh) and writes them back.
"""

import argparse
import json
import random
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from haggis_core.haggis import Round
from haggis_core.haggis.bits import KEY_SHIFT, WILD_SHIFT
from haggis_core.haggis.bots import planner, policy
from haggis_core.haggis.bots.policy import SLOTS, STYLES, Option, Policy
from haggis_core.haggis.bots.world import World

FILE = Path(policy.__file__).with_name("weights.json")
SCALE = 100  # weights are stored as whole hundredths
FIRST_OUT = 10  # points that going out first is worth beyond the score, for the bets it wins
EXPLORE = 0.08
Weights = dict[str, list[int]]


class Batch:
    """Decisions as flat arrays: features belong to options, and options to decisions."""

    def __init__(self, names: dict[str, int]) -> None:
        self.names = names
        self.features, self.feature_starts = array("i"), array("i")
        self.gains, self.option_starts = array("f"), array("i")

    def add(self, world: World) -> None:
        tables = [self._offset(name) for name in policy.context_tables(world.context())]
        results = [outcome(world, option) for option in world.options()]
        if min(results) == max(results):
            return
        self.option_starts.append(len(self.gains))
        self.gains.extend(result - sum(results) / len(results) for result in results)
        held = self._offset("held")
        for option in world.options():
            own = policy.own_table(not world.table, (option.remainder - STYLES) // 4)
            self.feature_starts.append(len(self.features))
            self.features.append(self._offset(own) + option.style)
            self.features.extend([t + s for t in tables for s in (option.style, option.remainder)])
            self.features.extend([held + slot for slot in held_slots(option.after)])

    def _offset(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names)) * SLOTS

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        """Of the points that a softmax over the scores would gain, summed over the decisions."""
        features, starts = np.asarray(self.features), np.asarray(self.option_starts)
        sizes = np.diff(starts, append=len(self.gains))
        scores = np.add.reduceat(weights[features], self.feature_starts)
        chances = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        chances /= np.repeat(np.add.reduceat(chances, starts), sizes)
        expected = np.repeat(np.add.reduceat(chances * self.gains, starts), sizes)
        lengths = np.diff(self.feature_starts, append=len(features))
        pull = np.repeat(chances * (self.gains - expected), lengths)
        return np.bincount(features, pull, len(weights))


def held_slots(split: planner.Split) -> list[int]:
    """The slots of the ``held`` table that a split fills."""
    return [
        *(policy.style(play >> KEY_SHIFT) for play in split.plays()),
        STYLES + (split.loose >> WILD_SHIFT),
    ]


def outcome(world: World, option: Option) -> float:
    end = world.copy()
    end.step(option.play, option.after)
    return end.finish().margin(world.seat) + FIRST_OUT * (end.first == world.seat)


def decisions(policies: dict[int, Policy], players: int, chance: random.Random) -> Iterator[World]:
    """The choices of one round while everyone is in, with a few random moves for variety."""
    dealt = Round.deal(players, seed=f"training {chance.random()}")
    splits = [planner.split(hand.mask) for hand in dealt.hands]
    world = World(dealt, splits, dealt.haggis.mask, policies, cache={})
    while world.live == players:
        if len(world.options()) > 1:
            yield world
        option = chance.choice(world.options()) if chance.random() < EXPLORE else world.choice()
        world.step(option.play, option.after)


def fit(weights: Weights, names: dict[str, int], batches: list[Batch], decay: float) -> Weights:
    """Adam over the batches, with a pull towards zero that keeps rare weights small."""
    vector = np.array([weights.get(name, [0] * SLOTS) for name in names]).ravel() / SCALE
    mean, square = np.zeros_like(vector), np.zeros_like(vector)
    steps = 240
    for step in range(1, steps + 1):
        gradient = batches[-step % len(batches)].gradient(vector) - decay / len(batches) * vector
        mean += 0.1 * (gradient - mean)
        square += (gradient**2 - square) / min(step, 100)
        vector += 0.08 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)
    rows = np.rint(vector * SCALE).astype(int).reshape(-1, SLOTS).tolist()
    return dict(sorted(zip(names, rows, strict=True)))


def save(players: int, weights: Weights) -> None:
    stored = json.loads(FILE.read_text(encoding="utf-8")) | {str(players): weights}
    text = json.dumps(stored, separators=(",", ":")).replace("],", "],\n").replace("{", "{\n")
    FILE.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3), default=2)
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--batches", type=int, default=8, help="of 500 rounds, each generation")
    parser.add_argument("--memory", type=int, default=4, help="generations to learn from")
    parser.add_argument("--decay", type=float, default=20.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fresh", action="store_true")
    args = parser.parse_args()
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    weights = {} if args.fresh else stored[str(args.players)]
    names = {name: index for index, name in enumerate(weights)}
    chance, batches = random.Random(args.seed), []
    for generation in range(1, args.generations + 1):
        policies = {2: Policy(stored["2"]), args.players: Policy(weights)}
        for _ in range(args.batches):
            batches.append(Batch(names))
            for _ in range(500):
                for world in decisions(policies, args.players, chance):
                    batches[-1].add(world)
        del batches[: -args.batches * args.memory]
        weights = fit(weights, names, batches, args.decay)
        save(args.players, weights)
        print(f"Generation {generation} saved.", flush=True)


if __name__ == "__main__":
    main()
