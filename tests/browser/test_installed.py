"""The built wheel, away from the checkout: the app, a live game, JupyterLab and a hub."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.driving import PHONE, ROOT, Command, free_port, settle


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Starts a command in a new environment that holds the wheel and borrows the rest."""
    home = tmp_path_factory.mktemp("installed")
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))

    # Without this, a checkout on the path would stand in for whatever the wheel lacks.
    alone = {"PYTHONPATH": ""}

    def run(*command):
        return subprocess.check_output(
            [*map(str, command)], cwd=home, env=os.environ | alone, text=True
        )

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", home, ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", home)
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *home.glob("*.whl")
    )
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    assert str(home) in run(python, "-c", "import widgets; print(widgets.__file__)")
    # The export extra brings an extension that is meant for JupyterLite and complains elsewhere.
    settings = home / "config/labconfig/page_config.json"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"disabledExtensions": {"@jupyterlite/pyodide-kernel-extension": true}}')
    shared = Path(sys.prefix)
    env = alone | {
        "JUPYTER_PATH": str(shared / "share/jupyter"),
        "JUPYTERLAB_DIR": str(shared / "share/jupyter/lab"),
        "JUPYTER_CONFIG_PATH": str(shared / "etc/jupyter"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
    }
    return lambda name, *words: Command(str(python.with_name(name)), *words, cwd=home, env=env)


@pytest.fixture(scope="module")
def lab(installed):
    port = free_port()
    options = [
        f"--port={port}",
        "--no-browser",
        "--allow-root",
        "--ServerApp.base_url=/user/teacher/",
        "--IdentityProvider.token=secret",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with installed("haggis", "lab", "lessons", *options) as server:
        server.printed("is running at")
        yield f"http://127.0.0.1:{port}/user/teacher/"


def test_a_lesson_is_a_page_of_its_own(installed, visit):
    lesson = ROOT / "notebooks/05_haggle_rule_cards.ipynb"
    with installed("haggis", "serve", lesson, "--no-browser", "--port", 0) as server:
        page = visit(server.url())
        expect(page.locator("h1").first).to_contain_text("Haggle")
        lab = page.locator(".hg-screen:has([data-total])").first
        before = lab.locator("[data-total]").first.get_attribute("data-total")
        lab.get_by_role("button", name="Add blue", exact=True).first.click()
        expect(lab.locator("[data-total]").first).not_to_have_attribute("data-total", before)


def test_a_kit_is_printed_from_a_bundled_rule_set(installed, tmp_path):
    kit = tmp_path / "kit.pdf"
    with installed("haggle", "kit", "--players", 3, "--rules", "harbour", "--out", kit) as command:
        command.printed("3 envelopes")
    assert "Harbour" in PdfReader(kit).pages[0].extract_text()


def test_players_join_a_live_game_and_are_dealt_in(installed, visit, tmp_path):
    options = ("--no-browser", "--port", 0, "--players", 2, "--data", tmp_path)
    with installed("haggle", "host", *options) as server:
        desk = visit(server.url("Host"))
        desk.get_by_role("button", name="Play on phones").click()
        expect(desk.get_by_role("button", name="Deal", exact=True)).to_be_visible()
        phones = {name: visit(server.url("Players"), **PHONE) for name in ("North", "South")}
        for name, phone in phones.items():
            phone.get_by_label("Name").fill(name)
            phone.get_by_role("button", name="Join", exact=True).click()
            expect(desk.get_by_text(name).first).to_be_visible()
        desk.get_by_role("button", name="Deal", exact=True).click()
        for phone in phones.values():
            expect(phone.locator('[data-color="blue"][data-count]')).to_be_visible()


def test_the_start_notebook_plays_in_jupyterlab(lab, visit):
    page = visit(f"{lab}lab/tree/00_start.ipynb?token=secret", wait=False)
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    hand = page.locator(".hg-screen:has(button[data-card])").first
    for card in ("7r", "8r", "J"):
        hand.locator(f'button[data-card="{card}"]').click()
    expect(hand.get_by_role("status").first).to_contain_text("un of three")
    page.get_by_role("button", name="Add blue", exact=True).first.click()
    expect(page.locator('[data-total="124"]').first).to_be_visible()
    expect(page.locator(".hg-chart .main-svg").first).to_be_attached()


def test_the_launcher_opens_the_app_under_a_prefix(lab, visit):
    launcher = visit(f"{lab}lab/workspaces/new?reset&token=secret", wait=False)
    with launcher.context.expect_page() as opened:
        launcher.locator(".jp-LauncherCard", has_text="Haggis and Haggle").click()
    page = opened.value
    settle(page)
    assert page.url.startswith(f"{lab}haggis/")
    page.goto(f"{lab}haggis/#haggle?hand=4y2b1o2w")
    page.get_by_role("button", name="Add blue", exact=True).first.click()
    expect(page.locator('[data-total="124"]').first).to_be_visible()
    expect(page.locator(".hg-chart .main-svg").first).to_be_attached()
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_text("Sean Ross").first).to_be_visible()
