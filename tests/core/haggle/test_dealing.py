from collections import Counter
from statistics import pstdev

import pytest

from haggis_core import NotationError
from haggis_core.haggle import ORIGINAL, deal, rule_set, score


@pytest.mark.parametrize("players", [2, 7, 8, 15, 31, 200])
@pytest.mark.parametrize("rule_cards", [2, 4])
def test_the_deck_and_the_spread_of_rules(players, rule_cards):
    dealt = deal(players, seed=players, rule_cards=rule_cards)
    assert len(dealt) == players
    assert dealt.deck == dict.fromkeys(ORIGINAL.colours.names, 2 * players)
    assert {(e.cards.size, len(set(e.rules))) for e in dealt} == {(10, rule_cards)}
    copies = Counter(number for envelope in dealt for number in envelope.rules)
    spread = [copies[number] for number in range(1, 16)]
    assert max(spread) - min(spread) <= 1
    assert len(dealt.unseen) == max(15 - players * rule_cards, 0) == spread.count(0)
    assert bool(dealt.warning) == bool(dealt.unseen)


def test_the_warning_offers_enough_rule_cards():
    assert "Put 3 rule cards in each envelope" in deal(7).warning
    assert deal(7, rule_cards=3).unseen == ()


def test_the_seed_decides_and_spares_change_nothing():
    assert deal(9, seed=1) == deal(9, seed=1) != deal(9, seed=2)
    with_spares = deal(9, seed=1, spares=2)
    assert with_spares.players == deal(9, seed=1).players
    assert [(e.name, e.spare, e.cards.size) for e in with_spares[9:]] == [
        ("Spare 1", True, 10),
        ("Spare 2", True, 10),
    ]
    assert deal(["Spare 1", "North"], spares=1)[-1].name == "Spare 2"


def test_rules_that_are_off_are_not_dealt():
    assert not {n for e in deal(30, rules=ORIGINAL.without(6, 7)) for n in e.rules} & {6, 7}


@pytest.mark.parametrize(("name", "players"), [("original", 30), ("original", 5), ("harbour", 12)])
def test_a_fair_deal_is_close_and_keeps_the_deck(name, players):
    rules = rule_set(name)
    plain, fair = deal(players, 4, rules), deal(players, 4, rules, fair=True)
    before = [player.total for player in score(plain).values() if not player.eliminated]
    after = [player.total for player in score(fair).values()]
    assert pstdev(after) < pstdev(before) / 3
    assert fair.deck == plain.deck and {e.cards.size for e in fair} == {10}


def test_a_fair_deal_rescues_the_eliminated():
    seed = next(s for s in range(999) if score(deal(20, s)).ranking[-1].eliminated)
    assert not score(deal(20, seed, fair=True)).ranking[-1].eliminated


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 1}, "from 2 to 200"),
        ({"players": 10**9}, "from 2 to 200"),
        ({"players": 2.5}, "from 2 to 200"),
        ({"players": ["North", "north"]}, "listed twice"),
        ({"players": ["North", " "]}, "Name 2 is blank"),
        ({"rule_cards": 16}, "from 1 to 15"),
        ({"spares": -1}, "from 0 to 200"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(NotationError, match=message):
        deal(**options)
