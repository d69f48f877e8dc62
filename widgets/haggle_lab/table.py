"""What is on the lab's table: its analysis, the changes that a person makes, and undo."""

import secrets
from functools import lru_cache

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import Analysis, Hand
from widgets.base import Screen, action
from widgets.haggle_lab import view
from widgets.haggle_lab.state import LabState

_UNDO_DEPTH = 100


class LabTable:
    """Reads and sets the lab's ``rules``, ``hand``, ``rivals`` and ``seed`` as one state."""

    def __init__(self, lab: Screen) -> None:
        self._lab = lab
        self.history: list[LabState] = []
        self.news: dict[LabState, str] = {}  # of the last change, by the state that it led to
        self._analyse = lru_cache(maxsize=1)(haggle.analyse)

    @property
    def state(self) -> LabState:
        return LabState(self._lab.rules, self._lab.hand, self._lab.rivals, self._lab.seed)

    @property
    def analysis(self) -> Analysis:
        return self._analyse(self._lab.hand, self._lab.rivals, self._lab.rules, self._lab.seed)

    def lay_out(self, state: LabState) -> None:
        self._lab.rules, self._lab.hand, self._lab.rivals, self._lab.seed = state

    def change(self, trait: str, value: object) -> None:
        """Set a trait on the person's behalf, so that it can be undone."""
        before, seen = self.state, self.analysis
        setattr(self._lab, trait, value)
        if self.state != before:
            self.history = [*self.history[-_UNDO_DEPTH:], before]
            self.news = {self.state: view.news(seen, self.analysis)}

    def dealt(self, hands: int) -> list[Hand]:
        envelopes = haggle.deal(hands + 7, secrets.randbelow(10**9), self._lab.rules)
        return [envelope.cards for envelope in envelopes[:hands]]

    def stepped(self, hand: Hand, colour: str, step: int) -> Hand:
        found = self.state.rules.colour(colour)
        if step < 0 and not hand[found.name]:
            raise Refusal(f"There is no {found.one} to remove.")
        return hand.add(colour, step)

    @action
    def step(self, colour: str, step: int) -> None:
        self.change("hand", self.stepped(self._lab.hand, colour, step))

    @action
    def set_hand(self, cards: str) -> None:
        self.change("hand", cards)

    @action
    def deal(self) -> None:
        self.change("hand", self.dealt(1)[0])

    @action
    def cut_again(self) -> None:
        self.change("seed", self._lab.seed + 1)

    @action
    def undo(self) -> None:
        if self.history:
            self.lay_out(self.history.pop())
