"""The static site, from a plain file server, under a sub-path."""

import json
import os
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from haggis_app.haggis_cli import main
from haggis_core import learn
from tests.app import course
from tests.browser.driving import PHONE, ROOT, Command, free_port, settle
from tests.browser.test_course import click, save_hand_in, solve
from tests.browser.test_folder import read_the_first_notebook, use_the_ordinary_widgets
from tests.browser.test_play_table import play_to_the_end

#: `make test` makes this environment. It has the export extra, which would disturb JupyterLab.
EXPORTER = ROOT / ".venv-export" / ("Scripts/haggis.exe" if os.name == "nt" else "bin/haggis")


@contextmanager
def hosted(root, *options):
    """Exports a site, and gives its address and what the command printed."""
    if not EXPORTER.exists() and not os.environ.get("CI"):
        pytest.skip("The export extra is not installed. Run: make test-export")
    port = free_port()
    with Command(str(EXPORTER), "export", root / "school" / "games", *options) as export:
        export.printed("Site: ")
        export.process.wait(60)
        result = export.process.returncode, export.output
    with Command("python", "-m", "http.server", port, "-b", "127.0.0.1", "-d", root) as files:
        files.printed("Serving")
        yield f"http://127.0.0.1:{port}/school/games/", result
        assert '" 404 ' not in files.output


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("www")) as (url, _):
        yield url


def graded(file):
    """The one student that ``haggis grades`` finds in a hand-in file."""
    options = ["--data", str(file.parent / "data"), "--format", "json"]
    printed = CliRunner().invoke(main, ["grades", *options, str(file)])
    assert printed.exit_code == 0, printed.output
    (student,) = json.loads(printed.stdout)["students"]
    return student


def test_a_teachers_folder_plays_without_a_server(tmp_path, visit):
    out = tmp_path / "www" / "school" / "games"
    withdrawn = out / "voici" / "render" / "withdrawn.html"
    withdrawn.parent.mkdir(parents=True)
    withdrawn.touch()
    (out / ".haggis-site").touch()
    folder = course.make(tmp_path / "game_theory")
    with hosted(tmp_path / "www", "--notebooks", folder) as (url, (status, printed)):
        assert status == 1 and "these notebooks failed: damaged.ipynb, 10_fails.ipynb" in printed
        assert "10_fails.ipynb, cell 3, line 2: TypeError" in printed
        assert "1 Café.ipynb, cell 7: its widgets will not work on the site" in printed
        assert not withdrawn.exists()
        assert {path.name for path in out.glob("shown/**/*.*")} == {"handout.txt", "my bar.svg"}

        page = visit(url, wait=False, **PHONE)
        page.set_default_timeout(240_000)
        read_the_first_notebook(page)
        expect(page.get_by_text("interactive only when")).to_be_visible()
        expect(page.locator("#main")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        use_the_ordinary_widgets(page)


def test_every_screen_plays_without_a_server(site, visit, tmp_path):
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

    # The moves from before the reload are replayed. The imported stars have none, so earn nothing.
    student = graded(save_hand_in(page, "Zoë North", tmp_path))
    assert (student["name"], student["stars"]) == ("Zoë North", {first.id: 3})
    assert not student["reported"]

    go("#rules")
    page.get_by_label("Search the rules").press_sequentially("rainbow")
    settle(page)
    expect(page.locator(".hg-screen strong", has_text="bomb").first).to_be_visible()
    expect(page.locator(".hg-screen").first).not_to_contain_text("<strong>")

    go("#")
    expect(page.get_by_text("That needs a server")).to_be_visible()
