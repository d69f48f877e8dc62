"""``haggis serve DIR`` with real kernels, without a browser."""

import re
import signal
import sys
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import HTTPCookieProcessor, build_opener

import psutil
import pytest

from haggis_app.publishing.failures import FOR_VISITORS
from tests.app import course
from tests.app.course import code, write
from tests.browser.driving import Command, serve, wait_until


class Client:
    """Fetches pages as one visitor, who gives up each kernel unless told to stay."""

    def __init__(self, server):
        self.server, self.url = server, server.url()
        self.opener = build_opener(HTTPCookieProcessor(CookieJar()))

    def get(self, name="", query="", stay=False):
        try:
            reply = self.opener.open(self.url + quote(name) + query, timeout=300)
        except HTTPError as error:
            reply = error
        self.status, page = reply.status, reply.read().decode()
        if not stay and (kernel := re.search(r'"kernelId": "(.+?)"', page)):
            self.opener.open(f"{self.url}alive/{kernel[1]}", data=b"")
        return unescape(page)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = course.make(tmp_path_factory.mktemp("course"))
    (folder / "1 Café.ipynb").rename(folder / "_slow.ipynb")  # it would warm up pandas
    (folder / "week 2.5" / "widgets.ipynb").unlink()
    write(folder / "shows.ipynb", "[Handout](handout.txt)", code("'hidden' + ' source'"))
    return folder


@pytest.fixture(scope="module")
def teacher(root):
    with serve(root) as server:
        yield Client(server)


def test_a_class_joins_at_any_page_and_learns_nothing_from_a_failure(root):
    with serve(root, "--lan", "--base-url", "/a b/") as server:
        client = Client(server)
        for name in ("", "10_fails.ipynb", "handout.txt"):
            assert "Join code" in client.get(name)
        page = client.get("10_fails.ipynb", "?code=" + server.printed(r"Join code: (\w+)"))
        assert FOR_VISITORS in page and "before" in page and "The prose goes on" in page
        assert 'href="/a%20b/"' in page
        index, damaged = client.get(), client.get("damaged.ipynb")
        assert "A mistake" in index and "damaged" not in index + damaged
        assert not re.search(f"TypeError|double|helper|never\n|{re.escape(str(root))}", page)
        assert client.get("handout.txt") == "Read me"
        client.get("10_fails.ipynb")
        assert server.output.count("10_fails.ipynb, cell 3, line 2: TypeError: unsupported") == 1
        assert "helper.py, line 2: return number * 2" in server.output
        assert "damaged.ipynb is not a Jupyter notebook" in server.output


@pytest.mark.parametrize(
    "name",
    ["marks.csv", "helper.py", "_answers.ipynb", ".ipynb_checkpoints/2_plain-checkpoint.ipynb"],
)
def test_what_no_notebook_shows_is_not_served(teacher, name):
    assert "Nothing is here" in teacher.get(name)
    assert teacher.status == 404


@pytest.mark.parametrize(
    ("source", "report"),
    [
        ("x = 1\nif x", "cell 2, line 2: SyntaxError: expected ':'"),
        ("from widgets import HandLab\nHandLab('7r', table='zz')", "cell 2, line 2: "),
        ("%nonsense", "cell 2, line 1: UsageError: Line magic"),
        ("import os; os._exit(1)", "cell 2: Python ended while it ran."),
        ("import ipywidgets\nipywidgets.interact(lambda n: 1 / n, n=0)", "cell 2, line 2: ZeroDiv"),
    ],
    ids=["syntax", "refusal", "magic", "crash", "interact"],
)
def test_a_teacher_alone_is_told_which_cell_failed_and_why(teacher, root, source, report):
    write(root / "edited.ipynb", "# Edited", code(source))
    page = teacher.get("edited.ipynb")
    assert f"edited.ipynb, {report}" in teacher.server.output
    # What `interact` shows is in its widget, and not in the page.
    assert f"edited.ipynb, {report}" in page or "interact" in source
    assert "Traceback" not in teacher.server.output


