"""The mistakes that this browser keeps to be practised."""

from haggis_core import NotationError
from haggis_core.haggis.bots.coach import Judgement, Review, puzzles
from haggis_core.haggis.bots.coach.puzzles import Puzzle
from widgets.base import Screen, action
from widgets.play.game import GameInProgress


class Mistakes:
    """Takes in each of a person's mistakes as it is judged, and stores the list under ``key``."""

    def __init__(self, table: GameInProgress, screen: Screen, key: str) -> None:
        self._table, self._screen, self.key = table, screen, key
        self._all: list[Puzzle] = []
        self.fault = ""  # why the stored list cannot be read; nothing is then stored over it

    @property
    def due(self) -> list[Puzzle]:
        return [puzzle for puzzle in self._all if puzzle.is_due]

    def notice(self, review: Review, judgement: Judgement) -> None:
        if judgement.grade in ("blunder", "mistake") and review.seat in self._table.people:
            puzzle = Puzzle.of(review.position, self._table.seats, judgement)
            self._keep(puzzles.adding(self._all, [puzzle]))

    def mark(self, puzzle: Puzzle, right: bool) -> None:
        self._keep(puzzles.answered(self._all, puzzle, right))

    def drop(self, puzzle: Puzzle) -> None:
        self._keep([each for each in self._all if each.record != puzzle.record])

    @action
    def discard_unreadable(self) -> None:
        self.fault = ""
        self._keep(self._all)

    def restore(self, text: str | None) -> None:
        try:
            self._all, self.fault = puzzles.parse(text) if text else [], ""
        except NotationError as fault:
            self.fault = str(fault)

    def _keep(self, kept: list[Puzzle]) -> None:
        self._all = kept
        if not self.fault:
            self._screen.store(self.key, puzzles.to_json(kept))
