import random
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

from haggis_core import AmbiguousMove, NotationError
from haggis_core.haggis import BOMBS, Hand, Round, combination, offered, readings
from tests.core.haggis import reference
from tests.core.haggis.positions import random_hand


@pytest.mark.parametrize(
    ("cards", "codes"),
    [
        ("K", "set:1:13"),
        ("J Q", "bomb:2"),
        ("7r J Q", "set:3:7 seq:1x3:7 seq:1x3:8 seq:1x3:9"),
        ("9g 10g J", "seq:1x3:10 seq:1x3:11"),
        ("10r 10g J Q", "set:4:10 seq:2x2:10 seq:2x2:11"),
        ("7r 8r J Q", "seq:1x4:8 seq:1x4:9 seq:1x4:10 seq:2x2:8"),
        ("7r 8g J Q", "seq:2x2:8"),
        ("2b 2g 3b 3g", "seq:2x2:3"),
        ("2b 2g 3r 3b", ""),
        ("4r 5r", ""),
        ("3r 5o 7g 9b", "bomb:1"),
        ("3r 5r 7r 9r", "bomb:6"),
        ("3r 5r 7g 9b", ""),
        ("3r 5o 7g J", ""),
        ("10r J Q K", "set:4:10 seq:1x4:10 seq:1x4:11 seq:1x4:12 seq:1x4:13 seq:2x2:10 seq:2x2:11"),
        ("4r 4o 4y 4g 4b J Q K", "set:8:4"),
        ("9r 10r 2r", ""),
        ("", ""),
    ],
)
def test_readings(cards, codes):
    assert [reading.code for reading in readings(cards)] == codes.split()


def dense_hands():
    """Hands from a few ranks and suits, where long and wide runs are common."""
    chance = random.Random(1)
    for _ in range(30):
        ranks, suits = chance.choice([(2, 5), (3, 4), (4, 3), (7, 2), (9, 1), (9, 5)])
        low = chance.choice([2, 11 - ranks])
        yield random_hand(chance, 8, range(low, low + ranks), chance.sample("roygb", suits))
    yield ["3r", "5r", "7r", "9r", "5o", "7g", "9b", "3y", "J"]
    yield ["10r", "10o", "10g", "9r", "9o", "9g", "J", "Q", "K"]
    yield [*(f"{rank}{suit}" for rank in (7, 8) for suit in "roygb"), "J", "Q"]
    yield [*(f"{rank}r" for rank in range(2, 11)), "Q", "K"]


def as_pairs(plays):
    pairs = [(frozenset(play.cards), play.code) for play in plays]
    assert len(pairs) == len(set(pairs))
    return set(pairs)


def test_generation_and_readings_agree_with_brute_force():
    chance, tables = random.Random(2), list(Round.deal(3).hands[0].plays(every=True))
    for cards in dense_hands():
        expected, leads = reference.plays(cards), Hand(cards).plays(every=True)
        assert as_pairs(leads) == expected
        groups = (group for size in range(1, len(cards) + 1) for group in combinations(cards, size))
        assert as_pairs(play for group in groups for play in readings(group)) == expected
        for table in [*chance.sample(leads, 6), *chance.sample(tables, 2)]:
            replies = {play for play in expected if reference.beats(play[1], table.code)}
            assert as_pairs(Hand(cards).plays(table, every=True)) == replies


def test_every_play_lays_out_its_wilds_legally_and_reads_back():
    for cards in list(dense_hands())[::4]:
        for play in Hand(cards).plays(every=True):
            assert combination(str(play)) == play
            assert Hand([card for card, _ in play.layout]) == play.cards
            for wild, place in play.stands_for.items():
                rank = place.rstrip("roygb")
                assert (reference.WILDS.get(rank) or int(rank)) <= reference.WILDS[wild]


def test_one_reading_a_shape_is_offered_at_its_highest_rank():
    assert [play.code for play in offered("7r 8r J Q")] == ["seq:1x4:10", "seq:2x2:8"]
    assert [play.code for play in offered("7r J Q", on="2b 3b 4b")] == ["seq:1x3:9"]
    with pytest.raises(AmbiguousMove, match=r"set of three 7s.*run of three") as caught:
        combination("7r J Q")
    assert caught.value.options == ("7r J Q = set:3:7", "7r J Q = seq:1x3:9")


def test_words():
    play = combination("7r 8g J Q")
    assert (play.name, play.kind) == ("run of two pairs, 7s and 8s", "sequence")
    assert play.wild_words == "J as the green 7 and Q as the red 8"
    assert combination("8r K").wild_words == "K as an 8"


@pytest.mark.parametrize(
    ("mine", "table", "beats"),
    [
        ("5r 5g 6r 6g 7r 7g", "2r 2g 2b 3r 3g 3b", False),
        ("7b", "7r", False),
        ("J Q", "J Q", False),
        ("J", "10r", True),
        ("5r 6r 7r 8r", "2g 3g 4g", False),
        ("3r 5o 7g 9b", "10r 10g 10b 10o J", True),
        ("K", "3r 5o 7g 9b", False),
    ],
)
def test_beats(mine, table, beats):
    assert combination(mine).beats(table) is beats


@pytest.mark.parametrize("code", ["set:0:7", "seq:1x3:3", "bomb:7", "set:1:14", "run", ""])
def test_a_bad_reading_is_a_notation_error(code):
    with pytest.raises(NotationError, match="not a reading"):
        combination(f"7r = {code}")


def test_the_ladder_is_in_order_and_finds_bombs_in_a_hand():
    for one, other in combinations(BOMBS, 2):
        assert other.example.beats(one.example) and not one.example.beats(other.example)
    assert [len(bomb.within("3r 3y 5o 7g 9b J K")) for bomb in BOMBS] == [2, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(("players", "suits"), [(2, 4), (3, 5)])
def test_bomb_odds(players, suits):
    deck = 9 * suits
    by_inclusion = sum(
        (-1) ** (n + 1) * comb(suits, n) * comb(deck - 4 * n, 14 - 4 * n) for n in (1, 2, 3)
    )
    assert BOMBS[5].odds(players) == Fraction(by_inclusion, comb(deck, 14))
    assert BOMBS[1].odds(players) == 1


def test_rainbow_odds_by_counting_every_holding_of_odd_cards():
    rainbows = [sum(1 << 4 * n + suit for n, suit in enumerate(p)) for p in permutations(range(4))]
    hands = sum(
        comb(20, 14 - held.bit_count())
        for held in range(1 << 16)
        if held.bit_count() <= 14 and any(held & bomb == bomb for bomb in rainbows)
    )
    assert BOMBS[0].odds(2) == Fraction(hands, comb(36, 14))
