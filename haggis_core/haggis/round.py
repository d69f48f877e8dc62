"""One deal, from the first lead to the score: as it is, and as one seat sees it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import reduce
from itertools import islice
from typing import TypeVar

from haggis_core import drawing
from haggis_core.errors import IllegalMove, NotationError, Refusal
from haggis_core.haggis import bits, display, faults, generate, scoring, words
from haggis_core.haggis.cards import Cards, Combination, Hand, Move, PlayLike, playable
from haggis_core.haggis.combinations import Verdict
from haggis_core.haggis.history import History, history_lines
from haggis_core.haggis.notation import as_given
from haggis_core.haggis.public import Event, Exit, Public, Trick, Turn, table_of
from haggis_core.haggis.rules import TableRules

T = TypeVar("T")
_SINGLE_CARDS = tuple(bits.each(bits.NUMBERS))
_DEALT_NUMBERS = bits.HAND_SIZE - bits.WILDS.bit_count()


@dataclass(frozen=True, kw_only=True, repr=False)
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
        """Deal the cards that this seed always gives. Raises `Refusal` for bad players or seats."""
        return shuffled(TableRules(players, bool(tournament)), seed, leader)

    @classmethod
    def from_hands(
        cls, hands: Sequence[Cards], haggis: Cards = "", leader: int = 0, tournament: bool = False
    ) -> Round:
        """Start from chosen hands of any size. Wilds are not added: write those that are held.

        Raises `NotationError` for a bad hand or a card dealt twice, and otherwise as `deal` does.
        """
        if isinstance(hands, str):
            raise NotationError("Give a list with one hand for each seat, such as ['7r J', '9g'].")
        return start(TableRules(len(hands), bool(tournament)), hands, haggis, leader)

    @property
    def counts(self) -> tuple[int, ...]:
        """Cards in each hand, wilds included."""
        return tuple(map(len, self.hands))

    @property
    def wilds(self) -> tuple[Hand, ...]:
        """The wilds that lie face up in front of each seat."""
        return tuple(hand.wilds for hand in self.hands)

    def view(self, seat: int) -> View:
        """What one seat can see. Raises `Refusal` for a bad seat."""
        public = {field.name: getattr(self, field.name) for field in fields(Public)}
        hand = self.hands[self.rules.checked_seat(seat)]
        return View(**public, seat=seat, hand=hand, counts=self.counts, wilds=self.wilds)

    def legal_moves(self) -> list[Move]:
        """Every group of cards in every reading that may be played, then a pass or the gifts."""
        return self._legal_moves(self.hands[self.to_act])

    def check(self, move: PlayLike) -> Verdict:
        """Whether the seat to act may make this move, and why. Raises `NotationError`."""
        return self._check(self.hands[self.to_act], move)

    def bet(self, seat: int, amount: int) -> Round:
        """Bet 0, 15 or 30, in or out of turn. Raises `IllegalMove` where `check_bet` says no."""
        self.check_bet(seat, amount)._enforce()
        if not amount:
            return self
        log = (*self.log, Event(seat, None, amount))
        return self._with(bets=_replaced(self.bets, seat, amount), log=log)

    def play(self, move: PlayLike) -> Round:
        """Make a move for the seat to act: cards, ``pass`` or ``give 2``.

        Raises `NotationError`, `IllegalMove` or `AmbiguousMove`, as `combination` does.
        """
        if not (isinstance(move, Move) and self._is_legal_as_given(move.raw)):
            move = self._resolve(self.hands[self.to_act], move)
        after = self._with(log=(*self.log, Event(self.to_act, move)))
        if move.raw > 0:
            after._lay(Combination(move.raw))
        elif move.raw < 0:
            after._capture(~move.raw)
        else:
            after._pass()
        return after

    def apply(self, event: Event) -> Round:
        """Repeat one entry of a log. Raises as `play` and `bet` do."""
        if event.move is None:
            return self.bet(event.seat, event.bet)
        if event.seat != self.to_act and not self.is_over:
            reason = f"It is seat {self.to_act}'s turn, not seat {event.seat}'s."
            raise IllegalMove(reason, "haggis.trick.turn")
        return self.play(event.move)

    def at(self, step: int) -> Round:
        """The round after the first ``step`` entries of its log. Raises `Refusal` outside it."""
        if not 0 <= step <= len(self.log):
            raise Refusal(f"This round has steps 0 to {len(self.log)}, not {as_given(step)}.")
        return reduce(Round.apply, self.log[:step], _restart(self, self.dealt, self.haggis))

    def undo(self, steps: int = 1) -> Round:
        """Take back moves or bets, as far as the deal. Raises `Refusal` for negative steps."""
        return self.at(max(0, len(self.log) - steps))

    def scores(self) -> scoring.Scores:
        """Each seat's itemised score; before the end, what is settled so far."""
        return scoring.score(self, self.hands, self.haggis)

    def to_frame(self) -> display.DataFrame:
        """The log, one row for each bet or move."""
        rows = ([e.seat, str(e), e.move.name if e.move else "bet"] for e in self.log)
        return display.frame(["seat", "move", "name"], rows)

    def _is_legal_as_given(self, raw: int) -> bool:
        """A shortcut past the wording of a verdict. `_resolve` decides everything else."""
        if raw < 0 or self.must_give or len(self.exits) == len(self.hands) - 1:
            return False
        if raw == bits.PASS:
            return bool(self.trick)
        mask, key = raw & bits.CARDS, raw >> bits.KEY_SHIFT
        held = not mask & ~self.hands[self.to_act].mask
        return held and bits.beats(key, table_of(self)) and key in generate.keys(mask)

    def _next(self, seat: int) -> int:
        """The next seat to the left that holds cards."""
        seat = (seat + 1) % len(self.hands)
        return seat if self.hands[seat].mask else self._next(seat)

    # The next four change a round in place. Only `play` calls them, on the copy that it returns.

    def _lay(self, play: Combination) -> None:
        seat, hands, state = self.to_act, list(self.hands), vars(self)
        left = hands[seat] = Hand.from_mask(hands[seat].mask & ~play.raw)
        state["to_act"], state["hands"] = self._next(seat), tuple(hands)
        state["trick"], state["passes"] = (*self.trick, Turn(seat, play)), 0
        if not left.mask:
            state["exits"] = (*self.exits, Exit(seat, max(map(len, hands))))
            if self.is_over:
                self._end_trick()

    def _pass(self) -> None:
        state, winner = vars(self), self.hands[self.trick[-1].seat]
        state["passes"], state["to_act"] = self.passes + 1, self._next(self.to_act)
        if self.passes + bool(winner.mask) == len(self.hands) - len(self.exits):
            self._end_trick()

    def _end_trick(self) -> None:
        winner, play = self.trick[-1]
        if not bits.is_bomb(play.raw):
            self._capture(winner)
        elif self.rules.players == 3 and not self.rules.tournament:
            vars(self).update(must_give=True, to_act=winner)
        else:
            right = (winner - 1) % self.players
            self._capture(self.trick[-2].seat if len(self.trick) > 1 else right)

    def _capture(self, taker: int) -> None:
        winner = self.trick[-1].seat
        tricks = (*self.tricks, Trick(self.trick, winner, taker))
        to_act = winner if self.hands[winner].mask else self._next(winner)
        vars(self).update(tricks=tricks, trick=(), passes=0, must_give=False, to_act=to_act)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_act} to act"
        return f"<Round, {state}: {' | '.join(str(hand) or 'out' for hand in self.hands)}>"

    def _repr_html_(self) -> str:
        seats = map(self._seat_html, range(self.players), self.hands, self.counts)
        ending = self.scores()._table_html() if self.is_over else self._table_html()
        return drawing.panel(*seats, ending)


