"""Typed access to one table of a rule-set file, with errors that name the place and the key."""

import difflib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import fold
from haggis_core.text import listing, quoted, tidy

T = TypeVar("T")

MAX_LIST = 100


class RuleSetError(NotationError):
    """A rule set that cannot be used. The message names the rule and the key."""

    #: Where the fault is, such as ``Rule 4`` and ``when``, and the fault alone; if it has a place.
    place = key = problem = ""

    @classmethod
    def at(cls, place: str, key: str, problem: str) -> "RuleSetError":
        error = cls(f"{place}, key {quoted(key)}: {problem}")
        error.place, error.key, error.problem = place, key, problem
        return error


@dataclass
class Format:
    """The version that a file says it has, and the oldest one that could hold what it says."""

    declared: int = 1
    needed: int = 1


class Fields:
    """The keys of one TOML table. Each is read once; ``finish`` refuses any left over."""

    def __init__(self, place: str, data: object, form: Format) -> None:
        if not isinstance(data, Mapping):
            raise RuleSetError(f"{place} must be a table of keys, not {quoted(data)}.")
        self.place, self.format = place, form
        self.data: dict[str, object] = {}
        self._asked: list[str] = []
        for key, value in data.items():
            plain = fold(str(key)).replace("color", "colour")
            if plain in self.data:
                raise self.error(plain, "it is given twice.")
            self.data[plain] = value

    def error(self, key: str, problem: str) -> RuleSetError:
        """An error about one key."""
        return RuleSetError.at(self.place, key, problem)

    @property
    def may_be_new(self) -> bool:
        return self.format.declared > 1

    def needs_new(self, key: str, what: str) -> None:
        """Note that this needs format 2. A file of format 1 must open in every release."""
        if not self.may_be_new:
            raise self.error(key, f"{what} needs format 2. Begin the file with “version = 2”.")
        self.format.needed = 2

    def has(self, key: str) -> bool:
        """Whether an optional key is present."""
        self._asked.append(key)
        return key in self.data

    def get(self, key: str, default: object = None) -> object:
        """The raw value. Without a default, the key is required."""
        if self.has(key):
            return self.data[key]
        if default is not None:
            return default
        unread = [other for other in self.data if other not in self._asked]
        typo = difflib.get_close_matches(key, unread, n=1, cutoff=0.75)
        hint = f" Is {quoted(typo[0])} a misspelling of it?" if typo else ""
        raise self.error(key, f"it is missing.{hint}")

    def one_of(self, *keys: str) -> str:
        """Which of several alternative keys is given; exactly one must be."""
        given = [key for key in keys if self.has(key)]
        if len(given) != 1:
            choices = listing(map(quoted, keys), "or")
            raise self.error((given or keys)[0], f"give exactly one of {choices}.")
        return given[0]

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number within limits."""
        return self._in_range(key, self.get(key, default), low, high)

    def _in_range(self, key: str, value: object, low: int, high: int) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            found = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
            given = f", not {found}" * (value != "")
            raise self.error(key, f"use a whole number from {low:,} to {high:,}{given}.")
        return value

    def wholes(self, key: str, low: int, high: int) -> tuple[int, ...]:
        """A list of whole numbers, empty if the key is absent."""
        return tuple(self._in_range(key, item, low, high) for item in self.several(key, ()))

    def flag(self, key: str) -> bool:
        """A switch, off if the key is absent."""
        value = self.get(key, False)
        if not isinstance(value, bool):
            raise self.error(key, f"use true or false, not {quoted(value)}.")
        return value

    def text(self, key: str, longest: int, default: str | None = None) -> str:
        """Text on one line, without marks that are invisible or turn its direction."""
        return self._line(key, self.get(key, default), longest)

    def _line(self, key: str, value: object, longest: int) -> str:
        if not isinstance(value, str):
            raise self.error(key, f"use text in straight quotation marks, not {quoted(value)}.")
        line = unicodedata.normalize("NFC", " ".join(value.split()))
        if len(line) > longest:
            raise self.error(key, f"it has {len(line):,} characters; the limit is {longest}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
            raise self.error(key, "it contains a control character.")
        return tidy(line)

    def choice(self, key: str, options: Sequence[str], default: str | None = None) -> str:
        """One of a few words."""
        word = fold(self.text(key, 100, default))
        if word not in options:
            raise self.error(key, f"use {listing(map(quoted, options), 'or')}, not {quoted(word)}.")
        return word

    def several(self, key: str, default: Sequence[object] | None = None) -> list[object]:
        """A list. A single item need not be put in brackets."""
        value = self.get(key, default)
        items = list(value) if isinstance(value, list | tuple) else [value]
        if len(items) > MAX_LIST:
            raise self.error(key, f"it has {len(items):,} entries; the limit is {MAX_LIST}.")
        if not items and default is None:
            raise self.error(key, "it is empty.")
        return items

    def parsed(self, key: str, read: Callable[[str], T]) -> T:
        """Text in one of our small notations."""
        return self._read(key, read, self.text(key, 200))

    def each_parsed(self, key: str, read: Callable[[str], T]) -> tuple[T, ...]:
        """One or more texts in one of our small notations."""
        lines = [self._line(key, item, 200) for item in self.several(key)]
        return tuple(self._read(key, read, line) for line in lines)

    def _read(self, key: str, read: Callable[[str], T], text: str) -> T:
        """Read text, and pin any fault on ``key``."""
        try:
            return read(text)
        except NotationError as error:
            raise self.error(key, str(error)) from None

    def finish(self) -> None:
        """Refuse keys that nothing asked for: a misspelt key must not be ignored."""
        for key in self.data:
            if key not in self._asked:
                known = listing(dict.fromkeys(self._asked))
                raise self.error(key, f"there is no such key. The keys here are {known}.")
