"""A round as one seat follows it, so that a bot's process never holds a hidden card.

It is sent only what has happened since its last turn, which is far quicker than a whole view.
"""

from collections.abc import Iterable
from itertools import islice

from haggis_core.haggis import Hand, Move, Round, bits
from haggis_core.haggis.public import Event

Entry = tuple[int, int | None, int]  # an event of the log, in plain numbers


def entries(events: Iterable[Event]) -> list[Entry]:
    return [(seat, move.raw if move else None, bet) for seat, move, bet in events]


def dealt(seat: int, hand: int) -> Round:
    """The start of a round for two, with made-up number cards in the other hand."""
    other = _filled(bits.WILDS, bits.HAND_SIZE, avoiding=hand)
    return Round.from_hands(_by_seat(seat, Hand.from_mask(hand), other))


def followed(position: Round, seat: int, news: Iterable[Entry]) -> Round:
    """The round after these events. The other hand is made to hold whatever it plays."""
    for who, raw, bet in news:
        move = None if raw is None else Move(raw)
        if who != seat and move and not move.is_pass:
            held = position.hands[who]
            other = _filled(move.cards.mask | held.wilds.mask, len(held))
            position = position._with(hands=_by_seat(seat, position.hands[seat], other))
        position = position.apply(Event(who, move, bet))
    return position


def _by_seat(seat: int, own: Hand, other: Hand) -> tuple[Hand, Hand]:
    return (other, own) if seat else (own, other)


def _filled(cards: int, count: int, avoiding: int = 0) -> Hand:
    spare = bits.each(bits.NUMBERS & ~cards & ~avoiding)
    return Hand.from_mask(cards | sum(islice(spare, count - cards.bit_count())))
