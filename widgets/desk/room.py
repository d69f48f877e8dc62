"""The tab "Room": the host's side of a game on phones."""

import time
from functools import cached_property

from haggis_core.errors import Refusal
from haggis_core.names import MAX_NAME, name_key
from haggis_host.live_haggle import LiveHaggle
from haggis_host.rooms.seats import CODE_MINUTES
from widgets.base import action
from widgets.desk.current import CurrentGame, OpenTab
from widgets.desk.door import Door


class RoomControls:
    """It shows no hand or rule, so it can be projected.

    Each action names its game, so that a page left on an older game changes nothing.
    """

    def __init__(self, current: CurrentGame, door: Door, open_tab: OpenTab) -> None:
        self._current, self._door, self._open_tab = current, door, open_tab
        self._managed: int | None = None
        self._collecting = False

    def context(self) -> dict[str, object]:
        """The way in, the players, and whatever comes next."""
        game = self._current.get()
        if not (game and game.live and self._door.served):  # no phone can reach a notebook
            return {"market": None}
        market = self._live.market()
        players = [player for player in market.players if not player.removed]
        here = {name_key(player.name) for player in players}
        return {
            "market": market,
            **self._door.context(),
            "superseded": self._current.games.newest_live() != game.id,
            "players": players,
            "absent": [name for name in game.expected if name_key(name) not in here],
            "managed": next((p for p in players if p.seat == self._managed), None),
            "codes": self._live.seats.codes(),
            "code_minutes": CODE_MINUTES,
            "max_name": MAX_NAME,
            "collecting": self._collecting and not market.is_over,
        }

    def headcount(self) -> int:
        """How many phones have a seat."""
        return self._live.seats.taken()

    def run_bots(self) -> None:
        self._live.run_bots()

    @action
    def choose_rule_cards(self, game: int, value: int) -> None:
        self._current.games.set_options(self._checked(game).id, rule_cards=value)

    @action
    def choose_fair(self, game: int, value: bool) -> None:
        self._current.games.set_options(self._checked(game).id, fair=value)

    @action
    def deal(self, game: int) -> None:
        """Hand out the envelopes and start the clock."""
        self._checked(game).deal()

    @action
    def show_on_phones(self, game: int) -> None:
        self._current.games.show_on_phones(self._checked(game).id)

    @action
    def add_bot(self, game: int) -> None:
        self._checked(game).add_bot()

    @action
    def admit(self, game: int, seat: int) -> None:
        """Give a latecomer an envelope."""
        self._checked(game).admit(seat)

    @action
    def manage(self, seat: int | None = None) -> None:
        """Open or close one player's dialog."""
        self._managed = seat

    @action
    def rename(self, game: int, seat: int, name: str) -> None:
        self._checked(game).rename(seat, name)
        self._managed = None

    @action
    def remove(self, game: int, seat: int) -> None:
        self._checked(game).remove(seat)
        self._managed = None

    @action
    def move_seat(self, game: int, seat: int) -> None:
        """Make the code with which the player continues on another device."""
        live = self._checked(game)
        live.seats.start_move(live.market().seat(seat))

    @action
    def collect(self, game: int, sure: bool = False) -> None:
        """End the game and go to the reveal. While there is time left, ask first."""
        live = self._checked(game)
        self._collecting = not (sure or live.timer().is_over(time.time()))
        if not self._collecting:
            if not live.market().is_over:
                live.collect()
            self._open_tab("reveal")

    @action
    def carry_on(self) -> None:
        """Do not collect the envelopes after all."""
        self._collecting = False

    @cached_property
    def _live(self) -> LiveHaggle:
        return LiveHaggle(self._current.games.store, self._current.require().id)

    def _checked(self, game_id: int) -> LiveHaggle:
        game = self._current.require()
        if not (game.live and game_id == game.id == self._live.id):
            raise Refusal("That was for another game than the one on the desk.")
        return self._live
