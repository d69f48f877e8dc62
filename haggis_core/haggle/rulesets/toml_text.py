"""The TOML of a rule-set file: reading it at a bounded cost, and writing it."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from itertools import groupby

from haggis_core.errors import NotationError
from haggis_core.haggle.rulesets.fields import RuleSetError
from haggis_core.text import decode, quoted, shortened

MAX_KEY_PARTS = 8
_MOST_ACCENTS = 500  # on one letter; composing them takes time in the square of their number

# TOML's four kinds of string, and its comments. None has to end, so that one pass finds them all.
_TEXTS = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}")


def read_toml(source: str | bytes) -> dict[str, object]:
    """The tables in TOML text, or in the bytes of a file."""
    try:
        text = _unpasted(decode(source).text)
    except NotationError as error:
        raise RuleSetError(str(error)) from None
    _check_keys(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # a very long number is a bare ValueError
        raise RuleSetError(_syntax_message(error, text)) from None


def toml_keys(table: Mapping[str, object]) -> str:
    """One line per key. For text, numbers, switches and flat lists, JSON's spelling is TOML's."""
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in table.items())


def _unpasted(text: str) -> str:
    """Undo what a copy from a web page brings with it: hard spaces and code fences."""
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith("M"))
    if any(marks and len(list(run)) > _MOST_ACCENTS for marks, run in runs):
        raise NotationError(f"This is not a rule set: a letter has over {_MOST_ACCENTS} accents.")
    return re.sub(r"(?m)^```\w*$", "", unicodedata.normalize("NFC", text).replace("\u00a0", " "))


def _check_keys(text: str) -> None:
    """tomllib's time and memory grow with the square of the parts in a key such as ``a.b.c``."""
    bare = _TEXTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := _DEEP_KEY.search(bare):
        line = bare.count("\n", 0, deep.start()) + 1
        raise RuleSetError(
            f"This is not a rule set: line {line} has a key of more than {MAX_KEY_PARTS} parts "
            "joined by dots."
        )


def _syntax_message(error: Exception, text: str) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return "This is not a rule set: a number is too long, or brackets are nested too deeply."
    place = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    hint = f" The line reads {quoted(line)}." if line else ""
    if re.search("[“”‘’„]", line):
        hint += ' Use straight quotation marks (").'
    if (table := re.match(r"\[\[(\w+)]]", line)) and re.search(rf"(?m)^{table[1]} *=", text):
        hint += f" This file lists its {table[1]} in “{table[1]} = […]”, so add it there, in {{…}}."
    return f"This is not valid TOML: {shortened(error, 200)}.{hint}"
