import re

import pytest

from haggis_core import NotationError, haggle
from haggis_core.haggle import Hand
from tests.pages import (
    act,
    address,
    drawn,
    find,
    notice,
    outbox,
    press,
    text,
    use,
    visit,
    wait,
    words,
)
from widgets import HaggleLab
from widgets.haggle_lab.rule_sets import KEY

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
    assert notice(again).startswith("This link cannot be opened.")


def test_only_the_app_offers_a_link_and_it_is_the_address():
    lab = HaggleLab("4y 3b", ["5b"], routed=True)
    assert [button.get("data-link") for button in find(lab, "[data-link]")] == [address(lab)]
    assert not find(HaggleLab("4y 3b"), "[data-link]")


def test_an_uploaded_set_stays_text_and_survives_a_reload():
    lab = HaggleLab("3b", routed=True)
    visit(lab, "#haggle")
    sent = outbox(lab)
    use(lab, find(lab, '[type="file"]')[0], name="mine.toml", data=OWN.encode("utf-16"))
    page = use(lab, find(lab, "form")[0], cards="3 apples")
    assert lab.total == 14 and "<b>Mine" not in page and "<i>" not in page
    assert "8. <i>" in words(find(lab, ".gl-waterfall")[0])
    again = HaggleLab(routed=True)
    visit(again, address(lab), {sent[0][0]["key"]: sent[0][0]["value"]})
    assert (again.rules, again.total) == (lab.rules, 14)
    stranger = HaggleLab(routed=True)
    visit(stranger, address(lab))
    assert "needs a rule-set file" in notice(stranger)


def choose(lab, name):
    use(lab, find(lab, "select")[0], value=name)


def upload(lab, toml):
    use(lab, find(lab, '[type="file"]')[0], name="mine.toml", data=toml.encode())


def test_a_link_is_never_scored_by_another_file():
    other = OWN.replace("points = 8", "points = 80")
    lab = HaggleLab(routed=True)
    upload(lab, OWN)
    act(lab, "table.set_hand", cards="3 apples")
    link = address(lab)
    upload(lab, other)
    assert lab.total == 86
    visit(lab, link)
    assert lab.total == 14

    later = HaggleLab(routed=True)
    visit(later, link, {KEY: other})
    assert "not the one that you opened last" in notice(later) and later.rules == haggle.ORIGINAL
    upload(later, other)
    assert "not the file that the link was made with" in notice(later)
    upload(later, OWN)
    assert (later.total, address(later)) == (14, link)


def test_a_link_that_names_no_file_says_which_it_uses():
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle?hand=3a&rules=own", {KEY: OWN})
    assert lab.total == 14 and "your last one, “<b>Mine”" in notice(lab)


def test_undo_to_an_earlier_file_survives_a_reload():
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle")
    sent = outbox(lab)
    upload(lab, OWN)
    upload(lab, OWN.replace("Mine", "Yours"))
    press(lab, "Undo")
    again = HaggleLab(routed=True)
    visit(again, address(lab), {KEY: sent[-1][0]["value"]})
    assert again.rules.name == "<b>Mine"


def test_hands_follow_a_change_of_rule_set_and_come_back_whole():
    lab = HaggleLab("4y 3b 2w", ["5b", "1w"])
    choose(lab, "harbour")
    assert (str(lab.hand), list(map(str, lab.rivals))) == ("4c 3l 2s", ["5l", "1s"])
    choose(lab, "easy")
    assert (lab.hand.counts, len(lab.rivals)) == ((0, 4, 3, 0), 2)
    assert "2 cards set aside until you switch back" in notice(lab)
    choose(lab, "original")
    assert (lab.hand, lab.rivals) == (Hand("4y 3b 2w"), (Hand("5b"), Hand("1w")))
    press(lab, "Undo")
    assert lab.rules == haggle.rule_set("easy")


def test_a_rivals_cut_is_shown_and_outlasts_a_dismissal():
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle?hand=4y3r&rivals=1w-4r5y5b3o3w")
    rival, total = lab.analysis.result["Rival 2"], lab.total
    assert f"Rival 2 is over the limit: this cut took {rival.removed.words}." in text(lab)
    dismiss = find(lab, '[aria-label="Dismiss Rival 1"]')[0]
    use(lab, dismiss)
    use(lab, dismiss)
    again = HaggleLab(routed=True)
    visit(again, address(lab))
    for each in (lab, again):
        assert list(each.analysis.result) == ["You", "Rival 2"]
        assert (each.analysis.result["Rival 2"].kept, each.total) == (rival.kept, total)
    press(lab, "Add an attacker")
    assert lab.analysis.result["Rival 1"].hand == Hand("5b")
    visit(lab, "#haggle?rivals=1w-2w&seats=3-3")
    assert "its own number" in notice(lab)


def test_a_search_that_cannot_try_every_hand_says_so():
    lab = HaggleLab("9r 9y 9b 9o 9w", rules=haggle.ORIGINAL.without(15))
    press(lab, "Best hand to hand in")
    assert "too many choices to try them all" in text(lab)
    press(lab, "Use this hand")
    assert lab.total >= 124


def test_the_waterfall_runs_from_basic_values_to_the_total():
    lab = HaggleLab("4y 3b 2o 1w", ["5b"])
    figures = [words(each) for each in find(lab, ".gl-waterfall b")]
    assert figures == ["23", "+5", "+12", "+16", "+56", "−10", "102"]
    *_, loss, total = (each["style"] for each in find(lab, ".gl-waterfall i"))
    assert (loss, total) == ("--from:91.1%;--across:8.9%", "--from:0.0%;--across:91.1%")
    below_zero = find(HaggleLab("1y", ["5b"]), ".gl-waterfall i")
    assert below_zero[-1]["style"] == "--from:0.0%;--across:44.4%"


def test_a_large_cut_is_worked_out_after_the_click():
    assert "from 62 to 72, and 66.6 on average" in text(HaggleLab("6y 6b 2w"))
    lab = HaggleLab("5r 5y 5b 5o 5w")
    assert "Working out" in text(lab)
    wait(lab)
    assert f"to {lab.analysis.cut.high}, and" in text(lab)


def test_a_lesson_shows_only_its_cards():
    assert re.findall(r'data-rule="(\d+)"', drawn(HaggleLab("3b", cards=[14, 5]))) == ["5", "14"]


@pytest.mark.parametrize(("hand", "averages"), [("6r 7y 1w", False), ("5r 5y 3w", True)])
def test_the_sign_for_an_average_is_explained_when_a_button_shows_it(hand, averages):
    page = text(HaggleLab(hand))
    assert bool(re.search(r"≈\d", page)) == averages
    assert ("≈ is an average" in page) == averages


@pytest.mark.parametrize(
    ("hand", "button", "news"),
    [
        ("2b", "Add red", "Basic values +3"),
        ("1y 1b 1o", "Add orange", "No change in all: Basic values +4 · Oranges need blues −4"),
    ],
)
def test_the_news_names_no_value_card_and_no_change_as_such(hand, button, news):
    lab = HaggleLab(hand)
    press(lab, button)
    assert news in text(lab)


def test_the_news_gives_the_whole_change_before_its_parts():
    lab = HaggleLab("1r 2y 2b 2o")
    press(lab, "Add white")
    assert "Just now +20, including All five colours +10" in text(lab)


def test_no_figure_below_the_score_on_show_is_marked_as_better():
    lab = HaggleLab("4r 2y 5b 3o 1w")
    wait(lab)
    figures = [words(it).strip("≈ pts") for it in find(lab, ".gl-better small")]
    assert figures and all(int(it) >= lab.total for it in figures)
