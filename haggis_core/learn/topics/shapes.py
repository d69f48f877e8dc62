"""Haggis combinations."""

from collections.abc import Callable

from haggis_core import haggis
from haggis_core.haggis import Card, Combination, Hand
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import CARDS, TYPING, code, groups, played

_POOL = "2r 3r 3g 4r 4g 4b 5r 5g 6r 10r"


def _shaped(hand: str, shape: str) -> tuple[str, Callable[[str], bool | str]]:
    """One play of a shape from a hand, and the test that lets every such play through."""

    def accept(text: str) -> bool | str:
        shapes = [play.shape for play in played(text, hand)]
        return shape in shapes or f"That is a legal {shapes[0]}, but not a {shape}."

    return next(str(it.cards) for it in Hand(hand).plays() if it.shape == shape), accept


def pair() -> Exercise:
    table = "8r 8b"

    def accept(text: str) -> bool | str:
        return not played(text, on=table)[0].is_bomb or "That wins, but it is a bomb, not a pair."

    return Exercise(
        f"Type any pair that beats `{table}`. {TYPING}",
        str(Hand("9g 9o 10g 10o").plays(on=table)[0].cards),
        title="Beat a pair",
        accept=accept,
        show={"On the table": Hand(table)},
        hint="A pair is two cards of one rank, and only a higher rank beats it.",
        solution="Any two 9s or 10s will do, and a wild may stand for one of them.",
    )


def run() -> Exercise:
    hand = "2g 3b 4g 4r 5g 5b 6g 6b 7g 8b 9g"
    answer, accept = _shaped(hand, "run of four")
    return Exercise(
        f"You hold `{hand}`. Type a run of four single cards. {TYPING}",
        answer,
        title="Find a run",
        accept=accept,
        show={"Your hand": Hand(hand)},
        hint="Look at one suit at a time.",
        solution="A run of singles is all one suit, with no rank skipped.",
    )


def stair() -> Exercise:
    hand = "3r 4o 4b 5r 5o 5g 6o 6g 6b 7o 7g 8r 8b"
    answer, accept = _shaped(hand, "run of three pairs")
    return Exercise(
        f"You hold `{hand}`. Type a run of three pairs.",
        answer,
        title="A run of pairs",
        accept=accept,
        show={"Your hand": Hand(hand)},
        hint="Every rank needs the same two suits. Which two suits run side by side?",
        solution="The other pairs change suit from one rank to the next.",
    )


def wild() -> Exercise:
    hand, table = "3g 6r 7b 8r 9o 10g J K", "4b 5b 6b"

    def accept(text: str) -> bool | str:
        return "K" not in played(text, hand, table)[0].cards or "That wins, but it spends the K."

    return Exercise(
        f"You hold `{hand}`. Type a play that beats `{table}` and keeps your K.",
        next(str(it.cards) for it in Hand(hand).plays(on=table) if "K" not in it.cards),
        title="Fill the gap",
        accept=accept,
        show={"On the table": Hand(table), "Your hand": Hand(hand)},
        hint="Find two cards of one suit that lie close together.",
        solution="The J stands for the red 7.",
    )


def fewest() -> Exercise:
    hand = Hand("2g 3g 4g 4r 4b 7r 7o 8r 8o 10b")
    plan = haggis.plan(hand)
    return Exercise(
        f"You hold `{hand}`. What is the fewest number of plays that would empty this hand?",
        len(plan.plays),
        title="How few turns?",
        slips={len({card.rank for card in hand}): "That plays only sets. Look for runs too."},
        show={"Your hand": hand},
        hint="Take out the runs first, runs of pairs included, and see what is left.",
        solution=plan.text,
    )


def _reads_as(cards: list[Card], test: Callable[[Combination], bool]) -> bool:
    return any(map(test, haggis.readings(cards)))


def is_set() -> Exercise:
    def is_set(cards: list[Card]) -> bool:
        return _reads_as(cards, lambda play: play.kind == "set")

    return Exercise(
        "Write `is_set(cards)`, which says whether a list of one or more number cards is a set. "
        + CARDS,
        is_set,
        title="Recognise a set",
        cases=[
            order
            for it in groups(_POOL, 3) + groups("4r 4o 4y 4g 5r", 5, 4)
            for order in (it, it[1:] + it[:1])
        ],
        slips={
            lambda cards: len(cards) > 1 and is_set(cards): "A single card is a set too.",
            lambda cards: cards[0].rank == cards[-1].rank: "Look at the cards in between too.",
        },
        hint="How many different ranks does a set have?",
        solution=code(
            "A set has just one rank.",
            """
            def is_set(cards):
                return len({card.rank for card in cards}) == 1
            """,
        ),
    )


def is_run() -> Exercise:
    def is_run(cards: list[Card]) -> bool:
        return _reads_as(cards, lambda play: play.kind == "sequence" and play.width == 1)

    def climbs(cards: list[Card]) -> bool:
        ranks = sorted(card.rank for card in cards)
        return ranks == list(range(ranks[0], ranks[0] + len(ranks)))

    def suited(cards: list[Card]) -> bool:
        return len({card.suit for card in cards}) == 1

    ordered = groups(_POOL, 4) + groups("2r 3r 4r 5r 6r", 5, 5) + groups("8b 9b 10b", 3)
    return Exercise(
        "Write `is_run(cards)`, which says whether a list of one or more number cards, in any "
        f"order, is a run of singles. {CARDS}",
        is_run,
        title="Recognise a run",
        cases=ordered + [it[1:] + it[:1] for it in ordered if climbs(it)],
        slips={
            lambda cards: climbs(cards) and suited(cards): "A run needs at least three cards.",
            lambda cards: climbs(cards) and len(cards) > 2: "A run is all one suit.",
            lambda cards: suited(cards) and len(cards) > 2: "A run cannot skip a rank.",
            lambda cards: is_run(cards) and cards == list(Hand(cards)): "Sort the ranks first.",
        },
        hint="There are three things to test: how many cards, their suits, and their sorted ranks.",
        solution=code(
            "Cards of one suit all differ in rank, so it is enough to compare the two ends.",
            """
            def is_run(cards):
                ranks = [card.rank for card in cards]
                one_suit = len({card.suit for card in cards}) == 1
                return one_suit and len(cards) >= 3 and max(ranks) - min(ranks) == len(cards) - 1
            """,
        ),
    )
