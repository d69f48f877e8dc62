"""People's names, with one spelling each."""

import re
import unicodedata

from haggis_core.errors import NotationError
from haggis_core.text import quoted, tidy

MAX_NAME = 60
# Drawn as nothing: the Arabic letter mark, the Hangul fillers and the empty Braille cell.
_BLANKS = str.maketrans("\u115f\u1160\u2800\u3164\uffa0", "     ", "\u061c")
_MARKS = str.maketrans("‘’ʼ`´‐‑–", "'''''---")


def clean_name(text: str) -> str:
    """A new name, as it is stored and shown. Refuses a blank or overlong one."""
    name = stored_name(text.translate(_BLANKS))
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in name):
        raise NotationError("The name is missing.")
    return name


def stored_name(text: str) -> str:
    """A name from a stored game, which must open even if the name would not be taken today."""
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


def typed_key(name: str) -> str:
    """Also equal whichever apostrophe or hyphen a keyboard gives. Stored names may differ in it."""
    return name_key(name.translate(_MARKS))


def name_words(name: str) -> tuple[str, ...]:
    """Equal for ``North, Zoë`` and ``zoe north``."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", typed_key(name)))
    return tuple(sorted(plain.replace(",", " ").split()))
