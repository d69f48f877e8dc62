"""A limit on how fast one page may send messages."""

import time
from collections.abc import Callable

PER_SECOND = 10
BURST = 40


class Throttle:
    """A token bucket: ``BURST`` messages at once, then ``PER_SECOND``."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._tokens = float(BURST)
        self._filled = clock()

    def allows(self) -> bool:
        """Spend one message's allowance, if there is any."""
        now = self._clock()
        self._tokens = min(BURST, self._tokens + (now - self._filled) * PER_SECOND)
        self._filled = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
