"""Finds stages and levels by id. A stage's file is read only when it is first needed."""

import re
from functools import cache
from importlib import import_module

from haggis_core.errors import Refusal
from haggis_core.learn import drills, endings
from haggis_core.learn.runner import Level, Stage
from haggis_core.text import quoted

_HAGGIS = (
    *("singles", "sets", "runs", "set-runs", "tricks", "wilds", "readings", "bombs", "spotting"),
    *("bomb-tricks", "points", "going-out", "scoring", "bets", "three", "three-scoring", "game"),
    *("planning", "spending", "losses", "first-round"),
)
_HAGGLE = (
    *("envelope", "values", "traps", "boosts", "attacks", "majorities", "patterns", "limits"),
    *("together", "handing-in", "trades", "unseen"),
)
ORDER = _HAGGIS + _HAGGLE
_DRILL_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")

#: The ids of the levels that get a newcomer ready for a game of Haggis in about ten minutes.
QUICK_PATH = (
    "singles.beat",
    "singles.race",
    "sets.pair",
    "runs.three",
    "set-runs.pairs",
    "tricks.pass",
    "tricks.lead",
    "wilds.pair",
    "bombs.wild",
    "bombs.rainbow",
    "bomb-tricks.gift",
    "points.count",
    "going-out.bonus",
    "bets.big",
    "first-round.short",
)


def stages() -> tuple[Stage, ...]:
    """Every stage of the course, in order."""
    return tuple(map(stage, ORDER))


@cache
def stage(stage_id: str) -> Stage:
    """One stage, such as ``bombs`` or the solver's ``endings``. Raises `Refusal` if unknown."""
    if stage_id == endings.ID:
        return endings.load()
    if stage_id not in ORDER:
        raise Refusal(f"The course has no stage called {quoted(stage_id)}.")
    file = import_module(f"{__package__}.content.{stage_id.replace('-', '_')}")
    game, summary = "haggis" if stage_id in _HAGGIS else "haggle", file.__doc__ or ""
    return Stage(stage_id, file.TITLE, file.LEVELS, game=game, summary=summary, cover=file.COVER)


def level(level_id: str) -> Level:
    """One level: ``bombs.rainbow``, ``endings.12``, ``name-it.7``. Raises `Refusal` if unknown."""
    home, _, name = str(level_id).partition(".")
    if home in drills.DRILLS and name.isascii() and name.isdecimal() and len(name) <= 9:
        return drills.drill(home, int(name))
    for each in stage(home).levels if home in (*ORDER, endings.ID) else ():
        if each.id == level_id:
            return each
    raise Refusal(f"The course has no level called {quoted(level_id)}.")


def has_level(level_id: str) -> bool:
    """Whether this is a level's id. A drill's level is not made, since there may be thousands."""
    home, _, name = level_id.partition(".")
    if home in drills.DRILLS:
        return bool(_DRILL_NUMBER.fullmatch(name))
    return home in (*ORDER, endings.ID) and any(it.id == level_id for it in stage(home).levels)


def title_of(level_id: str) -> str:
    """``Bombs 2``: a name for a level that gives nothing away. Any other id stands for itself."""
    home, _, name = level_id.partition(".")
    if not has_level(level_id):
        return level_id
    if home in drills.DRILLS:
        return f"{drills.DRILLS[home].title} {name}"
    return f"{stage(home).title} {[it.id for it in stage(home).levels].index(level_id) + 1}"
