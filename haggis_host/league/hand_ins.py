"""The files in a folder, as named code. Nothing here runs any of it."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import decode_source
from pathlib import Path

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.names import name_key
from haggis_core.text import decode, listing, tidy

_SUFFIXES = (".py", ".ipynb")
_IMPORT = re.compile(r"^\s*(?:from\s+(\w+)[\w.]*\s+import|import\s+([\w., ]+))", re.MULTILINE)


@dataclass(frozen=True)
class HandIn:
    """One bot's code: a whole file, or a notebook's code cells, each under its label."""

    name: str
    file: str
    sources: dict[str, str]
    is_notebook: bool = False
    unreadable: str = ""  # why, if it is


def collect(folder: Path, built_in: Iterable[str] = ()) -> tuple[list[HandIn], list[str]]:
    """The bots, and a note on whatever is left out or renamed. Raises `Refusal`."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError as error:
        raise Refusal(f"Cannot read the folder {folder}: {error.strerror}.") from error
    code = [path for path in paths if path.suffix.lower() in _SUFFIXES and not path.is_dir()]
    files = [_read(path) for path in code]
    imported = {name for each in files for name in _imports(each)} - sys.stdlib_module_names
    shared = [each for each in files if _is_shared(each, imported)]
    bots = [each for each in files if each not in shared]
    if not bots:
        raise Refusal(f"{folder} holds no bot: no .py file or notebook that defines choose(view).")
    levels = dict.fromkeys(haggis.bot(level).name for level in built_in)
    bots, renamed = _named_apart([*map(_built_in, levels), *bots])
    notes = {
        "Not entered, since other files import them": [each.file for each in shared],
        "Not entered, being neither .py files nor notebooks": [
            path.name for path in paths if path not in code
        ],
        "Entered under their whole file names, which are alike": renamed,
    }
    listed = {what: listing(map(tidy, names), most=12) for what, names in notes.items() if names}
    return bots, [f"{what}: {names}." for what, names in listed.items()]


def _read(path: Path) -> HandIn:
    name, file = _name(path.stem), tidy(path.name)
    try:
        text = _text(path.read_bytes())
        if path.suffix.lower() == ".py":
            return HandIn(name, file, {file: text})
        return HandIn(name, file, _cells(file, text), is_notebook=True)
    except OSError as error:
        return HandIn(name, file, {}, unreadable=f"{error.strerror}.")
    except Refusal as refusal:
        return HandIn(name, file, {}, unreadable=str(refusal))


def _name(text: str) -> str:
    """A name that is also safe as a folder's."""
    return tidy(text).strip(". ") or "unnamed"


def _text(data: bytes) -> str:
    """As Python would read it, or else in the encoding that an editor seems to have used."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        if b"\0" not in data:
            return decode_source(data)
    return decode(data).text


def _cells(file: str, text: str) -> dict[str, str]:
    try:
        cells = enumerate(json.loads(text)["cells"], start=1)
        code = {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Refusal("This is not a Jupyter notebook, or it is damaged.") from None
    return {f"{file}, cell {number}": source for number, source in code.items()}


def _imports(hand_in: HandIn) -> set[str]:
    found = (match for source in hand_in.sources.values() for match in _IMPORT.findall(source))
    return {name for match in found for name in re.findall(r"\w+", " ".join(match))}


def _is_shared(hand_in: HandIn, imported: set[str]) -> bool:
    source = hand_in.sources.get(hand_in.file, "")
    has_choose = re.search(r"^(def choose\b|choose\b)", source, re.MULTILINE)
    return hand_in.name in imported and hand_in.file.endswith(".py") and not has_choose


def _built_in(level: str) -> HandIn:
    source = f"from haggis_core import haggis\nbot = haggis.bot({level!r})\n"
    return HandIn(level, level, {level: source + "choose, bet = bot.choose, bot.bet"})


def _named_apart(bots: list[HandIn]) -> tuple[list[HandIn], list[str]]:
    """``ann.py`` and ``ann.ipynb`` both play, since only the teacher knows which is meant."""
    stems = Counter(name_key(each.name) for each in bots)
    named: dict[str, HandIn] = {}
    renamed = []
    for each in bots:
        name = base = each.name if stems[name_key(each.name)] == 1 else _name(each.file)
        number = 1
        while name_key(name) in named:
            number += 1
            name = f"{base} ({number})"
        named[name_key(name)] = replace(each, name=name)
        renamed += [name] if name != each.name else []
    return list(named.values()), renamed
