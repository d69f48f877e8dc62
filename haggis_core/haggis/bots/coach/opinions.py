"""What the coach hands back."""

from dataclasses import dataclass, field

from haggis_core.haggis import display
from haggis_core.haggis.bots.coach.faults import Fault
from haggis_core.haggis.bots.planner import Plan
from haggis_core.haggis.cards import Move
from haggis_core.haggis.public import Event
from haggis_core.haggis.round import Round


@dataclass(frozen=True, slots=True)
class Hint:
    """A move, the reason for it, and the hand split into plays (the hinted one first)."""

    move: Move
    reason: str
    plan: Plan

    def _repr_html_(self) -> str:
        return display.plays(self.reason, self.plan.plays)


@dataclass(frozen=True, slots=True)
class BetAdvice:
    """The chance of going out first, and the bet that it justifies."""

    chance: float
    amount: int
    reason: str

    def _repr_html_(self) -> str:
        return display.note(self.reason)


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move beside the coach's own. Values are the seat's expected final margin in points.

    Unless the coach is sure that the move is worse, ``loss`` is 0 and ``grade``, ``reason`` and
    ``line`` are empty. If it only suspects so, it says that in ``doubt``.
    """

    step: int  # Round.at(step) is the position before the move
    move: Move
    best: Move
    value: float
    best_value: float
    loss: float = 0.0
    grade: str = ""
    reason: str = ""
    line: tuple[Event, ...] = ()  # how play could go from ``best`` on, if the cards lie as guessed
    doubt: str = ""
    chance: float | None = None  # of winning the game after the move, in a round of a game
    best_chance: float | None = None
    cost: str = ""  # ``costs about 12 points``, or what it does to the chance of the game
    criticism: str = ""  # the part of ``reason`` that does not give the better move away
    weight: float = 0.0  # the loss that is graded: in a game, the lost chance counted in points
    fault: Fault = field(default=Fault())
    guess: Round | None = field(default=None, repr=False)  # where ``line`` starts

    def _repr_html_(self) -> str:
        return display.note(self.reason or self.doubt or "The coach finds nothing clearly better.")
