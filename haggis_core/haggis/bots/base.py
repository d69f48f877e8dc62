"""What every bot is, and the small habits that ours share."""

import random
from abc import ABC, abstractmethod

from haggis_core.haggis.cards import Move, PlayLike
from haggis_core.haggis.public import table_of
from haggis_core.haggis.round import View
from haggis_core.haggis.scoring import PER_CARD


class Bot(ABC):
    """A player that sees only its own seat's view. Write `choose`; `bet` is optional.

    >>> class Hasty(Bot):
    ...     def choose(self, view):
    ...         return max(view.legal_moves(), key=lambda move: len(move.cards))
    >>> Hasty().name
    'Hasty'
    """

    seed: int = 0

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    @property
    def name(self) -> str:
        """What results call it; by default, the name of its class."""
        return type(self).__name__

    @abstractmethod
    def choose(self, view: View) -> PlayLike:
        """The move to make, as a `Move` or its text."""

    def bet(self, view: View) -> int:
        """0, 15 or 30. A tournament asks once, just before the bot's first turn."""
        return 0

    def __repr__(self) -> str:
        return f"<{self.name} bot, seed {self.seed}>"


class BuiltIn(Bot):
    """Handles the turns that need no thought, and keeps no state between calls."""

    @property
    def name(self) -> str:
        return super().name.lower()

    def choose(self, view: View) -> Move:
        """The move to make. Raises `IllegalMove` when it is not this seat's turn."""
        if view.is_over or view.seat != view.to_act:
            view.check("pass")._enforce()
        if view.must_give:
            return Move(~min(rivals(view), key=lambda seat: self._standing(view, seat)))
        return Move(self._play(view, view.hand.mask, table_of(view)))

    def bet(self, view: View) -> int:
        """0, 15 or 30; always 0 once it is too late."""
        return self._bet(view) if view.can_bet(view.seat) else 0

    @abstractmethod
    def _play(self, view: View, hand: int, table: int) -> int: ...

    def _bet(self, view: View) -> int:
        return 0

    def _standing(self, view: View, seat: int) -> int:
        """How well a seat is doing. A bombed trick goes to the opponent who is doing worse."""
        return view.captured[seat] + PER_CARD * (dict(view.exits).get(seat, 0) - view.counts[seat])


def chance_for(view: View, seed: object) -> random.Random:
    """Random numbers that depend on nothing but the seed and what the seat can see."""
    return random.Random(f"{seed} {view.hand.mask} {view.counts} {table_of(view)}")


def rivals(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat]


def fewest_rival_cards(view: View) -> int:
    return min(count for seat, count in enumerate(view.counts) if count and seat != view.seat)
