"""One deal, from the first lead to the score."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, TypeVar

from haggis_core.errors import IllegalMove, NotationError, Refusal
from haggis_core.haggis import bits, display, faults, generate, scoring, words
from haggis_core.haggis.cards import Cards, Hand, checked_players, playable
from haggis_core.haggis.combinations import Combination, Move, PlayLike
from haggis_core.haggis.verdict import Verdict
from haggis_core.haggis.view import Event, Exit, Public, Trick, Turn, View, checked_seat

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


@dataclass(frozen=True, slots=True, repr=False)
class Round(Public):
    """A round at one moment. It never changes: `play` and `bet` return the next moment.

    >>> r = Round.from_hands(["7r 8r J", "9g K"], haggis="3b").bet(0, 15).play("7r 8r J")
    >>> r.is_over, [score.total for score in r.scores()]
    (True, [35, 0])
    """

    hands: tuple[Hand, ...]
    dealt: tuple[Hand, ...]
    haggis: Hand

    @classmethod
    def deal(
        cls, players: int = 2, seed: int | str = 1, leader: int = 0, tournament: bool = False
    ) -> Round:
        """Shuffle and deal. The same seed always gives the same cards."""
        deck = list(bits.each(bits.DECKS[checked_players(players)]))
        # Of the random module's methods, only random() is promised never to change.
        chance = random.Random(f"haggis {seed}")
        deck.sort(key=lambda _: chance.random())
        hands = [sum(deck[14 * seat : 14 * seat + 14]) | bits.WILDS for seat in range(players)]
        haggis = Hand.from_mask(sum(deck[14 * players :]))
        return cls.from_hands([Hand.from_mask(hand) for hand in hands], haggis, leader, tournament)

    @classmethod
    def from_hands(
        cls, hands: Sequence[Cards], haggis: Cards = "", leader: int = 0, tournament: bool = False
    ) -> Round:
        """Start from chosen hands of any size. Wilds are not added: write those that are held."""
        if isinstance(hands, str):
            raise NotationError("Give a list with one hand for each seat, such as ['7r J', '9g'].")
        players = checked_players(len(hands))
        dealt, aside = tuple(map(playable, hands)), Hand(haggis)
        _check_deal(dealt, aside)
        checked_seat(leader, players)
        bets = (0,) * players
        return cls(
            bool(tournament), leader, leader, bets, (), 0, False, (), (), (), dealt, dealt, aside
        )

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    @property
    def wilds(self) -> tuple[Hand, ...]:
        return tuple(hand.wilds for hand in self.hands)

    def view(self, seat: int) -> View:
        """What one seat can see."""
        public = {field.name: getattr(self, field.name) for field in fields(Public)}
        hand = self.hands[self._seat(seat)]
        return View(**public, seat=seat, hand=hand, counts=self.counts, wilds=self.wilds)

    def legal_moves(self) -> list[Move]:
        """Every group of cards in every reading that may be played, then a pass or the gifts."""
        return self._legal_moves(self.hands[self.to_act])

    def check(self, move: PlayLike) -> Verdict:
        """Whether the seat to act may make this move, and why, without making it."""
        return self._check(self.hands[self.to_act], move)

    def bet(self, seat: int, amount: int) -> Round:
        """Bet 15 or 30 on going out first, in or out of turn. A bet of 0 changes nothing."""
        verdict = self.check_bet(seat, amount)
        if not verdict.ok:
            raise IllegalMove(verdict.reason, verdict.clause)
        if not amount:
            return self
        log = (*self.log, Event(seat, None, amount))
        return replace(self, bets=_put(self.bets, seat, amount), log=log)

    def play(self, move: PlayLike) -> Round:
        """Make a move for the seat to act: cards, ``pass`` or ``give 2``."""
        if not (isinstance(move, Move) and self._plainly_legal(move.raw)):
            move = self._resolve(self.hands[self.to_act], move)
        log = (*self.log, Event(self.to_act, move))
        if move.raw > 0:
            return self._after_cards(Combination(move.raw), log)
        if move.raw < 0:
            return replace(self, log=log)._capture(~move.raw)
        after = replace(self, log=log, passes=self.passes + 1, to_act=self._next(self.to_act))
        winner = self.trick[-1].seat
        others = sum(1 for seat, hand in enumerate(self.hands) if hand.mask and seat != winner)
        return after._end_trick() if after.passes == others else after

    def apply(self, event: Event) -> Round:
        """Repeat one entry of a log."""
        if event.move is None:
            return self.bet(event.seat, event.bet)
        if event.seat != self.to_act and not self.is_over:
            reason = f"It is seat {self.to_act}'s turn, not seat {event.seat}'s."
            raise IllegalMove(reason, "haggis.trick.turn")
        return self.play(event.move)

    def at(self, step: int) -> Round:
        """The round as it stood after the first ``step`` entries of its log."""
        if not 0 <= step <= len(self.log):
            raise Refusal(f"This round has steps 0 to {len(self.log)}, not {step}.")
        position = Round.from_hands(self.dealt, self.haggis, self.leader, self.tournament)
        for event in self.log[:step]:
            position = position.apply(event)
        return position

    def undo(self, steps: int = 1) -> Round:
        """Take back the last moves or bets, as far as the deal."""
        return self.at(max(0, len(self.log) - steps))

    def scores(self) -> scoring.Scores:
        """Each seat's itemised score; before the end, what is settled so far."""
        return scoring.score(self)

    def to_frame(self) -> pd.DataFrame:
        """The log, one row for each bet or move."""
        return display.log_frame(self.log)

    def _plainly_legal(self, raw: int) -> bool:
        """A shortcut past the wording of a verdict. `_resolve` decides everything else."""
        if raw < 0 or self.must_give or self.is_over:
            return False
        if raw == bits.PASS:
            return bool(self.trick)
        mask, key = raw & bits.CARDS, raw >> bits.KEY_SHIFT
        table = self.trick[-1].combination.key if self.trick else 0
        held = not mask & ~self.hands[self.to_act].mask
        return held and bits.beats(key, table) and key in generate.keys(mask)

    def _next(self, seat: int) -> int:
        """The next seat to the left that holds cards."""
        seat = (seat + 1) % self.players
        return seat if self.hands[seat].mask else self._next(seat)

    def _after_cards(self, play: Combination, log: tuple[Event, ...]) -> Round:
        seat, exits = self.to_act, self.exits
        hands = _put(self.hands, seat, Hand.from_mask(self.hands[seat].mask & ~play.raw))
        if not hands[seat].mask:
            exits = (*exits, Exit(seat, max(map(len, hands))))
        trick = (*self.trick, Turn(seat, play))
        # Spelt out because this is the hot path, and dataclasses.replace takes twice as long.
        after = Round(
            self.tournament, self.leader, self._next(seat), self.bets, trick, 0, False,
            self.tricks, exits, log, hands, self.dealt, self.haggis,
        )  # fmt: skip
        return after._end_trick() if after.is_over else after

    def _end_trick(self) -> Round:
        winner, play = self.trick[-1]
        if not play.is_bomb:
            return self._capture(winner)
        if self.players == 3 and not self.tournament:
            return replace(self, must_give=True, to_act=winner)
        right = (winner - 1) % self.players
        return self._capture(self.trick[-2].seat if len(self.trick) > 1 else right)

    def _capture(self, taker: int) -> Round:
        winner = self.trick[-1].seat
        return replace(
            self,
            tricks=(*self.tricks, Trick(self.trick, winner, taker)),
            trick=(),
            passes=0,
            must_give=False,
            to_act=winner if self.hands[winner].mask else self._next(winner),
        )

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_act} to act"
        return f"<Round, {state}: {' | '.join(str(hand) or 'out' for hand in self.hands)}>"

    def _repr_html_(self) -> str:
        return display.round_(self)


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _check_deal(hands: tuple[Hand, ...], haggis: Hand) -> None:
    if not all(hands):
        raise NotationError(f"Seat {hands.index(Hand())} has no cards; each needs at least one.")
    seen = 0
    for hand in (*hands, haggis):
        if twice := seen & hand.mask & bits.NUMBERS:
            cards = f"{faults.the(twice)} ({Hand.from_mask(twice)})"
            raise NotationError(words.sentence(f"{cards} cannot be in two places at once"))
        seen |= hand.mask
