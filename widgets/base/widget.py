"""A screen as Python sees it: keywords, a value, results to observe, and one redraw a call."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import anywidget
import ipywidgets
import traitlets

from haggis_core.errors import Refusal
from widgets.base import linking
from widgets.base.traits import Panels, Result

Method = TypeVar("Method", bound=Callable[..., object])

_STANDARD = {*ipywidgets.DOMWidget.class_trait_names(), "model_id"}


def _is_ours(name: str) -> bool:
    return not name.startswith("_") and name not in _STANDARD


class Widget(anywidget.AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """Calls ``_draw`` after whatever changes it. Any trait may be given as a keyword."""

    panels = Panels()
    description = traitlets.Unicode(help="The name that ``interact`` gives it. It is not shown.")

    def __init__(self, **keywords: Any) -> None:
        if unknown := keywords.keys() - _STANDARD - set(self.trait_names()):
            raise TypeError(f"{type(self).__name__}() has no keyword {min(unknown)!r}.")
        self._lock = threading.RLock()
        self._depth = 0  # of calls that will redraw when they end
        self._begun = False
        self._told: dict[str, object] = {}  # each observed result, as its observers last heard it
        self._unread: dict[str, str] = {}  # by trait, why what is being typed cannot be taken
        self._keywords = {name: keywords.pop(name) for name in filter(_is_ours, list(keywords))}
        super().__init__(**keywords)

    def refresh(self) -> None:
        """Redraw. Safe from any thread, and sends nothing if nothing has changed."""
        with self._lock:
            if self._depth:
                return
            while self._keywords:  # only now has the subclass made what its traits need
                name = next(iter(self._keywords))
                setattr(self, name, self._keywords.pop(name))
            self._draw()
            if not self._begun:
                self._begun = True
                self.open()
        self._tell_observers()

    def open(self) -> None:
        """Meet the page only once drawn. A page that is still loading can miss an early update."""
        if self._begun:
            super().open()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """As in traitlets. A result is worked out after each redraw only once it is observed."""
        super().observe(linking.adapted(handler), names, type)
        wanted = traitlets.traitlets.parse_notifier_name(names)
        for name, trait in self._traits.items():
            if isinstance(trait, Result) and (name in wanted or traitlets.All in wanted):
                self._told.setdefault(name, getattr(self, name))

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """As in traitlets."""
        super().unobserve(linking.adapted(handler), names, type)

    def __setattr__(self, name: str, value: object) -> None:
        if not _is_ours(name) or not hasattr(type(self), name) or "_lock" not in vars(self):
            super().__setattr__(name, value)
            return
        with self._one_redraw():
            try:
                super().__setattr__(name, value)
                self._unread.pop(name, None)
            except (Refusal, traitlets.TraitError) as error:
                if self._depth > 1 or not linking.is_being_typed():
                    raise
                self._unread[name] = str(error)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} screen>"

    def _draw(self) -> None:
        raise NotImplementedError

    def _tell_observers(self) -> None:
        for name in list(self._told):
            old, new = self._told[name], getattr(self, name)
            if new is not old and new != old:
                self._told[name] = new
                change = {"name": name, "old": old, "new": new, "owner": self, "type": "change"}
                self.notify_change(traitlets.Bunch(change))

    @contextmanager
    def _without_redrawing(self) -> Iterator[None]:
        with self._lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        try:
            with self._without_redrawing():
                yield
        finally:
            if self._begun:
                self.refresh()


def redraws(method: Method) -> Method:
    """However much this method changes, the screen is redrawn once, when it ends."""

    @wraps(method)
    def once(self: Widget, /, *args: object, **keywords: object) -> object:
        with self._one_redraw():
            return method(self, *args, **keywords)

    return cast(Method, once)
