"""Work that makes the next click quicker, done between messages and never needed."""

import asyncio
from collections.abc import Iterator
from time import perf_counter

_PAUSE = 0.03  # seconds for the page to paint the last answer, perhaps on this same machine
_GAP = 0.001  # between steps, so that a message waits for one step at most
BUDGET = 0.03  # of work after a click, past which no further step is begun


class Idle:
    """Takes steps on the kernel's event loop. Where none is running, it takes none."""

    def __init__(self) -> None:
        self._next: asyncio.TimerHandle | None = None

    def start(self, steps: Iterator[object]) -> None:
        """Drop what is left of the last work, and begin this."""
        if self._next:
            self._next.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return
        self._next = loop.call_later(_PAUSE, self._step, steps, BUDGET)

    def _step(self, steps: Iterator[object], budget: float) -> None:
        began = perf_counter()
        if next(steps, None) is not None and (budget := budget + began - perf_counter()) > 0:
            self._next = asyncio.get_running_loop().call_later(_GAP, self._step, steps, budget)
