"""A limit on how fast one page may send messages."""

from time import monotonic

PER_SECOND = 10
BURST = 40


class Throttle:
    """A token bucket: ``BURST`` messages at once, then ``PER_SECOND``."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._filled = monotonic()

    def allows(self) -> bool:
        """Spend one message's allowance, if there is any."""
        now = monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._filled) * PER_SECOND)
        self._filled = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
