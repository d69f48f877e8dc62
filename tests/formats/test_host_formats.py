"""Files that the first release wrote. Every later one must open them whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_host.live_haggle import Room
from haggis_host.rooms import seats
from haggis_host.storage import FILE_NAME, Store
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


@pytest.fixture
def desk(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((HERE / "host-database-1.sql").read_text(encoding="utf-8"))
    with closing(HostDesk(tmp_path)) as desk:
        yield desk


def test_the_paper_game(desk):
    assert desk.games.store.is_host("sample-key")
    game = desk.games.get(1)
    assert (game.title, game.seed, game.reveal_step) == ("Period 3", 7, 4)
    assert game.timer == Timer(900, held=90)
    assert game.rules.rulings["pyramid_doubles_attacks"]
    assert [str(e.cards) for e in game.deal] == [
        *("4r 1y 3o 2w", "2r 3b 3o 2w", "5y 3b 2w", "2r 2y 2b 2o 2w")
    ]
    assert [envelope.name for envelope in game.deal.spares] == ["Spare 1"]
    assert totals(game.score()) == TOTALS
    for _ in range(3):
        desk.games.undo(1)
    assert list(desk.games.get(1).entries) == ["North", "Équipe Sud", "West"]


def test_the_live_game(desk):
    assert totals(desk.result) == {"North": 30, "South": 30, "Fox bot": 29}
    room = Room(desk.games.store, desk.game.id)
    assert room.market().is_over
    assert room.seats.of("b" * len(seats.new_token())) == 1
    act(desk, "_go", tab="debrief")
    assert "1 trade" in text(desk)


def test_an_opened_sample_has_the_tables_of_a_new_database(desk, tmp_path):
    with closing(Store(tmp_path / "new")) as new:
        assert columns(desk.games.store.path) == columns(new.path)


def test_the_export():
    sample = (HERE / "score-export-1.csv").read_text(encoding="utf-8")
    result = Sheet.parse(sample).score()
    assert totals(result) == TOTALS
    assert str(result["=1+1"].kept) == "5r 2y 2b 1o 3w"
    with pytest.raises(SheetError, match="newer haggis-notebooks"):
        Sheet.parse(sample.replace("haggle v1", "haggle v2"))
