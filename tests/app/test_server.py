"""A real server and real kernels, without a browser."""

import asyncio
import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import nbformat
import psutil
import pytest
import zmq
from tornado.httpserver import HTTPServer

from benchmarks.visitor import Visitor
from haggis_app import bundled
from haggis_app.server import places
from haggis_app.serving import network, system
from haggis_app.serving.pool import Pool
from haggis_app.serving.site import Site
from tests.browser.driving import Command, serve, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

FAULTY_NOTEBOOK = """
import os, threading, warnings
from widgets import App
from widgets.base.actions import action

class Faulty(App):
    @action
    def fail(self):
        warnings.warn("secret warning")
        os.write(2, b"secret from a library")
        thread = threading.Thread(target=lambda: {}["secret in a thread"])
        thread.start()
        thread.join()
        raise OSError("secret in an action")

screen = Faulty()
screen.on_msg(lambda _, said, __: said["action"] == "fail" and {}["secret in a callback"])
screen
"""


def run(coroutine):
    """In a thread, since Playwright may hold this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_zeromq_has_sockets_for_the_largest_class(tmp_path):
    async def fill():
        site = Site(bundled.APP, tmp_path, "/", remote=False)
        pool, sockets = Pool(site, size=0, limit=1, parallel=1), network.listen(0, lan=False)
        server = HTTPServer(site.application(pool, ""))
        server.add_sockets(sockets)
        context = site.voila.kernel_manager.context
        try:
            visitor = Visitor(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
            await visitor.load()
            each = sum(not socket.closed for socket in context._sockets)
            # While a page connects it takes four more.
            needed = places(200) * (each + 4)
            with ExitStack() as stack:
                return each, len(
                    [stack.enter_context(context.socket(zmq.PAIR)) for _ in range(needed)]
                )
        finally:
            server.stop()
            await site.close()

    system.allow_many_files()
    assert run(fill()) == (5, 2394)


def test_a_kernels_errors_reach_the_terminal_and_never_the_visitor(tmp_path):
    heard = []

    class Listener(Visitor):
        def _hear(self, raw):
            heard.append(str(raw))
            super()._hear(raw)

    async def fail(url):
        visitor = Listener(url)
        await visitor.load()
        await visitor.act("fail")
        shown = visitor.html
        await visitor.act("_dismiss")
        visitor.leave()
        return shown

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FAULTY_NOTEBOOK)])
    (tmp_path / "faulty.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    with serve(tmp_path / "faulty.ipynb") as server:
        assert "Something went wrong" in run(fail(server.url()))
        for place in ("warning", "from a library", "in a thread", "in an action", "in a callback"):
            assert f"secret {place}" in server.output
    assert not [message for message in heard if "secret " in message or "Traceback" in message]


def test_a_click_is_answered_and_then_ended_with_no_status_before_it():
    heard = []

    class Listener(Visitor):
        def _hear(self, raw):
            message = json.loads(raw or "{}")
            if message.get("parent_header", {}).get("msg_type") == "comm_msg":
                heard.append(message["content"].get("execution_state", "answer"))
            super()._hear(raw)

    async def click(url):
        visitor = Listener(url)
        await visitor.load()
        await visitor.act("_dismiss")
        await visitor.until(lambda: heard.count("idle") == 2)
        visitor.leave()

    with serve() as server:
        run(click(server.url()))
    assert heard == ["answer", "idle"] * 2


@posix_only
@pytest.mark.parametrize("module", ["click", "tornado", "voila.app"])
def test_ctrl_c_while_the_command_loads_is_quiet(module):
    script = f"""
import signal, sys
from haggis_app import launch
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
launch.haggis()
"""
    with Command("python", "-c", script, "serve", "--no-browser", "--port", 0) as command:
        command.process.wait(120)
        assert command.output.strip() in ("Aborted!", "Stopped.")


@posix_only
@pytest.mark.parametrize("started", [1, 3])
def test_ctrl_c_while_kernels_start_is_quiet_and_leaves_none(started):
    with serve("--class", 12) as server:
        wait_until(lambda: len(server.children()) >= started, "kernels")
        kernels = server.children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert psutil.wait_procs(kernels, timeout=15)[1] == []
        lines = [line for line in server.output.splitlines() if line and "Warming up" not in line]
        assert lines == ["Stopped."]
