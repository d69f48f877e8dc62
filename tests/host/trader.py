"""A process that trades in a live game as fast as it can, and notes what was confirmed."""

import os
import random
import time
from contextlib import suppress

from haggis_core import IllegalMove
from haggis_core.haggle.market.limits import MAX_OPEN_OFFERS
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.storage import Store


def token(seat):
    return f"token {seat}"


def trade(folder, seat, target, dies_at=None):
    """Trade until the room has made ``target`` trades, or die between a write and its commit."""
    store, rng = Store(folder), random.Random(seat)
    # Waiting for the disk guards against a power cut. It adds nothing to a test of kills but time.
    store._connection().execute("PRAGMA synchronous = OFF")
    room, first_seen = LiveHaggle(store, Games(store).newest_live()), {}

    def act(method, *arguments):
        with suppress(IllegalMove):
            room.act(token(seat), lambda m, s: getattr(m, method)(s, *arguments), trading=True)
            return True
        return False

    with (folder / f"{seat}.txt").open("w", buffering=1, encoding="utf-8") as notes:
        while len((market := room.market()).trades) < target:
            view = market.view(seat)
            for offer in view.inbox:
                if dies_at and len(market.trades) >= dies_at:
                    with store.write():
                        if act("accept", offer.id):
                            print("uncommitted", offer.id, file=notes)
                            os._exit(9)
                accepted = act("accept", offer.id)
                print("confirmed" if accepted else "refused", offer.id, file=notes)
                if not accepted:
                    act("decline", offer.id)
            for offer in view.outbox:
                if time.monotonic() - first_seen.setdefault(offer.id, time.monotonic()) > 1.5:
                    act("withdraw", offer.id)  # its receiver is probably dead
            for _ in range(MAX_OPEN_OFFERS - len(view.outbox)):
                for partner, give, want in offers(view, rng):
                    act("offer", partner, give, want)
            time.sleep(0.05)


def offers(view, rng):
    """Mostly a gift. Sometimes all of a colour or a rule card, to two players who must race."""
    first, second = (trader.seat for trader in rng.sample(view.partners, 2))
    colours = [colour for colour, count in view.cards.items() if count]
    if not colours:
        return [(first, "", "1 red")]
    colour, roll = rng.choice(colours), rng.random()
    if roll < 0.9:
        return [(first, {colour: 1}, "1 blue" if roll < 0.1 else "")]
    prize = f"rule {view.holds[0]}" if view.holds and roll < 0.95 else {colour: view.cards[colour]}
    return [(first, prize, ""), (second, prize, "")]
