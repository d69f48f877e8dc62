"""The moves at a real table, as one player tells them: who made each, and whether they could."""

import re
from collections.abc import Iterable
from itertools import islice

from haggis_core.errors import IllegalMove, NotationError, Refusal
from haggis_core.haggis import bits, faults, notation, words
from haggis_core.haggis.cards import Hand, Move, PlayLike, combination, declared
from haggis_core.haggis.public import Event, Public, pass_or_gift, table_of
from haggis_core.haggis.rules import TableRules
from haggis_core.text import counted, quoted, whole_number

MAX_MOVES = 200  # more than the longest round
_ONE_A_LINE = " If that is more than one move, give each a line of its own."
_NO_YELLOW = (
    "two players have no yellow here. "
    "Choose three players, or write yellow as the suit that your own deck lacks"
)


def history_lines(plays: str | Iterable[PlayLike]) -> list[PlayLike]:
    """A list of moves as it is, or text with a move on each line or between semicolons."""
    if isinstance(plays, str):
        plays = (line for line in re.split(r"[;；\r\n]", plays) if line.strip())
    moves = list(islice(plays, MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise NotationError(f"A round has fewer than {MAX_MOVES} moves. Give one round only.")
    return moves


class History:
    """Follows the moves, knowing one seat's hand at the end and how many cards each was dealt.

    A hand that is not known is filled with stand-ins: the right wilds, and any number cards.
    """

    def __init__(self, rules: TableRules, seat: int, hand: Hand, cards: int) -> None:
        if type(cards) is not int or not 1 <= cards <= bits.HAND_SIZE:
            given = notation.as_given(cards)
            raise Refusal(f"Each player is dealt 1 to {bits.HAND_SIZE} cards, not {given}.")
        if foreign := hand.mask & bits.NUMBERS & ~rules.deck:
            raise NotationError(f"Your hand holds {faults.the(foreign)}, but {_NO_YELLOW}.")
        self._rules, self._seat, self._hand = rules, rules.checked_seat(seat), hand
        self._cards = cards
        self._played = [0] * rules.players
        self._moves: list[tuple[str, Event]] = []  # each with the words that name it

    def read(self, now: Public, number: int, told: PlayLike) -> tuple[Event, tuple[Hand, ...]]:
        """The next entry of the log, and hands from which it can be made."""
        named = f"Move {number}, {quoted(move_text(told))}"
        try:
            event = _event(now, told)
            self._check_cards(event)
        except Refusal as fault:
            may_be_two = isinstance(fault, IllegalMove) and "," in move_text(told)
            fault.args = (f"{named}: {fault}{_ONE_A_LINE * may_be_two}",)
            raise
        shown = event.move.cards.mask if event.move else 0
        counts = [self._cards - played.bit_count() for played in self._played]
        hands = [_filled(shown * (seat == event.seat), n) for seat, n in enumerate(counts)]
        self._played[event.seat] |= shown
        self._moves.append((named, event))
        return event, tuple(hands)

    def hands(self, now: Public) -> tuple[Hand, ...]:
        """Every hand after the last move. Raises `Refusal` if the cards do not add up."""
        own, played = self._hand, self._played[self._seat].bit_count()
        wilds = (own.mask | self._played[self._seat]) & bits.WILDS
        if self._cards == bits.HAND_SIZE and (lost := bits.WILDS & ~wilds):
            lacking = f"your hand and your moves lack {faults.the(lost)}"
            raise IllegalMove(f"Everybody is dealt a J, a Q and a K, but {lacking}.", "haggis.deal")
        if len(own) + played != self._cards:
            raise IllegalMove(
                f"You were dealt {counted(self._cards, 'card')} and have played {played}, which "
                f"leaves {self._cards - played}, but your hand has {len(own)}. "
                "Check the hand, the moves and who led.",
                "haggis.deal",
            )
        self._check_deal(wilds)
        left = [_filled(wilds & ~gone, self._cards - gone.bit_count()) for gone in self._played]
        return tuple(own if seat == self._seat else hand for seat, hand in enumerate(left))

    def _check_cards(self, event: Event) -> None:
        cards, before = event.move.cards.mask if event.move else 0, self._played[event.seat]
        gone = before | sum(played & bits.NUMBERS for played in self._played)
        held = self._hand.mask & (bits.CARDS if event.seat == self._seat else bits.NUMBERS)
        if foreign := cards & bits.NUMBERS & ~self._rules.deck:
            raise NotationError(f"This holds {faults.the(foreign)}, but {_NO_YELLOW}.")
        if again := cards & gone:
            raise _impossible(f"{faults.the(again)} had been played already")
        if kept := cards & held:
            raise _impossible(f"you still hold {faults.the(kept)}")
        if cards.bit_count() > (left := self._cards - before.bit_count()):
            raise _impossible(f"{self._who(event)} had only {counted(left, 'card')} left")

    def _check_deal(self, wilds: int) -> None:
        """Everybody was dealt the same wilds, and so the same count of number cards."""
        numbers = [self._cards - wilds.bit_count()] * self._rules.players
        for named, event in self._moves:
            cards = event.move.cards.mask if event.move else 0
            left, who = numbers[event.seat], self._who(event)
            numbers[event.seat] -= (cards & bits.NUMBERS).bit_count()
            if extra := cards & bits.WILDS & ~wilds:
                problem = f"you were not dealt {faults.the(extra)}, so nor was {who}"
            elif numbers[event.seat] < 0:
                problem = f"{who} had only {counted(left, 'number card')} left"
            else:
                continue
            raise IllegalMove(f"{named}: {words.sentence(problem)}", "haggis.deal")

    def _who(self, event: Event) -> str:
        others = "your opponent" if self._rules.players == 2 else f"seat {event.seat}"
        return "you" if event.seat == self._seat else others


def move_text(told: PlayLike) -> str:
    """A move as it was told."""
    return " ".join(map(str, told)) if isinstance(told, list | tuple) else str(told).strip()


def _event(now: Public, told: PlayLike) -> Event:
    """What a move means here. As in a game record, ``1: bet 15`` names a seat."""
    seat = now.to_act
    if now.is_over:
        raise IllegalMove("The round was over by then.", "haggis.out.end")
    if isinstance(told, str):
        told = notation.tidy(told)
        if named := re.fullmatch(r"(\d):\s*(.*)", told):
            seat, told = now.rules.checked_seat(int(named[1])), named[2]
        if told.lower().startswith("bet"):
            amount = whole_number(told[len("bet") :], "the bet")
            now.check_bet(seat, amount)._enforce()
            return Event(seat, None, amount)
    if seat != now.to_act:
        raise IllegalMove(f"It was seat {now.to_act}'s turn.", "haggis.trick.turn")
    return Event(seat, _move(now, told))


def _move(now: Public, told: PlayLike) -> Move:
    """Refuses without advice, since it is too late to play anything else."""
    simple = pass_or_gift(told)
    if simple and simple.is_pass and not now.trick:
        raise IllegalMove("The leader may not pass.", "haggis.trick.lead")
    if simple or now.must_give:
        return now._resolve(Hand(), told)
    if fault := faults.find(*declared(told), table_of(now)):
        raise IllegalMove(words.sentence(fault.problem), fault.clause)
    return Move(combination(told, now.table).raw)


def _filled(cards: int, count: int) -> Hand:
    spare = islice(bits.each(bits.NUMBERS & ~cards), count - cards.bit_count())
    return Hand.from_mask(cards | sum(spare))


def _impossible(problem: str) -> IllegalMove:
    return IllegalMove(words.sentence(problem), "haggis.deal")
