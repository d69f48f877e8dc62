"""The host's database: one SQLite file that every kernel of a server shares."""

import hmac
import logging
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from haggis_core.errors import Refusal
from haggis_host import migrations

APPLICATION_ID = int.from_bytes(b"HAGL")
FILE_NAME = "haggle.sqlite3"
DATA_VARIABLE = "HAGGIS_DATA"

_LOG = logging.getLogger("haggis")
_PATIENCE = 30.0
_LOG_AGAIN_SECONDS = 60.0
_WRITE, _READ = "BEGIN IMMEDIATE", "BEGIN"
_DAMAGED = "it is damaged. Restore a copy of it, or choose another folder with --data"
#: What is wrong with the computer, by SQLite's primary result code. Any other code is our bug.
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space on it, and try again",
    sqlite3.SQLITE_READONLY: "it is read-only. Make its folder and files writable, and restart",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder is there and writable",
    sqlite3.SQLITE_IOERR: "the disk reported an error. Check that it is connected and has space",
    sqlite3.SQLITE_BUSY: "another program has locked it. Close that program, and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StorageError(Refusal):
    """The database cannot be used. The file is left as it was."""


def data_folder() -> Path:
    """Where the games are kept: ``$HAGGIS_DATA``, or the user's data folder."""
    chosen = os.environ.get(DATA_VARIABLE)
    return Path(chosen) if chosen else user_data_path("haggis-notebooks", appauthor=False)


class Store:
    """Transactions on the database, from any thread or process. A commit survives a kill.

    A fault of the disk or the file is a `StorageError` that names no path, so that a player may
    read it, and a line in the log that does.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.path = (Path(folder) if folder else data_folder()).expanduser().absolute() / FILE_NAME
        self._local = threading.local()
        self._logged = -_LOG_AGAIN_SECONDS
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.secret = self._open()
        except (OSError, sqlite3.Error) as error:
            self.close()
            raise StorageError(f"{self.path} cannot be used: {_cause(error) or error}.") from error
        except StorageError:
            self.close()
            raise

    def is_host(self, key: object) -> bool:
        """Whether this is the host's key."""
        given = key.encode(errors="replace") if isinstance(key, str) else b""
        return hmac.compare_digest(given, self.secret.encode())

    def write(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing, one writer at a time. Inside another transaction, a part of it."""
        return self._explained_transaction(_WRITE)

    def read(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent view, which never waits for a writer."""
        return self._explained_transaction(_READ)

    @contextmanager
    def erasing(self) -> Iterator[sqlite3.Connection]:
        """A write, after which the write-ahead log keeps no copy of what it deleted."""
        with self.write() as db:
            yield db
        if not db.in_transaction:
            with self._explaining("save to"):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def version(self) -> int:
        """A cheap number that changes when anybody commits. Compare it within one thread."""
        with self._explaining("read"):
            db = self._connection()
            return int(db.execute("PRAGMA data_version").fetchone()[0]) + db.total_changes

    def close(self) -> None:
        """Close this thread's connection. Using the store again opens a new one."""
        if db := self._local.__dict__.pop("db", None):
            db.close()

    def _connection(self) -> sqlite3.Connection:
        db: sqlite3.Connection | None = getattr(self._local, "db", None)
        if db is None:
            db = self._local.db = sqlite3.connect(self.path, _PATIENCE, isolation_level=None)
            db.text_factory = _text
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
        return db

    @contextmanager
    def _explaining(self, doing: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if not (cause := _cause(error)):
                raise
            if time.monotonic() - self._logged >= _LOG_AGAIN_SECONDS:
                self._logged = time.monotonic()
                _LOG.error("Cannot %s %s: %s.", doing, self.path, cause)
            raise StorageError(
                f"The host's computer cannot {doing} its database: {cause}."
            ) from error

    @contextmanager
    def _explained_transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        doing = "save to" if begin == _WRITE else "read"
        with self._explaining(doing), self._transaction(begin) as db:
            yield db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        db = self._connection()
        nested = db.in_transaction
        db.execute("SAVEPOINT part" if nested else begin)
        try:
            yield db
            db.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            for undo in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                if db.in_transaction:  # SQLite itself rolls back on some errors
                    db.execute(undo)
            raise

    def _open(self) -> str:
        with self._transaction(_READ):
            found = self._schema_version()
        self._refuse_if_cut_short()
        self._use_write_ahead_log()
        for step in range(found + 1, max(migrations.STEPS) + 1):
            self._migrate(step, back_up=found > 0)
        query = "SELECT value FROM settings WHERE key = 'secret'"
        db = self._connection()
        if db.execute(query).fetchone() is None:
            key = secrets.token_hex(16)
            db.execute("INSERT OR IGNORE INTO settings VALUES ('secret', ?)", (key,))
        return str(db.execute(query).fetchone()[0])

    def _migrate(self, step: int, back_up: bool) -> None:
        with self._transaction(_WRITE) as db:
            if self._schema_version() < step:  # unless another process was quicker
                if back_up:
                    migrations.back_up(self.path, step - 1)
                migrations.apply(db, step)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def _schema_version(self) -> int:
        """0 for an empty file. Refuses one that is not ours, or is from a later release."""
        db = self._connection()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if owner != APPLICATION_ID:
            raise StorageError(f"{self.path} is not a Haggle database. Choose another folder.")
        if version not in migrations.STEPS:
            raise StorageError(
                f"{self.path} was written by a newer haggis-notebooks (format {version}; this "
                f"one reads {max(migrations.STEPS)}). Upgrade, or choose another folder."
            )
        return int(version)

    def _refuse_if_cut_short(self) -> None:
        """SQLite notices a missing page, but reads a missing part of the last one as zeros."""
        db, log = self._connection(), Path(f"{self.path}-wal")
        if self.path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0] == 0:
            return
        if log.exists() and log.stat().st_size:  # a full disk leaves the whole page in the log
            return
        copy = self.path.parent / "recovered" / FILE_NAME
        if not copy.exists():
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            with closing(sqlite3.connect(copy)) as target:
                db.backup(target)
        raise StorageError(
            f"{self.path} is damaged: its end is cut off. Restore a copy of it, or open the "
            f'games that are still whole with: haggle host --data "{copy.parent}"'
        )

    def _use_write_ahead_log(self) -> None:
        # Changing the journal mode does not wait for other connections by itself.
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._connection().execute("PRAGMA journal_mode = WAL").fetchone()
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def _cause(error: Exception) -> str | None:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _text(stored: bytes) -> str:
    """One spoilt letter must not fail a query that reads every game."""
    return stored.decode(errors="replace")
