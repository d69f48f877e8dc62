"""The games in the host's database: their rules, deal, timer and entries."""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import Deal, Envelope, Result, RuleSet
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.names import MAX_NAME, clean_name, name_key, stored_name
from haggis_core.text import quoted
from haggis_host.rooms.room import new_room
from haggis_host.storage import StorageError, Store
from haggis_host.timer import MAX_MINUTES, Timer

Counts = Mapping[str, int]

_UNTITLED = "Haggle"
_parse_rules = lru_cache(maxsize=32)(RuleSet.parse)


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


def fresh_seed(live: bool = False) -> int:
    """Short enough to copy from paper, or too long for a player to find from their own hand."""
    return secrets.randbits(48) if live else 100_000 + secrets.randbelow(900_000)


@dataclass(frozen=True)
class Game:
    """One game as it stood when it was read.

    ``fair`` is ``None`` if nobody said, ``expected`` is the class list of a game on phones, and
    ``last_batch`` names whom an undo would affect. ``renamed`` has the new name of each player
    on a phone whom the host renamed after the end; ``envelopes`` already bear it.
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


class PastGame(NamedTuple):
    """A line in the list of games."""

    id: int
    title: str
    created: float
    live: bool
    entered: bool


class Games:
    """Reads and changes games. Every change is committed before its method returns."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def create(
        self,
        rules: RuleSet,
        seed: int,
        *,
        title: str = "",
        envelopes: Iterable[Envelope] | None = None,
        live: bool = False,
        minutes: int = 20,
        fair: bool | None = None,
        rule_cards: int | None = None,
        expected: Iterable[str] = (),
    ) -> Game:
        """Add a game, and put it on the desk in place of a lobby that holds nobody's work."""
        if not 1 <= minutes <= MAX_MINUTES:
            raise Refusal(f"A game lasts from 1 to {MAX_MINUTES} minutes, not {minutes}.")
        title = clean_name(title) if title.strip() else _UNTITLED
        with self.store.write() as db:
            if (previous := self.current_id()) and self._holds_nothing(previous):
                self.delete(previous)
            values = {
                "title": title,
                "created": time.time(),
                "rules": rules.to_toml(),
                "seed": str(seed),
                "live": live,
                "room_id": new_room(self.store, "haggle") if live else None,
                "envelopes": _dump(envelopes or ()),
                "expected": json.dumps(list(expected), ensure_ascii=False),
                "timer_length": minutes * 60,
            }
            columns, places = ", ".join(values), ", ".join(f":{name}" for name in values)
            row = db.execute(f"INSERT INTO games ({columns}) VALUES ({places})", values)
            game_id = row.lastrowid or 0
            self.set_options(game_id, fair=fair, rule_cards=rule_cards)
            if live:
                self.show_on_phones(game_id)
            return self.reopen(game_id)

    def set_options(
        self, game_id: int, *, fair: bool | None = None, rule_cards: int | None = None
    ) -> None:
        """Say how the envelopes are dealt. ``None`` leaves an option as it is."""
        with self.store.write() as db:
            most = len(_parse_rules(_row(db, game_id, "rules")[0]).rules)
            if rule_cards is not None and not 1 <= rule_cards <= most:
                raise Refusal(f"An envelope holds from 1 to {most} rule cards, not {rule_cards}.")
            db.execute(
                "UPDATE games SET fair = coalesce(?, fair), rule_cards = coalesce(?, rule_cards)"
                " WHERE id = ?",
                (fair, rule_cards, game_id),
            )

    def current_id(self) -> int | None:
        """The number of the game on the desk."""
        with self.store.read() as db:
            row = db.execute(
                "SELECT id FROM games JOIN settings ON key = 'current' AND id = CAST(value AS INT)"
            ).fetchone()
        return row[0] if row else None

    def current(self) -> Game | None:
        """The game on the desk."""
        with self.store.read():
            game_id = self.current_id()
            return None if game_id is None else self.get(game_id)

    def get(self, game_id: int) -> Game:
        """A game, whole. Raises `DamagedGame` if it cannot be read."""
        with self.store.read() as db:
            row, log, timer = _row(db, game_id, "*"), _log(db, game_id), self.timer(game_id)
        with reading(row["title"]):
            return _game(row, log, timer)

    def newest_live(self) -> int | None:
        """The number of the game that phones are shown: the one last made or chosen for them."""
        with self.store.read() as db:
            chosen = "(SELECT CAST(value AS INT) FROM settings WHERE key = 'phones')"
            row = db.execute(
                f"SELECT id FROM games WHERE live ORDER BY id IS {chosen} DESC, id DESC LIMIT 1"
            ).fetchone()
        return row[0] if row else None

    def show_on_phones(self, game_id: int) -> None:
        """Move the phones to a live game. They keep their seats in the one that they leave."""
        with self.store.write() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES ('phones', ?)", (str(game_id),))

    def is_unused_lobby(self, game_id: int) -> bool:
        """Whether it is a game for phones in which nothing has happened."""
        with self.store.read() as db:
            used = "EXISTS (SELECT 1 FROM room_moves WHERE room_id = games.room_id)"
            return bool(_row(db, game_id, f"live AND NOT {used}")[0])

    def past(self) -> list[PastGame]:
        """Every game, the newest first."""
        with self.store.read() as db:
            rows = db.execute(
                "SELECT id, title, created, live,"
                " EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)"
                " FROM games ORDER BY id DESC"
            )
            return [PastGame(*row) for row in rows]

    def reopen(self, game_id: int) -> Game:
        """Put a game on the desk."""
        with self.store.write() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES ('current', ?)", (str(game_id),))
            return self.get(game_id)

    def delete(self, game_id: int) -> None:
        """Forget a game and the names in it."""
        with self.store.write() as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def set_dealt(self, game_id: int, dealt: Mapping[str, Counts]) -> None:
        """Record what was handed out, where no printed deal says so."""
        with self.store.write() as db:
            rules = _parse_rules(_row(db, game_id, "rules")[0])
            envelopes = (
                Envelope(number=number, name=name, cards=rules.hand(cards), rules=(), spare=False)
                for number, (name, cards) in enumerate(dealt.items(), 1)
            )
            self.set_envelopes(game_id, envelopes)

    def set_envelopes(self, game_id: int, envelopes: Iterable[Envelope]) -> None:
        """Replace the deal."""
        with self.store.write() as db:
            db.execute("UPDATE games SET envelopes = ? WHERE id = ?", (_dump(envelopes), game_id))

    def enter(self, game_id: int, hands: Mapping[str, Counts | None]) -> None:
        """Add or replace hands, or remove them with ``None``, as one step to undo."""
        with self.store.write() as db:
            rules = _parse_rules(_row(db, game_id, "rules")[0])
            last = _last_batch(db, game_id)
            db.executemany(
                "INSERT INTO entries (game_id, batch, name, hand) VALUES (?, ?, ?, ?)",
                [
                    (game_id, last + 1, stored_name(name), _hand_text(hand, rules))
                    for name, hand in hands.items()
                ],
            )
            if len(_latest(_log(db, game_id))) > MAX_SCORED:
                raise Refusal(f"That would go beyond the limit of {MAX_SCORED:,} players.")

    def undo(self, game_id: int) -> None:
        """Take back the last call of :meth:`enter`."""
        with self.store.write() as db:
            last = _last_batch(db, game_id)
            if last == 1 and _row(db, game_id, "live")[0]:
                raise Refusal("These are the hands from the phones, so nothing is left to undo.")
            db.execute("DELETE FROM entries WHERE game_id = ? AND batch = ?", (game_id, last))

    def set_reveal_step(self, game_id: int, step: int | None) -> None:
        """Say how far the reveal has come; ``None`` hides the results again."""
        with self.store.write() as db:
            db.execute("UPDATE games SET reveal_step = ? WHERE id = ?", (step, game_id))

    def timer(self, game_id: int) -> Timer:
        """A game's timer alone."""
        with self.store.read() as db:
            title, length, *rest = _row(db, game_id, "title, timer_length, timer_ends, timer_held")
        with reading(title):
            return Timer(float(length), *(None if each is None else float(each) for each in rest))

    def start_timer(self, game_id: int) -> None:
        """Start or resume the timer."""
        self._change_timer(game_id, Timer.start)

    def pause_timer(self, game_id: int) -> None:
        """Hold the timer."""
        self._change_timer(game_id, Timer.pause)

    def extend_timer(self, game_id: int, seconds: float) -> None:
        """Add time, or take some away."""
        self._change_timer(game_id, lambda timer, now: timer.extend(now, seconds))

    def end_timer(self, game_id: int) -> None:
        """End the time now."""
        self._change_timer(game_id, Timer.end)

    def _holds_nothing(self, game_id: int) -> bool:
        with self.store.read() as db:
            prepared = tuple(_row(db, game_id, "title, expected, rules"))
        plain = _UNTITLED, "[]", haggle.ORIGINAL.to_toml()
        return prepared == plain and self.is_unused_lobby(game_id)

    def _change_timer(self, game_id: int, change: Callable[[Timer, float], Timer]) -> None:
        with self.store.write() as db:
            timer = change(self.timer(game_id), time.time())
            db.execute(
                "UPDATE games SET timer_length = ?, timer_ends = ?, timer_held = ? WHERE id = ?",
                (timer.length, timer.ends_at, timer.held, game_id),
            )


