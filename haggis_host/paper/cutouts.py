"""The kit's pages to cut up: labels, rule cards and colour cards, grouped by envelope."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from haggis_core.haggle import Colour, Deal, Envelope, Rule
from haggis_host.paper.document import GREY, MARGIN, Box, Document

Item = TypeVar("Item")

_CAPTION = 6.0


def labels(page: Document, deal: Deal) -> None:
    """A label for each envelope. It does not say what is inside."""
    page.start("Envelope labels")
    for envelope, box in _tiles(page, deal[:], 3, (page.bottom - MARGIN) / 8):
        inner = box.inset(3.5)
        page.line(page.title, inner._replace(w=inner.w - 14, h=5), 8.5, grey=GREY)
        page.line(str(envelope.number), inner._replace(h=5), 14, True, "R")
        if asked := deal.rules.dealings:
            blanks = "   ".join(f"{name.title()}: ____" for name in asked)
            page.line(blanks, inner._replace(y=inner.y + inner.h - 10, h=4), 8, grey=GREY)
        if envelope.spare or envelope.name == f"Player {envelope.number}":
            page.line(envelope.name, inner._replace(y=inner.y + 6, h=9), 16, True)
            page.line("Name", inner._replace(y=inner.y + inner.h - 4, h=4), 8, grey=GREY)
            page.rule(inner.x + 9, inner.y + inner.h - 0.5, inner.w - 9, 140)
        else:
            page.block(
                envelope.name,
                inner._replace(y=inner.y + 6, h=inner.h - (16 if asked else 6)),
                17,
                True,
            )


def rule_cards(page: Document, deal: Deal) -> None:
    """Each envelope's rule cards, side by side."""
    page.start("Rule cards")
    columns = 3 if len(deal[0].rules) % 3 == 0 else 2
    longest = max(len(rule.text) for rule in deal.rules.rules) * columns
    rows = 6 if longest <= 400 else 5 if longest <= 700 else 4
    height = (page.bottom - MARGIN) / rows - _CAPTION
    for envelope in deal:
        _caption(page, envelope, math.ceil(len(envelope.rules) / columns) * height)
        for number, box in _tiles(page, envelope.rules, columns, height):
            _rule_card(page, deal.rules.rule(number), box)


def _rule_card(page: Document, rule: Rule, box: Box) -> None:
    inner = box.inset(4)
    page.pdf.set_fill_color(30)
    page.pdf.circle(inner.x + 3.6, inner.y + 3.2, 3.6, style="F")
    page.line(str(rule.number), Box(inner.x + 0.8, inner.y, 5.6, 6.4), 10.5, True, "C", 255)
    page.line(rule.title, Box(inner.x + 9.5, inner.y, inner.w - 9.5, 6.4), 11.5, True)
    page.block(rule.text, inner._replace(y=inner.y + 8, h=inner.h - 7), 11.5)


def colour_cards(page: Document, deal: Deal) -> None:
    """Each envelope's cards. Name and symbol tell them apart without colour."""
    page.start("Cards to trade")
    height = ((page.bottom - MARGIN) / 3 - _CAPTION) / 2
    for envelope in deal:
        cards = [c for c in deal.rules.colours for _ in range(envelope.cards[c.name])]
        _caption(page, envelope, math.ceil(len(cards) / 5) * height)
        for colour, box in _tiles(page, cards, 5, height):
            _colour_card(page, colour, box)


def _colour_card(page: Document, colour: Colour, box: Box) -> None:
    inner = box.inset(2.6)
    page.pdf.set_draw_color(colour.hex)
    page.pdf.set_line_width(1.6)
    page.pdf.rect(*inner)
    page.symbol(colour, box.x + box.w / 2 - 8.5, box.y + box.h / 2 - 13, 17)
    page.line(colour.name, Box(inner.x + 2, box.y + box.h / 2 + 6, inner.w - 4, 7), 14, True, "C")


def _caption(page: Document, envelope: Envelope, height: float) -> None:
    """Say whose cards follow, and keep them on one page if they fit on one."""
    if page.y > MARGIN and page.y + _CAPTION + height > page.bottom + 0.01:
        page.new_page()
    strip = page.take(_CAPTION)
    strip = strip._replace(y=strip.y + 1, h=_CAPTION - 1)
    page.line(f"Envelope {envelope.number}", strip, 8.5, True)
    page.line(envelope.name, strip._replace(x=strip.x + 22, w=strip.w - 22), 8.5, grey=GREY)


def _tiles(
    page: Document, items: Sequence[Item], columns: int, height: float
) -> Iterator[tuple[Item, Box]]:
    """A box to cut out for each item, row by row. Neighbours share a cut."""
    for start in range(0, len(items), columns):
        strip = page.take(height)
        width = strip.w / columns
        for index, item in enumerate(items[start : start + columns]):
            box = strip._replace(x=strip.x + index * width, w=width)
            page.cut_line(box)
            yield item, box
