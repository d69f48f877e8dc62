"""One gesture acts once, on what the person saw."""

import json

import pytest
from playwright.sync_api import expect

from haggis_core import learn
from haggis_core.haggle.market import Market
from tests.browser.driving import PHONE, double_tap, settle
from tests.browser.test_live import tap

GAPS = [0, 120, 300]


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_hint_does_not_give_the_answer(app, visit, gap):
    level = learn.level("sets.pair")
    page = visit(f"{app}#learn?level={level.id}", **PHONE)
    double_tap(page.get_by_role("button", name="Hint"), gap)
    expect(page.get_by_text(level.nudge)).to_be_visible()
    expect(page.locator('[data-card][aria-pressed="true"]')).to_have_count(0)


def test_a_double_tap_on_play_stays_on_the_solved_level(app, visit):
    page = visit(f"{app}#learn?level=sets.pair", **PHONE)
    for card in ("8g", "8o"):
        page.locator(f'[data-card="{card}"]').tap()
    double_tap(page.get_by_role("button", name="Play", exact=True), 200)
    expect(page.get_by_text(learn.level("sets.pair").lesson)).to_be_visible()


def test_a_double_tap_in_a_dialog_does_not_reach_the_next_view(app, visit):
    page = visit(f"{app}#play?seed=1", **PHONE | {"viewport": {"width": 390, "height": 720}})
    before = page.evaluate("localStorage['haggis.game']")
    page.get_by_role("button", name="Menu").tap()
    double_tap(page.get_by_role("button", name="New game"), 200)
    expect(page.locator('[data-phase="lobby"]')).to_be_visible()
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("localStorage['haggis.game']") == before


def test_a_double_tap_on_accept_takes_one_offer(app, visit):
    page = visit(f"{app}#trade?seed=18", **PHONE)
    page.get_by_role("button", name="Open my envelope").tap()
    expect(page.locator("[data-offer]")).to_have_count(2, timeout=180_000)
    second = page.locator("[data-offer]").last.get_attribute("data-offer")
    double_tap(page.get_by_role("button", name="Accept").first, 200)
    expect(page.locator(f'[data-offer="{second}"]')).to_be_visible()


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_on_send_offer_sends_one_offer(app, visit, gap):
    page = visit(f"{app}#trade?seed=18", **PHONE)
    for name in ("Open my envelope", "Make an offer", "Fox bot", "new to them", "at a new rule"):
        tap(page, name, exact=False)
    double_tap(page.get_by_role("button", name="Send offer"), gap)
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)
    saved = json.loads(page.evaluate("localStorage['haggis.trade']"))
    view = Market.from_json(saved["log"]).view(0)
    assert view.offers_made == 1
    assert [offer for offer in view.history if offer.sender != view.seat] == []


def test_quick_taps_on_a_counter_all_count(app, visit):
    page = visit(f"{app}#haggle?hand=1r", **PHONE)
    button = page.get_by_role("button", name="Add blue")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(5):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(80)
    settle(page)
    assert "5b" in page.url


def test_a_held_enter_key_presses_once(app, visit):
    level = learn.level("sets.pair")
    page = visit(f"{app}#learn?level={level.id}")
    page.get_by_role("button", name="Hint").focus()
    for _ in range(4):
        page.keyboard.down("Enter")
        settle(page)
    expect(page.get_by_text(level.nudge)).to_be_visible()
    expect(page.locator('[data-card][aria-pressed="true"]')).to_have_count(0)
