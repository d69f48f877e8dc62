"""What everyone at the table can see, and what one seat can see."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from haggis_core.errors import IllegalMove, Refusal
from haggis_core.haggis import bits, display, faults, generate, words
from haggis_core.haggis.cards import Card, Hand
from haggis_core.haggis.combinations import (
    Combination,
    Move,
    PlayLike,
    cardless,
    combination,
    declared,
    moves,
)
from haggis_core.haggis.verdict import Verdict, explain
from haggis_core.text import listing

BETS = (15, 30)


class Event(NamedTuple):
    """One entry in a round's log: a move, or (when ``move`` is None) a bet."""

    seat: int
    move: Move | None
    bet: int = 0

    def __str__(self) -> str:
        return str(self.move or f"bet {self.bet}")


class Turn(NamedTuple):
    """A combination that was played in a trick."""

    seat: int
    combination: Combination


class Trick(NamedTuple):
    """A finished trick. The ``taker`` captured it: the winner, unless a bomb won."""

    turns: tuple[Turn, ...]
    winner: int
    taker: int

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for turn in self.turns for card in turn.combination.cards)

    @property
    def points(self) -> int:
        return sum(bits.points(turn.combination.raw) for turn in self.turns)


class Exit(NamedTuple):
    """A player went out while the largest other hand held ``cards``."""

    seat: int
    cards: int


