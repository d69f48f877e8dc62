"""Haggis cards to pick from, and nothing else."""

from collections.abc import Mapping
from typing import Any

import traitlets

from haggis_core import haggis
from haggis_core.haggis.cards import Cards
from widgets.base import SameAs, Screen, action
from widgets.felt.traits import CardsTrait, held, toggled
from widgets.hand_lab.link import ORDERS


class CardRow(Screen):
    """A row of cards that lift when pressed. Its ``value`` is the `Hand` that is ``selected``.

    Raises `NotationError` for text that is not cards.

    >>> row = CardRow("7r 8r 9g J", selected="7r J")
    >>> row.value
    Hand('7r J')
    """

    template = "pieces/card_row.html"
    styles = ("felt/felt.css", "pieces/pieces.css")

    cards = CardsTrait(help="The cards on show.")
    selected = CardsTrait(help="The lifted cards. Raises `IllegalMove` for any not on show.")
    order = traitlets.Enum(ORDERS, "rank", help="How they are laid out.")
    disabled = traitlets.Bool(help="Whether they are only to look at.")
    value = SameAs("selected")

    def __init__(self, cards: Cards = "", selected: Cards = "", **keywords: Any) -> None:
        super().__init__(**keywords)
        self.cards, self.selected = cards, selected
        self.refresh()

    def context(self) -> Mapping[str, object]:
        return {"row": self}

    @action
    def _toggle(self, card: str) -> None:
        if not self.disabled:
            self.selected = toggled(self.selected, card)

    @traitlets.validate("selected")
    def _only_cards_on_show(self, proposal: Any) -> haggis.Hand:
        return held(proposal["value"], self.cards)

    @traitlets.observe("cards")
    def _drop_what_has_gone(self, _change: Any) -> None:
        self.selected -= self.selected - self.cards
