"""What the map of the course shows."""

from collections.abc import Mapping

from haggis_core import learn
from haggis_core.learn import endings
from haggis_core.learn.course import ORDER
from haggis_core.learn.drills import DRILLS
from haggis_core.learn.progress import MAX_BYTES
from haggis_core.learn.topics import IDS as EXERCISES
from widgets.base.examples import draw
from widgets.course import tracks

#: The map's tabs, by their names in an address.
VIEWS = {"map": "Haggis", "haggle": "Haggle", "practice": "Practice"}


def view_of(track: tracks.Track, level_id: str) -> str:
    """The tab that a level was reached from."""
    home = level_id.partition(".")[0]
    if track.path == tracks.MISTAKES or home not in ORDER:
        return "practice"
    return "haggle" if learn.stage(home).game == "haggle" else "map"


def resume(progress: learn.Progress, view: str) -> learn.Level | None:
    """The next unsolved level, counting from the start of the stage that was last begun.

    Haggle's tab keeps to Haggle.
    """
    stages = [it for it in learn.stages() if view != "haggle" or it.game == "haggle"]
    places = {level.id: index for index, stage in enumerate(stages) for level in stage.levels}
    begun = [key for key in progress.levels if key in places and key not in learn.QUICK_PATH]
    first = places[begun[-1]] if begun else 0
    onward = (level for stage in stages[first:] + stages[:first] for level in stage.levels)
    return next((level for level in onward if not progress.stars(level.id)), None)


def context(progress: learn.Progress, view: str) -> Mapping[str, object]:
    """The values that ``map.html`` needs."""
    won = set(tracks.solved(progress))
    haggle = {level.id for it in learn.stages() if it.game == "haggle" for level in it.levels}
    return {
        "views": VIEWS,
        "stages": learn.stages(),
        "resume": resume(progress, view),
        "quick": learn.QUICK_PATH,
        "drills": DRILLS,
        "endings": learn.stage(endings.ID),
        "mistakes": tracks.mistakes(progress),
        "ready": won.issuperset(learn.QUICK_PATH),
        "seen_haggle": won.issuperset(haggle),
        "begun_haggle": not won.isdisjoint(haggle),
        "won": won,
        "exercises": (len(tracks.solved_exercises(progress)), len(EXERCISES)),
        "star_count": sum(map(progress.stars, won)),
        "fewest": lambda ids: min(map(progress.stars, ids)),
        "limit": MAX_BYTES,
        "draw": draw,
    }
