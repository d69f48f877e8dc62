"""Why a bot could not play, and at which line of its author's code."""

import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType

import haggis_core
from haggis_core.text import quoted, shortened

_CORE = Path(haggis_core.__file__).parent
_LIBRARIES = (_CORE, _CORE.with_name("haggis_host"), Path(os.__file__).parent)


class Fault(Exception):
    """A bot cannot go on with this round. ``reason`` begins with its kind and a colon."""

    def __init__(self, reason: str, where: str = "", in_play: bool = True) -> None:
        super().__init__(reason)
        self.reason, self.where = reason, where
        self.in_play = in_play  # False if the position has nothing to do with it


def raised(error: BaseException) -> Fault:
    """The fault of a bot whose code raised this."""
    where = innermost(traceback.walk_tb(error.__traceback__))
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return Fault(f"{kind}: {error.msg}", place(error.filename, error.lineno))
    if isinstance(error, SystemExit):
        return Fault("SystemExit: it called exit(), where it should return.", where)
    message = ""
    with suppress(Exception):  # its __str__ is the bot's code too
        message = shortened(error, 300)
    return Fault(f"{kind}: {message}" if message else kind, where)


def innermost(stack: Iterable[tuple[FrameType, int]]) -> str:
    """The last line in a stack that the bot's author wrote."""
    lines = [(frame.f_code.co_filename, line) for frame, line in stack]
    return next((place(*each) for each in reversed(lines) if _is_authors(each[0])), "")


def returning_line(call: Callable[[], object], answer: object) -> str:
    """Make a call again, to see which line returns this answer. Watching every call is slow."""
    returns: list[tuple[str, int]] = []

    def watch(frame: FrameType, event: str, _value: object) -> None:
        if event == "return":
            returns.append((frame.f_code.co_filename, frame.f_lineno))

    before = sys.getprofile()
    with suppress(Exception, SystemExit):
        sys.setprofile(watch)
        try:
            again = call()
        finally:
            sys.setprofile(before)
        if type(again) is type(answer) and again == answer:
            return next(place(*each) for each in reversed(returns) if _is_authors(each[0]))
    return ""


def first_line(function: object) -> str:
    """Where a function is defined, if its author wrote it."""
    code = getattr(function, "__code__", None)
    known = code and _is_authors(code.co_filename)
    return place(code.co_filename, code.co_firstlineno) if code and known else ""


def place(filename: str, line: int) -> str:
    """``ann.py, line 7, “return best”``."""
    path, code = Path(filename), linecache.getline(filename, line or 0).strip()
    name = "a cell" if path.parent.name.startswith("ipykernel_") else shortened(path.name, 100)
    return f"{name}, line {line}" + (f", {quoted(code, 80)}" if code else "")


def _is_authors(filename: str) -> bool:
    path = Path(filename)
    installed = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return not installed and not filename.startswith("<frozen")
