"""A student's page: the way into a class, and then everything that the class offers."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import widgets
from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.classes import Classes, SchoolClass
from haggis_host.classes.devices import Device, Devices, classes_of
from haggis_host.classes.presence import Presence, at_a_level
from haggis_host.classes.students import Student, Students
from haggis_host.classes.tables import Tables
from haggis_host.classes.work import Work
from haggis_host.games import Games
from haggis_host.rooms import seats
from haggis_host.rooms.watcher import Watcher
from haggis_host.storage import StorageError, Store
from widgets.app.shell import DESTINATIONS
from widgets.base import Screen, action
from widgets.classroom import course, places
from widgets.classroom.door import ClassDoor
from widgets.classroom.market import ClassMarket
from widgets.classroom.member import Member
from widgets.classroom.poll import PollScreen
from widgets.classroom.table import TableSeat

TOKEN_KEY = "haggis.class.token"
#: For so long after the room was sent somewhere, a page that opens goes there too.
SENT_SECONDS = 45 * 60
_WATCH_SECONDS = 0.08  # a hundred idle pages must leave the processor free
#: These give Haggle's rule cards away, so they are shut while the class is trading.
_SPOILERS = ("learn", "rules", "haggle", "trade")
_OWN_SCREENS: dict[str, Callable[[Member], Screen]] = {
    "learn": course.ClassCourse,
    "table": TableSeat,
    "market": ClassMarket,
}


class _Seen(NamedTuple):
    school_class: SchoolClass | None = None
    device: Device | None = None
    student: Student | None = None
    is_trading: bool = False
    fault: str = ""


class StudentPage(Screen):
    """The seat belongs to a token in the browser's storage, so it outlives this kernel."""

    template = "classroom/page.html"
    styles = ("app/shell.css", "classroom/classroom.css")
    route = "*"
    storage_keys = (TOKEN_KEY,)

    def __init__(self, store: Store, *, poll: bool = True) -> None:
        self._database, self._classes, self._polls = store, Classes(store), poll
        self._presence = Presence(store)
        self._watcher = Watcher(store, self.catch_up, _WATCH_SECONDS)
        self._token = self._code = self._place = ""
        self._blocked = self._arrived = self._showing_seat = False
        self._followed = 0.0
        self._invited = False  # a newcomer's link counts for more than an earlier sending
        self._seen = _Seen()
        self._screens: dict[str, Screen] = {}
        self._poll: PollScreen | None = None
        super().__init__(routed=True)
        self._door = self.add_part("door", ClassDoor(self._member))
        self.refresh()

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._blocked = blocked
        if value and seats.is_token(value):
            self._token = value
        else:  # stored before joining, so that no crash can leave a seat without its token
            self._token = self._token or seats.new_token()
            self.store(TOKEN_KEY, self._token)

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._place = route if route in (*_OWN_SCREENS, *DESTINATIONS) else ""
        self._code, self._showing_seat = params.get("class", self._code), False
        if not self._code and self._place:
            self._code = self._own_class()
        self._arrived = True
        if self._polls:
            self._watcher.start()

    def catch_up(self) -> None:
        """Follow the teacher, and let the screen on show follow its own room."""
        with self._lock:
            if self._look() != self._seen:
                self.refresh()
            school_class, device, student, is_trading, _ = self._seen
            shown = self._poll or self._screens.get(self._place)
            if school_class and device and student:
                self._presence.touch(student.id)
                if isinstance(shown, course.ClassCourse) and shown.attempt and not is_trading:
                    self._presence.touch(at_a_level(student.id))
                self._follow(school_class, device)
        if isinstance(shown, PollScreen | TableSeat | ClassMarket):
            shown.catch_up()

    def context(self) -> Mapping[str, object]:
        before, self._seen = self._seen.student, self._look()
        school_class, _, student, is_trading, fault = self._seen
        if (before and before.id) != (student and student.id):
            self._close_screens()
        shared = {"school_class": school_class, "blocked": self._blocked, "fault": fault}
        if school_class is None:
            return {
                **shared,
                "stage": "outside" if self._arrived else "opening",
                "linked": self._code,
            }
        if student is None:
            self._invited = bool(self._place)
            return {**shared, "stage": "door", **self._door.context()}
        self._code = school_class.code
        is_shut = is_trading and self._place in _SPOILERS
        screen = self._screen(school_class, "" if is_shut else self._place)
        return {
            **shared,
            **({} if screen else self._home(school_class, student)),
            "stage": "in",
            "name": student.name,
            "seat_code": student.code if self._showing_seat else "",
            "home": self._member().home,
            "place": self._place,
            "is_shut": is_shut,
            "is_asked": self._poll is not None,
            "screen": screen,
        }

    @action
    def show_seat(self, shown: bool) -> None:
        self._showing_seat = shown

    def close(self) -> None:
        """Stop watching the database."""
        self._watcher.stop()
        self._close_screens()
        super().close()

    def _own_class(self) -> str:
        """For a reload on a screen whose address does not name the class."""
        seated, current = classes_of(self._database, self._token), self._classes.current()
        is_elsewhere = seated and not (current and current.id in seated)
        return self._classes.get(seated[0]).code if is_elsewhere else ""

    def _look(self) -> _Seen:
        if not self._arrived:
            return _Seen()
        try:
            with self._database.read():
                found = (
                    self._classes.with_code(self._code) if self._code else self._classes.current()
                )
                device = Devices(self._database, found.id).get(self._token) if found else None
                if not (found and device and device.admitted):
                    return _Seen(found, device)
                student = Students(self._database, found.id).get(device.student_id)
                return _Seen(found, device, student, self._is_trading(found))
        except StorageError as error:
            return _Seen(fault=str(error))

    def _is_trading(self, school_class: SchoolClass) -> bool:
        """From being sent to a game of Haggle until it is collected, abandoned or left."""
        games = Games(self._database, school_class.id)
        if school_class.sent != "#market" or (game := games.newest_live()) is None:
            return False
        latest = max(school_class.sent_at, games.timer(game).ends_at or 0)
        return not games.has_entries(game) and time.time() - latest < SENT_SECONDS

    def _member(self) -> Member:
        if (school_class := self._seen.school_class) is None:
            raise Refusal("There is no class to join yet. Wait for your teacher.")
        return Member(self._database, school_class.id, school_class.code, self._token)

    def _follow(self, school_class: SchoolClass, device: Device) -> None:
        sent_at, invited, self._invited = school_class.sent_at, self._invited, False
        if sent_at > max(device.followed, self._followed, time.time() - SENT_SECONDS):
            self._followed = sent_at
            if not invited:
                self.navigate(school_class.sent)
            with suppress(StorageError):
                Devices(self._database, school_class.id).follow(self._token, sent_at)

    def _screen(self, school_class: SchoolClass, place: str) -> Screen | None:
        """The teacher's question lies over whatever else is open."""
        if self._poll and self._poll.live.id != school_class.poll:
            self._poll.close()
            self._poll = None
        if school_class.poll:
            self._poll = self._poll or PollScreen(self._member(), school_class.poll)
            return self._poll
        if place in _OWN_SCREENS and place not in self._screens:
            self._screens[place] = _OWN_SCREENS[place](self._member())
        elif place and place not in self._screens:
            self._screens[place] = getattr(widgets, DESTINATIONS[place].screen)(routed=True)
        return self._screens.get(place)

    def _close_screens(self) -> None:
        for screen in filter(None, (self._poll, *self._screens.values())):
            screen.close()
        self._screens, self._poll, self._showing_seat = {}, None, False
        self._door.forget()

    def _home(self, school_class: SchoolClass, student: Student) -> dict[str, object]:
        store, class_id = self._database, school_class.id
        marks = Work(store, student.id).marks()
        assignments = Assignments(store, class_id).all()
        is_recent = time.time() - school_class.sent_at < SENT_SECONDS
        return {
            "assignments": [
                (it, it.grade(marks), course.link(school_class.code, it.id))
                for it in reversed(assignments)
            ],
            "sent": places.title(school_class.sent, assignments) if is_recent else "",
            "tables": Tables(store, class_id).of(student),
            "has_market": Games(store, class_id).newest_live() is not None,
            "destinations": DESTINATIONS,
            "haggle": haggle.ORIGINAL,
            "when": places.when,
            "now": time.time(),
        }
