"""Counting plays and hands."""

from math import comb, perm

from haggis_core.haggis import BOMBS, Card, Hand
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import DEALT, DECK, TWO_PLAYERS, code, groups


def _count(hand: Hand, shape: str) -> int:
    return sum(play.shape == shape for play in hand.plays())


def pairs() -> Exercise:
    hand = Hand("4r 4o 4g 4b 6r 9o 9g 9b")
    count = _count(hand, "pair")
    return Exercise(
        f"You hold `{hand}`. How many different pairs of cards could you lead?",
        count,
        title="Count the pairs",
        slips={
            2 * count: "That counts each pair twice: the order of its cards does not matter.",
            2: "That counts ranks. Pairs of one rank differ by their suits.",
            3: "Those could be played one after another. Count every choice for the first lead.",
            comb(len(hand), 2): "Both cards must have the same rank.",
        },
        show={"Your hand": hand},
        hint="Take one rank at a time. In how many ways can you choose two of its cards?",
        solution="Four 4s make 4 × 3 ÷ 2 pairs, and three 9s make 3 × 2 ÷ 2.",
    )


def runs() -> Exercise:
    suits = {card.suit for card in DECK}
    each = [_count(Hand([it for it in DECK if it.suit == suit]), "run of three") for suit in suits]
    return Exercise(
        f"{TWO_PLAYERS} How many different runs of three single cards do they make, without wilds?",
        sum(each),
        title="Count the runs",
        slips={
            each[0]: "That is one suit's worth.",
            each[0] * len(suits) ** 3: "A run is all one suit.",
            (each[0] - 1) * len(suits): "Count the starting ranks again, with both ends.",
            len(DECK): "A run cannot start at every rank.",
        },
        hint="A run is fixed by its suit and its lowest card.",
        solution="A run can start at any of the seven ranks from 2 to 8, in each of four suits.",
    )


def rainbows() -> Exercise:
    return Exercise(
        "Three players use five suits. How many different rainbow bombs are there: "
        "a 3, a 5, a 7 and a 9 in four different suits?",
        len(BOMBS[0].within(Hand.deck(3))),
        title="Count the rainbows",
        slips={
            5**4: "That lets a suit be used twice.",
            comb(5, 4): "That chooses the suits, but not which rank gets which.",
            len(BOMBS[0].within(DECK)): "That is the count for four suits.",
        },
        hint="Choose the suit of the 3. How many suits does that leave for the 5?",
        solution="Each rank has one suit fewer to choose from: 5 × 4 × 3 × 2.",
    )


def hands() -> Exercise:
    return Exercise(
        f"{TWO_PLAYERS} You are dealt {DEALT} of them. How many different hands could you get?",
        comb(len(DECK), DEALT),
        title="Count the hands",
        slips={
            perm(len(DECK), DEALT): "The order in which the cards arrive does not matter.",
            len(DECK) ** DEALT: "No card can be dealt twice, and their order does not matter.",
            comb(len(Hand.deck(3)), DEALT): "That is the deck for three players.",
            comb(len(DECK), DEALT + 3): "The wilds are not dealt from the deck.",
        },
        hint="It is a choice without order: `math.comb` in Python, or nCr on a calculator.",
        solution="It is `comb(36, 14)`: 36 × 35 × … × 23 deals, over the 14! orders of a hand.",
    )


def points() -> Exercise:
    def points(cards: list[Card]) -> int:
        return Hand(cards).points

    return Exercise(
        "Write `points(cards)`, which adds up a list of captured cards. Each 3, 5, 7 and 9 is "
        "worth 1, a J 2, a Q 3 and a K 5. Each card has a `.rank`: 2 to 10, then 11, 12 and 13.",
        points,
        title="Add up a trick",
        cases=groups("2r 3g 5b 5o 10r J Q K", 4, fewest=0) + groups("4r 6o 7y 8g 9b", 2),
        slips={
            lambda cards: sum(it.points for it in cards if not it.is_wild): "Wilds score too.",
            lambda cards: sum(it.rank % 2 for it in cards): "Each wild has a value of its own.",
        },
        hint="A dict from rank to points, read with `.get(rank, 0)`, covers every card.",
        solution=code(
            "Look each rank up.",
            """
            def points(cards):
                worth = {3: 1, 5: 1, 7: 1, 9: 1, 11: 2, 12: 3, 13: 5}
                return sum(worth.get(card.rank, 0) for card in cards)
            """,
        ),
    )
