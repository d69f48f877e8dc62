"""What a server shows at each address: the app and its lessons, one notebook, or a folder."""

import json
import logging
from pathlib import Path
from urllib.parse import quote
from weakref import WeakSet

from haggis_app import bundled
from haggis_app.publishing.folder import Folder, composed
from haggis_app.publishing.lesson import Cell, Lesson
from haggis_app.publishing.pages import Link, Pages
from widgets.app.shell import LESSONS

#: A folder's spare kernels cannot know their notebook, so they load what is slow and in use.
_WARM_UPS = {
    "widgets": "import widgets; widgets.App()",
    "pandas": "import pandas",
    "plotly": "import plotly.express as px; px.bar(x=[0], y=[0]).show()",
}


class Catalogue:
    """``front`` is the notebook at the base address, if any; ``shelf`` the folder with an index."""

    def __init__(self, source: Path, base_url: str, show_code: bool = False) -> None:
        source = source.resolve()
        self._front: Pages | None = None
        self._shelf: Pages | None = None
        self._prefix = ""
        self._remarked: WeakSet[Lesson] = WeakSet()
        #: For the kernels.
        self.environment: dict[str, str] = {}
        if source.is_dir():
            folder = Folder(source, show_code)
            self._shelf = _pages(folder, base_url, folder.title)
            self._spare = _warm_up(folder), self._shelf
        else:
            self._front = _pages(Folder(source.parent, show_code, [source]), base_url)
            self._spare = next(iter(self._front.folder.lessons().values())), self._front
        if source == bundled.APP.resolve():
            self._add_lessons(base_url)
        else:
            self._remark(self._spare[1].folder)

    def for_spares(self) -> tuple[Lesson, Pages]:
        """What a kernel runs while it waits for a visitor."""
        if self._front:
            for lesson in self._front.folder.lessons().values():
                self._spare = lesson, self._front
        return self._spare

    def find(self, address: str) -> tuple[Lesson, Pages] | Pages | Path | None:
        """A notebook, an index or a file, by its address after the base."""
        name = composed(address)
        if self._shelf and f"{name}/".startswith(self._prefix):
            pages, name = self._shelf, name[len(self._prefix) :]
        elif self._front:
            pages = self._front
        else:
            return None
        if not self._prefix:
            self._remark(pages.folder)
        if not name:
            return pages if pages.index else self.for_spares()
        if lesson := pages.folder.lessons().get(name):
            return (lesson, pages) if pages.index else None
        return pages.folder.files().get(name)

    def _add_lessons(self, base_url: str) -> None:
        self._prefix = "lessons/"
        folder = Folder(bundled.NOTEBOOKS, show_code=True, only=bundled.lessons())
        shelf = self._shelf = _pages(folder, base_url + self._prefix, "Lessons", app=base_url)
        links = [(it.title, shelf.locate(it.name)) for it in folder.lessons().values()]
        self.environment[LESSONS] = json.dumps({"index": shelf.locate(""), "links": links})

    def _remark(self, folder: Folder) -> None:
        """Tell the teacher of damaged files and broken links, once for each version."""
        for lesson in folder.lessons().values():
            if lesson not in self._remarked:
                self._remarked.add(lesson)
                for remark in folder.remarks(lesson):
                    logging.getLogger("haggis").warning(remark)


def _pages(folder: Folder, base: str, title: str = "", app: str = "") -> Pages:
    if not title:  # one notebook, whose links to itself lead to the base
        names = folder.lessons()
        return Pages(folder, lambda name: base + ("" if name in names else quote(name)))
    return Pages(folder, lambda name: base + quote(name), Link(title, base), app)


def _warm_up(folder: Folder) -> Lesson:
    used = {name for lesson in folder.lessons().values() for name in lesson.imports}
    lines = [line for name, line in _WARM_UPS.items() if name in used]
    cells = tuple(Cell(number, "code", line) for number, line in enumerate(lines, 1))
    return Lesson("Warming up", bundled.HOST, cells)
