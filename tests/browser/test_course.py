import json

import pytest
from playwright.sync_api import expect

from haggis_core import haggis, haggle, learn
from tests.browser.driving import PHONE, axe_findings, double_tap, settle
from widgets.course import attempts
from widgets.course.saved import KEY

#: One level for each kind, and for each set of controls within a kind.
KINDS = (
    "readings.choose",
    "runs.inside",
    "runs.gaps",
    "bets.big",
    "bombs.ladder",
    "attacks.crossfire",
    "majorities.tie",
    "attacks.defend",
    "planning.two",
)
SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, target):
    target.click(position={"x": 8, "y": 15})
    settle(page)


def key_in(page, target):
    """Reach a control with Tab alone, and press it."""
    target.wait_for()
    handle = target.element_handle()
    for _ in range(80):
        if handle.evaluate("node => node === document.activeElement"):
            break
        page.keyboard.press("Tab")
    else:
        pytest.fail(f"Tab never reaches {target}.")
    if handle.get_attribute("name") != "move":
        page.keyboard.press("Enter")
        settle(page)


def perform(page, attempt, action, press):
    """Do on the screen what an action does to the attempt."""
    level = attempt.level
    if isinstance(level, learn.Build):
        for colour, count in (haggle.Hand(action) - attempt.state).items():
            for _ in range(count):
                press(page, button(page, f"Add {colour}"))
        press(page, button(page, "Hand in"))
    elif getattr(level, "options", None):
        for key in action.split(", ") if level.kind == "order" else [action]:
            press(page, page.locator(f'[data-option="{key}"]'))
        if level.kind == "order":
            press(page, button(page, "Check"))
    elif level.kind == "predict":
        press(page, page.get_by_label("Your answer"))
        page.keyboard.type(action + "\n")
        settle(page)
    elif action == "pass" or action.startswith("bet"):
        press(page, button(page, action.capitalize()))
    else:
        play = haggis.combination(action)
        for card in play.cards:
            press(page, page.locator(f'[data-card="{card}"]'))
        press(page, button(page, "Play").or_(page.locator(f'[data-reading="{play.code}"]')))


def solve(page, level_id, press):
    expect(page.locator(f'[data-level="{level_id}"]')).to_be_visible()
    attempt = learn.level(level_id).start()
    while not attempt.solved:
        action = attempt.hint().action
        perform(page, attempt, action, press)
        attempt = attempt.act(action)
    expect(page.get_by_role("status").get_by_label("3 of 3 stars")).to_be_visible()


def go(page, level_id):
    page.evaluate("id => location.hash = `#learn?level=${id}`", level_id)
    expect(page.locator(f'[data-level="{level_id}"]')).to_be_visible()
    settle(page)


def save_hand_in(page, name, folder):
    """Fill in the form "Hand in", and return the file that it downloads."""
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as saved:
        button(page, "Save my hand-in file").click()
    file = folder / saved.value.suggested_filename
    saved.value.save_as(file)
    return file


def fits(page):
    return page.evaluate(
        """() => document.querySelector('.course-actions').getBoundingClientRect().bottom + scrollY
            <= innerHeight && document.documentElement.scrollWidth <= innerWidth"""
    )


def test_a_newcomer_clicks_through_the_quick_path_on_a_phone(app, visit):
    page = visit(f"{app}#learn", reduced_motion="reduce", **PHONE)
    for level_id in learn.QUICK_PATH:
        solve(page, level_id, click)
        assert fits(page), level_id
        click(page, button(page, "Next").or_(button(page, "Finish")))
    expect(page.get_by_role("heading", name="You are ready for a real game.")).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_text(f"{len(learn.QUICK_PATH)} levels solved")).to_be_visible()
    for tab in ("Haggle", "Practice", "Haggis"):
        link = page.get_by_label("Parts of the course").get_by_role("link", name=tab)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        assert axe_findings(page) == []


def test_each_kind_of_level_by_keyboard_alone_and_without_axe_findings(app, visit):
    page = visit(f"{app}#learn", reduced_motion="reduce")
    assert len({learn.level(key).kind for key in KINDS}) == 6
    for index, level_id in enumerate(KINDS):
        page.emulate_media(color_scheme="dark" if index % 2 else "light")
        go(page, level_id)
        assert axe_findings(page) == [], level_id
        solve(page, level_id, key_in)
        expect(page.locator(".course-actions .hg-primary")).to_be_focused()
    assert axe_findings(page) == []


def test_a_wrong_answer_is_explained_and_links_to_its_rule(app, visit):
    page = visit(f"{app}#learn?stage=runs", reduced_motion="reduce", **PHONE)
    for target in ('[data-card="7r"]', '[data-card="8r"]', ".course-actions .hg-primary"):
        click(page, page.locator(target))
    expect(page.get_by_role("status")).to_contain_text("needs at least three cards")
    assert fits(page)
    assert axe_findings(page) == []
    page.get_by_role("status").get_by_role("button", name="Rule").click()
    expect(page.get_by_role("dialog")).to_contain_text("Runs of singles")


