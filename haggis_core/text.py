"""Small text helpers that both games share."""

import codecs
from collections.abc import Iterable

from haggis_core.errors import NotationError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """Read a text file as editors save it: UTF-8, -16, -32 or Windows-1252, any line end."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise NotationError("This is not a text file. Save it as UTF-8 text and try again.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if data[1::2].count(0) > len(data) / 4:
        return ["utf-16-le"]
    if data[::2].count(0) > len(data) / 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def listing(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: ``a, b and c``."""
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    """``1 card``, ``2 cards``."""
    return f"{count} {one if count == 1 else many or one + 's'}"
