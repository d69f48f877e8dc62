"""Levels on any subject, whose answer the teacher gives: a number, or one of several choices."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from haggis_core.errors import NotationError, Refusal
from haggis_core.learn.checking import amounts
from haggis_core.learn.kinds.quizzes import Predict
from haggis_core.learn.question import Choice, worded
from haggis_core.learn.runner import Step
from haggis_core.learn.scene import Hint, Scene
from haggis_core.text import listing, quoted


def _check_slips(slips: object) -> None:
    if not isinstance(slips, Mapping) or not all(isinstance(it, str) for it in slips.values()):
        raise Refusal('Its slips must map wrong answers to reasons, as in {12: "Halve it."}.')


@dataclass(frozen=True, eq=False)
class Numeric(Predict):
    """Ask for a number: whole, decimal, a fraction or a percentage. ``slips`` explains wrong ones.

    >>> level = Numeric("What share of the ranks score?", answer="4/9", slips={"5/9": "Even?"})
    >>> level.start().act("44%").solved
    True
    """

    _: KW_ONLY
    question: Any = field(default=None, init=False, repr=False)
    answer: Any = field(repr=False)
    tolerance: float = 0
    slips: Mapping[Any, str] = field(default_factory=dict, repr=False)

    @cached_property
    def asked(self) -> Choice:
        return Choice(Scene(), options=())  # nothing on the table, and a field to type in

    def begin(self) -> tuple[str, ...]:
        amounts.check_tolerance(self.tolerance)
        _check_slips(self.slips)
        for number in (self.answer, *self.slips):
            try:
                amounts.read(number)
            except NotationError:
                raise Refusal(f"{quoted(number)} is not a number.") from None
        for slip in self.slips:
            if amounts.judge(slip, self.answer, self.tolerance, {}):
                raise Refusal(f"Its slip {quoted(slip)} is a right answer.")
        return ()

    def respond(self, state: tuple[str, ...], action: str) -> Step:
        feedback = amounts.judge(action, self.answer, self.tolerance, self.slips)
        if not feedback.ok and not feedback.mistake:
            raise NotationError(feedback.reason)
        return Step((*state, action), feedback.plain(), feedback.ok)

    def advise(self, state: tuple[str, ...]) -> Hint:
        nudge = self.nudge or "Write down what you are given, and work from there."
        steps = nudge, f"The answer is {amounts.written(self.answer)}."
        return Hint(steps, str(amounts.read(self.answer).value))


@dataclass(frozen=True, eq=False)
class MultipleChoice(Predict):
    """Ask for one of 2 to 8 ``choices``. ``slips`` says what is wrong with the others.

    >>> level = MultipleChoice("Which scores?", choices=["a 4", "a 5"], answer="a 5")
    >>> level.start().act("a 5").solved
    True
    """

    _: KW_ONLY
    question: Any = field(default=None, init=False, repr=False)
    choices: Sequence[object]
    answer: object = field(repr=False)
    slips: Mapping[Any, str] = field(default_factory=dict, repr=False)

    @cached_property
    def asked(self) -> Choice:
        if not isinstance(self.choices, list | tuple):
            raise Refusal('Give its choices as a list, such as ["yes", "no"].')
        _check_slips(self.slips)
        texts, answer = [str(choice) for choice in self.choices], str(self.answer)
        if len({tuple(text.casefold().split()) for text in texts} - {()}) < len(texts):
            raise Refusal("Its choices must all be different, and none may be blank.")
        reasons = {str(slip): reason for slip, reason in self.slips.items()}
        for named in (answer, *reasons):
            if named not in texts:
                offered = listing(map(quoted, texts))
                raise Refusal(f"{quoted(named)} is not one of its choices, which are {offered}.")
        if answer in reasons:
            raise Refusal(f"Its slip {quoted(answer)} is the right answer.")
        reasons[answer] = "Correct."
        said = (worded(it, it == answer, reasons.get(it, "Try another."), "") for it in texts)
        return Choice(Scene(), tuple(said))
