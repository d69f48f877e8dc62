"""How much worse one play is than another, and how sure that is."""

from collections import defaultdict
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from haggis_core.haggis.bots.master.position import Position, holders
from haggis_core.haggis.bots.master.search import PLAIN_EVERY, Search
from haggis_core.haggis.bots.master.stakes import Worth, mean
from haggis_core.haggis.cards import Move
from haggis_core.haggis.public import Event
from haggis_core.haggis.round import Round, supposing

DEALS, FEWEST = 192, 36
EFFORT = 6000  # answers of the networks
BATCHES = 3  # of so many deals and so much effort, at most
SLIGHT = 3.0  # points; a smaller loss is not worth a word
SURE = 4.0  # standard errors that a loss must reach before the coach states it
PRECISE = 8.0  # and from which its size is known well enough
# More deals do not remove the critic's own errors, so an estimate is never surer than this.
# An exact ending has none, but a few deals that happen to agree are still only a few.
LEAST_ERROR = 1.25
LINE = 12  # the most moves of the better line that are shown


class Comparison(NamedTuple):
    made: Worth
    best: Worth
    error: float  # the standard error of ``gap``
    typical: Position  # of the deals that were played against strong rivals

    @property
    def gap(self) -> float:
        return self.best.score - self.made.score


class _Trials:
    """Two plays, and what each was worth in the deals so far."""

    def __init__(self, search: Search, made: int, best: int) -> None:
        self._search, self._plays = search, (made, best)
        self._deals: list[Position] = []
        self._made: list[Worth] = []
        self._best: list[Worth] = []
        self._gaps: list[float] = []

    def run(self, deals: list[Position], effort: int) -> None:
        """Play on these deals too, until the gap is plain or the effort is spent."""
        search, budget = self._search, self._search.mind.work + effort * EFFORT
        for deal in deals:
            self._deals.append(deal)
            count = len(self._deals)
            self._best.append(search.worth(deal, self._plays[1], count))
            self._made.append(search.worth(deal, self._plays[0], count))
            self._gaps.append(self._best[-1].score - self._made[-1].score)
            if count % (6 * effort) == 0:
                gap, error = fmean(self._gaps), _error(self._deals, self._gaps)
                plain = gap + 2 * error < SLIGHT or gap > PRECISE * error
                if search.mind.work > budget or (plain and count >= effort * FEWEST):
                    return

    def is_rough(self) -> bool:
        """Whether the loss is sure enough to be stated, while its size is not."""
        gap, error = fmean(self._gaps), _error(self._deals, self._gaps)
        return max(SLIGHT, SURE * error) <= gap <= PRECISE * error

    def comparison(self) -> Comparison:
        gaps, best = self._gaps, self._best
        gap, usual = fmean(gaps), mean(best)
        oddness = [abs(gaps[n] - gap) + abs(best[n].score - usual.score) for n in range(len(gaps))]
        typical = min(range(len(gaps)), key=lambda n: ((n + 1) % PLAIN_EVERY == 0, oddness[n]))
        least = 12 / len(gaps) if self._search.exact else LEAST_ERROR
        error = max(_error(self._deals, gaps), least)
        return Comparison(_summary(self._made), _summary(best), error, self._deals[typical])


def compare(search: Search, made: int, best: int, effort: int = 1) -> Comparison:
    """Play both on the same likely deals, and on further ones while a sure loss is rough."""
    trials = _Trials(search, made, best)
    for _ in range(BATCHES):
        trials.run(search.deals(effort * (FEWEST if made == best else DEALS)), effort)
        if not trials.is_rough():
            break
    return trials.comparison()


def _summary(worths: list[Worth]) -> Worth:
    """The chance of going out first is against equal players, as in the advice on a bet."""
    equal = [it.first_out for number, it in enumerate(worths, start=1) if number % PLAIN_EVERY]
    return mean(worths)._replace(first_out=fmean(equal))


def _error(deals: list[Position], gaps: list[float]) -> float:
    """A likely deal is drawn several times, and its copies count as one observation."""
    gap, by_draw = fmean(gaps), defaultdict[int, float](float)
    for deal, each in zip(deals, gaps, strict=True):
        by_draw[id(deal)] += each - gap
    return sqrt(sum(total**2 for total in by_draw.values())) / (len(gaps) - 1)


def better_line(search: Search, deal: Position, best: int) -> tuple[Round, tuple[Event, ...]]:
    """The round if the hidden cards are this deal's, and how it goes on from the better play.

    The line runs to the end of the round if that is near, and otherwise to the end of a trick.
    """
    guess = now = supposing(search.view, deal.hands, deal.haggis)
    stops = []
    for play, position in search.line(deal, best):
        taker, now = position.pile.taker, now.play(Move(play))
        if now.must_give:
            gifts = now.legal_moves()
            now = now.play(Move(~taker) if Move(~taker) in gifts else gifts[0])
        length = len(now.log) - len(guess.log)
        if holders(position.hands) == 1:
            stops = [length]
        elif length >= 4 and not now.trick:
            stops.append(length)
        if length >= LINE:
            break
    return guess, now.log[len(guess.log) :][: min(stops, default=LINE)]
