"""One level on the screen: the attempt, and what the learner has picked but not yet played."""

from collections.abc import Mapping

from haggis_core import haggis, learn
from haggis_core.learn import scene
from haggis_core.learn.kinds.rounds import Duel
from widgets.felt import toggled

_HOW_TO = {
    "hand": "Tap cards to pick them, then press Play.",
    "number": "Type a number, then press Check.",
    "options": "Tap an answer.",
    "order": "Tap them in order, then press Check.",
    "build": "Choose with + and −, then hand in.",
}


class Board:
    """Mutable, unlike the attempt that it holds."""

    def __init__(self, level: learn.Level) -> None:
        self.level = level
        self.attempt = level.start()
        self.selected = haggis.Hand()
        self.refused = haggis.Hand()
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
    def stuck(self) -> bool:
        """Whether the only way on is back."""
        level, state = self.level, self.attempt.state
        over = isinstance(level, Duel) and state.is_over
        return not self.attempt.solved and (
            over or (isinstance(level, learn.Split) and level.stuck(state))
        )

    def toggle(self, card: str) -> None:
        if card in self.hand:
            self.selected = toggled(self.selected, card)

    def place(self, key: str) -> None:
        """Give an option the next place in the order, or take its place away."""
        if key in self.placed:
            self.placed = tuple(each for each in self.placed if each != key)
        elif isinstance(self.level, learn.Order) and key in (o.key for o in self.level.options):
            self.placed += (key,)

    def act(self, action: str) -> None:
        before, self.attempt = self.attempt, self.attempt.act(action)
        failed = self.attempt.mistakes > before.mistakes and self.attempt.state == before.state
        self.refused = self.selected if failed and action != "pass" else haggis.Hand()
        self.selected = haggis.Hand()
        self.placed = self.attempt.state if self.attempt.solved and self.form == "order" else ()

    def context(self) -> Mapping[str, object]:
        attempt, level = self.attempt, self.level
        told = attempt.asked > 0 and attempt.asked >= len(attempt.hint().steps)
        return {
            "board": self,
            "level": level,
            "attempt": attempt,
            "state": attempt.state,
            "scene": level.scene,
            "told": told,
            "marked": attempt.hint().cards if told else (),
            "idle": level.guidance(attempt.state)
            if isinstance(level, Duel)
            else _HOW_TO[self.form],
            "can_go_back": isinstance(level, Duel | learn.Split)
            and attempt.state != level.start().state,
            "hidden": isinstance(level, learn.Guided),
            "names": scene.NAMES,
        }
