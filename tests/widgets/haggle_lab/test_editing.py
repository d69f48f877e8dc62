import json
import random
from pathlib import Path

import pytest

from haggis_core import haggle
from haggis_core.haggle.playtest.soundness import examine_clues
from haggis_core.haggle.rulesets import links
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
from widgets import HaggleLab, TradeGame
from widgets.haggle_lab.editing import shelf
from widgets.haggle_lab.editing.recipes import recipes

SHELF = (Path(__file__).parents[2] / "formats" / "shelf-1.json").read_text(encoding="utf-8")


def fill(lab, label, value, within=""):
    use(lab, find(lab, f'{within} [aria-label="{label}"]')[0], value=value)


def good(lab, row, key, value, rows="colours"):
    act(lab, "goods.set", rows=rows, row=row, key=key, value=value)


def yours(lab):
    return [words(each) for each in find(lab, "option") if "your" in words(each)]


def stored(sent):
    return {message["key"]: message["value"] for message, _ in sent if message["do"] == "store"}


@pytest.fixture
def lab():
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle")
    press(lab, "Start a new set")
    press(lab, "Done")
    lab.hand = "3r 2y 1b"  # 9 + 2 + 2
    return lab


def add(lab, label):
    press(lab, "Add a card")
    press(lab, label)


def test_the_score_and_the_chart_follow_each_change(lab):
    add(lab, "A bonus or a penalty")
    assert lab.total == 13 + 10
    fill(lab, "Earn or lose", "-")
    fill(lab, "How often", "yellow")
    fill(lab, "Beyond the first", "1")
    assert words(find(lab, "[data-wording]")[0]).endswith(
        "costs 10 points for each yellow card over 1."
    )
    assert [words(each) for each in find(lab, "ol.gl-waterfall b")] == ["13", "−10", "3"]


@pytest.mark.parametrize(
    ("label", "value", "message"),
    [
        ("Number of points", "", "Type a whole number"),
        ("Number of points", "0", "would do nothing"),
    ],
)
def test_a_mistake_is_marked_in_its_field_and_the_last_good_set_stays(lab, label, value, message):
    add(lab, "A bonus or a penalty")
    fill(lab, label, value)
    assert message in words(find(lab, '[data-field="points"] [role="alert"]')[0])
    fill(lab, "Number to compare with", "9")
    assert lab.total == 23 and len(find(lab, '[role="alert"]')) == 1
    fill(lab, label, "4")
    assert "at least 9 red cards earns 4" in lab.rules.rule(3).text and not find(
        lab, '[role="alert"]'
    )


def test_a_formula_is_kept_as_typed_and_goes_back_into_the_menus_if_it_can(lab):
    add(lab, "A bonus or a penalty")
    press(lab, "Type it instead")
    fill(lab, "When, as a formula", "red * red > <b>")
    assert words(find(lab, "textarea[aria-invalid]")[0]) == "red * red > <b>"
    fill(lab, "When, as a formula", "red * red > 8")
    press(lab, "Use the menus")
    assert "cannot show this formula" in notice(lab) and lab.total == 23
    fill(lab, "When, as a formula", "r + y > most(r + y) or b is odd")
    press(lab, "Use the menus")
    chosen = [words(each) for each in find(lab, '[data-field="when"] [selected]')]
    assert chosen[:5] == [
        "red cards",
        "plus yellow cards",
        "more than",
        "the rival with most",
        "or",
    ]


def test_every_offered_card_works_under_the_choices_in_its_menus():
    lab = HaggleLab("3a 2b", ["1a"], rules="picnic")
    for recipe in [*recipes(lab.rules), "shield"]:
        press(lab, "Add a card")
        act(lab, "card.add", recipe=recipe)
        menus = len(find(lab, '[aria-label="Editor"] select'))
        assert find(lab, "[data-wording]") and not find(lab, '[role="alert"]'), recipe
        for place in range(menus):
            for menu in find(lab, '[aria-label="Editor"] select')[place : place + 1]:
                options = menu.select("option")
                for option in (*options[:3], options[-1], menu.select_one("[selected]")):
                    use(lab, menu, value=option["value"])
                    assert not notice(lab), (recipe, option)
        assert not find(lab, '[role="alert"]'), recipe
        press(lab, "Remove this card" if recipe != "attack" else "Done")


