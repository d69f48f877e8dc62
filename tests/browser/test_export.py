"""The static site, from a plain file server, under a sub-path."""

import json
import os
import re
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from haggis_app.haggis_cli import main
from haggis_core import learn
from tests.app import course
from tests.browser.driving import PHONE, ROOT, Command, draw_a_chart, free_port, settle
from tests.browser.test_course import click, save_hand_in, solve
from tests.browser.test_folder import read_the_first_notebook, use_the_ordinary_widgets
from tests.browser.test_play_table import play_to_the_end

#: `make test` makes this environment. It has the export extra, which would disturb JupyterLab.
EXPORTER = ROOT / ".venv-export" / ("Scripts/haggis.exe" if os.name == "nt" else "bin/haggis")


def exported(exporter, root, *options):
    """Exports a site. Returns the command's status and what it printed."""
    with Command(exporter, "export", root / "school" / "games", *options) as export:
        export.printed("Site: ")
        return export.process.wait(60), export.output


@contextmanager
def files_from(root):
    port = free_port()
    with Command("python", "-m", "http.server", port, "-b", "127.0.0.1", "-d", root) as files:
        files.printed("Serving")
        yield f"http://127.0.0.1:{port}/school/games/"
        assert '" 404 ' not in files.output


@contextmanager
def hosted(root, *options):
    if not EXPORTER.exists() and not os.environ.get("CI"):
        pytest.skip("The export extra is not installed. Run: make test-export")
    result = exported(str(EXPORTER), root, *options)
    with files_from(root) as url:
        yield url, result


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    """The app's own site needs no extra."""
    root = tmp_path_factory.mktemp("www")
    assert exported("haggis", root)[0] == 0
    return root


@pytest.fixture(scope="module")
def site(site_folder):
    with files_from(site_folder) as url:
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

    go("#play?seed=7&seats=person,master&target=1&pace=fast")
    press("Hint")
    expect(page.get_by_text("Coach:")).to_be_visible()
    press("Clear")
    assert play_to_the_end(page).is_over
    expect(page.get_by_text("One habit to work on")).to_be_visible(timeout=120_000)
    expect(page.locator(".hg-chart .main-svg").first).to_be_attached()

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


def test_the_rules_can_be_read_while_the_site_loads_and_a_reader_is_left_in_peace(site, visit):
    page, held = visit("", **PHONE), []
    page.route("**/app.zip.pack", lambda route: held.append(route))
    page.goto(site)
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Fetching the games: [1-9] of"))
    assert 0 < page.locator("progress").evaluate("bar => bar.value") < 0.6
    assert "pyramid" not in page.content().lower()  # no secret of Haggle's
    page.get_by_role("heading", name="Haggis: bombs").scroll_into_view_if_needed()
    held[0].continue_()
    expect(page.get_by_role("button", name="Open the games")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Haggis: bombs")).to_be_in_viewport()
    page.get_by_role("button", name="Open the games").click()
    expect(page.get_by_text("That needs a server")).to_be_visible()


def test_a_failed_download_says_so_and_an_old_browser_and_an_old_link_still_get_in(site, visit):
    page = visit("")
    page.add_init_script("delete window.DecompressionStream")
    page.route("**/app.zip", lambda route: route.abort(), times=1)
    page.goto(site + "voici/render/app.html#hands?cards=7r+8r+J")
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-card]")).to_have_count(3)


def test_after_one_visit_the_site_works_with_its_host_gone(site_folder, visit):
    with files_from(site_folder) as url:
        page = visit(url)
        page.wait_for_function("navigator.serviceWorker.controller")
    page = visit(url + "#haggle?hand=4y3b1o2w", context=page.context)
    expect(page.locator('[data-total="124"]').first).to_be_visible()
    draw_a_chart(page)
