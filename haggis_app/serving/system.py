"""Lifts the operating system's limits on open sockets, which a class would pass."""

import asyncio
import select
import selectors
import sys
import time
from collections.abc import Collection
from contextlib import suppress

#: Python's select() takes no more sockets at once on Windows. A learner needs about twelve.
SELECT_LIMIT = 512
_PAUSE = 0.002


class BatchedSelector(selectors.SelectSelector):
    """Watches any number of sockets, by asking about them in batches once there are too many."""

    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        to_read, to_write = list(readers), list(writers)
        starts = range(0, max(len(to_read), len(to_write)), SELECT_LIMIT)
        is_one_batch = len(starts) == 1
        readable: list[int] = []
        writable: list[int] = []
        for start in starts:
            reading, writing = (each[start : start + SELECT_LIMIT] for each in (to_read, to_write))
            # Windows reports a connection that failed in the third list.
            ready = select.select(reading, writing, writing, timeout if is_one_batch else 0)
            readable += ready[0]
            writable += ready[1] + ready[2]
        if not (is_one_batch or readable or writable or timeout == 0):
            time.sleep(_PAUSE)
        return readable, writable, []


def new_event_loop() -> asyncio.AbstractEventLoop:
    """ZeroMQ needs a selector loop, which on Windows is not the default and rests on select()."""
    return asyncio.SelectorEventLoop(BatchedSelector() if sys.platform == "win32" else None)


def allow_many_files() -> None:
    """macOS starts with 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if most == resource.RLIM_INFINITY else min(10_000, most)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
