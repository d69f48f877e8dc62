"""Makes this Python as poor as the browser's, to learn which statements can run there."""

import dis
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType
from typing import Any

import haggis_core
from haggis_core.clauses import SEEDS

#: The standard library's modules that Pyodide leaves out.
_ABSENT = {"curses", "dbm", "lzma", "sqlite3", "ssl", "tkinter", "turtle", "venv"}
_FORBIDDEN = {
    "socket.connect": "the network",
    "socket.getaddrinfo": "the network",
    "subprocess.Popen": "another program",
    "os.system": "another program",
    "os.fork": "another program",
    "os.forkpty": "another program",
    "_thread.start_new_thread": "a thread",
    "_thread.start_joinable_thread": "a thread",
}
_OURS = [Path(haggis_core.__file__).parent.with_name(name) for name in ("haggis_core", "widgets")]
_LIBRARIES: list[Path | str] = [
    *_OURS,
    SEEDS,
    sys.prefix,
    sys.base_prefix,
    "/etc",
    "/dev",
    "/proc",
    "/usr/share",
]


class Lacking(Exception):
    """Says what the browser has not got."""


class Limits:
    """Imports stay limited for good. Files, sockets and threads are, while it is ``active``."""

    def __init__(self, root: Path, packages: Collection[str]) -> None:
        self.active = False
        #: The files of the teacher's that were opened.
        self.opened: set[Path] = set()
        self._root = root
        self._packages = {*packages, *sys.stdlib_module_names} - _ABSENT
        self._libraries = [Path(place).resolve() for place in _LIBRARIES]
        for name in list(sys.modules):
            if name.partition(".")[0] not in {*self._packages, "__main__"}:
                del sys.modules[name]
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._audit)

    def has(self, package: str) -> bool:
        if package in self._packages or package.startswith("_sysconfigdata"):
            return True
        places = [it for it in map(Path, sys.path) if self.is_teachers(it.resolve())]
        return PathFinder.find_spec(package, [str(it.resolve()) for it in places]) is not None

    def is_teachers(self, path: Path) -> bool:
        if self._is_library(path) or not path.is_relative_to(self._root):
            return False
        return not any(part.startswith(".") for part in path.relative_to(self._root).parts)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if path is None and not self.has(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def _is_library(self, path: Path) -> bool:
        return "site-packages" in path.parts or any(map(path.is_relative_to, self._libraries))

    def _audit(self, event: str, details: tuple[Any, ...]) -> None:
        if self.active and event in _FORBIDDEN:
            raise Lacking(_FORBIDDEN[event])
        if self.active and event == "open" and not isinstance(details[0], int):
            path = Path(os.fsdecode(details[0])).resolve()
            if "__pycache__" in path.parts or self._is_library(path) or not path.is_file():
                return
            if not self.is_teachers(path):
                raise Lacking(f"{path.name}, which is hidden or outside the folder")
            self.opened.add(path)


def inside_functions(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of the functions that some code defines. A click may run them later."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from dis.get_instructions(inner)
            yield from inside_functions(inner)
