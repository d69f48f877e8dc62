"""A rule set is made from an empty lab by clicking alone, playtested, printed and hosted."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from haggis_core import haggle
from haggis_core.haggle.rulesets import links
from tests.browser.driving import DESKTOP, PHONE, Command, axe_findings, settle
from tests.browser.test_desk import download, press, ranking

CARDS = [
    "If you hold either at least 3 red cards and blue cards together, "
    "or no yellow cards, you earn 10 points.",
    "Each set of any 2 treasures earns 4 points. Red cards and yellow cards count as treasures.",
    "Holding the most yellow cards earns 12 points. If players tie, each earns 5 points instead.",
    "You earn 2 points for each trading partner.",
]
IS_UNCOVERED = """(button) => {
    const { x, y, width } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + 2));
}"""


def choose(page, label, option, nth=0):
    page.get_by_label(label, exact=True).nth(nth).select_option(label=option)
    settle(page)


def add_card(page, recipe):
    press(page, "Add a card")
    press(page, recipe)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def make_a_set(page):
    press(page, "Start a new set")
    press(page, "Add a good")
    press(page, "Add a category")
    assert fits(page) and not axe_findings(page)
    press(page, "Done")
    assert page.get_by_role("button", name="Add a card").evaluate(IS_UNCOVERED)
    add_card(page, "A bonus or a penalty")
    choose(page, "Counted together with", "plus blue cards")
    press(page, "Add a condition")
    choose(page, "All or any", "or")
    choose(page, "Comparison", "fewer than", nth=1)
    expect(page.locator("[data-wording]")).to_have_text(CARDS[0])
    expect(page.locator("[data-wording]")).to_be_in_viewport()
    assert fits(page) and not axe_findings(page)
    press(page, "Done")
    for recipe in ("Points for each set", "A prize for the most", "Points for trades or partners"):
        add_card(page, recipe)
        press(page, "Done")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_set_is_made_by_clicking_and_outlives_a_reload(app, visit, device):
    page = visit(f"{app}#haggle", **device)
    make_a_set(page)
    press(page, "Edit card 4")
    page.go_back()
    expect(page.get_by_role("button", name="Add a card")).to_be_visible()
    page.goto(f"{app}#haggle")
    page.reload()
    settle(page)
    choose(page, "Rule set", "My Haggle (yours)")
    expect(page.locator(".gl-wording").nth(6)).to_have_text(CARDS[3])


def test_it_is_playtested_printed_and_hosted(app, visit, tmp_path):
    page = visit(f"{app}#haggle")
    make_a_set(page)
    press(page, "Playtest")
    expect(page.locator('[data-ok="true"]')).to_contain_text("Bots are not people", timeout=180_000)
    assert not axe_findings(page)
    press(page, "Back to the cards")
    link = page.url
    rules = haggle.RuleSet.load(download(page, "Save as a file", tmp_path))
    assert links.from_link(link) == rules
    assert [rule.text for rule in rules.rules[3:]] == CARDS

    with Command("haggle", "host", "--no-browser", "--port", 0, "--data", tmp_path) as server:
        desk = visit(server.url("Host"))
        desk.get_by_label("A link from the Haggle lab").fill(link)
        desk.get_by_label("Players", exact=True).fill("3")
        expect(desk.get_by_text("These rules count each player's partners.")).to_be_visible()
        press(desk, "Play on paper")
        kit = PdfReader(download(desk, "Download the kit", tmp_path))
        printed = " ".join(" ".join(each.extract_text() for each in kit.pages).split())
        assert all(text in printed for text in CARDS) and "Partners: ____" in printed

        press(desk, "Envelopes")
        line = desk.get_by_label("Envelope: its name")
        for typed in ("1: 2r 2y, 3 partners", "2: 2y 1g, 0 partners", "3: 1g"):
            line.fill(typed)
            press(desk, "Save")
        expect(desk.locator(".desk-refused")).to_contain_text("counts each player's partners")
        press(desk, "Next: show the result →")
        for _ in range(len(rules.order) + 1):
            desk.keyboard.press("ArrowRight")
            settle(desk)
        # 6 + 2 basic, two sets at 4, a tie at 5 and three partners; and 2 + 4, one set and the tie.
        expect(desk.locator("[data-player]")).to_have_count(2)
        assert ranking(desk) == {"Player 1": 27, "Player 2": 15}


def test_back_keeps_the_name_that_is_being_typed(app, visit):
    page = visit(f"{app}#haggle", **PHONE)
    press(page, "Start a new set")
    page.get_by_label("Name", exact=True).first.select_text()
    page.keyboard.type("pear")
    page.go_back()
    expect(page.get_by_role("button", name="Add a card")).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="Add pear")).to_be_visible()
    expect(page.locator(".hg-notice")).to_have_count(0)


def test_a_name_that_is_being_typed_is_in_its_form_after_a_reload(app, visit):
    page = visit(f"{app}#haggle", **PHONE)
    press(page, "Start a new set")
    page.wait_for_url("**/*set=*")
    page.get_by_label("Name", exact=True).first.select_text()
    page.keyboard.type("pear")
    page.reload()
    press(page, "Goods and values")
    expect(page.get_by_label("Name", exact=True).first).to_have_value("pear")
    expect(page.get_by_role("button", name="Add pear")).to_be_visible()
