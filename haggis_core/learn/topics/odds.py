"""The chance of a bomb: first derived, then simulated."""

import random
from collections.abc import Callable
from fractions import Fraction
from math import comb

from haggis_core import haggis
from haggis_core.haggis import BOMBS, Card, Hand
from haggis_core.learn.checking import functions, values
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.checking.guard import Guard
from haggis_core.learn.topics.common import DEALT, DECK, TWO_PLAYERS, code

_DEAL = f"{TWO_PLAYERS} You are dealt {DEALT}."
_FORMS = "Answer with a fraction, a decimal or a percentage."
Test = Callable[[list[Card]], bool]


def _chance(wanted: int, dealt: int = DEALT, deck: int = len(DECK)) -> Fraction:
    return Fraction(comb(dealt, wanted), comb(deck, wanted))


def card() -> Exercise:
    return Exercise(
        f"{_DEAL} What is the chance that you get the red 3? {_FORMS}",
        _chance(1),
        title="One card",
        slips={
            Fraction(1, len(DECK)): "That is the chance for one card dealt, and you get more.",
            Fraction(1, 2): "Some cards go to neither player: they are the Haggis.",
            1 - _chance(1): "That is the chance that you do not get it.",
            Fraction(DEALT + 3, len(DECK)): "The wilds are not dealt from the deck.",
        },
        hint="The red 3 is as likely to lie at one place in the deck as at any other.",
        solution="Of its 36 places, 14 are in your hand.",
    )


def hidden() -> Exercise:
    view = haggis.Round.deal(players=2, seed=1).view(0)
    return Exercise(
        f"{_DEAL} So is your opponent, and the rest are set aside. You do not have the blue 10. "
        f"What is the chance that your opponent has it? {_FORMS}",
        Fraction(DEALT, len(view.unseen)),
        title="In the other hand",
        slips={
            _chance(1): "That was the chance before you looked at your own hand.",
            1: "It could also be among the cards set aside.",
            Fraction(1, 2): "The two places where it could be are not the same size.",
            1 - Fraction(DEALT, len(view.unseen)): "That is the chance that it is set aside.",
        },
        hint="How many cards have you not seen, and how many of those does your opponent hold?",
        solution="It is one of 22 unseen cards, and your opponent holds 14 of those.",
    )


def red_bomb() -> Exercise:
    return Exercise(
        f"{_DEAL} What is the chance that you get all of `3r 5r 7r 9r`? {_FORMS}",
        _chance(4),
        title="The red bomb",
        slips={
            _chance(1) ** 4: "The cards are not independent: each takes up a place in your hand.",
            Fraction(1, comb(len(DECK), 4)): "That is the chance in a hand of only four cards.",
            BOMBS[-1].odds(2): "That is the chance of a bomb in any suit.",
        },
        show={"The red bomb": Hand("3r 5r 7r 9r")},
        hint="Suppose that the 3 is yours. How many places are left for the 5, and how many yours?",
        solution="Place the cards one by one: 14/36 × 13/35 × 12/34 × 11/33.",
    )


def suited() -> Exercise:
    return Exercise(
        f"{_DEAL} What is the chance that you get a suited bomb, 3, 5, 7 and 9, in at least one "
        "suit? Give three significant digits or more.",
        BOMBS[-1].odds(2),
        title="Any suited bomb",
        slips={
            _chance(4): "That is the chance for one particular suit.",
            4 * _chance(4): "Adding up the suits counts a hand with two bombs twice.",
            1 - (1 - _chance(4)) ** 4: "The suits are not independent: one bomb leaves less room.",
            BOMBS[-1].odds(3): "That is the chance with three players.",
        },
        hint="Add the suits' chances, take away those of two bombs at once, and add back three.",
        solution="Let P(n) be the chance of holding n given cards, `comb(14, n) / comb(36, n)`. "
        "By inclusion and exclusion it is 4 P(4) − 6 P(8) + 4 P(12).",
    )


