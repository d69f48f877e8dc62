"""From finished rounds to standings, a cross table and the causes of forfeits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from haggis_core.haggis.bots.arena import interval
from haggis_core.haggis.bots.league.referee import FORFEIT_MARGIN, Forfeit, Played
from haggis_core.text import counted


@dataclass(frozen=True, slots=True)
class Rating:
    """One line of the standings."""

    place: int  # equal margins share one
    name: str
    margin: float  # points a round more than its opponents
    margin_error: float  # the half-width of a 95% confidence interval
    first_out: float  # share of rounds
    forfeits: int


class Meeting(NamedTuple):
    """How one bot did against one other."""

    margin: float
    margin_error: float
    forfeits: int


class Cause(NamedTuple):
    """Forfeits of one kind at one line, and the first of them."""

    example: Forfeit
    rounds: int

    def __str__(self) -> str:
        return f"{counted(self.rounds, 'round')}: {self.example}"


class _Side(NamedTuple):
    """A round as it counts for one of its bots."""

    opponent: str
    deal: int
    margin: int
    first_out: bool
    forfeited: bool


class Ratings:
    """All that is worked out from a league's rounds."""

    def __init__(self, rounds: Sequence[Played]) -> None:
        sides: dict[str, list[_Side]] = defaultdict(list)
        for played in rounds:
            for name, side in _sides(played):
                sides[name].append(side)
        #: Those that finished no round. They say nothing about the others.
        self.absent = {name for name, own in sides.items() if all(s.forfeited for s in own)}
        self.standings = _standings(sides, self.absent)
        self.meetings = {name: _meetings(own) for name, own in sides.items()}
        self.forfeits = tuple(forfeit for played in rounds for forfeit in played.forfeits)
        self.causes = _causes(self.forfeits)

    @property
    def crossed(self) -> list[str]:
        """The bots that a drawn cross table needs, best first."""
        names = [each.name for each in self.standings]
        present = [name for name in names if name not in self.absent]
        return present if len(present) > 1 else names


def _sides(played: Played) -> Iterator[tuple[str, _Side]]:
    first, second, deal = played.fixture
    for seat, (name, opponent) in enumerate([(first, second), (second, first)]):
        if any(forfeit.name == name for forfeit in played.forfeits):
            yield name, _Side(opponent, deal, FORFEIT_MARGIN, False, True)
        else:
            margin = -played.margin if seat else played.margin
            yield name, _Side(opponent, deal, margin, played.first_out == seat, False)


def _over_deals(sides: Iterable[_Side]) -> tuple[float, float]:
    """Rounds with the same cards share their luck, so each deal makes one sample."""
    margins = defaultdict(list)
    for side in sides:
        margins[side.deal].append(side.margin)
    every = [margin for deal in margins.values() for margin in deal]
    # The mean comes from whole numbers, so that equal totals tie exactly.
    return fmean(every), interval([fmean(deal) for deal in margins.values()])[1]


def _standings(sides: dict[str, list[_Side]], absent: set[str]) -> tuple[Rating, ...]:
    lines = {}
    for name, own in sides.items():
        counting = [side for side in own if side.opponent not in absent] or own
        first_out = fmean(side.first_out for side in counting)
        lines[name] = (*_over_deals(counting), first_out, sum(side.forfeited for side in own))
    margins = sorted((line[0] for line in lines.values()), reverse=True)
    ratings = (Rating(margins.index(line[0]) + 1, name, *line) for name, line in lines.items())
    return tuple(sorted(ratings, key=lambda each: (each.place, each.name.casefold(), each.name)))


def _meetings(own: list[_Side]) -> dict[str, Meeting]:
    against = defaultdict(list)
    for side in own:
        against[side.opponent].append(side)
    return {
        opponent: Meeting(*_over_deals(sides), sum(side.forfeited for side in sides))
        for opponent, sides in against.items()
    }


def _causes(forfeits: Iterable[Forfeit]) -> dict[str, list[Cause]]:
    """For each bot that forfeited, the commonest first."""
    firsts: dict[tuple[str, str, str], Forfeit] = {}
    counts = Counter(
        firsts.setdefault((each.name, each.where, each.reason.partition(":")[0]), each)
        for each in forfeits
    )
    causes: dict[str, list[Cause]] = {}
    for example, rounds in counts.most_common():
        causes.setdefault(example.name, []).append(Cause(example, rounds))
    return causes
