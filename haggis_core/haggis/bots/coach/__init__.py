"""Hints, bet advice and reviews, judged only on what a seat could know."""

from collections.abc import Sequence
from dataclasses import dataclass

from haggis_core.errors import Refusal
from haggis_core.haggis import words
from haggis_core.haggis.bots.coach import betting, judging, reasons
from haggis_core.haggis.bots.coach.debrief import Debrief, debrief
from haggis_core.haggis.bots.coach.facts import Facts, likely_deals
from haggis_core.haggis.bots.coach.opinions import BetAdvice, Hint, Judgement
from haggis_core.haggis.bots.coach.review import Review
from haggis_core.haggis.bots.master.bot import Master
from haggis_core.haggis.bots.planner import Plan, plan
from haggis_core.haggis.cards import PlayLike
from haggis_core.haggis.game import Game
from haggis_core.haggis.round import Round, View

__all__ = ["BetAdvice", "Coach", "Debrief", "Hint", "Judgement", "Review"]


@dataclass(frozen=True, slots=True)
class Coach:
    """The master's search, put into words. The same seed and view give the same advice.

    With ``names``, one for each seat, it calls the other players by them.

    >>> position = Round.from_hands(["2r 7r 8r 9r", "6b"])
    >>> Coach().hint(position.view(0)).move
    <Move 7r 8r 9r = seq:1x3:9>
    """

    seed: int = 0
    names: Sequence[str] = ()

    def hint(self, view: View) -> Hint:
        """The master's move, and why. Raises `IllegalMove` when it is not this seat's turn."""
        move = Master(self.seed).choose(view)
        facts = Facts(view, self._names(view.players), likely_deals(view, self.seed))
        first = (move.combination,) if move.combination else ()
        split = Plan((*first, *plan(view.hand - move.cards).plays))
        told = words.sentence(reasons.action(facts, move))
        return Hint(move, f"{told} {reasons.why(facts, move)}", split)

    def bet_advice(self, view: View) -> BetAdvice:
        """The chance of going out first, and what to bet on it."""
        return betting.advice(view, self.seed)

    def judge(self, view: View, move: PlayLike) -> Judgement:
        """Compare a move with the hint. Raises as `View.move` does."""
        return judging.judge(view, view.move(move), self.seed, self._names(view.players))

    def warning(self, view: View, move: PlayLike) -> Judgement | None:
        """The judgement of a move, if it is a blunder. Raises as `View.move` does."""
        if len(view.legal_moves()) == 1:
            view.move(move)
            return None
        judgement = self.judge(view, move)
        return judgement if judgement.grade == "blunder" else None

    def review(self, position: Round, seat: int) -> Review:
        """A seat's decisions, each judged on what it saw then. Raises `Refusal` for a bad seat."""
        return Review(self.judge, position, seat)

    def debrief(self, game: Game, seat: int) -> Debrief:
        """A seat's turning points in the finished rounds, and one habit to work on.

        Raises `Refusal` for a bad seat.
        """
        game.rules.checked_seat(seat)
        reviews = [self.review(played, seat) for played in game.rounds if played.is_over]
        return debrief(reviews, self.seed, self._names(game.players))

    def _names(self, players: int) -> Sequence[str]:
        if self.names and len(self.names) != players:
            raise Refusal(f"The coach needs a name for each of the {players} seats, or none.")
        return self.names
