"""A damaged game, a full disk, a read-only file: the host reads the cause, and loses no more."""

from contextlib import closing

import pytest

from haggis_core import haggle
from haggis_host import hosting
from haggis_host.storage import FILE_NAME, Store
from tests.pages import act, drawn, inner, notice, press, text, visit
from widgets import HostDesk
from widgets.desk.gate import Gate
from widgets.live.player import LivePlayer

FULL, READ_ONLY = "VACUUM; PRAGMA max_page_count = 1", "PRAGMA query_only = ON"


@pytest.fixture
def phone(store):
    with closing(LivePlayer(store, poll=False)) as phone:
        yield phone


def logged(caplog):
    """The lines for the terminal, which no longer count as a hidden fault."""
    lines = [(record.getMessage(), record.exc_info) for record in caplog.records]
    caplog.clear()
    return lines


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET envelopes = '[{' WHERE id = 2",
        "UPDATE games SET envelopes = '[7]' WHERE id = 2",
        "UPDATE games SET rules = 'name =' WHERE id = 2",
        "UPDATE games SET seed = CAST(x'37ff' AS TEXT) WHERE id = 2",
        "UPDATE games SET timer_length = 'x', created = 1e300 WHERE id = 2",
        "UPDATE entries SET hand = '{\"pink\": 1}' WHERE game_id = 2",
        "UPDATE room_moves SET move = substr(move, 1, 9)",
    ],
)
def test_a_damaged_game_leaves_the_others_in_reach(games, phone, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://192.0.2.7:8866/")
    games.enter(games.create(haggle.ORIGINAL, 1, title="Monday").id, {"North": {"red": 2}})
    games.create(haggle.ORIGINAL, 2, title="Tuesday", live=True)
    visit(phone), act(phone, "join", name="South")
    games.enter(2, {"South": {"red": 1}})
    with games.store.write() as db:
        db.execute(damage)
    hosting.open_lobby(games.store, lan=True)
    with closing(HostDesk(tmp_path)) as desk, closing(LivePlayer(games.store, poll=False)) as new:
        visit(new), new.catch_up(), desk.catch_up()
        assert "“Tuesday” is damaged" in text(desk) and "“Tuesday” is damaged" in text(new)
        press(desk, "Past games")
        act(desk, "past.reopen", game_id=1)
        desk.catch_up()
        assert list(desk.result) == ["North"] and "damaged" not in text(desk)
        act(desk, "past.delete", game_id=2)
        new.catch_up()
        assert [game.title for game in games.past()] == ["Monday"]
        assert "has not opened a game" in text(new)


@pytest.mark.parametrize(("fault", "cause"), [(FULL, "disk is full"), (READ_ONLY, "read-only")])
def test_the_host_and_the_terminal_are_told_why_nothing_saves(tmp_path, caplog, fault, cause):
    with closing(HostDesk(tmp_path)) as desk:
        desk.new_game(["North", "South"])
        desk._games.store._connection().executescript(fault)
        for number in range(200):  # a full disk still has room in the last page
            act(desk, "entry.type_line", line=f"North: {number % 7}r")
            if notice(desk):
                break
        assert cause in notice(desk)
        act(desk, "entry.type_line", line="North: 1r 1y 1b 1o 1w")
        ((line, traceback),) = logged(caplog)
        assert cause in line and str(tmp_path / FILE_NAME) in line and not traceback


def test_a_player_is_told_the_cause_but_no_path(store, room, phone, tmp_path, caplog):
    visit(phone)
    store._connection().execute(READ_ONLY)
    act(phone, "join", name="North")
    assert "host's computer cannot save" in notice(phone) and "read-only" in notice(phone)
    assert tmp_path.name not in drawn(phone)
    assert len(logged(caplog)) == 1


def test_a_file_that_is_spoilt_after_the_start_gives_a_visitor_no_path(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("HAGGIS_DATA", str(tmp_path))
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 100)
    with closing(Gate()) as gate:
        visit(gate, "")
        assert "cannot open its database" in text(gate) and tmp_path.name not in drawn(gate)
    assert "it is damaged" in logged(caplog)[0][0]
    (tmp_path / FILE_NAME).unlink()
    with closing(Store()) as store, closing(Gate(store)) as gate:
        visit(gate, "")
        assert isinstance(inner(gate), LivePlayer)
