"""The one runner: a level says what an action does, and an attempt keeps the tally."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from haggis_core.clauses import GAMES, clause
from haggis_core.errors import IllegalMove, NotationError, Refusal
from haggis_core.learn.scene import Feedback, Hint, Scene
from haggis_core.text import quoted

BACK = "back"
_LONGEST_ACTION = 500


class LevelError(Refusal):
    """A level that cannot be played. The message says what to change."""


class Step(NamedTuple):
    """What one action did. Without feedback it only adjusted a draft."""

    state: Any
    feedback: Feedback | None
    solved: bool = False
    slipped: bool = False  # a mistake, although the action itself was fine


def stars_for(mistakes: int, nudged: bool, told: bool) -> int:
    """What a solution earns after so many mistakes, any hint, and a hint that gave the move."""
    if told or mistakes >= 3:
        return 1
    return 2 if nudged or mistakes else 3


@dataclass(frozen=True, eq=False)
class Level:
    """One exercise. Write one as a ``Play``, ``FindAll``, ``PlayOut``, ``Predict``… and `start` it.

    ``teaches`` lists clause ids, ``nudge`` is the first hint, and ``lesson`` follows a solution.

    >>> from haggis_core.learn import Play, goals
    >>> level = Play("Play a pair.", hand="4r 4g 9b", goal=goals.shape("pair"))
    >>> level.start().act("4r 4g").solved
    True
    """

    #: One of play, find, playout, order, predict and build.
    kind: ClassVar[str]

    prompt: str
    _: KW_ONLY
    id: str = ""
    title: str = "Your turn"
    teaches: str = ""
    nudge: str = ""
    lesson: str = ""

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", f"own-{zlib.crc32(repr(self).encode()):08x}")

    @property
    def clauses(self) -> tuple[str, ...]:
        """The ids of the rules that this level teaches."""
        return tuple(self.teaches.replace(",", " ").split())

    @property
    def scene(self) -> Scene:
        """What lies on the table throughout."""
        return Scene()

    def start(self) -> Attempt:
        """A fresh attempt. A level that cannot be played raises `LevelError`."""
        return self._fresh

    @cached_property
    def _fresh(self) -> Attempt:
        try:
            self._check_words()
            return Attempt(self, self.begin())
        except Refusal as fault:
            raise LevelError(f"The level {quoted(self.prompt)} is faulty. {fault}") from None
        except (TypeError, AttributeError) as fault:
            raise LevelError(
                f"The level {quoted(self.prompt)} has a value of the wrong type: {fault}."
            ) from fault

    def _check_words(self) -> None:
        for name in ("prompt", "id", "title", "teaches", "nudge", "lesson"):
            if not isinstance(getattr(self, name), str):
                raise Refusal(f"Its {name} must be text.")
        if not self.prompt.strip():
            raise Refusal("It needs a prompt that tells the learner what to do.")
        for each in self.clauses:
            clause(each)

    # Each kind of level supplies these three.

    def begin(self) -> Any:
        """The first state. Raises `Refusal` unless the level can be solved from there."""
        raise Refusal("Write it as one of the kinds of level, such as Play or Predict.")

    def respond(self, state: Any, action: str) -> Step:
        """What an action does in a state. Raises `Refusal` if the action cannot be read."""
        raise NotImplementedError

    def advise(self, state: Any) -> Hint:
        """The way forward from a state."""
        raise NotImplementedError


@dataclass(frozen=True, repr=False)
class Attempt:
    """A learner's place in a level. It never changes: `act` and `ask` return the next one.

    >>> from haggis_core import learn
    >>> attempt = learn.stages()[0].levels[0].start()
    >>> attempt.act(attempt.hint().action).solved
    True
    """

    level: Level
    state: Any
    feedback: Feedback | None = None
    solved: bool = False
    mistakes: int = 0
    asked: int = 0  # steps of the present hint that are on show
    nudged: bool = False
    told: bool = False
    moves: tuple[str, ...] = field(default=(), compare=False)  # every action, for a replay

    def act(self, action: object) -> Attempt:
        """Answer or move. A wrong answer gives `feedback`, and raises nothing.

        Raises `NotationError` if it is unreadable, `AmbiguousMove` if its cards have several
        readings, and `IllegalMove` if the level is solved already.
        """
        if self.solved:
            raise IllegalMove("This level is solved already. Start it again to have another go.")
        listed = isinstance(action, list | tuple)
        text = ", ".join(map(str, action)) if listed else str(action)  # type: ignore[call-overload]
        if len(text) > _LONGEST_ACTION:
            raise NotationError(f"An answer has at most {_LONGEST_ACTION} characters.")
        step = self.level.respond(self.state, text.strip())
        after = replace(self, state=step.state, feedback=step.feedback, moves=(*self.moves, text))
        if step.feedback is None:
            return after
        return replace(
            after,
            solved=step.solved,
            mistakes=self.mistakes + (step.slipped or not step.feedback.ok),
            asked=0,
        )

    def restart(self) -> Attempt:
        """The first position again. The mistakes and hints so far still count."""
        fresh = self.level.start()
        return replace(fresh, mistakes=self.mistakes, nudged=self.nudged, told=self.told)

    def hint(self) -> Hint:
        """The way forward, at no cost in stars, unlike `ask`. Raises `IllegalMove` once solved."""
        if self.solved:
            raise IllegalMove("This level is solved already, so there is nothing to hint at.")
        return self._hint

    @cached_property
    def _hint(self) -> Hint:
        return self.level.advise(self.state)

    def ask(self) -> Attempt:
        """Reveal one more step of the hint, as `advice`. Raises `IllegalMove` once solved."""
        steps = len(self.hint().steps)
        asked = min(self.asked + 1, steps)
        return replace(self, asked=asked, nudged=True, told=self.told or asked == steps)

    @property
    def advice(self) -> str:
        """The step of the hint that is on show, if any."""
        return self.hint().steps[: self.asked][-1] if self.asked else ""

    @property
    def flawed(self) -> bool:
        """Whether a hint or a mistake has put three stars out of reach."""
        return self.nudged or self.mistakes > 0

    @property
    def stars(self) -> int:
        """3 unaided and faultless; 1 after being told a move, or three mistakes; 0 until solved."""
        return stars_for(self.mistakes, self.nudged, self.told) if self.solved else 0

    def __repr__(self) -> str:
        return f"<Attempt at {self.level.id}: {'solved' if self.solved else 'unsolved'}>"


@dataclass(frozen=True, eq=False, repr=False)
class Stage:
    """Levels on one topic, in order. Each level's id becomes ``stage.level``.

    Raises `LevelError` for no levels, two levels with one id, or an unknown game.

    >>> from haggis_core.learn import Play
    >>> Stage("mine", "My lesson", [Play("Play a card.", id="one", hand="4r 9b")]).levels[0].id
    'mine.one'
    """

    id: str
    title: str
    levels: Sequence[Level]
    _: KW_ONLY
    game: str = "haggis"
    summary: str = ""
    cover: str = ""  # a few cards that stand for the stage on the map

    def __post_init__(self) -> None:
        levels, title = self.levels, quoted(self.title)
        listed = isinstance(levels, list | tuple) and all(isinstance(it, Level) for it in levels)
        if not listed or not levels:
            raise LevelError(f"The stage {title} needs a list of one or more levels.")
        if self.game not in GAMES:
            raise LevelError(f"A stage's game is haggis or haggle, not {quoted(self.game)}.")
        ids = [level.id for level in levels]
        if twice := [each for each in ids if ids.count(each) > 1]:
            raise LevelError(f"The stage {title} has two levels with the id {quoted(twice[0])}.")
        own = tuple(replace(level, id=f"{self.id}.{level.id}") for level in levels)
        object.__setattr__(self, "levels", own)

    def __repr__(self) -> str:
        return f"<Stage {self.id}: {len(self.levels)} levels>"
