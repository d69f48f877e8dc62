"""Which device a seat belongs to. A device proves itself by a token that only it holds."""

import hashlib
import re
import secrets
import time

from haggis_core.errors import Refusal
from haggis_host.storage import Store

CODE_MINUTES = 10
_CODE_LENGTH = 6
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike


def new_token() -> str:
    """A device's secret."""
    return secrets.token_hex(24)


def new_code(length: int = _CODE_LENGTH) -> str:
    """Something for a person to read out and type."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def as_typed(code: str) -> bytes:
    """A code, whatever its case and spacing, ready to compare."""
    return re.sub(r"[\s-]", "", code).upper().encode(errors="replace")


def is_token(text: str | None) -> bool:
    """Whether something from a browser's storage has the form of a token."""
    return bool(text and re.fullmatch("[0-9a-f]{48}", text))


class Seats:
    """The tokens of one room. Only their hashes are stored."""

    def __init__(self, store: Store, room_id: int) -> None:
        self._store = store
        self._room_id = room_id

    def of(self, token: str) -> int | None:
        """The seat that a device holds, if any."""
        with self._store.read() as db:
            row = db.execute(
                "SELECT seat FROM room_seats WHERE room_id = ? AND token_hash = ?",
                (self._room_id, hashed(token)),
            ).fetchone()
        return None if row is None else int(row[0])

    def taken(self) -> int:
        """How many seats have a device."""
        with self._store.read() as db:
            query = "SELECT count(*) FROM room_seats WHERE room_id = ?"
            return int(db.execute(query, (self._room_id,)).fetchone()[0])

    def give(self, seat: int, token: str) -> None:
        """Bind a seat to a device, in place of any other."""
        if self.of(token) not in (None, seat):
            raise Refusal("This device already has a seat.")
        with self._store.write() as db:
            db.execute(
                "INSERT OR REPLACE INTO room_seats (room_id, seat, token_hash) VALUES (?, ?, ?)",
                (self._room_id, seat, hashed(token)),
            )

    def release(self, seat: int) -> None:
        """Let no device act for a seat any more."""
        with self._store.write() as db:
            db.execute(
                "DELETE FROM room_seats WHERE room_id = ? AND seat = ?", (self._room_id, seat)
            )

    def start_move(self, seat: int) -> None:
        """Make the code with which another device can take a seat, once."""
        with self._store.write() as db:
            changed = db.execute(
                "UPDATE room_seats SET code = ?, code_expires = ? WHERE room_id = ? AND seat = ?",
                (new_code(), time.time() + CODE_MINUTES * 60, self._room_id, seat),
            )
            if not changed.rowcount:
                raise Refusal("Only a person's seat can be moved to another device.")

    def codes(self) -> dict[int, str]:
        """The codes that are still good, by seat."""
        with self._store.read() as db:
            rows = db.execute(
                "SELECT seat, code FROM room_seats WHERE room_id = ? AND code_expires > ?",
                (self._room_id, time.time()),
            )
            return {row[0]: row[1] for row in rows}

    def finish_move(self, code: str, token: str) -> None:
        """Give the seat with this code to a new device. The old device loses it."""
        typed = as_typed(code)
        with self._store.write():
            for seat, wanted in self.codes().items():
                if secrets.compare_digest(typed, wanted.encode()):
                    return self.give(seat, token)
        raise Refusal(
            f"That code is not right, or is more than {CODE_MINUTES} minutes old. "
            "Ask the host for a new one."
        )


def hashed(token: str) -> str:
    """What is stored in place of a token."""
    return hashlib.sha256(token.encode()).hexdigest()
