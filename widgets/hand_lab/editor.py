"""Choosing the hand and the table: by typing, or by picking from the deck."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from haggis_core import haggis
from haggis_core.haggis import faults, words
from haggis_core.haggis.cards import playable
from widgets.base import Screen, action
from widgets.felt.traits import toggled


class Editor:
    """Sets the lab's ``cards`` and ``table``, each time inside ``undoable()``."""

    deck = haggis.Hand.deck() + "J Q K"

    def __init__(self, lab: Screen, undoable: Callable[[], AbstractContextManager[None]]) -> None:
        self._lab, self._undoable = lab, undoable
        self.picking = ""  # "hand" or "table", while the deck is laid out
        self.picked = haggis.Hand()  # for the table
        self.ambiguous: tuple[haggis.Combination, ...] = ()

    @property
    def verdict(self) -> haggis.Verdict | None:
        return haggis.explain(self.picked) if self.picked else None

    @action
    def set_hand(self, cards: str) -> None:
        hand = playable(cards)
        with self._undoable():
            self._lab.selected, self._lab.cards = "", hand

    @action
    def set_table(self, cards: str = "") -> None:
        """Lay any combination on the table, asking first if it could be several."""
        self.ambiguous = ()
        if cards.strip() and len(options := haggis.offered(cards)) > 1:
            self.ambiguous = options
            return
        play = haggis.combination(cards) if cards.strip() else None
        before = self._lab.cards
        with self._undoable():
            self._lab.table, self.picking = play, ""
        if moved := before - self._lab.cards:
            self._lab.notify(words.sentence(f"{faults.the(moved.mask)} came out of your hand"))

    @action
    def keep_table(self) -> None:
        self.ambiguous = ()

    @action
    def open_deck(self, purpose: str = "") -> None:
        self.picking = purpose if purpose in ("hand", "table") else ""
        self.picked = haggis.Hand()

    @action
    def pick(self, card: str) -> None:
        if self.picking == "table":
            self.picked = playable(toggled(self.picked, card))
        else:
            self.set_hand(str(toggled(self._lab.cards, card)))
