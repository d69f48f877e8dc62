"""Haggle's scoring."""

from collections.abc import Sequence
from itertools import product

from haggis_core import haggle
from haggis_core.haggle import Hand
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.haggle_table import only
from haggis_core.learn.scene import NAMES
from haggis_core.learn.topics.common import COLOURS, VALUES, code, in_play, rule_cards, total


def _scoring(
    title: str, hand: str, cards: tuple[int, ...], hint: str, rivals: Sequence[str] = ()
) -> Exercise:
    """What a hand scores. Each total that leaves out one rule card is recognised."""
    seen = haggle.analyse(hand, rivals, only(cards))
    slips = {total(hand, ()): "That is just the basic values."}
    for card in cards:
        others = tuple(each for each in cards if each != card)
        slips.setdefault(total(hand, others, rivals), f"That leaves out card {card}.")
    table = {name: Hand(held) for name, held in zip(NAMES[1:], rivals, strict=False)}
    told = "".join(f" {name} hands in {held.words}." for name, held in table.items())
    return Exercise(
        f"You hand in {Hand(hand).words}.{told} What do you score?\n{in_play(cards)}",
        seen.total,
        title=title,
        slips={slip: reason for slip, reason in slips.items() if slip != seen.total},
        show={"Your hand": Hand(hand), **table},
        hint=hint,
        solution="".join(f"\n{line.text} ({line.points:+})" for line in seen.score.ledger),
    )


def basic() -> Exercise:
    hand = Hand("2r 3y 1b 1o 2w")
    return Exercise(
        f"What do {hand.words} score, by their values alone? {VALUES}",
        total(hand, ()),
        title="Basic values",
        slips={
            hand.size: "That is the number of cards.",
            sum(colour.value for colour in hand.colours): "That counts each colour only once.",
        },
        show={"Your hand": hand},
        hint="Multiply each colour's count by its value.",
        solution=" + ".join(f"{hand[it.name]} × {it.value}" for it in hand.colours) + ".",
    )


def catches() -> Exercise:
    hint = "Cross out the cards that score nothing, before you boost any."
    return _scoring("Catches and boosts", "1y 3b 4o 4w", (4, 5, 14), hint)


def attack() -> Exercise:
    hint = "Who holds the most red cards? How many attacks are there, and how many can you block?"
    return _scoring("Under attack", "4r 2y 1w", (6, 7, 12), hint, ["1r 5b", "3r 6b"])


def pyramid() -> Exercise:
    cards, goal = (4, 5, 11, 13, 14), 80

    def accept(hand: Hand) -> bool | str:
        if sorted(hand.counts) != [0, 1, 2, 3, 4]:
            return "That is no pyramid: card 11 needs exactly 4, 3, 2 and 1 cards of four colours."
        points = total(hand, cards)
        return points >= goal or f"That pyramid scores only {points}."

    return Exercise(
        f"Type a pyramid that scores at least {goal}. {COLOURS}\n{in_play(cards)}",
        haggle.best_hand("4y 3b 3o 3w", rules=only(cards)).hand,
        title="Build a pyramid",
        accept=accept,
        hint="Use the cheap colours to boost the dear ones, and keep clear of cards 4 and 5.",
        solution="The cheap cards boost the dear ones, and then card 11 doubles everything.",
    )


def hand_in() -> Exercise:
    pool, cards = Hand("7y 1b 1o 4w"), (4, 9, 13)
    best = haggle.best_hand(pool, rules=only(cards))

    def accept(hand: Hand) -> bool | str:
        if not pool.holds(hand):
            return f"You hold only {pool.words}."
        seen = haggle.analyse(hand, rules=only(cards))
        if seen.total is None:
            return "Card 9 puts that hand out of the game."
        catch = " Card 4 has cost you your white cards." if seen.card(4).applies else ""
        return (
            seen.total == best.total or f"That scores {seen.total}, and you can do better.{catch}"
        )

    return Exercise(
        f"You hold {pool.words}, and may keep any cards back. Type the best hand to hand in. "
        f"{COLOURS}\n{in_play(cards)}",
        best.hand,
        title="What to hand in",
        accept=accept,
        show={"Your cards": pool},
        hint="Two of these rule cards punish you for having too many of a colour.",
        solution=f"Keep back {(pool - best.hand).words}, and the rest score {best.total}.",
    )


def score() -> Exercise:
    cards = (4, 5, 13)

    def score(hand: dict[str, int]) -> int:
        return total(hand, cards)

    counts = product(range(2), (0, 1, 2, 4), range(3), range(3), (0, 1, 3, 4))
    return Exercise(
        'Write `score(hand)`. A hand is a dict with all five colours, such as `{"red": 1, '
        f'"yellow": 0, "blue": 2, "orange": 0, "white": 3}}`.\n{in_play(cards)}',
        score,
        title="Write the scorer",
        cases=[dict(zip(Hand(), each, strict=True)) for each in counts],
        slips={
            lambda hand: total(hand, ()): "That is just the basic values.",
            lambda hand: total(hand, (5, 13)): "That leaves out card 4.",
            lambda hand: total(hand, (4, 13)): "That leaves out card 5.",
            lambda hand: total(hand, (4, 5)): "That leaves out card 13.",
        },
        hint="First find how many white and orange cards count. `min` and `//` do the rest.",
        solution=code(
            "Only a white card that counts can be doubled.",
            """
            def score(hand):
                whites = hand["white"] if hand["white"] <= 3 else 0
                oranges = min(hand["orange"], hand["blue"])
                doubled = min(whites, hand["yellow"] // 2)
                cheap = hand["yellow"] + 2 * hand["blue"] + 3 * hand["red"]
                return cheap + 4 * oranges + 5 * (whites + doubled)
            """,
        ),
    )


def yellows() -> Exercise:
    def yellow_bonus(counts: list[int]) -> list[int]:
        table = {f"Seat {seat}": {"yellow": count} for seat, count in enumerate(counts)}
        return [each.points(8) for each in haggle.score(table, only((8,))).values()]

    def shared(counts: list[int]) -> list[int]:
        return [count**2 * (count == max(counts)) for count in counts]

    def cancelled(counts: list[int]) -> list[int]:
        return [bonus * (counts.count(max(counts)) == 1) for bonus in shared(counts)]

    tables = [list(it) for players in (2, 3, 4) for it in product(range(3), repeat=players)]
    return Exercise(
        "Write `yellow_bonus(counts)`. Given a list of how many yellow cards each player holds, "
        f"return a list of what each earns from this card.\n{rule_cards([8])}",
        yellow_bonus,
        title="The yellow majority",
        cases=[*tables, [3, 1], [5, 5, 4, 4, 2], [6, 6, 6, 1, 5]],
        slips={
            shared: "Players who tie get nothing.",
            cancelled: "After a tie, the bonus passes down.",
        },
        hint="Keep only the counts that appear once. What if there are none?",
        solution=code(
            "The winner has the highest count that nobody shares.",
            """
            def yellow_bonus(counts):
                best = max((n for n in counts if counts.count(n) == 1), default=0)
                return [n * n if n == best else 0 for n in counts]
            """,
        ),
    )
