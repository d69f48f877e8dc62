"""What a table agrees on before the deal."""

from dataclasses import dataclass
from typing import Self

from haggis_core.errors import Refusal
from haggis_core.haggis import bits
from haggis_core.haggis.notation import as_given
from haggis_core.text import listing


@dataclass(frozen=True, slots=True)
class TableRules:
    """How many play, and under which bomb rule. Raises `Refusal` unless there are 2 or 3."""

    players: int
    tournament: bool = False

    def __post_init__(self) -> None:
        if type(self.players) is not int or self.players not in bits.DECKS:
            raise Refusal(f"Haggis is for 2 or 3 players, not {as_given(self.players)}.")

    @property
    def deck(self) -> int:
        """The mask of the number cards in use."""
        return bits.DECKS[self.players]

    def checked_seat(self, seat: int) -> int:
        """The seat. Raises `Refusal` if the table has no such seat."""
        seats = range(self.players)
        if type(seat) is not int or seat not in seats:
            raise Refusal(f"There is no seat {as_given(seat)}; the seats are {listing(seats)}.")
        return seat


@dataclass(frozen=True)
class State:
    """A moment of a round or a game, under one table's rules."""

    rules: TableRules

    @property
    def players(self) -> int:
        """2 or 3."""
        return self.rules.players

    @property
    def tournament(self) -> bool:
        """Whether a bombed trick goes to a fixed seat, and not where its winner chooses."""
        return self.rules.tournament

    def _with(self, **changes: object) -> Self:
        """A changed copy, several times faster than `dataclasses.replace` makes one."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed
