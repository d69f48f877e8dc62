"""One deal, as two tables played it, side by side."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_host.classes.live_table import LiveTable
from widgets.base import action
from widgets.play import narration
from widgets.teacher.taught import Taught


class Frame(NamedTuple):
    """Both tables move one play at a time. A bet comes with the play that follows it."""

    seating: int
    deal: int
    first: int
    second: int
    step: int = 0

    def __str__(self) -> str:
        """As the projector is told."""
        return " ".join(["replay", *map(str, self)])


class Side(NamedTuple):
    """A table, and where the replay has come to at it."""

    title: str
    names: list[str]
    now: haggis.Round


class Replay:
    """``tables`` gives those of a seating."""

    def __init__(self, taught: Taught, tables: Callable[[int], Sequence[LiveTable]]) -> None:
        self._taught, self._tables = taught, tables
        self._frame: Frame | None = None

    def context(self, seating: int) -> dict[str, object]:
        deals = [deal for deal, _ in self._finished(seating)]
        return {
            "replayable": sorted({deal for deal in deals if deals.count(deal) > 1}),
            **(self.shown(self._frame) if self._frame else {"sides": []}),
        }

    def projected(self) -> Frame | None:
        """What is on the projector, if that is a replay."""
        kind, *numbers = self._taught.get().showing.split(" ")
        return Frame(*map(int, numbers)) if kind == "replay" else None

    def shown(self, frame: Frame) -> dict[str, object]:
        """For this tab and the projector."""
        played = self._played(frame)
        sides = [
            Side(live.table.title, [it.name for it in live.sitters()], _at(whole, frame.step))
            for live, whole in played
        ]
        return {
            "sides": sides,
            "frame": frame,
            "steps": self._steps(frame),
            "parting": _parting(*(whole for _, whole in played)),
            "narration": narration,
        }

    @action
    def open(self, seating: int, deal: int, first: int, second: int) -> None:
        if first == second:
            raise Refusal("Choose two different tables.")
        self._played(frame := Frame(seating, deal, first, second))
        self._frame = frame

    @action
    def move(self, by: int) -> None:
        if before := self._frame or self.projected():  # after a reload, on the projector's tab
            self._frame = before._replace(step=max(0, min(before.step + by, self._steps(before))))
            if self._taught.get().showing == str(before):
                self._taught.classes.show(self._taught.id, str(self._frame))

    @action
    def project(self) -> None:
        if self._frame:
            self._taught.project(str(self._frame))

    @action
    def close(self) -> None:
        self._frame = None

    def _finished(self, seating: int) -> dict[tuple[int, int], tuple[LiveTable, haggis.Round]]:
        return {
            (deal, live.table.number): (live, played)
            for live in self._tables(seating)
            for deal, played in enumerate(live.match().rounds)
            if played.is_over
        }

    def _played(self, frame: Frame) -> list[tuple[LiveTable, haggis.Round]]:
        finished, numbers = self._finished(frame.seating), (frame.first, frame.second)
        if late := [number for number in numbers if (frame.deal, number) not in finished]:
            raise Refusal(f"Table {late[0]} has not finished deal {frame.deal + 1}.")
        return [finished[frame.deal, number] for number in numbers]

    def _steps(self, frame: Frame) -> int:
        return max(len(_plays(whole)) for _, whole in self._played(frame))


def _plays(played: haggis.Round) -> list[int]:
    """Their places in the log."""
    return [index for index, event in enumerate(played.log) if event.move]


def _at(played: haggis.Round, step: int) -> haggis.Round:
    return played.at(_plays(played)[:step][-1] + 1 if step else 0)


def _parting(one: haggis.Round, other: haggis.Round) -> int | None:
    """The first play in which they differ, counted from 1."""
    pairs = zip(*([it.log[index] for index in _plays(it)] for it in (one, other)), strict=False)
    return next((step for step, (a, b) in enumerate(pairs, 1) if a != b), None)
