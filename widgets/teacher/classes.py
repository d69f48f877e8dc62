"""Choosing, making, renaming and deleting classes."""

from collections.abc import Callable

from haggis_core.errors import Refusal
from haggis_core.names import MAX_NAME, name_key
from haggis_core.text import quoted
from haggis_host.classes.classes import Classes
from widgets.base import action


class ClassMenu:
    """Each action names its class, so that a page that is behind cannot change another."""

    def __init__(self, classes: Classes, open_tab: Callable[[str], None]) -> None:
        self._classes, self._open_tab = classes, open_tab
        self._dialog = ""

    def context(self) -> dict[str, object]:
        return {"classes": self._classes.all(), "class_dialog": self._dialog, "max_name": MAX_NAME}

    @action
    def show(self, dialog: str = "") -> None:
        """``new``, ``rename``, ``delete`` or none."""
        self._dialog = dialog

    @action
    def choose(self, value: int) -> None:
        self._classes.choose(value)

    @action
    def create(self, title: str) -> None:
        self._classes.create(title)
        self._dialog = ""
        self._open_tab("class")

    @action
    def rename(self, class_id: int, title: str) -> None:
        self._classes.rename(class_id, title)
        self._dialog = ""

    @action
    def delete(self, class_id: int, title: str) -> None:
        wanted = self._classes.get(class_id).title
        if name_key(title) != name_key(wanted):
            raise Refusal(f"To delete the class, type its name: {quoted(wanted, MAX_NAME)}.")
        self._classes.delete(class_id)
        self._dialog = ""
