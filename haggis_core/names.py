"""People's names, with one spelling each."""

import unicodedata

from haggis_core.errors import NotationError
from haggis_core.text import quoted, tidy

MAX_NAME = 60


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
