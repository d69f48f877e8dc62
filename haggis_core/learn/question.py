"""What the functions in ``ask`` return: a question whose answer an engine works out on demand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

from haggis_core.learn.scene import Feedback, Line, Scene, Shown


@dataclass(frozen=True)
class Number:
    """A number to work out. ``method`` says how, and ``traps`` explains the likely slips."""

    scene: Scene
    value: int
    reason: str
    method: str
    clause: str
    working: tuple[Line, ...] = ()
    traps: Mapping[int, Feedback] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """One answer on offer. ``key`` is the action that picks it, and ``name`` is for sentences."""

    key: str
    name: str
    shown: Shown
    feedback: Feedback
    rank: float = 0  # its place, when options are to be put in order


@dataclass(frozen=True)
class Choice:
    """Options of which some are right."""

    scene: Scene
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Ranking:
    """Options to put in order of rank. ``wrong`` explains a pair that is the wrong way round."""

    scene: Scene
    options: tuple[Option, ...]
    ends: tuple[str, str]
    wrong: Callable[[Option, Option], Feedback]
    reason: str


Asked = TypeVar("Asked", Number, Choice, Ranking)
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Question(Generic[Asked]):
    """A call that is put off until the level is played, so that loading a stage costs nothing."""

    call: str
    work_out: Callable[[], Asked] = field(repr=False)


def question(function: Callable[Arguments, Asked]) -> Callable[Arguments, Question[Asked]]:
    """Make a function return a `Question` instead of running."""

    @wraps(function)
    def deferred(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Question[Asked]:
        return Question(f"{function.__name__}{args}{kwargs}", lambda: function(*args, **kwargs))

    deferred.__doc__ = f"{function.__doc__}\n\nIf it is faulty, `Level.start` raises `LevelError`."
    return deferred


def worded(text: str, right: bool, reason: str, clause: str) -> Option:
    """An option that is only words."""
    return Option(text, f"“{text}”", Shown(text), Feedback(right, reason, clause))
