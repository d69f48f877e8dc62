import json
import re

import pytest

from haggis_core import IllegalMove, NotationError, haggis
from tests.pages import (
    act,
    address,
    drawn,
    find,
    notice,
    press,
    text,
    use,
    visit,
    words,
)
from widgets import HandLab


def tap(lab, card):
    use(lab, find(lab, f'[data-card="{card}"]')[0])


def type_table(lab, cards):
    use(lab, find(lab, 'form:has([aria-label="Set the table"])')[0], cards=cards)


def type_hand(lab, cards):
    use(lab, find(lab, 'form:has([aria-label="Set the hand"])')[0], cards=cards)


def state(lab):
    return lab.cards, lab.selected, lab.table, lab.order, lab.players


def test_it_opens_on_a_dealt_hand():
    lab = HandLab()
    assert len(lab.cards) == 17
    assert not lab.selected


def test_selecting_shows_every_reading_and_each_wild():
    lab = HandLab("7r J Q 2b")
    for card in ("7r", "J", "Q"):
        tap(lab, card)
    assert len(lab.readings) == 4
    assert "J as the red 5 and Q as the red 6" in text(lab)
    assert re.findall(r'data-reading="(.*?)"', drawn(lab)) == ["set:3:7", "seq:1x3:9"]
    tap(lab, "2b")
    assert not lab.verdict.ok
    assert lab.verdict.reason in text(lab)


def test_python_sets_the_state_and_a_bad_value_changes_nothing():
    lab = HandLab("7r 8r J", selected="7r 8r")
    lab.cards = "7r 9g"
    assert lab.selected == haggis.Hand("7r")
    assert 'data-card="9g"' in drawn(lab)
    before = state(lab)
    for name, value, error in [
        ("cards", "7x", NotationError),
        ("cards", haggis.Hand.deck(), NotationError),
        ("selected", "K", IllegalMove),
        ("table", "4b 5b", IllegalMove),
    ]:
        with pytest.raises(error):
            setattr(lab, name, value)
    assert state(lab) == before


def test_play_and_undo():
    lab = HandLab("7r 8r 2g J", table="4b 5b 6b")
    assert [str(play.cards) for play in lab.plays] == ["7r 8r J"]
    act(lab, "play", move="2g")
    assert "shape must match" in notice(lab)
    lab.selected = "7r 8r J"
    before = state(lab)
    lab.play()
    assert (str(lab.cards), lab.table.code) == ("2g", "seq:1x3:9")
    lab.undo()
    assert state(lab) == before


def test_a_number_card_is_never_in_two_places():
    lab = HandLab("7r 8r J")
    type_table(lab, "7r J")
    assert str(lab.cards) == "8r J"
    assert "red 7 came out of your hand" in notice(lab)
    lab.cards = "7r"
    assert lab.table is None


def test_a_typed_hand_leaves_the_table_alone():
    lab = HandLab("2r", table="J K")
    type_hand(lab, "3r 5o 7g J")
    assert (str(lab.cards), str(lab.table.cards)) == ("3r 5o 7g J", "J K")


@pytest.mark.parametrize(
    ("answer", "cards", "table"),
    [
        ("Keep the table", "7b 8b", "4b 5b 6b"),
        ("Clear the table", "6b 7b 8b", None),
        ("Cancel", "2r", "4b 5b 6b"),
    ],
)
def test_a_hand_that_takes_a_card_from_the_table_asks(answer, cards, table):
    lab = HandLab("2r", table="4b 5b 6b")
    before = state(lab)
    type_hand(lab, "6b 7b 8b")
    assert "The blue 6 is on the table." in text(lab)
    assert state(lab) == before
    press(lab, answer)
    assert (str(lab.cards), lab.table and str(lab.table.cards)) == (cards, table)
    assert not find(lab, "dialog")


@pytest.mark.parametrize("fault", ["table=4b+5b", "table=x", "selected=K", "sort=up", "players=9"])
def test_a_link_with_one_bad_value_changes_nothing(fault):
    lab = HandLab("7r 8r J", selected="J", table="2g", routed=True)
    before = state(lab)
    visit(lab, f"#hands?cards=9b&{fault}")
    assert notice(lab)
    assert "our side" not in notice(lab)
    assert state(lab) == before


def test_an_ambiguous_table_asks():
    lab = HandLab("2r")
    type_table(lab, "7r J Q")
    assert lab.table is None
    assert "<dialog" in drawn(lab)
    use(lab, find(lab, '[data-reading="set:3:7"]')[0])
    assert lab.table.name == "set of three 7s"
    assert "<dialog" not in drawn(lab)


def test_picking_from_the_deck_stops_at_a_full_hand():
    lab = HandLab()
    press(lab, "Pick the hand from the deck")
    tap(lab, "2y")
    assert "at most 17" in notice(lab)
    tap(lab, "K")
    tap(lab, "2y")
    assert "2y" in lab.cards
    assert "K" not in lab.cards


def test_the_ladder_marks_the_bombs_held():
    lab = HandLab("3r 5o 7g 9b J K")
    assert re.findall(r'lab-held" data-bomb="(\d)', drawn(lab)) == ["3", "1"]
    assert f"{float(haggis.BOMBS[0].odds(2)):.2%}" in text(lab)
    lab.players = 3
    assert f"{float(haggis.BOMBS[0].odds(3)):.2%}" in text(lab)


def test_browsing_reaches_every_play():
    lab = HandLab("3r 3g 4r 4g 5r 7b J Q")
    seen = []
    for tab in find(lab, ".lab-kinds button"):
        use(lab, tab)
        seen += find(lab, ".lab-shelf button")
        while re.search(r"Page (\d+) of (?!\1\b)", text(lab)):
            press(lab, "Next ›")
            seen += find(lab, ".lab-shelf button")
    listed = [(json.loads(it["data-on"])[1]["cards"], words(it).lower()) for it in seen]
    assert sorted(listed) == sorted((str(play.cards), play.name.lower()) for play in lab.plays)


@pytest.mark.parametrize("table", [None, "4b 5b 6b", "9g 10g J = seq:1x3:10", "2b J Q = set:3:2"])
def test_the_address_restores_the_state(table):
    lab = HandLab("7r 8r J", selected="J", table=table, order="grid", players=3, routed=True)
    again = HandLab(routed=True)
    visit(again, address(lab))
    assert state(again) == state(lab)


def test_a_link_opens_with_nothing_selected_and_a_bad_one_changes_nothing():
    lab = HandLab("7r 8r J", selected="J", routed=True)
    visit(lab, "#hands?cards=7r+8r+J")
    assert not lab.selected
    visit(lab, "#hands?cards=7r+<b>")
    assert "is not a card" in notice(lab)
    assert "“&lt;b&gt;”" in drawn(lab)
    assert str(lab.cards) == "7r 8r J"
