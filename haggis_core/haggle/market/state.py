"""The records that make up a market at one moment."""

from dataclasses import dataclass, replace
from typing import Literal

from haggis_core.errors import IllegalMove
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import Bundle
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.names import name_key
from haggis_core.text import shortened

Status = Literal["open", "accepted", "declined", "countered", "withdrawn", "cancelled"]
Caps = tuple[tuple[str, int], ...]
"""Of each of these colours, hand in no more than this."""


@dataclass(frozen=True, slots=True)
class Offer:
    """``sender`` would ``give`` one bundle to ``receiver`` for the one they ``want``.

    Once accepted, the bundles name the very rules that were handed over or shown.
    """

    id: int
    sender: int
    receiver: int
    give: Bundle
    want: Bundle
    note: str = ""
    round: int = 1  # 2 for a counter-offer, 3 for a counter to that, and so on
    status: Status = "open"
    reply: str = ""

    def other(self, seat: int) -> int:
        """Whom ``seat`` is dealing with."""
        return self.receiver if seat == self.sender else self.sender

    def paid_by(self, seat: int) -> Bundle:
        """What ``seat`` hands over."""
        return self.give if seat == self.sender else self.want

    def paid_to(self, seat: int) -> Bundle:
        """What ``seat`` receives."""
        return self.want if seat == self.sender else self.give


@dataclass(frozen=True, slots=True)
class Player:
    """One seat, secrets included."""

    seat: int
    name: str
    bot: bool
    cards: Hand
    dealt: Hand | None = None
    holds: tuple[int, ...] = ()
    seen: frozenset[int] = frozenset()
    caps: Caps = ()
    history: tuple[Offer, ...] = ()
    offers_made: int = 0
    trades: int = 0
    removed: bool = False
    partners: frozenset[int] = frozenset()  # the seats traded with

    @property
    def playing(self) -> bool:
        """Whether the player has an envelope and is still in the game."""
        return self.dealt is not None and not self.removed

    @property
    def handing_in(self) -> Hand:
        """The cards that would be scored now."""
        return capped(self.cards, self.caps)

    @property
    def entry(self) -> Hand:
        """Those cards with the trades and partners so far, as far as the rules count them."""
        return self.handing_in.stating(trades=self.trades, partners=len(self.partners))


def capped(cards: Hand, caps: Caps) -> Hand:
    """The part of these cards that is not held back."""
    for colour, cap in caps:
        cards = cards.add(colour, min(0, cap - cards[colour]))
    return cards


@dataclass(frozen=True, slots=True)
class State:
    """Every seat, the open offers and the trades so far."""

    rules: RuleSet
    players: tuple[Player, ...] = ()
    offers: tuple[Offer, ...] = ()
    trades: tuple[Offer, ...] = ()
    offers_made: int = 0
    closed: bool = False

    @property
    def present(self) -> list[Player]:
        """The players who have not been removed."""
        return [player for player in self.players if not player.removed]

    def called(self, name: str) -> Player | None:
        """The player present who has this name, whatever its case and spacing."""
        key = name_key(name)
        return next((player for player in self.present if name_key(player.name) == key), None)

    def player(self, seat: int) -> Player:
        """The player in a seat, who must still be in the game."""
        if not 0 <= seat < len(self.players):
            raise IllegalMove(f"Nobody sits in seat {shortened(seat)}.")
        if self.players[seat].removed:
            raise IllegalMove(f"{self.players[seat].name} has left the game.")
        return self.players[seat]

    def trader(self, seat: int) -> Player:
        """The player in a seat, who must also have an envelope."""
        player = self.player(seat)
        if not player.playing:
            raise IllegalMove(f"{player.name} has no envelope yet.", "haggle.envelopes")
        return player

    def with_players(self, *changed: Player) -> "State":
        """The same state with these seats replaced."""
        players = list(self.players)
        for player in changed:
            players[player.seat] = player
        return replace(self, players=tuple(players))
