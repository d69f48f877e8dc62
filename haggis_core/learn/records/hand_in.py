"""The one file that a learner gives a teacher: a name, moves to replay, and reported stars."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.learn import course, progress
from haggis_core.learn.progress import Progress
from haggis_core.learn.records import journal
from haggis_core.learn.records.journal import Events, Journal
from haggis_core.learn.records.marks import REPORTED, SOLVED, Answer
from haggis_core.names import clean_name
from haggis_core.stored import JsonFormat
from haggis_core.text import quoted

FORMAT = JsonFormat("hand-in file", "haggis-hand-in", version=1, max_bytes=1_500_000)
MOST_LEVELS = 2_000
MOST_EVENTS = 20_000
_LONGEST_ID = 200


class HandIn(NamedTuple):
    """``reported`` has the stars of exercises and teachers' levels, which cannot be replayed."""

    name: str
    saved: int  # milliseconds since 1970
    levels: Mapping[str, Events]
    reported: Mapping[str, int]

    @classmethod
    def of(cls, name: str, moves: Journal, done: Progress, at: int) -> HandIn:
        """A learner's work so far. Raises `NotationError` for a blank or overlong name."""
        levels = {key: events for key, events in moves.levels.items() if course.has_level(key)}
        stars = {key: done.stars(key) for key in done.levels if not course.has_level(key)}
        return cls(clean_name(name), at, levels, {key: n for key, n in stars.items() if n})

    def to_json(self) -> str:
        """The text of the file."""
        whole = {"format": FORMAT.tag, "version": FORMAT.version, **self._asdict()}
        return json.dumps(whole, separators=(",", ":"))

    @classmethod
    def parse(cls, source: str | bytes) -> HandIn:
        """Read a file, or raise `NotationError` with what is wrong."""
        if _is_progress(source):
            raise NotationError(
                "This is exported progress, which has no name or moves. Ask for the file that "
                "“Hand in” saves."
            )
        data = FORMAT.read(source)
        name, saved, reported = data.get("name"), data.get("saved"), data.get("reported")
        levels = journal.read_levels(data.get("levels"))
        if not (isinstance(name, str) and isinstance(saved, int) and journal.is_moment(saved)):
            raise NotationError("It is damaged: its name or its time is missing.")
        if not isinstance(reported, dict):
            raise NotationError("It is damaged: its exercises are missing.")
        for key, stars in reported.items():
            sound = len(key) <= _LONGEST_ID and key.isprintable() and type(stars) is int
            if not (sound and 1 <= stars <= 3):
                raise NotationError(f"It is damaged at the exercise {quoted(key)}.")
        if len(levels) + len(reported) > MOST_LEVELS:
            raise NotationError(f"It goes beyond the limit of {MOST_LEVELS:,} levels.")
        if sum(map(len, levels.values())) > MOST_EVENTS:
            raise NotationError(f"It goes beyond the limit of {MOST_EVENTS:,} moves.")
        return cls(clean_name(name), saved, levels, reported)

    def answers(self) -> list[Answer]:
        """The moves, judged afresh, and then what is reported. No level of ours is on trust."""
        replayed = [
            answer
            for key, events in self.levels.items()
            if course.has_level(key)
            for answer in journal.replay(course.level(key), events)
        ]
        return replayed + [
            Answer(key, self.saved / 1000, SOLVED, source=REPORTED, stars=stars)
            for key, stars in self.reported.items()
            if not course.has_level(key)
        ]


def _is_progress(source: str | bytes) -> bool:
    return f'"format": "{progress.FORMAT.tag}"' in str(source[:100])
