import html
import json
import re

import pytest

from haggis_core import NotationError, haggle
from haggis_core.haggle import Hand
from tests.pages import act, address, drawn, find, notice, outbox, press, text, use, visit, wait
from widgets import HaggleLab

OWN = (
    haggle.rule_set("easy").to_toml().replace("Fruit market", "<b>Mine").replace("Apple pie", "<i>")
)


def test_python_reads_sets_and_observes_the_state():
    lab, changes = HaggleLab("4y 3b 2o"), []
    lab.observe(lambda change: changes.append(change["new"]), "hand")
    press(lab, "Add white")
    assert (changes, lab.total) == ([Hand("4y 3b 2o 1w")], 112)
    lab.rivals = ["5b"]
    assert 'data-total="102"' in drawn(lab)
    lab.rules = lab.rules.with_rulings(pyramid_doubles_attacks=True)
    assert 'data-total="92"' in drawn(lab) and lab.rivals == (Hand("5b"),)
    with pytest.raises(NotationError, match="green"):
        lab.hand = "3 green"
    assert lab.total == 92


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("table.set_hand", {"cards": "61b"}, "room for 60 cards"),
        ("table.set_hand", {"cards": "2 green"}, "not a colour"),
        ("table.step", {"colour": "red", "step": -1}, "no red card to remove"),
        ("seats.step", {"seat": 3, "colour": "red", "step": 1}, "left the table"),
        ("menu.switch_rule", {"number": 2, "value": False}, "has to stay on"),
        ("menu.choose", {"value": "../rules.toml"}, "no rule set called"),
        ("menu.upload", {"name": "a.toml", "data": b"version = 9"}, "a.toml was not opened"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(action, arguments, reason):
    lab = HaggleLab("4y 3b 1o 2w")
    act(lab, action, **arguments)
    assert reason in notice(lab) and lab.total == 124


def test_the_address_brings_everything_back():
    lab = HaggleLab("6y 6b 3w", ["5b", ""], "remix-7", seed=4, routed=True)
    use(lab, find(lab, '[aria-label="Card 5 in play"]')[0], value=False)
    use(lab, find(lab, '[data-key="cut_before_elimination"] input')[0], value=True)
    again = HaggleLab(routed=True)
    visit(again, address(lab))
    assert (again.hand, again.rivals, again.rules, again.seed) == (
        lab.hand,
        lab.rivals,
        lab.rules,
        4,
    )
    visit(again, "#haggle")
    assert again.hand == lab.hand
    visit(again, "#haggle?hand=3y&off=x")
    assert "whole number" in notice(again) and again.hand == lab.hand


def test_an_uploaded_set_stays_text_and_survives_a_reload():
    lab = HaggleLab("3b", routed=True)
    visit(lab, "#haggle")
    sent = outbox(lab)
    use(lab, find(lab, '[type="file"]')[0], name="mine.toml", data=OWN.encode("utf-16"))
    page = use(lab, find(lab, "form")[0], cards="3 apples")
    assert lab.total == 14 and "<b>Mine" not in page and "<i>" not in page
    assert "8. &lt;i&gt;" in html.unescape(re.search('data-chart="(.*?)"', page)[1])
    again = HaggleLab(routed=True)
    visit(again, address(lab), {sent[0][0]["key"]: sent[0][0]["value"]})
    assert (again.rules, again.total) == (lab.rules, 14)
    stranger = HaggleLab(routed=True)
    visit(stranger, address(lab))
    assert "needs a rule-set file" in notice(stranger)


def test_undo_restores_a_table_that_a_new_set_cleared():
    lab = HaggleLab("4y 3b", ["5b"])
    use(lab, find(lab, "select")[0], value="harbour")
    assert (lab.hand.size, lab.rivals) == (0, ())
    press(lab, "Undo")
    assert (lab.hand, lab.rivals, lab.rules) == (Hand("4y 3b"), (Hand("5b"),), haggle.ORIGINAL)


def test_the_waterfall_runs_from_basic_values_to_the_total():
    page = drawn(HaggleLab("4y 3b 2o 1w", ["5b"]))
    trace = json.loads(html.unescape(re.search('data-chart="(.*?)"', page)[1]))["data"][0]
    assert (trace["type"], trace["x"][:-1]) == ("waterfall", [23, 5, 12, 16, 56, -10])


def test_a_large_cut_is_worked_out_after_the_click():
    assert "from 62 to 72, and 66.6 on average" in text(HaggleLab("6y 6b 2w"))
    lab = HaggleLab("5r 5y 5b 5o 5w")
    assert "Working out" in text(lab)
    wait(lab)
    assert f"to {lab.analysis.cut.high}, and" in text(lab)


def test_a_lesson_shows_only_its_cards():
    assert re.findall(r'data-rule="(\d+)"', drawn(HaggleLab("3b", cards=[14, 5]))) == ["5", "14"]
