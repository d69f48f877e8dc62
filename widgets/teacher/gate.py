"""The one page that ``haggis teach`` serves: the teacher's for the teacher, else a student's."""

from collections.abc import Mapping

from haggis_core import learn
from haggis_host.storage import Store
from widgets.base import Screen
from widgets.classroom.page import StudentPage
from widgets.desk.key import KEY, open_store


class ClassGate(Screen):
    """Makes a teacher's page only once the browser has shown the key, so no student's has one.

    The key comes in the address, ``#teach?key=…``. It moves into the browser's storage at once,
    because the address bar may be on the projector.
    """

    template = "teacher/gate.html"
    route = "*"
    storage_keys = (KEY,)

    def __init__(self, store: Store | None = None) -> None:
        self._database = store or open_store()
        self._key: str | None = None
        self._blocked = False
        self._shown: Screen | None = None
        self._teacher: Screen | None = None
        self._student: Screen | None = None
        super().__init__(routed=True)
        self.refresh()
        learn.stages()  # while the kernel waits for its visitor, and not during the rush

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._blocked, self._key = blocked, value or self._key

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if self._database is None:
            return
        key = params.get("key", self._key)
        if route == "teach" and self._database.is_host(key):
            from widgets.teacher.page import TeacherPage

            self.store(KEY, key)
            self._key = key
            # Without storage, the address is the only place that outlives a reload.
            self._shown = self._teacher = self._teacher or TeacherPage(
                self._database, self._blocked
            )
            return
        if route == "teach":
            self.notify("To teach, open the address after “Teacher:” in the terminal.", error=True)
        self._shown = self._student = self._student or StudentPage(self._database)

    def context(self) -> Mapping[str, object]:
        return {"screen": self._shown, "broken": self._database is None}

    def close(self) -> None:
        for screen in filter(None, (self._teacher, self._student)):
            screen.close()
        super().close()
