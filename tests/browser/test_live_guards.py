"""A player's page that sends what no honest page would, to a server of our own."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from benchmarks.visitor import Visitor
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.storage import Store
from tests.browser.test_live import host
from widgets.live.throttle import BURST

FORGED = [
    ("seat.accept", {"offer": 1}),  # East's offer to South
    ("seat.decline", {"offer": 1}),
    ("seat.withdraw", {"offer": 1}),
    ("seat.counter", {"offer": 1}),
    ("seat.accept", {"offer": 1, "seat": 2}),
    ("seat.accept", {"offer": [1]}),
    ("seat.accept", {"offer": 10**30}),
    ("seat.hand_in", {"colour": "gold", "step": -1}),
    ("join", {"name": "North's twin"}),
    ("take_seat", {"code": "AAAAAA"}),
    ("room.collect", {"game": 1, "sure": True}),
    ("room.remove", {"game": 1, "seat": 1}),
    ("room.move_seat", {"game": 1, "seat": 1}),
    ("_change", {}),
    ("close", {}),
    ("_show_clause", {"clause_id": "haggle.card.11"}),
]


def raw(visitor, screen, data):
    visitor.send("comm_msg", {"comm_id": screen, "data": data})


def custom(visitor, screen, number, action, **arguments):
    content = {"view": "forged", "n": number, "action": action, "args": arguments}
    raw(visitor, screen, {"method": "custom", "content": content})


async def draft_gift(visitor):
    await visitor.act("seat.compose", to=1)
    await visitor.act("seat.pick_rule", side="give", number=0, peek=True)


async def misbehave(url, store):
    def database():
        with store.read() as db:
            return list(db.iterdump())

    room, games, north = LiveHaggle(store, Games(store).newest_live()), Games(store), Visitor(url)
    await north.load()
    await north.open()
    await north.act("join", name="North")
    room.join("East", "east")
    room.join("South", "south")
    room.deal()
    room.act("east", lambda market, seat: market.offer(seat, 2, "new peek"), trading=True)
    gate, screen = north.screens

    # Forged: other people's offers, the host's actions, a guessed key, overwritten state.
    before = database()
    for action, arguments in FORGED:
        await north.act(action, **arguments)
    custom(north, gate, 1, "room.collect", game=1, sure=True)
    guess = {"haggis.host.key": "0" * 32}
    custom(north, gate, 2, "_opened", stored=guess, blocked=False, address="#host?key=" + "0" * 32)
    raw(north, screen, {"method": "update", "state": {"_base": "", "_token": "east"}})
    await north.act("seat.compose", to=1)
    await north.act(
        "seat.pick_rule", side="give", number=room.market().view(0).notepad.unseen[0], peek=True
    )
    await north.act("seat.send_offer", turn=0)
    assert "do not hold its card" in north.html
    assert (database(), north.screens) == (before, [gate, screen])
    everything = json.dumps(north.models)
    assert store.secret not in everything
    assert "hg-prose" not in north.html

    # Repeated: the very same message twice, and the same taps again after the trade.
    await north.act("seat.discard")
    await draft_gift(north)
    await north.act("seat.send_offer", turn=0)
    room.act("east", lambda market, seat: market.accept(seat, 2), trading=True)
    colour = max(room.market().players[0].cards.items(), key=lambda pile: pile[1])[0]
    custom(north, screen, 1, "seat.hand_in", colour=colour, step=-1)
    await north.act("seat.discard")
    assert room.market().players[0].handing_in.size == 9
    before = database()
    custom(north, screen, 1, "seat.hand_in", colour=colour, step=-1)
    await draft_gift(north)
    await north.act("seat.send_offer", turn=0)
    assert "out of date" in north.html
    assert database() == before

    # Stale: an offer that was withdrawn, a paused clock, a seat that has moved.
    room.act("east", lambda m, s: m.offer(s, 0, "new peek").withdraw(s, 3), trading=True)
    room.act("south", lambda market, seat: market.offer(seat, 0, "new peek"), trading=True)
    before = database()
    await north.act("seat.accept", offer=3)
    assert "already been withdrawn" in north.html
    assert database() == before
    games.pause_timer(room.id)
    await north.act("seat.accept", offer=4)
    games.start_timer(room.id)
    room.seats.give(0, "another device")
    before = database()
    await north.act("seat.accept", offer=4)
    assert "no seat" in north.html
    assert (database(), len(room.market().trades)) == (before, 1)

    # A flood is cut off.
    for number in range(2, 2 + 10 * BURST):
        custom(north, screen, number, "seat.discard")
    await north.until(lambda: "too fast" in north.html)
    north.leave()


def test_forged_repeated_and_stale_messages_change_nothing(tmp_path):
    with host(tmp_path, 0) as server, ThreadPoolExecutor(1) as thread:
        url = server.url("Players")
        # Playwright may be running its own event loop on this thread.
        thread.submit(asyncio.run, misbehave(url, Store(tmp_path))).result()
        assert "Traceback" not in server.output, server.output
