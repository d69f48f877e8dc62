"""Keeps kernels warm, hands each to one visitor, caps their number and frees the abandoned.

Voila's own pool starts all its kernels at once, refills during a rush and has no cap.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

#: Seconds that a page may take to connect. A whole class shares one Wi-Fi for its first load.
CONNECT_SECONDS = 180
#: Seconds without a new visitor before spare kernels are started again.
QUIET_SECONDS = 3
_LOG = logging.getLogger("haggis")


class Kernels(Protocol):
    """What the pool needs from the server."""

    async def start(self) -> "Page": ...
    async def is_alive(self, kernel: str) -> bool: ...
    async def stop(self, kernel: str) -> None: ...


@dataclass(frozen=True)
class Page:
    """A kernel that has run ``notebook``, and the HTML that connects a browser to it."""

    kernel: str
    html: str
    notebook: object = None


class ClassFull(Exception):
    """Every kernel that the cap allows is in use."""


class Pool:
    """``size`` kernels are kept running, warm or in use, and never more than ``limit``."""

    def __init__(self, kernels: Kernels, size: int, limit: int, parallel: int) -> None:
        self.kernels, self.size, self.limit = kernels, size, limit
        self.ready: deque[Page] = deque()
        #: Kernels in use: since when each has waited for its page to connect, or ``None``.
        self.taken: dict[str, float | None] = {}
        #: The server is about to go, so a page that has lost its kernel must not reload yet.
        self.is_closing = False
        self._starting = 0
        self._refill: asyncio.Task[None] | None = None
        self._turns = asyncio.Semaphore(parallel)
        self._last_visit = 0.0
        self._stopping: set[asyncio.Task[None]] = set()

    @property
    def running(self) -> int:
        return len(self.ready) + len(self.taken) + self._starting

    async def warm(self, progress: Callable[[], object]) -> None:
        """Fill the pool, calling ``progress`` as each kernel becomes ready."""

        async def one() -> None:
            self.ready.append(await self._start())
            progress()

        await asyncio.gather(*(one() for _ in range(self.size)))

    async def take(self) -> Page:
        """A page for a new visitor: a warm one if there is one, else one started now."""
        self._last_visit = time.monotonic()
        while self.ready or self._refill:
            if self.ready:
                page = self._hand_out(self.ready.popleft())
                if await self.kernels.is_alive(page.kernel):
                    return page
                self.release(page.kernel)
            elif refill := self._refill:
                self._refill = None
                await refill
        if self.running >= self.limit:
            raise ClassFull
        return self._hand_out(await self._start())

    def connected(self, kernel: str) -> None:
        """The visitor has reached the kernel, and it stays until it is released."""
        if kernel in self.taken:
            self.taken[kernel] = None

    def expect(self, kernel: str) -> None:
        """The kernel has run a notebook for its visitor, whose page must now connect."""
        if kernel in self.taken:
            self.taken[kernel] = time.monotonic()

    def keep_only(self, notebook: object) -> None:
        """Stop the spare kernels that ran anything else, such as an earlier version."""
        for page in [page for page in self.ready if page.notebook is not notebook]:
            self.ready.remove(page)
            self.release(self._hand_out(page).kernel)

    def release(self, kernel: str) -> None:
        """The visitor has gone."""
        if kernel in self.taken:
            del self.taken[kernel]
            stopping = asyncio.create_task(self.kernels.stop(kernel))
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)

    def tend(self) -> None:
        """Free kernels whose page never came, and start one spare. Call this every second."""
        now = time.monotonic()
        for kernel, since in list(self.taken.items()):
            if since is not None and now - since > CONNECT_SECONDS:
                self.release(kernel)
        short = self.running < self.size or not self.ready
        quiet = now - self._last_visit > QUIET_SECONDS and not self._starting
        if short and quiet and self.running < self.limit and not self._refill:
            self._refill = asyncio.create_task(self._add_spare())

    def _hand_out(self, page: Page) -> Page:
        self.taken[page.kernel] = time.monotonic()
        return page

    async def _add_spare(self) -> None:
        try:
            self.ready.append(await self._start())
        except Exception:
            _LOG.exception("A spare kernel did not start")
        finally:
            self._refill = None

    async def _start(self) -> Page:
        self._starting += 1
        try:
            async with self._turns:
                return await self.kernels.start()
        finally:
            self._starting -= 1
