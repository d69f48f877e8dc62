"""Attempts as they are stored, so that a level can be taken up where it was left."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from haggis_core.errors import NotationError, Refusal
from haggis_core.learn.kinds.rounds import Guided
from haggis_core.learn.runner import Attempt, Level
from haggis_core.stored import JsonFormat

FORMAT = JsonFormat("record of attempts", "haggis-attempts", version=1, max_bytes=2_000_000)
MOST_LEVELS = 10
MOST_MOVES = 300


class Bookmark(NamedTuple):
    """One attempt. ``at`` is the time of its last action, in milliseconds since 1970."""

    at: int = 0
    moves: tuple[str, ...] = ()
    mistakes: int = 0
    asked: int = 0
    nudged: bool = False
    told: bool = False
    solved: bool = False
    lasting: bool = False  # a dealt round in progress, which is too long to start again

    @classmethod
    def of(cls, attempt: Attempt, at: int) -> Bookmark:
        """The bookmark for an attempt. One with too many moves keeps only its tally."""
        if len(attempt.moves) > MOST_MOVES:
            attempt = attempt.restart()
        return cls(
            at=at,
            moves=attempt.moves,
            mistakes=attempt.mistakes,
            asked=attempt.asked,
            nudged=attempt.nudged,
            told=attempt.told,
            solved=attempt.solved,
            lasting=isinstance(attempt.level, Guided) and not attempt.solved,
        )

    def replay(self, level: Level) -> Attempt:
        """The attempt again. If the level no longer takes its moves, only the tally is kept."""
        attempt = level.start()
        with suppress(Refusal):
            attempt = reduce(Attempt.act, self.moves, attempt)
            attempt = replace(attempt, asked=0 if attempt.solved else self.asked)
        return replace(attempt, mistakes=self.mistakes, nudged=self.nudged, told=self.told)


Bookmarks = Mapping[str, Bookmark]


def adding(bookmarks: Bookmarks, level_id: str, newest: Bookmark) -> Bookmarks:
    """The bookmarks with a new one. Solving a level lets the others start clean."""
    others = [
        (key, bookmark)
        for key, bookmark in bookmarks.items()
        if key != level_id and (bookmark.lasting or not newest.solved)
    ]
    return dict([*others, (level_id, newest)][-MOST_LEVELS:])


def to_json(bookmarks: Bookmarks) -> str:
    """The text that is stored."""
    levels = {key: bookmark._asdict() for key, bookmark in bookmarks.items()}
    return json.dumps({"format": FORMAT.tag, "version": FORMAT.version, "levels": levels})


def parse(source: str) -> Bookmarks:
    """Read stored bookmarks, or raise `NotationError` with what is wrong."""
    levels = FORMAT.read(source).get("levels")
    if not isinstance(levels, dict) or not all(map(_is_sound, levels.values())):
        raise NotationError(f"This {FORMAT.what} is damaged.")
    return {key: Bookmark(**it)._replace(moves=tuple(it["moves"])) for key, it in levels.items()}


def _is_sound(entry: Any) -> bool:
    kinds = {name: type(value) for name, value in Bookmark()._asdict().items()} | {"moves": list}
    return (
        isinstance(entry, dict)
        and {name: type(value) for name, value in entry.items()} == kinds
        and min(entry["mistakes"], entry["asked"]) >= 0
        and len(entry["moves"]) <= MOST_MOVES
        and all(isinstance(move, str) for move in entry["moves"])
    )
