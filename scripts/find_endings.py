"""Find Haggis endings that can be won against any defence, and write them out easiest first.

    python scripts/find_endings.py [--seed N] [--out FILE]

An ending is kept if the exact solver proves that exactly one first move wins, and if the obvious
plan, always playing the biggest and lowest thing, loses. Its difficulty grows with the cards in
play, and with the number of first moves among which the winner hides.
"""

import argparse
import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from haggis_core import haggis
from haggis_core.haggis.bots.solver import Race

OUT = Path(__file__).parent.parent / "haggis_core" / "learn" / "endings.txt"
#: Cards in your hand, wilds included, and how many endings of that size to keep.
SIZES = {3: 2, 4: 12, 5: 30, 6: 40, 7: 28, 8: 8}
#: Passing is so often the one winning move that it would otherwise solve nearly half of them.
PASSES_KEPT = 0.15
HEADER = "# Written by scripts/find_endings.py. Your hand | Fox's hand | Fox's lead\n"


def choices(position: haggis.Round) -> list[haggis.Move]:
    """The moves that a screen offers."""
    plays = position.hands[position.to_act].plays(position.table)
    passes = [move for move in position.legal_moves() if move.is_pass]
    return [*(haggis.Move(play.raw) for play in plays), *passes]


def winners(position: haggis.Round, enough: int | None = None) -> list[haggis.Move]:
    """The offered moves that go out first against any defence, stopping at ``enough``."""
    race, (mine, theirs) = Race(), (hand.mask for hand in position.hands)
    winning = (move for move in choices(position) if race.wins_with(move.raw, mine, theirs))
    return list(islice(winning, enough))


def difficulty(position: haggis.Round) -> float:
    """A point for each card to keep track of, and two each time that the first moves double."""
    return sum(position.counts) + 2 * math.log2(len(choices(position)))


def greed_wins(position: haggis.Round) -> bool:
    while not position.is_over:
        greedy = max(choices(position), key=lambda move: (len(move.cards), -move.cards.mask))
        position = position.play(haggis.solve(position).best if position.to_act else greedy)
    return position.out[0] == 0


def candidate(rng: Random, size: int) -> haggis.Round:
    """A random ending. The cards come from a few neighbouring ranks, so that they combine."""
    span = rng.randint(min(size + 1, 7), 9)
    low = rng.randint(2, 11 - span)
    deck = [card for card in haggis.Hand.deck(2) if low <= card.rank < low + span]
    rng.shuffle(deck)
    hands = []
    for cards in (size, size + rng.randint(-1, 1)):
        wilds = rng.sample("JQK", rng.choice([0, 1, 1, 2] if size > 4 else [0, 0, 1]))
        hands.append(wilds + [deck.pop() for _ in range(cards - len(wilds))])
    leads = [p for p in haggis.Hand(hands[1]).plays() if len(p.cards) < len(hands[1]) - 1]
    if leads and rng.random() < 0.35:
        return haggis.Round.from_hands(hands, leader=1).play(rng.choice(leads))
    return haggis.Round.from_hands(hands)


def pattern(position: haggis.Round) -> object:
    """The solution's story without its suits and ranks. No two endings may share one."""
    plays = (move.combination for move in haggis.solve(position).line)
    told = tuple((play.shape, len(play.cards.wilds)) if play else None for play in plays)
    return position.counts, position.table and position.table.shape, told


def find(seed: int, sizes: dict[int, int]) -> Iterator[haggis.Round]:
    rng, seen = Random(seed), set()
    for size, wanted in sizes.items():
        while wanted:
            position = candidate(rng, size)
            keys = winners(position, enough=2) if len(choices(position)) > 1 else []
            if len(keys) != 1 or (keys[0].is_pass and rng.random() > PASSES_KEPT):
                continue
            if not greed_wins(position) and pattern(position) not in seen:
                seen.add(pattern(position))
                wanted -= 1
                yield position


def line(position: haggis.Round) -> str:
    return f"{position.dealt[0]} | {position.dealt[1]} | {position.table or ''}".strip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Find Haggis endings for the course.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=OUT)
    options = parser.parse_args()
    endings = sorted(find(options.seed, SIZES), key=lambda it: (difficulty(it), line(it)))
    options.out.write_text(HEADER + "".join(map(line, endings)), encoding="utf-8")
    print(f"Wrote {len(endings)} endings to {options.out}.")


if __name__ == "__main__":
    main()
