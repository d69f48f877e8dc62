"""A scripted page of ``haggis teach``, which does for its nested screens what ``runtime.js`` does.

It sends ``_opened`` to each screen that appears, keeps its address, obeys ``navigate`` and runs
``data-after`` timers. It fetches no JavaScript and draws nothing.
"""

import asyncio
import json
import re
import time
from collections.abc import Callable
from html import unescape
from typing import Any

from tornado.websocket import WebSocketClosedError

from benchmarks.visitor import Visitor, html_of

REFUSAL = re.compile(r'class="hg-notice hg-bad".*?<p>([^<]*)', re.DOTALL)


class Refused(Exception):
    """An action was answered with an error notice."""


class ScriptedPage(Visitor):
    """``await page.visit(address)``. Once the socket has closed, waiting raises ConnectionError."""

    def __init__(self, url: str, overhear: Callable[[Any], None] | None = None) -> None:
        super().__init__(url)
        self.address = ""
        #: When each turn of a Haggis table first arrived, in seconds since 1970.
        self.turns: dict[int, float] = {}
        self._overhear = overhear
        self._is_open = self._is_gone = False
        self._mounted: list[str] = []
        self._asked: dict[str, int] = {}
        self._replies: dict[int, str] = {}
        self._timers: dict[tuple[str, str], asyncio.TimerHandle] = {}

    @property
    def screens(self) -> list[str]:
        """As for any visitor, but without an inner screen that has just been closed."""
        found = [self.root]
        while slot := re.search(r'data-slot="anywidget:(\w+)"', html_of(self.models[found[-1]])):
            if slot[1] not in self.models:
                break
            found.append(slot[1])
        return found

    async def visit(self, address: str = "") -> None:
        await self.load()
        self.address, self._is_open = address, True
        self._follow()
        await self.shows("")

    def reloaded(self, url: str) -> "ScriptedPage":
        """A page that has not been loaded yet, in the same browser."""
        page = ScriptedPage(url, self._overhear)
        page.storage, page.address = self.storage, self.address
        return page

    async def go(self, address: str) -> None:
        self._navigate(address)
        await self.shows("")

    async def shows(self, pattern: str) -> str:
        """Wait until nothing is unanswered and the innermost screen matches; return its HTML."""
        await self.until(lambda: self._is_settled() and re.search(pattern, self.html))
        return self.html

    async def press(self, action: str, /, **arguments: object) -> float:
        """Call an action of the innermost screen and await its answer; return when it was sent."""
        sent, number = time.time(), self._post(self.screens[-1], action, arguments)
        await self.until(lambda: number in self._replies)
        if refusal := self._replies.pop(number):
            raise Refused(f"{action} {arguments}: {refusal}")
        return sent

    submit = press

    async def until(self, condition: Callable[[], object]) -> None:
        await super().until(lambda: self._is_gone or condition())
        if self._is_gone and not condition():
            raise ConnectionError("The server has gone.")

    async def turns_shown(self) -> dict[int, float]:
        return self.turns

    def _post(self, screen: str, action: str, arguments: object, unprompted: bool = False) -> int:
        self._sent = self._asked[screen] = self._sent + 1
        content = {"view": "script", "n": self._sent, "action": action, "args": arguments}
        data = {"method": "custom", "content": content | {"unprompted": unprompted}}
        try:
            self.send("comm_msg", {"comm_id": screen, "data": data})
        except WebSocketClosedError:
            self._is_gone = True
        return self._sent

    def _answered(self, screen: str) -> int:
        return int(self.models[screen]["_ack"].partition(":")[2] or 0)

    def _is_settled(self) -> bool:
        return all(self._answered(it) >= self._asked.get(it, 0) for it in self.screens)

    def _report(self, screen: str, keys: list[str]) -> None:
        address = self.address if self.models[screen]["_setup"]["route"] else None
        if keys or address is not None:
            stored = {key: self.storage.get(key) for key in keys}
            arguments = {"stored": stored, "blocked": False, "address": address}
            self._post(screen, "_opened", arguments, unprompted=True)

    def _navigate(self, address: str) -> None:
        if address != self.address:
            self.address = address
            for screen in self.screens:
                self._report(screen, [])

    def _follow(self) -> None:
        screens = self.screens
        for screen in screens:
            model = self.models[screen]
            if screen not in self._mounted:
                self._report(screen, model["_setup"]["storage"])
            is_here = self.address.partition("?")[0] == f"#{model['_setup']['route']}"
            if is_here and model["_address"] and self._is_settled():
                self.address = model["_address"]
        self._mounted = screens
        self._keep_timers(screens)
        if turn := re.search(r'data-turn="(\d+)"', self.html):
            self.turns.setdefault(int(turn[1]), time.time())

    def _keep_timers(self, screens: list[str]) -> None:
        wanted = {
            (screen, spec)
            for screen in screens
            for spec in re.findall(r'data-after="(.+?)"', html_of(self.models[screen]))
        }
        for key in self._timers.keys() - wanted:
            self._timers.pop(key).cancel()
        for screen, spec in wanted - self._timers.keys():
            action, arguments, delay = json.loads(unescape(spec))
            self._timers[screen, spec] = asyncio.get_running_loop().call_later(
                delay / 1000, self._post, screen, action, arguments, True
            )

    def _hear(self, raw: str | bytes | None) -> None:
        if raw is None:
            self._is_gone = True
            self._keep_timers([])
            self._news.set()
            return
        super()._hear(raw)
        content = json.loads(raw)["content"] if isinstance(raw, str) else {"bytes": repr(raw)}
        if self._overhear:
            self._overhear(content)
        if self._is_open and self.root in self.models:
            self._obey(content.get("comm_id", ""), content.get("data", {}))

    def _obey(self, screen: str, data: dict[str, Any]) -> None:
        if data.get("state", {}).get("_ack"):  # a later redraw may take the notice down
            refusal = REFUSAL.search(html_of(self.models[screen]))
            self._replies[self._answered(screen)] = refusal[1] if refusal else ""
        if data.get("content", {}).get("do") == "navigate":
            self._navigate(data["content"]["address"])
        self._follow()
