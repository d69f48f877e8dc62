"""A player's own mistakes, kept to be practised. docs/formats/mistakes.md has the format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggis.bots.coach.opinions import Judgement
from haggis_core.haggis.game import Game
from haggis_core.haggis.record import Record, Seat
from haggis_core.haggis.round import Round, View
from haggis_core.stored import JsonFormat

FORMAT = JsonFormat("list of mistakes", "haggis-mistakes", version=1, max_bytes=500_000)
MOST = 60
LEARNED = 2  # right first answers in a row, after which a puzzle is not set again


@dataclass(frozen=True)
class Puzzle:
    record: str  # a game of one round, up to the decision
    totals: tuple[int, ...]  # the real game's score before that round
    played: str
    grade: str
    streak: int = 0

    @classmethod
    def of(cls, played: Round, seats: Sequence[Seat], judgement: Judgement) -> Puzzle:
        dealer = (played.leader - 1) % played.players
        game = Game(played.players, played.target, 0, played.tournament, dealer)
        record = Record(game.with_round(played.at(judgement.step)), seats)
        return cls(str(record), played.totals, str(judgement.move), judgement.grade)

    @cached_property
    def _parsed(self) -> Record:
        return Record.parse(self.record)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self._parsed.seats]

    @cached_property
    def view(self) -> View:
        """What the player saw. Raises `Refusal` if the stored puzzle is damaged."""
        position = self._parsed.game.round
        if len(self.totals) != position.players:
            raise Refusal("It has the wrong number of scores.")
        view = position._with(totals=self.totals).view(position.to_act)
        view.move(self.played)
        return view

    @property
    def is_due(self) -> bool:
        return self.streak < LEARNED


def adding(puzzles: Sequence[Puzzle], new: Iterable[Puzzle]) -> list[Puzzle]:
    """New blunders go first and new mistakes last. The learned make room, and then the last."""
    known = {puzzle.record for puzzle in puzzles}
    fresh = [puzzle for puzzle in new if puzzle.record not in known]
    old = sorted(puzzles, key=lambda puzzle: not puzzle.is_due)[: max(0, MOST - len(fresh))]
    blunders = [puzzle for puzzle in fresh if puzzle.grade == "blunder"]
    return [*blunders, *old, *(puzzle for puzzle in fresh if puzzle not in blunders)][:MOST]


def answered(puzzles: Sequence[Puzzle], puzzle: Puzzle, right: bool) -> list[Puzzle]:
    """The puzzle goes to the back of the queue."""
    others = [each for each in puzzles if each.record != puzzle.record]
    return [*others, replace(puzzle, streak=puzzle.streak + 1 if right else 0)]


def to_json(puzzles: Sequence[Puzzle]) -> str:
    listed = [asdict(puzzle) for puzzle in puzzles]
    return json.dumps({"format": FORMAT.tag, "version": FORMAT.version, "puzzles": listed})


def parse(source: str) -> list[Puzzle]:
    """Raises `NotationError`. A puzzle's record is not replayed until its view is asked for."""
    listed = FORMAT.read(source).get("puzzles")
    if not isinstance(listed, list):
        raise NotationError("This list of mistakes is damaged: it has no puzzles.")
    return [_read(number, entry) for number, entry in enumerate(listed, start=1)]


def _read(number: int, entry: object) -> Puzzle:
    match entry:
        case {
            "record": str(record),
            "totals": list(totals),
            "played": str(played),
            "grade": "blunder" | "mistake" as grade,
            "streak": int(streak),
        } if all(type(total) is int and 0 <= total < 10**6 for total in totals):
            return Puzzle(record, tuple(totals), played, grade, streak)
    raise NotationError(f"This list of mistakes is damaged at puzzle {number}.")
