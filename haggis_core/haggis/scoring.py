"""The itemised score of a round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from haggis_core.errors import Refusal
from haggis_core.haggis import display
from haggis_core.haggis.cards import Card
from haggis_core.text import counted

if TYPE_CHECKING:
    import pandas as pd

    from haggis_core.haggis.round import Round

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
        return sum(line.points for line in self.lines)

    def points(self, *kinds: str) -> int:
        """The points of some kinds of line, such as ``points("leftovers", "haggis")``."""
        if unknown := set(kinds) - set(KINDS):
            raise Refusal(f"No line is of kind {min(unknown)!r}; the kinds are {KINDS}.")
        return sum(line.points for line in self.lines if line.kind in kinds)

    def _repr_html_(self) -> str:
        return display.scores([self])


class Scores(tuple[Score, ...]):
    """The score of every seat, in seat order."""

    __slots__ = ()

    def to_frame(self) -> pd.DataFrame:
        """One row a seat, one column for each kind of line."""
        rows = [[s.seat, *(s.points(kind) for kind in KINDS), s.total] for s in self]
        return display.frame(["seat", *KINDS, "total"], rows).set_index("seat")

    def _repr_html_(self) -> str:
        return display.scores(self)


def score(round_: Round) -> Scores:
    return Scores(
        Score(seat, (*_card_lines(round_, seat), *_bet_lines(round_, seat)))
        for seat in range(round_.players)
    )


def bet_points(bets: Sequence[int], first: int) -> list[int]:
    """What the bets pay each seat when ``first`` goes out first."""
    failed = sum(bets) - bets[first]
    return [
        bet + failed if seat == first else 0 if bet else failed for seat, bet in enumerate(bets)
    ]


def _card_lines(round_: Round, seat: int) -> Iterator[ScoreLine]:
    for who, cards in round_.exits:
        if who == seat:
            where = "the other hand" if round_.players == 2 else "the largest other hand"
            text = f"Went out with {counted(cards, 'card')} in {where}, at {PER_CARD} each"
            yield ScoreLine("out", PER_CARD * cards, text, "haggis.out.bonus")
    taken = [card for trick in round_.tricks if trick.taker == seat for card in trick.cards]
    scoring = sorted((card for card in taken if card.points), key=lambda card: card.mask)
    yield _cards("tricks", scoring, "Point cards captured in tricks", "haggis.cards.points")
    if round_.is_over and round_.out[0] == seat:
        left = [card for hand in round_.hands for card in hand]
        clause = "haggis.out.leftovers"
        yield _cards("leftovers", left, "Cards left in the last player's hand", clause)
        yield _cards("haggis", list(round_.haggis), "The Haggis", clause)


def _cards(kind: str, cards: list[Card], text: str, clause: str) -> ScoreLine:
    return ScoreLine(kind, sum(card.points for card in cards), text, clause, tuple(cards))


def _bet_lines(round_: Round, seat: int) -> Iterator[ScoreLine]:
    if not round_.exits:
        return
    first, own, clause = round_.out[0], round_.bets[seat], "haggis.bet.score"
    paid = bet_points(round_.bets, first)[seat]
    if own and seat == first:
        yield ScoreLine("bet", own, f"Bet {own} and went out first", clause)
        paid -= own
    elif own:
        yield ScoreLine("bet", 0, f"Bet {own} but did not go out first", clause)
    if paid:
        failed = sum(1 for other, bet in enumerate(round_.bets) if bet and other != first)
        text = "An opponent's failed bet" if failed == 1 else "Both opponents' failed bets"
        yield ScoreLine("bet", paid, text, clause)
