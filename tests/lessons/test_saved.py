"""The lessons as they are stored, which is how GitHub and nbviewer show them."""

import base64
import io
import json
import re
import subprocess
import sys
from collections import Counter

import nbformat
import pytest
from PIL import Image, ImageDraw

from haggis_core import learn
from scripts import stills
from scripts.refresh_lessons import LESSONS, MOST_BYTES
from tests.browser.driving import ROOT

REPR = re.compile(r"(?s)\s*(<.*>|[A-Za-z_.]+\(.*\))\s*")
OF_ONE_RUN = re.compile(
    r"\b0x[0-9a-f]{6}|/(tmp|home|Users|var|work)/|[A-Z]:\\\\|localhost|\b\d+(\.\d+){3}\b"
    r"|\b\d\d:\d\d\b|\b\d{4}-\d\d-\d\d\b|\d%\||model_id"
)


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


def code_cells(path):
    return [it for it in nbformat.read(path, as_version=4).cells if it.cell_type == "code"]


def test_a_lesson_is_small_and_was_run_from_top_to_bottom(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in code_cells(path)]
    assert counts == list(range(1, len(counts) + 1)), "Run `make lessons`."
    assert path.stat().st_size < MOST_BYTES
    assert "widgets" not in notebook.metadata


def test_every_output_reads_without_a_kernel(path):
    for cell in code_cells(path):
        assert "execution" not in cell.metadata
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            data = output.get("data", {"text/plain": output.get("text")})
            assert data.keys() <= {"text/plain", "text/html", "image/png"}
            assert not stills.needs_picture(data)
            assert "text/html" in data or not REPR.fullmatch(data["text/plain"]), cell.id
            assert not OF_ONE_RUN.search(json.dumps({**data, "image/png": ""})), cell.id


def test_a_picture_shows_something_and_only_its_cell_escapes_nbval(path):
    for cell in code_cells(path):
        pictures = [it for it in cell.outputs if "image/png" in it.get("data", {})]
        assert (stills.NOT_COMPARED in cell.metadata.get("tags", ())) == bool(pictures)
        assert len(pictures) in (0, len(cell.outputs)), "nbval would miss this cell's text."
        for output in pictures:
            picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
            assert min(picture.size) > 50
            assert len(picture.getcolors()) > 8
            alt = output.data["text/plain"]
            assert 10 < len(alt) < 800
            assert alt == output.metadata["image/png"]["alt"] == cell.metadata.get("alt", alt)


def test_a_lesson_asserts_nothing_that_could_trip_a_reader_or_spoil_an_answer(path):
    assert not [cell.id for cell in code_cells(path) if re.search(r"\bassert\b", cell.source)]


def test_a_lesson_is_listed_and_its_links_lead_somewhere(path):
    assert f"(notebooks/{path.name})" in (ROOT / "README.md").read_text(encoding="utf-8")
    assert path == LESSONS[0] or f"({path.name})" in LESSONS[0].read_text(encoding="utf-8")
    for target in re.findall(r"\]\((\w+\.ipynb)\)", path.read_text(encoding="utf-8")):
        assert path.with_name(target) in LESSONS


def test_every_exercise_is_in_one_lesson_untouched():
    cells = Counter(cell.source for path in LESSONS for cell in code_cells(path))
    assert [it.id for it in learn.exercises() if cells[it.starter] != 1] == []


def test_the_app_is_stored_without_outputs():
    assert not any(cell.outputs for cell in code_cells(ROOT / "notebooks/app.ipynb"))


def test_nbval_fails_on_a_changed_number(tmp_path):
    saved = (ROOT / "notebooks/15_clues.ipynb").read_text(encoding="utf-8")
    changed = tmp_path / "changed.ipynb"
    changed.write_text(saved.replace("leaves 96 worlds", "leaves 97 worlds"), encoding="utf-8")
    options = ["-q", "-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", changed]
    run = subprocess.run([sys.executable, "-m", "pytest", *options], capture_output=True, text=True)
    assert "Cell outputs differ" in run.stdout
    assert re.search(r"\b1 failed, \d+ passed", run.stdout)


def screenshot(text, shade=0):
    picture = Image.new("RGB", (200, 80), "white")
    ImageDraw.Draw(picture).rectangle((10, 10, 150, 60), fill=(20, 90 + shade, 60))
    ImageDraw.Draw(picture).text((20, 20), text, fill="white")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def test_a_picture_is_kept_until_it_looks_different():
    first = stills.still(screenshot("124"), "A total").data["image/png"]
    assert stills.still(screenshot("124", shade=3), "A total", first).data["image/png"] == first
    assert stills.still(screenshot("125"), "A total", first).data["image/png"] != first
