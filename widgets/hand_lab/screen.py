"""Pick cards, and see what they form, what they beat and why."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import traitlets

from haggis_core import IllegalMove, haggis
from haggis_core.haggis.cards import Cards, PlayLike
from haggis_core.haggis.combinations import options_text
from widgets.base import Panels, SameAs, Screen, action, redraws, result
from widgets.felt.traits import HandTrait, PlayTrait, held, toggled
from widgets.hand_lab.editor import Editor, number_cards
from widgets.hand_lab.link import ORDERS, checked_order, checked_players, read_link
from widgets.hand_lab.plays import PlayList, ladder

_FIRST_DEAL = 6  # holds a rainbow bomb, which newcomers tend to miss
_UNDO_LIMIT = 200


class HandLab(Screen):
    """A hand to click on, with a verdict, a table to beat, the bomb ladder and every play.

    ``cards``, ``selected`` and ``table`` can be read, or set with text. Text that is not cards
    raises `NotationError`, and a trait raises `TraitError` for a value of the wrong kind.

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
    cards = HandTrait(help="The hand: at most 17 cards.")
    selected = HandTrait(help="The lifted cards. Raises `IllegalMove` for any that are not held.")
    table = PlayTrait(help="The play to beat. Raises `IllegalMove` for cards that form none.")
    order = traitlets.Enum(ORDERS, "rank", help="How the hand is laid out.")
    players = traitlets.Enum((2, 3), 2, help="Whose deck is used for deals and odds.")
    value = SameAs("selected")
    panels = Panels("readings", "plays", "entry", "bombs")

    def __init__(
        self,
        cards: Cards | None = None,
        *,
        selected: Cards = "",
        table: PlayLike | None = None,
        order: str = "rank",
        players: int = 2,
        routed: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__(routed=routed, **keywords)
        self._past: list[tuple[haggis.Hand, haggis.Hand, haggis.Combination | None]] = []
        self._scrolls = 0  # counts the changes that should bring the felt into sight
        self._editor = self.add_part("editor", Editor(self, self._undoable))
        self._play_list = self.add_part("plays", PlayList())
        self.players, self.order = players, order
        self.cards = haggis.Round.deal(players, _FIRST_DEAL).hands[0] if cards is None else cards
        self.table = table
        self.selected = selected
        self.refresh()

    @result
    def verdict(self) -> haggis.Verdict:
        """What the selected cards form, and whether they beat the table."""
        return haggis.explain(self.selected, self.table, self.cards)

    @result
    def readings(self) -> tuple[haggis.Combination, ...]:
        """Everything that the selected cards can be played as, whatever is on the table."""
        return haggis.readings(self.selected)

    @result
    def plays(self) -> tuple[haggis.Combination, ...]:
        """The plays in the hand that beat the table."""
        return self.cards.plays(self.table)

    @action
    @redraws
    def deal(self, seed: int | None = None) -> None:
        """Deal a new hand and clear the table. The same seed always gives the same hand."""
        dealt = haggis.Round.deal(self.players, secrets.randbits(32) if seed is None else seed)
        with self._undoable():
            self.selected, self.table, self.cards = "", None, dealt.hands[0]

    @action
    @redraws
    def play(self, move: str = "") -> None:
        """Move the selected cards, or the cards named, from the hand to the table.

        Raises `NotationError`, `IllegalMove` or `AmbiguousMove`.
        """
        verdict = haggis.explain(move or self.selected, self.table, self.cards)
        if not verdict:
            raise IllegalMove(verdict.reason, verdict.clause)
        play = haggis.combination(move or self.selected, self.table)
        with self._undoable():
            self.cards -= play.cards
            self.selected, self.table = "", play

    @action
    @redraws
    def undo(self) -> None:
        """Take back the last play, deal or change of cards."""
        if self._past:
            self.cards, selected, self.table = self._past.pop()
            self.selected = selected

    @action
    def _toggle(self, card: str) -> None:
        self.selected = toggled(self.selected, card)

    @action
    def _select(self, cards: str = "") -> None:
        self.selected, self._editor.picking = cards, ""
        self._scrolls += 1

    @action
    def _sort(self, order: str) -> None:
        self.order = checked_order(order)

    @action
    def _set_players(self, players: int) -> None:
        self.players = checked_players(players)

    def context(self) -> Mapping[str, object]:
        return {
            "lab": self,
            "editor": self._editor,
            "to_beat": options_text(self.cards, self.table) if self.table else "",
            "can_undo": bool(self._past),
            "ladder": ladder(self.cards, self.players),
            "scrolls": self._scrolls,
            **self._play_list.context(self.cards, self.table),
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
        link = read_link(params, self.cards)
        self._editor.cancel()
        self.selected, self.table, self.cards, self._editor.picking = "", None, link.cards, ""
        self.order, self.players = link.order, link.players
        self._editor.set_table(link.table)
        self._past.clear()
        self.selected = link.selected - (link.selected - self.cards)

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        before = (self.cards, self.selected, self.table)
        yield
        if (self.cards, self.selected, self.table) != before:
            self._past = [*self._past[-_UNDO_LIMIT:], before]
            self._play_list.page = 0
            self._scrolls += not self._editor.picking

    @traitlets.validate("selected")
    def _only_held_cards(self, proposal: Any) -> haggis.Hand:
        return held(proposal["value"], self.cards)

    @traitlets.observe("cards", "table")
    def _one_of_each_card(self, change: Any) -> None:
        """A number card is in the hand or on the table, whichever it was put in last."""
        self.selected -= self.selected - self.cards
        laid = number_cards(self.table)
        if change["name"] == "table":
            self.cards -= laid
        elif self.cards - laid != self.cards:
            self.table = None


def _shortest(play: haggis.Combination) -> str:
    """A play's notation, without its reading where the cards alone mean it."""
    return str(play.cards if haggis.offered(play.cards) == (play,) else play)
