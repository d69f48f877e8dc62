"""A teacher's folder as the notebooks that Voici turns into pages, with their index and files."""

import json
import re
import shutil
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from haggis_app.export import plan, pyodide
from haggis_app.publishing.folder import Folder
from haggis_app.publishing.lesson import Lesson
from haggis_app.publishing.pages import Link, Pages

#: Where the site keeps the files that Markdown shows or links to.
SHOWN = "shown"


class Notebooks:
    """Runs the notebooks when it is made, and tells the teacher what it finds on the way."""

    def __init__(self, folder: Folder, place: Path) -> None:
        self._folder = folder
        lessons = folder.lessons().values()
        self._slugs = slugs(lesson.name for lesson in lessons if not lesson.problem)
        self.failed = [lesson.name for lesson in lessons if lesson.problem]
        self.needs_plotly = False
        place.mkdir()
        packages = pyodide.packages()
        for lesson in lessons:
            for remark in folder.remarks(lesson):
                click.echo(remark, err=True)
            if not lesson.problem:
                click.echo(f"Running {lesson.name}")
                notebook = self._prepare(lesson, plan.make(lesson, folder.root, packages))
                file = place / f"{self._slugs[lesson.name]}.ipynb"
                file.write_text(json.dumps(notebook), encoding="utf-8")
        self.paths = sorted(place.iterdir())

    def add_to(self, site: Path) -> None:
        (site / "index.html").write_text(self._pages("").contents(), encoding="utf-8")
        for name, path in self._folder.files().items():
            (site / SHOWN / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, site / SHOWN / name)

    def _pages(self, top: str) -> Pages:
        """``top`` leads from the page to the top of the site, which may be hosted at any path."""

        def locate(name: str) -> str:
            slug = self._slugs.get(name)
            return top + quote(f"voici/render/{slug}.html" if slug else f"{SHOWN}/{name}")

        return Pages(self._folder, locate, Link(self._folder.title, f"{top}index.html"))

    def _prepare(self, lesson: Lesson, made: plan.Plan) -> Any:
        for line in filter(None, [*made.remarks, made.failure]):
            click.echo(line, err=True)
        self.failed += [lesson.name] if made.failure else []
        self.needs_plotly |= made.needs_plotly
        notebook = self._pages("../../").notebook(lesson)
        for cell, node in zip(lesson.cells, notebook.cells, strict=True):
            node.source = made.code.get(cell.number, "")
            node.metadata.haggis.kept = made.kept.get(cell.number, "")
        if made.opening:
            blank: dict[str, object] = {"metadata": {}, "outputs": [], "execution_count": None}
            opening = {"id": "opening", "cell_type": "code", "source": made.opening}
            notebook.cells.insert(0, blank | opening)
        else:
            notebook.metadata.haggis.still = True
            # Voici typesets the page first, and then starts no kernel for an unknown language.
            notebook.metadata.kernelspec = dict.fromkeys(notebook.metadata.kernelspec, "none")
        return notebook


def slugs(names: Iterable[str]) -> dict[str, str]:
    """A page's name for each notebook that every web host and Voici can take.

    >>> list(slugs(["week 2/Café.ipynb", "week-2-cafe.ipynb", "囲碁.ipynb"]).values())
    ['week-2-cafe', 'week-2-cafe-2', 'notebook']
    """
    chosen: dict[str, str] = {}
    for name in names:
        plain = unicodedata.normalize("NFKD", name.removesuffix(".ipynb")).encode("ascii", "ignore")
        slug = stem = "-".join(re.findall(r"\w+", plain.decode().lower())) or "notebook"
        count = 1
        while slug in chosen.values():
            count += 1
            slug = f"{stem}-{count}"
        chosen[name] = slug
    return chosen
