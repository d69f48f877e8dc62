"""Speed of the Haggis engine, solver and expert, in process CPU time.

pip install rlcard open_spiel      # the baselines; each is skipped, and said so, if absent
python -m benchmarks.haggis_speed
"""

import random
import time
from collections.abc import Callable
from statistics import median, quantiles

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


def random_play() -> None:
    """The engines take turns in short bursts, so that each meets the same machine."""
    engines = {"Haggis, two players": our_round(2), "Haggis, three players": our_round(3)}
    for name, load in (("RLCard", rlcard_round), ("OpenSpiel", open_spiel_round)):
        try:
            engines[name] = load()
        except ImportError:
            print(f"{name} is not installed, so it is left out.")
    chance, moves, seconds = (
        random.Random(1),
        dict.fromkeys(engines, 0),
        dict.fromkeys(engines, 0.0),
    )
    for name, play in 4 * list(engines.items()):
        start = time.process_time()
        while time.process_time() - start < 0.5:
            moves[name] += play(chance)
        seconds[name] += time.process_time() - start
    rates = {name: moves[name] / seconds[name] for name in engines}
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


def thinking(players: int, rounds: int) -> None:
    """Only turns with a choice are counted."""
    expert, times = haggis.bot("expert"), []

    def timed(view: haggis.View) -> haggis.Move:
        start = time.process_time()
        move = expert.choose(view)
        if len(view.legal_moves()) > 1:
            times.append(time.process_time() - start)
        return move

    for seed in range(rounds):
        haggis.play_out(haggis.Round.deal(players, seed), [timed] * players)
    slowest = quantiles(times, n=100, method="inclusive")[-1]
    print(
        f"Expert, {players} players, {len(times)} moves: "
        f"median {median(times):.2f} s, 99th percentile {slowest:.2f} s"
    )


if __name__ == "__main__":
    random_play()
    for wild_count in (0, 1, 3):
        endings(wild_count)
    thinking(players=2, rounds=8)
    thinking(players=3, rounds=4)
