"""The table as one screen: its traits, its methods, and the parts that it is made of."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.bots.arena import Player, as_bot
from widgets.base import Panels, SameAs, Screen, action, redraws
from widgets.felt.traits import HandTrait, held
from widgets.play import charts, narration
from widgets.play.coach import Coach
from widgets.play.debrief import Debrief
from widgets.play.game import GameInProgress
from widgets.play.lobby import Lobby
from widgets.play.mistakes import Mistakes
from widgets.play.new_game import SHORT_TARGET, new_game
from widgets.play.options import ORDERS, PACES, Options
from widgets.play.practice import Practice
from widgets.play.review import Review
from widgets.play.saved import SavedGame
from widgets.play.second_try import SecondTry
from widgets.play.verdicts import Verdicts


class PlayTable(Screen):
    """Whole games of Haggis, against bots or by passing one device round, with a coach.

    Without ``seats`` it opens on the lobby. A seat is ``"person"``, a bot's level, or a bot of
    your own. With a name in ``remember`` the browser keeps the game, and a reload resumes it.
    Raises `Refusal` for seats, names or a target that make no game, and from ``view`` or any move
    while there is no game. A trait raises `TraitError` for a value of the wrong kind.

    >>> table = PlayTable(["person", "club"], seed=1)
    >>> table.play("2r 2b")
    >>> table.game.round.table.name
    'pair of 2s'
    """

    template = "play/play.html"
    styles = ("felt/felt.css", "play/play.css")
    route = "play"

    game = traitlets.Instance(haggis.Game, allow_none=True, help="The game on show, if any.")
    selected = HandTrait(help="The lifted cards. Raises `IllegalMove` for any that are not held.")
    order = traitlets.Enum(ORDERS, "rank", help="How the hand is laid out.")
    pace = traitlets.Enum(tuple(PACES), "normal", help="How soon a bot answers.")
    open_hands = traitlets.Bool(help="Whether every hand lies face up.")
    counter = traitlets.Bool(help="Whether the unseen cards are listed.")
    warnings = traitlets.Bool(help="Whether the coach speaks up before a blunder.")
    value = SameAs("game")
    panels = Panels("coach", "score", "moves", "help")

    def __init__(
        self,
        seats: Sequence[Player] | None = None,
        *,
        names: Sequence[str] = (),
        target: int = SHORT_TARGET,
        seed: int | None = None,
        tournament: bool = False,
        pace: str = "normal",
        open_hands: bool = False,
        counter: bool = False,
        warnings: bool = False,
        remember: str = "",
        routed: bool = False,
        **keywords: Any,
    ) -> None:
        suffix = f".{remember}" if remember else ""
        keys = tuple(
            f"haggis.{what}{suffix}" for what in ("game", "first-try", "table", "mistakes")
        )
        game_key, first_try_key, options_key, mistakes_key = keys
        self.storage_keys = keys if routed or remember else ()
        super().__init__(routed=routed, **keywords)
        self._routed = routed
        self._table = self.add_part("table", GameInProgress(self))
        self._coach = self.add_part("coach", Coach(self._table))
        self._second_try = self.add_part("second_try", SecondTry(self._table, self, first_try_key))
        verdicts = Verdicts(self._table)
        self._review = self.add_part("review", Review(self._table, self._second_try, verdicts))
        self.add_part("debrief", Debrief(self._table, verdicts))
        self._mistakes = self.add_part("mistakes", Mistakes(self._table, self, mistakes_key))
        self._practice = self.add_part("practice", Practice(self._table, verdicts, self._mistakes))
        verdicts.listeners.append(self._mistakes.notice)
        self._saved = self.add_part("saved", SavedGame(self._table, self, game_key))
        self._options = self.add_part("options", Options(self, options_key))
        lobby = Lobby(self._table, self._options, self._second_try, self)
        self._lobby = self.add_part("lobby", lobby)
        self.pace, self.open_hands = pace, open_hands
        self.counter, self.warnings = counter, warnings
        if isinstance(seats, str):
            raise Refusal("Give a list with one player for each seat: ['person', 'club'].")
        if seats is not None:
            own = {n: as_bot(seat) for n, seat in enumerate(seats) if not isinstance(seat, str)}
            players = [seat if isinstance(seat, str) else "custom" for seat in seats]
            self._table.begin(new_game(players, names, target, seed, tournament), own)
        self.refresh()

    @property
    def record(self) -> haggis.Record | None:
        """The game and its seats. Set it to a record or its text; bad text is a `NotationError`."""
        return self._table.record

    @record.setter
    def record(self, value: haggis.Record | str | bytes) -> None:
        self._table.begin(value if isinstance(value, haggis.Record) else haggis.Record.parse(value))

    @property
    def view(self) -> haggis.View:
        """What the seat at the foot of the table can see."""
        return self._table.view

    @action
    @redraws
    def play(self, move: str = "", turn: int | None = None) -> None:
        """Make a person's move: the selected cards, or cards by name, ``pass`` or ``give 2``.

        Raises `NotationError`, `IllegalMove` or `AmbiguousMove`. Only a page passes ``turn``.
        """
        if turn is None:
            self._table.submit(self.view.move(move or self.selected))
        elif not self._table.is_stale(turn):
            chosen = self._table.own_view().move(move or self.selected)
            if not (self.warnings and self._coach.objects_to(chosen)):
                self._table.submit(chosen)

    @redraws
    def bet(self, amount: int, seat: int | None = None) -> None:
        """Bet 15 or 30, by default for the hand on show. Raises `Refusal` if it may not bet."""
        self._table.bet(amount, self._table.foot if seat is None else seat)

    @redraws
    def step(self) -> None:
        """Let the bot whose turn it is bet or move. Raises `Refusal` if a bot of your own fails."""
        self._table.step()

    @redraws
    def undo(self) -> None:
        """Take back a person's last move or bet in this round, if any, and all that followed."""
        self._table.undo()

    @redraws
    def next_round(self) -> None:
        """Deal again. Raises `IllegalMove` during a round, and once the game is over."""
        self._table.next_round()

    @redraws
    def hint(self) -> None:
        """Select the coach's move, and say why. Raises `Refusal` if no person is to play."""
        self._coach.hint()

    @redraws
    def review(self, number: int | None = None, seat: int | None = None) -> None:
        """Go through a round, by default the last. Raises `Refusal` unless it is finished."""
        self._practice.close()
        self._review.open(number, seat)

    @redraws
    def practise(self) -> None:
        """Set the mistakes from finished rounds as puzzles."""
        self._practice.open()

    def context(self) -> Mapping[str, object]:
        always = {**self._parts, "screen": self, "routed": self._routed, "narration": narration}
        if self._practice.is_open:
            return {**always, "phase": "practice"}
        if self.game is None or self._table.overlay == "lobby":
            return {**always, "phase": "lobby"}
        phase = "review" if self._review.number else self._table.phase
        felt = {} if phase in ("review", "score") else self._table.context()
        return {**always, **felt, "phase": phase, "charts": charts}

    def address(self) -> Mapping[str, str] | None:
        """A link is used up once its game has begun, so that a reload resumes instead."""
        if self._lobby.offer:
            return None
        if self._practice.is_open:
            return {"practise": self._practice.sitting}
        return {"review": self._review.place} if self._review.number else {}

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._lobby.follow_link(params)
        if "practise" not in params:
            self._practice.close()
        elif not self._practice.is_open:
            self._practice.open(params["practise"])
        if "review" in params and not self._review.number:
            self._review.return_to(params["review"])

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        if key == self._saved.key:
            self._saved.restore(value, blocked)
        elif not blocked:
            parts = (self._second_try, self._options, self._mistakes)
            next(part for part in parts if part.key == key).restore(value)

    @traitlets.observe("selected")
    def _selection_changed(self, _change: Any) -> None:
        self._coach.advice = ""

    @traitlets.validate("selected")
    def _only_held_cards(self, proposal: Any) -> haggis.Hand:
        return held(proposal["value"], self.view.hand) if proposal["value"] else haggis.Hand()
