"""What lets ``link``, ``dlink`` and ``interact`` join a text field to a trait that holds cards.

traitlets tells a trait nothing about who reads or writes it, so these look at the caller. A
program still reads a `Hand`, and still gets an error for bad text.
"""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import traitlets

_LINKS = (traitlets.link, traitlets.dlink)
_INTERACT = "ipywidgets.widgets.interaction"


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def link_in(frame: FrameType) -> object:
    """The link whose own code is running in this frame, if any."""
    if frame.f_globals.get("__name__") != traitlets.link.__module__:
        return None
    caller = frame.f_locals.get("self")
    return caller if isinstance(caller, _LINKS) else None


def wants_text(link: Any) -> bool:
    """Whether this is a link to a text field, with no transform of the user's."""
    if not isinstance(link, _LINKS):
        return False
    ends = (owner.traits()[name] for owner, name in (link.source, link.target))
    is_plain = getattr(link._transform, "__module__", "") == traitlets.link.__module__
    return is_plain and any(isinstance(end, traitlets.Unicode) for end in ends)


def is_being_typed() -> bool:
    """Whether a link or ``interact`` is passing on what a person has entered so far."""
    frames = (frame for frame, _ in traceback.walk_stack(None))
    return any(link_in(frame) or frame.f_globals.get("__name__") == _INTERACT for frame in frames)


@dataclass(frozen=True)
class _TextHandler:
    handler: Callable[[Any], object]

    def __call__(self, change: Any) -> None:
        self.handler(traitlets.Bunch(change, new=as_text(change["new"])))


def adapted(handler: Callable[[Any], object]) -> Callable[[Any], object]:
    """An observer as it is, or one that is told of changes as text if it is such a link's."""
    return _TextHandler(handler) if wants_text(getattr(handler, "__self__", None)) else handler
