"""The heart of the table: whose turn it is, whose hand is on show, and the moves."""

from collections.abc import Mapping
from typing import Any

import traitlets

from haggis_core import IllegalMove, haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import faults
from haggis_core.haggis.record import Seat
from widgets.base import Screen, action
from widgets.base.priority import at_low_priority
from widgets.felt import HandTrait, toggled
from widgets.play import terms

#: Milliseconds that a move lies on the table before a bot answers it.
PACES = {"slow": 2000, "normal": 1000, "fast": 250}
ORDERS = ("rank", "suit", "grid", "plan")


class Seating(Screen):
    """A game and the people and bots around it. `PlayTable` is the screen made from it.

    A move from the page carries the ``turn`` that it was made on, so a double click or a late
    message cannot act on a position that the person has not seen.
    """

    game = traitlets.Instance(haggis.Game, allow_none=True)
    selected = HandTrait()
    order = traitlets.Enum(ORDERS, default_value="rank")
    pace = traitlets.Enum(tuple(PACES), default_value="normal")
    open_hands = traitlets.Bool()
    counter = traitlets.Bool()
    warnings = traitlets.Bool()

    def __init__(self, *, routed: bool) -> None:
        super().__init__(routed=routed)
        self._seats: tuple[Seat, ...] = ()
        self._own_bots: Mapping[int, haggis.Bot] = {}
        self._turn = 0
        self._holder: int | None = None  # of several people, the one who has the device
        self._ready = False  # the person has declined to bet before a bot leads
        self._lingering = False  # the round is over, and its last play is still on show
        self._paused = False
        self._layer = ""  # the lobby or the menu, when it lies over the game

    @property
    def record(self) -> haggis.Record | None:
        """The game and its seats. Set it, to a record or its text, to take that game up."""
        return haggis.Record(self.game, self._seats) if self.game else None

    @record.setter
    def record(self, record: haggis.Record | str | bytes) -> None:
        self._begin(record if isinstance(record, haggis.Record) else haggis.Record.parse(record))
        self.refresh()

    @property
    def view(self) -> haggis.View:
        """What the seat at the foot of the table can see."""
        return self._game.round.view(self._foot)

    @action
    def toggle(self, card: str) -> None:
        if self._phase != "cover" and card in self.view.hand:
            self.selected = toggled(self.selected, card)

    @action
    def deselect(self) -> None:
        self.selected = ""

    @action
    def play(self, move: str = "", turn: int | None = None) -> None:
        """Make a person's move: the selected cards, or cards by name, ``pass`` or ``give 2``."""
        if self._is_stale(turn):
            return
        view = self._own_view() if turn is not None else self.view
        self._submit(view.move(move or self.selected), warn=turn is not None)

    @action
    def bet(self, amount: int, seat: int | None = None) -> None:
        """Bet 15 or 30 for a person, by default the one whose hand is on show."""
        seat = self._foot if seat is None else seat
        if seat not in self._people:
            raise Refusal("Bots place their own bets.")
        self.game = self._game.bet(seat, amount)

    @action
    def step(self, turn: int | None = None) -> None:
        """Let the bot whose turn it is bet or move. On a page, a timer does this."""
        position = self._game.round
        seat = position.to_act
        if self._is_stale(turn) or position.is_over or seat in self._people:
            return
        try:
            decision = at_low_priority(lambda: self._decide(position.view(seat)))
        except Exception as fault:
            if seat not in self._own_bots:
                raise
            cause = f"{type(fault).__name__}: {fault}"
            raise Refusal(f"{self._seats[seat].name} could not move. {cause}") from fault
        if isinstance(decision, haggis.Move):
            self._move(decision)
        else:
            self.game = self._game.bet(seat, decision)

    @action
    def undo(self, turn: int | None = None) -> None:
        """Take back a person's last move or bet in this round, and all that came after it."""
        if not self._is_stale(turn) and (step := self._undo_step) is not None:
            self._paused = not self._people
            self._rewind(step)

    @action
    def next_round(self, turn: int | None = None) -> None:
        """Deal again, once the round is over."""
        if not self._is_stale(turn):
            following = self._game.next_round()
            self._holder = None
            self.selected, self.game = "", following

    @action
    def ready(self) -> None:
        self._ready = True

    @action
    def uncover(self, turn: int) -> None:
        if not self._is_stale(turn) and self._game.round.to_act in self._people:
            self._holder = self._game.round.to_act

    @action
    def show_score(self) -> None:
        self._lingering = False

    @action
    def pause(self) -> None:
        self._paused = not self._paused

    @property
    def _game(self) -> haggis.Game:
        if self.game is None:
            raise Refusal("No game has been started yet.")
        return self.game

    @property
    def _people(self) -> list[int]:
        return [number for number, seat in enumerate(self._seats) if seat.player == "person"]

    @property
    def _foot(self) -> int:
        """The seat whose hand lies at the foot of the table."""
        position, people = self._game.round, self._people
        if position.to_act in people and not position.is_over:
            return position.to_act
        return next(iter(people), 0) if self._holder is None else self._holder

    @property
    def _phase(self) -> str:
        """``betting``, ``cover``, ``playing``, ``ending`` or ``score``."""
        position, people = self._game.round, self._people
        if position.is_over:
            return "ending" if self._lingering else "score"
        if len(people) > 1 and not self.open_hands and self._holder != self._foot:
            return "cover"
        bot_leads = not position.log and position.to_act not in people
        return "betting" if bot_leads and len(people) == 1 and not self._ready else "playing"

    @property
    def _undo_step(self) -> int | None:
        people = self._people
        steps = enumerate(self._game.round.log)
        return max((n for n, event in steps if event.seat in people or not people), default=None)

    def _own_view(self) -> haggis.View:
        """The view of a person who is looking at their hand."""
        if self._phase == "cover" or not self._people:
            raise IllegalMove("Nobody's hand is on show.")
        return self.view

    def _is_stale(self, turn: int | None) -> bool:
        return turn is not None and turn != self._turn

    def _decide(self, view: haggis.View) -> haggis.Move | int:
        """A bot's move, or its bet, for which it is asked just before its first turn."""
        level = self._seats[view.seat].player.replace("custom", "club")
        bot = self._own_bots.get(view.seat) or haggis.bot(level, self._game.seed)
        first_turn = view.can_bet(view.seat) and all(it.seat != view.seat for it in view.log)
        return (bot.bet(view) if first_turn else 0) or view.move(bot.choose(view))

    def _submit(self, move: haggis.Move, *, warn: bool) -> None:
        self.selected = ""
        self._move(move)

    def _move(self, move: haggis.Move) -> None:
        after = self._game.play(move)
        self._lingering = after.round.is_over
        self.game = after

    def _rewind(self, step: int) -> None:
        self.selected, self.game = "", self._game.with_round(self._game.round.at(step))

    def _begin(
        self, record: haggis.Record, own_bots: Mapping[int, haggis.Bot] | None = None
    ) -> None:
        unchanged = self.game == record.game
        with self.hold_trait_notifications():
            self._seats, self._own_bots = record.seats, own_bots or {}
            self._holder, self._layer, self._paused, self._lingering = None, "", False, False
            self.selected, self.game = "", record.game
        if unchanged:
            self._changed()

    def _changed(self) -> None:
        """The game has moved on, or back, or is another. Subclasses add to this."""
        self._turn += 1
        self._ready = False
        if self.game is None:
            return
        if len(self._seats) != self.game.players:
            self._seats = tuple(terms.seats(["person", *["beginner"] * (self.game.players - 1)]))
            self._holder, self._own_bots = None, {}
        if self._holder != self._foot and len(self._people) > 1:
            self._holder = self._foot if self.open_hands else None
            self.selected = ""
        self.selected -= self.selected - self.view.hand

    @traitlets.observe("game")
    def _game_was_set(self, _change: Any) -> None:
        self._changed()

    @traitlets.validate("selected")
    def _only_held_cards(self, proposal: Any) -> haggis.Hand:
        selected: haggis.Hand = proposal["value"]
        if selected and (absent := selected - self.view.hand):
            raise IllegalMove(f"The hand does not hold {faults.the(absent.mask)}.")
        return selected
