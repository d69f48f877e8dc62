"""A class and a learner's journal as they were first stored. Every later release opens them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from haggis_core.learn.records.hand_in import HandIn
from haggis_core.learn.records.journal import Journal
from haggis_host.grades import Gradebook
from haggis_host.storage import FILE_NAME
from tests.pages import find, inner, press, text, words
from tests.widgets.classroom.people import Phone, Teacher

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://classroom.invalid/")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((HERE / "host-database-3.sql").read_text(encoding="utf-8"))
    return tmp_path


def test_the_grades(folder):
    assert Gradebook(folder).to_bytes().decode().splitlines()[1:] == [
        "Cy,,0,0,0,0,0,0",
        '"North, Ann",007,2,0,1,2,0,0',
        '"South, Bo",008,0,0,0,0,0,0',
        "Zoë North,,4,0,2,4,2,1",
    ]


def test_the_seats_the_poll_the_tables_and_the_market(folder):
    teacher, ann = Teacher(folder), Phone(folder, token="a" * 48)
    with closing(teacher.page), closing(ann.page):
        assert ann.name == "North, Ann" and "✓ You answered Single 9" in text(ann.look())
        assert [words(it) for it in find(teacher.tab("ask"), "[data-count]")] == list("1110")
        press(teacher.page, "End the question")
        assert words(find(teacher.tab("tables"), "[data-standing]")[0]) == "1 Cy +39 +39"
        assert "3 players" in text(inner(teacher.tab("haggle")))
        assert find(ann.go("#market"), "[data-count]")
        assert ann.go("#learn?level=singles.race").attempt.moves == ("10g",)


def test_the_journal_is_what_the_hand_in_file_holds():
    journal = Journal.parse((HERE / "journal-1.json").read_text(encoding="utf-8"))
    assert journal.has_solved("singles.race")
    assert HandIn.parse((HERE / "hand-in-1.json").read_bytes()).levels == journal.levels
