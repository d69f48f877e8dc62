"""A market's log as JSON, described in docs/formats/market-log.md."""

import json
import re
from collections.abc import Iterable
from dataclasses import MISSING, fields
from functools import lru_cache
from itertools import islice
from typing import Any, get_args

from haggis_core.errors import NotationError
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import Bundle
from haggis_core.haggle.market.limits import MAX_LOG_BYTES, MAX_MOVES
from haggis_core.haggle.market.moves import Move
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.stored import JsonFormat
from haggis_core.text import decode, quoted

FORMAT = JsonFormat("Haggle market log", "haggle-market", version=1, max_bytes=MAX_LOG_BYTES)

_MOST_VALUES = 9 * MAX_MOVES  # an offer with every key is 8
# Up to the next comma or opening bracket that is not inside a string, or else to the end.
_VALUE = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^",\[{]++)*+.?', re.DOTALL)
_KINDS = {kind.__name__.lower(): kind for kind in get_args(Move)}
_read_bundle = lru_cache(maxsize=1024)(Bundle.read)  # most offers repeat a few bundles


def write_move(move: Move) -> str:
    """One move as one line of JSON. Fields at their default are left out."""
    record: dict[str, object] = {"move": type(move).__name__.lower()}
    for field in fields(move):
        value = getattr(move, field.name)
        if field.default is MISSING or value != field.default:
            record[field.name] = str(value) if isinstance(value, Hand | Bundle) else value
    return json.dumps(record)


def read_move(record: object, rules: RuleSet) -> Move:
    """The move that a parsed line stands for."""
    if not isinstance(record, dict) or str(record.get("move")) not in _KINDS:
        raise NotationError(f"A move needs the key “move”, one of: {', '.join(_KINDS)}.")
    kind = _KINDS[record["move"]]
    if unknown := set(record) - {"move", *(field.name for field in fields(kind))}:
        raise NotationError(f"A “{record['move']}” move has no key {quoted(min(unknown))}.")
    values = {
        field.name: _read_field(field.name, field.type, record.get(field.name), rules)
        for field in fields(kind)
        if field.name in record or field.default is MISSING
    }
    move: Move = kind(**values)
    return move


def write(rules: RuleSet, seed: int, moves: Iterable[Move]) -> str:
    """A whole game: a header, then one move a line."""
    header = {
        "format": FORMAT.tag,
        "version": FORMAT.version,
        "seed": seed,
        "rules": rules.to_toml(),
    }
    lines = ",\n".join(write_move(move) for move in moves)
    return f'{json.dumps(header)[:-1]}, "moves": [\n{lines}\n]}}\n'


def read_json(kind: JsonFormat, source: str | bytes, most_values: int) -> dict[str, Any]:
    """Count the values before parsing, since ``[],[],…`` takes 25 times its size in memory."""
    if len(source) <= kind.max_bytes:
        source = decode(source).text
        if next(islice(_VALUE.finditer(source), most_values, None), None):
            raise NotationError(f"This is not a {kind.what}: it has over {most_values:,} values.")
    return kind.read(source)


def read(source: str | bytes) -> tuple[RuleSet, int, list[object]]:
    """The rule set, the seed and the still unread moves of a log."""
    data = read_json(FORMAT, source, _MOST_VALUES)
    seed, rules, moves = (data.get(key) for key in ("seed", "rules", "moves"))
    if type(seed) is not int:
        raise NotationError("A market log needs a whole number for “seed”.")
    if not isinstance(rules, str) or not isinstance(moves, list):
        raise NotationError("A market log needs “rules” as TOML text and “moves” as a list.")
    if len(moves) > MAX_MOVES + 1:
        raise NotationError(f"A market log holds at most {MAX_MOVES:,} moves.")
    return RuleSet.parse(rules), seed, moves


def _read_field(name: str, kind: Any, value: object, rules: RuleSet) -> object:
    if kind is Hand and isinstance(value, str):
        return rules.hand(value)
    if kind is Bundle and isinstance(value, str):
        return _read_bundle(value, rules)
    if kind == tuple[int, ...] and isinstance(value, list) and all(type(n) is int for n in value):
        return tuple(value)
    if type(value) is kind:
        return value
    raise NotationError(f"The key “{name}” is missing or holds the wrong kind of value.")
