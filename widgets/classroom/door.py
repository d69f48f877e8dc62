"""Joining a class: by name the first time, and by a code or the teacher's word on a new device."""

from collections.abc import Callable
from difflib import get_close_matches

from haggis_core.errors import Refusal
from haggis_core.names import MAX_NAME, clean_name, name_words
from haggis_core.text import listing
from haggis_host.classes.classes import Classes
from haggis_host.classes.devices import Devices, NameTaken, classes_of
from haggis_host.classes.students import Students, called
from widgets.base import action
from widgets.classroom.member import Member
from widgets.live.throttle import Throttle


class ClassDoor:
    """``member`` says which class the page is at, and refuses if none."""

    def __init__(self, member: Callable[[], Member]) -> None:
        self._member = member
        self._claimed: int | None = None  # the student whose name was taken already
        self._doubted = ""  # what was typed last, if it was nearly a listed name
        self._throttle = Throttle()

    def context(self) -> dict[str, object]:
        store, class_id, _, token = self._member()
        students, device = Students(store, class_id).all(), self._devices().get(token)
        wanted = device.student_id if device else self._claimed
        return {
            "names": [it.name for it in students],
            "claimed": next((it.name for it in students if it.id == wanted), ""),
            "waiting": device is not None,
            "elsewhere": [Classes(store).get(other) for other in classes_of(store, token)],
            "max_name": MAX_NAME,
        }

    def forget(self) -> None:
        self._claimed = None

    @action
    def join(self, name: str) -> None:
        if not name.strip():
            raise Refusal("Type your name first, so that your teacher knows who you are.")
        if name != self._doubted and (meant := self._probably_meant(name)):
            self._doubted = name
            raise Refusal(f"Are you {meant}? Then tap that name below. If not, press Join again.")
        try:
            self._devices(trying=True).join(self._member().token, name)
        except NameTaken as taken:
            self._claimed = taken.student_id

    @action
    def use_code(self, code: str) -> None:
        devices, token = self._devices(trying=True), self._member().token
        device = devices.get(token)
        devices.join_by_code(token, device.student_id if device else self._claimed or 0, code)

    @action
    def ask(self) -> None:
        self._devices(trying=True).ask(self._member().token, self._claimed or 0)
        self._claimed = None  # so that a no from the teacher leads back to the names

    @action
    def leave(self) -> None:
        """Sign this device out, or stop asking."""
        self._devices().leave(self._member().token)
        self._claimed = None

    def _probably_meant(self, typed: str) -> str:
        """A listed name that is nearly what was typed, or that it is a part of."""
        store, class_id, *_ = self._member()
        students, words = Students(store, class_id).all(), name_words(clean_name(typed))
        listed = {name_words(it.name): it.name for it in students if it.listed_as}
        spelt = {" ".join(key): name for key, name in listed.items()}
        close = [spelt[it] for it in get_close_matches(" ".join(words), spelt, n=1, cutoff=0.8)]
        fuller = [name for key, name in listed.items() if set(words) <= set(key)]
        return "" if called(students, typed) else listing(fuller or close, "or", most=3)

    def _devices(self, trying: bool = False) -> Devices:
        if trying and not self._throttle.allows():
            raise Refusal("That was too fast. Wait a moment, and try again.")
        member = self._member()
        return Devices(member.store, member.class_id)
