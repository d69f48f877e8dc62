"""A class on one laptop, beside a bare one-widget page under Voila's defaults.

Run ``python -m benchmarks.classroom [rush] [single] [leak] [bots]`` (default: all).
Everything is on loopback and ends by itself.
"""

import asyncio
import json
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import BARE_BUTTON, bare_voila, spread, time_click
from benchmarks.visitor import Visitor
from haggis_core import haggis, learn
from tests.browser.driving import DESKTOP, Command, launch, serve, settle

CLASS, REAL, RUSH_SECONDS = 30, 3, 10
LEVEL = f"#learn?level={learn.stages()[1].levels[0].id}"
CARD = "button[data-card]"
_STAMP = """new MutationObserver(() => {{
  if (document.querySelector('{}')) window.readyAt ??= performance.now();
}}).observe(document, {{ childList: true, subtree: true }})"""


def memory(processes: list[psutil.Process]) -> float:
    """Mean proportional set size in MB (Linux only)."""
    return statistics.mean(each.memory_full_info().pss for each in processes) / 1e6


def new_page(browser: Browser, selector: str):
    """A visitor with an empty cache, whose page notes when ``selector`` first appears."""
    page = browser.new_context(**DESKTOP).new_page()
    page.add_init_script(_STAMP.format(selector))
    return page


def ready_after(page) -> float:
    return page.wait_for_function("window.readyAt", timeout=120_000).json_value() / 1000


async def crowd(url: str, address: str, count: int) -> tuple[list[float | None], list[Visitor]]:
    """Scripted visitors, spread over the rush. A wait of ``None`` is a blank page."""
    visitors = [Visitor(url) for _ in range(count)]

    async def arrive(number: int) -> float | None:
        await asyncio.sleep(number * RUSH_SECONDS / count)
        start = time.perf_counter()
        try:
            await visitors[number].load()
            if address:
                await visitors[number].open(address)
        except (LookupError, TimeoutError):
            return None
        return time.perf_counter() - start

    waits = await asyncio.gather(*map(arrive, range(count)))
    return waits, [each for each, wait in zip(visitors, waits, strict=True) if wait]


def one_rush(browser: Browser, server: Command, url: str, address: str, selector: str) -> None:
    pages = [new_page(browser, selector) for _ in range(REAL)]
    loop = asyncio.new_event_loop()
    with ThreadPoolExecutor(1) as thread:
        scripted = thread.submit(loop.run_until_complete, crowd(url, address, CLASS - REAL))
        for page in pages:
            page.evaluate("address => { location = address }", url + address)
            page.wait_for_timeout(RUSH_SECONDS / REAL * 1000)
        real = []
        for page in pages:
            try:
                real.append(ready_after(page))
            except Exception:
                real.append(None)
        waits, visitors = scripted.result()
        served = [wait for wait in waits + real if wait]
        print(f"  {len(served)} of {CLASS} served; wait: {spread(served, 's', 2)}")
        print(
            f"  the real pages: {', '.join(f'{wait:.1f} s' if wait else 'blank' for wait in real)}"
        )
        print(f"  memory per kernel: {memory(server.children()):.0f} MB")

        async def leave() -> None:
            for visitor in visitors:
                visitor.leave()
            await asyncio.sleep(15)

        for page in pages:
            page.context.close()
        thread.submit(loop.run_until_complete, leave()).result()
    print(f"  kernels 15 s after all have left: {len(server.children())}")


def rush(browser: Browser) -> None:
    print(f"{CLASS} visitors in {RUSH_SECONDS} s, the course:")
    start = time.perf_counter()
    with serve("--class", CLASS) as server:
        url = server.url()
        print(f"  warming: {time.perf_counter() - start:.0f} s")
        one_rush(browser, server, url, LEVEL, CARD)
    print("The same, the bare page:")
    with bare_voila() as (server, url):
        one_rush(browser, server, url, "", BARE_BUTTON)


