"""The table as one screen: the lobby, and what each moment of a game shows."""

from collections.abc import Mapping, Sequence

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots.arena import Player, as_bot
from haggis_core.haggis.game import MAX_TARGET
from haggis_core.haggis.record import MAX_BYTES, MAX_NAME
from widgets.base import action
from widgets.play import charts, narration, terms
from widgets.play.coaching import Coaching
from widgets.play.keeping import OPTIONS, Keeping
from widgets.play.seating import ORDERS, PACES


class PlayTable(Coaching, Keeping):
    """Whole games of Haggis, against bots or by passing one device round, with a coach.

    Without ``seats`` it opens on the lobby. A seat is ``"person"``, a bot's level, or a bot of
    your own. With a name in ``remember`` the browser keeps the game, and a reload resumes it.

    >>> table = PlayTable(["person", "club"], seed=1)
    >>> table.play("2r 2b")
    >>> table.game.round.table.name
    'pair of 2s'
    """

    template = "play/play.html"
    styles = ("felt/felt.css", "play/play.css")
    route = "play"

    def __init__(
        self,
        seats: Sequence[Player] | None = None,
        *,
        names: Sequence[str] = (),
        target: int = terms.SHORT,
        seed: int | None = None,
        tournament: bool = False,
        pace: str = "normal",
        open_hands: bool = False,
        counter: bool = False,
        warnings: bool = False,
        remember: str = "",
        routed: bool = False,
    ) -> None:
        if routed or remember:
            suffix = f".{remember}" if remember else ""
            self.storage_keys = (f"haggis.game{suffix}", f"haggis.table{suffix}")
        super().__init__(routed=routed)
        self.pace, self.open_hands = pace, open_hands
        self.counter, self.warnings = counter, warnings
        if isinstance(seats, str):
            raise Refusal("Give a list with one player for each seat: ['person', 'club'].")
        if seats is not None:
            own = {n: as_bot(seat) for n, seat in enumerate(seats) if not isinstance(seat, str)}
            players = [seat if isinstance(seat, str) else "custom" for seat in seats]
            self._begin(terms.new_game(players, names, target, seed, tournament), own)
        self.refresh()

    @action
    def quick_start(self, players: list[str]) -> None:
        self._begin(terms.new_game(players))

    @action
    def start(self, length: str, target: str, seed: str, bombs: str, **seats: str) -> None:
        """The lobby's form, whose other fields are ``player0``, ``name0``, ``player1``..."""
        taken = [n for n in range(3) if seats.get(f"player{n}")]
        players = [seats[f"player{n}"] for n in taken]
        names = [seats.get(f"name{n}", "") for n in taken]
        points = terms.whole_number(length or target, "target")
        deal = terms.whole_number(seed, "deal number") if seed.strip() else None
        self._begin(terms.new_game(players, names, points, deal, bombs == "tournament"))

    @action
    def rematch(self) -> None:
        game, (names, players) = self._game, zip(*self._seats, strict=True)
        record = terms.new_game(players, names, game.target, tournament=game.tournament)
        self._begin(record, self._own_bots)

    @action
    def show(self, layer: str = "") -> None:
        self._layer = layer if layer in ("lobby", "menu") else ""

    def context(self) -> Mapping[str, object]:
        always = {
            "game": self.game,
            "layer": self._layer,
            "offer": self._offer,
            "unreadable": self._unreadable,
            "blocked": self._blocked,
            "in_progress": self._in_progress,
            "limits": {"bytes": MAX_BYTES, "name": MAX_NAME, "target": MAX_TARGET},
            "routed": bool(self._setup["route"]),
        }
        if self.game is None or self._layer == "lobby":
            return {**always, "phase": "lobby"}
        names = [seat.name for seat in self._seats]
        shared = {
            **always,
            "names": names,
            "seats": self._seats,
            "people": self._people,
            "totals": self.game.totals,
            "turn": self._turn,
            "options": {name: getattr(self, name) for name in OPTIONS},
            "paces": PACES,
            "orders": ORDERS,
            "narration": narration,
            "charts": charts,
            "link": terms.link(self.record) if self._layer == "menu" and self.record else "",
            "can_undo": self._undo_step is not None,
        }
        if self._review:
            return {**shared, "phase": "review", "review": self._review}
        if self._phase == "score":
            return {**shared, "phase": "score"}
        return {**shared, **self._felt(names), **self._controls(names)}

    def _felt(self, names: Sequence[str]) -> Mapping[str, object]:
        """What lies on the felt. The template gets a view, and open hands only when asked for."""
        view, phase, position = self.view, self._phase, self._game.round
        everything = self.open_hands or not self._people
        plan = None
        if self.order == "plan" and phase != "cover":
            plan = self._hint.plan if self._hint else haggis.plan(view.hand)
        earlier = self._game.history[:-1] if phase == "ending" else self._game.history
        return {
            "phase": phase,
            "view": view,
            "totals": earlier[-1] if earlier else (0,) * view.players,
            "shown": position.hands if everything else (None,) * view.players,
            "turns": view.tricks[-1].turns if phase == "ending" else view.trick,
            "race": charts.race(earlier, self._game.target, names),
            "passed": narration.passed(view),
            "plan": plan.plays if plan else (),
            "selected": self.selected,
        }

    def _controls(self, names: Sequence[str]) -> Mapping[str, object]:
        view, phase = self.view, self._phase
        persons_turn = view.to_act in self._people and not view.is_over
        mine = persons_turn and phase == "playing"
        held_up = self._paused or self._layer or self._offer or phase == "betting"
        playing_cards = mine and not view.must_give
        return {
            "mine": mine,
            "persons_turn": persons_turn,
            "bot_moves": not (persons_turn or view.is_over or held_up),
            "paused": self._paused,
            "verdict": view.check(self.selected) if playing_cards and self.selected else None,
            "must_pass": playing_cards and view.table and len(view.legal_moves()) == 1,
            "news": narration.news(view, names),
            "prompt": narration.prompt(view, names, mine),
            "advice": self._advice,
            "hint": self._hint.move if self._hint and self._advice == self._hint.reason else None,
            "warning": self._warning,
        }
