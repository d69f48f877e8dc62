"""What a hand can make: its plays by kind, and its place on the bomb ladder."""

from functools import lru_cache
from typing import NamedTuple

from haggis_core import haggis
from haggis_core.haggis.ladder import Bomb

KINDS = ("Singles", "Sets", "Runs", "Runs of sets", "Bombs")


class Rung(NamedTuple):
    """A bomb, one way to make it from the hand if there is any, and its chance in a deal."""

    bomb: Bomb
    held: haggis.Combination | None
    odds: str


def kind_of(play: haggis.Combination) -> str:
    if play.is_bomb:
        return "Bombs"
    if play.length == 1:
        return "Singles" if play.width == 1 else "Sets"
    return "Runs" if play.width == 1 else "Runs of sets"


@lru_cache(maxsize=8)
def shelves(
    hand: haggis.Hand, table: haggis.Combination | None, wilds: bool
) -> dict[str, list[haggis.Combination]]:
    """The plays that beat the table, by kind, those that spend the fewest wilds first.

    Without ``wilds``, plays in which a wild stands in for another card are left out.
    """
    found: dict[str, list[haggis.Combination]] = {kind: [] for kind in KINDS}
    for play in sorted(hand.plays(table), key=_cheapness):
        if wilds or not play.stands_for:
            found[kind_of(play)].append(play)
    return found


def _cheapness(play: haggis.Combination) -> tuple[int, ...]:
    return (play.rank,) if play.is_bomb else (len(play.cards.wilds), len(play.cards), play.rank)


@lru_cache(maxsize=8)
def ladder(hand: haggis.Hand, players: int) -> list[Rung]:
    """The six bombs, strongest first."""
    return [
        Rung(bomb, next(iter(bomb.within(hand)), None), _chance(bomb, players))
        for bomb in reversed(haggis.BOMBS)
    ]


def _chance(bomb: Bomb, players: int) -> str:
    odds = bomb.odds(players)
    if odds == 1:
        return "Dealt to everyone"
    return f"Dealt in {float(odds):.2%} of hands, 1 in {float(1 / odds):.1f}"
