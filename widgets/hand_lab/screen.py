"""Pick cards, and see what they form, what they beat and why."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import traitlets

from haggis_core import IllegalMove, haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import faults, words
from haggis_core.haggis.cards import Cards, playable
from haggis_core.haggis.combinations import PlayLike
from widgets.base import Screen, action
from widgets.felt import HandTrait, PlayTrait, toggled
from widgets.hand_lab.shelves import KINDS, ladder, shelves

ORDERS = ("rank", "suit", "grid")
_FIRST_DEAL = 6  # holds a rainbow bomb, which newcomers tend to miss
_PAGE = 8
_UNDO_LIMIT = 200


class HandLab(Screen):
    """A hand to click on, with a verdict, a table to beat, the bomb ladder and every play.

    ``cards``, ``selected`` and ``table`` can be read, or set with text.

    >>> lab = HandLab("7r 8r J 9g", table="4b 5b 6b")
    >>> lab.selected = "7r 8r J"
    >>> lab.verdict.ok
    True
    >>> lab.play()
    >>> lab.cards, lab.table.name
    (Hand('9g'), 'run of three, 7 to 9')
    """

    template = "hand_lab/lab.html"
    styles = ("felt/felt.css", "hand_lab/lab.css")
    route = "hands"
    cards = HandTrait()
    selected = HandTrait()
    table = PlayTrait()
    order = traitlets.Enum(ORDERS, default_value="rank")
    players = traitlets.Enum((2, 3), default_value=2)

    def __init__(
        self,
        cards: Cards | None = None,
        *,
        selected: Cards = "",
        table: PlayLike | None = None,
        order: str = "rank",
        players: int = 2,
        routed: bool = False,
    ) -> None:
        super().__init__(routed=routed)
        self._past: list[tuple[haggis.Hand, haggis.Hand, haggis.Combination | None]] = []
        self._picking = ""  # "hand" or "table", while the deck is laid out
        self._summons = 0  # counts the changes that should bring the felt into sight
        self._picked = haggis.Hand()  # for the table
        self._ambiguous: tuple[haggis.Combination, ...] = ()
        self._kind, self._page, self._wilds = "Sets", 0, True
        self.players, self.order = players, order
        self.cards = haggis.Round.deal(players, _FIRST_DEAL).hands[0] if cards is None else cards
        self.table = table
        self.selected = selected
        self.refresh()

    @property
    def verdict(self) -> haggis.Verdict:
        """What the selected cards form, and whether they beat the table."""
        return haggis.explain(self.selected, self.table)

    @property
    def readings(self) -> tuple[haggis.Combination, ...]:
        """Everything that the selected cards can be played as, whatever is on the table."""
        return haggis.readings(self.selected)

    @property
    def plays(self) -> tuple[haggis.Combination, ...]:
        """The plays in the hand that beat the table."""
        return self.cards.plays(self.table)

    @action
    def deal(self, seed: int | None = None) -> None:
        """Deal a new hand and clear the table. The same seed always gives the same hand."""
        dealt = haggis.Round.deal(self.players, secrets.randbits(32) if seed is None else seed)
        with self._undoable():
            self.selected, self.table, self.cards = "", None, dealt.hands[0]

    @action
    def play(self, move: str = "") -> None:
        """Move the selected cards, or the cards named, from the hand to the table."""
        play = haggis.combination(move or self.selected, self.table)
        self._check_held(play.cards)
        with self._undoable():
            self.cards -= play.cards
            self.selected, self.table = "", play

    @action
    def undo(self) -> None:
        """Take back the last play, deal or change of cards."""
        if self._past:
            self.cards, selected, self.table = self._past.pop()
            self.selected = selected

    @action
    def toggle(self, card: str) -> None:
        self.selected = toggled(self.selected, card)

    @action
    def select(self, cards: str = "") -> None:
        self.selected, self._picking = cards, ""
        self._summons += 1

    @action
    def sort(self, order: str) -> None:
        if order not in ORDERS:
            raise Refusal(f"A hand is sorted by rank, suit or grid, not “{order[:30]}”.")
        self.order = order

    @action
    def seat(self, players: int) -> None:
        haggis.Hand.deck(players)
        self.players = players

    @action
    def set_hand(self, cards: str) -> None:
        hand = playable(cards)
        with self._undoable():
            self.selected, self.cards = "", hand

    @action
    def set_table(self, cards: str = "") -> None:
        """Lay any combination on the table, asking first if it could be several."""
        self._ambiguous = ()
        if cards.strip() and len(options := haggis.offered(cards)) > 1:
            self._ambiguous = options
            return
        play = haggis.combination(cards) if cards.strip() else None
        before = self.cards
        with self._undoable():
            self.table, self._picking = play, ""
        if moved := before - self.cards:
            self.notify(words.sentence(f"{faults.the(moved.mask)} came out of your hand"))

    @action
    def keep_table(self) -> None:
        self._ambiguous = ()

    @action
    def open_deck(self, purpose: str = "") -> None:
        self._picking = purpose if purpose in ("hand", "table") else ""
        self._picked = haggis.Hand()

    @action
    def pick(self, card: str) -> None:
        if self._picking == "table":
            self._picked = playable(toggled(self._picked, card))
        else:
            self.set_hand(str(toggled(self.cards, card)))

    @action
    def browse(self, kind: str, page: int = 0) -> None:
        if kind in KINDS:
            self._kind, self._page = kind, page

    @action
    def use_wilds(self, value: bool) -> None:
        self._wilds, self._page = value, 0

    def context(self) -> Mapping[str, object]:
        return {
            "cards": self.cards,
            "selected": self.selected,
            "table": self.table,
            "order": self.order,
            "players": self.players,
            "verdict": self.verdict if self.selected else None,
            "readings": self.readings,
            "to_beat": faults.what_beats(self.table.key) if self.table else "",
            "can_undo": bool(self._past),
            "ladder": ladder(self.cards, self.players),
            "ambiguous": self._ambiguous,
            "summons": self._summons,
            "picking": self._picking,
            "picked": self._picked,
            "picked_verdict": haggis.explain(self._picked) if self._picked else None,
            "deck": haggis.Hand.deck() + "J Q K" if self._picking else None,
            **self._browser(),
        }

    def address(self) -> Mapping[str, str]:
        params = {
            "selected": str(self.selected),
            "table": _shortest(self.table) if self.table else "",
            "sort": self.order,
            "players": str(self.players),
        }
        changed = {key: value for key, value in params.items() if value not in ("", "rank", "2")}
        return {"cards": str(self.cards), **changed}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if not params or params == self.address():
            return
        hand = playable(params.get("cards", self.cards))
        self.seat(3 if params.get("players") == "3" else 2)
        self.selected, self.table, self.cards, self._picking = "", None, hand, ""
        if params.get("table"):
            self.set_table(params["table"])
        self._past.clear()
        self.selected = params.get("selected", "")
        self.sort(params.get("sort", "rank"))

    def _browser(self) -> Mapping[str, object]:
        found = shelves(self.cards, self.table, self._wilds)
        kind = next((kind for kind in (self._kind, *KINDS) if found[kind]), self._kind)
        pages = max(1, -(-len(found[kind]) // _PAGE))
        page = self._page % pages
        return {
            "counts": {name: len(plays) for name, plays in found.items()},
            "kind": kind,
            "page": page,
            "pages": pages,
            "shelf": found[kind][page * _PAGE : (page + 1) * _PAGE],
            "wilds": self._wilds,
        }

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        before = (self.cards, self.selected, self.table)
        yield
        if (self.cards, self.selected, self.table) != before:
            self._past = [*self._past[-_UNDO_LIMIT:], before]
            self._page = 0
            self._summons += not self._picking

    def _check_held(self, cards: haggis.Hand) -> None:
        if absent := cards - self.cards:
            raise IllegalMove(f"The hand does not hold {faults.the(absent.mask)}.")

    @traitlets.validate("selected")
    def _only_held_cards(self, proposal: Any) -> haggis.Hand:
        selected: haggis.Hand = proposal["value"]
        self._check_held(selected)
        return selected

    @traitlets.observe("cards", "table")
    def _one_of_each_card(self, change: Any) -> None:
        """A number card is in the hand or on the table, whichever it was put in last."""
        self.selected -= self.selected - self.cards
        laid = self.table.cards - self.table.cards.wilds if self.table else haggis.Hand()
        if change["name"] == "table":
            self.cards -= laid
        elif self.cards - laid != self.cards:
            self.table = None


def _shortest(play: haggis.Combination) -> str:
    """A play's notation, without its reading where the cards alone mean it."""
    return str(play.cards if haggis.offered(play.cards) == (play,) else play)
