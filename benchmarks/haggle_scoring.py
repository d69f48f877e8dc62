"""Is scoring linear? The time for 1,000 players and for 10,000, and their ratio.

Hands are given as text. The last column also words every ledger. Players who keep the same cards
share the work, so the tables where hardly any two do are the worst cases.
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


def seconds(table: dict[str, str], rules: haggle.RuleSet) -> tuple[float, float]:
    start = time.perf_counter()
    result = haggle.score(table, rules)
    scored = time.perf_counter()
    sum(len(score.ledger) for score in result.values())
    return scored - start, time.perf_counter() - start


def with_expressions(name: str, players: int, rng: random.Random) -> dict[str, str]:
    """Hands after trading in a set of format 2, with their trades and partners."""
    rules, table = haggle.rule_set(name), {}
    for number in range(players):
        hand = rules.hand(rng.choices(rules.colours.names, k=rng.randint(8, 16)))
        trades = rng.randint(1, 16)
        table[f"Player {number}"] = str(
            hand.stating(trades=trades, partners=rng.randint(1, trades))
        )
    return table


def report(name: str, tables: list[dict[str, str]], rules: haggle.RuleSet) -> None:
    runs = [[each for table in tables for each in seconds(table, rules)] for _ in range(RUNS)]
    small, _, large, worded = map(statistics.median, zip(*runs, strict=True))
    print(f"{name:<14} {small:>7.3f} s {large:>7.3f} s {large / small:>6.1f} {worded:>7.2f} s")


def main() -> None:
    print(
        f"{'hands':<14} {'1,000':>9} {'10,000':>9} {'ratio':>6} {'ledgers':>9}  (median of {RUNS})"
    )
    for make in (dealt, traded, all_different):
        rules = haggle.ORIGINAL.without(15) if make is all_different else haggle.ORIGINAL
        hands = [make(size, random.Random(size)) for size in SIZES]
        tables = [
            {f"Player {n}": str(haggle.Hand.of(COLOURS, hand)) for n, hand in enumerate(table)}
            for table in hands
        ]
        report(make.__name__.replace("_", " "), tables, rules)
    for name in ("picnic", "bazaar"):
        tables = [with_expressions(name, size, random.Random(size)) for size in SIZES]
        report(name, tables, haggle.rule_set(name))


if __name__ == "__main__":
    main()
