"""Bombs."""

from haggis_core import haggis
from haggis_core.haggis import BOMBS, Card, Hand
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import CARDS, TYPING, code, groups, played

RAINBOW, SUITED = BOMBS[0], BOMBS[-1]
_ODD = [3, 5, 7, 9]
_POOL = "3r 3g 4r 5r 5o 7r 7g 9r 9b"
_WHOLE_HANDS = [
    list(Hand(text))
    for text in (
        *(f"3{suit} 5{suit} 7{suit} 9{suit}" for suit in "oygb"),
        "3y 5b 7o 9g",
        "3r 3o 3g 5b 7b 9b",
        "2r 4o 6g 8b",
        "2g 3r 3b 4o 5r 5o 6b 7r 7g 8o 8b 9o 9r 10g",
        "2g 3r 3b 4o 5b 5o 6b 7r 7o 8o 8b 9o 9r 10g",
    )
]


def _has_every_rank(hand: list[Card]) -> bool:
    return {card.rank for card in hand}.issuperset(_ODD)


def rainbow() -> Exercise:
    hand = "2b 3r 3g 4o 5g 5o 6r 7o 8g 9b 9o 10r"

    def accept(text: str) -> bool | str:
        play = played(text, hand)[0]
        return play.is_bomb or f"That is a legal {play.shape}, but not a bomb."

    return Exercise(
        f"You hold `{hand}`. Type the bomb that is hidden in it. {TYPING}",
        str(RAINBOW.within(hand)[0].cards),
        title="Spot the bomb",
        accept=accept,
        show={"Your hand": Hand(hand)},
        hint="Only 3, 5, 7 and 9 matter. Start with the rank that leaves you no choice.",
        solution="The only 7 is orange, which settles the 5 and the 9, and the 5 settles the 3.",
    )


def dud() -> Exercise:
    def accept(text: str) -> bool | str:
        if [card.rank for card in Hand(text)] != _ODD:
            return "Use four number cards: a 3, a 5, a 7 and a 9."
        readings = haggis.readings(text)
        return not readings or f"That is a real bomb: the {readings[0].name}."

    return Exercise(
        f"Type a 3, a 5, a 7 and a 9 that together are not a bomb. {TYPING}",
        next(str(Hand(it)) for it in groups(_POOL, 4) if accept(str(Hand(it))) is True),
        title="A dud",
        accept=accept,
        hint="Count the suits in each of the two number bombs.",
        solution="A number bomb has one suit or four, so two or three suits make nothing.",
    )


def cheapest() -> Exercise:
    hand, table = "3b 3r 5b 5o 7b 7g 9b J Q K", "J K"
    lowest = min(Hand(hand).plays(on=table), key=lambda play: play.rank)

    def accept(text: str) -> bool | str:
        play = played(text, hand, table)[0]
        return play.rank == lowest.rank or "That wins, but a weaker bomb of yours would too."

    return Exercise(
        f"Your opponent bombs with `{table}`. You hold `{hand}`. Type your weakest bomb that wins.",
        str(lowest.cards),
        title="Climb the ladder",
        accept=accept,
        show={"On the table": Hand(table), "Your hand": Hand(hand)},
        hint="The rainbow is weakest and the suited bomb strongest. The wild bombs lie between.",
        solution=f"From the weakest: {', '.join(bomb.name for bomb in BOMBS)}.",
    )


def gift() -> Exercise:
    start = haggis.Round.from_hands(["2r 7r 7g J K", "4b 5b 5o 9r 9g"], leader=1)
    plays = ["5b 5o", "7r 7g", "9r 9g", "J K"]
    end = start
    for move in (*plays, "pass"):
        end = end.play(move)
    before_bomb = Hand(" ".join(plays[:-1])).points
    return Exercise(
        "Your opponent leads `5b 5o`, you play `7r 7g`, they play `9r 9g`, and you win the trick "
        "with the bomb `J K`. How many points does your opponent capture?",
        end.captured[1],
        title="The price of a bomb",
        slips={
            0: "A trick that is won by a bomb goes to an opponent.",
            before_bomb: "The bomb's own cards go with the trick.",
            Hand(plays[-1]).points: "The cards under the bomb go with it.",
        },
        show={"The trick": Hand(" ".join(plays))},
        hint="Each odd number card is worth 1, a J 2, a Q 3 and a K 5. Who gets a bombed trick?",
        solution=f"The opponent gets it all: {before_bomb} for the pairs, and the J and the K.",
    )


def has_suited() -> Exercise:
    def has_suited(hand: list[Card]) -> bool:
        return bool(SUITED.within(hand))

    return Exercise(
        "Write `has_suited(hand)`, which says whether a list of number cards holds a suited bomb: "
        f"3, 5, 7 and 9 in any one of the five suits. {CARDS}",
        has_suited,
        title="Detect the suited bomb",
        cases=groups(_POOL, 5) + _WHOLE_HANDS,
        slips={
            _has_every_rank: "All four cards must have the same suit.",
            lambda hand: len(hand) == 4 and has_suited(hand): "The hand may hold other cards too.",
        },
        hint="Take one suit at a time, and collect its ranks in a set.",
        solution=code(
            "One suit's ranks must include all four.",
            """
            def has_suited(hand):
                return any(
                    {3, 5, 7, 9} <= {card.rank for card in hand if card.suit == suit}
                    for suit in {card.suit for card in hand}
                )
            """,
        ),
    )


def has_rainbow() -> Exercise:
    def has_rainbow(hand: list[Card]) -> bool:
        return bool(RAINBOW.within(hand))

    def four_suits_somewhere(hand: list[Card]) -> bool:
        return _has_every_rank(hand) and len({it.suit for it in hand if it.rank in _ODD}) >= 4

    return Exercise(
        "Write `has_rainbow(hand)`, which says whether a list of number cards holds a rainbow "
        f"bomb: 3, 5, 7 and 9 in four different suits. {CARDS}",
        has_rainbow,
        title="Detect the rainbow bomb",
        cases=groups(_POOL, 5) + _WHOLE_HANDS,
        slips={
            _has_every_rank: "The four cards must have four different suits.",
            four_suits_somewhere: "Four suits are not enough: each rank needs a suit of its own.",
            lambda hand: len(hand) == 4 and has_rainbow(hand): "The hand may hold other cards too.",
        },
        hint="List the suits that you hold at each rank. `itertools.product` tries every choice.",
        solution=code(
            "Try every way to pick one card of each rank.",
            """
            from itertools import product

            def has_rainbow(hand):
                suits = [[card.suit for card in hand if card.rank == rank] for rank in (3, 5, 7, 9)]
                return any(len(set(choice)) == 4 for choice in product(*suits))
            """,
        ),
    )
