"""An exercise: a prompt, a right answer, and a check that gives a reason for any other."""

import inspect
import textwrap
import zlib
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from haggis_core import drawing, haggis, haggle
from haggis_core.errors import NotationError, Refusal
from haggis_core.haggis import display
from haggis_core.learn.checking import amounts, functions, values
from haggis_core.learn.checking.feedback import (
    Feedback,
    Words,
    blank,
    html,
    right,
    unreadable,
    wrong,
)
from haggis_core.learn.checking.guard import Guard
from haggis_core.learn.runner import LevelError
from haggis_core.text import quoted

Hands = Mapping[str, haggis.Hand | haggle.Hand]


class Exercise:
    """A question with a checked answer. Raises `LevelError` if its own ``answer`` would not pass.

    ``answer`` is a value to match, within ``tolerance``; or an example of what ``accept`` lets
    through; or a function to agree with on ``cases``. ``accept`` returns True, False, or a sentence
    that says what is wrong. ``slips`` maps likely wrong answers to their reasons, and ``show``
    maps captions to hands that are drawn under the prompt.

    >>> pairs = Exercise("How many pairs are in four 8s?", 6, slips={12: "Order does not matter."})
    >>> pairs.check(12)
    ✗ Not quite. That is too high. Order does not matter.
    >>> def bonus(cards):
    ...     return 5 * cards
    >>> Exercise("Score going out.", bonus, cases=range(1, 18)).check(lambda cards: 5).reason
    '`bonus(2)` returns `5`, but should return `10`.'
    """

    id: str
    title: str
    prompt: str
    answer: Any
    #: The code of an untouched cell.
    starter: str

    def __init__(
        self,
        prompt: str,
        answer: Any,
        *,
        id: str = "",
        title: str = "Exercise",
        hint: str = "",
        solution: str = "",
        tolerance: float = 0,
        slips: Mapping[Any, str] | None = None,
        accept: Callable[[Any], object] | None = None,
        cases: Iterable[Any] = (),
        show: Hands | None = None,
    ) -> None:
        self.prompt, self.answer, self.title = prompt, answer, title
        self._hint, self._solution = hint, solution
        self._tolerance, self._accept = tolerance, accept
        self._slips, self.show = {} if slips is None else slips, {} if show is None else show
        try:
            self._check_arguments(id)
            tried = callable(answer) and accept is None
            self._trial = functions.Trial(answer, cases, tolerance) if tried else None
            self._check_answers(cases)
        except Refusal as fault:
            raise LevelError(f"The exercise {quoted(prompt)} is faulty. {fault}") from None
        except (TypeError, ValueError) as fault:
            raise LevelError(
                f"The exercise {quoted(prompt)} has a value of the wrong type: {fault}."
            ) from fault
        self.id = id or f"own-{zlib.crc32(repr((prompt, self.show)).encode()):08x}"
        self.starter = "answer = ..."
        if callable(answer):
            self.starter = f"def {functions.heading(answer)}:\n    return ...  # your code here"

    def _check_arguments(self, id: object) -> None:
        texts = {"prompt": self.prompt, "id": id, "title": self.title}
        for name, text in (texts | {"hint": self._hint, "solution": self._solution}).items():
            if not isinstance(text, str):
                raise Refusal(f"Its {name} must be text.")
        if not self.prompt.strip():
            raise Refusal("It needs a prompt that tells the learner what to do.")
        amounts.check_tolerance(self._tolerance)
        if not _maps_to(self._slips, str):
            raise Refusal('Its slips must map wrong answers to reasons, as in {12: "Halve it."}.')
        if not _maps_to(self.show, haggis.Hand | haggle.Hand):
            raise Refusal('Its show must map captions to hands, as in {"You": haggis.Hand("7r")}.')

    def _check_answers(self, cases: Iterable[Any]) -> None:
        if list(cases) and not self._trial:
            raise Refusal("Cases go with an answer that is a function, and not with accept.")
        if self._trial:
            if not all(map(callable, self._slips)):
                raise Refusal("Its slips must be functions, as its answer is.")
            return
        if not (feedback := self.check(self.answer)):
            raise Refusal(f"Its own answer does not pass: {feedback.reason}")
        for slip in self._slips:
            if not (feedback := self.check(slip)).mistake:
                problem = "is a right answer." if feedback else f"is no answer. {feedback.reason}"
                raise Refusal(f"Its slip `{functions.brief(slip)}` {problem}")

    def check(self, answer: object = ...) -> Feedback:
        """The verdict, with ``.ok`` and ``.reason``. No answer, however wrong, makes it raise."""
        if answer is None or answer is ... or (isinstance(answer, str) and _is_blank(answer)):
            return blank("Put your answer in place of the `...`.")
        try:
            return self._judge(answer)
        except functions.Failure as failure:
            return failure.feedback
        except NotationError as fault:
            return unreadable(str(fault))
        except Refusal as fault:
            return wrong(str(fault), fault.clause)
        except Exception as error:  # an answer's own methods may raise anything
            return unreadable(
                f"That answer could not be checked: it caused {type(error).__name__}."
            )

    def _judge(self, given: Any) -> Feedback:
        if callable(self.answer):
            if (misfit := functions.misfit(given, self.answer)) is not None:
                return misfit
        elif functions.is_unwritten(given):
            return blank("This one needs a value, not a function.")
        if self._trial:
            return self._trial.judge(given, self._slips)
        if self._accept is None:
            return values.judge(given, self.answer, self._tolerance, self._slips)
        value = values.read(given, self.answer)
        verdict = self._verdict(self._accept, value)
        if verdict and not isinstance(verdict, str):
            return right()
        slips = self._slips.items()
        known = (why for slip, why in slips if values.same(value, values.read(slip, self.answer)))
        return wrong(next(known, verdict if isinstance(verdict, str) else "") or _UNMET)

    def _verdict(self, accept: Callable[[Any], object], value: object) -> object:
        if not callable(self.answer):
            return accept(value)
        name = functions.name_of(self.answer)
        return functions.run(Guard(), lambda: accept(value), (), lambda: name)

    def hint(self) -> str:
        """A nudge that stops short of the answer."""
        return Words(self._hint or "Try the smallest example that you can think of, by hand.")

    def solution(self) -> str:
        """A right answer, and how to reach it."""
        if callable(self.answer):
            return Words(self._solution or _source(self.answer))
        opening = "One answer is" if self._accept else "The answer is"
        written = values.written(self.answer)
        written = written if amounts.is_number(self.answer) else f"`{written}`"
        return Words(f"{opening} {written}. {self._solution}".strip())

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.title}>"

    def _repr_html_(self) -> str:
        hands = (
            hand.draw(caption) if isinstance(hand, haggle.Hand) else display.cards(hand, caption)
            for caption, hand in self.show.items()
        )
        return drawing.panel(f"<b>{escape(self.title)}</b>", html(self.prompt), *hands)


_UNMET = "That does not do what the exercise asks."


def _is_blank(text: str) -> bool:
    return text.strip() in ("", "...", "…")


def _maps_to(mapping: object, kind: Any) -> bool:
    return isinstance(mapping, Mapping) and all(isinstance(it, kind) for it in mapping.values())


def _source(function: Callable[..., Any]) -> str:
    try:
        return f"```python\n{textwrap.dedent(inspect.getsource(function)).rstrip()}\n```"
    except (OSError, TypeError):
        return "This exercise has no written solution."
