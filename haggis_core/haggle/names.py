"""What people type, made fit to show; and players' names, with one spelling each."""

import re
import unicodedata

from haggis_core.errors import NotationError

MAX_NAME = 60

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# Control characters, lone surrogates and invisible marks. Joiners stay, as scripts need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """Text without invisible characters, with single spaces and composed accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _INVISIBLE.sub("", _TERMINAL_CODES.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def quoted(thing: object, limit: int = 40) -> str:
    """Somebody's input as a message shows it."""
    if isinstance(thing, int) and abs(thing) > 10**30:
        return "a number of over 30 digits"
    text = tidy(str(thing)[: limit * 4])
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"


def clean_name(text: str) -> str:
    """The name as it is stored and shown. Refuses an empty or overlong one."""
    name = tidy(text)
    if not name_key(name):
        raise NotationError("The name is missing.")
    if len(name) > MAX_NAME:
        raise NotationError(f"The name {quoted(name)} is longer than {MAX_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """Equal for names that people would take for the same: ``Table 2`` and ``table  2``."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return plain.replace("\u200c", "").replace("\u200d", "").strip()
