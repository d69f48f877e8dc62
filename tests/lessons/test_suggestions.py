"""Whatever a lesson tells its reader to do is done here, and whatever it claims is checked."""

import re

import nbformat
import pytest

from haggis_core import haggis
from haggis_host.league import run_folder
from scripts import stills
from scripts.refresh_lessons import LESSONS
from tests import pages
from tests.lessons.reader import Reader, entries, flat, suggestions_in_prose

NOTEBOOKS = {path: nbformat.read(path, as_version=4) for path in LESSONS}
TRIALS = [
    pytest.param(path, entry, id=f"{path.stem[:2]} {entry['words']}")
    for path, notebook in NOTEBOOKS.items()
    for kind in ("claims", "suggestions")
    for _, entry in entries(notebook, kind)
]
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def read():
    """Gives a lesson's one `Reader`, and closes the screens that they all make."""
    readers, others = {}, set(pages.live_widgets())
    yield lambda path: readers.get(path) or readers.setdefault(path, Reader(path))
    for name, widget in list(pages.live_widgets().items()):
        if name not in others:
            widget.close()


def unfollowed(notebook):
    """The suggestions that have no entry, and the code in them that no entry uses."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    for cell, passage in suggestions_in_prose(notebook):
        own = [it for it in cell.metadata.get("suggestions", ()) if it["words"] in passage]
        if not own:
            yield passage
            continue
        done = [text for it in own for text in (it.get("run", ""), *it.get("edit", {}).values())]
        spans = re.findall(r"`([^`]+)`", passage)
        yield from (span for span in spans if span not in flat(" ".join([code, *done])))


@each_lesson
def test_every_suggestion_in_the_prose_has_an_entry(path):
    assert list(unfollowed(NOTEBOOKS[path])) == []


def test_a_new_suggestion_or_changed_code_is_noticed():
    prose = "Press **Deal**.\n\nA deal is fair.\n\n## Things to try\n\n- Set `N = 3`.\n- Why?"
    cell = nbformat.v4.new_markdown_cell(prose)
    cell.metadata.suggestions = [{"words": "Set", "edit": {"N = 1": "N = 2"}}]
    notebook = nbformat.v4.new_notebook(cells=[cell])
    assert list(unfollowed(notebook)) == ["Press **Deal**.", "N = 3", "Why?"]


@each_lesson
def test_every_entry_quotes_its_cell_and_does_something(path):
    for kind in ("claims", "suggestions"):
        for cell, entry in entries(NOTEBOOKS[path], kind):
            assert entry["words"] in flat(cell.source)
            assert {"words"} < entry.keys() <= {"words", "edit", "run"}


@each_lesson
def test_a_picture_of_cards_still_says_what_its_cell_draws(path, read):
    reader = read(path)
    for cell in reader.notebook.cells:
        value = reader.values.get(cell.id)
        html = value._repr_html_() if hasattr(value, "_repr_html_") else ""
        if "<svg" in html and "alt" not in cell.metadata:
            assert [it.data["text/plain"] for it in cell.outputs] == [stills.words(html)]


@pytest.mark.parametrize(("path", "entry"), TRIALS)
def test_a_reader_can_follow(path, entry, read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    read(path).follow(entry)


def test_the_lesson_on_bots_can_be_handed_in(read, tmp_path):
    (path,) = [path for path in LESSONS if path.stem == "04_write_a_bot"]
    (tmp_path / "ann.ipynb").write_bytes(path.read_bytes())
    handed_in = run_folder(tmp_path, deals=2, seconds=60, add=["greedy"], progress=False)
    tidy = read(path).last("tidy")
    at_home = haggis.league({"ann": tidy, "greedy": "greedy"}, deals=2, progress=False)
    assert (handed_in["ann"].margin, handed_in["ann"].forfeits) == (at_home["ann"].margin, 0)
