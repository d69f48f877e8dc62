"""The expected value of a bet."""

from fractions import Fraction
from itertools import product

from haggis_core.haggis.scoring import bet_points
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import code

_BETS = (0, 15, 30)
_RULE = "A bet scores for whoever made it if they go out first, and otherwise for their opponent."
_MARGIN = "Your margin is your points minus your opponent's."


def _margin(chance: Fraction | float, mine: int, theirs: int = 0) -> Fraction | float:
    """What the bets are expected to add to seat 0's lead."""
    won, lost = (bet_points((mine, theirs), first) for first in (0, 1))
    return chance * (won[0] - won[1]) + (1 - chance) * (lost[0] - lost[1])


def margin() -> Exercise:
    chance, bet = Fraction(7, 10), 30
    return Exercise(
        f"{_RULE} {_MARGIN} You go out first 70% of the time with hands like yours. "
        f"On average, how much does a bet of {bet} add to your margin?",
        _margin(chance, bet),
        title="What a bet is worth",
        slips={
            chance * bet: "That leaves out what your opponent scores when the bet fails.",
            bet: "That is what it adds when it succeeds.",
            (1 - chance) * bet: "That is what your opponent can expect from it.",
        },
        hint="Multiply each outcome by its chance. A failed bet counts against you.",
        solution="0.7 × 30 − 0.3 × 30.",
    )


def even() -> Exercise:
    bet, cost = 15, 6
    never, always = _margin(Fraction(0), bet), _margin(Fraction(1), bet)
    return Exercise(
        f"{_RULE} {_MARGIN} Suppose that a bet of {bet} also warns your opponent, which takes "
        f"{cost} off your margin whoever goes out first. At what chance of going out first does "
        "the bet just break even?",
        (cost - never) / (always - never),
        title="Breaking even",
        slips={
            Fraction(1, 2): "That is where a bet breaks even if it costs nothing.",
            Fraction(cost, bet): "That leaves out what your opponent scores when the bet fails.",
            (-cost - never) / (always - never): "The warning is a cost, not a gain.",
        },
        hint="Call the chance p, write down the expected margin, and set it to zero.",
        solution="15p − 15(1 − p) − 6 = 0, so 30p = 21.",
    )


def both() -> Exercise:
    chance = Fraction(3, 5)
    return Exercise(
        f"{_RULE} {_MARGIN} You bet 30 and your opponent bets 15. You go out first 60% of the "
        "time. On average, how much do the two bets together add to your margin?",
        _margin(chance, 30, 15),
        title="Two bets",
        slips={
            _margin(chance, 30): "That leaves out your opponent's bet.",
            chance * 45: "That leaves out the rounds that you lose.",
            chance * 30 - (1 - chance) * 15: "Whoever goes out first scores the failed bet too.",
        },
        hint="If you go out first, what becomes of your opponent's bet?",
        solution="The first player out takes both bets: 0.6 × 45 − 0.4 × 45.",
    )


def value() -> Exercise:
    def bet_value(chance: float, bet: int) -> float:
        return round(float(_margin(chance, bet)), 9)

    return Exercise(
        f"{_RULE} {_MARGIN} Write `bet_value(chance, bet)`: what a bet adds to your margin on "
        "average, if you go out first with that chance.",
        bet_value,
        title="Any bet",
        cases=list(product((0, 0.25, 0.5, 0.6, 1), _BETS)),
        slips={
            lambda chance, bet: chance * bet: "A failed bet scores for your opponent.",
            lambda chance, bet: max(bet_value(chance, bet), 0): "A bad bet's value is negative.",
        },
        hint="There are two outcomes: the bet goes to you, or to your opponent.",
        solution=code(
            "It is positive exactly when the chance is better than even.",
            """
            def bet_value(chance, bet):
                return chance * bet - (1 - chance) * bet
            """,
        ),
    )


def settle() -> Exercise:
    def settle(bets: list[int], first: int) -> list[int]:
        return bet_points(bets, first)

    def winner_only(bets: list[int], first: int) -> list[int]:
        return [sum(bets) * (seat == first) for seat in range(len(bets))]

    tables = [list(bets) for players in (2, 3) for bets in product(_BETS, repeat=players)]
    return Exercise(
        "Write `settle(bets, first)`. `bets` lists the bets of two or three seats, with 0 for "
        "none, and seat `first`, counted from 0, went out first. Return a list of what each scores."
        "\nThe first player out scores their own bet and every failed bet. Each other player who "
        "did not bet also scores every failed bet. A player whose bet failed scores nothing.",
        settle,
        title="Settle the bets",
        cases=[(bets, first) for bets in tables for first in range(len(bets))],
        slips={winner_only: "A player who did not bet also scores the failed bets."},
        hint="Add up the failed bets first. Then there are three sorts of seat.",
        solution=code(
            "Every bet but the first player's has failed.",
            """
            def settle(bets, first):
                failed = sum(bets) - bets[first]
                scores = [0 if bet else failed for bet in bets]
                scores[first] = bets[first] + failed
                return scores
            """,
        ),
    )
