"""The class that is being taught, which all the parts of the teacher's page read and none owns."""

from collections.abc import Callable

from haggis_host.classes.classes import Classes, SchoolClass
from haggis_host.classes.monitor import Monitor
from haggis_host.classes.presence import PROJECTOR, Presence
from haggis_host.classes.students import Student, Students
from haggis_host.storage import Store


class Taught:
    """``open_tab`` and ``notify`` are the page's."""

    def __init__(
        self,
        store: Store,
        class_id: int,
        open_tab: Callable[[str], None],
        notify: Callable[[str], None],
    ) -> None:
        self.store, self.id, self.open_tab, self.notify = store, class_id, open_tab, notify
        self.classes, self.students = Classes(store), Students(store, class_id)
        self.presence = Presence(store)
        self._monitor = Monitor(store, class_id)

    def get(self) -> SchoolClass:
        """Raises `Refusal` once it has been deleted."""
        return self.classes.get(self.id)

    def monitored(self) -> tuple[list[Student], Monitor]:
        """The students, and all that they have done up to this moment."""
        with self.store.read():
            students = self.students.all()
            self._monitor.catch_up([it.id for it in students])
        return students, self._monitor

    def here(self) -> list[Student]:
        """Those who have a page open."""
        return [it for it in self.students.all() if self.presence.is_here(it.id)]

    def project(self, what: str) -> None:
        """Put something on the projector: in its own window if that is open, and else in this."""
        self.classes.show(self.id, what)
        if self.presence.is_here(PROJECTOR):
            self.notify("It is on the projector.")
        else:
            self.open_tab("projector")
