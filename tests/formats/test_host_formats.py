"""Files that the first release wrote. Every later one must open them whole."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_host import migrations
from haggis_host.live_haggle import LiveHaggle
from haggis_host.rooms import seats
from haggis_host.storage import FILE_NAME, StorageError, Store
from haggis_host.timer import Timer
from tests.pages import act, text
from widgets import HostDesk

HERE = Path(__file__).parent
TOTALS = {"North": 92, "=1+1": 70, "Équipe Sud": 10}


def totals(result):
    return {name: score.total for name, score in result.items()}


def columns(path):
    query = (
        "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' ORDER BY 1, 2"
    )
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.fixture(autouse=True)
def released_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((HERE / "host-database-1.sql").read_text(encoding="utf-8"))


@pytest.fixture
def desk(tmp_path):
    with closing(HostDesk(tmp_path)) as desk:
        yield desk


def test_the_paper_game(games):
    assert games.store.is_host("sample-key")
    game = games.get(1)
    assert (game.title, game.seed, game.reveal_step) == ("Period 3", 7, 4)
    assert game.timer == Timer(900, held=90)
    assert game.rules.rulings["pyramid_doubles_attacks"]
    assert [str(e.cards) for e in game.deal] == [
        *("4r 1y 3o 2w", "2r 3b 3o 2w", "5y 3b 2w", "2r 2y 2b 2o 2w")
    ]
    assert [envelope.name for envelope in game.deal.spares] == ["Spare 1"]
    assert totals(game.score()) == TOTALS
    for _ in range(3):
        games.undo(1)
    assert list(games.get(1).entries) == ["North", "Équipe Sud", "West"]


def test_the_live_game(desk, games):
    assert totals(desk.result) == {"North": 30, "South": 30, "Fox bot": 29}
    room = LiveHaggle(games.store, games.current_id())
    assert room.market().is_over
    assert room.seats.of("b" * len(seats.new_token())) == 1
    act(desk, "go", tab="debrief")
    assert "1 trade" in text(desk)


def test_an_opened_sample_has_the_tables_of_a_new_database(games, tmp_path):
    with closing(Store(tmp_path / "new")) as new:
        assert columns(games.store.path) == columns(new.path)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_the_upgrade_keeps_every_row_and_a_copy_of_the_old_file(tmp_path):
    path, copy = tmp_path / FILE_NAME, tmp_path / "haggle-version-1.backup"
    before = dump(path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Store(tmp_path).close(), range(4)))
    assert dump(copy) == before
    assert rows(path, "PRAGMA foreign_key_check") == []
    for old, new in [
        ("* FROM live_moves", "* FROM room_moves"),
        ("* FROM live_seats", "* FROM room_seats"),
        ("* FROM live_beats", "id, beat, beat_at FROM rooms"),
        ("*, iif(live, id, NULL), NULL, NULL, '[]', '[]', NULL FROM games", "* FROM games"),
        ("* FROM entries", "* FROM entries"),
        ("* FROM settings", "* FROM settings"),
    ]:
        assert rows(path, f"SELECT {new}") == rows(copy, f"SELECT {old}") != []


def test_a_step_that_fails_changes_nothing(tmp_path, monkeypatch):
    before, step = dump(tmp_path / FILE_NAME), tmp_path / "2_faulty.sql"
    step.write_text("DROP TABLE live_moves;\nDROP TABLE missing;\n", encoding="utf-8")
    monkeypatch.setitem(migrations.STEPS, 2, step)
    with pytest.raises(StorageError, match="no such table"):
        Store(tmp_path)
    assert dump(tmp_path / FILE_NAME) == before


def test_the_steps_are_numbered_without_a_gap_and_a_new_file_needs_no_copy(tmp_path):
    assert sorted(migrations.STEPS) == list(range(1, len(migrations.STEPS) + 1))
    Store(tmp_path / "new").close()
    assert [path.name for path in (tmp_path / "new").iterdir()] == [FILE_NAME]


def test_deleting_an_upgraded_game_deletes_its_room(games):
    games.delete(2)
    for table in ("rooms", "room_moves", "room_seats"):
        assert rows(games.store.path, f"SELECT * FROM {table}") == []


def test_the_export():
    sample = (HERE / "score-export-1.csv").read_text(encoding="utf-8")
    result = Sheet.parse(sample).score()
    assert totals(result) == TOTALS
    assert str(result["=1+1"].kept) == "5r 2y 2b 1o 3w"
    with pytest.raises(SheetError, match="newer haggis-notebooks"):
        Sheet.parse(sample.replace("haggle v1", "haggle v2"))
