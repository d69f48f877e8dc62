"""What everyone at the table can see."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggis import bits, display, faults, generate, mends, notation
from haggis_core.haggis.cards import Card, Combination, Hand, Move, PlayLike, combination
from haggis_core.haggis.combinations import Verdict, explain, refused
from haggis_core.haggis.rules import State
from haggis_core.text import counted, listing, quoted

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
        """In the order played."""
        return tuple(card for turn in self.turns for card in turn.combination.cards)

    @property
    def points(self) -> int:
        """Its card points."""
        return sum(bits.points(turn.combination.raw) for turn in self.turns)


class Exit(NamedTuple):
    """A player went out while the largest other hand held ``cards``."""

    seat: int
    cards: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Public(State):
    """The open facts of a round, shared by `Round` and `View`."""

    leader: int  # who led the first trick
    to_act: int  # once the round is over, the seat that was left with cards
    bets: tuple[int, ...]
    trick: tuple[Turn, ...] = ()  # the plays of the trick in progress
    passes: int = 0  # since the last play
    must_give: bool = False  # the seat to act has won with a bomb and must hand the trick over
    tricks: tuple[Trick, ...] = ()
    exits: tuple[Exit, ...] = ()
    log: tuple[Event, ...] = ()
    # In a game: each seat's points before this round, and the points that win.
    totals: tuple[int, ...] = field(default=(), compare=False)
    target: int = field(default=0, compare=False)

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in order."""
        return tuple(seat for seat, _ in self.exits)

    @property
    def is_over(self) -> bool:
        """Whether only one seat still holds cards, and the last trick is settled."""
        return len(self.exits) == len(self.bets) - 1 and not self.must_give

    @property
    def table(self) -> Combination | None:
        """The play to beat; None when a trick is to be led."""
        return self.trick[-1].combination if self.trick else None

    @property
    def trick_points(self) -> int:
        """Card points in the trick in progress."""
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
        """Whether this bet may be placed now, and if not, why. Raises `Refusal` for a bad seat."""
        if type(amount) is not int or amount not in (0, *BETS):
            reason = f"A bet is 15 or 30 points, not {notation.as_given(amount)}."
        elif self.bets[self.rules.checked_seat(seat)]:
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
        """Whether the seat may still bet. Raises `Refusal` for a bad seat."""
        return self.check_bet(seat).ok

    def _legal_moves(self, hand: Hand) -> list[Move]:
        if self.must_give:
            return [Move(~seat) for seat in range(self.players) if seat != self.to_act]
        if self.is_over:
            return []
        moves: list[Move] = []
        for place in generate.places(hand.mask, table_of(self)):
            moves += _MOVES_IN[place]
        if self.trick:
            moves.append(_PASS)
        return moves

    def _check(self, hand: Hand, move: PlayLike) -> Verdict:
        simple = pass_or_gift(move)
        if self.is_over:
            return Verdict(False, "The round is over; deal the next one.", "haggis.out.end")
        if self.must_give or (simple and not simple.is_pass):
            return self._check_gift(simple.give_to if simple else None)
        if simple and self.trick:
            return Verdict(True, "You may always pass on another's play.", "haggis.trick.pass")
        if simple:
            fault = faults.Fault("The leader may not pass", "haggis.trick.lead")
            return refused(fault, 0, mends.choices(0, hand.mask))
        return explain(move, self.table, hand)

    def _check_gift(self, seat: int | None) -> Verdict:
        opponents = [other for other in range(self.players) if other != self.to_act]
        if not self.must_give:
            reason = "There is no trick to give away."
        elif seat not in opponents:
            choices = listing((f"give {other}" for other in opponents), "or")
            reason = f"A trick won by a bomb must now go to an opponent: {choices}."
        else:
            return Verdict(
                True, "A trick won by a bomb goes to an opponent.", "haggis.bomb.capture"
            )
        return Verdict(False, reason, "haggis.bomb.capture")

    def _resolve(self, hand: Hand, move: PlayLike) -> Move:
        if not isinstance(move, str | Move | Combination | Hand):
            move = notation.texts(move)  # an iterator can be read only once
        self._check(hand, move)._enforce()
        return pass_or_gift(move) or Move(combination(move, self.table).raw)

    def _seat_html(self, seat: int, shown: Hand, count: int) -> str:
        facts = [counted(count, "card"), f"{counted(self.captured[seat], 'point')} captured"]
        if self.bets[seat]:
            facts.append(f"bet {self.bets[seat]}")
        if seat == self.to_act and not self.is_over:
            facts.append("to give the trick away" if self.must_give else "to play")
        return display.cards(shown, f"Seat {seat}: {', '.join(facts)}")

    def _table_html(self) -> str:
        if not self.trick:
            return display.line("The round is over." if self.is_over else "The table is empty.")
        seat, play = self.trick[-1]
        return display.play(play.layout, f"On the table, from seat {seat}: {play.name}")


def table_of(state: Public) -> int:
    """The key of the play to beat; 0 when a trick is to be led."""
    return state.trick[-1].combination.raw >> bits.KEY_SHIFT if state.trick else 0


def pass_or_gift(move: PlayLike) -> Move | None:
    """The pass or the gift that this is, if it is one."""
    if isinstance(move, Move):
        return move if move.raw <= 0 else None
    text = notation.tidy(move).lower() if isinstance(move, str) else ""
    if text == "pass":
        return Move(bits.PASS)
    if text.startswith("pas"):
        raise NotationError(f"{quoted(text)} is no move. To pass, write pass.")
    if not text.startswith("give"):
        return None
    if match := re.fullmatch(r"give\s*(\d{1,3})", text):
        return Move(~int(match[1]))
    raise NotationError(f"{quoted(text)} does not name a seat. Write, for example, give 2.")


class _MovesByPlace(dict[int, tuple[Move, ...]]):
    """A full hand has a thousand legal leads, and most have been made for an earlier hand."""

    def __missing__(self, place: int) -> tuple[Move, ...]:
        if len(self) >= 50_000:
            self.clear()
        moves = self[place] = tuple(map(_move, generate.fillings(place)))
        return moves


_move = lru_cache(maxsize=50_000)(Move)  # places overlap; both stores, when full, take about 20 MB
_MOVES_IN, _PASS = _MovesByPlace(), Move(bits.PASS)
