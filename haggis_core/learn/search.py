"""Whether a goal can still be met against every defence, and the moves that decide it."""

from functools import lru_cache

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.public import BETS, Event
from haggis_core.learn import goals
from haggis_core.learn.predicate import Goal

MAX_POSITIONS = 60_000
# A hint asks about one position several times over.
_solve = lru_cache(maxsize=4)(haggis.solve)


class Search:
    """Seat 0 plays for the goal with all hands open, and every other seat plays against it."""

    def __init__(self, goal: Goal, betting: bool) -> None:
        self._goal, self._betting = goal, betting
        self._known: dict[object, bool] = {}

    def reachable(self, round_: haggis.Round) -> bool:
        """Whether seat 0 can force the goal from here. Raises `Refusal` if too big to tell."""
        if round_.is_over:
            return self._goal.test(round_)
        if self._is_race(round_):
            return _solve(round_).winner == 0
        key = _position_key(round_)
        if key not in self._known:
            if len(self._known) >= MAX_POSITIONS:
                self._known.clear()
                raise Refusal(f"Use fewer cards: it has over {MAX_POSITIONS:,} positions.")
            results = (self.reachable(round_.apply(event)) for event in self._options(round_))
            self._known[key] = all(results) if round_.to_act else any(results)
        return self._known[key]

    def best(self, round_: haggis.Round) -> Event:
        """A move that keeps the goal for seat 0; for the others, one that spoils it if they can."""
        seat = round_.to_act
        if self._is_race(round_):
            return Event(seat, _solve(round_).best)
        options = self._options(round_)
        wanted = (event for event in options if self.reachable(round_.apply(event)) == (seat == 0))
        return next(wanted, options[0])

    def _is_race(self, round_: haggis.Round) -> bool:
        return self._goal is goals.out_first and round_.players == 2

    def _options(self, round_: haggis.Round) -> list[Event]:
        """Natural moves first. Only a shape's highest reading, since a screen offers no other."""
        seat = round_.to_act
        if round_.must_give:
            return [Event(seat, move) for move in round_.legal_moves()]
        hand = round_.hands[seat]
        plays = sorted(
            hand.plays(round_.table),
            key=lambda play: (play.cards != hand, len(play.cards.wilds), -len(play.cards)),
        )
        events = [Event(seat, haggis.Move(play.raw)) for play in plays]
        if round_.table:
            events.append(Event(seat, round_.legal_moves()[-1]))
        if self._betting and seat == 0 and round_.can_bet(0):
            events += [Event(0, None, amount) for amount in BETS]
        return events


def _position_key(round_: haggis.Round) -> object:
    """All that the rest of the round, and its score, depend on."""
    trick = (round_.trick[-2:], round_.trick_points, round_.passes, round_.must_give)
    return round_.hands, round_.to_act, trick, round_.captured, round_.exits, round_.bets
