"""What a learner has done, by level id. Two records merge without losing anything."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.stored import JsonFormat
from haggis_core.text import quoted

MAX_BYTES = 1_000_000
FORMAT = JsonFormat("progress file", "haggis-progress", version=1, max_bytes=MAX_BYTES)
_MAX_COUNT = 1_000_000


class Record(NamedTuple):
    """One level. Each number only ever grows, so the larger of two is the newer."""

    stars: int = 0
    missed: int = 0  # mistakes, and answers that had to be given away
    mended: int = 0  # how many of those a faultless solution has since made up for


@dataclass(frozen=True)
class Progress:
    """A record for each level that has been tried. Every change returns a new one.

    >>> progress = Progress().missing("sets.pair").solving("sets.pair", stars=2)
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
        return tuple(key for key, record in self.levels.items() if record.missed > record.mended)

    def missing(self, level_id: str) -> Progress:
        """After a mistake."""
        missed = self.levels.get(level_id, Record()).missed
        return self.merge(Progress({level_id: Record(missed=min(missed + 1, _MAX_COUNT))}))

    def solving(self, level_id: str, stars: int) -> Progress:
        """After a solution. Three stars also make up for earlier mistakes."""
        mended = self.levels.get(level_id, Record()).missed if stars == 3 else 0
        return self.merge(Progress({level_id: Record(stars, mended, mended)}))

    def merge(self, other: Progress) -> Progress:
        """Everything that either record holds."""
        levels = dict(self.levels)
        for key, record in other.levels.items():
            levels[key] = Record(*map(max, record, levels.get(key, record)))
        return Progress(levels)

    def to_json(self) -> str:
        """The text that is stored and exported."""
        levels = {
            key: {name: count for name, count in record._asdict().items() if count}
            for key, record in self.levels.items()
        }
        return json.dumps({"format": FORMAT.tag, "version": FORMAT.version, "levels": levels})

    @classmethod
    def parse(cls, source: str | bytes) -> Progress:
        """Read stored or exported progress, or raise `NotationError` with what is wrong."""
        levels = FORMAT.read(source).get("levels")
        if not isinstance(levels, dict):
            raise NotationError("This progress is damaged: its levels are missing.")
        return cls({key: _record(key, entry) for key, entry in levels.items()})


def _record(key: str, entry: object) -> Record:
    if isinstance(entry, dict):
        record = Record(*(entry.get(name, 0) for name in Record._fields))
        whole = all(type(n) in (int, float) and 0 <= n <= _MAX_COUNT and n % 1 == 0 for n in record)
        if whole and record.stars <= 3:
            return Record(*map(int, record))
    raise NotationError(f"This progress is damaged at the level {quoted(key)}.")
