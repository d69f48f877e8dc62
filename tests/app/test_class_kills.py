"""A small class under ``haggis teach`` is killed twice, and the audit of it is shown to bite."""

import asyncio
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.class_audit import FAULTS, LEAKS, Question, Recording, Saved, compare, leaks
from benchmarks.class_kills import Lesson
from benchmarks.scripted_class import ANSWER, MOVE, VOTE
from haggis_core import learn
from widgets.base.cards import card

FIRST_ANSWER = "id = (SELECT min(id) FROM answers WHERE outcome != 'opened')"
COPY_ANSWER = (
    "INSERT INTO answers SELECT NULL, student_id, {}, at, outcome, moves, meaning, reason, clause,"
    f" source, stars FROM answers WHERE {FIRST_ANSWER}"
)
FIRST_VOTE = "room_id = (SELECT min(room_id) FROM polls) AND number = 0"
FIRST_PLAY = (
    "(room_id, number) = (SELECT room_id, number FROM room_moves"
    " WHERE move LIKE '[\"play\"%' ORDER BY room_id, number LIMIT 1)"
)
TAMPERING = [
    (f"DELETE FROM answers WHERE {FIRST_ANSWER}", "lost"),
    (COPY_ANSWER.format("level"), "doubled"),
    (COPY_ANSWER.format("'sets.pair'"), "never sent"),
    (f"UPDATE answers SET id = 1000000 WHERE {FIRST_ANSWER}", "lost"),
    (f"DELETE FROM room_moves WHERE {FIRST_VOTE}", "lost"),
    (
        f"INSERT INTO room_moves SELECT room_id, -1, move FROM room_moves WHERE {FIRST_VOTE}",
        "doubled",
    ),
    (f"DELETE FROM room_moves WHERE {FIRST_PLAY}", "logs that do not replay"),
]


@pytest.fixture(scope="module")
def lesson():
    # The seed puts one kill among the answers and one among the moves.
    # The kernels' sockets need a short path, and Playwright may have a loop on this thread.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        lesson = Lesson(Path(folder), students=2, actions=99, kills=2, seed=1)
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, lesson.run()).result()
        yield lesson


def faults(counts):
    return {key for key in (*FAULTS, *LEAKS) if counts[key]}


def tampered(lesson, statement, path):
    with closing(sqlite3.connect(lesson.database)) as db, closing(sqlite3.connect(path)) as copy:
        db.backup(copy)
        with copy:
            assert copy.execute(statement).rowcount == 1
    return Saved(path)


def overheard(lesson, name, state):
    """The leaks in one message, sent while a question is open."""
    recording, question = Recording(), Question("sets.pair", 0, float("inf"))
    recording.add({"data": {"state": state}})
    return faults(leaks(name, recording, Saved(lesson.database), [question], lesson.key))


def test_kills_lose_nothing_and_no_page_holds_a_secret(lesson):
    counts = lesson.audit()
    assert (lesson.kills, lesson.tracebacks, faults(counts)) == (2, 0, set())
    assert {it.deed.kind for it in lesson.ledger if it.confirmed} == {ANSWER, VOTE, MOVE}
    assert counts["confirmed, kept"] == sum(it.confirmed for it in lesson.ledger)
    assert counts["messages during a deal"] and counts["messages before a reveal"]


def test_a_deleted_doubled_or_moved_row_is_reported(lesson, tmp_path):
    for statement, fault in TAMPERING:
        saved = tampered(lesson, statement, tmp_path / "copy.sqlite")
        assert fault in faults(compare(lesson.ledger, saved)), statement


def test_a_secret_in_a_message_is_reported(lesson):
    saved = Saved(lesson.database)
    (name, table, turn), hidden = next(it for it in saved.hidden.items() if it[1])
    other_code = next(code for owner, code in saved.codes.items() if owner != name)
    for text, expected in [
        (saved.codes[name], set()),
        (card(min(hidden)), {"hidden cards"}),
        (min(hidden), {"hidden cards"}),
        (other_code, {"seat codes and keys"}),
        (learn.level("sets.pair").lesson, {"solutions"}),
    ]:
        state = {
            "_address": f"#table?code={table}",
            "_edit": "",
            "_base": f'<p data-turn="{turn}">{text}</p>',
        }
        assert overheard(lesson, name, state) == expected, text