def holds() -> Exercise:
    def holds(wanted: int, dealt: int, deck: int) -> Fraction:
        return _chance(wanted, dealt, deck)

    small = [(w, d, n) for n in range(1, 7) for d in range(1, n + 1) for w in range(1, n + 1)]
    return Exercise(
        "Write `holds(wanted, dealt, deck)`: the chance that a hand of `dealt` cards, from a deck "
        "of `deck`, holds all of `wanted` particular cards. Return a float or a `Fraction`.",
        holds,
        title="Any cards at all",
        cases=[*small, (4, DEALT, 36), (8, DEALT, 36), (4, DEALT, 45)],
        slips={
            lambda wanted, dealt, deck: (dealt / deck) ** wanted: "Each card that is placed "
            "leaves one place fewer, in the hand and in the deck.",
        },
        hint="Multiply one fraction for each wanted card. Both its top and its bottom go down.",
        solution=code(
            "The wanted cards can lie in any places of the deck, and must all be in the hand's.",
            """
            from math import comb

            def holds(wanted, dealt, deck):
                return comb(dealt, wanted) / comb(deck, wanted)
            """,
        ),
    )


def _deals_fairly(share: functions.Function) -> bool | str:
    """Watch which hands a simulation tests. No honest one is unlucky enough to fail."""
    for deals in (1, 2, 300):
        hands, result = _watched(share, deals)
        call = f"`share(test, deck, {deals})`"
        if len(hands) != deals:
            return f"{call} calls `test` on {len(hands)} hands. Call it once for each deal."
        for hand in hands:
            if len(hand) != DEALT or not set(hand) <= set(DECK):
                return f"{call} tests `{functions.brief(hand)}`, not {DEALT} cards of the deck."
            if len(set(hand)) < DEALT:
                return f"{call} deals a card twice to one hand. Draw without putting back."
        passed = sum(map(_passes, hands))
        if not values.same(result, Fraction(passed, deals)):
            told = f"{passed} of its {deals} hands passed the test"
            return f"{call} returns `{functions.brief(result)}`, but {told}. Return their share."
    if len(set(map(frozenset, hands))) < deals - 3:
        return f"{call} deals the same hand again and again. Shuffle anew for each deal."
    return set().union(*hands) == set(DECK) or f"{call} never deals some of the deck's cards."


def _passes(hand: list[str]) -> bool:
    return "3r" in hand


def _watched(share: functions.Function, deals: int) -> tuple[list[list[str]], object]:
    hands: list[list[str]] = []

    def test(hand: list[Card]) -> bool:
        hands.append([str(each) for each in hand])
        return _passes(hands[-1])

    def shuffling_allowed() -> object:
        return share(test, list(DECK), deals)

    return hands, functions.run(
        Guard(), shuffling_allowed, (), lambda: f"share(test, deck, {deals})"
    )


def simulate() -> Exercise:
    def share(test: Test, deck: list[Card], deals: int) -> float:
        dealer = random.Random(deals)
        return sum(test(dealer.sample(deck, DEALT)) for _ in range(deals)) / deals

    return Exercise(
        f"Write `share(test, deck, deals)`. It deals `deals` random hands of {DEALT} cards, each "
        "from the whole list `deck`, and returns the share for which `test(hand)` is true.",
        share,
        title="Simulate it",
        accept=_deals_fairly,
        hint="`random.sample` draws without putting back. Count the hands that pass, and divide.",
        solution=code(
            "True counts as 1, so a sum counts the hands that pass.",
            """
            import random

            def share(test, deck, deals):
                return sum(test(random.sample(deck, 14)) for _ in range(deals)) / deals
            """,
        ),
    )


def rainbow() -> Exercise:
    return Exercise(
        f"{_DEAL} A rainbow bomb is hard to count, so simulate it: deal 10,000 hands from "
        "`list(haggis.Hand.deck(2))`. What share hold one? You may be off by 0.02.",
        BOMBS[0].odds(2),
        title="Estimate the rainbow",
        tolerance=0.02,
        slips={
            BOMBS[0].odds(3): "That is the share with five suits, for three players.",
            BOMBS[-1].odds(2): "That is the share with a suited bomb.",
            len(BOMBS[0].within(DECK)) * _chance(4): "A hand with several bombs counts only once.",
        },
        hint="Put `share` together with `has_rainbow`, or with `haggis.BOMBS[0].within`.",
        solution="`share(has_rainbow, deck, 10_000)` is nearly always within 0.01 of that.",
    )
