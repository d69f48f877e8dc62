"""A lesson on paper, from the kit to the exports, with a power cut in the middle."""

import json
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from pypdf import PdfReader

from haggis_app.haggle_cli import main
from haggis_core import haggle
from tests.browser.driving import PHONE, Command, axe_findings, double_tap, free_port, settle

NAMES = [*(f"Table {n}" for n in range(1, 26)), "=1+1", "<b>Bold</b>", "007", "Équipe", "Total"]
HANDS = {envelope.name: str(envelope.cards) for envelope in haggle.deal(NAMES, seed=2)}
HANDS |= {"Table 3": "7y", "=1+1": "5r 4y 4b 3o 3w", "007": "4r 5y 3b 4o 3w"}  # out, and cut
COUNT_BELLS = """() => {
    const Real = AudioContext;
    window.bells = 0;
    window.AudioContext = function () { window.bells++; return new Real(); };
}"""


@pytest.fixture
def host(tmp_path):
    with Command("haggle", "host", "--no-browser", "--port", 0, "--data", tmp_path) as server:
        yield server.url("Host")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).click()
    settle(page)


def download(page, name, folder):
    with page.expect_download() as offer:
        press(page, name)
    offer.value.save_as(path := folder / offer.value.suggested_filename)
    return path


def enter(page, names):
    page.get_by_label("Envelope: its name").focus()
    for name in names:
        page.keyboard.insert_text(f"{name}: {HANDS[name]}")
        page.keyboard.press("Enter")
    settle(page)


def ranking(page):
    rows = page.locator("[data-player]").evaluate_all(
        "rows => rows.map(row => [row.dataset.player, row.querySelector('b').dataset.total])"
    )
    return {name: int(total) if total else None for name, total in rows}


def test_thirty_envelopes_survive_a_killed_server(visit, tmp_path):
    command = ("haggle", "host", "--no-browser", "--port", free_port(), "--data", tmp_path / "data")
    with Command(*command) as server:
        address = server.url("Host")
        page = visit(address)
        expect(page).to_have_url(address.split("?")[0])
        page.get_by_label("Or list the players").fill("\n".join(NAMES))
        page.get_by_text("More options").click()
        page.get_by_label("Seed").fill("424242")
        press(page, "Play on paper")
        kit = PdfReader(download(page, "Download the kit", tmp_path))
        assert "<b>Bold</b>" in kit.pages[1].extract_text()

        wall = visit(address.split("?")[0] + "?view=projector", context=page.context)
        wall.evaluate(COUNT_BELLS)
        press(page, "Show the countdown →")
        press(page, "Start the clock")
        expect(wall.get_by_role("timer")).to_contain_text("19:")
        for secret in ("424242", address.split("key=")[1], haggle.ORIGINAL.rule(11).title):
            assert secret not in wall.content() + wall.url
        press(page, "End now")
        expect(wall.get_by_text("Time is up")).to_be_visible()
        assert wall.evaluate("bells") == 1
        wall.close()

        press(page, "Enter the envelopes")
        enter(page, NAMES[:15])
        expect(page.locator("[data-entered='15']")).to_be_visible()
        server.kill()
        page.keyboard.insert_text(unsaved := f"{NAMES[15]}: {HANDS[NAMES[15]]}")
        page.keyboard.press("Enter")
        expect(page.locator("#hg-offline")).to_be_visible()

    with Command(*command) as server:
        assert server.url("Host") == address
        expect(page.locator("#hg-offline")).to_be_hidden(timeout=120_000)
        expect(page.locator("[data-entry]")).to_have_count(15)
        expect(page.get_by_text("15 envelopes are missing")).to_be_visible()
        expect(page.get_by_label("Envelope: its name")).to_have_value(unsaved)
        page.get_by_label("Envelope: its name").press("Enter")
        enter(page, NAMES[16:])
        expect(page.locator("[data-entered='30']")).to_be_visible()
        expect(page.get_by_text("yellow cards came in, but only 60 were dealt")).to_be_visible()
        assert not axe_findings(page)

        press(page, "Next: show the result →")
        double_tap(page.get_by_role("button", name="Show the first rule"), 150)
        expect(page.get_by_text("Step 1 of")).to_be_visible()
        page.keyboard.press("ArrowLeft")
        expect(page).to_have_url(re.compile("tab=reveal"))
        page.reload()
        expect(page.get_by_role("button", name="Show the first rule")).to_be_focused()
        expected = haggle.score(HANDS, seed=424242)
        for number in haggle.ORIGINAL.order:
            page.keyboard.press("ArrowRight")
            expect(page.locator(f"[data-rule='{number}']")).to_be_visible()
            so_far = [(name, total) for name, total, _ in expected.standings(after=number)]
            assert list(ranking(page).items()) == so_far
        press(page, "Show the winner")
        expect(page.get_by_role("heading", name=expected.winners[0])).to_be_visible()
        totals = ranking(page)
        assert totals == {name: score.total for name, score in expected.items()}
        assert not axe_findings(page)

        press(page, "See each score →")
        for kind in ("CSV", "Excel"):
            export = download(page, kind, tmp_path)
            scored = CliRunner().invoke(main, ["score", str(export), "--format", "json"])
            assert {p["name"]: p["total"] for p in json.loads(scored.stdout)["players"]} == totals
        slips = PdfReader(download(page, "Slips to print", tmp_path))
        assert "=1+1" in "".join(sheet.extract_text() for sheet in slips.pages)
        press(page, "What decided it? →")
        expect(page.locator(".hg-chart .bars").first).to_be_visible()

        page.set_viewport_size(PHONE["viewport"])
        for tab in ("Envelopes", "Reveal", "Ledgers"):
            press(page, tab)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert "Traceback" not in server.output


