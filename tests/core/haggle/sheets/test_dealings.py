"""Sheets for a set that counts trades and partners, and has names of two words."""

import pytest

from haggis_core.haggle import rule_set, score
from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_host.paper import exports

RULES = rule_set("bazaar")
HANDS = {"North": "2g 1o, 5 trades, 3 partners", "South": "3o, 0 trades, 0 partners"}


@pytest.mark.parametrize(
    "text",
    [
        "North: 2 gold rings, 1 oil lamp, 5 trades, 3 partners\nSouth: 3o no trades no partners",
        "North: 2g1o5trades3partners\nSouth: 3o trades 0 partners 0",
        "Name,Gold rings,Oil lamps,Trades,Trade partners\n"
        "North,2,1,5,3\nSouth,,3,0,0\nTotal,2,4,5,3",
        "How many trades?;Partners;Name;Hand\n5;3;North;2g 1o\n0;0;South;3o",
        "Name,North,South\ngold ring,2,0\noil lamp,1,3\ntrades,5,0\npartners,3,0",
        "Name,Good,Count\nNorth,gold ring,2\nNorth,o,1\nNorth,trades,5\nNorth,partners,3\n"
        "South,oil lamps,3\nSouth,trades,0\nSouth,partners,0",
        exports.to_csv(score(HANDS, RULES)),
        exports.to_xlsx(score(HANDS, RULES)),
    ],
    ids=range(8),
)
def test_every_layout_carries_them(text):
    assert {name: str(hand) for name, hand in Sheet.parse(text, RULES).hands.items()} == HANDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("North: 2g, 5 trades", "counts each player's partners"),
        ("Name,g,o,Trades\nNorth,2,1,5", "Add a column headed “partners”"),
        ("Name,g,o,Trades,Partners\nNorth,2,1,,3", "Row 2: This game counts each player's trades"),
        ("Name,g,o,Trades,Partners\nNorth,2,1,2,3", "2 trades cannot have been made with 3"),
        ("Name,g,o,Trades,Trades made,Partners\nNorth,2,1,2,2,1", "may count trades. Choose one"),
    ],
)
def test_a_number_that_is_missing_is_not_taken_for_0(text, message):
    with pytest.raises(SheetError, match=message):
        Sheet.parse(text, RULES)


def test_the_host_can_choose_their_columns():
    chosen = {"trades": "Deals", "partners": "E"}
    sheet = Sheet.parse("Name,g,o,Deals,People\nNorth,2,1,5,3", RULES, count_columns=chosen)
    assert str(sheet.hands["North"]) == HANDS["North"]


def test_more_partners_than_players_are_pointed_out():
    notes = Sheet.parse("\n".join(f"{name}: {hand}" for name, hand in HANDS.items()), RULES).notes
    assert notes == ("There are only 2 players, too few for the partners of North.",)
