"""The worksheets of an xlsx file as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from haggis_core.haggle.sheets.collector import MAX_BYTES, too_large
from haggis_core.haggle.sheets.grid import Grid, filled
from haggis_core.haggle.sheets.reading import Reading, SheetError
from haggis_core.text import listing, quoted

MAX_CELLS = 2_000_000

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed archive",
}
_ADVICE = "Save the sheet as xlsx or as CSV UTF-8."


def is_workbook(data: bytes) -> bool:
    """Whether the bytes are a zip file, whatever it is called. Refuses formats we cannot read."""
    for mark, what in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise SheetError(f"This is {what}. {_ADVICE}")
    return data.startswith(b"PK\x03\x04")


def worksheet(data: bytes, found: Reading, choose: Callable[[dict[str, Grid]], str]) -> Grid:
    """The worksheet that the host has named, or else the one that ``choose`` picks."""
    grids = _worksheets(data)
    visible = {title: grid for title, grid in grids.items() if grid is not None and grid.rows}
    if not visible:
        raise SheetError("The workbook is empty.")
    found.worksheets, wanted = list(visible), found.choices.worksheet
    if wanted is not None and wanted not in visible:
        titles = listing(map(quoted, visible), most=12)
        raise SheetError(f"There is no worksheet {quoted(wanted)}, only {titles}.")
    found.worksheet = choose(visible) if wanted is None else wanted
    found.notes += [
        f"The worksheet {quoted(title)} was ignored."
        for title, grid in grids.items()
        if title != found.worksheet and (grid is None or grid.rows)
    ]
    return visible[found.worksheet]


def pasted_text(grid: Grid) -> str:
    """The text of a worksheet that has one cell in each row, or else nothing."""
    if any(sum(map(bool, row.cells)) > 1 for row in grid.rows):
        return ""
    lines = {row.number: " ".join(row.text.splitlines()) for row in grid.rows}
    return "\n".join(lines.get(n + 1, "") for n in range(max(lines)))


def _worksheets(data: bytes) -> dict[str, Grid | None]:
    """Each worksheet by its title; a hidden one is ``None``."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            return _read(data)
    except SheetError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise SheetError(f"The workbook is damaged. {_ADVICE}") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than the size that a member declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise too_large("unpacked workbook")
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise SheetError(f"This is not an xlsx workbook. {_ADVICE}")


def _read(data: bytes) -> dict[str, Grid | None]:
    from openpyxl import load_workbook

    formulas: dict[tuple[str, int, int], str] = {}
    grids: dict[str, Grid | None] = {}
    for data_only in (False, True):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        with closing(book):
            budget = [MAX_CELLS]
            for sheet in book.worksheets:
                rows = filled(_records(sheet, formulas, budget))
                grids[sheet.title] = Grid(list(rows)) if sheet.sheet_state == "visible" else None
        if not formulas:
            break
    return grids


def _records(
    sheet: Any, formulas: dict[tuple[str, int, int], str], budget: list[int]
) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some writers declare a wrong size
    for row in sheet.iter_rows():
        budget[0] -= len(row) or 1
        if budget[0] < 0:
            raise SheetError(f"The workbook goes beyond the limit of {MAX_CELLS:,} cells.")
        yield [_text(cell, sheet.title, formulas) for cell in row]


def _text(cell: Any, title: str, formulas: dict[tuple[str, int, int], str]) -> str:
    """A cell as shown. A formula with no saved result stays a formula, never a silent zero."""
    value = cell.value
    if cell.data_type == "f":
        formulas[title, cell.row, cell.column] = value if isinstance(value, str) else "=…"
    if value is None:
        unsaved = cell.data_type == "n" and hasattr(cell, "row")
        return formulas.get((title, cell.row, cell.column), "") if unsaved else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and cell.has_style and not cell.number_format.strip("0"):
        return str(value).zfill(len(cell.number_format))
    return str(value)
