"""Text on its way in from people and files, and on its way out into sentences."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from haggis_core.errors import NotationError

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# Control characters, lone surrogates and invisible marks. Joiners stay, as scripts need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


class Decoded(NamedTuple):
    """Text with plain line ends, and the encoding that it came in."""

    text: str
    encoding: str


def decode(source: str | bytes, encoding: str | None = None) -> Decoded:
    """A file's text, in ``encoding`` or else in the one that chardet finds."""
    if isinstance(source, bytes):
        import chardet

        encoding = (
            encoding
            or chardet.detect(source, max_bytes=len(source) + 1, prefer_superset=True)["encoding"]
        )
        if encoding is None:
            raise NotationError("This is not a text file. Save it as UTF-8 text and try again.")
        try:
            source = source.decode(encoding)
        except LookupError:
            raise NotationError(f"There is no text encoding called {quoted(encoding)}.") from None
        except UnicodeError:
            raise NotationError(f"The file is not in the encoding {quoted(encoding)}.") from None
    text = source.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding or "utf-8")


def visible(text: str) -> str:
    """Text without terminal codes, control characters or marks that turn its direction."""
    return _INVISIBLE.sub("", _TERMINAL_CODES.sub("", text))


def tidy(text: str) -> str:
    """Text without invisible characters, with single spaces and composed accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(visible(text).split()))


def whole_number(text: str, what: str) -> int:
    """The number that somebody typed. ``what`` names it in the refusal."""
    if not re.fullmatch(r"\s*-?\d{1,30}\s*", text):
        raise NotationError(f"{quoted(text)} is not a whole number ({what}).")
    return int(text)


def shortened(thing: object, limit: int = 40) -> str:
    """Somebody's input, tidied and cut to a length that fits in a message."""
    if isinstance(thing, int) and abs(thing) > 10**30:
        return "a number of over 30 digits"
    text = tidy(str(thing)[: limit * 4])
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(thing: object, limit: int = 40) -> str:
    """The same, in quotation marks."""
    return f"“{shortened(thing, limit)}”"


def listing(items: Iterable[object], last: str = "and", most: int | None = None) -> str:
    """Join items as a sentence does: ``a, b and c``, or past ``most``, ``a, b and 7 more``."""
    words = [str(item) for item in items]
    if most is not None and len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    """``1 card``, ``2 cards``."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def numeral(number: float) -> str:
    """A number with a proper minus sign."""
    return str(number).replace("-", "−")


def signed(points: int) -> str:
    """``+12``, ``−10`` or ``0``."""
    return f"{points:+}".replace("-", "−") if points else "0"


def ordinal(number: int) -> str:
    """``1st``, ``2nd``, ``11th``."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"
