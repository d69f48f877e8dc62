"""The game in progress: whose turn it is, whose hand is on show, and the moves."""

from collections.abc import Callable, Mapping

from haggis_core import IllegalMove, haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.record import Seat
from widgets.base import Screen, action
from widgets.base.priority import at_low_priority
from widgets.felt.traits import toggled
from widgets.play.new_game import default_players, named_seats


class GameInProgress:
    """The people and bots around the screen's ``game``, and the cards that it has ``selected``.

    A move from the page carries the ``turn`` that it was made on, so a double click or a late
    message cannot act on a position that the person has not seen.
    """

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.listeners: list[Callable[[], None]] = []  # called after each change of the game
        self.seats: tuple[Seat, ...] = ()
        self.own_bots: Mapping[int, haggis.Bot] = {}
        self.turn = 0
        self.paused = False
        self.overlay = ""  # the lobby or the menu, when it lies over the game
        self._holder: int | None = None  # of several people, the one who has the device
        self._declined_bet = False  # so a bot that leads need wait no longer
        self._showing_last_play = False  # of a round that is over
        screen.observe(lambda _: self._changed(), "game")

    @property
    def game(self) -> haggis.Game:
        game: haggis.Game | None = self._screen.game
        if game is None:
            raise Refusal("No game has been started yet.")
        return game

    @property
    def record(self) -> haggis.Record | None:
        return haggis.Record(self.game, self.seats) if self._screen.game else None

    @property
    def has_moves(self) -> bool:
        return bool(self._screen.game and self.game.rounds[0].log)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == "person"]

    @property
    def foot(self) -> int:
        """The seat whose hand lies at the foot of the table."""
        position, people = self.game.round, self.people
        if position.to_act in people and not position.is_over:
            return position.to_act
        return next(iter(people), 0) if self._holder is None else self._holder

    @property
    def view(self) -> haggis.View:
        return self.game.round.view(self.foot)

    @property
    def phase(self) -> str:
        """``betting``, ``cover``, ``playing``, ``ending`` or ``score``."""
        position, people = self.game.round, self.people
        if position.is_over:
            return "ending" if self._showing_last_play else "score"
        if len(people) > 1 and not self._screen.open_hands and self._holder != self.foot:
            return "cover"
        bot_leads = not position.log and position.to_act not in people
        return "betting" if bot_leads and len(people) == 1 and not self._declined_bet else "playing"

    @property
    def undo_step(self) -> int | None:
        people = self.people
        steps = enumerate(self.game.round.log)
        return max((n for n, event in steps if event.seat in people or not people), default=None)

    def own_view(self) -> haggis.View:
        """The view of a person who is looking at their hand."""
        if self.phase == "cover" or not self.people:
            raise IllegalMove("Nobody's hand is on show.")
        return self.view

    def is_stale(self, turn: int | None) -> bool:
        return turn is not None and turn != self.turn

    @action
    def toggle(self, card: str) -> None:
        if self.phase != "cover" and card in self.view.hand:
            self._screen.selected = toggled(self._screen.selected, card)

    @action
    def select(self, cards: str = "") -> None:
        self._screen.selected = cards

    @action
    def bet(self, amount: int, seat: int) -> None:
        if seat not in self.people:
            raise Refusal("Bots place their own bets.")
        self._screen.game = self.game.bet(seat, amount)

    @action
    def step(self, turn: int | None = None) -> None:
        position = self.game.round
        seat = position.to_act
        if self.is_stale(turn) or position.is_over or seat in self.people:
            return
        try:
            decision = at_low_priority(lambda: self._decide(position.view(seat)))
        except Exception as fault:
            if seat not in self.own_bots:
                raise
            cause = f"{type(fault).__name__}: {fault}"
            raise Refusal(f"{self.seats[seat].name} could not move. {cause}") from fault
        if isinstance(decision, haggis.Move):
            self._move(decision)
        else:
            self._screen.game = self.game.bet(seat, decision)

    @action
    def undo(self, turn: int | None = None) -> None:
        if not self.is_stale(turn) and (step := self.undo_step) is not None:
            self.paused = not self.people
            self.rewind(len(self.game.rounds), step)

    @action
    def next_round(self, turn: int | None = None) -> None:
        if not self.is_stale(turn):
            following = self.game.next_round()
            self._holder = None
            self._screen.selected, self._screen.game = "", following

    @action
    def decline_bet(self) -> None:
        self._declined_bet = True

    @action
    def uncover(self, turn: int) -> None:
        if not self.is_stale(turn) and self.game.round.to_act in self.people:
            self._holder = self.game.round.to_act

    @action
    def show_score(self) -> None:
        self._showing_last_play = False

    @action
    def show(self, overlay: str = "") -> None:
        self.overlay = overlay if overlay in ("lobby", "menu") else ""

    @action
    def pause(self) -> None:
        self.paused = not self.paused

    def submit(self, move: haggis.Move) -> None:
        """Make a person's move."""
        self.select()
        self._move(move)

    def rewind(self, number: int, step: int) -> None:
        self.select()
        self._screen.game = self.game.at(number, step)

    def begin(self, record: haggis.Record, bots: Mapping[int, haggis.Bot] | None = None) -> None:
        """Put another game on the table, with the ``bots`` that play its custom seats."""
        unchanged = self._screen.game == record.game
        with self._screen.hold_trait_notifications():
            self.seats, self.own_bots = record.seats, bots or {}
            self._holder, self.overlay = None, ""
            self.paused = self._showing_last_play = False
            self._screen.selected, self._screen.game = "", record.game
        if unchanged:
            self._changed()

    def context(self) -> Mapping[str, object]:
        """What lies on the felt. The template gets a view, and open hands only when asked for."""
        view, phase, selected = self.view, self.phase, self._screen.selected
        all_open = self._screen.open_hands or not self.people
        persons_turn = view.to_act in self.people and not view.is_over
        mine = persons_turn and phase == "playing"
        held_up = self.paused or self.overlay or phase == "betting"
        playing_cards = mine and not view.must_give
        return {
            "view": view,
            "shown": self.game.round.hands if all_open else (None,) * view.players,
            "mine": mine,
            "persons_turn": persons_turn,
            "bot_moves": not (persons_turn or view.is_over or held_up),
            "verdict": view.check(selected) if playing_cards and selected else None,
            "must_pass": playing_cards and view.table and len(view.legal_moves()) == 1,
        }

    def _changed(self) -> None:
        """The game has moved on, or back, or is another."""
        screen = self._screen
        self.turn += 1
        self._declined_bet = False
        if screen.game:
            if len(self.seats) != self.game.players:
                self.seats = named_seats(default_players(self.game.players))
                self._holder, self.own_bots = None, {}
            if self._holder != self.foot and len(self.people) > 1:
                self._holder = self.foot if screen.open_hands else None
                self.select()
            screen.selected -= screen.selected - self.view.hand
        for listener in self.listeners:
            listener()

    def _decide(self, view: haggis.View) -> haggis.Move | int:
        """A bot's move, or its bet, for which it is asked just before its first turn."""
        level = self.seats[view.seat].player.replace("custom", "club")
        bot = self.own_bots.get(view.seat) or haggis.bot(level, self.game.seed)
        first_turn = view.can_bet(view.seat) and all(it.seat != view.seat for it in view.log)
        return (bot.bet(view) if first_turn else 0) or view.move(bot.choose(view))

    def _move(self, move: haggis.Move) -> None:
        after = self.game.play(move)
        self._showing_last_play = after.round.is_over
        self._screen.game = after
