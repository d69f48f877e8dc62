"""What a level puts on the table, and what it says back. Plain data that any screen can draw."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from haggis_core import haggis, haggle
from haggis_core.text import listing

#: The learner always has seat 0.
NAMES = ("You", "Fox", "Owl", "Hare", "Wren")


@dataclass(frozen=True)
class Shown:
    """One thing to look at: Haggis cards, a Haggle hand or a rule card, with words around it."""

    label: str = ""
    faces: tuple[tuple[str, str], ...] = ()  # each card, and what it stands for
    colours: haggle.Hand | None = None
    note: str = ""
    rule: int = 0


@dataclass(frozen=True)
class Scene:
    """Everything that a question shows, with the Haggle rule cards that count in it."""

    shown: tuple[Shown, ...] = ()
    rules: tuple[int, ...] = ()
    values: bool = False  # whether Haggle's basic values are given


class Line(NamedTuple):
    """One line of the working behind a score."""

    text: str
    points: int


@dataclass(frozen=True)
class Feedback:
    """What came of an action: whether it was acceptable, why, and the clause that says so."""

    ok: bool
    reason: str
    clause: str = ""
    working: tuple[Line, ...] = ()
    suggestion: haggis.Suggestion | None = None  # what the end of the reason proposes


@dataclass(frozen=True)
class Hint:
    """Sentences from a nudge to the move itself, and the ``action`` that makes that move."""

    steps: tuple[str, ...]
    action: str
    cards: tuple[str, ...] = ()  # what to point at with the last step

    @property
    def text(self) -> str:
        """The last step, which gives the move away."""
        return self.steps[-1]


def cards(group: Iterable[str], label: str = "", note: str = "") -> Shown:
    """Haggis cards as they are, in order of rank."""
    return Shown(label, tuple((card, "") for card in haggis.Hand(group)), note=note)


def to_beat(play: haggis.Combination | None) -> tuple[Shown, ...]:
    """Fox's play as it lies on the table, if there is one."""
    return (Shown("Fox played", play.layout, note=play.name),) if play else ()


def named(group: Iterable[str]) -> str:
    """``the red 7, the red 8 and the J``."""
    return listing(f"the {card.name}" for card in haggis.Hand(group))


def capital(text: str) -> str:
    """The text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def does(seat: int, verb: str) -> str:
    """``You pass``, ``Fox passes``."""
    ending = "" if seat == 0 else "es" if verb.endswith(("s", "o")) else "s"
    return f"{NAMES[seat]} {verb}{ending}"


def whom(seat: int) -> str:
    """A player's name for the middle of a sentence."""
    return NAMES[seat] if seat else "you"
