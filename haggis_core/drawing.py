"""Pieces of self-contained HTML with which objects draw themselves in a notebook."""

from collections.abc import Iterable
from html import escape

_CELL = "padding:3px 10px;text-align:left"


def row(faces: Iterable[str], caption: str = "") -> str:
    """SVG cards side by side, under a caption given as plain text."""
    cards = "".join(f'<span style="width:52px;line-height:0">{face}</span>' for face in faces)
    title = f'<div style="margin-bottom:4px">{escape(caption)}</div>' if caption else ""
    return f'<div>{title}<div style="display:flex;flex-wrap:wrap;gap:4px">{cards}</div></div>'


def panel(*html: str) -> str:
    """Stack pieces of HTML on a patch of green felt."""
    return (
        '<div style="display:inline-grid;gap:12px;padding:14px;border-radius:14px;'
        'background:#17553f;color:#fff;font:14px/1.4 system-ui,sans-serif">'
        f"{''.join(html)}</div>"
    )


def table(headers: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table in which every cell is plain text."""
    head = "".join(f'<th style="{_CELL}">{escape(str(cell))}</th>' for cell in headers)
    body = "".join(
        '<tr style="background:none;border-top:1px solid #8886">'
        + "".join(f'<td style="{_CELL}">{escape(str(cell))}</td>' for cell in cells)
        + "</tr>"
        for cells in rows
    )
    return (
        '<table style="border-collapse:collapse;color:inherit;font-size:14px;margin:0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def svg_card(label: str, fill: str, *parts: str) -> str:
    """A card, 60 by 84 units, that fills the width of whatever holds it."""
    return (
        f'<svg viewBox="0 0 60 84" width="100%" role="img" aria-label="{escape(label)}" '
        'font-family="system-ui,sans-serif" font-weight="800" text-anchor="middle">'
        f'<rect x=".5" y=".5" width="59" height="83" rx="6" fill="{escape(fill)}" stroke="#0004"/>'
        f"{''.join(parts)}</svg>"
    )
