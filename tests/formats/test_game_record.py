from pathlib import Path

import pytest

from haggis_core import haggis
from haggis_core.haggis.bots.coach import puzzles
from tests.pages import press, text, visit
from widgets import PlayTable

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["game-record-1.txt", "game-record-1-sealed.txt"])
def test_a_version_1_record_opens_whole(name):
    record = haggis.Record.load(HERE / name)
    game = record.game
    assert record.seats == (
        ("Zoë’s table", "person"),
        ("Fox bot", "club"),
        ("Lamb bot", "beginner"),
    )
    assert (game.players, game.target, game.seed, game.tournament) == (3, 250, 7, False)
    assert (game.totals, game.dealers) == ((7, 66, 37), (2, 1))
    assert (len(game.rounds[0].log), game.rounds[0].bets) == (56, (0, 15, 0))
    assert [str(hand) for hand in game.round.hands] == ["9g J Q", "8o 8b K", "2y 3y"]
    assert str(record) == (HERE / "game-record-1.txt").read_text(encoding="utf-8")


def test_version_1_options_open_whole():
    table = PlayTable(routed=True)
    stored = (HERE / "table-options-1.txt").read_text(encoding="utf-8")
    visit(table, "#play", {"haggis.table": stored})
    assert (table.pace, table.order) == ("slow", "suit")
    assert table.open_hands and table.counter and table.warnings


def test_version_1_mistakes_open_whole():
    table = PlayTable(routed=True)
    stored = (HERE / "mistakes-1.json").read_text(encoding="utf-8")
    assert puzzles.to_json(puzzles.parse(stored)) == stored.strip()
    visit(table, "#play", {"haggis.mistakes": stored})
    press(table, "Practise my mistakes")
    assert "Puzzle 1 of 1 · Game to 350" in text(table)
    assert "Fox bot Score 120 Took 0 Bet 15" in text(table) and "Zoë Score 95" in text(table)
