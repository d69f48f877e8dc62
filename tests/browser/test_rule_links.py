"""The words that open a rule over a screen."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_keyboard_opens_a_rule_and_comes_back_to_it(app, visit, key):
    page = visit(f"{app}#hands")
    rule = page.get_by_role("button", name="Rule: ")
    rule.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("bomb")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(rule).to_be_focused()


def test_a_rule_over_the_menu_gives_the_focus_back_step_by_step(app, visit):
    page = visit(f"{app}#play?seed=1")
    openers = [page.get_by_role("button", name=name) for name in ("Menu", "Casual bomb rule")]
    for count, opener in enumerate(openers, start=1):
        opener.press("Enter")
        expect(page.locator("dialog")).to_have_count(count)
    for opener in reversed(openers):
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()


@pytest.mark.parametrize("route", ["play?seed=1", "hands", "haggle"])
def test_where_clicks_come_quickly_only_the_menu_has_addresses(app, visit, route):
    page = visit(f"{app}#{route}")
    expect(page.locator("[data-clause]").first).to_be_attached()
    expect(page.locator("a[href]:not(.app-bar *, .hg-button)")).to_have_count(0)