def single(browser: Browser) -> None:
    with serve() as server, bare_voila() as (_, bare):
        cases = {"course": (server.url() + LEVEL, CARD), "bare page": (bare, BARE_BUTTON)}
        waits: dict[str, list[float]] = {name: [] for name in cases}
        for name, (url, selector) in [*cases.items()] * 5:
            page = new_page(browser, selector)
            page.goto(url)
            waits[name].append(ready_after(page))
            page.context.close()
            time.sleep(6)
    for name, times in waits.items():
        print(f"One visitor, until something can be clicked, {name}: {spread(times, 's', 2)}")


def leak(browser: Browser) -> None:
    stops = {
        LEVEL: [CARD],
        "#hands": [CARD],
        "#haggle": ['[aria-label="Add blue"]', '[aria-label="Remove blue"]'],
        "#play?seed=7&seats=person,person&open_hands=1": ['[data-on*="show"]'],
        "#rules": ['[aria-pressed="false"]'],
    }
    with serve() as server:
        page = new_page(browser, CARD)
        (kernel,) = server.url() and server.children()
        live = set()

        def count_widgets(frame: str | bytes) -> None:
            text = frame if isinstance(frame, str) else frame.decode(errors="ignore")
            found = re.search(r'"comm_(open|close)".*?"comm_id": ?"(\w+)"', text)
            if found:
                (live.add if found[1] == "open" else live.discard)(found[2])

        page.on("websocket", lambda socket: socket.on("framereceived", count_widgets))
        page.goto(server.url())
        devtools = page.context.new_cdp_session(page)
        for lap in range(1, 21):
            for address, buttons in stops.items():
                page.evaluate("address => { location.hash = address }", address)
                page.wait_for_selector(f'nav [aria-current][href="{address.partition("?")[0]}"]')
                settle(page)
                for click in range(20):
                    time_click(page, buttons[click % len(buttons)])
            if lap in (2, 10, 20):
                devtools.send("HeapProfiler.collectGarbage")
                heap = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
                print(
                    f"After {lap * 100} clicks: {len(live)} widgets opened since loading, kernel "
                    f"{kernel.memory_full_info().uss / 1e6:.1f} MB, page {heap:.1f} MB"
                )
        page.context.close()


async def play_expert(visitor: Visitor, seed: int, thinking: list[float]) -> None:
    """Play as a quick person would, for ever: a second for each move."""
    await visitor.open(f"#play?seed={seed}&seats=person,expert&target=1000")
    while True:
        timer = re.search(r'data-after="(.+?)"', visitor.html)
        if timer:
            action, arguments, delay = json.loads(unescape(timer[1]))
            await asyncio.sleep(delay / 1000)
            start = time.perf_counter()
            await visitor.act(action, **arguments)
            thinking.append(time.perf_counter() - start)
            continue
        await asyncio.sleep(1)
        now = haggis.Record.parse(visitor.storage["haggis.game"] or "").game.round
        if now.is_over or now.to_act:
            await visitor.act("table.next_round" if now.is_over else "table.decline_bet")
        else:
            await visitor.act("play", move=str(haggis.bot("beginner").choose(now.view(0))))


async def course_beside_bots(url: str) -> None:
    learner, *players = (Visitor(url) for _ in range(11))
    await asyncio.gather(*(visitor.load() for visitor in (learner, *players)))
    await learner.open(LEVEL)
    card = re.findall(r'data-card="(\w+)"', learner.html)[0]

    async def clicks(count: int) -> list[float]:
        times = []
        for _ in range(count):
            await asyncio.sleep(0.2)
            start = time.perf_counter()
            await learner.act("board.toggle", card=card)
            times.append((time.perf_counter() - start) * 1000)
        return times

    await asyncio.sleep(6)
    print(f"The course's answer to a click, alone: {spread(await clicks(50))}")
    thinking: list[float] = []
    games = [asyncio.create_task(play_expert(each, n, thinking)) for n, each in enumerate(players)]
    print(f"The same, while ten play expert: {spread(await clicks(200))}")
    for game in games:
        game.cancel() or game.result()
    print(f"Their {len(thinking)} waits for the bot: {spread(thinking, 's', 2)}")


def bots(_: Browser) -> None:
    with serve("--class", 11) as server, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, course_beside_bots(server.url())).result()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rush, single, leak, bots)}
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        for name in sys.argv[1:] or parts:
            parts[name](chromium)
