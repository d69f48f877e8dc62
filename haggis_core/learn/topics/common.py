"""What the topics share."""

import textwrap
from collections.abc import Iterable
from itertools import combinations

from haggis_core import haggis, haggle
from haggis_core.errors import Refusal
from haggis_core.learn.haggle_table import only

DECK = haggis.Hand.deck(2)
DEALT = 14  # number cards in a hand
TYPING = "Write the red 7 as `7r`; the other suits are `o`, `y`, `g` and `b`."
CARDS = 'Each card has a `.rank`, such as `7`, and a `.suit`, such as `"red"`.'
TWO_PLAYERS = "Two players use 36 number cards: ranks 2 to 10 in four suits."
COLOURS = "Write a hand by its colours' first letters, as in `2r 1w`."
VALUES = (
    "The basic values are "
    + ", ".join(
        f"{it.name} {it.value}" for it in sorted(haggle.ORIGINAL.colours, key=lambda c: c.value)
    )
    + "."
)


def code(words: str, source: str) -> str:
    """A solution: a sentence, then a function."""
    return f"{words}\n```python\n{textwrap.dedent(source).strip()}\n```"


def groups(pool: str, most: int, fewest: int = 1) -> list[list[haggis.Card]]:
    """Every small group of some cards, so that no smaller part of a failing one fails too."""
    cards = list(haggis.Hand(pool))
    return [list(it) for size in range(fewest, most + 1) for it in combinations(cards, size)]


def played(text: str, hand: str = "", on: str | None = None) -> tuple[haggis.Combination, ...]:
    """The legal readings of typed cards. Raises `Refusal` with the fault, but not its cure."""
    verdict = haggis.explain(text, on=on)
    if not verdict.ok:
        raise Refusal(verdict.reason.partition(";")[0].rstrip(".") + ".", verdict.clause)
    if hand:
        check_held(verdict.readings[0].cards, hand)
    return verdict.readings


def check_held(cards: haggis.Hand, hand: str) -> None:
    """Raises `Refusal` for a card that is not in the hand."""
    for card in cards - hand:
        raise Refusal(f"You do not hold the {card.name}.")


def rule_cards(cards: Iterable[int]) -> str:
    """Some of Haggle's rule cards, a line each."""
    return "\n".join(f"Card {number}: {haggle.ORIGINAL.rule(number).text}" for number in cards)


def in_play(cards: tuple[int, ...]) -> str:
    """The values and the rule cards that count."""
    these = "these rule cards count" if cards[1:] else "this rule card counts"
    return f"{VALUES} Besides them, only {these}:\n{rule_cards(cards)}"


def total(hand: haggle.hands.HandLike, cards: tuple[int, ...], rivals: Iterable[str] = ()) -> int:
    """A hand's score under some rule cards; 0 if it is eliminated."""
    table = {"You": hand} | {f"Rival {seat}": held for seat, held in enumerate(rivals)}
    return haggle.score(table, only(cards))["You"].total or 0