@dataclass(frozen=True, kw_only=True, repr=False)
class View(Public):
    """All that one seat may know. Bots and the coach are given nothing else.

    >>> view = Round.deal(players=2, seed=1).view(0)
    >>> view.counts, len(view.unseen)
    ((17, 17), 22)
    """

    seat: int
    hand: Hand
    counts: tuple[int, ...]  # cards in each hand, wilds included
    wilds: tuple[Hand, ...]  # face up in front of each seat

    @classmethod
    def from_table(
        cls,
        hand: Cards,
        plays: str | Iterable[PlayLike] = (),
        players: int = 2,
        seat: int = 0,
        leader: int = 0,
        cards: int = bits.HAND_SIZE,
        tournament: bool = False,
    ) -> View:
        """The position at a real table, from the seat's hand now and every move so far.

        ``cards`` is how many each player was dealt. A history that cannot have happened raises a
        `Refusal` that names the move.

        >>> View.from_table("7r 8r 9r 2g J Q K", ["3b", "5g"], cards=8)
        <View of seat 0: 2g 7r 8r 9r J Q K; cards held (7, 7)>
        """
        rules = TableRules(players, bool(tournament))
        told = History(rules, seat, playable(hand), cards)
        now = start(rules, ["J"] * players, "", leader)
        for number, move in enumerate(history_lines(plays), start=1):
            event, stand_ins = told.read(now, number, move)
            now = now._with(hands=stand_ins).apply(event)
        return now._with(hands=told.hands(now)).view(seat)

    def sample(self, seed: int | str = 1) -> Round:
        """A whole round that agrees with this view, with the unseen cards dealt by the seed.

        >>> view = Round.deal(seed=1).view(0)
        >>> view.sample(seed=2).view(0) == view
        True
        """
        cards = iter(_in_random_order(self.unseen.mask, f"sample {seed}"))
        hands = [self.hand.mask] * self.players
        for seat, wilds in enumerate(self.wilds):
            if seat != self.seat:
                hands[seat] = wilds.mask | sum(islice(cards, self.counts[seat] - len(wilds)))
        aside = self.rules.deck.bit_count() - _DEALT_NUMBERS * self.players
        return supposing(self, hands, sum(islice(cards, aside)))

    @property
    def unseen(self) -> Hand:
        """The number cards that this seat has neither held nor seen played: the card counter."""
        played = sum(self.played(seat).mask & bits.NUMBERS for seat in range(self.players))
        seen, deck = self.hand.mask | played, self.rules.deck
        hidden = sum(self.counts) - sum(map(len, self.wilds)) - len(self.hand - self.hand.wilds)
        if seen & bits.NUMBERS & ~deck or (deck & ~seen).bit_count() < hidden:
            deck = bits.NUMBERS  # a made-up position for two may use all five suits
        return Hand.from_mask(deck & ~seen)

    def legal_moves(self) -> list[Move]:
        """Every move open to this seat; none when it is another's turn."""
        return self._legal_moves(self.hand) if self.seat == self.to_act else []

    def check(self, move: PlayLike) -> Verdict:
        """Whether this seat may make the move now, and why. Raises `NotationError`."""
        if self.seat != self.to_act and not self.is_over:
            return Verdict(False, "It is another player's turn; wait.", "haggis.trick.turn")
        return self._check(self.hand, move)

    def move(self, move: PlayLike) -> Move:
        """The legal move that some text or cards mean; raises as `Round.play` does."""
        if self.seat != self.to_act:
            self.check(move)._enforce()
        return self._resolve(self.hand, move)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.hand}; cards held {self.counts}>"

    def _repr_html_(self) -> str:
        shown = [self.hand if seat == self.seat else wilds for seat, wilds in enumerate(self.wilds)]
        seats = map(self._seat_html, range(self.players), shown, self.counts)
        return drawing.panel(*seats, self._table_html())


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def supposing(view: View, hands: Sequence[int], haggis: int) -> Round:
    """The round behind a view, if these masks are the cards that are now held and set aside."""
    dealt = [Hand.from_mask(hands[seat] | view.played(seat).mask) for seat in range(view.players)]
    return reduce(Round.apply, view.log, _restart(view, dealt, Hand.from_mask(haggis)))


