"""Stops a learner's function that never ends. It counts lines, as Pyodide has no threads."""

import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from types import FrameType
from typing import Any

MOST_LINES = 1_000_000  # in one call
MOST_SECONDS = 10  # for all the calls of one check
_LIBRARIES = {*sys.stdlib_module_names, "haggis_core"}


class Endless(BaseException):
    """Raised inside a function that has run for too long. ``except Exception`` lets it by."""


class _Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def is_learners(frame: FrameType) -> bool:
    """Whether this is the learner's own code. A library is never stopped half way."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in _LIBRARIES and "-packages" not in frame.f_code.co_filename


class Guard:
    """Runs the calls of one check, and drops what they print."""

    def __init__(self) -> None:
        self._seconds: float = MOST_SECONDS  # that are left
        self._deadline = 0.0
        self._lines = 0
        self._running = False

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """What the function returns. Raises what it raises, or `Endless`."""
        self._lines, earlier = 0, sys.gettrace()
        self._deadline = time.monotonic() + self._seconds
        with redirect_stdout(_Silence()):
            self._running = True
            sys.settrace(self._enter)
            try:
                return function(*arguments)
            finally:
                self._running = False
                sys.settrace(earlier)
                self._seconds = self._deadline - time.monotonic()

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        return self._step if is_learners(frame) else None

    def _step(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "line" and self._running:
            self._lines += 1
            if self._lines > MOST_LINES or time.monotonic() > self._deadline:
                frame.f_trace = _Resume(self, frame)
                raise Endless

    def resume(self, frame: FrameType) -> None:
        """Go on counting in a frame."""
        if self._running:
            sys.settrace(self._enter)
            frame.f_trace = self._step


class _Resume:
    """Python stops tracing when a tracer raises, so a bare ``except:`` could loop on for ever.

    It also drops the frame's tracer, and this one starts the tracing again as it is dropped.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self._guard, self._frame = guard, frame

    def __call__(self, *_: object) -> None:
        """Never called: it is dropped before the next line runs."""

    def __del__(self) -> None:
        self._guard.resume(self._frame)
