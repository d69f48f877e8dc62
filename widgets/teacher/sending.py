"""Sending the whole room to one screen."""

from haggis_core import learn
from haggis_core.errors import Refusal
from haggis_core.learn.course import title_of
from haggis_core.learn.drills import DRILLS
from haggis_core.text import counted
from haggis_host.classes.assignments import Assignments
from widgets.base import action
from widgets.classroom import course, places
from widgets.teacher.taught import Taught


class Sending:
    def __init__(self, taught: Taught) -> None:
        self._taught, self._is_open = taught, False

    def context(self) -> dict[str, object]:
        return {"destinations": self._destinations() if self._is_open else None}

    @action
    def show(self, shown: bool) -> None:
        self._is_open = shown

    @action
    def send(self, to: str) -> None:
        titles = {
            at: title for group in self._destinations().values() for at, title in group.items()
        }
        if to not in titles:
            raise Refusal("That is no longer there. Choose again.")
        self._taught.classes.send(self._taught.id, to)
        self._is_open = False
        self._taught.notify(
            f"Sent {counted(len(self._taught.here()), 'student')} to: {titles[to]}."
        )

    def _destinations(self) -> dict[str, dict[str, str]]:
        """Titles by address, in groups."""
        code, stages = self._taught.get().code, learn.stages()
        assignments = Assignments(self._taught.store, self._taught.id).all()
        screens = {f"#{route}": title for route, title in places.SCREENS.items() if route != "home"}
        return {
            "Assignments": {course.link(code, it.id): it.title for it in reversed(assignments)},
            "Screens": {
                f"#home?class={code}": places.SCREENS["home"],
                "#learn?path=quick": "The quick path",
                **screens,
            },
            "Stages": {f"#learn?stage={it.id}": it.title for it in stages},
            "Drills": {f"#learn?drill={name}": it.title for name, it in DRILLS.items()},
            "Levels": {
                f"#learn?level={level.id}": f"{title_of(level.id)}: {level.title}"
                for stage in stages
                for level in stage.levels
            },
        }