def _restart(state: Public, hands: Sequence[Hand], haggis: Hand) -> Round:
    """These hands, before the first lead of the same round of the same game."""
    first = start(state.rules, hands, haggis, state.leader)
    return first._with(totals=state.totals, target=state.target)


def shuffled(rules: TableRules, seed: int | str, leader: int) -> Round:
    """`Round.deal` under a table's rules."""
    deck = iter(_in_random_order(rules.deck, f"haggis {seed}"))
    hands = [sum(islice(deck, _DEALT_NUMBERS)) | bits.WILDS for _ in range(rules.players)]
    return start(rules, [Hand.from_mask(hand) for hand in hands], Hand.from_mask(sum(deck)), leader)


def _in_random_order(cards: int, seed: str) -> list[int]:
    # Of the random module's methods, only random() is promised never to change.
    draw = random.Random(seed).random
    return sorted([card for card in _SINGLE_CARDS if card & cards], key=lambda _: draw())


def start(rules: TableRules, hands: Sequence[Cards], haggis: Cards, leader: int) -> Round:
    """`Round.from_hands` under a table's rules."""
    dealt, aside, seen = tuple(map(playable, hands)), Hand(haggis), 0
    if not all(dealt):
        raise NotationError(f"Seat {dealt.index(Hand())} has no cards; each needs at least one.")
    for hand in (*dealt, aside):
        if twice := seen & hand.mask & bits.NUMBERS:
            cards = f"{faults.the(twice)} ({Hand.from_mask(twice)})"
            raise NotationError(words.sentence(f"{cards} cannot be in two places at once"))
        seen |= hand.mask
    seat, bets = rules.checked_seat(leader), (0,) * rules.players
    return Round(rules, leader=seat, to_act=seat, bets=bets, hands=dealt, dealt=dealt, haggis=aside)
