"""Asking a bot that may do anything for a bet or a move."""

from __future__ import annotations

import random
import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from haggis_core.errors import Refusal
from haggis_core.haggis.bots import Bot
from haggis_core.haggis.bots.league import blame
from haggis_core.haggis.bots.league.blame import Fault
from haggis_core.haggis.round import Round, View
from haggis_core.text import shortened

_ANSWERS = reprlib.Repr()
_ANSWERS.maxstring = _ANSWERS.maxother = 70


class Entrant(Protocol):
    """A bot as the referee sees it. In each round it is first asked for its bet."""

    def act(self, position: Round, betting: bool, seed: int) -> Round:
        """The round after the bet or the move of the seat to act. Raises `Fault`."""


@dataclass(frozen=True)
class Local:
    """A bot in this process. Errors other than ``caught`` end the league."""

    choose: Callable[[View], Any]
    bet: Callable[[View], Any]
    caught: tuple[type[BaseException], ...] = (Exception, SystemExit)

    @classmethod
    def of(cls, bot: Bot) -> Local:
        return cls(bot.choose, bot.bet)

    def act(self, position: Round, betting: bool, seed: int) -> Round:
        seat, function = position.to_act, self.bet if betting else self.choose

        def ask() -> Any:
            seed_chance(seed)
            return function(position.view(seat))

        try:
            answer = ask()
        except self.caught as error:
            fault = blame.raised(error)
            raise Fault(fault.reason, fault.where or blame.first_line(function)) from None
        try:
            return position.bet(seat, answer) if betting else position.play(answer)
        except self.caught as error:  # an answer can be any object
            where = blame.returning_line(ask, answer) or blame.first_line(function)
            raise Fault(_illegal("bet" if betting else "move", answer, error), where) from None


def _illegal(what: str, answer: object, error: BaseException) -> str:
    why = shortened(error, 300) if isinstance(error, Refusal) else f"That is not a {what}."
    if answer is None:
        why = "Is a return missing?"
    return f"Illegal {what}: it returned {shortened(_ANSWERS.repr(answer), 80)}. {why}"


def seed_chance(seed: int) -> None:
    """Seed the shared generators that a bot may draw from."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


@contextmanager
def chance_restored() -> Iterator[None]:
    """Leave those generators as they were."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        if numpy_random := sys.modules.get("numpy.random"):
            stack.callback(numpy_random.set_state, numpy_random.get_state())
        yield
