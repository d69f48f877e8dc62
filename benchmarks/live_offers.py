"""How long an offer takes to show on the other phone, with a class connected and trading.

Two players are real pages at phone size; the rest are scripted clients that trade among
themselves throughout. The time runs from the tap on "Send offer" until the other page has painted
the offer. The baseline is a tap that the sender's own kernel answers without the database.
"""

import argparse
import asyncio
import random
import re
import tempfile
import threading
import time
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.pages import spread, time_click
from benchmarks.visitor import Visitor
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.storage import Store
from tests.browser.driving import DESKTOP, PHONE, Command, launch, settle

REAL = 2
SECONDS_BETWEEN_OFFERS = 10  # for each scripted player: busier than a real room

_WATCH = """() => { window.painted = new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[data-offer]")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
  });
  observer.observe(document.body, { childList: true, subtree: true });
}) }"""
_SEND = """() => {
  const start = Date.now();
  document.querySelector("dialog footer button").click();
  return start;
}"""


class Crowd(threading.Thread):
    """The scripted players. They time their own offers too, as far as the receiver's socket."""

    def __init__(self, url: str, size: int) -> None:
        super().__init__(daemon=True)
        self.visitors = [Visitor(url) for _ in range(size)]
        self.seated, self.dealt, self.stop = (threading.Event() for _ in range(3))
        self.delays: list[float] = []

    def run(self) -> None:
        asyncio.run(self._play())

    async def _play(self) -> None:
        for seat, visitor in enumerate(self.visitors):
            await visitor.load()
            await visitor.open()
            await visitor.act("join", name=f"Table {seat}")
        self.seated.set()
        await asyncio.to_thread(self.dealt.wait)
        await asyncio.gather(*(self._trade(seat) for seat in range(len(self.visitors))))
        for visitor in self.visitors:
            visitor.leave()

    async def _trade(self, seat: int) -> None:
        rng, me, turn = random.Random(seat), self.visitors[seat], 0
        due = time.monotonic() + rng.uniform(0, SECONDS_BETWEEN_OFFERS)
        while not self.stop.is_set():
            await asyncio.sleep(0.2)
            held = re.findall(r'data-color="(\w+)" data-count="[1-9]', me.html)
            if time.monotonic() > due and held:
                to = rng.choice([other for other in range(len(self.visitors)) if other != seat])
                await self._give(seat, to, rng.choice(held), turn)
                turn, due = turn + 1, due + SECONDS_BETWEEN_OFFERS

    async def _give(self, seat: int, to: int, colour: str, turn: int) -> None:
        me, other = self.visitors[seat], self.visitors[to]
        arrived = re.compile(rf'data-offer="(\d+)" aria-label="Offer from Table {seat}"')
        await me.act("seat.compose", to=to)
        await me.act("seat.pick_card", side="give", colour=colour)
        start = time.perf_counter()
        sending = asyncio.create_task(me.act("seat.send_offer", turn=turn))
        await other.until(lambda: arrived.search(other.html))
        self.delays.append((time.perf_counter() - start) * 1000)
        await sending
        await other.act("seat.accept", offer=int(arrived.findall(other.html)[0]))


def open_page(browser: Browser, url: str, device: dict[str, Any]) -> Page:
    page = browser.new_page(**device)
    page.set_default_timeout(90_000)
    page.goto(url)
    settle(page)
    return page


def tap(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).last.click()
    settle(page)


def time_offer(sender: Page, receiver: Page, name: str) -> tuple[float, float]:
    """Milliseconds for a plain tap, and for an offer to reach the other page."""
    tap(sender, "Make an offer")
    tap(sender, name)
    plain = time_click(sender, '[aria-label="Ask for blue"]').answer
    receiver.evaluate(_WATCH)
    start = sender.evaluate(_SEND)
    delay = receiver.evaluate("window.painted") - start
    tap(receiver, "Decline")
    return plain, delay


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30, choices=range(4, 41), metavar="4..40")
    parser.add_argument("--offers", type=int, default=60)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Command(
            *("haggle", "host", "--no-browser", "--port", 0),
            *("--players", options.players, "--data", folder),
        ) as server,
        sync_playwright() as playwright,
    ):
        url, browser = server.url("Players"), launch(playwright)
        crowd = Crowd(url, options.players - REAL)
        crowd.start()
        if not crowd.seated.wait(300):
            raise SystemExit("The scripted players could not join.")
        desk, names = open_page(browser, server.url("Host"), DESKTOP), ("North", "South")
        pages = [open_page(browser, url, PHONE) for _ in names]
        for page, name in zip(pages, names, strict=True):
            page.get_by_label("Name").fill(name)
            tap(page, "Join")
        tap(desk, "Deal")
        crowd.dealt.set()
        timed = [
            time_offer(pages[n % 2], pages[1 - n % 2], names[1 - n % 2])
            for n in range(options.offers)
        ]
        crowd.stop.set()
        crowd.join(30)
        store = Store(folder)
        trades = len(LiveHaggle(store, Games(store).newest_live() or 0).market().trades)
        store.close()
    print(f"{options.players} players and the host connected; {trades} trades made meanwhile")
    print(f"tap to the other phone's paint ({len(timed)} offers): {spread([t[1] for t in timed])}")
    print(f"baseline, a tap answered on the same phone: {spread([t[0] for t in timed])}")
    if len(crowd.delays) > 1:
        print(f"scripted, to the other socket ({len(crowd.delays)} offers): {spread(crowd.delays)}")


if __name__ == "__main__":
    main()
