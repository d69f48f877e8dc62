"""The kinds of trait that make a screen an ordinary widget."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import traitlets

from haggis_core.errors import Refusal
from haggis_core.text import listing, quoted
from widgets.base.linking import as_text, link_in, wants_text

Held = TypeVar("Held")
Given = TypeVar("Given")


class Notated(traitlets.TraitType[Held, Given]):
    """Holds an object that has a notation. A link to a text field reads it as that text."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        value = self.held_by(obj)
        reader = sys._getframe(2)  # past __get__
        return as_text(value) if wants_text(link_in(reader)) else value

    def held_by(self, obj: Any) -> Any:
        return super().get(obj)


class Result(Notated[Held, Held]):
    """A read-only trait that is worked out when read. Its observers are told after a redraw."""

    def __init__(self, compute: Callable[[Any], Held]) -> None:
        super().__init__(read_only=True, help=compute.__doc__)
        self._compute = compute

    def held_by(self, obj: Any) -> Held:
        return self._compute(obj)


def result(compute: Callable[[Any], Held]) -> Result[Held]:
    """Like ``property``, but it can be observed and linked."""
    return Result(compute)


class SameAs(Result[Any]):
    """Another name for a trait, as ``value`` is."""

    def __init__(self, other: str) -> None:
        super().__init__(lambda obj: getattr(obj, other))
        self.help = self.__doc__ = f"The same as ``{other}``."
        self.read_only, self._other = False, other

    def set(self, obj: Any, value: object) -> None:
        setattr(obj, self._other, value)


class Panels(traitlets.TraitType[tuple[str, ...], Iterable[str]]):
    """Which of a screen's optional panels are on show. At first, all of them."""

    def __init__(self, *names: str) -> None:
        super().__init__(names, help=f"The panels on show, out of {list(names)}.")
        self._names = names

    def validate(self, obj: Any, value: Iterable[str]) -> tuple[str, ...]:
        wanted = (value,) if isinstance(value, str) else tuple(value)
        for name in wanted:
            if name not in self._names:
                offered = listing(map(quoted, self._names)) or "none that can be hidden"
                screen = type(obj).__name__
                raise Refusal(f"{screen} has no panel {quoted(str(name))}; it has {offered}.")
        return wanted
