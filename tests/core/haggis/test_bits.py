"""Each fast operation beside its plain version."""

import random

import pytest

from haggis_core.haggis import Hand, Round, bits
from haggis_core.haggis.bots import planner, policy
from tests.core.haggis.positions import random_hand

HANDS = [Hand(random_hand(random.Random(seed), seed % 18)) for seed in range(200)]


def test_counting_cards_and_ranks():
    for hand in HANDS:
        play = bits.play_of(bits.key_of(2, 3, 9), hand.mask)
        assert bits.size(play) == len(list(hand))
        assert bits.count_ranks(play) == len({card.rank for card in hand - hand.wilds})


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_highest_cards(count):
    for hand in HANDS:
        assert bits.highest_cards(hand.mask, count) == Hand(list(hand)[-count:]).mask


def test_a_key_holds_its_fields():
    key = bits.key_of(width=2, length=3, rank=9)
    assert bits.parts(key)._asdict() == {"width": 2, "length": 3, "rank": 9}
    assert key & bits.RANK_FIELD == 9
    assert key >> bits.SHAPE_SHIFT == bits.key_of(2, 3, 4) >> bits.SHAPE_SHIFT


def test_the_tables_of_sums_agree_with_adding_up_each_play():
    player = policy.trained(2)
    for hand in HANDS:
        split = planner.split((hand - hand.wilds).mask)
        keys = [play >> bits.KEY_SHIFT for play in split.plays()]
        assert split.cost() == sum(map(planner.play_cost, keys))
        held = sum(
            player.tables["held"][slot] for slot in [*map(policy.style, keys), policy.STYLES]
        )
        own = player.tables[policy.own_table(False, len(keys))][0]
        assert player.option(bits.PASS, split, table=bits.key_of(1, 1, 2)).base == held + own


def test_moves_made_in_bulk_are_ordinary_moves():
    moves = Round.deal(3).legal_moves()
    assert moves == [type(move)(move.raw) for move in moves]
