"""The table and the hand lab under a thumb: small screens, large text and double taps."""

import pytest
from playwright.sync_api import expect

from haggis_core import haggis
from tests.browser.driving import PHONE, double_tap, settle

SIZES = [(360, 640), (390, 720), (640, 360), (844, 390)]
# The words that are split over two lines, the plates that clip, the 10s whose second digit is
# covered, and the buttons that are too low for a finger.
FLAWS = """() => {
  const root = document.querySelector("dialog") ?? document.querySelector("[data-slot]");
  const all = (selector) => [...root.querySelectorAll(selector)];
  const found = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) found.push(word);
    }
  }
  const clips = (node) => node.scrollWidth > node.clientWidth + 1;
  const hidesDigit = (node) => node.offsetWidth < node.firstElementChild.offsetWidth / 2;
  const nodes = [
    ...all(".felt-who small").filter(clips),
    ...all('.felt-row > span:has([aria-label$=" 10"])').filter(hidesDigit),
    ...all(".hg-button").filter((node) => node.offsetHeight < 44),
  ];
  return [...found, ...nodes.map((node) => node.textContent)];
}"""


def button(page, name):
    return page.get_by_role("button", name=name).first


def tap_card(page, name):
    page.locator(f'[data-card="{name}"]').tap()
    settle(page)


def stored_game(page):
    return haggis.Record.parse(page.evaluate("localStorage['haggis.game']")).game


def test_the_trick_the_refusal_the_hand_and_the_buttons_fit_together(app, visit):
    page = visit(f"{app}#play?seed=6&seats=person,person&open_hands=1", **PHONE)
    game = stored_game(page)
    tap_card(page, next(iter(game.round.hands[0])))
    button(page, "Play").tap()
    lowest, *_, highest = game.round.hands[1] - "J Q K"
    tap_card(page, lowest)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        tap_card(page, highest)
        expect(page.locator(".felt-no")).to_contain_text("A pair is two cards of one rank")
        for part in (".felt-top", ".felt-verdict", ".felt-hand", ".play-actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert not page.evaluate(FLAWS)
        tap_card(page, highest)

    page.goto(f"{app}#hands?table=J+K&selected=J")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        button(page, "Held: select the rainbow bomb").tap()
        for part in (".felt-top", ".felt-no", ".felt-hand", ".lab-actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert not page.evaluate(FLAWS)


@pytest.mark.parametrize(
    "link", ["play?seed=57&seats=person,club,club", "hands?cards=2b+K&table=2o+2y+3o+3y+4o+4y"]
)
def test_turning_the_phone_keeps_the_buttons_in_sight(app, visit, link):
    page = visit(f"{app}#{link}", **PHONE | {"viewport": {"width": 360, "height": 640}})
    settle(page)
    page.set_viewport_size({"width": 640, "height": 360})
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".play-actions, .lab-actions")).to_be_in_viewport(ratio=1)


def test_a_plate_keeps_its_figures_on_one_line(app, visit):
    page = visit(f"{app}#play?seed=7", **PHONE | {"viewport": {"width": 360, "height": 640}})
    game = stored_game(page).with_round(haggis.Round.from_hands(["2r 4b 6g", "3g 4g J Q K"]))
    for move in ("2r", "J", "pass", "Q", "pass", "K", "pass", "3g"):
        game = game.play(move)
    button(page, "Menu").tap()
    data = str(haggis.Record(game, [("You", "person"), ("Lamb bot", "beginner")])).encode()
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("Load a game").set_input_files(file)
    figures = page.locator(".felt-seat .felt-who small > span")
    expect(figures).to_have_text(["Score 0", "Took 10"])
    assert len({figure.bounding_box()["y"] for figure in figures.all()}) == 1


def test_large_text_and_long_names_break_no_word(app, visit):
    page = visit(f"{app}#play", **PHONE | {"viewport": {"width": 360, "height": 640}})
    page.add_style_tag(content="html { --hg-size: 24px }")
    page.get_by_label("Seat 2").first.select_option("person")
    page.get_by_label("Name for seat 1").fill("Konstantinos")
    page.get_by_label("Name for seat 2").fill("Bartholomew Featherstone")
    page.get_by_label("Deal number").fill("1")
    for name in ("Start this game", "Show my hand", "Menu", "New game"):
        button(page, name).tap()
        settle(page)
        assert not page.evaluate(FLAWS), name


def test_a_double_tap_acts_once(app, visit):
    link = f"{app}#play?seed=1&seats=person,person"
    page = visit(link, **PHONE | {"viewport": {"width": 390, "height": 720}})
    double_tap(button(page, "Show my hand"), 150)
    expect(page.locator('[data-card][aria-pressed="false"]')).to_have_count(17)
    tap_card(page, "2r")
    double_tap(button(page, "Play"), 150)
    mine = stored_game(page)
    assert len(mine.round.log) == 1
    for name, then in [
        ("Menu", '[data-key="menu"]'),
        ("New game", '[data-phase="lobby"]:not(:has(~ dialog))'),
        ("Expert bot", '[data-key="offer"]'),
        ("Keep my game", '[data-phase="cover"]:not(:has(~ dialog))'),
        ("Show my hand", '[data-phase="playing"]'),
    ]:
        double_tap(button(page, name), 150)
        expect(page.locator(then)).to_be_visible()
        assert stored_game(page) == mine
    double_tap(page.get_by_role("button", name="Pass", exact=True), 150)
    assert len(stored_game(page).round.log) == 2
    double_tap(button(page, "Undo"), 150)
    assert stored_game(page) == mine
