"""A Haggle table at which only some of the rule cards count."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.learn.scene import NAMES, Line, Scene, Shown

#: The rule cards beyond the three that give the basic values.
ALL = tuple(range(4, 16))


@lru_cache(maxsize=32)
def only(cards: tuple[int, ...]) -> haggle.RuleSet:
    """The original rules with just these cards, and the basic values, in play."""
    return haggle.ORIGINAL.without(*(number for number in ALL if number not in cards))


class Table:
    """The learner's rivals, and the rule cards in play. Raises `Refusal` if either is faulty."""

    def __init__(self, rivals: Sequence[str], cards: Iterable[int]) -> None:
        if isinstance(rivals, str) or len(rivals) >= len(NAMES):
            raise Refusal(f'Give up to {len(NAMES) - 1} rivals as a list, such as ["5b", "3r"].')
        if isinstance(cards, int | str):
            raise Refusal("Give the rule cards as a list of numbers, such as [4, 13].")
        self.cards = tuple(haggle.ORIGINAL.rule(card).number for card in cards)
        self.rivals = dict(zip(NAMES[1:], map(haggle.Hand, rivals), strict=False))

    def analyse(self, hand: haggle.Hand | str, without: int = 0) -> haggle.Analysis:
        """The learner's hand at this table, optionally ``without`` one more card."""
        cards = tuple(card for card in self.cards if card != without)
        return haggle.analyse(hand, self.rivals, only(cards))

    def scene(self, hand: str | None = None, *extras: Shown) -> Scene:
        """The rivals' hands, then the learner's, then any ``extras``."""
        shown = [Shown(name, colours=held) for name, held in self.rivals.items()]
        if hand is not None:
            shown.append(Shown(NAMES[0] if shown else "Your hand", colours=haggle.Hand(hand)))
        return Scene((*shown, *extras), self.cards, values=True)


def working(score: haggle.Score) -> tuple[Line, ...]:
    """A ledger, with each line under the number of its rule card."""
    return tuple(
        Line(f"Card {line.rule}: {line.text}" if line.rule in ALL else line.text, line.points)
        for line in score.ledger
    )
