"""Says where a notebook failed, for its teacher, and keeps that from its visitors.

This runs in a notebook's kernel, in the browser too.
"""

import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from haggis_core.errors import Refusal

FOR_VISITORS = "This part of the page did not work. Please tell your teacher."
CELL_SECONDS = 300
TOO_SLOW = f"It was still running after {CELL_SECONDS} seconds."
CRASHED = "Python ended while it ran. It may have crashed, or run out of memory."
_CELL = re.compile(r"<cell (\d+)>")


def cell_name(number: int) -> str:
    """The file name under which a cell's code is compiled."""
    return f"<cell {number}>"


def catch_errors(shell: Any, handle: Callable[[BaseException], None]) -> None:
    """Give ``handle`` every error that IPython would draw: a cell's, or a widget callback's."""

    def show(caught: Any = None, *_: object, **__: object) -> None:
        error = caught[1] if isinstance(caught, tuple) else sys.exception()
        handle(error or sys.last_value)  # type: ignore[arg-type]

    shell.showtraceback = shell.showsyntaxerror = show
    shell.showindentationerror = show
    shell.show_usage_error = handle


def tell_page(shell: Any, sentence: str) -> None:
    """Show a sentence where IPython would show a traceback."""
    shell._showtraceback(Refusal, Refusal(sentence), [sentence])


def reason(error: BaseException) -> str:
    """Python's last line about an error. A refusal is a sentence already."""
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return text if isinstance(error, Refusal) else f"{type(error).__name__}: {text}".rstrip(": ")


def describe(error: BaseException, notebook: str, cell: int) -> str:
    """The notebook, cell and line, the reason, and the teacher's own lines that led there.

    ``cell`` is the one that is running, or 0 if the error came later, from a callback.
    """
    frames = list(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "", line=error.text))
    steps = [(place, frame.line) for frame in frames if (place := _place(frame))]
    running = f"cell {cell}"
    in_cell = (place for place, _ in steps if not cell or place.startswith(f"{running},"))
    heading = ", ".join(filter(None, [notebook, next(in_cell, running if cell else "")]))
    lines = [f"    {place}: {line}" if len(steps) > 1 else f"    {line}" for place, line in steps]
    return "\n".join([f"{heading}: {reason(error)}", *list(dict.fromkeys(lines))[-8:]])


def _place(frame: traceback.FrameSummary) -> str:
    """Where a frame is, if that is in a cell or in a file beside the notebook."""
    if cell := _CELL.fullmatch(frame.filename):
        return f"cell {cell[1]}, line {frame.lineno}"
    path = Path(frame.filename)
    if path.is_relative_to(Path.cwd()) and "site-packages" not in path.parts:
        return f"{path.relative_to(Path.cwd()).as_posix()}, line {frame.lineno}"
    return ""
