"""The teacher's page itself: its tabs, its parts, and keeping up with the database."""

import time
from collections import deque
from collections.abc import Callable, Mapping

from haggis_host import hosting
from haggis_host.addresses import Addresses
from haggis_host.classes.classes import Classes, SchoolClass
from haggis_host.classes.presence import PROJECTOR
from haggis_host.rooms.watcher import Watcher
from haggis_host.storage import StorageError, Store
from widgets.base import Screen, action
from widgets.classroom import question
from widgets.desk.door import Door
from widgets.teacher.admitting import Admitting
from widgets.teacher.asking import Asking
from widgets.teacher.assigning import Assigning
from widgets.teacher.board import LiveBoard
from widgets.teacher.classes import ClassMenu
from widgets.teacher.grading import Grading
from widgets.teacher.market import Hosting
from widgets.teacher.projector import Projector
from widgets.teacher.roster import Roster
from widgets.teacher.seating import Seating
from widgets.teacher.sending import Sending
from widgets.teacher.taught import Taught

TABS = {
    "class": "Class",
    "board": "Board",
    "ask": "Ask",
    "assignments": "Assignments",
    "tables": "Tables",
    "haggle": "Haggle",
    "grades": "Grades",
    "projector": "Projector",
}
_WATCH_SECONDS = 0.08
_CLOCK_SECONDS = 2  # for what changes without a write: who is here, and who is stuck
#: A browser needs several times as long to paint a page as we do to write it. If a large class is
#: drawn more often than that, the board falls ever further behind.
_REST, _LONGEST_REST = 8, 1.5
Context = Callable[[], Mapping[str, object]]


class TeacherPage(Screen):
    """Every window of it shows the same class. One with ``view=projector`` shows no marks."""

    template = "teacher/page.html"
    styles = (
        *question.STYLES,
        *("play/play.css", "desk/room.css", "desk/imports.css", "teacher/teacher.css"),
    )
    route = "teach"

    def __init__(self, store: Store, keeps_key: bool = False, *, poll: bool = True) -> None:
        self._database, self._classes, self._polls = store, Classes(store), poll
        self._kept = {"key": store.secret} if keeps_key else {}
        self._watcher = Watcher(store, self._catch_up_and_rest, _WATCH_SECONDS)
        self._tab, self._is_projector = "class", False
        self._seen: object = None
        self._took: deque[float] = deque(maxlen=3)  # so that one hiccup causes no long rest
        self._taught: Taught | None = None
        self._tabs: dict[str, Context] = {}
        self._owners: list[Asking | Hosting] = []
        super().__init__(routed=True)
        self._door = self.add_part("door", Door(Addresses(store, hosting.settings()[0])))
        self._menu = self.add_part("classes", ClassMenu(self._classes, self.go))
        self.refresh()

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._is_projector = params.get("view") == "projector"
        self._tab = params["tab"] if params.get("tab") in TABS else "class"
        if self._polls:
            self._watcher.start()

    def address(self) -> Mapping[str, str]:
        return {
            **self._kept,
            **({"view": "projector"} if self._is_projector else {"tab": self._tab}),
        }

    def catch_up(self) -> bool:
        """Redraw if anybody has done anything, or time has passed. True if it did."""
        with self._lock:
            if self._is_projector and self._taught:
                self._taught.presence.touch(PROJECTOR)
            seen = self._database.version(), time.time() // _CLOCK_SECONDS
            is_new, self._seen = seen != self._seen, seen
            if is_new:
                self.refresh()
            return is_new

    def _catch_up_and_rest(self) -> None:
        began = time.monotonic()
        if self.catch_up():
            self._took.append(time.monotonic() - began)
            time.sleep(max(0, min(_REST * min(self._took), _LONGEST_REST) - _WATCH_SECONDS))

    def context(self) -> Mapping[str, object]:
        tab = "projector" if self._is_projector else self._tab
        frame = {"tab": tab, "tabs": TABS, "alone": self._is_projector, "kept": self._kept}
        try:
            school_class = self._follow_class()
            body = self._body(tab, school_class) if school_class else {}
            return {
                **frame,
                **self._menu.context(),
                **body,
                "school_class": school_class,
                "fault": "",
            }
        except StorageError as error:
            return {**frame, "school_class": None, "fault": str(error)}

    @action
    def go(self, tab: str) -> None:
        """Open a tab, as its link would."""
        if tab in TABS and tab != self._tab:
            self._tab = tab
            self.navigate(f"#teach?tab={tab}")

    def close(self) -> None:
        """Stop following the database, and free the widget."""
        self._watcher.stop()
        self._close_parts()
        super().close()

    def _body(self, tab: str, school_class: SchoolClass) -> dict[str, object]:
        return {
            **self._door.context(f"#home?class={school_class.code}"),
            "on_lan": self._door.on_lan,
            **self._admitting.context(),
            **self._sending.context(),
            **self._tabs[tab](),
        }

    def _follow_class(self) -> SchoolClass | None:
        """The class being taught. Another class gets new parts, so that nothing carries over."""
        current = self._classes.current()
        if (current and current.id) != (self._taught and self._taught.id):
            self._close_parts()
            if current:
                self._make_parts(Taught(self._database, current.id, self.go, self.notify))
        return current

    def _make_parts(self, taught: Taught) -> None:
        self._admitting = self.add_part("admitting", Admitting(taught))
        self._sending = self.add_part("sending", Sending(taught))
        roster = self.add_part("roster", Roster(taught))
        self.add_part("class_list", roster.class_list)
        asking, market = self.add_part("asking", Asking(taught)), Hosting(taught)
        seating = self.add_part("seating", Seating(taught))
        self.add_part("replay", seating.replay)
        projector = self.add_part("projector", Projector(taught, asking, seating, market))
        self._taught, self._owners = taught, [asking, market]
        self._tabs = {
            "class": roster.context,
            "board": self.add_part("live", LiveBoard(taught)).context,
            "ask": asking.context,
            "assignments": self.add_part("assigning", Assigning(taught)).context,
            "tables": seating.context,
            "haggle": market.context,
            "grades": self.add_part("grading", Grading(taught, self.download)).context,
            "projector": projector.context,
        }

    def _close_parts(self) -> None:
        for owner in self._owners:
            owner.close()
        self._taught, self._owners = None, []
