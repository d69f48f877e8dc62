import json
import multiprocessing
from collections import Counter

from haggis_host.live_haggle import LiveHaggle
from tests.browser.driving import wait_until
from tests.host import trader

PLAYERS, TRADES = 30, 3000
DIE_MID_WRITE = {0: 1000, 1: 2000, 2: 2400}
KILLED = {3: 1500, 4: 2200, 5: 2500}


def holdings(cards, rules):
    return Counter(dict(cards)) + Counter(rules)


def processes(folder):
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([trader.__name__])
    else:
        context = multiprocessing.get_context("spawn")
    return [
        context.Process(target=trader.trade, args=(folder, seat, TRADES, DIE_MID_WRITE.get(seat)))
        for seat in range(PLAYERS)
    ]


def test_thirty_processes_neither_lose_nor_duplicate_a_card(tmp_path, store, games, room):
    for seat in range(PLAYERS):
        room.join(f"Table {seat}", trader.token(seat))
    games.set_options(room.id, fair=False)
    room.deal()
    games.extend_timer(room.id, 3600)
    expected = [holdings(player.cards, player.holds) for player in room.market().players]

    crowd = processes(tmp_path)
    try:
        for process in crowd:
            process.start()
        for seat, count in KILLED.items():
            wait_until(lambda count=count: len(room.market().trades) >= count, "trades", 200)
            crowd[seat].kill()
        wait_until(lambda: not any(process.is_alive() for process in crowd), "the end", 200)
    finally:
        for process in crowd:
            if process.is_alive():
                process.kill()
    assert {seat for seat, p in enumerate(crowd) if p.exitcode} == {*DIE_MID_WRITE, *KILLED}

    market = LiveHaggle(store, room.id).market()
    with store.read() as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        moves = [json.loads(move) for (move,) in db.execute("SELECT move FROM room_moves")]
    accepted = Counter(move["offer"] for move in moves if move["move"] == "accept")
    assert accepted == Counter(trade.id for trade in market.trades)
    assert accepted.total() == len(accepted) >= TRADES

    noted = {"confirmed": set(), "refused": set(), "uncommitted": set()}
    for notes in tmp_path.glob("*.txt"):
        for kind, offer in map(str.split, notes.read_text(encoding="utf-8").splitlines()):
            noted[kind].add(int(offer))
    assert noted["confirmed"] <= set(accepted)
    assert len(set(accepted) - noted["confirmed"]) <= len(KILLED)
    assert (noted["refused"] | noted["uncommitted"]).isdisjoint(accepted)
    assert len(noted["refused"]) > 100, "the trades did not compete"

    # Follow every card by hand, apart from the market's own accounts.
    for trade in market.trades:
        for giver in (trade.sender, trade.receiver):
            paid = holdings(trade.paid_by(giver).cards, trade.paid_by(giver).rules)
            expected[giver].subtract(paid)
            expected[trade.other(giver)].update(paid)
            assert min(expected[giver].values()) >= 0
    assert [holdings(player.cards, player.holds) for player in market.players] == expected
    assert sum(player.cards.size for player in market.players) == 10 * PLAYERS
