"""One deal, as two tables played it, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_host.classes.live_table import LiveTable
from widgets.base import action


class Side(NamedTuple):
    """A table's finished round, and where the replay has come to in it."""

    title: str
    names: list[str]
    whole: haggis.Round
    now: haggis.Round


class Replay:
    """Both tables move one play at a time. A bet comes with the play that follows it."""

    def __init__(self) -> None:
        self._finished: dict[tuple[int, int], LiveTable] = {}
        self._shown: list[tuple[LiveTable, haggis.Round]] = []
        self._deal = self._step = 0

    def context(self, tables: Sequence[LiveTable]) -> dict[str, object]:
        self._finished = {
            (deal, live.table.number): live
            for live in tables
            for deal, played in enumerate(live.match().rounds)
            if played.is_over
        }
        deals = [deal for deal, _ in self._finished]
        sides = [
            Side(
                live.table.title,
                [it.name for it in live.sitters()],
                played,
                _at(played, self._step),
            )
            for live, played in self._shown
        ]
        return {
            "replayable": sorted({deal for deal in deals if deals.count(deal) > 1}),
            "sides": sides,
            "deal": self._deal,
            "step": self._step,
            "steps": self._steps(),
            "parting": _parting(*(side.whole for side in sides)) if sides else None,
        }

    @action
    def open(self, deal: int, first: int, second: int) -> None:
        if first == second:
            raise Refusal("Choose two different tables.")
        if late := [number for number in (first, second) if (deal, number) not in self._finished]:
            raise Refusal(f"Table {late[0]} has not finished deal {deal + 1}.")
        tables = (self._finished[deal, number] for number in (first, second))
        self._shown = [(live, live.match().rounds[deal]) for live in tables]
        self._deal, self._step = deal, 0

    @action
    def move(self, by: int) -> None:
        self._step = max(0, min(self._step + by, self._steps()))

    @action
    def close(self) -> None:
        self._shown = []

    def _steps(self) -> int:
        return max((len(_plays(played)) for _, played in self._shown), default=0)


def _plays(played: haggis.Round) -> list[int]:
    """Their places in the log."""
    return [index for index, event in enumerate(played.log) if event.move]


def _at(played: haggis.Round, step: int) -> haggis.Round:
    return played.at(_plays(played)[:step][-1] + 1 if step else 0)


def _parting(one: haggis.Round, other: haggis.Round) -> int | None:
    """The first play in which they differ, counted from 1."""
    pairs = zip(*([it.log[index] for index in _plays(it)] for it in (one, other)), strict=False)
    return next((step for step, (a, b) in enumerate(pairs, 1) if a != b), None)