def test_back_closes_a_dialog_after_a_reload(host, visit):
    page = visit(host, **PHONE)
    for _ in range(2):
        page.locator("textarea").first.fill("Ben\nben")
        press(page, "Play on paper")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.reload()
        settle(page)
    press(page, "Play on paper")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Play on paper")).to_be_visible()


def test_the_debriefs_figures_are_whole_on_a_small_phone(host, visit):
    page = visit(host, viewport={"width": 360, "height": 640})
    press(page, "Play on paper")
    press(page, "Envelopes")
    for line in ("North: 4y3b1o2w", *(f"{it}: 3b 6r 3o" for it in ("South", "East", "West"))):
        page.get_by_label("Envelope: its name").fill(line)
        page.get_by_label("Envelope: its name").press("Enter")
        settle(page)
    press(page, "Debrief")
    expect(page.locator(".hg-chart .bartext").first).to_be_attached()
    for chart in page.locator(".hg-chart").all():
        frame = chart.bounding_box()
        for figure in (
            it.bounding_box() for it in chart.locator(".bartext, .textpoint text").all()
        ):
            assert not figure or figure["x"] + figure["width"] <= frame["x"] + frame["width"]


def test_full_screen_always_has_a_way_on_and_the_ledgers_open_at_their_top(host, visit):
    page = visit(host, viewport={"width": 360, "height": 640})
    press(page, "Play on paper")
    press(page, "Envelopes")
    enter(page, NAMES[:2])
    press(page, "Ledgers")
    page.get_by_role("button", name="Table 2").click()
    settle(page)
    press(page, "Reveal")
    press(page, "Full screen")
    expect(page.get_by_role("button", name="Leave full screen")).to_be_visible()
    expect(page.get_by_role("navigation")).to_be_hidden()
    page.go_back()
    expect(page.get_by_role("link", name="Debrief")).to_be_in_viewport()


def test_a_reload_keeps_what_is_being_typed_and_a_phone_shows_whole_names(host, visit):
    name = "Maximilian Oberhauser-Wolfenstein"
    page = visit(host, viewport={"width": 360, "height": 640})
    page.get_by_label("Or list the players").press_sequentially(f"{name}\nJo")
    page.reload()
    expect(page.get_by_label("Or list the players")).to_have_value(f"{name}\nJo")
    expect(page.get_by_label("Players", exact=True)).to_have_value("2")
    press(page, "Play on paper")
    press(page, "Envelopes")
    press(page, f"1 {name}")
    page.get_by_label("The cards of").press_sequentially("3b")
    page.reload()
    expect(page.get_by_label("Envelope: its name")).to_have_value(f"{name}: 3b")
    press(page, "Save")
    press(page, "Reveal")
    press(page, "Show the first rule")
    shown = page.locator("[data-player] bdi", has_text=name)
    assert shown.evaluate("node => node.scrollWidth <= node.clientWidth")
