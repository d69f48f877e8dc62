import pytest
from playwright.sync_api import expect

from haggis_core import haggle
from tests.browser.driving import PHONE, axe_findings, settle


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_total(page, total):
    expect(page.locator("[data-total]")).to_have_attribute("data-total", str(total))


def card(page, number):
    return page.locator(f'[data-rule="{number}"]')


def test_building_a_hand_against_rivals(app, visit):
    page = visit(app + "#haggle?hand=4y2b1o2w")
    expect(page.locator("[data-rule]")).to_have_count(15)
    expect(card(page, 14)).to_contain_text("One more blue card would quadruple")
    expect(page.get_by_role("button", name="Add blue")).to_have_attribute(
        "title", "One more would score 124."
    )
    press(page, "Add blue")
    expect_total(page, 124)
    expect(card(page, 14)).to_contain_text("+12")
    expect(page.locator(".gl-waterfall")).to_contain_text("124")
    card(page, 14).get_by_role("button").first.click()
    expect(page.locator(".gl-marked")).to_have_count(4)

    press(page, "Add an attacker")
    expect_total(page, 114)
    page.get_by_label("Attacks are multiplied").click()
    expect_total(page, 104)
    page.get_by_label("Card 11 in play").click()
    expect_total(page, 52)
    press(page, "Edit Rival 1")
    press(page, "Less blue for Rival 1")
    expect_total(page, 62)
    assert axe_findings(page) == []

    settle(page)
    page.reload()
    expect_total(page, 62)
    expect(card(page, 11)).to_contain_text("Switched off")


def test_on_a_phone_the_hand_stays_in_reach(app, visit):
    page = visit(app + "#haggle?hand=1r4y3b2o3w", color_scheme="dark", **PHONE)
    card(page, 15).scroll_into_view_if_needed()
    for always in (page.get_by_role("button", name="Add red"), page.locator("[data-total]")):
        expect(always).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Add red").tap()
    expect(card(page, 15)).to_contain_text("removed at random")
    expect(card(page, 15)).to_be_in_viewport()
    expect(page.locator(".gl-cut")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert axe_findings(page) == []
    press(page, "Best hand to hand in")
    press(page, "Use this hand")
    expect_total(page, 124)


def test_nothing_clips_on_the_narrowest_phone(app, visit):
    narrow = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
    page = visit(app + "#haggle?hand=4y3b1o2w&rivals=5b", **narrow)
    expect(page.locator(".gl-waterfall")).to_contain_text("114")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for frame, parts in ((".gl-waterfall", "span, i, b"), (".gl-dock", "button, small, i")):
        outside = """(frame, parts) => [...frame.querySelectorAll(parts)].filter((part) => {
            const [inner, outer] = [part, frame].map((node) => node.getBoundingClientRect());
            return inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
        }).map((part) => part.textContent)"""
        assert page.locator(frame).evaluate(outside, parts) == []
    expect(page.get_by_role("button", name="Best hand to hand in")).to_be_in_viewport(ratio=1)


def test_a_small_phone_shows_whole_figures_and_the_answer(app, visit):
    page = visit(app + "#haggle", viewport={"width": 360, "height": 560}, has_touch=True)
    field = page.get_by_label("Type a hand")
    field.fill("1r 4y 3b 2o 3w")
    press(page, "Set")
    expect(page.locator(".gl-news span")).to_have_count(4)
    assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
    shown = page.locator(".gl-news").evaluate("""line => [...line.children].map((item) => {
        const [inner, outer] = [item, line].map((node) => node.getBoundingClientRect());
        if (inner.top >= outer.bottom - 1) return "hidden";
        return inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1 ? "whole" : "cut";
    })""")
    assert shown[0] == "whole" and "cut" not in shown
    press(page, "Best hand to hand in")
    expect(page.get_by_role("button", name="Use this hand")).to_be_in_viewport(ratio=1)


def test_other_rule_sets_and_the_keyboard(app, visit):
    page = visit(app + "#haggle")
    page.locator('[data-color="white"] .gl-tap').click()
    expect(page.locator(".gl-waterfall")).to_contain_text("Basic values")
    expect(page.locator(".gl-waterfall")).not_to_contain_text("Add a card")
    page.get_by_label("Rule set", exact=True).select_option("harbour")
    expect(page.locator('[data-color="silk"]')).to_have_attribute("data-count", "1")
    press(page, "Clear")
    page.get_by_role("button", name="Add pearl").focus()
    for key in ("Enter", "Space", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('[data-color="pearl"]')).to_have_attribute("data-count", "2")
    expect_total(page, 10)

    mine = haggle.rule_set("easy").to_toml().replace("points = 8", "points = 80")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": mine.encode()}
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.locator("[data-rule]")).to_have_count(8)
    page.get_by_label("Type a hand").fill("3 apples")
    page.keyboard.press("Enter")
    expect_total(page, 86)
    settle(page)
    page.reload()
    expect_total(page, 86)
    with page.expect_download() as saved:
        press(page, "Save as a file")
    assert haggle.RuleSet.load(saved.value.path()) == haggle.RuleSet.parse(mine)
    press(page, "Remix")
    expect(page.locator("[data-rule]")).to_have_count(15)


