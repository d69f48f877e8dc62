"""The static site, from a plain file server, under a sub-path."""

import os

import pytest
from playwright.sync_api import expect

from haggis_core import learn
from tests.browser.driving import ROOT, Command, free_port, settle
from tests.browser.test_course import click, solve
from tests.browser.test_play_table import play_to_the_end

#: `make test` makes this environment. It has the export extra, which would disturb JupyterLab.
EXPORTER = ROOT / ".venv-export" / ("Scripts/haggis.exe" if os.name == "nt" else "bin/haggis")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not EXPORTER.exists() and not os.environ.get("CI"):
        pytest.skip("The export extra is not installed. Run: make test-export")
    root, port = tmp_path_factory.mktemp("www"), free_port()
    with Command(str(EXPORTER), "export", root / "school" / "games") as export:
        export.printed("Site: ")
    with Command("python", "-m", "http.server", port, "-b", "127.0.0.1", "-d", root) as files:
        files.printed("Serving")
        yield f"http://127.0.0.1:{port}/school/games/"
        assert '" 404 ' not in files.output


def test_every_screen_plays_without_a_server(site, visit):
    page = visit(site + "#hands?cards=7r+8r+J")

    def go(address):
        page.evaluate("address => location.hash = address", address)

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()
        settle(page)

    for card in ("7r", "8r", "J"):
        page.locator(f'[data-card="{card}"]').click()
    expect(page.get_by_role("status").first).to_contain_text("un of three")

    go("#haggle?hand=4y2b1o2w")
    press("Add blue")
    expect(page.locator('[data-total="124"]').first).to_be_visible()
    expect(page.locator(".hg-chart .main-svg").first).to_be_attached()

    go("#play?seed=7&seats=person,expert&target=1&pace=fast")
    assert play_to_the_end(page).is_over

    go("#trade?seed=3")
    press("Open my envelope")
    expect(page.locator("[data-offer]").first).to_be_visible()
    press("Hand in…")
    press("Hand in and score")
    expect(page.locator("[data-ledger]")).to_be_visible()

    first = learn.stages()[0].levels[0]
    go(f"#learn?level={first.id}")
    solve(page, first.id, click)
    page.reload()
    settle(page)
    assert first.id in page.evaluate("JSON.stringify(localStorage)")

    go("#learn?view=map")
    with page.expect_download() as saved:
        press("Export")
    assert first.id in saved.value.path().read_text(encoding="utf-8")

    # A file that is not UTF-8 needs the bundled chardet.
    other = learn.Progress().solving("sets.pair", 3).to_json()
    content = other.encode("utf-16")
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Import").set_input_files(file)
    expect(page.get_by_text("2 levels solved")).to_be_visible()

    go("#rules")
    page.get_by_label("Search the rules").press_sequentially("rainbow")
    settle(page)
    expect(page.locator(".hg-screen strong", has_text="bomb").first).to_be_visible()
    expect(page.locator(".hg-screen").first).not_to_contain_text("<strong>")

    go("#")
    expect(page.get_by_text("That needs a server")).to_be_visible()
