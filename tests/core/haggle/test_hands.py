import random

import pandas as pd
import pytest

from haggis_core import NotationError
from haggis_core.haggle import Hand, rule_set

BEST = {"yellow": 4, "blue": 3, "orange": 1, "white": 2}


@pytest.mark.parametrize(
    "source",
    [
        "4y 3b 1o 2w",
        "4y3b1o2w",
        "YYYYBBBOWW",
        "y y y y b b b o w w",
        "4 yellow, 3 blue, 1 orange, 2 white",
        "4 Yellows 3 blues 1 orange and 2 white cards.",
        "yellow 4 blue 3 orange 1 white 2",
        "yellow: 4; blue: 3; orange: 1; white: 2; red: 0",
        "y4b3o1w2",
        "4y b3 o 2w",
        "4x yellow + 3×blue + orange + white x2",
        "４ｙ\u00a0３ｂ １ｏ ２ｗ",
        "\ufeff2y\t2y\r\n3b 1o 2w",
        BEST,
        {"Y": "4", "Blues": 3.0, "o": 1, "white": 2, "red": None},
        pd.Series({**BEST, "red": float("nan")}),
        pd.Series({**BEST, "red": pd.NA}, dtype="Int64"),
        ["yellow"] * 4 + ["3b", "o", "ww"],
        Hand(BEST),
    ],
)
def test_ways_to_write_a_hand(source):
    assert Hand(source).counts == (0, 4, 3, 1, 2)


@pytest.mark.parametrize("source", ["", "  ", "-", "0", "None", "no cards", {}, []])
def test_ways_to_write_nothing(source):
    assert Hand(source).size == 0


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("3 green", "“green” is not a colour"),
        ("brown", "“brown” is not a colour"),
        ("-2b", "“-2” cannot be a count"),
        ("1.5b", "“1.5” cannot be a count"),
        ("1/2b", "“1/2” cannot be a count"),
        ("1,5b", "not clear"),
        ("4y 3", "not clear"),
        ("4y 3x", "“x” is not a colour"),
        ("3x 4y", "“x” is not a colour"),
        ("y3b", "not clear"),
        ("4 3 b", "not clear"),
        ("1000000000b", "at most 2,000"),
        ("9" * 5000 + "b", "at most 2,000"),
        ("y" * 1_000_000, "limit is 10,000 characters"),
        ({"blue": 10**5000}, "at most 2,000"),
        ({"blue": float("inf")}, "at most 2,000"),
        ({"blue": -1}, "whole number"),
        ({"blue": 2.5}, "whole number"),
        ({"blue": True}, "whole number"),
        ({"blue": "many"}, "whole number"),
        ([1, 2], "not a card"),
        (None, "not a hand"),
        (iter(lambda: "b", ""), "at most 2,000"),
    ],
    ids=range(23),
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(NotationError, match=message):
        Hand(source)


def test_themed_goods():
    hand = rule_set("harbour").hand("2 Pearls, 1 silk, bbb")
    assert (str(hand), hand.words) == ("3b 2p 1s", "3 barrels, 2 pearls, 1 silk")
    with pytest.raises(NotationError, match="“barrel” is not a colour"):
        Hand("1b") + hand


def test_arithmetic_and_equality():
    hand = Hand("2r 1b")
    assert (hand + "1b", hand - "1r", hand.add("blue", -1)) == tuple(
        map(Hand, ("2r2b", "rb", "2r"))
    )
    assert hand == {"red": 2, "blue": 1} == Hand(str(hand)) and len({hand, Hand("brr")}) == 1
    assert hand.holds("2r") and not hand.holds("2b") and "green" not in hand
    with pytest.raises(NotationError, match="holds 1 blue card, not 2"):
        hand - "2b"


def test_any_text_is_read_or_refused():
    rng, read = random.Random(2), 0
    for _ in range(3000):
        text = "".join(rng.choices([*"rybow0123 ,.-x:²½٣ß", "red", " and "], k=rng.randint(1, 7)))
        try:
            hand = Hand(text)
        except NotationError:
            continue
        read += 1
        assert Hand(str(hand)) == Hand(hand.words) == hand
    assert read > 300


def test_a_hand_without_a_rule_set_has_the_colours_of_the_original_file():
    assert Hand("1r").colours == rule_set("original").colours


@pytest.mark.parametrize("source", ["4y3b1²o2w", "²1o", "①②o", "1₂o", {"orange": "1²"}])
def test_unlike_digits_are_not_run_together(source):
    with pytest.raises(NotationError, match="cannot be a count: use plain digits"):
        Hand(source)


def test_a_raised_digit_alone_is_a_count():
    assert Hand("y⁴b³") == Hand("４y３b") == Hand("4y 3b")
