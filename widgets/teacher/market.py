"""The tab "Haggle": the host's desk, for the games of this class."""

import os

from haggis_host.games import Games
from haggis_host.storage import Store
from widgets.desk.desk import HostDesk
from widgets.teacher.taught import Taught


class ClassDesk(HostDesk):
    """A game on phones takes the whole room to it."""

    def __init__(self, taught: Taught) -> None:
        self._taught = taught
        super().__init__()
        self._new.class_names = lambda: [it.name for it in taught.students.all()]

    def _open_games(self, data: str | os.PathLike[str] | None) -> Games:
        # A store of its own, since a desk closes its store with itself.
        return Games(Store(self._taught.store.path.parent), self._taught.id)

    def _started(self) -> None:
        super()._started()
        classes, class_id, game = self._taught.classes, self._taught.id, self._current.require()
        with self._taught.store.write():
            if game.live:
                classes.send(class_id, "#market")
            classes.show(class_id, "haggle")


class Hosting:
    """Makes the desk when it is first wanted: one for the tab, and one for the projector."""

    def __init__(self, taught: Taught) -> None:
        self._taught = taught
        self._desks: dict[bool, ClassDesk] = {}

    def context(self, projector: bool = False) -> dict[str, object]:
        if projector not in self._desks:
            self._desks[projector] = ClassDesk(self._taught)
            self._desks[projector].projector = projector
        return {"desk": self._desks[projector]}

    def close(self) -> None:
        for desk in self._desks.values():
            desk.close()
