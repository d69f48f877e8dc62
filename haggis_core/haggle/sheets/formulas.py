"""Keeps a name in a CSV from running as a formula."""

import re

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def restore(text: str) -> str:
    """Undo :func:`defuse`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
