"""Reads an answer as the sort of value that the right one is, and compares the two."""

import ast
import re
from collections.abc import Collection, Mapping, Set
from typing import Any

from haggis_core import haggis, haggle
from haggis_core.errors import NotationError
from haggis_core.learn.checking import amounts
from haggis_core.learn.checking.amounts import is_number
from haggis_core.learn.checking.feedback import Feedback, right, wrong
from haggis_core.text import listing, quoted, tidy

_MOST_ITEMS = 10_000
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_CARDS = haggis.Hand | haggis.Combination | haggis.Move | haggle.Hand


def plain(thing: Any) -> Any:
    """Numpy's and pandas's values as Python's own."""
    return thing.tolist() if hasattr(type(thing), "tolist") else thing


def sort_of(thing: object) -> str:
    """``a number``, ``a list``: values of one sort can be compared."""
    thing = plain(thing)
    if isinstance(thing, bool):
        return "True or False"
    if is_number(thing):
        return "a number"
    sorts = {str: "text", Mapping: "a dict", Set: "a set", list: "a list", tuple: "a list"}
    named = (name for kind, name in sorts.items() if isinstance(thing, kind))
    return next(named, f"a value of type {type(thing).__name__}")


def read(given: Any, like: Any) -> Any:
    """An answer, perhaps typed as text, as a value like ``like``. Raises `NotationError`."""
    like = plain(like)
    if isinstance(like, bool):
        return _truth(plain(given))
    if is_number(like):
        value = amounts.read(given).value
        exact = value.numerator if value.denominator == 1 else value
        return float(value) if isinstance(like, float) else exact
    if isinstance(like, str):
        return _text(plain(given))
    if isinstance(like, haggis.Hand):
        return haggis.Hand(_text(plain(getattr(given, "cards", given))))
    if isinstance(like, haggle.Hand):
        return haggle.Hand(given, like)
    if isinstance(like, Mapping):
        return _mapping(given, like)
    if isinstance(like, Set | list | tuple):
        return _collection(plain(given), like)
    return given


def _truth(given: object) -> bool:
    word = tidy(str(given)).lower() if isinstance(given, str | bool) else ""
    if word not in _TRUTHS:
        raise NotationError("Answer yes or no.")
    return _TRUTHS[word]


def _text(given: Any) -> str:
    if isinstance(given, list | tuple | Set) and all(isinstance(it, str) for it in given):
        given = " ".join(sorted(given) if isinstance(given, Set) else given)
    if not isinstance(given, str | _CARDS):
        raise NotationError(f"Answer with text, in quotation marks, not with {sort_of(given)}.")
    return tidy(str(given))


def _literal(text: str) -> Any:
    """A Python list, set or dict that was typed as text; otherwise the text."""
    try:
        value = ast.literal_eval(text.strip()[:_MOST_ITEMS])
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text
    return value if isinstance(value, list | tuple | set | dict) else text


def _parts(text: str) -> list[str]:
    parts = re.split(r"[,;]| and ", tidy(text).strip("[](){}"))
    return [part.strip() for part in parts if part.strip()]


def _mapping(given: Any, like: Mapping[Any, Any]) -> dict[Any, Any]:
    given = _literal(given) if isinstance(given, str) else given
    if isinstance(given, str):
        pairs = [re.fullmatch(r"(.+?) ?[:= ] ?([^ :=]+)", part) for part in _parts(given)]
        given = {pair[1]: pair[2] for pair in pairs if pair} if all(pairs) else None
    if not hasattr(type(given), "items"):
        raise NotationError("Answer with a dict, or with each name and its value between commas.")
    names = {str(key).casefold(): key for key in like}
    found = {names.get(str(key).casefold(), key): value for key, value in given.items()}
    if found.keys() != like.keys():
        raise NotationError(f"Give a value for each of {listing(like)}, and for nothing else.")
    return {key: read(found[key], like[key]) for key in like}


def _collection(given: Any, like: Collection[Any]) -> Any:
    given = _literal(given) if isinstance(given, str) else given
    if isinstance(given, str):
        parts, spaced = _parts(given), any(isinstance(it, str) and " " in it for it in like)
        given = parts[0].split() if len(parts) == 1 and not spaced else parts
    given = [given] if is_number(given) else given
    if not isinstance(given, Collection) or isinstance(given, Mapping | bytes):
        raise NotationError("Answer with a list, or with its items between commas.")
    if len(given) > _MOST_ITEMS:
        raise NotationError(f"An answer has at most {_MOST_ITEMS:,} items.")
    models = list(like) or [None]
    items = [read(item, models[min(place, len(models) - 1)]) for place, item in enumerate(given)]
    return frozenset(items) if isinstance(like, Set) else tuple(items)


def same(given: Any, expected: Any, tolerance: float = 0) -> bool:
    """Whether two values are equal, give or take the error of floats."""
    given, expected = plain(given), plain(expected)
    if sort_of(given) != sort_of(expected):
        return False
    if is_number(expected) and given != expected:
        try:
            return amounts.close(amounts.read(given).value, amounts.read(expected).value, tolerance)
        except NotationError:  # infinite, or not a number
            return str(given) == str(expected)
    if isinstance(expected, Mapping):
        keys = given.keys() == expected.keys()
        return keys and all(same(given[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, list | tuple):
        pairs = zip(given, expected, strict=False)
        return len(given) == len(expected) and all(same(*pair, tolerance) for pair in pairs)
    return bool(given == expected)


def _folded(value: Any) -> Any:
    """A value that has been read, with capitals ignored."""
    if isinstance(value, tuple | frozenset):
        return type(value)(map(_folded, value))
    if isinstance(value, dict):
        return {key: _folded(item) for key, item in value.items()}
    return value.casefold() if isinstance(value, str) else value


def judge(given: object, answer: object, tolerance: float, slips: Mapping[Any, str]) -> Feedback:
    """The verdict on a value. Raises `NotationError` if it is not of the answer's sort."""
    if is_number(answer):
        return amounts.judge(given, answer, tolerance, slips)
    value, expected = _folded(read(given, answer)), _folded(read(answer, answer))
    if same(value, expected, tolerance):
        return right()
    for slip, reason in slips.items():
        if same(value, _folded(read(slip, answer)), tolerance):
            return wrong(reason)
    return wrong(_difference(value, expected, tolerance))


def _difference(value: Any, expected: Any, tolerance: float) -> str:
    """Where a value goes wrong, without what it should be."""
    if isinstance(expected, dict):
        key = next(key for key in expected if not same(value[key], expected[key], tolerance))
        return f"The value for {key} is not right."
    if isinstance(expected, frozenset):
        extra = sorted(map(str, value - expected))
        return f"{quoted(extra[0])} does not belong." if extra else "Something is still missing."
    if not isinstance(expected, tuple):
        return "That is not the answer."
    if len(value) != len(expected):
        return f"That has too {'many' if len(value) > len(expected) else 'few'} items."
    place = next(n for n, item in enumerate(value) if not same(item, expected[n], tolerance))
    return f"Item {place + 1} is not right."


def written(value: Any) -> str:
    """A value as a learner would type it."""
    value = plain(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if is_number(value):
        return amounts.written(value)
    if isinstance(value, Mapping) and not isinstance(value, haggle.Hand):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    if isinstance(value, Set | list | tuple):
        return ", ".join(sorted(map(str, value)) if isinstance(value, Set) else map(str, value))
    return str(value)
