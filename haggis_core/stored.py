"""Opens the JSON that we store, whatever it holds: checks its size, its kind and its version."""

import json
from typing import Any, NamedTuple

from haggis_core.errors import NotationError
from haggis_core.text import decode


class NewerFormat(NotationError):
    """Something from a later release, which must be left as it is."""


class JsonFormat(NamedTuple):
    """One kind of stored JSON object. ``tag`` is its ``format`` key, if it has one."""

    what: str
    tag: str | None
    version: int
    max_bytes: int

    def read(self, source: str | bytes) -> dict[str, Any]:
        """The object, of this version or an earlier one. Raises `NotationError` otherwise."""
        if len(source) > self.max_bytes:
            raise NotationError(f"A {self.what} has at most {self.max_bytes:,} bytes.")
        text = decode(source).text
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as fault:
            place = f" at line {fault.lineno}" if isinstance(fault, json.JSONDecodeError) else ""
            raise NotationError(f"This is not a {self.what}, or it is damaged{place}.") from None
        if not isinstance(data, dict) or data.get("format") != self.tag:
            raise NotationError(f"This is not a {self.what}.")
        version = data.get("version")
        if type(version) is int and version > self.version:
            raise NewerFormat(
                f"This {self.what} is from a newer release (version {version}; this one reads "
                f"{self.version}). Upgrade haggis-notebooks to open it."
            )
        if version not in range(1, self.version + 1):
            raise NotationError(f"This {self.what} is damaged: its version is missing or wrong.")
        return data