@pytest.mark.parametrize("name", haggle.SHIPPED)
def test_rewriting_each_field_unchanged_keeps_every_built_in_card(name):
    lab = HaggleLab(rules=name)
    for rule in lab.rules.rules:
        press(lab, f"Edit card {rule.number}")
        for field in find(lab, "[data-field]:has(.gl-link)"):
            act(lab, "card.set", key=field["data-field"], part="none", value="")
        assert not notice(lab) and not find(lab, '[role="alert"]')
        assert lab.rules.rule(rule.number).text == rule.text
        press(lab, "Done")
    assert lab.rules.version == haggle.rule_set(name).version


def test_cards_clues_categories_and_the_hand_follow_a_new_name_and_value(lab):
    press(lab, "Goods and values")
    press(lab, "Add a category")
    press(lab, "Done")
    add(lab, "A bonus or a penalty")
    press(lab, "Done")
    press(lab, "Goods and values")
    good(lab, 0, "name", "yellow")
    assert "already has one called “yellow”" in text(lab) and lab.rules.colours[0].name == "red"
    good(lab, 0, "name", "gold coin")
    good(lab, 0, "value", "-7")
    good(lab, 0, "name", "loot", rows="categories")
    assert lab.rules.rule(3).text == "Holding at least 3 gold coins earns 10 points."
    assert lab.hand.words == "3 gold coins, 2 yellow, 1 blue" and lab.total == -21 + 4 + 10
    assert lab.rules.colours.categories[0].members == (0, 1)
    press(lab, "Take gold coin out of the set")
    assert notice(lab) == "Card 3 names gold coin. Change or remove that first."
    press(lab, "Take blue out of the set")
    for _ in range(14):
        press(lab, "Add a good")
    assert len(lab.rules.colours) == 16 and "at most 16" in notice(lab)
    assert examine_clues(lab.rules)[1] == []


def test_a_good_gets_its_first_letter_once_that_comes_free(lab):
    press(lab, "Goods and values")
    good(lab, 0, "name", "bean")
    assert [colour.letter for colour in lab.rules.colours] == ["e", "y", "b", "g"]
    good(lab, 1, "name", "egg")
    good(lab, 2, "name", "corn")
    assert [colour.letter for colour in lab.rules.colours] == ["b", "e", "c", "g"]
    assert lab.hand.words == "3 beans, 2 eggs, 1 corn"


def test_an_authors_own_clues_are_not_rewritten_unasked():
    lab = HaggleLab("1w")
    press(lab, "Goods and values")
    good(lab, 4, "value", "9")
    assert lab.rules.rule(2).text == haggle.ORIGINAL.rule(2).text and "That is false" in text(lab)
    press(lab, "Rewrite every clue card for me")
    assert examine_clues(lab.rules)[1] == [] and lab.rules.name == "Original Haggle, my way"


def test_cancel_and_undo_take_back_a_whole_visit(lab):
    before = lab.rules
    for ending in (["Cancel"], ["Done", "Undo"]):
        add(lab, "A hand limit")
        fill(lab, "Number", "5")
        for label in ending:
            press(lab, label)
        assert lab.rules == before
    press(lab, "Start a new set")
    press(lab, "Cancel")
    assert (lab.rules, lab.hand.size, yours(lab)) == (before, 6, ["My Haggle (yours)"])


@pytest.mark.parametrize("seed", range(4))
def test_no_way_through_the_forms_loses_a_set_that_was_not_being_changed(lab, seed):
    press(lab, "Goods and values")
    act(lab, "goods.set_head", key="name", value="Friday")
    press(lab, "Done")
    act(lab, "menu.choose", value="easy")
    del lab._table.history[:]
    rng = random.Random(seed)
    labels = ["Start a new set", "Goods and values", "Add a good", "Cancel", "Done", "Undo"]
    for _ in range(40):
        offered = {words(it) for it in find(lab, "button:not([disabled])")}
        press(lab, rng.choice([label for label in labels if label in offered]))
        assert "Friday" in [rules.name for rules in lab._shelf.sets.values()]


