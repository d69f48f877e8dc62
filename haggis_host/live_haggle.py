"""One live game in the host's database, shared by every kernel that has it open."""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from haggis_core.errors import IllegalMove, Refusal
from haggis_core.haggle.market import Market, floor, log
from haggis_host.games import Game, Games
from haggis_host.rooms.seats import Seats
from haggis_host.storage import Store
from haggis_host.timer import Timer

BEAT_SECONDS = 1.5
_BEATS_PER_OFFER = 3


class NoSeat(Refusal):
    """The device that asked has no seat in this game."""

    def __init__(self) -> None:
        super().__init__("This device has no seat in the game. Join first, or ask the host.")


class Room:
    """Keeps a replica of the market. Use one from a single thread at a time.

    A change takes the write lock, catches up with the log, checks its moves against that state
    and appends them, in one transaction. So trades are serial, and a kill leaves none half made.
    """

    def __init__(self, store: Store, game_id: int) -> None:
        self.id = game_id
        self.seats = Seats(store, game_id)
        self._store = store
        self._games = Games(store)
        game = self.game()
        self.title = game.title
        self._market = Market.empty(game.rules, game.seed)

    @staticmethod
    def newest(store: Store) -> int | None:
        """The game that phones are shown."""
        with store.read() as db:
            found: int | None = db.execute("SELECT max(id) FROM games WHERE live").fetchone()[0]
        return found

    def game(self) -> Game:
        """The desk's record: the timer and, at the end, the hands."""
        return self._games.get(self.id)

    def timer(self) -> Timer:
        """The clock alone, which is cheaper to read."""
        return self._games.timer(self.id)

    def market(self) -> Market:
        """The market as it is now."""
        known = self._market
        with self._store.read() as db:
            rows = db.execute(
                "SELECT move FROM live_moves WHERE game_id = ? AND number >= ? ORDER BY number",
                (self.id, len(known.log)),
            ).fetchall()
        if rows:
            self._market = known.replay(log.read_move(json.loads(r[0]), known.rules) for r in rows)
        return self._market

    def closed_because(self) -> str:
        """Why nobody may trade just now; empty while the clock runs."""
        timer = self.timer()
        if not self._market.is_dealt or not timer.started:
            return "Trading starts when the host starts the clock."
        if self._market.is_over or timer.is_over(time.time()):
            return "Time is up: trading has ended."
        return "" if timer.running else "The host has paused the game."

    # What a player can do.

    def join(self, name: str, token: str) -> None:
        """Seat a device. One that already has a seat keeps it."""

        def join(market: Market) -> Market:
            if self.seats.of(token) is not None:
                return market
            market = market.join(name)
            self.seats.give(len(market.players) - 1, token)
            return market

        self._change(join)

    def act(self, token: str, change: Callable[[Market, int], Market], *, trading: bool) -> None:
        """Make a change as the seat that ``token`` holds at this very moment."""

        def act(market: Market) -> Market:
            seat = self.seats.of(token)
            if seat is None:
                raise NoSeat
            if trading and (reason := self.closed_because()):
                raise IllegalMove(reason)
            return change(market, seat)

        self._change(act)

    # What only the host can do.

    def add_bot(self) -> None:
        """Seat a bot, with an envelope at once if the game has begun."""

        def add(market: Market) -> Market:
            market = floor.add_bots(market, 1)
            return market.admit(len(market.players) - 1) if market.is_dealt else market

        self._change_roster(add)

    def rename(self, seat: int, name: str) -> None:
        """Change a player's name."""
        self._change_roster(lambda market: market.rename(seat, name))

    def remove(self, seat: int) -> None:
        """Take a player and their cards out of the game."""

        def remove(market: Market) -> Market:
            self.seats.release(market.seat(seat))
            return market.remove(seat)

        self._change_roster(remove)

    def admit(self, seat: int) -> None:
        """Give a latecomer an envelope."""
        self._change_roster(lambda market: market.admit(seat))

    def deal(self, rule_cards: int = 2, fair: bool = True) -> None:
        """Give everybody an envelope and start the clock."""

        def deal(market: Market) -> Market:
            market = market.deal(rule_cards, fair)
            self._games.start_timer(self.id)
            return market

        self._change_roster(deal)

    def collect(self) -> None:
        """End the game, and put what everybody hands in on the desk."""

        def collect(market: Market) -> Market:
            market = floor.bots_hand_in(market).close()
            self._games.end_timer(self.id)
            hands = {p.name: dict(p.handing_in) for p in market.players if p.playing}
            self._games.enter(self.id, hands)
            return market

        self._change(collect)

    # What happens by itself.

    def run_bots(self, grace: float = 0.0) -> None:
        """Give the bots a turn if one is overdue by ``grace`` seconds and no kernel has yet."""
        if not any(player.bot and player.playing for player in self._market.players):
            return
        beat = self._claim_beat(grace)
        if beat is None:
            return
        # The bots think outside the write lock, so a move may have been overtaken meanwhile.
        before = self.market()
        after = floor.bots_answer(before)
        if beat % _BEATS_PER_OFFER == 0:
            after = floor.bot_proposes(after, beat)

        def play(market: Market) -> Market:
            for move in () if self.closed_because() else after.log[len(before.log) :]:
                with suppress(IllegalMove):
                    market = market.play(move)
            return market

        if after is not before:
            self._change(play)

    def _claim_beat(self, grace: float) -> int | None:
        def due() -> int | None:
            with self._store.read() as db:
                query = "SELECT beat, played_at FROM live_beats WHERE game_id = ?"
                beat, played_at = db.execute(query, (self.id,)).fetchone() or (0, 0.0)
            return beat + 1 if abs(time.time() - played_at) >= BEAT_SECONDS + grace else None

        if due() is None or self.closed_because():
            return None
        with self._store.write() as db:
            if (beat := due()) is not None:
                row = (self.id, beat, time.time())
                db.execute("INSERT OR REPLACE INTO live_beats VALUES (?, ?, ?)", row)
        return beat

    def _change_roster(self, change: Callable[[Market], Market]) -> None:
        """A change after which the desk must be told again who was dealt what."""

        def told(market: Market) -> Market:
            market = change(market)
            dealt = {p.name: dict(p.dealt or {}) for p in market.players if p.playing}
            self._games.set_dealt(self.id, dealt)
            return market

        self._change(told)

    def _change(self, change: Callable[[Market], Market]) -> None:
        self.market()  # most of the catching up needs no lock
        with self._store.write() as db:
            before = self.market()
            after = change(before)
            added = enumerate(after.log[len(before.log) :], len(before.log))
            db.executemany(
                "INSERT INTO live_moves VALUES (?, ?, ?)",
                [(self.id, number, log.write_move(move)) for number, move in added],
            )
        self._market = after
