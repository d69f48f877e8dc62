"""Plain values as HTML and as data frames, for objects that show themselves in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Protocol

from haggis_core import drawing
from haggis_core.haggis import art

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame


class _Play(Protocol):
    @property
    def layout(self) -> Iterable[tuple[str, str]]: ...
    @property
    def name(self) -> str: ...


def line(text: object) -> str:
    return f"<p>{escape(str(text))}</p>"


def note(text: object) -> str:
    return drawing.panel(line(text))


def cards(group: Iterable[str], caption: str = "") -> str:
    return drawing.row([art.face(card) for card in group], caption)


def play(layout: Iterable[tuple[str, str]], caption: str) -> str:
    """A row of cards, each with what it stands for."""
    return drawing.row([art.face(card, place) for card, place in layout], caption)


def plays(heading: str, combinations: Iterable[_Play]) -> str:
    """A sentence, with combinations side by side under it."""
    rows = "".join(play(each.layout, each.name) for each in combinations)
    side_by_side = f'<div style="display:flex;flex-wrap:wrap;gap:12px 24px">{rows}</div>'
    return drawing.panel(line(heading), side_by_side if rows else "")


def table(heading: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return drawing.panel(line(heading), drawing.table(headers, list(rows)))


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))
