"""``haggis serve`` as a teacher runs it, and as visitors meet it."""

import asyncio
import io
import json
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.visitor import Visitor
from haggis_app.server import places
from tests.browser.driving import (
    DESKTOP,
    PHONE,
    Command,
    axe_findings,
    free_port,
    serve,
    settle,
    wait_until,
)
from tests.browser.test_course import click, solve
from widgets.app.shell import DESTINATIONS
from widgets.course.saved import KEY


def fetch(url, **headers):
    try:
        return urlopen(Request(url, headers=headers), timeout=120)
    except HTTPError as error:
        return error


@pytest.mark.parametrize(
    ("size", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desk"]
)
def test_every_screen_opens_fits_and_is_accessible(app, visit, size, theme):
    page = visit(app, color_scheme=theme, reduced_motion="reduce", **size)
    assert axe_findings(page) == []
    for route, destination in DESTINATIONS.items():
        if destination.label:
            page.get_by_role("navigation", name="Screens").get_by_text(destination.label).click()
            expect(page.locator(f'nav [href="#{route}"][aria-current]')).to_be_visible()
        else:  # it is on the home page, and not in the menu
            page.locator(".app-brand").click()
            page.get_by_role("link", name=destination.title).click()
            expect(page.locator(".app-home")).to_be_hidden()
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") == size["viewport"]["width"]
        assert axe_findings(page) == [], route


def test_the_rules_are_searchable_and_each_aid_prints_on_one_page(app, visit):
    page = visit(app + "#rules")
    page.get_by_label("Search the rules").press_sequentially("pyramid")
    expect(page.locator("article h3").first).to_contain_text("yramid")
    expect(page).to_have_url(re.compile("search=pyramid$"))
    page.get_by_role("button", name="Player aid").click()
    for game in ("Haggis", "Haggle"):
        page.get_by_role("button", name=game).click()
        expect(page.get_by_role("heading", name=f"{game} player aid")).to_be_visible()
        for paper in ("A4", "Letter"):
            (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert f"{game} is by" in sheet.extract_text()


def test_scripts_are_compressed_and_cached_and_nothing_else_is_served(app):
    page = fetch(app).read().decode()
    script = fetch(
        app + re.search(r'src="/(.+?voila\.js)"', page)[1], **{"Accept-Encoding": "gzip"}
    )
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]
    assert "import App" not in page
    for path in (
        "app.ipynb",
        "voila/render/00_start.ipynb",
        "voila/files/app.ipynb",
        "api/kernels",
        "api/contents",
    ):
        assert fetch(app + path).status == 404
    assert fetch(app, Host="elsewhere.example").status == 403


def test_the_widget_manager_waits_out_a_busy_laptop(app):
    assets = re.search(r'src="/(.+?)static/voila\.js"', fetch(app).read().decode())[1]
    folder = Path(sys.prefix) / "share/jupyter/labextensions"
    scripts = folder.glob("@jupyter-widgets/jupyterlab-manager/static/*.js")
    manager = next(path for path in scripts if b"widget model not found" in path.read_bytes())
    assert (
        b"<2e5" in fetch(f"{app}{assets}extensions/{manager.relative_to(folder).as_posix()}").read()
    )


def test_a_page_that_has_begun_to_leave_sends_nothing(app, visit):
    """Voila drops the kernel then, while the page's events and timers still run."""
    page, errors = visit(f"{app}#haggle?hand=1y"), []
    page.on("pageerror", lambda error: errors.append(error))
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    page.evaluate("new Promise((done) => ((onhashchange = done), (location.hash = 'haggle')))")
    page.get_by_role("button", name="Add blue").click()
    assert page.locator("[data-waiting]").count() == 0
    assert errors == []


def test_a_visitor_cannot_run_code(app, tmp_path):
    async def try_it():
        visitor = Visitor(app)
        await visitor.load()
        code = f"open({str(tmp_path / 'ran')!r}, 'w')"
        visitor.send("execute_request", {"code": code, "silent": False})
        await visitor.open("#rules")
        visitor.leave()
        return visitor.html

    with ThreadPoolExecutor(1) as thread:
        assert "Sean Ross" in thread.submit(asyncio.run, try_it()).result()
    assert not (tmp_path / "ran").exists()


def test_a_class_joins_by_code_survives_faults_and_leaves_nothing_behind(visit):
    with serve("--class", 2, "--lan") as server:
        url, code = server.url(), server.printed(r"Join code: (\w+)")
        server.printed("█")
        assert "2/2" in server.output

        page = visit(url + "#hands?cards=7r+8r+J", wait=False, **PHONE)
        assert axe_findings(page) == []
        page.get_by_label("Join code").fill("WRONG")
        page.keyboard.press("Enter")
        expect(page.get_by_text("not today's code")).to_be_visible()
        page.get_by_label("Join code").fill(code.lower())
        page.keyboard.press("Enter")
        expect(page.locator("button[data-card]")).to_have_count(3)

        page.context.set_offline(True)
        expect(page.get_by_text("Connection lost")).to_be_visible()
        page.context.set_offline(False)
        expect(page.get_by_text("Connection lost")).to_be_hidden()

        with page.expect_event("load"):
            for kernel in server.children():
                kernel.kill()
        page.locator('[data-card="J"]').click()
        expect(page.get_by_role("status").filter(has_text="ingle")).to_be_visible()

        kernel = page.evaluate("JSON.parse(window['jupyter-config-data'].text).kernelId")
        page.close()
        wait_until(lambda: fetch(f"{url}alive/{kernel}").status == 410, "the kernel to be freed")
        wait_until(lambda: len(server.children()) == 2, "the pool alone to remain")

        kernels = server.children()
        server.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        server.process.wait(60)
        assert psutil.wait_procs(kernels, timeout=15)[1] == []
        assert "Traceback" not in server.output


def test_a_full_class_is_told_and_gets_in_when_a_place_is_free(visit):
    assert (places(1), places(30)) == (12, 40)
    one_place = (
        "from haggis_app import haggis_cli, server; server.places = lambda _: 1; haggis_cli.main()"
    )
    with Command("python", "-c", one_place, "serve", "--no-browser", "--port", 0) as server:
        first = visit(server.url())
        late = visit(server.url() + "#rules", wait=False)
        expect(late.get_by_role("heading", name="The class is full")).to_be_visible()
        first.close()
        expect(late.get_by_label("Search the rules")).to_be_visible()


def test_the_users_of_a_hub_who_share_a_browser_keep_their_own_progress(visit):
    page = visit("")
    port, stored = free_port(), {}
    for user, level in (("a%40b.org", "singles.beat"), ("north", "sets.pair")):
        with serve("--port", port, "--base-url", f"/user/{user}/haggis/") as server:
            page.goto(f"{server.url()}#learn?level={level}")
            solve(page, level, click)
            stored = json.loads(page.evaluate("JSON.stringify(localStorage)"))
            page.goto("about:blank")
    solved = {key: list(json.loads(text)["levels"]) for key, text in stored.items() if KEY in key}
    assert solved == {f"{KEY}@a@b.org": ["singles.beat"], f"{KEY}@north": ["sets.pair"]}
