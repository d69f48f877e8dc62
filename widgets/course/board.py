"""One level on the screen: the attempt, and what the learner has picked but not yet played."""

from collections.abc import Callable, Iterator, Mapping

from haggis_core import haggis, learn
from haggis_core.errors import Refusal
from haggis_core.learn import scene
from haggis_core.learn.kinds.rounds import Duel
from widgets.base import action
from widgets.felt.traits import toggled


class Board:
    """The level in play. An answer carries its ``turn``, so that a double click answers once."""

    def __init__(
        self,
        attempt: learn.Attempt,
        turns: Iterator[int],
        record: Callable[[learn.Attempt, learn.Attempt], learn.Attempt],
    ) -> None:
        self.attempt, self._turns, self._record = attempt, turns, record
        self.level = attempt.level
        self.turn = self.first_turn = next(turns)
        self.on_show = True
        self.order = "rank"
        self.selected = haggis.Hand()
        self.placed: tuple[str, ...] = ()

    @property
    def form(self) -> str:
        """Which controls the level needs; also the name of its template."""
        level = self.level
        if isinstance(level, Duel):
            return "round"
        if isinstance(level, learn.Build):
            return "build"
        if isinstance(level, learn.Order):
            return "order"
        if isinstance(level, learn.Predict | learn.PickAll):
            return "options" if level.options else "number"
        return "hand"

    @property
    def hand(self) -> haggis.Hand:
        """The Haggis cards that the learner can pick from."""
        level, state = self.level, self.attempt.state
        if isinstance(level, Duel):
            return haggis.Hand(state.hands[0])
        if isinstance(level, learn.Split):
            return level.left(state)
        if isinstance(level, learn.Play | learn.FindAll):
            gone = state.cards if isinstance(state, haggis.Move) else ""
            return haggis.Hand(level.hand) - gone
        return haggis.Hand()

    @property
    def table(self) -> haggis.Combination | None:
        """The play to beat."""
        if isinstance(self.level, learn.Play | learn.FindAll):
            return self.level.position.table
        round_ = self.attempt.state
        return round_.table if isinstance(round_, haggis.Round) else None

    @property
    def readings(self) -> tuple[haggis.Combination, ...]:
        """The readings of the selection, if the learner has to choose among several."""
        if not self.selected or not isinstance(self.level, learn.Play | Duel):
            return ()
        offered = haggis.offered(self.selected, self.table)
        return offered if len(offered) > 1 else ()

    @property
    def refused(self) -> haggis.Hand:
        """The cards of a last move that was wrong, if they are still in the hand."""
        feedback = self.attempt.feedback
        if feedback is None or feedback.ok:
            return haggis.Hand()
        try:
            cards = haggis.Hand(self.attempt.moves[-1].partition("=")[0])
        except Refusal:  # a pass, a bet, a number or an option
            return haggis.Hand()
        return haggis.Hand() if cards - self.hand else cards

    @property
    def stuck(self) -> bool:
        """Whether the only way on is back."""
        level, state = self.level, self.attempt.state
        over = isinstance(level, Duel) and state.is_over
        return not self.attempt.solved and (
            over or (isinstance(level, learn.Split) and level.stuck(state))
        )

    @property
    def picked(self) -> str:
        """The cards or options that are picked but not yet played, for an address."""
        return ",".join(self.placed or map(str, self.selected))

    def pick_again(self, picked: str) -> None:
        """Pick what `picked` gave. Whatever is no longer there is left out."""
        held = set(map(str, self.hand))
        for key in dict.fromkeys(picked.split(",")):
            if key in held:
                self.toggle(key)
            else:
                self.place(key)

    @action
    def toggle(self, card: str) -> None:
        if self._accepts() and card in self.hand:
            self.selected = toggled(self.selected, card)

    @action
    def sort(self, order: str) -> None:
        self.order = "suit" if order == "suit" else "rank"

    @action
    def place(self, key: str) -> None:
        """Give an option the next place in the order, or take its place away."""
        if self._accepts() and isinstance(self.level, learn.Order):
            if key in self.placed:
                self.placed = tuple(each for each in self.placed if each != key)
            elif key in (option.key for option in self.level.options):
                self.placed += (key,)

    @action
    def adjust(self, change: str) -> None:
        """Add a card to a Haggle hand, or remove one."""
        if self._accepts() and self.form == "build" and change.startswith(("add ", "remove ")):
            after = self.attempt.act(change)
            if after.feedback is None:
                self._move_on(after)

    @action
    def choose(self, key: str, first_turn: int) -> None:
        """Answer with an option. Each counts once, and need not wait for the last one's reply."""
        if first_turn == self.first_turn and key not in self.attempt.moves:
            self.answer(key, self.turn)

    @action
    def submit(self, turn: int) -> None:
        """Play what has been picked, put in order or built."""
        if not self._accepts(turn):
            return
        if self.form == "build":
            self.answer(str(self.attempt.state), turn)
        elif self.form == "order":
            if not self.placed:
                raise Refusal("Tap them in order first.")
            self.answer(", ".join(self.placed), turn)
        elif not self.selected:
            raise Refusal("Tap the cards that you want to play first.")
        elif not self.readings:
            self.answer(str(self.selected), turn)

    @action
    def answer(self, move: str, turn: int) -> None:
        if not self._accepts(turn):
            return
        self._move_on(self.attempt.act(move))
        self.selected, self.placed, self.turn = haggis.Hand(), (), next(self._turns)

    @action
    def hint(self) -> None:
        if self._accepts():
            self._move_on(self.attempt.ask())

    def _move_on(self, after: learn.Attempt) -> None:
        self.attempt = self._record(self.attempt, after)

    def _accepts(self, turn: int | None = None) -> bool:
        """Whether the level is in play, and a click was not meant for an earlier moment."""
        return self.on_show and not self.attempt.solved and turn in (None, self.turn)

    def context(self) -> Mapping[str, object]:
        attempt, level = self.attempt, self.level
        told = attempt.asked > 0 and attempt.asked >= len(attempt.hint().steps)
        return {
            "still": attempt.solved or not self.on_show,
            "told": told,
            "marked": attempt.hint().cards if told else (),
            "can_go_back": isinstance(level, Duel | learn.Split)
            and attempt.state != level.start().state,
            "hidden": isinstance(level, learn.Guided),
            "race": isinstance(level, learn.PlayOut) and level.goal is learn.goals.out_first,
            "names": scene.NAMES,
            "whole": not isinstance(level, learn.Numeric),
            # Only a Haggle answer can be negative, and a phone's number pad has no minus key.
            "signed": bool(level.scene.rules or any(it.colours for it in level.scene.shown)),
        }
