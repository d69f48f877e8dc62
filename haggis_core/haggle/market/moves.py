"""Everything that can happen in a market. A game is a list of these, and nothing else."""

from dataclasses import dataclass

from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import Bundle


@dataclass(frozen=True, slots=True)
class Join:
    """A player takes the next seat, without an envelope yet."""

    name: str
    bot: bool = False


@dataclass(frozen=True, slots=True)
class Rename:
    """A seat gets another name."""

    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class Remove:
    """A player leaves with their cards. The seat's number is never used again."""

    seat: int


@dataclass(frozen=True, slots=True)
class Deal:
    """A seat gets its envelope. The contents are spelled out, so a replay draws nothing."""

    seat: int
    cards: Hand
    rules: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Propose:
    """An offer. If it ``counters`` another, that one is closed in the same move."""

    seat: int
    to: int
    give: Bundle
    want: Bundle
    note: str = ""
    counters: int = 0


@dataclass(frozen=True, slots=True)
class Accept:
    """The receiver of an offer takes it, and both sides change hands."""

    seat: int
    offer: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class Decline:
    """The receiver of an offer turns it down."""

    seat: int
    offer: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class Withdraw:
    """The maker of an offer takes it back."""

    seat: int
    offer: int


@dataclass(frozen=True, slots=True)
class HandIn:
    """A player chooses which of their cards will be scored."""

    seat: int
    cards: Hand


@dataclass(frozen=True, slots=True)
class Close:
    """The envelopes are collected."""


Move = Join | Rename | Remove | Deal | Propose | Accept | Decline | Withdraw | HandIn | Close
