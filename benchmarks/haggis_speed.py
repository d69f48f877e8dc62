"""Speed of the Haggis engine and solver, in process CPU time.

pip install rlcard open_spiel      # the baselines; each is skipped, and said so, if absent
python -m benchmarks.haggis_speed
"""

import random
import time
from collections.abc import Callable
from statistics import fmean, median

from haggis_core import haggis

Play = Callable[[random.Random], int]  # plays one round at random; returns the number of moves


def our_round(players: int) -> Play:
    def play(chance: random.Random) -> int:
        position = haggis.Round.deal(players, seed=chance.getrandbits(32))
        while not position.is_over:
            position = position.play(chance.choice(position.legal_moves()))
        return len(position.log)

    return play


def rlcard_round() -> Play:
    from rlcard.games.doudizhu.game import DoudizhuGame

    game = DoudizhuGame()
    game.np_random.seed(1)

    def play(chance: random.Random) -> int:
        moves, (state, _) = 0, game.init_game()
        while not game.is_over():
            state, _ = game.step(chance.choice(list(state["actions"])))
            moves += 1
        return moves

    return play


def open_spiel_round() -> Play:
    import pyspiel

    game = pyspiel.load_game("dou_dizhu")

    def play(chance: random.Random) -> int:
        moves, state = 0, game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(chance.choice(state.legal_actions()))
        return moves

    return play


def burst(play: Play, chance: random.Random, seconds: float) -> float:
    """Moves a second."""
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += play(chance)
    return moves / spent


def random_play() -> None:
    """The engines take turns in short bursts, so that each meets the same machine.

    Each first plays for two seconds, untimed: RLCard fills its tables on loading, and ours on use.
    """
    engines = {"Haggis, two players": our_round(2), "Haggis, three players": our_round(3)}
    for name, load in (("RLCard", rlcard_round), ("OpenSpiel", open_spiel_round)):
        try:
            engines[name] = load()
        except ImportError:
            print(f"{name} is not installed, so it is left out.")
    chance = random.Random(1)
    for play in engines.values():
        burst(play, chance, seconds=2)
    bursts = [[burst(play, chance, seconds=0.4) for play in engines.values()] for _ in range(15)]
    rates = dict(zip(engines, map(fmean, zip(*bursts, strict=True)), strict=True))
    for name, rate in rates.items():
        ratio = f" ({rate / rates['RLCard']:.2f} times RLCard)" if "RLCard" in rates else ""
        print(f"Random play, {name}: {rate:,.0f} moves a second{ratio}")


def endings(wilds: int, count: int = 15) -> None:
    times = []
    for seed in range(count):
        chance = random.Random(seed)
        deck = chance.sample(list(haggis.Hand.deck(2)), 16)
        hands = [deck[at + wilds : at + 8] + chance.sample("JQK", wilds) for at in (0, 8)]
        start = time.process_time()
        haggis.solve(haggis.Round.from_hands(hands)).best  # noqa: B018
        times.append(time.process_time() - start)
    print(
        f"Exact ending, 8 cards each, {wilds} of them wild: "
        f"median {median(times):.2f} s, longest of {count} {max(times):.2f} s"
    )


if __name__ == "__main__":
    random_play()
    for wild_count in (0, 1, 3):
        endings(wild_count)
