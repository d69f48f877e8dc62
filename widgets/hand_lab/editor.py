"""Choosing the hand and the table: by typing, or by picking from the deck."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from haggis_core import haggis
from haggis_core.haggis import faults, words
from haggis_core.haggis.cards import playable
from widgets.base import Screen, action
from widgets.felt.traits import toggled


def number_cards(table: haggis.Combination | None) -> haggis.Hand:
    """The cards on the table that no hand can hold as well. Everybody has wilds of their own."""
    return table.cards - table.cards.wilds if table else haggis.Hand()


class Editor:
    """Sets the lab's ``cards`` and ``table``, each time inside ``undoable()``."""

    deck = haggis.Hand.deck() + "J Q K"

    def __init__(self, lab: Screen, undoable: Callable[[], AbstractContextManager[None]]) -> None:
        self._lab, self._undoable = lab, undoable
        self.picking = ""  # "hand" or "table", while the deck is laid out
        self.picked = haggis.Hand()  # for the table
        self.ambiguous: tuple[haggis.Combination, ...] = ()
        self.wanted: haggis.Hand | None = None  # while some of it lies on the table

    @property
    def verdict(self) -> haggis.Verdict | None:
        return haggis.explain(self.picked) if self.picked else None

    @property
    def clash(self) -> str:
        """Which cards of the wanted hand lie on the table, as a sentence; empty if none do."""
        wanted = self.wanted or haggis.Hand()
        both = wanted - (wanted - number_cards(self._lab.table))
        verb = "is" if len(both) == 1 else "are"
        return words.sentence(f"{faults.the(both.mask)} {verb} on the table") if both else ""

    @action
    def set_hand(self, cards: str) -> None:
        """Take up these cards, asking first if some of them lie on the table."""
        self.wanted = playable(cards)
        if not self.clash:
            self.take_up(keep_table=True)

    @action
    def take_up(self, keep_table: bool) -> None:
        hand, self.wanted = self.wanted, None
        if hand is not None:
            left_out = number_cards(self._lab.table if keep_table else None)
            with self._undoable():
                self._lab.selected, self._lab.cards = "", hand - left_out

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
    def cancel(self) -> None:
        self.ambiguous, self.wanted = (), None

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
