"""Long thinking that gives way to other visitors' clicks."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")


def at_low_priority(think: Callable[[], Result]) -> Result:
    """Return ``think()``, computed at low priority where the system allows it.

    On a laptop that serves a class, bots then slow down and lessons do not. A priority cannot be
    raised again, so the work gets a thread of its own; only Linux gives threads priorities.
    """
    if sys.platform != "linux":
        return think()

    from concurrent.futures import ThreadPoolExecutor

    def give_way() -> None:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 15)

    with ThreadPoolExecutor(1, initializer=give_way) as worker:
        return worker.submit(think).result()
