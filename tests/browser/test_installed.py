"""The built wheel, away from the checkout: the app, a live game, JupyterLab and a hub."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import psutil
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.driving import PHONE, ROOT, Command, draw_a_chart, free_port, settle, wait_until

#: A hub's prefix for a user whose name needs escaping.
USER = "/user/a%40b.org/"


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
    shared = Path(sys.prefix)
    env = alone | {
        "JUPYTER_PATH": str(shared / "share/jupyter"),
        "JUPYTERLAB_DIR": str(shared / "share/jupyter/lab"),
        "JUPYTER_CONFIG_PATH": str(shared / "etc/jupyter"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
    }
    return lambda name, *words: Command(str(python.with_name(name)), *words, cwd=home, env=env)


def start_lab(installed, port):
    options = [
        f"--port={port}",
        "--no-browser",
        "--allow-root",
        f"--ServerApp.base_url={USER}",
        "--IdentityProvider.token=secret",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return installed("haggis", "lab", "lessons", *options)


@pytest.fixture(scope="module")
def lab_server(installed):
    with start_lab(installed, free_port()) as server:
        yield server


@pytest.fixture(scope="module")
def lab(lab_server):
    port = lab_server.printed(r"(?s)is running at.*?http://[^:]+:(\d+)/")
    return f"http://127.0.0.1:{port}{USER}"


def run_all(page):
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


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
    run_all(page)
    hand = page.locator(".hg-screen:has(button[data-card])").first
    for card in ("7r", "8r", "J"):
        hand.locator(f'button[data-card="{card}"]').click()
    expect(hand.get_by_role("status").first).to_contain_text("un of three")
    page.get_by_role("button", name="Add blue", exact=True).first.click()
    expect(page.locator('[data-total="124"]').first).to_be_visible()


def open_and_run(lab, visit, name, source):
    page = visit("")
    cells = [nbformat.v4.new_code_cell(source)]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    content = {"type": "notebook", "content": notebook}
    assert page.request.put(f"{lab}api/contents/{name}.ipynb?token=secret", data=content).ok
    page.goto(f"{lab}lab/workspaces/{name}/tree/{name}.ipynb?token=secret")
    run_all(page)
    return page


def test_jupyterlab_gets_plotly_from_the_kernel(lab, visit):
    source = "from widgets import Chart\nChart({'data': [{'type': 'bar', 'y': [3, 2]}]})"
    page = open_and_run(lab, visit, "chart", source)
    expect(page.locator(".hg-chart .main-svg").first).to_be_attached()


def test_an_upload_past_jupyters_limit_on_a_message_is_answered(lab, visit):
    page = open_and_run(lab, visit, "desk", "from widgets import HostDesk\nHostDesk()")

    def upload(content):
        file = {"name": "class.txt", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Load a class list").set_input_files(file)

    upload(b"x" * 11 * 2**20)
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"limit of \d+ MB"))
    page.get_by_role("button", name="Cancel", exact=True).click()
    upload(b"North\nSouth\n")
    expect(page.locator(".hg-screen").first).to_contain_text("South")


def test_the_launcher_opens_the_app_under_a_prefix_and_on_no_port(lab, lab_server, visit):
    launcher = visit(f"{lab}lab/workspaces/new?reset&token=secret", wait=False)
    with launcher.context.expect_page() as opened:
        launcher.locator(".jp-LauncherCard", has_text="Haggis and Haggle").click()
    page = opened.value
    settle(page)
    assert page.url.startswith(f"{lab}haggis/")
    page.goto(f"{lab}haggis/#haggle?hand=4y2b1o2w")
    page.get_by_role("button", name="Add blue", exact=True).first.click()
    expect(page.locator('[data-total="124"]').first).to_be_visible()
    draw_a_chart(page)
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_text("Sean Ross").first).to_be_visible()
    if os.name == "posix":
        (app,) = (child for child in lab_server.children() if "serve" in child.cmdline())
        assert app.net_connections("inet") == []


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_ending_the_lab_command_ends_jupyterlab(installed, end):
    port = free_port()
    with start_lab(installed, port) as server:
        server.printed("is running at")
        command = psutil.Process(server.process.pid)
        wait_until(lambda: command.net_connections(), "JupyterLab to listen")
        assert port in [each.laddr.port for each in command.net_connections()]
        everything = [command, *server.children()]
        getattr(command, end)()
        assert psutil.wait_procs(everything, timeout=60)[1] == []


def test_enter_sends_an_answer_and_starts_a_line_in_jupyterlab(lab, visit):
    source = "from widgets import AskCoach, Check\ndisplay(Check('counting.runs'), AskCoach())"
    page = open_and_run(lab, visit, "enter", source)
    page.get_by_label("Your answer").press_sequentially("28\n")
    expect(page.locator(".check-words[role=status]")).to_contain_text("Correct")
    moves = page.locator("textarea[name=plays]")
    moves.press_sequentially("3b\n5g")
    expect(moves).to_have_value("3b\n5g")
