"""Every move and hint up to each level's first solution, kept so that a teacher can replay them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from haggis_core.errors import NotationError, Refusal
from haggis_core.learn.records.marks import FILE, Answer, judged
from haggis_core.learn.runner import Attempt, Level
from haggis_core.stored import JsonFormat
from haggis_core.text import quoted

FORMAT = JsonFormat("journal of moves", "haggis-journal", version=1, max_bytes=1_000_000)
MOST_EVENTS = 300  # at one level
MOVE, SOLVE, HINT, RESTART = "move", "solve", "hint", "restart"
_LAST_MOMENT = 253_000_000_000_000  # the year 9987, near the last that a date can have


class Event(NamedTuple):
    """``at`` is in milliseconds since 1970. To a replay, ``solve`` is a move like any other."""

    at: int
    verb: str
    action: str = ""


Events = tuple[Event, ...]


@dataclass(frozen=True)
class Journal:
    """The events of each level, by its id. Every change returns a new one."""

    levels: Mapping[str, Events] = field(default_factory=dict)

    def has_solved(self, level_id: str) -> bool:
        """Whether it holds the moves that solved a level."""
        return _is_solved(self.levels.get(level_id, ()))

    def noting(self, before: Attempt, after: Attempt, at: int) -> Journal:
        """With what lies between two moments of an attempt."""
        level_id, moved = after.level.id, len(after.moves) > len(before.moves)
        if self.has_solved(level_id) or (moved and after.feedback is None):
            return self
        events = self.levels.get(level_id, ())
        earlier = [move for move in before.moves if not move.startswith(("add ", "remove "))]
        if earlier != _since_restart(events):
            events += (Event(at, RESTART), *(Event(at, MOVE, move) for move in earlier))
        verb = SOLVE if after.solved else MOVE
        events += (Event(at, verb, after.moves[-1]) if moved else Event(at, HINT),)
        return Journal({**self.levels, level_id: events[-MOST_EVENTS:]})

    def merge(self, other: Journal) -> Journal:
        """For each level, the copy that has come further."""
        levels = dict(self.levels)
        for key, events in other.levels.items():
            levels[key] = max(levels.get(key, ()), events, key=lambda it: (_is_solved(it), len(it)))
        return Journal(levels)

    def to_json(self) -> str:
        """The text that is stored."""
        whole = {"format": FORMAT.tag, "version": FORMAT.version, "levels": dict(self.levels)}
        return json.dumps(whole, separators=(",", ":"))

    @classmethod
    def parse(cls, source: str) -> Journal:
        """Read a stored journal, or raise `NotationError` with what is wrong."""
        return cls(read_levels(FORMAT.read(source).get("levels")))


def read_levels(levels: Any) -> dict[str, Events]:
    """The ``levels`` of a journal or a hand-in file. Raises `NotationError`."""
    if not isinstance(levels, dict):
        raise NotationError("It is damaged: its moves are missing.")
    for key, events in levels.items():
        if not (isinstance(events, list) and all(map(_is_event, events[: MOST_EVENTS + 1]))):
            raise NotationError(f"It is damaged at the level {quoted(key)}.")
        if len(events) > MOST_EVENTS:
            raise NotationError(f"It has over {MOST_EVENTS} moves at the level {quoted(key)}.")
    return {key: tuple(Event(*event) for event in events) for key, events in levels.items()}


def is_moment(at: object) -> bool:
    """Whether this is a time in milliseconds that a date can be made from."""
    return type(at) is int and 0 <= at < _LAST_MOMENT


def replay(level: Level, events: Sequence[Event]) -> Iterator[Answer]:
    """Judge the events afresh, as far as the first solution. An unreadable move does nothing."""
    attempt = level.start()
    for at, verb, action in events:
        if verb == RESTART:
            attempt = attempt.restart()
            continue
        try:
            before, attempt = attempt, attempt.ask() if verb == HINT else attempt.act(action)
        except Refusal:
            continue
        if answer := judged(before, attempt, at / 1000, FILE):
            yield answer
        if attempt.solved:
            return


def _is_event(event: object) -> bool:
    match event:
        case [at, str(verb), str(action)]:
            return is_moment(at) and verb in (MOVE, SOLVE, HINT, RESTART) and action.isprintable()
    return False


def _is_solved(events: Events) -> bool:
    return bool(events) and events[-1].verb == SOLVE


def _since_restart(events: Events) -> list[str]:
    latest = takewhile(lambda event: event.verb != RESTART, reversed(events))
    return [event.action for event in latest if event.verb == MOVE][::-1]
