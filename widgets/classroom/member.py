"""Whom a student's screens act for."""

from typing import NamedTuple

from haggis_host.classes.devices import Devices
from haggis_host.classes.students import Student
from haggis_host.storage import Store


class Member(NamedTuple):
    """A device in a class. ``code`` is the class's, for addresses."""

    store: Store
    class_id: int
    code: str
    token: str

    def student(self) -> Student:
        """Asked at each action, so that a device which was signed out can do nothing more."""
        return Devices(self.store, self.class_id).student(self.token)

    @property
    def home(self) -> str:
        return f"#home?class={self.code}"