def test_a_change_that_passes_through_another_of_ones_sets_leaves_it_there():
    lab = HaggleLab(rules="easy")
    for last in (["Done"], ["Cancel"], ["Add a condition", "Done"]):
        act(lab, "menu.choose", value="easy")
        add(lab, "A bonus or a penalty")
        for label in last:
            press(lab, label)
    assert yours(lab) == ["Fruit market, my way (yours)", "Fruit market, my way (yours, copy 2)"]


def test_the_best_hand_is_scrolled_to_after_a_visit_to_a_form(lab):
    press(lab, "Best hand to hand in")
    assert find(lab, "[data-scroll]")[-1]["data-key"] == "best"


def test_a_minus_sign_means_a_loss_and_own_wording_follows_a_name(lab):
    add(lab, "A penalty for each card over a count")
    fill(lab, "Number of points", "-2")
    assert lab.rules.rule(3).text == "You lose 2 points for each card over 10."
    act(lab, "card.word", key="text", value="Reds are bad, and one red card is a bored r.")
    act(lab, "goods.open")
    good(lab, 0, "name", "ruby")
    assert lab.rules.rule(3).text == "Rubies are bad, and one ruby is a bored r."


def test_a_card_is_moved_and_removed_only_where_that_is_sound():
    lab = HaggleLab("4y 3b 2o 1w", ["5b"])
    press(lab, "Edit card 11")
    press(lab, "Later")
    assert lab.total == 92
    press(lab, "Done")
    press(lab, "Edit card 6")
    press(lab, "Remove this card")
    assert "Card 7 is a shield against it" in notice(lab) and len(lab.rules.rules) == 15


def test_sets_are_kept_side_by_side_and_a_link_carries_one(lab):
    sent = outbox(lab)
    add(lab, "Points for trades or partners")
    press(lab, "Done")
    press(lab, "More partners")
    link, rules = address(lab), lab.rules
    press(lab, "Start a new set")
    elsewhere, later = HaggleLab(routed=True), HaggleLab(routed=True)
    visit(elsewhere, link)
    assert (elsewhere.rules, elsewhere.total) == (rules, 13 + 2)
    visit(later, "#haggle", stored(sent))
    act(elsewhere, "menu.choose", value="original")
    assert yours(elsewhere) == ["My Haggle (yours)"]
    assert yours(later) == [
        "My Haggle (yours)",
        "My Haggle 2 (yours)",
    ]

    game = TradeGame(routed=True)
    visit(elsewhere, link)
    visit(game, find(elsewhere, 'a[href^="#trade"]')[0]["href"])
    game.begin()
    assert game.market.rules == rules


def test_the_frozen_shelf_opens_whole():
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle", {shelf.KEY: SHELF})
    for option, name in zip(find(lab, "option")[-2:], ("Fruit stall", "Lamplight"), strict=True):
        act(lab, "menu.choose", value=option["value"])
        assert lab.rules.name == name


@pytest.mark.parametrize("held", ["{", json.dumps(json.loads(SHELF) | {"version": 2})])
def test_a_shelf_that_cannot_be_read_is_left_alone(held):
    lab = HaggleLab(routed=True)
    visit(lab, "#haggle", {shelf.KEY: held})
    sent = outbox(lab)
    press(lab, "Start a new set")
    assert "keep your set as a file or a link" in text(lab) and shelf.KEY not in stored(sent)


def test_a_playtest_shows_its_progress_and_then_its_report(lab):
    press(lab, "Playtest")
    assert find(lab, "progress")
    while wait(lab):
        assert "Something went wrong" not in drawn(lab)
    assert "My Haggle: ready to play" in text(lab) and "Bots are not people" in text(lab)