@dataclass(frozen=True, slots=True, repr=False)
class Public:
    """The open facts of a round, shared by `Round` and `View`."""

    tournament: bool
    leader: int  # who led the first trick
    to_act: int  # once the round is over, the seat that was left with cards
    bets: tuple[int, ...]
    trick: tuple[Turn, ...]  # the plays of the trick in progress
    passes: int  # since the last play
    must_give: bool  # the seat to act has won with a bomb and must hand the trick over
    tricks: tuple[Trick, ...]
    exits: tuple[Exit, ...]
    log: tuple[Event, ...]

    @property
    def players(self) -> int:
        return len(self.bets)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in order."""
        return tuple(seat for seat, _ in self.exits)

    @property
    def is_over(self) -> bool:
        return len(self.exits) == len(self.bets) - 1 and not self.must_give

    @property
    def table(self) -> Combination | None:
        """The play to beat; None when a trick is to be led."""
        return self.trick[-1].combination if self.trick else None

    @property
    def trick_points(self) -> int:
        return sum(bits.points(turn.combination.raw) for turn in self.trick)

    @property
    def captured(self) -> tuple[int, ...]:
        """Card points that each seat has taken in tricks."""
        seats = range(self.players)
        return tuple(sum(t.points for t in self.tricks if t.taker == seat) for seat in seats)

    def played(self, seat: int) -> Hand:
        """The cards that a seat has played so far."""
        raws = (event.move.raw for event in self.log if event.seat == seat and event.move)
        return Hand.from_mask(sum(raw & bits.CARDS for raw in raws if raw > 0))

    def check_bet(self, seat: int, amount: int = 15) -> Verdict:
        """Whether this bet may be placed now, and if not, why."""
        if type(amount) is not int or amount not in (0, *BETS):
            reason = f"A bet is 15 or 30 points, not {amount!r:.30}."
        elif self.bets[self._seat(seat)]:
            reason = f"A bet of {self.bets[seat]} is already placed, and it cannot be changed."
        elif amount and self.played(seat):
            reason = "It is too late to bet: a bet comes before your first card."
        elif amount and self.exits:
            reason = "It is too late to bet: someone has already gone out."
        else:
            reason = f"This bets {amount} on going out first." if amount else "This is no bet."
            return Verdict(True, reason, "haggis.bet.place")
        return Verdict(False, reason, "haggis.bet.place")

    def can_bet(self, seat: int) -> bool:
        return self.check_bet(seat).ok

    def _seat(self, seat: int) -> int:
        return checked_seat(seat, self.players)

    def _legal_moves(self, hand: Hand) -> list[Move]:
        if self.must_give:
            return [Move(~seat) for seat in range(self.players) if seat != self.to_act]
        if self.is_over:
            return []
        if not self.trick:
            return moves(generate.plays(hand.mask))
        return moves([*generate.plays(hand.mask, self.trick[-1].combination.key), bits.PASS])

    def _check(self, hand: Hand, move: PlayLike) -> Verdict:
        simple = cardless(move)
        if self.is_over:
            return Verdict(False, "The round is over; deal the next one.", "haggis.out.end")
        if self.must_give or (simple and not simple.is_pass):
            return self._check_gift(simple.give_to if simple else None)
        if simple and self.trick:
            return Verdict(True, "You may always pass on another's play.", "haggis.trick.pass")
        if simple:
            reason = "The leader may not pass; play any combination."
            return Verdict(False, reason, "haggis.trick.lead")
        if absent := declared(move)[0] & ~hand.mask:
            reason = f"this hand does not hold {faults.the(absent)}; choose from {hand}"
            return Verdict(False, words.sentence(reason), "haggis.trick.turn")
        return explain(move, self.table)

    def _check_gift(self, seat: int | None) -> Verdict:
        opponents = [other for other in range(self.players) if other != self.to_act]
        if not self.must_give:
            reason = "There is no trick to give away; play cards or pass."
        elif seat not in opponents:
            choices = listing((f"give {other}" for other in opponents), "or")
            reason = f"A trick won by a bomb must now go to an opponent: {choices}."
        else:
            return Verdict(True, "A trick won by a bomb goes to an opponent.", _CAPTURE)
        return Verdict(False, reason, _CAPTURE)

    def _resolve(self, hand: Hand, move: PlayLike) -> Move:
        if not isinstance(move, str | Move | Combination):
            move = Hand(move)
        verdict = self._check(hand, move)
        if not verdict.ok:
            raise IllegalMove(verdict.reason, verdict.clause)
        return cardless(move) or Move(combination(move, self.table).raw)


_CAPTURE = "haggis.bomb.capture"


def checked_seat(seat: int, players: int) -> int:
    if type(seat) is not int or not 0 <= seat < players:
        raise Refusal(f"There is no seat {seat!r:.30}; the seats are {listing(range(players))}.")
    return seat


@dataclass(frozen=True, slots=True, repr=False)
class View(Public):
    """All that one seat may know. Bots and the coach are given nothing else.

    >>> from haggis_core.haggis import Round
    >>> view = Round.deal(players=2, seed=1).view(0)
    >>> view.counts, len(view.unseen)
    ((17, 17), 22)
    """

    seat: int
    hand: Hand
    counts: tuple[int, ...]  # cards in each hand, wilds included
    wilds: tuple[Hand, ...]  # face up in front of each seat

    @property
    def unseen(self) -> Hand:
        """The number cards that this seat has neither held nor seen played: the card counter."""
        seen = self.hand.mask
        for seat in range(self.players):
            seen |= self.played(seat).mask
        deck = bits.DECKS[self.players]
        hidden = sum(self.counts) - sum(map(len, self.wilds)) - len(self.hand - self.hand.wilds)
        if seen & bits.NUMBERS & ~deck or (deck & ~seen).bit_count() < hidden:
            deck = bits.NUMBERS  # a made-up position for two may use all five suits
        return Hand.from_mask(deck & ~seen)

    def legal_moves(self) -> list[Move]:
        """Every move open to this seat; none when it is another's turn."""
        return self._legal_moves(self.hand) if self.seat == self.to_act else []

    def check(self, move: PlayLike) -> Verdict:
        """Whether this seat may make the move now, and why."""
        if self.seat != self.to_act and not self.is_over:
            return Verdict(False, "It is another player's turn; wait.", "haggis.trick.turn")
        return self._check(self.hand, move)

    def move(self, move: PlayLike) -> Move:
        """The legal move that some text or cards mean; raises as `Round.play` does."""
        if self.seat != self.to_act:
            verdict = self.check(move)
            raise IllegalMove(verdict.reason, verdict.clause)
        return self._resolve(self.hand, move)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.hand}; cards held {self.counts}>"

    def _repr_html_(self) -> str:
        return display.view(self)
