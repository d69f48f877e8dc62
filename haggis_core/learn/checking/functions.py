"""Checks a learner's function against a reference, on the smallest cases first."""

import dis
import inspect
import re
import reprlib
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from haggis_core.errors import Refusal
from haggis_core.learn.checking import values
from haggis_core.learn.checking.amounts import is_number
from haggis_core.learn.checking.feedback import Feedback, blank, right, unreadable, wrong
from haggis_core.learn.checking.guard import Endless, Guard, is_learners
from haggis_core.text import counted, shortened

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

UNWRITTEN = "The function returns nothing so far: replace its `...` with your code."
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


class Case(NamedTuple):
    """The arguments of one call, and what the reference returns."""

    arguments: Arguments
    expected: Any


class Failure(Exception):
    """A call that gave no result to compare. Its ``feedback`` says why."""

    def __init__(self, feedback: Feedback) -> None:
        super().__init__(feedback.reason)
        self.feedback = feedback


class _Brief(reprlib.Repr):
    """Values as code, cut to a length that fits in a sentence."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 17
        self.maxstring = self.maxother = 80

    def repr_function(self, function: Function, _level: int) -> str:
        return name_of(function)

    def repr_Fraction(self, fraction: object, _level: int) -> str:
        return str(fraction)

    def repr_instance(self, thing: object, level: int) -> str:
        return re.sub(r" at 0x\w+", "", super().repr_instance(thing, level))


def brief(thing: object) -> str:
    """A value as code."""
    huge = isinstance(thing, int) and abs(thing) > 10**30
    return shortened(thing if huge else _Brief().repr(thing), 300).replace("`", "'")


def name_of(function: object) -> str:
    """What to call a function, which a lambda does not say."""
    name = getattr(function, "__name__", "")
    return name if isinstance(name, str) and name.isidentifier() else "f"


def parameters(function: Function) -> list[str]:
    """The names of the arguments that a call must give."""
    every = inspect.signature(function).parameters.values()
    return [it.name for it in every if it.default is it.empty and it.kind < it.VAR_POSITIONAL]


def heading(function: Function) -> str:
    """``points(hand)``."""
    return f"{name_of(function)}({', '.join(parameters(function))})"


def is_unwritten(function: object) -> bool:
    """Whether its body is still ``...``, with or without a docstring."""
    if not inspect.isfunction(function):
        return False
    idle = (...,) if function.__name__ == "<lambda>" else (None, ...)
    return all(
        step.opname in _IDLE and ("CONST" not in step.opname or step.argval in idle)
        for step in dis.get_instructions(function)
    )


def misfit(given: object, reference: Function) -> Feedback | None:
    """Why something cannot be called as the reference is, if it cannot."""
    wanted = f"`{heading(reference)}`"
    if not callable(given):
        return unreadable(
            f"This needs a function, {wanted}, not {values.sort_of(given)}. "
            "Pass the function's name, without calling it."
        )
    if is_unwritten(given):
        return blank(UNWRITTEN)
    try:
        inspect.signature(given).bind(*parameters(reference))
    except TypeError:
        count = counted(len(parameters(reference)), "argument")
        return unreadable(f"Your function must take {count}, as in {wanted}.")
    except ValueError:  # a built-in that does not say what it takes
        pass
    return None


def run(guard: Guard, function: Function, arguments: Arguments, call: Callable[[], str]) -> Any:
    """What a call returns. Raises `Failure`, whose reason starts with what ``call`` writes."""
    own = _copy(arguments)
    before = repr(own)
    try:
        result = guard.call(function, *own)
    except (KeyboardInterrupt, Failure):
        raise
    except NotImplementedError:
        raise Failure(blank(UNWRITTEN)) from None
    except BaseException as error:
        raise Failure(wrong(f"`{call()}` {_crash(error)}")) from None
    if result is ...:
        raise Failure(blank(UNWRITTEN))
    if repr(own) != before:
        advice = "Work on a copy, so that the caller's value stays as it was."
        raise Failure(wrong(f"`{call()}` changes its argument. {advice}"))
    return result


def _copy(thing: Any) -> Any:
    """Like ``deepcopy``, which would read every card again."""
    if type(thing) in (list, tuple):
        return type(thing)(map(_copy, thing))
    return thing if isinstance(thing, str | int) else deepcopy(thing)


def _crash(error: BaseException) -> str:
    if isinstance(error, Endless):
        return "runs for too long, so it was stopped. Is there a loop that never ends?"
    if isinstance(error, RecursionError):
        return "calls itself without end. It needs a case that returns without another call."
    frames = [it for it in traceback.walk_tb(error.__traceback__) if is_learners(it[0])]
    lines = traceback.StackSummary.extract(iter(frames[-1:]))
    where = f" at `{shortened(lines[0].line, 80)}`" if lines and lines[0].line else ""
    said = traceback.format_exception_only(error)[-1].partition(": ")[2]
    what = f": {shortened(said, 160).rstrip('.')}" if said else ""
    return f"raises {type(error).__name__}{where}{what}."


def _size(thing: object) -> tuple[int, float]:
    """How many things there are to read in a value, then how large its numbers are."""
    thing = values.plain(thing)
    if is_number(thing):
        return 1, abs(thing)
    if isinstance(thing, str):
        return 1, len(thing)
    if not isinstance(thing, Collection):
        return 1, 0
    sizes = list(map(_size, thing.values() if isinstance(thing, Mapping) else thing))
    return 1 + sum(count for count, _ in sizes), sum(amount for _, amount in sizes)


class Trial:
    """A reference function's results on some cases. Raises `Refusal` if it has none to give."""

    def __init__(self, reference: Function, cases: Iterable[Any], tolerance: float) -> None:
        self._reference, self._tolerance = reference, tolerance
        count = len(parameters(reference))
        calls = [(case,) if count == 1 else case for case in cases]
        if not calls:
            raise Refusal("A function needs cases to be tried on, such as cases=[1, 2, 3].")
        if not all(isinstance(call, tuple | list) and len(call) == count for call in calls):
            raise Refusal(f"Each case must be a tuple of the {count} arguments of one call.")
        self._cases = [self._case(call) for call in sorted(map(tuple, calls), key=_size)]

    def _case(self, arguments: Arguments) -> Case:
        own = _copy(arguments)
        try:
            expected = self._reference(*own)
        except Exception as error:
            raise Refusal(f"Its own `{self._written(arguments)}` {_crash(error)}") from error
        if expected is None or expected is ...:
            raise Refusal(f"Its own `{self._written(arguments)}` returns nothing.")
        return Case(arguments, expected)

    def _written(self, arguments: Arguments) -> str:
        return f"{name_of(self._reference)}({', '.join(map(brief, arguments))})"

    def _run(self, guard: Guard, function: Function, arguments: Arguments) -> Any:
        return run(guard, function, arguments, lambda: self._written(arguments))

    def judge(self, function: Function, slips: Mapping[Function, str]) -> Feedback:
        """The verdict, with the smallest case that fails."""
        guard = Guard()
        for case in self._cases:
            try:
                result = self._run(guard, function, case.arguments)
            except Failure as failure:
                return failure.feedback
            if not self._agree(result, case.expected):
                reason = f"`{self._written(case.arguments)}` {_mismatch(result, case.expected)}"
                known = (why for slip, why in slips.items() if self._alike(guard, function, slip))
                return wrong(f"{reason} {next(known, '')}".strip())
        return right(f"Correct on {'all ' * (len(self._cases) > 1)}{self._count}.")

    @property
    def _count(self) -> str:
        return counted(len(self._cases), "case")

    def _agree(self, result: Any, expected: Any) -> bool:
        if isinstance(expected, bool) and type(result) is int and result in (0, 1):
            result = bool(result)
        return values.same(result, expected, self._tolerance)

    def _alike(self, guard: Guard, function: Function, slip: Function) -> bool:
        """Whether a function goes wrong in just the way that a known slip does."""
        try:
            return all(
                self._agree(self._run(guard, function, arguments), slip(*_copy(arguments)))
                for arguments, _ in self._cases
            )
        except Exception:  # either may fail on a later case, and then they are not alike
            return False


def _mismatch(result: object, expected: object) -> str:
    if result is None:
        return "returns nothing. Does every path end in `return`? Printing is not returning."
    wanted, found = values.sort_of(expected), values.sort_of(result)
    if wanted != found:
        return f"returns `{brief(result)}`, which is {found}. It should return {wanted}."
    return f"returns `{brief(result)}`, but should return `{brief(expected)}`."
