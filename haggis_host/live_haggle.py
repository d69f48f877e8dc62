"""Haggle on phones: a market in a room, with the clock and the results of a game on the desk."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from haggis_core.errors import IllegalMove
from haggis_core.haggle import Result, RuleSet, score
from haggis_core.haggle.market import Market, SeatView, bot_turns, log
from haggis_host.game import Game, reading
from haggis_host.games import Games
from haggis_host.rooms.room import Room
from haggis_host.storage import Store
from haggis_host.timer import Timer

BEAT_SECONDS = 1.5
_BEATS_PER_OFFER = 3


class Trading(NamedTuple):
    """The market as a room's game."""

    rules: RuleSet
    seed: int
    title: str

    def start(self) -> Market:
        return Market.empty(self.rules, self.seed)

    def replay(self, state: Market, moves: Sequence[str]) -> Market:
        with reading(self.title):
            return state.replay(log.read_move(json.loads(move), self.rules) for move in moves)

    def moves(self, state: Market, since: int) -> list[str]:
        return [log.write_move(move) for move in state.log[since:]]

    def view(self, state: Market, seat: int) -> SeatView:
        return state.view(seat)


class LiveHaggle:
    """What players, the host and the bots can do in one game. Each method may raise `Refusal`."""

    def __init__(self, store: Store, game_id: int) -> None:
        self.id = game_id
        self._games = Games(store)
        game = self.game()
        self.title = game.title
        self._room = Room(store, game.room_id or 0, Trading(game.rules, game.seed, game.title))
        self.seats, self.market, self.view = self._room.seats, self._room.state, self._room.view

    def game(self) -> Game:
        """The desk's record: the timer and, at the end, the hands."""
        return self._games.get(self.id)

    def timer(self) -> Timer:
        """The clock alone, which is cheaper to read."""
        return self._games.timer(self.id)

    def score(self) -> Result:
        """The hands that were collected, under the players' names of today."""
        renamed, market = self.game().renamed, self.market()
        hands = {renamed.get(p.name, p.name): p.entry for p in market.players if p.playing}
        return score(hands, market.rules, market.seed)

    def closed_because(self) -> str:
        """Why nobody may trade just now; empty while the clock runs."""
        timer, market = self.timer(), self.market()
        if not market.is_dealt or not timer.started:
            return "Trading starts when the host starts the clock."
        if market.is_over or timer.is_over(time.time()):
            return "Time is up: trading has ended."
        return "" if timer.running else "The host has paused the game."

    # What a player can do.

    def join(self, name: str, token: str) -> None:
        """Seat a device."""
        self._room.join(token, lambda market: (market.join(name), len(market.players)))

    def act(self, token: str, change: Callable[[Market, int], Market], *, trading: bool) -> None:
        """Make a change as a device's seat. With ``trading``, only while the clock runs."""

        def act(market: Market, seat: int) -> Market:
            if trading and (reason := self.closed_because()):
                raise IllegalMove(reason)
            return change(market, seat)

        self._room.act(token, act)

    # What only the host can do.

    def add_bot(self) -> None:
        """Seat a bot, with an envelope at once if the game has begun."""

        def add(market: Market) -> Market:
            market = bot_turns.add_bots(market, 1)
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

    def deal(self) -> None:
        """Give everybody an envelope, with a fair start unless told not to, and start the clock."""

        def deal(market: Market) -> Market:
            game = self.game()
            market = market.deal(game.rule_cards, fair=game.fair is not False)
            self._games.start_timer(self.id)
            return market

        self._change_roster(deal)

    def collect(self) -> None:
        """End the game, and put what everybody hands in on the desk."""

        def collect(market: Market) -> Market:
            market = bot_turns.bots_hand_in(market).close()
            self._games.end_timer(self.id)
            hands = {p.name: p.entry for p in market.players if p.playing}
            self._games.enter(self.id, hands)
            return market

        self._room.change(collect)

    # What happens by itself.

    def run_bots(self, grace: float = 0.0) -> None:
        """Give the bots a turn if one is overdue by ``grace`` seconds and no kernel has yet."""
        if not any(player.bot and player.playing for player in self.market().players):
            return
        beat = None if self.closed_because() else self._room.claim_beat(BEAT_SECONDS + grace)
        if beat is None:
            return
        # The bots think outside the write lock, so a move may have been overtaken meanwhile.
        before = self.market()
        after = bot_turns.bots_answer(before)
        if beat % _BEATS_PER_OFFER == 0:
            after = bot_turns.bot_proposes(after, beat)

        def play(market: Market) -> Market:
            for move in () if self.closed_because() else after.log[len(before.log) :]:
                with suppress(IllegalMove):
                    market = market.play(move)
            return market

        if after is not before:
            self._room.change(play)

    def _change_roster(self, change: Callable[[Market], Market]) -> None:
        """A change after which the desk must be told again who was dealt what."""

        def told(market: Market) -> Market:
            market = change(market)
            dealt = {p.name: dict(p.dealt or {}) for p in market.players if p.playing}
            self._games.set_dealt(self.id, dealt)
            return market

        self._room.change(told)
