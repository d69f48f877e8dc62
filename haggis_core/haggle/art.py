"""Haggle cards as SVG. Each colour has a symbol, so that colour never carries meaning alone."""

import math
from functools import lru_cache
from html import escape

from haggis_core.drawing import svg_card

Outline = tuple[tuple[float, float], ...]


def _arc(x: float, y: float, radius: float, start: int, end: int, steps: int) -> Outline:
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return tuple(
        (round(x + radius * math.cos(angle), 1), round(y + radius * math.sin(angle), 1))
        for angle in angles
    )


def _star() -> Outline:
    tips, notches = _arc(50, 55, 52, -90, 198, 4), _arc(50, 55, 22, -54, 234, 4)
    return tuple(point for pair in zip(tips, notches, strict=True) for point in pair)


def _cross() -> Outline:
    half = ((34, 4), (66, 4), (66, 34), (96, 34), (96, 66), (66, 66))
    return half + tuple((100 - x, 100 - y) for x, y in half)


#: Each symbol as a polygon in a 100 by 100 box, with y running down.
SYMBOLS: dict[str, Outline] = {
    "circle": _arc(50, 50, 45, 0, 345, 23),
    "triangle": ((50, 6), (98, 90), (2, 90)),
    "square": ((10, 10), (90, 10), (90, 90), (10, 90)),
    "diamond": ((50, 0), (90, 50), (50, 100), (10, 50)),
    "star": _star(),
    "heart": (*_arc(28, 33, 24, 135, 335, 9), *_arc(72, 33, 24, 205, 405, 9), (50, 93)),
    "hexagon": _arc(50, 50, 48, 0, 300, 5),
    "cross": _cross(),
    "moon": _arc(55, 50, 46, 60, 300, 14) + _arc(84, 50, 40, 262, 98, 10),
    "drop": ((50, 2), *_arc(50, 64, 33, -32, 212, 14)),
    "bolt": ((62, 0), (14, 58), (44, 58), (34, 100), (86, 38), (54, 38)),
    "crown": ((4, 18), (30, 48), (50, 10), (70, 48), (96, 18), (86, 86), (14, 86)),
    "arrow": ((50, 2), (94, 52), (66, 52), (66, 96), (34, 96), (34, 52), (6, 52)),
    "hourglass": ((14, 4), (86, 4), (57, 50), (86, 96), (14, 96), (43, 50)),
    "flag": ((14, 4), (94, 4), (72, 32), (94, 60), (28, 60), (28, 98), (14, 98)),
    "arch": (
        *_arc(50, 52, 46, 180, 360, 12),
        (96, 92),
        (68, 92),
        *_arc(50, 54, 18, 360, 180, 8),
        (32, 92),
        (4, 92),
    ),
}


def ink_on(colour: str) -> str:
    """Black or white, whichever contrasts more with a ``#rrggbb`` colour."""
    red, green, blue = ((int(colour[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"


@lru_cache(maxsize=128)
def face(name: str, colour: str, symbol: str) -> str:
    """Draw a card of one colour, with its symbol and its name."""
    ink = ink_on(colour)
    points = " ".join(f"{x:g},{y:g}" for x, y in SYMBOLS[symbol])
    first, _, last = name.rpartition(" ")
    lines = (
        _label(first, 63, 11, ink) + _label(last, 75, 11, ink)
        if first
        else _label(name, 70, 12, ink)
    )
    return svg_card(
        name,
        colour,
        f'<rect x="4" y="4" width="52" height="76" rx="3" fill="none" stroke="{ink}33"/>',
        f'<polygon points="{points}" fill="{ink}dd" transform="translate(13 16)scale(.34)"/>',
        lines,
    )


def _label(text: str, y: int, size: int, ink: str) -> str:
    fit = ' textLength="50" lengthAdjust="spacingAndGlyphs"' if len(text) > 6 else ""
    return f'<text x="30" y="{y}" font-size="{size}" fill="{ink}"{fit}>{escape(text)}</text>'
