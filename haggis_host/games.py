"""Reading and changing the games in the host's database."""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import Envelope, RuleSet
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.names import clean_name, stored_name
from haggis_host.game import (
    Counts,
    Entered,
    Game,
    envelopes_text,
    from_row,
    hand_text,
    latest_hands,
    parse_rules,
    reading,
)
from haggis_host.rooms.room import new_room
from haggis_host.storage import Store
from haggis_host.timer import MAX_MINUTES, Timer

_UNTITLED = "Haggle"


def fresh_seed(live: bool = False) -> int:
    """Short enough to copy from paper, or too long for a player to find from their own hand."""
    return secrets.randbits(48) if live else 100_000 + secrets.randbelow(900_000)


class PastGame(NamedTuple):
    """A line in the list of games."""

    id: int
    title: str
    created: float
    live: bool
    entered: bool


class Refused(NamedTuple):
    """A typed line that was not taken, with the entries that it could have meant at the time."""

    name: str
    line: str
    reason: str
    before: list[str]


class Games:
    """The games of one class, or of none. Every change is committed before its method returns."""

    def __init__(self, store: Store, class_id: int | None = None) -> None:
        self.store, self.class_id = store, class_id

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
                "envelopes": envelopes_text(envelopes or ()),
                "expected": json.dumps(list(expected), ensure_ascii=False),
                "timer_length": minutes * 60,
                "class_id": self.class_id,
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
            most = len(parse_rules(_row(db, game_id, "rules")[0]).rules)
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
            query = "SELECT id FROM games JOIN settings ON key = ? AND id = CAST(value AS INT)"
            row = db.execute(query, (self._key("current"),)).fetchone()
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
            return from_row(row, log, timer)

    def newest_live(self) -> int | None:
        """The number of the game that phones are shown: the one last made or chosen for them."""
        with self.store.read() as db:
            chosen = "(SELECT CAST(value AS INT) FROM settings WHERE key = ?)"
            row = db.execute(
                "SELECT id FROM games WHERE live AND class_id IS ?"
                f" ORDER BY id IS {chosen} DESC, id DESC LIMIT 1",
                (self.class_id, self._key("phones")),
            ).fetchone()
        return row[0] if row else None

    def show_on_phones(self, game_id: int) -> None:
        """Move the phones to a live game. They keep their seats in the one that they leave."""
        self._set("phones", str(game_id))

    def draft(self) -> str:
        """The form for the next game, as far as the host has filled it in."""
        with self.store.read() as db:
            row = db.execute(
                "SELECT value FROM settings WHERE key = ?", (self._key("draft"),)
            ).fetchone()
        return row[0] if row else ""

    def set_draft(self, text: str) -> None:
        """Replace it, and leave no trace of the names in the last one."""
        self._set("draft", text)

    def is_unused_lobby(self, game_id: int) -> bool:
        """Whether it is a game for phones in which nothing has happened."""
        with self.store.read() as db:
            used = "EXISTS (SELECT 1 FROM room_moves WHERE room_id = games.room_id)"
            return bool(_row(db, game_id, f"live AND NOT {used}")[0])

    def has_entries(self, game_id: int) -> bool:
        """Whether any envelope has been entered or collected."""
        with self.store.read() as db:
            return bool(_last_batch(db, game_id))

    def past(self) -> list[PastGame]:
        """Every game, the newest first."""
        with self.store.read() as db:
            rows = db.execute(
                "SELECT id, title, created, live,"
                " EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)"
                " FROM games WHERE class_id IS ? ORDER BY id DESC",
                (self.class_id,),
            )
            return [PastGame(*row) for row in rows]

    def reopen(self, game_id: int) -> Game:
        """Put a game on the desk."""
        with self.store.write():
            self._set("current", str(game_id))
            return self.get(game_id)

    def delete(self, game_id: int) -> None:
        """Forget a game and the names in it."""
        with self.store.erasing() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def set_dealt(self, game_id: int, dealt: Mapping[str, Counts]) -> None:
        """Record what was handed out, where no printed deal says so."""
        with self.store.write() as db:
            rules = parse_rules(_row(db, game_id, "rules")[0])
            envelopes = (
                Envelope(number=number, name=name, cards=rules.hand(cards), rules=(), spare=False)
                for number, (name, cards) in enumerate(dealt.items(), 1)
            )
            self.set_envelopes(game_id, envelopes)

    def set_envelopes(self, game_id: int, envelopes: Iterable[Envelope]) -> None:
        """Replace the deal."""
        with self.store.write() as db:
            db.execute(
                "UPDATE games SET envelopes = ? WHERE id = ?", (envelopes_text(envelopes), game_id)
            )

    def enter(self, game_id: int, hands: Mapping[str, Counts | None]) -> None:
        """Add or replace hands, or remove them with ``None``, as one step to undo."""
        with self.store.write() as db:
            rules = parse_rules(_row(db, game_id, "rules")[0])
            last = _last_batch(db, game_id)
            db.executemany(
                "INSERT INTO entries (game_id, batch, name, hand) VALUES (?, ?, ?, ?)",
                [
                    (game_id, last + 1, stored_name(name), hand_text(hand, rules))
                    for name, hand in hands.items()
                ],
            )
            if len(latest_hands(_log(db, game_id))) > MAX_SCORED:
                raise Refusal(f"That would go beyond the limit of {MAX_SCORED:,} players.")

    def undo(self, game_id: int) -> None:
        """Take back the last call of :meth:`enter`."""
        with self.store.write() as db:
            last = _last_batch(db, game_id)
            if last == 1 and _row(db, game_id, "live")[0]:
                raise Refusal("These are the hands from the phones, so nothing is left to undo.")
            db.execute("DELETE FROM entries WHERE game_id = ? AND batch = ?", (game_id, last))

    def refused(self, game_id: int) -> list[Refused]:
        """The typed lines that were not taken."""
        with self.store.read() as db:
            title, lines = _row(db, game_id, "title, refused")
        with reading(title):
            return [Refused(*line) for line in json.loads(lines)]

    def set_refused(self, game_id: int, lines: Sequence[Refused]) -> None:
        """Replace them."""
        with self.store.write() as db:
            db.execute("UPDATE games SET refused = ? WHERE id = ?", (json.dumps(lines), game_id))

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

    def _key(self, setting: str) -> str:
        return setting if self.class_id is None else f"{setting} of class {self.class_id}"

    def _set(self, setting: str, value: str) -> None:
        with self.store.write() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (self._key(setting), value))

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


def _row(db: sqlite3.Connection, game_id: int, columns: str) -> sqlite3.Row:
    cursor = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,))
    if (row := cursor.fetchone()) is None:
        raise Refusal("That game is no longer there.")
    return sqlite3.Row(cursor, row)


def _last_batch(db: sqlite3.Connection, game_id: int) -> int:
    query = "SELECT coalesce(max(batch), 0) FROM entries WHERE game_id = ?"
    return int(db.execute(query, (game_id,)).fetchone()[0])


def _log(db: sqlite3.Connection, game_id: int) -> list[Entered]:
    query = "SELECT batch, name, hand FROM entries WHERE game_id = ? ORDER BY id"
    return [Entered(*row) for row in db.execute(query, (game_id,))]
