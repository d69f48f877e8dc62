"""The steps from an empty file to today's tables. ``N_name.sql`` turns version N − 1 into N.

A released step never changes; a change to the tables is a new step.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

STEPS = {int(path.name.partition("_")[0]): path for path in Path(__file__).parent.glob("*.sql")}


def back_up(path: Path, version: int) -> None:
    """Copy the database to a file beside it, named after the version that it holds."""
    copy = path.with_name(f"{path.stem}-version-{version}.backup")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def apply(db: sqlite3.Connection, version: int) -> None:
    """Take the step to ``version``, within the caller's transaction."""
    for statement in _statements(STEPS[version].read_text(encoding="utf-8")):
        db.execute(statement)  # executescript would end the transaction
    db.execute(f"PRAGMA user_version = {version}")


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
