"""A sheet's text. An encoding from before Unicode can only be guessed, so the host is told."""

import re

from haggis_core.errors import NotationError
from haggis_core.haggle.sheets.findings import SheetError
from haggis_core.text import decode, quoted


def read_text(source: str | bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    try:
        text, found = decode(source, encoding)
    except NotationError as error:
        raise SheetError(str(error)) from None
    if encoding or text.isascii() or found.lower().startswith("utf"):
        return text, []
    example = re.findall(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]*", text)[0]
    return text, [
        f"The file is not UTF-8, so the encoding {found} was assumed. "
        f"If {quoted(example)} looks wrong, save the file as CSV UTF-8."
    ]
