"""What a learner has done, by level id. Two records merge without losing anything."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggle.frames import Frame, frame
from haggis_core.stored import JsonFormat
from haggis_core.text import quoted

MAX_BYTES = 1_000_000
FORMAT = JsonFormat("progress file", "haggis-progress", version=2, max_bytes=MAX_BYTES)
_MAX_COUNT = 1_000_000


class Tally(NamedTuple):
    """One visit's mistakes at one level. Each number only grows, so the larger is the newer."""

    missed: int = 0  # mistakes, and answers that had to be given away
    mended: int = 0  # how many of those a faultless solution has since made up for


@dataclass(frozen=True)
class Record:
    """One level. Each visit has its own tally, so that mending one cannot hide another's."""

    stars: int = 0
    visits: Mapping[str, Tally] = field(default_factory=dict)

    @property
    def has_mistake(self) -> bool:
        """Whether something went wrong that no faultless solution has made up for."""
        return any(tally.missed > tally.mended for tally in self.visits.values())

    def merge(self, other: Record) -> Record:
        """The larger of each number."""
        visits = dict(self.visits)
        for visit, tally in other.visits.items():
            visits[visit] = Tally(*map(max, tally, visits.get(visit, tally)))
        return Record(max(self.stars, other.stars), visits)


@dataclass(frozen=True)
class Progress:
    """A record for each level that has been tried. Every change returns a new one.

    >>> progress = Progress().missing("sets.pair", visit="monday").solving("sets.pair", stars=2)
    >>> progress.stars("sets.pair"), progress.mistakes
    (2, ('sets.pair',))
    """

    levels: Mapping[str, Record] = field(default_factory=dict)

    def stars(self, level_id: str) -> int:
        """The most stars earned on a level; 0 if it is unsolved."""
        return self.levels.get(level_id, Record()).stars

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The levels that went wrong, and have not been solved faultlessly since."""
        return tuple(key for key, record in self.levels.items() if record.has_mistake)

    def missing(self, level_id: str, visit: str = "") -> Progress:
        """After a mistake. ``visit`` is a name that no other page counts mistakes under."""
        missed = self.levels.get(level_id, Record()).visits.get(visit, Tally()).missed
        tally = Tally(min(missed + 1, _MAX_COUNT))
        return self.merge(Progress({level_id: Record(visits={visit: tally})}))

    def solving(self, level_id: str, stars: int) -> Progress:
        """After a solution. Three stars also make up for the mistakes that this copy holds."""
        visits = self.levels.get(level_id, Record()).visits if stars == 3 else {}
        mended = {visit: Tally(tally.missed, tally.missed) for visit, tally in visits.items()}
        return self.merge(Progress({level_id: Record(stars, mended)}))

    def merge(self, other: Progress) -> Progress:
        """Everything that either record holds."""
        levels = dict(self.levels)
        for key, record in other.levels.items():
            levels[key] = levels[key].merge(record) if key in levels else record
        return Progress(levels)

    def to_frame(self) -> Frame:
        """A row for each level or exercise tried: its stars, its mistakes, and if one is open."""
        rows = (
            [key, it.stars, sum(tally.missed for tally in it.visits.values()), it.has_mistake]
            for key, it in self.levels.items()
        )
        return frame(["id", "stars", "mistakes", "to_practise"], rows)

    def to_json(self) -> str:
        """The text that is stored and exported."""
        levels = {key: _entry(record) for key, record in self.levels.items()}
        return json.dumps({"format": FORMAT.tag, "version": FORMAT.version, "levels": levels})

    @classmethod
    def parse(cls, source: str | bytes) -> Progress:
        """Read stored or exported progress, or raise `NotationError` with what is wrong."""
        data = FORMAT.read(source)
        levels = data.get("levels")
        if not isinstance(levels, dict):
            raise NotationError("This progress is damaged: its levels are missing.")
        read = _first_version_record if data["version"] == 1 else _record
        return cls({key: read(key, entry) for key, entry in levels.items()})


def _entry(record: Record) -> dict[str, object]:
    visits = {visit: _filled(tally._asdict()) for visit, tally in record.visits.items()}
    return _filled({"stars": record.stars, "visits": visits})


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _record(key: str, entry: Any) -> Record:
    stars = _count(key, entry, "stars", most=3)
    visits = entry.get("visits", {})
    if not isinstance(visits, dict):
        raise _damaged(key)
    return Record(stars, {visit: _tally(key, each) for visit, each in visits.items()})


def _first_version_record(key: str, entry: object) -> Record:
    # Version 1 names no visits, so only equal tallies are taken to be the same one.
    tally = _tally(key, entry)
    visits = {f"v1-{tally.missed}-{tally.mended}": tally} if any(tally) else {}
    return Record(_count(key, entry, "stars", most=3), visits)


def _tally(key: str, entry: object) -> Tally:
    return Tally(*(_count(key, entry, name) for name in Tally._fields))


def _count(key: str, entry: object, name: str, most: int = _MAX_COUNT) -> int:
    number: Any = entry.get(name, 0) if isinstance(entry, dict) else None
    if type(number) not in (int, float) or not 0 <= number <= most or number % 1:
        raise _damaged(key)
    return int(number)


def _damaged(key: str) -> NotationError:
    return NotationError(f"This progress is damaged at the level {quoted(key)}.")
