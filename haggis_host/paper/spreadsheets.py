"""Rows as CSV or xlsx, in which text stays text and no cell can run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from haggis_core.haggle.sheets.formulas import defuse
from haggis_core.text import tidy

Rows = Sequence[Sequence[object]]


def csv_text(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [defuse(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def workbook(worksheets: Iterable[tuple[str, Rows]]) -> bytes:
    """Each worksheet has a title, and headings in its first row."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for title, rows in worksheets:
        _add_worksheet(book, title, rows)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_worksheet(book: Any, title: str, rows: Rows) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:200], strict=False), 1):
        widest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(90, widest + 3)

    def text_cell(text: str, bold: bool) -> Any:
        cell: Any = WriteOnlyCell(sheet, tidy(text))
        cell.data_type = "s"  # or openpyxl takes =1+1 for a formula, and #N/A for an error
        cell.number_format = "@"
        if bold:
            cell.font = Font(bold=True)
        return cell if text else None

    for index, row in enumerate(rows):
        sheet.append([text_cell(c, not index) if isinstance(c, str) else c for c in row])
