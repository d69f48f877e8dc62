"""“Practise my mistakes”: positions from a person's own games, set as puzzles."""

import re
import zlib

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots.coach import Hint, Judgement, Review
from haggis_core.haggis.bots.coach.puzzles import Puzzle
from widgets.base import action
from widgets.base.priority import at_low_priority
from widgets.felt.traits import toggled
from widgets.play.game import GameInProgress
from widgets.play.mistakes import Mistakes
from widgets.play.verdicts import Verdicts, progress


class Practice:
    """One sitting sets each puzzle that is due once. Only the first answer to it counts."""

    def __init__(self, table: GameInProgress, verdicts: Verdicts, mistakes: Mistakes) -> None:
        self._table, self._verdicts, self._mistakes = table, verdicts, mistakes
        self.is_open = False
        self.puzzle: Puzzle | None = None
        self.results: dict[str, bool] = {}  # in this sitting, by the puzzle's `_mark`
        self.picked = haggis.Hand()
        self.tried: Judgement | None = None  # the last answer
        self.solution: Hint | None = None  # once the puzzle is over
        self._searched = ""  # the mark of finished rounds whose mistakes have all been found
        table.listeners.append(self.close)

    @property
    def progress(self) -> tuple[int, int]:
        """Of looking through the finished rounds of the game on the table."""
        done, total = progress(self._reviews)
        is_searched = done < total and self._searched and self._searched == self._rounds_mark
        return total if is_searched else done, total

    @property
    def waiting(self) -> list[Puzzle]:
        """The puzzles that have had no answer in this sitting."""
        return [puzzle for puzzle in self._mistakes.due if not self.has_answered(puzzle)]

    @property
    def is_right(self) -> bool:
        """An inaccuracy will do. The game's move will only if the coach has no doubt left."""
        if not (self.tried and self.puzzle):
            return False
        if str(self.tried.move) == self.puzzle.played:
            return not (self.tried.grade or self.tried.doubt)
        return self.tried.grade in ("", "inaccuracy")

    def has_answered(self, puzzle: Puzzle) -> bool:
        return _mark(puzzle.record) in self.results

    @property
    def sitting(self) -> str:
        """For the address: marks of what is right (y), wrong (n), open (o) and searched (s)."""
        marks = [f"{mark}{'ny'[right]}" for mark, right in self.results.items()]
        if self.puzzle and not self.solution and self.has_answered(self.puzzle):
            marks.append(f"{_mark(self.puzzle.record)}o")
        done, total = self.progress
        if 0 < done == total:
            marks.append(f"{self._rounds_mark}s")
        return "-".join(marks) or "1"

    @action
    def open(self, sitting: str = "") -> None:
        marks = re.findall("([0-9a-f]{8})([nyos])", sitting[:10_000])
        self.is_open, self.results = True, {mark: it == "y" for mark, it in marks if it in "ny"}
        self._searched = next((mark for mark, it in marks if it == "s"), self._searched)
        if self._table.overlay == "menu":
            self._table.show()
        unsolved = [it for it in self._mistakes.due if (_mark(it.record), "o") in marks]
        self._set(unsolved or self.waiting)

    @action
    def close(self) -> None:
        self.is_open, self.puzzle = False, None

    @action
    def look(self, done: int) -> None:
        """Judge one more decision, and begin once there is a puzzle to set."""
        if self.is_open and not self.puzzle:
            self._verdicts.judge_next(self._reviews, done)
            self.next_puzzle()

    @action
    def next_puzzle(self) -> None:
        self._set(self.waiting)

    def _set(self, puzzles: list[Puzzle]) -> None:
        self.puzzle = self.tried = self.solution = None
        self.picked = haggis.Hand()
        for puzzle in puzzles[:1]:
            try:
                puzzle.view  # noqa: B018
            except Refusal as fault:
                self._mistakes.drop(puzzle)
                self.next_puzzle()
                raise Refusal(f"A stored puzzle is damaged, and was left out. {fault}") from None
            self.puzzle = puzzle

    @action
    def pick(self, card: str) -> None:
        if self.puzzle and not self.solution and card in self.puzzle.view.hand:
            self.picked, self.tried = toggled(self.picked, card), None

    @action
    def answer(self, move: str = "") -> None:
        if (puzzle := self.puzzle) and not self.solution:
            coach, chosen = haggis.Coach(names=puzzle.names), puzzle.view.move(move or self.picked)
            self.tried = at_low_priority(lambda: coach.judge(puzzle.view, chosen))
            self.picked = haggis.Hand()
            self._count(puzzle, self.is_right)
            if self.is_right:
                self.solution = at_low_priority(lambda: coach.hint(puzzle.view))

    @action
    def give_up(self) -> None:
        if (puzzle := self.puzzle) and not self.solution:
            coach = haggis.Coach(names=puzzle.names)
            self.tried, self.picked = None, haggis.Hand()
            self.solution = at_low_priority(lambda: coach.hint(puzzle.view))
            self._count(puzzle, right=False)

    @property
    def _reviews(self) -> list[Review]:
        return [review for seat in self._table.people for review in self._verdicts.of_game(seat)]

    @property
    def _rounds_mark(self) -> str:
        return _mark(repr([(review.seat, review.position.log) for review in self._reviews]))

    def _count(self, puzzle: Puzzle, right: bool) -> None:
        if not self.has_answered(puzzle):
            self.results[_mark(puzzle.record)] = right
            self._mistakes.mark(puzzle, right)


def _mark(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
