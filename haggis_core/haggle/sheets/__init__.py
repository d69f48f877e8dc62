"""Score sheets as people really save them: CSV, TSV, xlsx or typed lines."""

from haggis_core.haggle.sheets.reading import SheetError
from haggis_core.haggle.sheets.sheet import Sheet

__all__ = ["Sheet", "SheetError"]
