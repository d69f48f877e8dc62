"""The parts of a report, and how they are drawn. Charts are plain HTML, so they show anywhere."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from haggis_core.figures import GAIN, LOSS

_ROW = "display:grid;grid-template-columns:5fr 4fr 4em;gap:.5em;align-items:center"
_EDGE = "border:1px solid #8886;border-radius:.7em;padding:.7em .9em;min-width:0"


class Bar(NamedTuple):
    """One row of a chart. ``text`` is the ``size`` as people read it."""

    label: str
    size: float
    text: str
    alarming: bool = False


class Section(NamedTuple):
    """A heading, some sentences, and a chart whose longest bar may reach ``scale``."""

    title: str
    lines: tuple[str, ...] = ()
    bars: tuple[Bar, ...] = ()
    scale: float = 1.0
    wide: bool = False
    alarming: bool = False

    @property
    def bar_lines(self) -> list[str]:
        """The chart as text."""
        width = max((len(bar.text) for bar in self.bars), default=0)
        return [f"{bar.text:>{width}}  {bar.label}" for bar in self.bars]


def page(heading: str, sections: Iterable[Section]) -> str:
    """A whole report, in the colours of whatever holds it."""
    columns = "grid-template-columns:repeat(auto-fill,minmax(min(24em,100%),1fr))"
    return (
        f'<div style="display:grid;{columns};gap:.7em;font:14px/1.4 system-ui,sans-serif">'
        f'<p style="grid-column:1/-1;margin:0;font-size:1.25em"><b>{escape(heading)}</b></p>'
        f"{''.join(map(_section, sections))}</div>"
    )


def _section(section: Section) -> str:
    edge = f";border:2px solid {LOSS}" * section.alarming
    whole = ";grid-column:1/-1" * section.wide
    lines = "".join(f'<p style="margin:.3em 0">{escape(line)}</p>' for line in section.lines)
    title = f'<p style="margin:0;font-size:1.05em"><b>{escape(section.title)}</b></p>'
    return f'<div style="{_EDGE}{edge}{whole}">{title}{lines}{"".join(_bars(section))}</div>'


def _bars(section: Section) -> Iterator[str]:
    for bar in section.bars:
        width = 100 * min(abs(bar.size) / section.scale, 1)
        paint = LOSS if bar.alarming or bar.size < 0 else GAIN
        yield (
            f'<div style="{_ROW};margin-top:.25em;line-height:1.15">'
            f'<span style="overflow-wrap:anywhere">{escape(bar.label)}</span>'
            f'<span aria-hidden="true" style="background:#8882;border-radius:.2em">'
            f'<span style="display:block;height:1.1em;width:{width:.0f}%;border-radius:.2em;'
            f'background:{paint}"></span></span>'
            f'<b style="text-align:right;white-space:nowrap">{escape(bar.text)}</b></div>'
        )
