"""What is on the lab's table: its analysis, the changes that a person makes, and undo."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from itertools import product

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import Analysis, Hand, RuleSet, dealings
from haggis_core.haggle.hands import HandLike
from widgets.base import Screen, action
from widgets.base.idle import Idle
from widgets.haggle_lab import view
from widgets.haggle_lab.holding import analysed
from widgets.haggle_lab.state import LabState, carried_over, first_seats, read_hand, read_rivals

_UNDO_DEPTH = 100


class LabTable:
    """Reads and sets the lab's ``rules``, ``hand``, ``rivals`` and ``seed`` as one state."""

    def __init__(self, lab: Screen, prepare: Callable[[LabState], object]) -> None:
        """After + or −, ``prepare`` is given the states that the next such press could lead to."""
        self._lab, self._prepare, self._idle = lab, prepare, Idle()
        self.history: list[LabState] = []
        self.news: dict[LabState, list[str]] = {}  # of the last change, by the state it led to
        self._seats: tuple[int, ...] = ()
        self._switched: dict[LabState, LabState] = {}  # the same for where a run of switches began

    @property
    def rules(self) -> RuleSet:
        rules: RuleSet = self._lab.rules
        return rules

    @property
    def state(self) -> LabState:
        lab, rivals = self._lab, self._lab.rivals
        seats = self._seats if len(self._seats) == len(rivals) else first_seats(rivals)
        return LabState(lab.rules, lab.hand, rivals, lab.seed, seats)

    @property
    def analysis(self) -> Analysis:
        return analysed(self.state)

    def lay_out(self, state: LabState) -> None:
        self._seats = state.seats
        for name in ("rules", "hand", "rivals", "seed"):
            if getattr(self._lab, name) is not (value := getattr(state, name)):
                setattr(self._lab, name, value)

    def change(self, state: LabState) -> None:
        """Lay out a state on the person's behalf, so that it can be undone."""
        before, seen = self.state, self.analysis
        if state != before:
            self.lay_out(state)
            self.history = [*self.history[-_UNDO_DEPTH:], before]
            self.news = {self.state: view.news(seen, self.analysis)}

    def seat(self, rivals: Mapping[int, HandLike]) -> None:
        """Change the rivals, given by their numbers."""
        seats = tuple(sorted(rivals))
        hands = read_rivals([rivals[seat] for seat in seats], self.rules)
        self.change(self.state._replace(rivals=hands, seats=seats))

    def play_by(self, rules: RuleSet) -> None:
        """Change the rules. Piles that one set has no colour for return with the next."""
        now = self.state
        first = self._switched.get(now, now)
        hand, *rivals = (carried_over(each, rules) for each in (first.hand, *first.rivals))
        self.change(now._replace(rules=rules, hand=hand, rivals=tuple(rivals)))
        self._switched = {self.state: first}

    def dealt(self, hands: int) -> list[Hand]:
        envelopes = haggle.deal(hands + 7, secrets.randbelow(10**9), self._lab.rules)
        return [envelope.cards for envelope in envelopes[:hands]]

    def stepped(self, hand: Hand, colour: str, step: int) -> Hand:
        found = self.rules.colour(colour)
        if step < 0 and not hand[found.name]:
            raise Refusal(f"There is no {found.one} to remove.")
        return hand.add(colour, step)

    @action
    def step(self, colour: str, step: int) -> None:
        self._hold(self.stepped(self._lab.hand, colour, step))
        self._idle.start(map(self._prepare, _one_card_away(self.state, (colour, step))))

    @action
    def set_hand(self, cards: str) -> None:
        self._hold(cards)

    @action
    def deal(self) -> None:
        self._hold(self.dealt(1)[0])

    @action
    def cut_again(self) -> None:
        self.change(self.state._replace(seed=self._lab.seed + 1))

    @action
    def undo(self) -> None:
        if self.history:
            self.lay_out(self.history.pop())

    @action
    def step_dealing(self, name: str, step: int) -> None:
        """One trade or partner more, or fewer. The other number follows where it has to."""
        now = dict(dealings.filled(self._lab.hand.dealings, dealings.NAMES))
        number = max(now.get(name, 0) + step, 0)
        if name == "trades":
            now = {"trades": number, "partners": min(max(now["partners"], 1), number)}
        else:
            now = {"trades": max(now["trades"], number) if number else 0, "partners": number}
        self._hold(self._lab.hand.stating(**now))

    def _hold(self, cards: HandLike) -> None:
        """The trades and partners stay as they were, unless the cards come with their own."""
        hand = read_hand(cards, self.rules)
        hand = hand if hand.dealings else hand.stating(**dict(self._lab.hand.dealings))
        self.change(self.state._replace(hand=hand))


def _one_card_away(now: LabState, last: tuple[str, int]) -> Iterator[LabState]:
    """The last press again is the likeliest, so it comes first."""
    presses = dict.fromkeys([last, *product(now.rules.colours.names, (1, -1))])
    for colour, step in presses:
        if now.hand[colour] + step >= 0:
            yield now._replace(hand=now.hand.add(colour, step))