_AT_THE_ANSWER = """() => new Promise((done) => {
  const button = document.querySelector('[aria-label="Add blue"]');
  const screen = button.closest(".hg-screen");
  const read = (selector, name) => screen.querySelector(selector).getAttribute(name);
  new MutationObserver(() => screen.hasAttribute("data-waiting") || done({
    total: read("[data-total]", "data-total"),
    inSight: read('[data-rule="3"]', "data-points"),
    chart: screen.querySelector(".gl-total b").textContent,
    outOfSight: read('[data-rule="14"]', "aria-busy"),
  })).observe(screen, { attributeFilter: ["data-waiting"] });
  button.click();
})"""


def test_what_is_in_sight_is_drawn_first_and_the_rest_follows(app, visit):
    page = visit(app + "#haggle?hand=4y2b1o2w")
    points = str(haggle.analyse("4y 3b 1o 2w").card(3).points)
    assert page.evaluate(_AT_THE_ANSWER) == {
        "total": "124",
        "inSight": points,
        "chart": "124",
        "outOfSight": "true",
    }
    settle(page)
    assert card(page, 14).get_attribute("data-points") == "12"


def test_forward_does_not_undo_what_was_done_after_back(app, visit):
    page = visit(app + "#haggle?hand=2r2y2b2o1w")
    card(page, 1).get_by_text("Ruling").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Add white")
    page.wait_for_url("**/*2o2w")
    page.go_forward()
    settle(page)
    assert page.url.endswith("2o2w")
    expect_total(page, haggle.analyse("2r 2y 2b 2o 2w").total)


#: As on a busy machine, each change of address is heard of after a further step back.
LATE_HASHCHANGE = """addEventListener("hashchange", (event) => {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  setTimeout(() => dispatchEvent(new HashChangeEvent("hashchange", event)), 400);
}, true)"""


@pytest.mark.parametrize("script", [";", LATE_HASHCHANGE], ids=["at once", "late"])
def test_back_past_a_closed_dialog_and_forward_again_keeps_the_later_hand(app, visit, script):
    page = visit("")
    page.add_init_script(script)
    page.goto(app)
    settle(page)
    page.goto(app + "#haggle?hand=2r2y2b2o1w")
    card(page, 1).get_by_text("Ruling").click()
    press(page, "Got it")
    press(page, "Add white")
    page.wait_for_url("**/*2o2w")
    page.evaluate("history.back()")
    expect(page.locator("[data-total]")).to_have_count(0)
    page.go_forward()
    expect_total(page, haggle.analyse("2r 2y 2b 2o 2w").total)


def test_a_form_ends_at_its_card(app, visit):
    page = visit(app + "#haggle?hand=2r2y2b2o1w", **PHONE)
    press(page, "Edit card 12")
    press(page, "Done")
    expect(card(page, 12)).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("button", name="Edit card 12")).to_be_focused()


def test_a_condition_can_be_typed_as_soon_as_that_is_chosen(app, visit):
    page = visit(app + "#haggle")
    press(page, "Edit card 4")
    page.get_by_role("button", name="Type it instead").press("Enter")
    expect(page.get_by_role("textbox", name="When")).to_be_focused()


def test_back_from_a_form_with_a_mistake_loses_nothing_and_says_why(app, visit):
    page = visit(app + "#haggle")
    press(page, "Edit card 4")
    press(page, "Type it instead")
    page.get_by_role("textbox", name="When").fill("redd > 2")
    page.get_by_label("Title").fill("My title")
    settle(page)
    page.go_back()
    expect(page.locator(".hg-notice")).to_contain_text("Your last change was not taken")
    page.get_by_role("textbox", name="When").fill("red > 2")
    expect(page.get_by_role("button", name="Done").first).to_be_visible()
    settle(page)
    page.go_back()
    expect(card(page, 4)).to_contain_text("My title")
