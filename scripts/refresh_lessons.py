"""Run the lessons and save their outputs, with a picture of each screen, chart and drawn card.

    python -m scripts.refresh_lessons [NAME ...]

A NAME is a notebook's path, or the start of a lesson's name, such as 03. The default is every
lesson. Each is run twice: in a kernel for its text, and under Voila in Chromium for its pictures.
"""

import argparse
import copy
import os
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from scripts import stills
from tests.browser.driving import ROOT, UNSETTLED, Command, free_port, launch

LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
MOST_BYTES = 500_000

_PATIENCE = 300  # seconds
_WINDOW = {"width": 900, "height": 900}
_LONGEST_ALT = 400
_IS_DRAWN = f"""(output) => output.querySelector('.hg-screen > *, .jupyter-widgets, svg')
    && !output.querySelector('.hg-screen:empty, [data-after], {UNSETTLED}')
    && [...output.querySelectorAll('[data-chart]')].every(
        (chart) => !chart.clientWidth || chart.querySelector('.main-svg'))"""


class Fault(Exception):
    """Why a lesson cannot be saved."""


def run(path: Path) -> NotebookNode:
    """The notebook with fresh outputs, and without the times and versions that a run adds."""
    notebook = nbformat.read(path, as_version=4)
    metadata = copy.deepcopy(notebook.metadata)
    client = NotebookClient(
        notebook, record_timing=False, coalesce_streams=True, startup_timeout=_PATIENCE
    )
    client.extra_arguments = ["--log-level=ERROR"]
    try:
        client.execute(cwd=path.parent)
    except CellExecutionError as error:
        raise Fault(str(error)) from None
    notebook.metadata = metadata
    for number, cell in enumerate(notebook.cells, 1):
        for output in cell.get("outputs", ()):
            if output.get("name") == "stderr":
                raise Fault(f"Cell {number} writes a warning or a progress bar:\n{output.text}")
    return notebook


@contextmanager
def published(path: Path, browser: Browser) -> Iterator[Page]:
    """The notebook's page, as a first visitor sees it."""
    port = free_port()
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}", "--template=lab"]
    options += [f"--VoilaExecutor.{wait}_timeout={_PATIENCE}" for wait in ("iopub", "startup")]
    with (
        Command("voila", path, *options) as server,
        browser.new_context(viewport=_WINDOW, reduced_motion="reduce") as context,
    ):
        server.printed("is running at")
        context.set_default_timeout(_PATIENCE * 1000)
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        yield page


def photograph(output: Locator) -> bytes:
    """A screenshot, once the output is drawn and has stopped changing."""
    output.scroll_into_view_if_needed()
    output.page.wait_for_function(_IS_DRAWN, arg=output.element_handle())
    if (said := output.inner_text()).startswith("Error displaying widget"):
        raise Fault(f"The page says “{said}”. Run it again, with the machine less busy.")
    last = b""
    for _ in range(10):
        if (shot := output.screenshot(animations="disabled")) == last:
            return shot
        last = shot
    raise Fault("A screen never stands still.")


def alternative(cell: NotebookNode, output: NotebookNode, shown: Locator) -> str:
    """The cell's own ``alt``, or else what the drawing or the screen says."""
    if "alt" in cell.metadata:
        return cell.metadata.alt
    if stills.WIDGET not in output.data:
        return stills.words(output.data["text/html"])
    said = shown.locator(".check h2, .check [data-key=prompt]").all_inner_texts()
    return textwrap.shorten(": ".join(said) or shown.inner_text(), _LONGEST_ALT, placeholder=" …")


def add_pictures(cell: NotebookNode, earlier: NotebookNode, on_page: Locator) -> None:
    """Replace the outputs that need a picture, and tell nbval whether there are any."""
    places = [n for n, it in enumerate(cell.outputs) if stills.needs_picture(it.get("data", {}))]
    pictures = {n: it.get("data", {}).get("image/png", "") for n, it in enumerate(earlier.outputs)}
    if places:
        expect(on_page).to_have_count(len(cell.outputs), timeout=_PATIENCE * 1000)
    for place in places:
        shown = on_page.nth(place)
        shot = photograph(shown)
        alt = alternative(cell, cell.outputs[place], shown)
        cell.outputs[place] = stills.still(shot, alt, pictures.get(place, ""))
    tags = set(cell.metadata.pop("tags", ())) - {stills.NOT_COMPARED}
    if tags := tags | ({stills.NOT_COMPARED} if places else set()):
        cell.metadata.tags = sorted(tags)


def refresh(path: Path, browser: Browser) -> str:
    """Save a lesson with fresh outputs, and say how it went. A `Fault` leaves it as it was."""
    before = path.read_bytes()
    earlier, notebook = nbformat.read(path, as_version=4), run(path)
    with published(path, browser) as page:
        for number, (cell, old) in enumerate(zip(notebook.cells, earlier.cells, strict=True), 1):
            if cell.cell_type == "code":
                area = f'[cell-index="{number}"] .jp-Cell-outputArea'
                add_pictures(cell, old, page.locator(f"{area} > .jp-OutputArea-child"))
    after = (nbformat.writes(notebook) + "\n").encode()
    if len(after) >= MOST_BYTES:
        raise Fault(f"It would take {len(after):,} bytes. Show fewer screens or fewer panels.")
    if path.read_bytes() != before:
        raise Fault("It was edited while it ran.")
    path.write_bytes(after)
    return f"{'unchanged' if after == before else 'saved'}, {len(after) // 1000} KB"


def lesson(name: str) -> Path:
    if Path(name).is_file():
        return Path(name).resolve()
    found = [path for path in LESSONS if path.name.startswith(name)]
    if len(found) != 1:
        raise argparse.ArgumentTypeError(f"{len(found)} lessons have a name that starts {name!r}.")
    return found[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", type=lesson, default=LESSONS, metavar="NAME")
    paths, failed = parser.parse_args().lessons, False
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        os.environ["HAGGIS_DATA"] = data  # so that no picture shows your own games
        browser = launch(playwright)
        for path in paths:
            try:
                print(f"{path.name}: {refresh(path, browser)}", flush=True)
            except Fault as fault:
                print(f"{path.name} is not saved. {fault}", file=sys.stderr)
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
