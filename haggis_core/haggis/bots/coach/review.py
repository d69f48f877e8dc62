"""One seat's decisions in a round, judged when they are asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from haggis_core.haggis import display
from haggis_core.haggis.bots.coach.opinions import Judgement
from haggis_core.haggis.cards import Move
from haggis_core.haggis.round import Round, View


class Review(Sequence[Judgement]):
    """Judgements in order of play. Each is worked out when it is first asked for."""

    def __init__(
        self, judge: Callable[[View, Move], Judgement], position: Round, seat: int
    ) -> None:
        self.position, self.seat = position, position.rules.checked_seat(seat)
        self._judge, self._decisions = judge, list[tuple[View, Move]]()
        self._judged: dict[int, Judgement] = {}
        before = position.at(0)
        for event in position.log:
            own_move = None if before.must_give or event.seat != seat else event.move
            if own_move and len(before.legal_moves()) > 1:
                self._decisions.append((before.view(seat), own_move))
            before = before.apply(event)

    @property
    def so_far(self) -> list[Judgement]:
        """The first judgements, up to one that has not been worked out."""
        waiting = min(set(range(len(self))) - self._judged.keys(), default=len(self))
        return self[:waiting]

    def __len__(self) -> int:
        return len(self._decisions)

    @overload
    def __getitem__(self, index: int) -> Judgement: ...
    @overload
    def __getitem__(self, index: slice) -> list[Judgement]: ...
    def __getitem__(self, index: int | slice) -> Judgement | list[Judgement]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index not in self._judged:
            self._judged[index] = self._judge(*self._decisions[index])
        return self._judged[index]

    def to_frame(self) -> display.DataFrame:
        """One row for each decision."""
        rows = (
            [j.step, str(j.move), j.value, j.loss, j.grade, str(j.best), j.reason] for j in self
        )
        return display.frame(["step", "move", "value", "loss", "grade", "best", "reason"], rows)

    def _repr_html_(self) -> str:
        rows = ([j.move.name, f"{j.value:+.0f}", j.grade, j.reason or j.doubt] for j in self)
        return display.table("Review", ["Move", "Expected margin", "Grade", "Coach"], rows)
