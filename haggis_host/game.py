"""One game as a value, and how it is written in the database."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from haggis_core import haggle
from haggis_core.haggle import Deal, Envelope, Result, RuleSet
from haggis_core.names import MAX_NAME, name_key
from haggis_core.text import quoted
from haggis_host.storage import StorageError
from haggis_host.timer import Timer

Counts = Mapping[str, int]

parse_rules = lru_cache(maxsize=32)(RuleSet.parse)


class DamagedGame(StorageError):
    """What is stored of one game cannot be read. The other games are not affected."""


@contextmanager
def reading(title: str) -> Iterator[None]:
    """Wraps the decoding of a game's stored values, of which a damaged one may be anything."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedGame(
            f"The saved game {quoted(title, MAX_NAME)} is damaged, and cannot be read. "
            "The host can start a new game, or open another under Past games."
        ) from error


@dataclass(frozen=True)
class Game:
    """One game as it stood when it was read.

    ``fair`` is ``None`` if nobody said, ``expected`` is the class list of a game on phones, and
    ``last_batch`` names whom an undo would affect. ``renamed`` has the new name of each player
    whom the host renamed among the entries; ``envelopes`` already bear it.
    """

    id: int
    title: str
    created: float
    rules: RuleSet
    seed: int
    room_id: int | None
    fair: bool | None
    rule_cards: int
    expected: tuple[str, ...]
    envelopes: tuple[Envelope, ...]
    timer: Timer
    reveal_step: int | None
    entries: Mapping[str, Counts]
    last_batch: tuple[str, ...]
    renamed: Mapping[str, str]

    @property
    def live(self) -> bool:
        """Whether it is played on phones."""
        return self.room_id is not None

    @property
    def is_revealed(self) -> bool:
        """Whether the reveal has come to the winner."""
        return (self.reveal_step or 0) > len(self.rules.order)

    @property
    def dealt(self) -> dict[str, dict[str, int]]:
        """What was in each envelope, spares included."""
        return {envelope.name: dict(envelope.cards) for envelope in self.envelopes}

    @property
    def deal(self) -> Deal:
        """The envelopes as the kit prints them."""
        players = tuple(envelope for envelope in self.envelopes if not envelope.spare)
        return Deal(players, self.envelopes[len(players) :], self.rules, self.seed)

    def score(self) -> Result:
        """The entries, scored with the game's rules and seed."""
        return self._result

    @cached_property
    def _result(self) -> Result:
        return haggle.score(self.entries, self.rules, self.seed)


class Entered(NamedTuple):
    """A row of the log of entries. A ``hand`` of ``None`` removes the name."""

    batch: int
    name: str
    hand: str | None


def from_row(row: sqlite3.Row, log: list[Entered], timer: Timer) -> Game:
    """Decode a row of ``games``, with its entries."""
    rules = parse_rules(row["rules"])
    envelopes = _stored_envelopes(row["envelopes"], rules)
    renamed = _renames(envelopes, log) if row["live"] else _respellings(envelopes, log)
    return Game(
        id=row["id"],
        title=row["title"],
        created=float(row["created"]),
        rules=rules,
        seed=int(row["seed"]),
        room_id=row["room_id"],
        fair=None if row["fair"] is None else bool(row["fair"]),
        rule_cards=int(row["rule_cards"] or min(2, len(rules.rules))),
        expected=tuple(json.loads(row["expected"])),
        envelopes=tuple(replace(e, name=renamed.get(e.name, e.name)) for e in envelopes),
        timer=timer,
        reveal_step=row["reveal_step"] and int(row["reveal_step"]),
        entries={name: dict(_stored_hand(hand, rules)) for name, hand in latest_hands(log)},
        last_batch=tuple(each.name for each in log if each.batch == log[-1].batch),
        renamed=renamed,
    )


def latest_hands(log: list[Entered]) -> list[tuple[str, str]]:
    """The names and hands that count."""
    latest: dict[str, tuple[str, str]] = {}
    for _, name, hand in log:
        if hand is None:
            latest.pop(name_key(name), None)
        else:
            latest[name_key(name)] = name, hand
    return list(latest.values())


def _renames(envelopes: Iterable[Envelope], log: list[Entered]) -> dict[str, str]:
    """A batch that removes one name and adds another is a rename, unless that is somebody's."""
    first_names = {envelope.name: envelope.name for envelope in envelopes}  # by today's name
    for _, batch in groupby(log, lambda each: each.batch):
        match list(batch):
            case [(_, old, None), (_, new, str())] if old in first_names and new not in first_names:
                first_names[new] = first_names.pop(old)
    return {first: name for name, first in first_names.items() if name != first}


def _respellings(envelopes: tuple[Envelope, ...], log: list[Entered]) -> dict[str, str]:
    """On paper, only names from a list are renamed, and not one that is entered again later."""
    if not (renames := _renames(envelopes, log).items()):
        return {}
    listed = {e.name for e in envelopes if not e.spare and e.name != f"Player {e.number}"}
    entered = {name_key(name) for name, _ in latest_hands(log)}
    return {old: new for old, new in renames if old in listed and name_key(old) not in entered}


@lru_cache(maxsize=4096)
def _stored_hand(text: str, rules: RuleSet) -> Counts:
    return rules.hand(json.loads(text)).entry


def hand_text(hand: Counts | None, rules: RuleSet) -> str | None:
    """A hand as it is stored."""
    return None if hand is None else json.dumps(rules.hand(hand).entry, ensure_ascii=False)


def envelopes_text(envelopes: Iterable[Envelope]) -> str:
    """A deal as it is stored."""
    plain = [
        {"name": e.name, "cards": dict(e.cards), "rules": list(e.rules), "spare": e.spare}
        for e in envelopes
    ]
    return json.dumps(plain, ensure_ascii=False)


def _stored_envelopes(text: str, rules: RuleSet) -> tuple[Envelope, ...]:
    return tuple(
        Envelope(
            number=number,
            name=e["name"],
            cards=rules.hand(e["cards"]),
            rules=tuple(e["rules"]),
            spare=e["spare"],
        )
        for number, e in enumerate(json.loads(text), 1)
    )
