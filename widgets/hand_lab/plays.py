"""What a hand can make: its plays by kind, and its place on the bomb ladder."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil

from haggis_core import haggis
from haggis_core.haggis.ladder import Bomb
from widgets.base import action

KINDS = ("Singles", "Sets", "Runs", "Runs of sets", "Bombs")
_PAGE = 8


class PlayList:
    """The plays in a hand, shown one kind and one page at a time."""

    def __init__(self) -> None:
        self.kind, self.page, self.wilds = "Sets", 0, True

    @action
    def browse(self, kind: str, page: int = 0) -> None:
        if kind in KINDS:
            self.kind, self.page = kind, page

    @action
    def use_wilds(self, value: bool) -> None:
        self.wilds, self.page = value, 0

    def context(self, hand: haggis.Hand, table: haggis.Combination | None) -> Mapping[str, object]:
        found = _by_kind(hand, table, self.wilds)
        kind = next((kind for kind in (self.kind, *KINDS) if found[kind]), self.kind)
        pages = max(1, ceil(len(found[kind]) / _PAGE))
        page = self.page % pages
        return {
            "by_kind": found,
            "kind": kind,
            "page": page,
            "pages": pages,
            "listed": found[kind][page * _PAGE : (page + 1) * _PAGE],
            "wilds": self.wilds,
        }


def _kind_of(play: haggis.Combination) -> str:
    if play.is_bomb:
        return "Bombs"
    if play.length == 1:
        return "Singles" if play.width == 1 else "Sets"
    return "Runs" if play.width == 1 else "Runs of sets"


@lru_cache(maxsize=8)
def _by_kind(
    hand: haggis.Hand, table: haggis.Combination | None, wilds: bool
) -> dict[str, list[haggis.Combination]]:
    """The plays that beat the table, by kind, those that spend the fewest wilds first.

    Without ``wilds``, plays in which a wild stands in for another card are left out.
    """
    found: dict[str, list[haggis.Combination]] = {kind: [] for kind in KINDS}
    for play in sorted(hand.plays(table), key=_cheapness):
        if wilds or not play.stands_for:
            found[_kind_of(play)].append(play)
    return found


def _cheapness(play: haggis.Combination) -> tuple[int, ...]:
    return (play.rank,) if play.is_bomb else (len(play.cards.wilds), len(play.cards), play.rank)


@lru_cache(maxsize=8)
def ladder(hand: haggis.Hand, players: int) -> list[tuple[Bomb, haggis.Combination | None, float]]:
    """The six bombs, strongest first: each with a way to make it, if any, and its odds."""
    return [
        (bomb, next(iter(bomb.within(hand)), None), float(bomb.odds(players)))
        for bomb in reversed(haggis.BOMBS)
    ]
