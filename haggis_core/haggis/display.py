"""Plain values as HTML and as data frames, for objects that show themselves in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from haggis_core import drawing
from haggis_core.haggis import art

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame


def line(text: object) -> str:
    return f"<p>{escape(str(text))}</p>"


def note(text: object) -> str:
    return drawing.panel(line(text))


def cards(group: Iterable[str], caption: str = "") -> str:
    return drawing.row([art.face(card) for card in group], caption)


def play(layout: Iterable[tuple[str, str]], caption: str) -> str:
    """A row of cards, each with what it stands for."""
    return drawing.row([art.face(card, place) for card, place in layout], caption)


def table(heading: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return drawing.panel(line(heading), drawing.table(headers, list(rows)))


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))
