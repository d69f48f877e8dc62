"""A teacher's folder: the notebooks that it publishes now, and the files that they show."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from haggis_app.publishing import prose
from haggis_app.publishing.lesson import Lesson, read
from haggis_core.errors import Refusal

SITE_MARK = ".haggis-site"
#: A folder that holds one of these is a Python environment or an exported site.
_FOREIGN = {"pyvenv.cfg", "conda-meta", SITE_MARK}


class Folder:
    """Looks at the disk on every call, and reads a notebook again only when it has changed.

    ``only`` names the notebooks to publish, in place of all that are found.
    """

    def __init__(self, root: Path, show_code: bool = False, only: Sequence[Path] = ()) -> None:
        self.root, self._show_code, self._only = root.resolve(), show_code, only
        self._read: dict[Path, tuple[object, Lesson]] = {}

    @property
    def title(self) -> str:
        words = self.root.name.replace("_", " ") or "Notebooks"
        return words[0].upper() + words[1:]

    def lessons(self) -> dict[str, Lesson]:
        """By name, in reading order: 2 before 10, and sub-folders last. Some may have problems."""
        current = {}
        for path in self._only or _notebooks(self.root):
            with suppress(OSError):  # it was renamed or removed a moment ago
                status = path.stat()
                version = status.st_mtime_ns, status.st_ctime_ns, status.st_size
                if path not in self._read or self._read[path][0] != version:
                    name = composed(path.relative_to(self.root).as_posix())
                    self._read[path] = version, read(path, name, self._show_code)
                current[path] = self._read[path]
        self._read = current
        found = sorted((lesson for _, lesson in current.values()), key=_reading_order)
        return {lesson.name: lesson for lesson in found}

    def files(self) -> dict[str, Path]:
        """The files that the notebooks' Markdown shows or links to. No other is ever given out."""
        names = {name for lesson in self.lessons().values() for _, name in references(lesson)}
        return {name: path for name in names if (path := self.file(name))}

    def file(self, name: str) -> Path | None:
        """The file, if it is one that a notebook may show: inside the folder, and not hidden."""
        if name.lower().endswith(".ipynb") or any(part[:1] in "." for part in name.split("/")):
            return None
        for spelling in (name, unicodedata.normalize("NFD", name)):
            with suppress(OSError, ValueError):
                path = (self.root / spelling).resolve()
                if path.is_relative_to(self.root) and path.is_file():
                    return path
        return None

    def remarks(self, lesson: Lesson) -> list[str]:
        """What the teacher should hear about a notebook before it has run."""
        if lesson.problem:
            return [f"{lesson.name} {lesson.problem}. It is left out."]
        lessons = self.lessons()
        return [
            f"{lesson.name}, cell {number}: {name} is missing, hidden or outside what is published."
            for number, name in dict.fromkeys(references(lesson))
            if name not in lessons and not self.file(name)
        ]


def open_folder(source: Path, show_code: bool = False) -> Folder:
    """A folder, or one notebook as a folder of its own. Refuses if there is nothing to publish."""
    path = source.resolve()
    folder = Folder(path, show_code) if path.is_dir() else Folder(path.parent, show_code, [path])
    lessons = list(folder.lessons().values())
    if not all(lesson.problem for lesson in lessons):
        return folder
    if not path.is_dir():
        raise Refusal(f"{source} {lessons[0].problem}.")
    why = [f"{lesson.name} {lesson.problem}." for lesson in lessons]
    rule = "It needs an .ipynb file whose name starts with neither _ nor a dot."
    raise Refusal("\n".join([f"{source} holds no notebooks to publish.", *(why or [rule])]))


def references(lesson: Lesson) -> Iterator[tuple[int, str]]:
    """Each link or image that points at a file: its cell's number, and the file's name."""
    for cell in lesson.cells:
        for address in prose.addresses(cell.html):
            if name := target(lesson, address):
                yield cell.number, name


def target(lesson: Lesson, address: str) -> str:
    """The name in the folder that an address in a lesson means, or nothing for a web address."""
    if re.match(r"[a-z][a-z0-9+.-]*:|/", address, re.IGNORECASE):
        return ""
    path = unquote(urlsplit(address).path)
    inside = posixpath.join(posixpath.dirname(lesson.name), path)
    return composed(posixpath.normpath(inside)) if path else ""


def _notebooks(root: Path) -> Iterator[Path]:
    for place, folders, files in os.walk(root):
        if Path(place) != root and not _FOREIGN.isdisjoint([*folders, *files]):
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] not in "._" and name != "node_modules"]
        for name in files:
            if name.endswith(".ipynb") and name[0] not in "._":
                yield Path(place, name)


def composed(name: str) -> str:
    """macOS may store an accent apart from its letter, where a link has the two as one."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _reading_order(lesson: Lesson) -> tuple[str, ...]:
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", lesson.name.casefold()))
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), plain)
    return posixpath.split(padded.removesuffix(".ipynb"))
