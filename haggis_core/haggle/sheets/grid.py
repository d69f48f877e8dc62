"""Rows of text cells, from separated text. Workbooks give the same rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.sheets.collector import MAX_ROWS
from haggis_core.haggle.sheets.reading import SheetError
from haggis_core.text import decode, quoted

#: In the order in which they are preferred. Two spaces stand for columns aligned with spaces.
SEPARATORS = ("\t", ";", ",", "|", "，", "  ", " ")
#: How far down the headings may be.
HEAD = 100
#: How many columns are looked at, unless there is one for each player.
MAX_COLUMNS = 1000

_DECORATION = re.compile(r"```\w*|[-=_*+|:~\s]{3,}|sep=.?", re.IGNORECASE)


class Row(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The cell, or nothing where the row is shorter."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        """The row as a message shows it."""
        return ", ".join(filter(None, self.cells))


class Grid(NamedTuple):
    """A table. One from a workbook has no ``separator``."""

    rows: list[Row]
    separator: str = ""
    turned: bool = False

    @property
    def counted(self) -> bool:
        """Whether a row of another length has lost or gained a cell. Editors trim final tabs."""
        return self.separator not in ("", "\t")

    def row_name(self, number: int) -> str:
        """``Row 3``, or ``Column C`` if the table has been turned."""
        return f"Column {letters(number - 1)}" if self.turned else f"Row {number}"

    def column_name(self, column: int) -> str:
        """``Column C``, or ``Row 3`` if the table has been turned."""
        return f"Row {column + 1}" if self.turned else f"Column {letters(column)}"


def read_text(source: str | bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if it is not Unicode, as older encodings can only be guessed."""
    try:
        text, found = decode(source, encoding)
    except NotationError as error:
        raise SheetError(str(error)) from None
    if isinstance(source, bytes) and "\0" in text:  # a run of them may have overwritten players
        raise SheetError("The file is damaged: it holds NUL bytes. Save it again as xlsx or CSV.")
    if encoding or text.isascii() or found.lower().startswith("utf"):
        return text, []
    example = next(re.finditer(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-\x40]{0,40}", text))[0]
    return text, [
        f"The file is not UTF-8, so the encoding {found} was assumed. "
        f"If {quoted(example)} looks wrong, save the file as CSV UTF-8."
    ]


def letters(column: int) -> str:
    """A column's name in a spreadsheet: 0 is A, 26 is AA."""
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def is_decoration(text: str) -> bool:
    """A code fence, a ruled line or Excel's ``sep=`` hint."""
    return _DECORATION.fullmatch(text) is not None


def filled(records: Iterable[list[str]], most: int = MAX_ROWS) -> Iterator[Row]:
    """Number the records and leave out the blank ones. Stops at one more than ``most``."""
    rows = (
        Row(number, [cell.strip() for cell in record])
        for number, record in enumerate(records, 1)
        if "".join(record).strip()
    )
    return islice(rows, most + 1)


def head(text: str, separator: str, rows: int = HEAD) -> list[Row]:
    """The first rows, read leniently, to see whether this separator gives headings."""
    try:
        return list(filled(_records(io.StringIO(text[:100_000]), separator, False), rows - 1))
    except csv.Error:
        return []


def split(text: str, separator: str, most: int = MAX_ROWS, widest: int = MAX_SCORED + HEAD) -> Grid:
    """The rows, as `filled` gives them. A stray quotation mark must not swallow the later ones."""

    def read(strict: bool) -> Iterator[Row]:
        return filled(
            _records(_narrow_lines(text, separator, most, widest), separator, strict), most
        )

    rows: list[Row] = []
    try:
        rows.extend(read(strict=True))
    except csv.Error:
        rows = _leniently(read(strict=False), rows[-1].number + 1 if rows else 1)
    return Grid(rows, separator)


def _narrow_lines(text: str, separator: str, most: int, widest: int) -> Iterator[str]:
    """A line is measured before it is split, since a cell takes far more memory than its text."""
    left = (most + 1) * widest  # a row with quoted line breaks has many lines
    for number, line in enumerate(io.StringIO(text), 1):
        left -= (width := line.count(separator))
        if width > widest or left < 0:
            raise SheetError(f"Row {number}: It goes beyond the limit of {widest:,} columns.")
        yield line


def _leniently(read: Iterator[Row], trouble: int) -> list[Row]:
    try:
        rows = list(read)
    except csv.Error:
        rows = []
    if not rows or any("\n" in cell for r in rows if r.number >= trouble for cell in r.cells):
        raise SheetError(
            f"Row {trouble}: A quotation mark is never closed, or a cell is far too long."
        )
    return rows


def _records(lines: Iterable[str], separator: str, strict: bool) -> Iterable[list[str]]:
    if separator == "  ":
        return (re.split(" {2,}", line.strip()) for line in lines)
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
