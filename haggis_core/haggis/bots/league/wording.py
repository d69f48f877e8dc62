"""A league in sentences, and as plain text."""

import unicodedata
from collections.abc import Iterator, Sequence
from math import isfinite

from haggis_core.haggis.bots.league.ratings import Ratings
from haggis_core.haggis.bots.league.referee import FORFEIT_MARGIN, STAND_IN, Schedule
from haggis_core.text import counted, listing, shortened, signed, tidy

MARGIN = (
    "A margin is the points a round that a bot scores above its opponents, "
    "± a 95% confidence interval."
)
FORFEIT = (
    f"A forfeit scores {signed(FORFEIT_MARGIN)}, the worst that a round can go. The {STAND_IN.name}"
    " bot then finishes the round, and the opponent scores only what it earns."
)
COLUMNS = ("Place", "Bot", "Margin", "±", "First out", "Forfeits")
_MOST_COLUMNS = 12  # of a cross table that fits a terminal


def heading(schedule: Schedule, rounds: int) -> str:
    bots, deals = counted(len(schedule.names), "bot"), counted(schedule.deals, "deal")
    return f"{bots}, {deals} a pair from both seats, {rounds:,} rounds, seed {schedule.seed}"


def absences(ratings: Ratings) -> list[str]:
    if not ratings.absent or len(ratings.standings) - len(ratings.absent) < 2:
        return []
    names = listing(sorted(map(tidy, ratings.absent)))
    return [f"Left out of the others' margins, having finished no round: {names}."]


def points(margin: float) -> str:
    """``+12.5``, ``−3.0`` or ``0.0``."""
    return f"{margin:+.1f}".replace("-", "−") if round(margin, 1) else "0.0"


def error(half_width: float) -> str:
    return f"{half_width:.1f}" if isfinite(half_width) else "∞"


def rows(ratings: Ratings) -> Iterator[tuple[str, ...]]:
    """The standings, under `COLUMNS`."""
    for each in ratings.standings:
        margin = points(each.margin), error(each.margin_error)
        rest = f"{each.first_out:.0%}", f"{each.forfeits:,}"
        yield str(each.place), shortened(each.name), *margin, *rest


def reasons(ratings: Ratings, most: int) -> Iterator[tuple[str, list[str]]]:
    """Each bot that forfeited, with its commonest causes."""
    for each in ratings.standings:
        if causes := ratings.causes.get(each.name):
            lines = [tidy(str(cause)) for cause in causes[:most]]
            if rest := sum(cause.rounds for cause in causes[most:]):
                lines.append(f"{counted(rest, 'round')} for other reasons.")
            yield tidy(each.name), lines


def text(title: str, ratings: Ratings, notes: Sequence[str]) -> str:
    parts = [title, _aligned([COLUMNS, *rows(ratings)]), MARGIN]
    if len(ratings.crossed) <= _MOST_COLUMNS:
        parts.append(f"Each row's margin against each column:\n{_cross_table(ratings)}")
    if ratings.forfeits:
        parts.append(FORFEIT)
        parts += ["\n  ".join([name, *lines]) for name, lines in reasons(ratings, most=3)]
    return "\n\n".join([*parts, *notes]).replace("−", "-")  # which any terminal can show


def _cross_table(ratings: Ratings) -> str:
    names = ratings.crossed
    lines = [["", "", *(str(number) for number in range(1, len(names) + 1))]]
    for number, name in enumerate(names, start=1):
        met = ratings.meetings[name]
        cells = (signed(round(met[other].margin)) if other in met else "." for other in names)
        lines.append([str(number), shortened(name, 20), *cells])
    return _aligned(lines)


def _aligned(lines: Sequence[Sequence[str]]) -> str:
    """Columns of numbers, but for the second, which holds names."""
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def padded(cell: str, column: int) -> str:
        space = " " * (widths[column] - _width(cell))
        return cell + space if column == 1 else space + cell

    return "\n".join("  ".join(map(padded, line, range(len(line)))) for line in lines)


def _width(cell: str) -> int:
    spacing = (letter for letter in cell if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in spacing)