def test_a_cell_that_is_meant_to_fail_shows_its_error_and_the_rest_runs(teacher, root):
    skipped = code("print('sk' + 'ipped')", "skip-execution")
    write(root / "new" / "é.ipynb", code("1 / 0", "raises-exception"), skipped, code("6 * 7"))
    assert "new/%C3%A9.ipynb" in teacher.get()
    page = teacher.get("new/é.ipynb")
    assert "ZeroDivisionError: division by zero" in page and '"42"' in page
    assert "skipped" not in page


def changed(setting, *words):
    script = f"from haggis_app import haggis_cli, server\n{setting}\nhaggis_cli.main()"
    return Command("python", "-c", script, "serve", "--no-browser", "--port", 0, *words)


SLOW_TO_KILL = """
import asyncio
from jupyter_client.manager import KernelManager as Manager
kill = Manager._async_kill_kernel
async def late(*given):
    await asyncio.sleep(1)
    await kill(*given)
Manager._async_kill_kernel = late
"""


def test_a_visitor_who_leaves_stops_the_notebook_and_that_is_no_failure(tmp_path):
    source = "import os, time\nopen(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(1000)"
    write(tmp_path / "1_first.ipynb", code("1"))
    write(tmp_path / "endless.ipynb", code(source))
    with changed(SLOW_TO_KILL, tmp_path) as server:
        client = Client(server)
        with client.opener.open(client.url + "endless.ipynb") as reply:
            name = next(m[1] for line in reply if (m := re.search(rb'"kernelId": "(.+?)"', line)))
            wait_until(lambda: list(tmp_path.glob("*.pid")), "the cell to start")
            kernel = psutil.Process(int(next(tmp_path.glob("*.pid")).stem))
        wait_until(lambda: not kernel.is_running(), "the kernel to end")
        assert not client.get(f"alive/{name.decode()}") and client.status == 410
        assert "endless.ipynb" not in server.output


def test_all_notebooks_share_one_pool_and_one_cap(root):
    with changed("server.places = lambda _: 2", root) as server:
        client = Client(server)
        assert len(server.children()) == 1
        page = client.get("shows.ipynb", stay=True)
        assert (
            "'hidden source'" in page.replace("\\u0027", "'")
            and " + " not in page.split("<body")[1]
        )
        assert "42" in client.get("2_plain.ipynb", stay=True)
        assert "The class is full" in client.get("10_fails.ipynb")
        assert "A mistake" in client.get()


def test_one_notebook_is_served_as_last_saved_and_a_hung_cell_is_named(tmp_path):
    path = write(tmp_path / "one.ipynb", code("import time\ntime.sleep(1000)"))
    hurry = "from haggis_app.serving import runner; runner.CELL_SECONDS = 20"
    with changed(hurry, path) as server:
        client = Client(server)
        assert "one.ipynb, cell 1: It was still running" in server.output
        write(path, code("print('second', 'version')"))
        assert "second version" in client.get()


BUSY_SERVER = """
import time
from voila.execute import VoilaExecutor
from haggis_app.serving import runner
runner.CELL_SECONDS = None
output = VoilaExecutor.output
VoilaExecutor.output = lambda *given: time.sleep(1.5) or output(*given)
"""


def test_a_reply_that_arrives_while_an_output_widget_is_updated_is_not_lost(tmp_path):
    source = "with out:\n    print('in', flush=True)\n    time.sleep(0.5)"
    start = code("import ipywidgets, time\nout = ipywidgets.Output()\ntime.sleep(0.1)")
    with changed(BUSY_SERVER, write(tmp_path / "a.ipynb", start, code(source))) as server:
        assert "kernelId" in Client(server).get()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_during_a_cell_that_hangs_is_quiet(tmp_path):
    source = "import time\nopen('started', 'w').close()\ntime.sleep(1000)"
    with serve(write(tmp_path / "a.ipynb", code(source))) as server:
        wait_until((tmp_path / "started").exists, "the cell to start")
        kernels = server.children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert psutil.wait_procs(kernels, timeout=15)[1] == []
        assert server.output.strip() == "Stopped."
