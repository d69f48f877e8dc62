"""The screen for one exercise: its prompt, the verdict, a hint and the solution."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from haggis_core import haggle, learn
from haggis_core.errors import Refusal
from haggis_core.learn.checking.amounts import is_number
from haggis_core.learn.checking.feedback import Feedback, html
from haggis_core.text import shortened
from widgets.base import SameAs, Screen, action, result
from widgets.check import marks
from widgets.course.saved import KEY

_LONGEST_ANSWER = 500


class Check(Screen):
    """An exercise, or the id of one of ours, with the verdict on ``answer``.

    Unless it asks for a function, the answer can also be typed. Raises `Refusal` for an unknown id.

    >>> Check("odds.card", answer="14/36").feedback
    ✓ Correct.
    """

    template = "check/check.html"
    styles = ("check/check.css",)
    storage_keys = (KEY,)
    value = SameAs("feedback")

    def __init__(
        self, exercise: learn.Exercise | str, answer: object = ..., **keywords: Any
    ) -> None:
        self._exercise = (
            exercise if isinstance(exercise, learn.Exercise) else learn.exercise(exercise)
        )
        super().__init__(**keywords)
        self._marks = marks.Marks(self, self._exercise.id)
        self._hinted = self._revealed = False
        typable = isinstance(answer, str) or is_number(answer)
        self._typed, self._tries = shortened(answer, _LONGEST_ANSWER) if typable else "", 0
        self._judge(answer)
        self.refresh()

    @result
    def feedback(self) -> Feedback:
        """The verdict on the last answer, given in code or typed."""
        return self._feedback

    @result
    def progress(self) -> learn.Progress:
        """What the learner has done, in this browser."""
        return self._marks.progress

    def context(self) -> Mapping[str, object]:
        exercise = self._exercise
        return {
            "exercise": exercise,
            "feedback": self._feedback,
            "stars": self.progress.stars(exercise.id),
            "is_function": callable(exercise.answer),
            "hint": exercise.hint() if self._hinted else "",
            "solution": exercise.solution() if self._revealed else "",
            "typed": self._typed,
            "tries": self._tries,
            "trouble": self._marks.trouble,
            "longest": _LONGEST_ANSWER,
            "words": lambda text: Markup(html(text)),
            "is_haggle": lambda hand: isinstance(hand, haggle.Hand),
        }

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        self._marks.restore(value, blocked)

    def _judge(self, answer: object) -> None:
        self._feedback = self._exercise.check(answer)
        if self._feedback.ok:
            self._marks.note(marks.SOLVED)
        elif self._feedback.mistake:
            self._marks.note(marks.mistake(answer))

    @action
    def _answer(self, text: str) -> None:
        if len(text) > _LONGEST_ANSWER:
            raise Refusal(f"An answer has at most {_LONGEST_ANSWER} characters.")
        self._typed, self._tries = text, self._tries + 1
        self._judge(text.strip())

    @action
    def _hint(self) -> None:
        self._hinted = True
        self._marks.note(marks.HINT)

    @action
    def _solution(self) -> None:
        self._revealed = True
        self._marks.note(marks.SOLUTION)
