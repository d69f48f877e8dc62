"""Real servers and a real browser, for the tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent.parent
AXE = ROOT / "node_modules/axe-core/axe.min.js"
PROXY = ROOT / "node_modules/configurable-http-proxy/bin/configurable-http-proxy"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
#: However slow the machine, no timer longer than the gap between two taps runs out between them.
HOLD_TIMERS = """(gap) => {
    const real = setTimeout;
    let release;
    const released = new Promise((done) => (release = done));
    window.setTimeout = (run, wait) => real(wait > gap ? () => released.then(run) : run, wait);
    window.releaseTimers = () => ((window.setTimeout = real), release());
}"""
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
UNSETTLED = "[data-waiting], [aria-busy], [data-slot]:empty"
SETTLED = f"!!document.querySelector('.hg-screen > *') && !document.querySelector('{UNSETTLED}')"


def installed_chromium():
    """The system's Chromium, or None, which means Playwright's own."""
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *BROWSERS])), None)


def launch(playwright, *more):
    """Chromium, for which no host but loopback exists."""
    flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", *more]
    return playwright.chromium.launch(executable_path=installed_chromium(), args=flags)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=120):
    """Poll until ``condition()`` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return value


class Command:
    """One of our commands, running: ``with Command("haggis", "serve", ...) as app:``."""

    def __init__(self, program, *arguments, env=None, cwd=None):
        folder = Path(sys.executable).parent
        handle, name = tempfile.mkstemp(suffix=".log")
        self._log = Path(name)
        self.process = subprocess.Popen(
            [shutil.which(program, path=folder) or program, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=handle,
            stderr=subprocess.STDOUT,
            env={**os.environ, "PYTHONUNBUFFERED": "1", **(env or {})},
            cwd=cwd,
        )
        os.close(handle)

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def printed(self, pattern):
        """Wait for output that matches, and return the pattern's last group."""

        def found():
            running = self.process.poll() is None
            match = re.search(pattern, self.output)
            assert match or running, f"The command ended early:\n{self.output}"
            return match

        match = wait_until(found, f"{pattern!r}", 300)
        return match[match.lastindex or 0]

    def url(self, label="Address"):
        """The address printed after ``label``, on loopback."""
        return "http://127.0.0.1" + self.printed(rf"{label}: http://[^:/]+(:\S+)\n")

    def children(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.process.pid).children(recursive=True)
        return []

    def kill(self):
        """End the command and its kernels without warning, as a power cut would."""
        children = self.children()
        self.process.kill()
        self.process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            for child in [*self.children(), self.process]:
                with suppress(psutil.NoSuchProcess):
                    child.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(15)
            self.kill()
        self._log.unlink(missing_ok=True)


def serve(*arguments, **options):
    """``haggis serve`` on a free port."""
    return Command("haggis", "serve", "--no-browser", "--port", 0, *arguments, **options)


def settle(page):
    """Wait until a screen is drawn and Python has answered everything that the page sent."""
    page.wait_for_function(SETTLED)
    # The address is written just after the frame that shows the answer.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 15)))")


@contextmanager
def messages_held(page):
    """What the page sends reaches Python only when the block ends."""
    page.evaluate("""() => {
      const [send, held] = [WebSocket.prototype.send, []];
      WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
      window.release = () => ((WebSocket.prototype.send = send), held.forEach((go) => go()));
    }""")
    yield
    page.evaluate("release()")


def double_tap(control, gap):
    """Two taps on one spot, ``gap`` milliseconds apart, whatever lies there by the second."""
    control.click(trial=True)
    page, box = control.page, control.bounding_box()
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(HOLD_TIMERS, gap)
    press(*spot)
    page.wait_for_timeout(gap)
    press(*spot)
    page.evaluate("releaseTimers()")
    settle(page)


def axe_findings(page):
    """The serious and critical accessibility faults that axe-core finds on the page."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    report = page.evaluate("axe.run({resultTypes: ['violations']})")
    return [
        f"{fault['id']}: {node['html'][:120]} {node['failureSummary']}"
        for fault in report["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


def draw_a_chart(page):
    """Load a game in the app's table, whose scores plotly.js then draws."""
    page.evaluate("location.hash = '#play'")
    page.get_by_label("Load a game").set_input_files(ROOT / "tests/formats/game-record-1.txt")
    page.wait_for_selector(".hg-chart .main-svg", state="attached")
