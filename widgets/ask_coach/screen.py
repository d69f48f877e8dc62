"""“What should I have played?”, from a hand and the moves so far."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import traitlets

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis import bits
from haggis_core.haggis.bots.coach import Hint, Judgement
from haggis_core.haggis.cards import Cards, PlayLike, playable
from haggis_core.haggis.history import history_lines, move_text
from haggis_core.haggis.rules import TableRules
from haggis_core.text import whole_number
from widgets.base import SameAs, Screen, action, result
from widgets.base.priority import at_low_priority
from widgets.felt.traits import HandTrait, toggled
from widgets.play import narration

_MOST_TEXT = 5000
_EXAMPLE = {
    "hand": "2b 4r 6r 7r 7g 7b 8o 9o 9b 10g J Q K",
    "plays": "2r 2o; 8r 8g; pass; 3g; 5r; 6o; 10r; pass",
}
_PLACEHOLDERS = {
    "hand": "3g 4r 5r 6r 7g 7b 8o 9o 9b 10r 10g 10b J Q K",
    "plays": "2r 2o\n8r 8g\npass",
}


class Told(NamedTuple):
    """The arguments of `View.from_table`."""

    hand: haggis.Hand
    plays: str
    players: int
    seat: int
    leader: int
    cards: int
    tournament: bool


class MovesTrait(traitlets.TraitType[str, str | Iterable[PlayLike]]):
    """Text with one move on each line. It also takes a list."""

    default_value = ""

    def validate(self, obj: Any, value: str | Iterable[PlayLike]) -> str:
        if isinstance(value, str) and len(value) > _MOST_TEXT:
            raise Refusal(f"The moves of a round take at most {_MOST_TEXT:,} characters.")
        return "\n".join(map(move_text, history_lines(value)))


class AskCoach(Screen):
    """The coach's view of each of your decisions at a real table, and of the move that is due.

    The arguments are those of `View.from_table`, and are traits. A history that cannot have
    happened raises nothing: the screen and ``problem`` say why.

    >>> ask = AskCoach("7r 8r 9r 2g J Q K", ["3b", "5g"], cards=8)
    >>> ask.view.check(ask.hint.move).ok
    True
    >>> ask.plays = ["3b", "7r"]
    >>> ask.problem
    'Move 2, “7r”: You still hold the red 7.'
    """

    template = "ask_coach/ask.html"
    styles = ("felt/felt.css", "ask_coach/ask.css")
    route = "coach"

    hand = HandTrait(help="What you hold now.")
    plays = MovesTrait(help="Every move so far.")
    players = traitlets.Enum((2, 3), 2)
    seat = traitlets.Enum((0, 1, 2), 0)
    leader = traitlets.Enum((0, 1, 2), 0)
    cards = traitlets.Int(bits.HAND_SIZE, help="How many each player was dealt.")
    tournament = traitlets.Bool()
    value = SameAs("view")

    def __init__(
        self,
        hand: Cards = "",
        plays: str | Iterable[PlayLike] = "",
        *,
        routed: bool = False,
        **keywords: Any,
    ) -> None:
        super().__init__(routed=routed, **keywords)
        self._routed = routed
        self._chosen: tuple[Told, int] | None = None  # a step to go back to, in that history
        self._picked = haggis.Hand()
        self._tried: tuple[haggis.View, haggis.Move] | None = None
        self._scrolls = 0
        self._typed_over: Told | None = None  # what still stands after a form that was refused
        self.hand, self.plays = hand, plays
        self.refresh()

    @result
    def view(self) -> haggis.View | None:
        """The position on show, which is an earlier one after going back to a decision."""
        whole, _ = _replayed(self._told_so_far())
        return whole.at(self._step(whole)).view(self.seat) if whole else None

    @result
    def problem(self) -> str:
        """Why the hand and the moves cannot have happened; empty if they can."""
        return _replayed(self._told_so_far())[1]

    @result
    def hint(self) -> Hint | None:
        """The coach's move in the position on show, if it is your turn."""
        view = self.view
        return _hint(view) if view and view.legal_moves() else None

    @result
    def judgement(self) -> Judgement | None:
        """Of the move that you asked about, or else of the one that you made here."""
        whole, view = _replayed(self._told_so_far())[0], self.view
        if whole is None or view is None:
            return None
        if self._tried and self._tried[0] == view:
            return _judged(*self._tried)
        made = whole.log[len(view.log) :]
        return _judged(view, made[0].move) if made else None

    def context(self) -> Mapping[str, object]:
        whole, view = _replayed(self._told_so_far())[0], self.view
        picked = self._picked if view and self._picked in view.hand else haggis.Hand()
        return {
            "ask": self,
            "problem": "" if self._typed_over == self._told_so_far() else self.problem,
            "routed": self._routed,
            "names": _names(self.players, self.seat),
            "narration": narration,
            "example": _PLACEHOLDERS,
            "deck": haggis.Hand.deck(self.players) + "J Q K",
            "log": whole.log if whole else (),
            "due": bool(whole and whole.view(self.seat).legal_moves()),
            "view": view,
            "picked": picked,
            "verdict": view.check(picked) if view and picked else None,
            "tried": bool(self._tried and self._tried[0] == view),
            "scrolls": self._scrolls,
        }

    def address(self) -> Mapping[str, str]:
        told = self._told_so_far()._replace(plays=self.plays.replace("\n", ";"))
        blank = Told(haggis.Hand(), "", 2, 0, 0, bits.HAND_SIZE, tournament=False)
        changed = zip(Told._fields, told, blank, strict=True)
        link = {name: "1" if it is True else str(it) for name, it, usual in changed if it != usual}
        if self._chosen and self._chosen[0] == self._told_so_far():
            link["step"] = str(self._chosen[1])
        return link

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if params and params != self.address():
            self._follow(params)

    @action
    def _tell(
        self, hand: str, plays: str, players: int, leader: int, cards: int, tournament: bool
    ) -> None:
        """``leader`` counts from your seat. With two players, left and right are the same."""
        self._typed_over = self._told_so_far()
        if not (hand + plays).strip():
            raise Refusal("Type your hand, or pick it from the deck. The grey text is an example.")
        steps = min(leader, TableRules(players).players - 1)
        first = (self.seat + steps) % players
        self._lay_out(Told(playable(hand), plays, players, self.seat, first, cards, tournament))
        self._scrolls += 1

    @action
    def _show_example(self) -> None:
        self._follow(_EXAMPLE)
        self._scrolls += 1

    @action
    def _hold(self, card: str) -> None:
        self.hand = toggled(self.hand, card)

    @action
    def _go_to(self, step: int) -> None:
        self._chosen, self._picked, self._tried = (self._told_so_far(), step), haggis.Hand(), None
        self._scrolls += 1

    @action
    def _pick(self, card: str) -> None:
        self._picked = toggled(self._picked, card)

    @action
    def _try(self, move: str = "") -> None:
        if view := self.view:
            self._tried, self._picked = (view, view.move(move or self._picked)), haggis.Hand()

    def _follow(self, params: Mapping[str, str]) -> None:
        usual = {"players": 2, "seat": 0, "leader": 0, "cards": bits.HAND_SIZE}
        numbers = (whole_number(params.get(name, str(it)), name) for name, it in usual.items())
        players, seat, leader, cards = numbers
        hand, plays = playable(params.get("hand", "")), params.get("plays", "")
        step = whole_number(params["step"], "step") if "step" in params else None
        self._lay_out(Told(hand, plays, players, seat, leader, cards, "tournament" in params))
        self._chosen = None if step is None else (self._told_so_far(), step)

    def _lay_out(self, told: Told) -> None:
        rules = TableRules(told.players)
        seat, leader = rules.checked_seat(told.seat), rules.checked_seat(told.leader)
        self.plays, self.hand, self.players = told.plays, told.hand, told.players
        self.seat, self.leader = seat, leader
        self.cards, self.tournament = told.cards, told.tournament
        self._picked, self._typed_over = haggis.Hand(), None

    def _told_so_far(self) -> Told:
        return Told(*(getattr(self, name) for name in Told._fields))

    def _step(self, whole: haggis.Round) -> int:
        """The decision that was chosen; or the present, if it is your turn; or your last move."""
        steps = [n for n, it in enumerate(whole.log) if it.seat == self.seat and it.move]
        if whole.view(self.seat).legal_moves() or not steps:
            steps.append(len(whole.log))
        if self._chosen and self._chosen[0] == self._told_so_far() and self._chosen[1] in steps:
            return self._chosen[1]
        return steps[-1]


@lru_cache(maxsize=4)
def _replayed(told: Told) -> tuple[haggis.Round | None, str]:
    """A round with this history, or why there is none. Only the seat's own views are shown."""
    if not told.hand and not told.plays:
        return None, ""
    try:
        return haggis.View.from_table(*told).sample(), ""
    except Refusal as refusal:
        return None, str(refusal)


@lru_cache(maxsize=32)
def _hint(view: haggis.View) -> Hint:
    return at_low_priority(lambda: haggis.Coach().hint(view))


@lru_cache(maxsize=32)
def _judged(view: haggis.View, move: haggis.Move) -> Judgement:
    return at_low_priority(lambda: haggis.Coach().judge(view, move))


def _names(players: int, own: int) -> list[str]:
    clockwise = ("You", "Opponent") if players == 2 else ("You", "Left player", "Right player")
    return [clockwise[(seat - own) % players] for seat in range(players)]
