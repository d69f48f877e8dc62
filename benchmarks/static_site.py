"""A first visit to the static site: the bytes and the wait, beside another export.

    haggis export new
    python -m benchmarks.static_site new old      # old: an export by an earlier release

The host is Python's own file server, which compresses nothing. The sites take turns.
"""

import gzip
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driving import draw_a_chart, launch

VISITS = 5
RULES = "text=/bomb/i >> visible=true"
HOME = ".hg-screen nav a"


def visit(browser: Browser, folder: str) -> dict[str, float]:
    sent: list[bytes] = []

    class Counting(SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            sent.append(data := source.read())
            outputfile.write(data)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        with browser.new_context() as context:
            page, start = context.new_page(), time.perf_counter()
            page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="commit")
            page.locator(RULES).or_(page.locator(HOME)).first.wait_for(timeout=120_000)
            readable = time.perf_counter() - start
            page.wait_for_selector(HOME, timeout=120_000)
            usable = time.perf_counter() - start
            draw_a_chart(page)
            page.wait_for_timeout(1500)
        server.shutdown()
    charts = [data for data in sent if b"plotly.js v" in _plain(data)[:200]]
    return {
        "s until there is something to read": readable,
        "s until it can be used": usable,
        "MB before that": (sum(map(len, sent)) - sum(map(len, charts))) / 1e6,
        "MB with the charts' script": sum(map(len, sent)) / 1e6,
        "MB of that from a host that compresses": sum(len(gzip.compress(it, 6)) for it in sent)
        / 1e6,
    }


def _plain(data: bytes) -> bytes:
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        turns = [[visit(chromium, folder) for folder in sys.argv[1:]] for _ in range(VISITS)]
    for name, visits in zip(sys.argv[1:], zip(*turns, strict=True), strict=True):
        print(f"{name}, the median of {VISITS} visits")
        for measure in visits[0]:
            print(f"  {median(each[measure] for each in visits):5.1f} {measure}")
