"""Is scoring linear? The time for 1,000 players and for 10,000, and their ratio.

Hands are given as text and every ledger is written. Players who keep the same cards share the
work, so the last table, where no two do, is the worst case.
"""

import random
import statistics
import time

from haggis_core import haggle
from haggis_core.haggle.dealing import shuffled_hands

RUNS = 7
SIZES = (1_000, 10_000)
COLOURS = haggle.ORIGINAL.colours


def dealt(players: int, rng: random.Random) -> list[tuple[int, ...]]:
    """Ten cards each, as at the start of a game."""
    return shuffled_hands(len(COLOURS), 10, players, rng)


def traded(players: int, rng: random.Random) -> list[tuple[int, ...]]:
    """From 5 to 18 cards each, so that some hands are cut and some eliminated."""
    hands = [rng.choices(COLOURS, k=rng.randint(5, 18)) for _ in range(players)]
    return [tuple(hand.count(colour) for colour in COLOURS) for hand in hands]


def all_different(players: int, rng: random.Random) -> list[tuple[int, ...]]:
    """No hand twice; scored without the hand limit, which would make some alike."""
    codes = rng.sample(range(7 ** len(COLOURS)), players)
    return [tuple(code // 7**place % 7 for place in range(len(COLOURS))) for code in codes]


def seconds(table: dict[str, str], rules: haggle.RuleSet) -> float:
    start = time.perf_counter()
    haggle.score(table, rules)
    return time.perf_counter() - start


def main() -> None:
    print(f"{'hands':<14} {'1,000':>9} {'10,000':>9} {'ratio':>6}   (median of {RUNS})")
    for make in (dealt, traded, all_different):
        rules = haggle.ORIGINAL.without(15) if make is all_different else haggle.ORIGINAL
        hands = [make(size, random.Random(size)) for size in SIZES]
        tables = [
            {f"Player {n}": str(haggle.Hand.of(COLOURS, hand)) for n, hand in enumerate(table)}
            for table in hands
        ]
        runs = [[seconds(table, rules) for table in tables] for _ in range(RUNS)]
        small, large = map(statistics.median, zip(*runs, strict=True))
        name = make.__name__.replace("_", " ")
        print(f"{name:<14} {small:>7.3f} s {large:>7.3f} s {large / small:>6.1f}")


if __name__ == "__main__":
    main()
