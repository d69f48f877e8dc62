import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from haggis_core import haggle
from haggis_host import hosting
from haggis_host.games import Games
from haggis_host.storage import FILE_NAME, StorageError, Store
from haggis_host.timer import Timer


def hands(game):
    return {name: str(game.rules.hand(hand)) for name, hand in game.entries.items()}


def test_a_game_comes_back_whole(games, tmp_path):
    rules = haggle.rule_set("harbour")
    deal = haggle.deal(["North", "'; --"], 2**70, rules, spares=1)
    made = games.create(rules, deal.seed, title="Period 3", envelopes=deal, minutes=5)
    games.enter(made.id, {"North": deal[1].cards})
    with closing(Store(tmp_path)) as store:
        game = Games(store).current()
        assert store.is_host(games.store.secret)
        assert not any(map(store.is_host, ["", None, "é\ud800", store.secret[:-1]]))
    assert (game.deal, game.title, game.timer) == (deal, "Period 3", Timer(300))
    assert game.score()["North"].hand == deal[1].cards


def test_undo_takes_back_one_batch_at_a_time(games):
    game = games.create(haggle.ORIGINAL, 1).id
    games.enter(game, {"A": {"red": 1}, "B": {"red": 2}})
    games.enter(game, {"a": {"blue": 3}})
    games.enter(game, {"B": None})
    for expected in ({"a": "3b"}, {"a": "3b", "B": "2r"}, {"A": "1r", "B": "2r"}, {}, {}):
        assert hands(games.get(game)) == expected
        games.undo(game)


def test_the_hands_from_the_phones_cannot_be_undone(games):
    game = games.create(haggle.ORIGINAL, 1, live=True).id
    games.enter(game, {"A": {"red": 1}})
    with pytest.raises(ValueError, match="nothing is left to undo"):
        games.undo(game)


def test_a_failed_transaction_leaves_nothing(games):
    game = games.create(haggle.ORIGINAL, 1).id
    with pytest.raises(ValueError, match="green"), games.store.write():
        games.enter(game, {"A": {"red": 1}})
        games.enter(game, {"B": {"green": 1}})
    assert games.get(game).entries == {}


def test_many_may_open_a_new_file_and_write_at_once(tmp_path):
    def visit(number):
        with closing(Store(tmp_path)) as store:
            hosting.open_lobby(store, lan=False)
            Games(store).enter(1, {f"P{number}": {"red": 1}})
            return store.secret

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(visit, range(8)))) == 1
    with closing(Store(tmp_path)) as store:
        assert (len(Games(store).past()), len(Games(store).get(1).entries)) == (1, 8)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 7", "not a Haggle database")],
)
def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path, sql, cause):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(sql)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_damaged_file_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 100)
    with pytest.raises(StorageError, match="cannot be used"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"rubbish" * 100


def test_a_file_that_is_cut_short_is_refused_untouched_and_its_games_are_recovered(tmp_path):
    with closing(Store(tmp_path)) as store:
        for title in ("Monday", "Tuesday"):
            Games(store).create(haggle.ORIGINAL, 1, title=title, envelopes=haggle.deal(30))
    cut = (tmp_path / FILE_NAME).read_bytes()[:-1]
    (tmp_path / FILE_NAME).write_bytes(cut)
    with pytest.raises(StorageError, match=r"its end is cut off.*--data .*recovered"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == cut
    with closing(Store(tmp_path / "recovered")) as store:
        assert [game.title for game in Games(store).past()] == ["Tuesday", "Monday"]
        assert Games(store).get(1).dealt == {e.name: dict(e.cards) for e in haggle.deal(30)}


def test_the_timer():
    timer = Timer(600).extend(0, 60).start(100)
    assert (timer.left(160), timer.is_over(759), timer.is_over(760)) == (600, False, True)
    paused = timer.pause(160).extend(500, -60)
    assert (paused.left(9999), paused.start(1000).left(1040)) == (540, 500)
    assert paused.end(200).is_over(200)
    assert timer.extend(5000, 60).left(5000) == 60


def test_a_restart_resumes_the_game_under_way(games):
    paper = games.create(haggle.ORIGINAL, 1).id
    hosting.open_lobby(games.store, lan=False)
    assert games.current_id() == paper
    hosting.open_lobby(games.store, lan=True)
    lobby = games.current()
    assert lobby.live
    hosting.open_lobby(games.store, lan=True)
    assert games.current_id() == lobby.id
    games.reopen(paper), games.enter(paper, {"A": {}})
    hosting.open_lobby(games.store, lan=True)
    assert games.current_id() == paper
