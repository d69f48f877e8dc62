"""The ways in to a game: the lobby's buttons and form, a link, and a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from haggis_core import NotationError, haggis
from haggis_core.haggis.record import MAX_BYTES, MAX_NAME
from haggis_core.text import quoted, whole_number
from widgets.base import Screen, action
from widgets.play.game import GameInProgress
from widgets.play.new_game import LINK_KEYS, from_link, new_game
from widgets.play.options import Options
from widgets.play.second_try import SecondTry


@dataclass(frozen=True)
class Offer:
    """A game with the bots for its custom seats, or a link's options, or both."""

    record: haggis.Record | None
    options: Mapping[str, str] = field(default_factory=dict)
    bots: Mapping[int, haggis.Bot] = field(default_factory=dict)


class Lobby:
    """Starts games. Whatever would cost the game on the table waits, whole, as an ``offer``."""

    max_bytes, max_name = MAX_BYTES, MAX_NAME

    def __init__(
        self,
        table: GameInProgress,
        options: Options,
        second_try: SecondTry,
        screen: Screen,
    ) -> None:
        self._table, self._options, self._second_try = table, options, second_try
        self._screen = screen
        self.offer: Offer | None = None

    @property
    def under_way(self) -> bool:
        """Whether a game has been begun and not seen through."""
        table = self._table
        return bool(self._second_try.first) or (table.has_moves and not table.game.is_over)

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
        self._start(Offer(new_game(players)))

    @action
    def start(self, length: str, target: str, seed: str, bombs: str, **seats: str) -> None:
        """The form, whose other fields are ``player0``, ``name0``, ``player1``..."""
        taken = [n for n in range(3) if seats.get(f"player{n}")]
        players = [seats[f"player{n}"] for n in taken]
        names = [seats.get(f"name{n}", "") for n in taken]
        points = whole_number(length or target, "target")
        deal = whole_number(seed, "deal number") if seed.strip() else None
        self._start(Offer(new_game(players, names, points, deal, bombs == "tournament")))

    @action
    def rematch(self) -> None:
        game = self._table.game
        names, players = zip(*self._table.seats, strict=True)
        record = new_game(players, names, game.target, tournament=game.tournament)
        self._start(Offer(record, bots=self._table.own_bots))

    @action
    def load(self, name: str, data: bytes) -> None:
        try:
            record = haggis.Record.parse(data)
        except NotationError as fault:
            raise NotationError(f"{quoted(name)} was not loaded. {fault}") from None
        self._receive(Offer(record))

    @action
    def answer_offer(self, accept: bool = False) -> None:
        offer, self.offer = self.offer, None
        if offer and accept:
            self._take_up(offer)
        elif offer:
            self._table.show()

    def follow_link(self, params: Mapping[str, str]) -> None:
        self.offer = None
        record = from_link(params) if LINK_KEYS & params.keys() else None
        offer = Offer(record, self._options.in_link(params))
        if record:
            self._receive(offer)
        else:
            self._propose(offer, ask=self.under_way and self._options.opens_hands(offer.options))

    def _start(self, offer: Offer) -> None:
        """A game that the person has asked for here, so a finished one may make way."""
        self._propose(offer, ask=self.under_way)

    def _receive(self, offer: Offer) -> None:
        """A game from outside, whose sender cannot know what is on this table."""
        differs = self._table.has_moves and offer.record != self._table.record
        self._propose(offer, ask=differs or bool(self._second_try.first))

    def _propose(self, offer: Offer, *, ask: bool) -> None:
        self.offer = offer if ask else None
        if not ask:
            self._take_up(offer)

    def _take_up(self, offer: Offer) -> None:
        if offer.record:
            self._begin(offer.record, offer.bots)
        for name, value in offer.options.items():
            self._options.choose(name, value)

    def _begin(self, record: haggis.Record, bots: Mapping[int, haggis.Bot]) -> None:
        players = [seat.player for seat in record.seats]
        if players.count("person") > 1:
            self._options.choose("open_hands", value=False)
        self._second_try.drop_first()
        self._table.begin(record, bots)
        notes = list(record.notes[:1])
        if "custom" in players and not bots:
            notes.append("A home-made bot played in this game. The club bot takes its seat.")
        if notes:
            self._screen.notify(" ".join(notes), error=bool(record.notes))
