"""The host's database: one SQLite file that every kernel of ``haggle host`` shares."""

import hmac
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from haggis_core.errors import Refusal
from haggis_host import migrations

APPLICATION_ID = int.from_bytes(b"HAGL")
FILE_NAME = "haggle.sqlite3"
DATA_VARIABLE = "HAGGIS_DATA"

_PATIENCE = 30.0


class StorageError(Refusal):
    """The database cannot be used. The file is left as it was."""


def data_folder() -> Path:
    """Where the games are kept: ``$HAGGIS_DATA``, or the user's data folder."""
    chosen = os.environ.get(DATA_VARIABLE)
    return Path(chosen) if chosen else user_data_path("haggis-notebooks", appauthor=False)


class Store:
    """Transactions on the database, from any thread or process. A commit survives a kill."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.path = (Path(folder) if folder else data_folder()).expanduser().absolute() / FILE_NAME
        self._local = threading.local()
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.secret = self._open()
        except (OSError, sqlite3.Error) as error:
            self.close()
            raise StorageError(f"{self.path} cannot be used: {error}.") from error
        except StorageError:
            self.close()
            raise

    def is_host(self, key: object) -> bool:
        """Whether this is the host's key."""
        given = key.encode(errors="replace") if isinstance(key, str) else b""
        return hmac.compare_digest(given, self.secret.encode())

    def write(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing, one writer at a time. Inside another transaction, a part of it."""
        return self._transaction("BEGIN IMMEDIATE")

    def read(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent view, which never waits for a writer."""
        return self._transaction("BEGIN")

    def version(self) -> int:
        """A cheap number that changes when anybody commits. Compare it within one thread."""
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
            db.execute("PRAGMA foreign_keys = ON")
        return db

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
        with self.read():
            found = self._schema_version()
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
        with self.write() as db:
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