def type_formula(lab, formula):
    for end in range(len(formula) + 1):
        act(lab, "card.set", key="points", part="formula", value=formula[:end])


@pytest.mark.parametrize("typo", ["3 * rde", "99999", "2.5"])
def test_a_typo_goes_back_to_the_card_and_not_to_a_half_typed_version(lab, typo):
    add(lab, "Points for trades or partners")
    before = lab.rules
    type_formula(lab, typo)
    assert lab.rules == before
    press(lab, "Keep the last good version")
    assert lab.rules == before and len(yours(lab)) == 1


def test_a_version_that_has_stood_for_a_moment_is_the_last_good_one(lab):
    add(lab, "Points for trades or partners")
    type_formula(lab, "3 * red")
    wait(lab)
    act(lab, "card.set", key="points", part="formula", value="3 * red +")
    assert lab.rules.rule(3).text == "You earn 3 points for each red card."


def test_a_typo_in_a_built_in_card_leaves_no_set_behind():
    lab = HaggleLab(routed=True)
    press(lab, "Edit card 6")
    type_formula(lab, "1x")
    press(lab, "Keep the last good version")
    assert lab.rules == haggle.ORIGINAL and not yours(lab)


def test_done_does_not_drop_a_name_that_was_refused_as_it_was_pressed(lab):
    press(lab, "Goods and values")
    good(lab, 0, "name", "ice-cream")
    act(lab, "bench.finish")
    assert notice(lab).startswith("Your last change was not taken: use") and "a space" in notice(
        lab
    )
    assert find(lab, '[aria-invalid="true"]')[0]["value"] == "ice-cream"


@pytest.mark.parametrize(
    ("old", "new", "written", "reworded"),
    [
        ("fish", "eel", "Fish stink! Each fish costs 3.", "Eels stink! Each eel costs 3."),
        ("cherry", "apple pie", "A cherry, or cherries.", "An apple pie, or apple pies."),
        ("egg", "loaf", "An egg beats 2 eggs.", "A loaf beats 2 loaves."),
        ("gold coin", "hot potato", "Most Gold Coins?", "Most Hot Potatoes?"),
    ],
)
def test_own_words_follow_a_new_name_and_are_shown_to_be_reread(lab, old, new, written, reworded):
    press(lab, "Goods and values")
    good(lab, 0, "name", old)
    press(lab, "Done")
    add(lab, "A bonus or a penalty")
    act(lab, "card.word", key="text", value=written)
    press(lab, "Done")
    press(lab, "Goods and values")
    assert "Read it again" not in text(lab)
    good(lab, 0, "name", new)
    assert lab.rules.rule(3).text == reworded and f"Card 3: {reworded}" in text(lab)


def test_two_sets_of_one_name_say_how_they_differ_and_undo_brings_a_deleted_one_back(lab):
    add(lab, "A bonus or a penalty")
    press(lab, "Done")
    old = links.packed(lab.rules)
    press(lab, "Edit card 3")
    type_formula(lab, "25")
    press(lab, "Done")
    act(lab, "_opened", stored={}, blocked=False, address=f"#haggle?set={old}")
    press(lab, "Delete")
    assert "Delete “My Haggle (yours, copy 2)”?" in text(lab).replace("“ ", "“").replace(" ”", "”")
    assert "“My Haggle (yours)” differs in card 3." in text(lab)
    press(lab, "Delete the set")
    press(lab, "Undo")
    assert len(yours(lab)) == 2


def test_a_good_that_several_cards_name_is_kept():
    lab = HaggleLab()
    press(lab, "Goods and values")
    press(lab, "Take white out of the set")
    assert notice(lab).endswith("name white. Change or remove them first.")


def test_cancelling_a_card_keeps_the_hand_that_it_was_tried_on(lab):
    rules = lab.rules
    add(lab, "A hand limit")
    press(lab, "Add red")
    hand = lab.hand
    press(lab, "Cancel")
    assert (lab.rules, lab.hand) == (rules, hand)