class _Entered(NamedTuple):
    batch: int
    name: str
    hand: str | None


def _row(db: sqlite3.Connection, game_id: int, columns: str) -> sqlite3.Row:
    cursor = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,))
    if (row := cursor.fetchone()) is None:
        raise Refusal("That game is no longer there.")
    return sqlite3.Row(cursor, row)


def _game(row: sqlite3.Row, log: list[_Entered], timer: Timer) -> Game:
    rules = _parse_rules(row["rules"])
    envelopes = _load(row["envelopes"], rules)
    renamed = _renames(envelopes, log) if row["live"] else {}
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
        entries={name: dict(_stored_hand(hand, rules)) for name, hand in _latest(log)},
        last_batch=tuple(each.name for each in log if each.batch == log[-1].batch),
        renamed=renamed,
    )


def _last_batch(db: sqlite3.Connection, game_id: int) -> int:
    query = "SELECT coalesce(max(batch), 0) FROM entries WHERE game_id = ?"
    return int(db.execute(query, (game_id,)).fetchone()[0])


def _log(db: sqlite3.Connection, game_id: int) -> list[_Entered]:
    query = "SELECT batch, name, hand FROM entries WHERE game_id = ? ORDER BY id"
    return [_Entered(*row) for row in db.execute(query, (game_id,))]


