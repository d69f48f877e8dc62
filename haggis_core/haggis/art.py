"""Haggis cards as SVG. Each suit has a shape as well as a colour, and pips show points."""

from functools import lru_cache

from haggis_core.drawing import svg_card
from haggis_core.haggis import bits, notation

_PAPER, _VELVET, _GOLD = "#fffdf6", "#3d2566", "#f6cf63"
_STAR = "M0-10 3-3.6 10-3 4.6 2 6.4 9 0 5.2-6.4 9-4.6 2-10-3-3-3.6Z"
_CLUB = "M1 4 3.5 10h-7L-1 4A4.7 4.7 0 1 1-3.8-2.4 4.7 4.7 0 1 1 3.8-2.4 4.7 4.7 0 1 1 1 4Z"
_CROWN = "M-9 7-10-5-4.5 0 0-8 4.5 0 10-5 9 7Z"

#: Suit letter to its name, its ink and its outline in a box from -10 to 10.
_SUITS = {
    "r": ("red", "#c5202e", "M0 9.5C-18-2-7-15 0-5 7-15 18-2 0 9.5Z"),
    "o": ("orange", "#dd6100", "M0-10Q3-4 8 0 3 4 0 10-3 4-8 0-3-4 0-10Z"),
    "y": ("yellow", "#a88400", _STAR),
    "g": ("green", "#1a7f3c", _CLUB),
    "b": ("blue", "#1b57c2", "M0-10C18 2 7 10 1 4L3.5 10h-7L-1 4C-7 10-18 2 0-10Z"),
}
_WILDS = {"J": "jack", "Q": "queen", "K": "king"}


@lru_cache(maxsize=512)
def face(card: str, stands_for: str = "") -> str:
    """Draw a card given in plain notation. A wild may show the card or rank it stands for."""
    if card in _WILDS:
        return _wild(card, stands_for)
    rank, (suit, ink, outline) = card[:-1], _SUITS[card[-1]]
    return svg_card(
        f"{suit} {rank}",
        _PAPER,
        _text(rank, 17 if len(rank) == 2 else 13, 25, 23, ink),
        _shape(outline, ink, 32, 50, 1.75),
        _pips(card, "#4a4238"),
    )


def suit_symbol(letter: str) -> str:
    """A suit's shape alone, one line high."""
    name, ink, outline = _SUITS[letter]
    return (
        f'<svg viewBox="-13 -13 26 26" width="1.3em" height="1.3em" role="img" aria-label="{name}">'
        f'<circle r="13" fill="{_PAPER}"/>{_shape(outline, ink, 0, 0, 0.9)}</svg>'
    )


def back() -> str:
    """A card lying face down."""
    return svg_card(
        "face-down card",
        _PAPER,
        '<rect x="4" y="4" width="52" height="76" rx="3" fill="#8c2433"/>',
        '<path d="M18 4v76M42 4v76M4 22h52M4 42h52M4 62h52" stroke="#1d2b4a88" stroke-width="8"/>',
        f'<path d="M30 4v76M4 32h52M4 52h52" stroke="{_GOLD}" stroke-width=".7"/>',
    )


def _wild(card: str, stands_for: str) -> str:
    label = f"wild {_WILDS[card]}"
    middle = _shape(_CROWN, _GOLD, 31, 50, 1.6)
    if stands_for and stands_for != card:
        suited = stands_for[-1] in _SUITS
        rank = stands_for[:-1] if suited else stands_for
        suit, ink, outline = _SUITS[stands_for[-1]] if suited else ("", "#2a2333", "")
        label += f" as {suit} {rank}" if suited else f" as {rank}"
        middle = f'<rect x="4" y="35" width="52" height="31" rx="5" fill="{_PAPER}"/>'
        middle += _text(rank, 19 if suited else 30, 58, 20, ink)
        middle += _shape(outline, ink, 44, 50.5, 0.95) if suited else ""
    return svg_card(label, _VELVET, _text(card, 14, 25, 23, _GOLD), middle, _pips(card, _GOLD))


def _text(text: str, x: float, y: float, size: int, ink: str) -> str:
    tight = ' letter-spacing="-2.5"' if len(text) > 1 else ""
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{ink}"{tight}>{text}</text>'


def _shape(outline: str, ink: str, x: float, y: float, scale: float) -> str:
    return f'<path d="{outline}" fill="{ink}" transform="translate({x} {y})scale({scale})"/>'


def _pips(card: str, ink: str) -> str:
    points = bits.points(notation.parse(card))
    return "".join(
        f'<circle cx="{9 + 7 * pip}" cy="75.5" r="2.5" fill="{ink}"/>' for pip in range(points)
    )
