"""A real JupyterHub on loopback: two students share a browser, and their teacher grades both."""

import json
import os
import secrets
import shutil
import sys
from contextlib import contextmanager, suppress
from importlib.util import find_spec

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from haggis_core import learn
from tests.browser.driving import PROXY, Command, free_port, settle
from tests.browser.engines.conftest import require
from tests.browser.test_class import press
from tests.browser.test_course import click, go, perform, save_hand_in, solve
from tests.browser.test_installed import run_all

pytestmark = pytest.mark.skipif(os.name != "posix", reason="JupyterHub does not run on Windows.")

PASSWORD = secrets.token_hex(16)  # a login runs code as us, so no other account may guess it
CELLS = ("from widgets import Check, HandIn", 'Check("counting.runs")', "HandIn()")
LAB_OPTIONS = [
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def settings(folder, url):
    """No system accounts: every server runs as whoever runs the test, in a home of its own."""
    return {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "shared-password",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {
            "command": [shutil.which("node"), str(PROXY)],
            "api_url": f"http://127.0.0.1:{free_port()}",
        },
        "Authenticator": {"allowed_users": ["ann", "bo"]},
        "SharedPasswordAuthenticator": {"user_password": PASSWORD},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder / "{username}")},
        "Spawner": {
            "ip": "127.0.0.1",
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": LAB_OPTIONS,
            "env_keep": ["PATH", "PYTHONPATH", "LANG", "LC_ALL"],
            "http_timeout": 120,
        },
    }


def stop(hub):
    """Stop the hub as its keeper would. Kills and returns whatever outlives it."""
    started = hub.children()
    hub.process.terminate()
    _, left = psutil.wait_procs(started, timeout=60)
    for process in left:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return left


def listening(hub):
    """The addresses on which the hub, and all that it has started, take connections."""
    found = set()
    for process in (psutil.Process(hub.process.pid), *hub.children()):
        with suppress(psutil.NoSuchProcess):
            found |= {it.laddr.ip for it in process.net_connections() if it.status == "LISTEN"}
    return found


@contextmanager
def running_hub(folder):
    require(find_spec("jupyterhub"), "JupyterHub, from the dev extra,")
    require(PROXY.exists() and shutil.which("node"), "configurable-http-proxy")
    url, config = f"http://127.0.0.1:{free_port()}/", folder / "hub.json"
    config.write_text(json.dumps(settings(folder, url)), encoding="utf-8")
    with Command("jupyterhub", "--config", config, cwd=folder) as hub:
        try:
            hub.printed("JupyterHub is now running")
            yield url
            assert listening(hub) == {"127.0.0.1"}
        finally:
            left = stop(hub)
            print(hub.output)  # pytest shows it after a failure
        assert not left


def write_notebook(path):
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    path.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def log_in(page, url, user):
    page.goto(url)
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def log_out(page, url):
    page.goto(f"{url}hub/logout")
    expect(page.get_by_label("Username")).to_be_visible()


def open_the_tile(lab):
    with lab.context.expect_page() as opened:
        lab.locator(".jp-LauncherCard", has_text="Haggis and Haggle").click()
    settle(opened.value)
    return opened.value


def expect_on_the_map(page, stars, levels):
    page.evaluate("location.hash = '#learn?view=map'")
    expect(page.locator(".course-score .hg-figure")).to_have_text(f"★ {stars}")
    expect(page.locator('form[data-key="hand-in"]')).to_contain_text(f"in {levels} solved level")
    settle(page)


def ann_works(lab, url, folder):
    """One level, after a wrong answer."""
    log_in(lab, url, "ann")
    app = open_the_tile(lab)
    assert app.url.startswith(f"{url}user/ann/haggis/")
    go(app, "singles.beat")
    for card in ("3r", "9b"):
        perform(app, learn.level("singles.beat").start(), card, click)
    expect_on_the_map(app, stars=2, levels=1)
    file = save_hand_in(app, "Ann North", folder)
    app.close()
    return file


def bo_works(lab, url, folder):
    """Another level, and then an exercise in a notebook, which hands in both."""
    log_in(lab, url, "bo")
    app = open_the_tile(lab)
    assert app.url.startswith(f"{url}user/bo/haggis/")
    assert "singles.beat" in app.evaluate("JSON.stringify(localStorage)")  # Ann's is still there
    expect_on_the_map(app, stars=0, levels=0)
    go(app, "sets.pair")
    solve(app, "sets.pair", click)
    expect_on_the_map(app, stars=3, levels=1)
    app.close()

    lab.get_by_text("week1.ipynb").dblclick()
    run_all(lab)
    lab.get_by_label("Your answer").press_sequentially("28\n")
    expect(lab.locator(".check-words[role=status]")).to_contain_text("Correct")
    expect(lab.get_by_text("1 solved level, with the stars of 1 exercise")).to_be_visible()
    return save_hand_in(lab, "Bo South", folder)


def expect_a_refusal(page, url, owner):
    assert page.goto(f"{url}user/{owner}/haggis/").status == 403
    expect(page.get_by_text(f"permission to access Server at /user/{owner}/").first).to_be_visible()


def drop(target, files):
    """Drag files from the desktop onto an element."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    devtools = target.page.context.new_cdp_session(target.page)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "data": data, **spot})


def grade(visit, folder, files):
    names = folder / "names.txt"
    names.write_text("Ann North\nBo South\n", encoding="utf-8")
    options = "--no-browser", "--port", free_port(), "--data", folder / "data", "--names", names
    with Command("haggis", "teach", *options) as server:
        teacher = visit(server.url("Teacher"))
        press(teacher, "Grades")
        drop(teacher.get_by_text("Drop the files here"), files)
        expect(teacher.get_by_text("2 files taken in.")).to_be_visible()
        for name, stars, exercises in (("Ann North", "2", "–"), ("Bo South", "3", "1")):
            cells = teacher.locator(f'tr[data-student="{name}"] td')
            expect(cells).to_have_text(["1 1 from a file", stars, exercises], use_inner_text=True)
        press(teacher, "Bo South")
        attempts = teacher.get_by_role("dialog").get_by_role("listitem")
        expect(attempts).to_contain_text(["from a file", "as reported"])
        assert "Traceback" not in server.output
        teacher.close()


def work_in(file):
    held = json.loads(file.read_bytes())
    return list(held["levels"]), held["reported"]


def test_two_students_share_a_browser_and_each_hands_in_their_own_work(visit, tmp_path):
    write_notebook(tmp_path / "bo" / "week1.ipynb")
    with running_hub(tmp_path) as url:
        page = visit("")
        anns = ann_works(page, url, tmp_path)
        log_out(page, url)
        bos = bo_works(page, url, tmp_path)
        tab = visit("", context=page.context)
        expect_a_refusal(tab, url, owner="ann")
        page.close()

        log_out(tab, url)
        log_in(tab, f"{url}user/ann/haggis/", "ann")
        settle(tab)
        expect_on_the_map(tab, stars=2, levels=1)
        expect_a_refusal(tab, url, owner="bo")
        tab.close()
    assert work_in(anns) == (["singles.beat"], {})
    assert work_in(bos) == (["sets.pair"], {"counting.runs": 3})
    grade(visit, tmp_path, [anns, bos])
