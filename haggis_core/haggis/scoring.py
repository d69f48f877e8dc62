"""The itemised score of a round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from haggis_core import drawing
from haggis_core.errors import Refusal
from haggis_core.haggis import display
from haggis_core.haggis.cards import Card, Hand
from haggis_core.haggis.public import Public
from haggis_core.text import counted, quoted

PER_CARD = 5
KINDS = ("out", "tricks", "leftovers", "haggis", "bet")


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One source of points. ``kind`` is out, tricks, leftovers, haggis or bet."""

    kind: str
    points: int
    text: str
    clause: str
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Score:
    """One seat's score for a round: lines that add up to the total."""

    seat: int
    lines: tuple[ScoreLine, ...]

    @property
    def total(self) -> int:
        """The sum of its lines."""
        return sum(line.points for line in self.lines)

    def points(self, *kinds: str) -> int:
        """The points of some kinds of line. Raises `Refusal` for a kind that no line can be."""
        if unknown := set(kinds) - set(KINDS):
            raise Refusal(f"No line is of kind {quoted(min(unknown))}; the kinds are {KINDS}.")
        return sum(line.points for line in self.lines if line.kind in kinds)

    def _repr_html_(self) -> str:
        return Scores([self])._repr_html_()


class Scores(tuple[Score, ...]):
    """The score of every seat, in seat order."""

    __slots__ = ()

    def to_frame(self) -> display.DataFrame:
        """One row a seat, one column for each kind of line."""
        rows = [[s.seat, *(s.points(kind) for kind in KINDS), s.total] for s in self]
        return display.frame(["seat", *KINDS, "total"], rows).set_index("seat")

    def _repr_html_(self) -> str:
        return drawing.panel(self._table_html())

    def _table_html(self) -> str:
        rows: list[list[object]] = []
        for each in self:
            rows += [[each.seat, row.text, " ".join(row.cards), row.points] for row in each.lines]
            rows.append([each.seat, "Total", "", each.total])
        return drawing.table(["Seat", "For", "Cards", "Points"], rows)


def score(state: Public, hands: Sequence[Hand], haggis: Hand) -> Scores:
    """Every seat's score, given the cards that are still held and those set aside."""
    return Scores(
        Score(seat, (*_card_lines(state, seat, hands, haggis), *_bet_lines(state, seat)))
        for seat in range(state.players)
    )


def bet_points(bets: Sequence[int], first: int) -> list[int]:
    """What the bets pay each seat when ``first`` goes out first."""
    failed = sum(bets) - bets[first]
    return [
        bet + failed if seat == first else 0 if bet else failed for seat, bet in enumerate(bets)
    ]


def _card_lines(
    state: Public, seat: int, hands: Sequence[Hand], haggis: Hand
) -> Iterator[ScoreLine]:
    for who, cards in state.exits:
        if who == seat:
            where = "the other hand" if state.players == 2 else "the largest other hand"
            text = f"Went out with {counted(cards, 'card')} in {where}, at {PER_CARD} each"
            yield ScoreLine("out", PER_CARD * cards, text, "haggis.out.bonus")
    taken = [card for trick in state.tricks if trick.taker == seat for card in trick.cards]
    scoring = sorted((card for card in taken if card.points), key=lambda card: card.mask)
    yield _points_of("tricks", scoring, "Point cards captured in tricks", "haggis.cards.points")
    if state.is_over and state.out[0] == seat:
        left = [card for hand in hands for card in hand]
        clause = "haggis.out.leftovers"
        yield _points_of("leftovers", left, "Cards left in the last player's hand", clause)
        yield _points_of("haggis", list(haggis), "The Haggis", clause)


def _points_of(kind: str, cards: list[Card], text: str, clause: str) -> ScoreLine:
    return ScoreLine(kind, sum(card.points for card in cards), text, clause, tuple(cards))


def _bet_lines(state: Public, seat: int) -> Iterator[ScoreLine]:
    if not state.exits:
        return
    first, own, clause = state.out[0], state.bets[seat], "haggis.bet.score"
    paid = bet_points(state.bets, first)[seat]
    if own and seat == first:
        yield ScoreLine("bet", own, f"Bet {own} and went out first", clause)
        paid -= own
    elif own:
        yield ScoreLine("bet", 0, f"Bet {own} but did not go out first", clause)
    if paid:
        failed = sum(1 for other, bet in enumerate(state.bets) if bet and other != first)
        text = "An opponent's failed bet" if failed == 1 else "Both opponents' failed bets"
        yield ScoreLine("bet", paid, text, clause)
