"""One notebook as it is published: its cells without their saved outputs, and its title."""

import re
import sys
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from uuid import uuid4

import nbformat

from haggis_app.publishing import prose

#: The second and third are Jupyter Book's.
_HIDING = {"hide-code", "hide-input", "remove-input"}
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(.+))", re.MULTILINE)
_SCREEN_PACKAGES = {"widgets", "haggis_core", "haggis_host", "anywidget", "traitlets"}


@dataclass(frozen=True)
class Cell:
    """``number`` counts cells of every kind from 1, as JupyterLab's status bar does."""

    number: int
    kind: str
    source: str
    tags: frozenset[str] = frozenset()
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def runs(self) -> bool:
        return self.kind == "code" and "skip-execution" not in self.tags

    @property
    def may_fail(self) -> bool:
        return "raises-exception" in self.tags

    @cached_property
    def html(self) -> str:
        return prose.to_html(self.source, self.attachments) if self.kind == "markdown" else ""


@dataclass(frozen=True, eq=False)
class Lesson:
    """One version of a notebook. ``name`` is its path in its folder, with forward slashes.

    ``problem`` finishes a sentence that starts with the name, if the file cannot be published.
    """

    name: str
    path: Path
    cells: tuple[Cell, ...] = ()
    given_title: str = ""
    show_code: bool = False
    problem: str = ""
    version: str = field(default_factory=lambda: uuid4().hex)

    def shows_code_of(self, cell: Cell) -> bool:
        is_chosen = self.show_code or "show-code" in cell.tags
        return cell.kind == "code" and is_chosen and cell.tags.isdisjoint(_HIDING)

    @cached_property
    def title(self) -> str:
        from_name = Path(self.name).stem.replace("_", " ")
        return self.given_title or prose.first_heading(self._markdown) or from_name

    @cached_property
    def summary(self) -> str:
        return prose.first_sentence(self._markdown)

    @cached_property
    def imports(self) -> set[str]:
        """The top-level packages that the code names in its imports."""
        lines = _IMPORT.findall("\n".join(cell.source for cell in self.cells if cell.runs))
        return {name for line in lines for name in re.findall(r"(?:^|,)\s*(\w+)", "".join(line))}

    @property
    def is_screens_alone(self) -> bool:
        """Whether the page can do without the styles of prose, code and ordinary widgets."""
        is_plain = not self._markdown and not any(map(self.shows_code_of, self.cells))
        return is_plain and self.imports <= _SCREEN_PACKAGES | sys.stdlib_module_names

    @property
    def _markdown(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == "markdown"]


def read(path: Path, name: str, show_code: bool = False) -> Lesson:
    """Never raises. The notebook's own choice about its code comes before ``show_code``."""
    try:
        with warnings.catch_warnings(action="ignore"):
            stored = nbformat.reader.reads(path.read_text(encoding="utf-8-sig"))  # type: ignore[no-untyped-call]
            notebook = nbformat.convert(stored, 4)  # type: ignore[no-untyped-call]
        about = notebook.metadata
        language = about.get("kernelspec", {}).get("language") or "python"
        if language.lower() != "python":
            return Lesson(name, path, problem=f"is written in {language}, and only Python is run")
        cells = (_cell(number, cell) for number, cell in enumerate(notebook.cells, 1))
        return Lesson(
            name,
            path,
            tuple(cell for cell in cells if cell.kind != "raw" and cell.source.strip()),
            given_title=str(about.get("title") or ""),
            show_code=about.get("haggis", {}).get("show_code", show_code) is True,
        )
    except OSError as error:
        return Lesson(name, path, problem=f"cannot be read: {error.strerror}")
    except Exception:  # nbformat has no one error for a file that it cannot read
        return Lesson(name, path, problem="is not a Jupyter notebook, or it is damaged")


def _cell(number: int, stored: Any) -> Cell:
    about = stored.get("metadata", {})
    tags = set(about.get("tags", ()))
    if about.get("jupyter", {}).get("source_hidden"):
        tags.add("hide-code")
    kind = stored.cell_type if stored.cell_type in ("code", "markdown") else "raw"
    return Cell(number, kind, stored.source, frozenset(tags), stored.get("attachments") or {})
