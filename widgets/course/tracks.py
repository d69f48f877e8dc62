"""The runs of levels that a learner follows: a stage, the quick path, a drill or their mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from haggis_core import Refusal, learn
from haggis_core.learn import endings
from haggis_core.learn.course import ORDER, has_level
from haggis_core.learn.drills import DRILLS
from haggis_core.learn.topics import IDS as EXERCISES
from haggis_core.text import quoted

QUICK, MISTAKES = "quick", "mistakes"
#: Endless and very long tracks are shown this many levels at a time.
PAGE = 10
_MOST_NAMES = 100  # in one link


@dataclass(frozen=True)
class Track:
    """Levels by id. ``path`` names the track in an address, where the level's id does not."""

    title: str
    ids: tuple[str, ...]
    path: str = ""
    then: str = ""  # the level that follows the last one
    own: Mapping[str, learn.Level] = field(default_factory=dict)
    names: str = ""  # the stages, levels and drills that were chosen, as a link lists them

    def level(self, level_id: str) -> learn.Level:
        return self.own.get(level_id) or learn.level(level_id)

    def first_open(self, progress: learn.Progress) -> str:
        """The first level that is not solved yet, or else the very first."""
        return next((key for key in self.ids if not progress.stars(key)), self.ids[0])

    def after(self, level_id: str) -> str:
        """The next level's id; empty at the end."""
        return (*self.ids, self.then)[self.ids.index(level_id) + 1]

    def open_after(self, level_id: str, progress: learn.Progress) -> str:
        """The next level that is not solved yet; empty if there is none."""
        later = self.ids[self.ids.index(level_id) + 1 :]
        return next((key for key in later if not progress.stars(key)), "")


QUICK_TRACK = Track("Quick path", learn.QUICK_PATH, QUICK)


def own(stage: learn.Stage | Sequence[learn.Level]) -> Track:
    """Levels that a notebook hands in. A faulty one raises at once, in the cell that shows it."""
    title, levels = (stage.title, stage.levels) if isinstance(stage, learn.Stage) else ("", stage)
    learn.Stage("own", title or "Your levels", levels)
    for level in levels:
        level.start()
    return Track(title, tuple(it.id for it in levels), own={it.id: it for it in levels})


def chosen(items: Sequence[str | learn.Level | learn.Stage]) -> Track:
    """Our stages, levels and drills by id, among levels and stages that a notebook hands in."""
    names = [item for item in items if isinstance(item, str)]
    theirs = [it for item in items if not isinstance(item, str) for it in _levels(item)]
    mine = own(theirs) if theirs or not names else Track("", ())
    ids = dict.fromkeys(key for item in items for key in _ids(item))
    title = "Chosen levels" if names else ""
    return Track(title, tuple(ids), own=mine.own, names=",".join(names))


def named(text: str) -> Track:
    """The levels that a link lists, such as ``bombs.wild,runs``."""
    names = text.replace(",", " ").split()
    if not 0 < len(names) <= _MOST_NAMES:
        raise Refusal(f"Name from 1 to {_MOST_NAMES} stages, levels or drills, between commas.")
    return chosen(names)


def _levels(item: learn.Level | learn.Stage) -> Sequence[learn.Level]:
    return item.levels if isinstance(item, learn.Stage) else [item]


def _ids(item: str | learn.Level | learn.Stage) -> Sequence[str]:
    """The levels that an item stands for. A drill, or the endings, give their first page."""
    if not isinstance(item, str):
        return [level.id for level in _levels(item)]
    if item in EXERCISES:
        raise Refusal(f"{quoted(item)} is an exercise, not a level. Show it with Check.")
    if item == QUICK:
        return learn.QUICK_PATH
    return [learn.level(item).id] if "." in item else around(entry(item, learn.Progress())).ids


def _is_practisable(level_id: str) -> bool:
    is_drill = level_id.partition(".")[0] in DRILLS
    return has_level(level_id) and (is_drill or not isinstance(learn.level(level_id), learn.Guided))


def solved(progress: learn.Progress) -> list[str]:
    """The levels of this course that have stars. Progress may hold others, such as a teacher's."""
    return [key for key in progress.levels if progress.stars(key) and has_level(key)]


def solved_exercises(progress: learn.Progress) -> list[str]:
    """Those of our exercises that have stars."""
    return list(filter(progress.stars, EXERCISES))


def mistakes(progress: learn.Progress) -> list[str]:
    """The open mistakes that are levels of this course, other than whole rounds."""
    return list(filter(_is_practisable, progress.mistakes))


def _practice(progress: learn.Progress, level_id: str) -> tuple[str, ...]:
    """A page of mistakes. It includes ``level_id``, which may have been mended a moment ago."""
    ids = mistakes(progress)[:PAGE]
    if level_id not in ids and level_id in progress.levels and _is_practisable(level_id):
        return (level_id, *ids[: PAGE - 1])
    return tuple(ids)


def around(level_id: str) -> Track:
    """The track that a level belongs to."""
    level_id = learn.level(level_id).id
    home, _, name = level_id.partition(".")
    if home in DRILLS:
        first = (int(name) - 1) // PAGE * PAGE + 1
        ids = [f"{home}.{number}" for number in range(first, first + PAGE + 1)]
        return Track(DRILLS[home].title, tuple(ids[:-1]), then=ids[-1])
    stage = learn.stage(home)
    ids = [level.id for level in stage.levels]
    if home == endings.ID:
        page = [*ids[ids.index(level_id) // PAGE * PAGE :], ""][: PAGE + 1]
        return Track(stage.title, tuple(page[:-1]), then=page[-1])
    later = [learn.stage(key) for key in ORDER[ORDER.index(home) + 1 :][:1]]
    then = next((each.levels[0].id for each in later if each.game == stage.game), "")
    return Track(stage.title, tuple(ids), then=then)


def entry(name: str, progress: learn.Progress) -> str:
    """Where to go on in a stage or a drill."""
    if name in DRILLS:
        return next(key for n in count(1) if not progress.stars(key := f"{name}.{n}"))
    return Track("", tuple(level.id for level in learn.stage(name).levels)).first_open(progress)


def locate(params: Mapping[str, str], progress: learn.Progress) -> tuple[Track, str] | None:
    """The track and the level that an address asks for, or None for the map."""
    level_id, path = params.get("level", ""), params.get("path", "")
    if "levels" in params:
        track = named(params["levels"])
        return track, level_id if level_id in track.ids else track.first_open(progress)
    if path == QUICK and level_id in ("", *learn.QUICK_PATH):
        return QUICK_TRACK, level_id or QUICK_TRACK.first_open(progress)
    if path == MISTAKES and (ids := _practice(progress, level_id)):
        return Track("My mistakes", ids, MISTAKES), level_id if level_id in ids else ids[0]
    if name := params.get("stage") or params.get("drill"):
        level_id = level_id or entry(name, progress)
    return (around(level_id), learn.level(level_id).id) if level_id else None
