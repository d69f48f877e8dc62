"""Reads a number however it is written, and judges it against the right one."""

import numbers
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from haggis_core.errors import NotationError, Refusal
from haggis_core.learn.checking.feedback import Feedback, right, unreadable, wrong
from haggis_core.text import tidy

_HOW = "Answer with one number: a whole number, a decimal, a fraction or a percentage."
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_NOISE = Fraction(1, 10**6)  # what arithmetic in floats may lose


class Amount(NamedTuple):
    """A number, and how finely it was written."""

    value: Fraction
    step: Fraction = Fraction(0)  # the unit of its last decimal place; 0 if it has none
    digits: int = 0  # significant ones


def is_number(thing: object) -> bool:
    """Whether it is a real number of any library. True and False are not."""
    return isinstance(thing, numbers.Real | Decimal) and not isinstance(thing, bool)


def read(given: Any) -> Amount:
    """A number, or text such as ``3/7``, ``35%`` or ``1 in 4``. Raises `NotationError`."""
    if getattr(given, "shape", None) == () and not is_number(given):
        given = given.item()  # an array of no dimensions
    if is_number(given) and isinstance(given, numbers.Rational):
        return Amount(Fraction(int(given.numerator), int(given.denominator)))
    if not (is_number(given) or isinstance(given, str)) or len(str(given)) > 100:
        raise NotationError(_HOW)
    text = unicodedata.normalize("NFKC", tidy(str(given))).lower()
    text = re.sub(r" ?(points?|cards?|plays?)$", "", text.replace("−", "-"))
    if text.endswith("%"):
        value, step, digits = _ratio(text[:-1].strip())
        return Amount(value / 100, (step or Fraction(bool(digits))) / 100, digits)
    return _ratio(text)


def _ratio(text: str) -> Amount:
    top, *below = map(_decimal, re.split(r" ?[/⁄] ?| in | out of ", text, maxsplit=1))
    if below and not below[0].value:
        raise NotationError("That divides by zero.")
    return Amount(top.value / below[0].value) if below else top


def _decimal(text: str) -> Amount:
    text = re.sub("[, _]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
    if not _DECIMAL.fullmatch(text):
        raise NotationError(_HOW)
    _, digits, exponent = Decimal(text).as_tuple()
    step = Fraction(10) ** int(exponent)
    return Amount(Fraction(Decimal(text)), step if step < 1 else Fraction(0), len(digits))


def close(given: Fraction, target: Fraction, tolerance: float = 0) -> bool:
    """Whether two numbers differ by no more than the tolerance, or than floats do."""
    noise = _NOISE * min(abs(target), Fraction(1)) or _NOISE**2
    return abs(given - target) <= Fraction(tolerance) + noise


def _rounds(given: Amount, target: Fraction) -> bool:
    """Whether it is the target rounded or, from three digits on, cut short."""
    cut = given.digits >= 3 and 0 <= abs(target) - abs(given.value) < given.step
    return abs(given.value - target) <= (given.step if cut else given.step / 2)


def _matches(given: Amount, target: Fraction, tolerance: float) -> bool:
    return close(given.value, target, tolerance) or (given.digits >= 2 and _rounds(given, target))


def judge(given: object, answer: object, tolerance: float, slips: Mapping[Any, str]) -> Feedback:
    """The verdict on a number. Raises `NotationError` if it is none."""
    amount, target = read(given), read(answer).value
    if _matches(amount, target, tolerance):
        return right()
    if amount.value and _rounds(amount, target):
        return unreadable("That is rounded too far to judge. Give another digit, or a fraction.")
    percent = Amount(amount.value / 100, (amount.step or Fraction(1)) / 100, 2)
    if 0 < target < 1 < amount.value and _matches(percent, target, tolerance):
        return unreadable("If that is a percentage, write it as text with a % sign after it.")
    way = f"That is too {'high' if amount.value > target else 'low'}."
    for slip, reason in slips.items():
        if _matches(amount, read(slip).value, tolerance):
            return wrong(f"{way} {reason}")
    return wrong(way)


def check_tolerance(tolerance: Any) -> None:
    """Raises `Refusal` unless it is a number that is not negative."""
    if not is_number(tolerance) or not 0 <= tolerance < float("inf"):
        raise Refusal("Its tolerance must be a number, 0 or more.")


def written(number: object) -> str:
    """A number for a sentence: ``12``, ``3/7 (about 0.4286)``."""
    value = read(number).value
    if value.denominator == 1:
        text = f"{value.numerator:,}"
    elif 10**6 % value.denominator == 0:
        text = str(Decimal(value.numerator) / value.denominator)
    else:
        about = f"about {float(value):.4g}"
        text = f"{value} ({about})" if value.denominator < 10**5 else about
    return text.replace("-", "−")
