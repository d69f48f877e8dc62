"""Turns a folder into pages: its index, and each lesson as the notebook that our template reads."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import jinja2
import nbformat

from haggis_app.bundled import TEMPLATE
from haggis_app.publishing import prose
from haggis_app.publishing.folder import Folder, target
from haggis_app.publishing.lesson import Cell, Lesson
from widgets.base import sources
from widgets.base.cards import card

_KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATE), autoescape=True)


@dataclass(frozen=True)
class Link:
    text: str
    address: str


@dataclass(frozen=True)
class Pages:
    """``locate`` gives the address of a notebook or a file, from its name in the folder.

    ``index`` is where each page leads back to, and ``app`` where the index does.
    """

    folder: Folder
    locate: Callable[[str], str]
    index: Link | None = None
    app: str = ""

    def contents(self, *, with_problems: bool = False) -> str:
        """The index, as a page that needs no kernel."""
        lessons = [it for it in self.folder.lessons().values() if with_problems or not it.problem]
        groups = groupby(lessons, lambda lesson: posixpath.dirname(lesson.name))
        return _TEMPLATES.get_template("contents.html").render(
            title=self.index.text if self.index else self.folder.title,
            groups=[(name.replace("_", " ").split("/"), list(group)) for name, group in groups],
            locate=self.locate,
            app=self.app,
            card=card,
            styles=sources.style("theme.css") + sources.style("app/shell.css"),
        )

    def notebook(self, lesson: Lesson) -> Any:
        """Cell for cell what ``lesson.cells`` holds, and nothing else from the teacher's file."""
        order = [it for it in self.folder.lessons().values() if not it.problem]
        names = {it.name for it in order}

        def relink(address: str) -> str | None:
            if not (name := target(lesson, address)):
                return address
            if name in names or self.folder.file(name):
                return self.locate(name) + "".join(address.partition("#")[1:])
            return None

        about: dict[str, object] = {"bare": lesson.is_screens_alone and not self.index}
        if self.index:
            about["index"] = vars(self.index)
            for before, after in pairwise(order):
                if lesson is before or lesson is after:
                    side, other = ("next", after) if lesson is before else ("previous", before)
                    about[side] = vars(Link(other.title, self.locate(other.name)))
        return nbformat.from_dict(  # type: ignore[no-untyped-call]
            {
                "nbformat": 4,
                "nbformat_minor": 5,
                "metadata": {"title": lesson.title, "kernelspec": _KERNELSPEC, "haggis": about},
                "cells": [_cell(lesson, cell, relink) for cell in lesson.cells],
            }
        )


def _cell(lesson: Lesson, cell: Cell, relink: Callable[[str], str | None]) -> dict[str, object]:
    common = {"id": f"cell-{cell.number}", "cell_type": cell.kind}
    if cell.kind == "markdown":
        about = {"html": prose.relink(cell.html, relink)}
        return common | {"source": "", "metadata": {"haggis": about}}
    about = {"code": cell.source if lesson.shows_code_of(cell) else ""}
    return common | {
        "source": cell.source if cell.runs else "",
        "metadata": {"haggis": about},
        "outputs": [],
        "execution_count": None,
    }