def _latest(log: list[_Entered]) -> list[tuple[str, str]]:
    """The names and hands that count."""
    latest: dict[str, tuple[str, str]] = {}
    for _, name, hand in log:
        if hand is None:
            latest.pop(name_key(name), None)
        else:
            latest[name_key(name)] = name, hand
    return list(latest.values())


def _renames(envelopes: Iterable[Envelope], log: list[_Entered]) -> dict[str, str]:
    """A batch that removes one name and adds another is a rename, unless that is somebody's."""
    first_names = {envelope.name: envelope.name for envelope in envelopes}  # by today's name
    for _, batch in groupby(log, lambda each: each.batch):
        match list(batch):
            case [(_, old, None), (_, new, str())] if old in first_names and new not in first_names:
                first_names[new] = first_names.pop(old)
    return {first: name for name, first in first_names.items() if name != first}


@lru_cache(maxsize=4096)
def _stored_hand(text: str, rules: RuleSet) -> Counts:
    return dict(rules.hand(json.loads(text)))


def _hand_text(hand: Counts | None, rules: RuleSet) -> str | None:
    return None if hand is None else json.dumps(dict(rules.hand(hand)), ensure_ascii=False)


def _dump(envelopes: Iterable[Envelope]) -> str:
    plain = [
        {"name": e.name, "cards": dict(e.cards), "rules": list(e.rules), "spare": e.spare}
        for e in envelopes
    ]
    return json.dumps(plain, ensure_ascii=False)


def _load(text: str, rules: RuleSet) -> tuple[Envelope, ...]:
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
