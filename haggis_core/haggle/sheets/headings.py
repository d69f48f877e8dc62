"""What a heading or a row's label says, by the words in ``headings.toml``."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from haggis_core.text import tidy

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ACCENTS = re.compile("[\u0300-\u036f]")
_FIRST_UNSPACED = "\u2e80"  # from here on: Chinese, Japanese and Korean


def _parts(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", tidy(text[:200])))
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFC", plain))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def _key(parts: Iterable[str]) -> str:
    """The same for ``First name``, ``first_names`` and ``FirstName``."""
    return "".join(parts).removesuffix("s")


def _keys(phrases: Iterable[str]) -> frozenset[str]:
    return frozenset(_key(_parts(phrase)) for phrase in phrases)


_NAMES = [_keys(words) for words in _DATA["names"]]
_GIVEN, _FAMILY_FIRST = _keys(_DATA["given"]), _keys(_DATA["family_first"])
_FAMILY = _keys(_DATA["family"]) | _FAMILY_FIRST
_FILLERS = frozenset(part for word in _DATA["fillers"] for part in _parts(word))
_NOT_COUNTS = _keys(_DATA["not_counts"])
_NOT_NAMES = _keys(_DATA["not_names"]) | _NOT_COUNTS
_OTHERS, _TITLES = _keys(_DATA["others"]), _keys(_DATA["titles"])
_SUFFIX = re.compile("|".join(_DATA["suffixes"]))
_TEST_MARK = re.compile("|".join(_DATA["test_student_marks"]))
_TEST_STUDENT = "it is a course platform's test student"
_LABELS = {
    **dict.fromkeys(_keys(_DATA["column_facts"]), "it describes the columns, not a player"),
    **dict.fromkeys(_keys(_DATA["summaries"]), "it is a summary, not a player"),
    **dict.fromkeys(_keys(_DATA["test_students"]), _TEST_STUDENT),
}


class NameRank(NamedTuple):
    """How surely a heading stands over names. Lower is surer."""

    doubtful: bool
    word: int
    wordy: bool


def _holds(parts: list[str], keys: frozenset[str]) -> bool:
    """Whether one of the words is there, also inside a run of a script that has no spaces."""
    runs = [part for part in parts if part[-1] >= _FIRST_UNSPACED]
    inside = any(key in run for run in runs for key in keys if len(key) > 1)
    return inside or any(_key([part]) in keys for part in parts)


def _bare(cell: str) -> str:
    """The key of ``Student's first name`` is that of ``First name``."""
    parts = _parts(cell)
    if _key(parts) in _GIVEN | _FAMILY | _NAMES[0]:
        return _key(parts)
    people = frozenset().union(*_NAMES[1:])
    return _key(part for part in parts if part not in _FILLERS and _key([part]) not in people)


@lru_cache(maxsize=512)
def name_rank(cell: str) -> NameRank | None:
    """``None`` for a heading that says nothing of names."""
    parts = _parts(cell)
    word = next((n for n, keys in enumerate(_NAMES) if _holds(parts, keys)), None)
    if _bare(cell) in _GIVEN | _FAMILY:
        return NameRank(doubtful=False, word=0, wordy=_key(parts) not in _NAMES[0])
    return None if word is None else NameRank(_holds(parts, _NOT_NAMES), word, len(parts) > 1)


def is_plain_name(cell: str) -> bool:
    """Whether it is just ``Name`` or ``Player``, in any language."""
    return _key(_parts(cell)) in _NAMES[0] | _NAMES[1]


def is_given_name(cell: str) -> bool:
    """Whether it is a heading such as ``First name``."""
    return _bare(cell) in _GIVEN


def is_family_name(cell: str) -> bool:
    """Whether it is a heading such as ``Surname``."""
    return _bare(cell) in _FAMILY


def is_either_name(cell: str) -> bool:
    """Whether it is a bare ``Name``, ``Nom`` or ``Nombre``, which can head a part or the whole."""
    return _key(_parts(cell)) in _NAMES[0]


def comes_first(cell: str) -> bool:
    """Whether the family names under this heading are written before the given names."""
    return _bare(cell) in _FAMILY_FIRST


def is_heading(cell: str) -> bool:
    """Whether a cell is surely a heading: ``Team name`` is, whereas ``Team Rocket`` is a name."""
    parts = _parts(cell)
    if name_rank(cell) is None:
        return _key(parts) in _OTHERS
    if re.search(r"\s[A-Za-z]$", cell[:200]):  # Team I, Table Y
        return False
    known = frozenset().union(*_NAMES, _GIVEN, _FAMILY)
    rest = [part for part in parts if part not in _FILLERS and not _holds([part], known)]
    return not rest or _bare(cell) in known or cell.endswith(("?", "？"))


def is_title(cell: str) -> bool:
    """Whether it begins as ``Class 7b`` does."""
    return _key(_parts(cell)[:1]) in _TITLES


def own_title(cell: str) -> str:
    """A heading without what a gradebook has added to it."""
    return _SUFFIX.sub("", cell[:200]).strip()


def is_not_a_count(cell: str) -> bool:
    """Whether a heading is about points or feedback."""
    return _holds(_parts(cell), _NOT_COUNTS)


def why_no_player(label: str) -> str:
    """Why a row with this label is not a person's. Empty if it may be."""
    quick = label.isascii() and label[-1:].isdigit()  # "Table 7", of which there may be thousands
    key = "" if quick else _key(_parts(label))
    return _LABELS.get(key) or (_TEST_STUDENT if _TEST_MARK.search(key) else "")
