"""The host's side of a live game, mixed into the desk, which has checked the host's key."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from haggis_core.errors import Refusal
from haggis_core.names import MAX_NAME
from haggis_host.games import Game, Games
from haggis_host.live_haggle import Room
from haggis_host.rooms.seats import CODE_MINUTES
from widgets.base import action
from widgets.base.templates import render


class LiveHost:
    """The room's panel and actions. The panel holds no hand or rule, so it can be projected.

    Each action names its game, so that a page left on an older game changes nothing.
    """

    games: Games
    join_url: str

    if TYPE_CHECKING:  # the desk supplies these

        @property
        def game(self) -> Game | None: ...
        def show_reveal(self) -> None: ...

    _live_room: Room | None = None
    _live_managed: int | None = None
    _live_collecting = False

    def live_panel(self) -> Markup:
        """The way in, the players, and whatever comes next."""
        room = self._room()
        market, timer = room.market(), room.timer()
        players = [player for player in market.players if not player.removed]
        rule_count = len(market.rules.rules)
        return render(
            "live/room.html",
            **self._door(),
            game=room.id,
            players=players,
            waiting=[player for player in players if not player.playing],
            managed=next((p for p in players if p.seat == self._live_managed), None),
            codes=room.seats.codes(),
            code_minutes=CODE_MINUTES,
            max_name=MAX_NAME,
            dealt=market.is_dealt,
            over=market.is_over,
            time_up=timer.is_over(time.time()),
            collecting=self._live_collecting and not market.is_over,
            trades=len(market.trades),
            rule_count=rule_count,
            rule_cards_needed=-(-rule_count // max(len(players), 2)),
        )

    def live_banner(self) -> Markup:
        """The way in and who has come, for the projector."""
        market = self._room().market()
        players = [player for player in market.players if not player.removed]
        return render(
            "live/banner.html",
            **self._door(),
            players=players,
            dealt=market.is_dealt,
            over=market.is_over,
            trades=len(market.trades),
        )

    def live_tick(self) -> None:
        """Give the bots their turn."""
        room = self._room()
        room.market()
        room.run_bots()

    @action
    def live_deal(self, game: int, rule_cards: int = 2, fair: bool = True) -> None:
        """Hand out the envelopes and start the clock."""
        self._room(game).deal(rule_cards, fair)

    @action
    def live_add_bot(self, game: int) -> None:
        """Seat a bot."""
        self._room(game).add_bot()

    @action
    def live_admit(self, game: int, seat: int) -> None:
        """Give a latecomer an envelope."""
        self._room(game).admit(seat)

    @action
    def live_manage(self, seat: int | None = None) -> None:
        """Open or close one player's dialog."""
        self._live_managed = seat

    @action
    def live_rename(self, game: int, seat: int, name: str) -> None:
        """Change a player's name."""
        self._room(game).rename(seat, name)
        self._live_managed = None

    @action
    def live_remove(self, game: int, seat: int) -> None:
        """Take a player out of the game."""
        self._room(game).remove(seat)
        self._live_managed = None

    @action
    def live_move_seat(self, game: int, seat: int) -> None:
        """Make the code with which the player continues on another device."""
        room = self._room(game)
        room.seats.start_move(room.market().seat(seat))

    @action
    def live_collect(self, game: int, sure: bool = False) -> None:
        """End the game and go to the reveal. While there is time left, ask first."""
        room = self._room(game)
        self._live_collecting = not (sure or room.timer().is_over(time.time()))
        if not self._live_collecting:
            if not room.market().is_over:
                room.collect()
            self.show_reveal()

    @action
    def live_carry_on(self) -> None:
        """Do not collect the envelopes after all."""
        self._live_collecting = False

    def _room(self, game_id: int | None = None) -> Room:
        game = self.game
        if game is None or not game.live or game_id not in (None, game.id):
            raise Refusal("That was for another game than the one on the desk.")
        if self._live_room is None or self._live_room.id != game.id:
            self._live_room = Room(self.games.store, game.id)
            self._live_managed, self._live_collecting = None, False
        return self._live_room

    def _door(self) -> dict[str, object]:
        parts = urlsplit(self.join_url)
        return {
            "qr": _qr_code(self.join_url),
            "url": self.join_url,
            "address": (parts.netloc + parts.path).rstrip("/"),
            "local_only": parts.hostname in ("127.0.0.1", "localhost", "::1"),
            "superseded": Room.newest(self.games.store) != self._room().id,
        }


@lru_cache(maxsize=4)
def _qr_code(url: str) -> Markup:
    """Black on white in both themes, since not every camera reads it the other way round."""
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))
