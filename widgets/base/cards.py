"""The cards of both games as pieces of a page."""

from functools import lru_cache

from markupsafe import Markup

from haggis_core.haggis import art as haggis_art
from haggis_core.haggle import art as haggle_art

_kept = lru_cache(maxsize=512)  # a redraw asks for the same cards as the last one


@_kept
def card(card: object, stands_for: object = "", slide: str = "") -> Markup:
    """A Haggis card to look at. Cards with the same ``slide`` name glide between redraws."""
    face = Markup(haggis_art.face(str(card), str(stands_for or "")))
    return Markup('<span class="hg-card"{}>{}</span>').format(_slide(slide), face)


@_kept
def card_button(
    card: object, on: Markup, pressed: bool = False, slide: str = "", classes: str = ""
) -> Markup:
    """A Haggis card that lifts when pressed, and calls the action in ``on``."""
    return Markup(
        '<button type="button" class="hg-card {}" data-card="{}" aria-pressed="{}" '
        "data-toggle {}{}>{}</button>"
    ).format(
        classes, card, str(pressed).lower(), on, _slide(slide), Markup(haggis_art.face(str(card)))
    )


def card_back() -> Markup:
    """A card lying face down."""
    return Markup('<span class="hg-card" aria-hidden="true">{}</span>').format(
        Markup(haggis_art.back())
    )


def suit(letter: str) -> Markup:
    """A Haggis suit's shape."""
    return Markup(haggis_art.suit_symbol(letter))


@_kept
def colour_card(name: str, colour: str, symbol: str, slide: str = "") -> Markup:
    """A Haggle card."""
    face = Markup(haggle_art.face(name, colour, symbol))
    return Markup('<span class="hg-card"{}>{}</span>').format(_slide(slide), face)


def _slide(name: str) -> Markup:
    return Markup(' data-slide="{0}" data-key="{0}"').format(name) if name else Markup()
