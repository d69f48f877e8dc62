"""The devices that ask to be let in under a name that has joined already."""

from collections import Counter
from typing import NamedTuple

from haggis_host.classes.devices import Devices
from widgets.base import action
from widgets.teacher.taught import Taught


class Request(NamedTuple):
    """It is doubtful if the student is here already, or if two devices ask for the name."""

    key: str
    name: str
    is_doubtful: bool


class Admitting:
    def __init__(self, taught: Taught) -> None:
        self._taught, self._devices = taught, Devices(taught.store, taught.id)

    def context(self) -> dict[str, object]:
        with self._taught.store.read():
            waiting = [it for it in self._devices.all() if not it.admitted]
            names = {it.id: it.name for it in self._taught.students.all()} if waiting else {}
        asked, is_here = Counter(it.student_id for it in waiting), self._taught.presence.is_here
        requests = [
            Request(key, names[student], asked[student] > 1 or is_here(student))
            for key, student, *_ in waiting
        ]
        return {"requests": requests}

    @action
    def admit(self, keys: list[str]) -> None:
        with self._taught.store.write():
            for key in keys:
                self._devices.admit(key)

    @action
    def turn_away(self, key: str) -> None:
        self._devices.turn_away(key)
