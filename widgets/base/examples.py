"""Draws the cards that a clause quotes."""

from markupsafe import Markup

from haggis_core import haggis, haggle
from widgets.base.cards import card, colour_card


def draw(notation: str, game: str) -> Markup:
    """Haggis cards, with an optional ``= reading``, or a Haggle hand."""
    if game == "haggle":
        hand = haggle.ORIGINAL.hand(notation)
        faces = [
            colour_card(colour.name, colour.hex, colour.symbol)
            for colour in sorted(haggle.ORIGINAL.colours, key=lambda each: -hand[each.name])
            for _ in range(hand[colour.name])
        ]
    elif "=" in notation:
        faces = [card(*place) for place in haggis.combination(notation).layout]
    else:
        faces = [card(each) for each in haggis.Hand(notation)]
    return Markup('<span class="hg-cards">{}</span>').format(Markup().join(faces))