def test_on_a_small_phone_a_refusal_stays_in_sight_and_each_tap_acts_once(app, visit):
    page = visit(f"{app}#learn?level=bombs.fakes", reduced_motion="reduce", **SMALL)
    wrong = next(it for it in learn.level("bombs.fakes").options if not it.feedback.ok)
    double_tap(page.locator(f'[data-option="{wrong.key}"]'), 150)
    for _ in range(2):
        expect(page.get_by_role("status")).to_contain_text(wrong.feedback.reason)
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
        expect(button(page, "Hint")).to_be_in_viewport(ratio=1)
        page.reload()
    go(page, "singles.race")
    move = learn.level("singles.race").start().hint().action
    perform(page, learn.level("singles.race").start(), move, click)
    page.wait_for_timeout(600)
    double_tap(button(page, "Go back"), 150)
    kept = json.loads(page.evaluate("key => localStorage[key]", attempts.KEY))["levels"]
    assert kept["bombs.fakes"]["mistakes"] == 1
    assert kept["singles.race"]["moves"][1:] == ["back"]


def test_a_small_phone_shows_the_menu_whole_numbers_and_all_of_the_tallest_tables(app, visit):
    page = visit(app, reduced_motion="reduce", **SMALL)
    settle(page)
    expect(page.get_by_role("navigation", name="Screens")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Start learning").tap()
    steps = page.get_by_role("group", name="Levels").get_by_role("button")
    expect(steps).to_have_count(len(learn.QUICK_PATH))
    assert steps.evaluate_all("all => all.every(it => it.scrollHeight <= it.offsetHeight)")
    for level_id in ("attacks.strike", "limits.edge", "trades.pick", "trades.refuse"):
        go(page, level_id)
        last = page.locator(".course-table button").last.bounding_box()
        assert last["y"] + last["height"] <= page.locator(".course-dock").bounding_box()["y"]
        expect(page.locator(".course-prompt")).to_be_in_viewport(ratio=1)
    go(page, "envelope.secrets")
    expect(page.locator(".course-piles")).to_be_in_viewport(ratio=1)


def test_a_long_hint_leaves_the_last_option_whole_on_a_small_phone(app, visit):
    page = visit(f"{app}#learn?level=set-runs.width", reduced_motion="reduce", **SMALL)
    click(page, button(page, "Hint"))
    page.wait_for_timeout(600)
    click(page, button(page, "More help"))
    expect(page.get_by_role("status")).to_contain_text("It is not")
    last = page.locator(".course-option").last.bounding_box()
    assert last["y"] + last["height"] <= page.locator(".course-dock").bounding_box()["y"]


def test_a_reload_keeps_a_half_built_answer(app, visit):
    page = visit(f"{app}#learn?level=attacks.strike", reduced_motion="reduce", **SMALL)
    for _ in range(3):
        click(page, button(page, "Add blue"))
    page.reload()
    expect(page.locator('[data-color="blue"]')).to_have_attribute("data-count", "3")
    go(page, "sets.pair")
    click(page, page.locator('[data-card="8g"]'))
    page.wait_for_url("**picked=8g")
    page.reload()
    expect(page.locator('[data-card="8g"]')).to_have_attribute("aria-pressed", "true")


def test_back_returns_to_a_search_and_the_aid_prints_light(app, visit):
    page = visit(f"{app}#rules", color_scheme="dark")
    page.get_by_label("Search the rules").fill("what beats a bomb")
    page.wait_for_url("**search=what+beats+a+bomb")
    page.get_by_role("link", name="Haggis 15.").click()
    expect(page.get_by_label("Search the rules")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("Search the rules")).to_have_value("what beats a bomb")
    button(page, "Player aid").click()
    page.emulate_media(media="print")
    expect(page.locator(".rules-aid")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".rules-aid h2")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("html")).not_to_have_css("color-scheme", "dark")


def test_two_tabs_share_progress_which_exports_and_imports(app, visit, tmp_path):
    first = visit(f"{app}#learn")
    second = visit(f"{app}#learn?level=sets.pair", context=first.context)
    solve(first, "singles.beat", click)
    solve(second, "sets.pair", click)
    first.get_by_role("link", name="All stages").click()
    expect(first.get_by_text("2 levels solved")).to_be_visible()
    with first.expect_download() as download:
        button(first, "Export").click()
    saved = tmp_path / "progress.json"
    download.value.save_as(saved)
    button(first, "Start afresh").click()
    button(first, "Erase").click()
    expect(first.get_by_text("0 levels solved")).to_be_visible()
    first.get_by_label("Import").set_input_files(saved)
    expect(first.get_by_text("2 levels solved")).to_be_visible()
    settle(first)
    stored = json.loads(first.evaluate("key => localStorage[key]", KEY))
    assert set(stored["levels"]) == {"singles.beat", "sets.pair"}
    first.go_back()
    expect(first.locator('[data-level="singles.beat"]')).to_be_visible()


def test_damaged_storage_is_reported_and_left_alone(app, visit):
    page = visit("")
    page.add_init_script(f"localStorage['{KEY}'] ??= '{{broken'")
    page.goto(f"{app}#learn")
    solve(page, "singles.beat", click)
    expect(page.get_by_role("alert")).to_contain_text("cannot be read")
    assert page.evaluate("key => localStorage[key]", KEY) == "{broken"
