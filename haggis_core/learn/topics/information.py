"""The value of information: what a look at a rule card is worth."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from haggis_core import haggle
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import code, total

_CHANCE = Fraction(1, 4)
_CHANCES = (_CHANCE, 1 - _CHANCE)
_RUMOUR = (
    "White cards are worth 5 each, and you may keep any back. There is a rumour of this rule: "
    f"“{haggle.ORIGINAL.rule(4).text}”"
)
_LIKELY = "The chance that the rumour is true is 1 in 4."
_PEEK = "On average, how many points would you gain by learning the truth before you hand in?"


def _payoffs(whites: int) -> list[list[int]]:
    """For each number of cards handed in, the score if the rumour is true and if it is false."""
    return [[total({"white": n}, cards) for cards in ((4,), ())] for n in range(whites + 1)]


def _mean(chances: Sequence[Any], scores: Sequence[int]) -> Any:
    return sum(chance * score for chance, score in zip(chances, scores, strict=True))


def _blind(chances: Sequence[Any], payoffs: list[list[int]]) -> Any:
    return max(_mean(chances, row) for row in payoffs)


def _informed(chances: Sequence[Any], payoffs: list[list[int]]) -> Any:
    return _mean(chances, [max(column) for column in zip(*payoffs, strict=True)])


def gamble() -> Exercise:
    payoffs = _payoffs(6)
    return Exercise(
        f"You hold six white cards. {_RUMOUR} {_LIKELY}\n"
        "What do you score on average if you hand in all six?",
        _mean(_CHANCES, payoffs[6]),
        title="Take the risk",
        slips={
            payoffs[6][1]: "That is the score if the rumour is false.",
            _mean(_CHANCES[::-1], payoffs[6]): "The two chances are the wrong way round.",
            _informed(_CHANCES, payoffs): "If the rumour is true, every white card is worthless.",
        },
        hint="Work out the score in each case, and multiply it by that case's chance.",
        solution="¾ × 30 + ¼ × 0.",
    )


def threshold() -> Exercise:
    payoffs = _payoffs(5)
    safe, (caught, lucky) = payoffs[3][0], payoffs[5]
    chance = Fraction(lucky - safe, lucky - caught)
    return Exercise(
        f"You hold five white cards. {_RUMOUR}\nHow likely must the rumour be for handing in "
        "three cards to score the same, on average, as handing in all five?",
        chance,
        title="When to play safe",
        slips={
            1 - chance: "That is the chance that the rumour is false.",
            Fraction(1, 2): "You stand to lose more than you stand to gain.",
        },
        hint="Three cards score the same either way. Call the chance p, and work out five cards.",
        solution="25(1 − p) = 15.",
    )


def peek() -> Exercise:
    payoffs = _payoffs(6)
    informed, blind = _informed(_CHANCES, payoffs), _blind(_CHANCES, payoffs)
    return Exercise(
        f"You hold six white cards. {_RUMOUR} {_LIKELY}\n{_PEEK}",
        informed - blind,
        title="The price of a peek",
        slips={
            informed: "That is your whole score with the peek. Take away what you score without.",
            informed - payoffs[3][0]: "Without the peek, playing safe is not your best choice.",
            payoffs[3][0]: "That is the gain if the rumour is true, but it may be false.",
        },
        hint="Find your best average without knowing. Then choose the best hand in each case.",
        solution="Blind, you hand in all six, for 22.5. The peek changes that only when the "
        "rumour is true, and then saves 15: ¼ × 15.",
    )


def useless() -> Exercise:
    payoffs = _payoffs(3)
    return Exercise(
        f"You hold three white cards, and trading is over. {_RUMOUR} {_LIKELY}\n{_PEEK}",
        _informed(_CHANCES, payoffs) - _blind(_CHANCES, payoffs),
        title="Another peek",
        slips={
            _CHANCE * payoffs[3][1]: "Read the rule again: when does it apply?",
            payoffs[3][1]: "That is your score. How much of it is thanks to the peek?",
        },
        hint="What would you hand in if the rumour were true? And if it were false?",
        solution="You hand in all three either way. Knowledge pays only if it can change a choice.",
    )


def worth() -> Exercise:
    def peek_value(chances: list[float], payoffs: list[list[int]]) -> float:
        return float(_informed(chances, payoffs) - _blind(chances, payoffs))

    small = [[[a, b], [c, d]] for a, b, c, d in product((0, 4, 8), repeat=4)]
    return Exercise(
        "Write `peek_value(chances, payoffs)`. `chances[w]` is the chance that the rules are `w`, "
        "and `payoffs[c][w]` is what choice `c` then scores. Return how much more you score on "
        "average if you learn the rules before you choose.",
        peek_value,
        title="The price of any peek",
        cases=[
            *product([[0.5, 0.5], [0.25, 0.75]], [*small, _payoffs(6)]),
            ([0.5, 0.25, 0.25], [[4, 0, -8], [0, 8, 4]]),
            ([0.5, 0.5], [[-4, -8], [-8, -2]]),
        ],
        slips={
            _informed: "Take away the best that you can do without knowing.",
            lambda chances, payoffs: -peek_value(chances, payoffs): "Subtract the other way.",
        },
        hint="Without knowing, it is the best of the averages. Knowing, the average of the bests.",
        solution=code(
            "Knowing lets you choose after the chance has fallen, rather than before.",
            """
            def peek_value(chances, payoffs):
                def mean(scores):
                    return sum(chance * score for chance, score in zip(chances, scores))

                return mean(map(max, zip(*payoffs))) - max(map(mean, payoffs))
            """,
        ),
    )
