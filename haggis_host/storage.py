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

SCHEMA_VERSION = 1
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
            is_new = self._is_new()
        self._use_write_ahead_log()
        if is_new:
            with self.write():
                if self._is_new():  # unless another process was quicker
                    self._create()
        with self.read() as db:
            found = db.execute("SELECT value FROM settings WHERE key = 'secret'").fetchone()
        if found is None:
            with self.write() as db:
                key = secrets.token_hex(16)
                db.execute("INSERT OR IGNORE INTO settings VALUES ('secret', ?)", (key,))
                found = db.execute("SELECT value FROM settings WHERE key = 'secret'").fetchone()
        return str(found[0])

    def _is_new(self) -> bool:
        db = self._connection()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if owner != APPLICATION_ID:
            raise StorageError(f"{self.path} is not a Haggle database. Choose another folder.")
        if version > SCHEMA_VERSION:
            raise StorageError(
                f"{self.path} was written by a newer haggis-notebooks (format {version}; this "
                f"one reads {SCHEMA_VERSION}). Upgrade, or choose another folder."
            )
        return False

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

    def _create(self) -> None:
        db = self._connection()
        for script in sorted(Path(__file__).with_name("schema").glob("*.sql")):
            statement = ""  # executescript would end the transaction
            for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):
                    db.execute(statement)
                    statement = ""
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
