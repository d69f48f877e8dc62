"""Slow, obvious versions of the rules, which share no code with the engine's own."""

from itertools import combinations, product

WILDS = {"J": 11, "Q": 12, "K": 13}
WILD_BOMBS = {"JQ": 2, "JK": 3, "KQ": 4, "JKQ": 5}


def codes(cards):
    """Every reading, by trying every rank for every wild."""
    wilds = [card for card in cards if card in WILDS]
    numbers = [(int(card[:-1]), card[-1]) for card in cards if card not in WILDS]
    if not numbers:
        if len(wilds) == 1:
            return {f"set:1:{WILDS[wilds[0]]}"}
        return {f"bomb:{WILD_BOMBS[''.join(sorted(wilds))]}"}
    ranks, suits = sorted(rank for rank, _ in numbers), {suit for _, suit in numbers}
    if not wilds and ranks == [3, 5, 7, 9] and len(suits) in (1, 4):
        return {"bomb:1" if len(suits) == 4 else "bomb:6"}
    found = set()
    near = range(max(2, ranks[0] - len(wilds)), ranks[-1] + len(wilds) + 1)
    for standing in product(*([rank for rank in near if rank <= WILDS[w]] for w in wilds)):
        every = sorted([*ranks, *standing])
        length, width = every[-1] - every[0] + 1, every.count(every[0])
        if length == 1:
            found.add(f"set:{width}:{every[0]}")
        rectangle = every == sorted(list(range(every[0], every[-1] + 1)) * width)
        if rectangle and length > 1 and len(suits) <= width and len(every) >= 3:
            found.add(f"seq:{width}x{length}:{every[-1]}")
    return found


def plays(hand):
    """Every play, by trying every subset."""
    return {
        (frozenset(cards), code)
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        for code in codes(cards)
    }


def beats(code, table):
    (shape, rank), (table_shape, table_rank) = code.rsplit(":", 1), table.rsplit(":", 1)
    return int(rank) > int(table_rank) if shape == table_shape else shape == "bomb"


def first_out(position):
    """Plain minimax over the public interface."""
    if position.is_over:
        return position.out[0]
    seat = position.to_act
    wins = any(first_out(position.play(move)) == seat for move in position.legal_moves())
    return seat if wins else 1 - seat


def best_margin(position):
    """Seat 0's final margin when both play for points."""
    if position.is_over:
        first, second = position.scores()
        return first.total - second.total
    choose = min if position.to_act else max
    return choose(best_margin(position.play(move)) for move in position.legal_moves())
