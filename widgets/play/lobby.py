"""The ways in to a game: the lobby's buttons and form, a link, and a file."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from haggis_core import NotationError, haggis
from haggis_core.haggis.record import MAX_BYTES, MAX_NAME
from haggis_core.text import quoted, whole_number
from widgets.base import action
from widgets.play.game import GameInProgress
from widgets.play.new_game import LINK_KEYS, from_link, new_game


class Lobby:
    """Starts games. One from a link or a file waits as an ``offer`` while another is under way."""

    max_bytes, max_name = MAX_BYTES, MAX_NAME

    def __init__(self, table: GameInProgress, notify: Callable[[str], None]) -> None:
        self._table, self._notify = table, notify
        self.offer: haggis.Record | None = None

    @property
    def link(self) -> str:
        """The address that starts this game afresh, or nothing if its seed did not deal it."""
        game = self._table.game
        fresh = haggis.Game(game.players, game.target, game.seed, game.tournament)
        if fresh.round != game.rounds[0].at(0):
            return ""
        players = ",".join(seat.player.replace("custom", "club") for seat in self._table.seats)
        query = urlencode({"seed": game.seed, "seats": players, "target": game.target}, safe=",")
        return f"#play?{query}&bombs=tournament" if game.tournament else f"#play?{query}"

    @action
    def quick_start(self, players: list[str]) -> None:
        self._table.begin(new_game(players))

    @action
    def start(self, length: str, target: str, seed: str, bombs: str, **seats: str) -> None:
        """The form, whose other fields are ``player0``, ``name0``, ``player1``..."""
        taken = [n for n in range(3) if seats.get(f"player{n}")]
        players = [seats[f"player{n}"] for n in taken]
        names = [seats.get(f"name{n}", "") for n in taken]
        points = whole_number(length or target, "target")
        deal = whole_number(seed, "deal number") if seed.strip() else None
        self._table.begin(new_game(players, names, points, deal, bombs == "tournament"))

    @action
    def rematch(self) -> None:
        game = self._table.game
        names, players = zip(*self._table.seats, strict=True)
        record = new_game(players, names, game.target, tournament=game.tournament)
        self._table.begin(record, self._table.own_bots)

    @action
    def load(self, name: str, data: bytes) -> None:
        try:
            record = haggis.Record.parse(data)
        except NotationError as fault:
            raise NotationError(f"{quoted(name)} was not loaded. {fault}") from None
        self._propose(record)

    @action
    def answer_offer(self, accept: bool = False) -> None:
        offer, self.offer = self.offer, None
        if offer and accept:
            self._take_up(offer)

    def follow_link(self, params: Mapping[str, str]) -> None:
        if LINK_KEYS & params.keys():
            self._propose(from_link(params))

    def _propose(self, record: haggis.Record) -> None:
        if self._table.has_moves_to_lose and record != self._table.record:
            self.offer = record
        else:
            self._take_up(record)

    def _take_up(self, record: haggis.Record) -> None:
        self._table.begin(record)
        if any(seat.player == "custom" for seat in record.seats):
            self._notify("A home-made bot played in this game. The club bot takes its seat.")
