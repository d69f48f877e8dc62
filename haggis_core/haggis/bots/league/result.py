"""A finished league."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from math import nan
from typing import Any

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggis import display
from haggis_core.haggis.bots.league import chart, tables, wording
from haggis_core.haggis.bots.league.ratings import Rating, Ratings
from haggis_core.haggis.bots.league.referee import Fixture, Forfeit, Played, Schedule
from haggis_core.haggis.game import Game
from haggis_core.haggis.notation import as_given
from haggis_core.haggis.record import MAX_NAME, Record
from haggis_core.names import clean_name
from haggis_core.text import listing, shortened, tidy

_FORFEITED = " (forfeit)"


class League:
    """The standings, and every round that led to them. `league` makes one.

    >>> from haggis_core.haggis import league
    >>> result = league({"Ann": "club", "Bo": lambda view: "pass"}, deals=2, progress=False)
    >>> result["Bo"].place, result.record("Ann", "Bo", deal=2).game.round.is_over
    (2, True)
    """

    def __init__(
        self, schedule: Schedule, rounds: Sequence[Played], notes: Sequence[str] = ()
    ) -> None:
        self._schedule, self._ratings = schedule, Ratings(rounds)
        self._rounds = {played.fixture: played for played in rounds}
        self._notes = (*notes, *wording.absences(self._ratings))

    @property
    def standings(self) -> tuple[Rating, ...]:
        """Best first."""
        return self._ratings.standings

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """Every one, in the order of play."""
        return self._ratings.forfeits

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence for each thing that was left out or renamed."""
        return self._notes

    @property
    def deals(self) -> int:
        """How many each pair played, from both seats."""
        return self._schedule.deals

    @property
    def seed(self) -> int:
        """It decides the deals, and what the bots draw from `random`."""
        return self._schedule.seed

    @property
    def rounds(self) -> int:
        """How many were played in all."""
        return len(self._rounds)

    def __getitem__(self, key: int | str) -> Rating:
        """A standing, by index or by name. Raises `Refusal` for an unknown name."""
        if isinstance(key, str):
            self._check_name(key)
            return next(each for each in self.standings if each.name == key)
        return self.standings[key]

    def __iter__(self) -> Iterator[Rating]:
        return iter(self.standings)

    def __len__(self) -> int:
        return len(self.standings)

    def reasons(self, name: str) -> list[str]:
        """Why a bot forfeited: a line for each cause, commonest first. Raises as indexing does."""
        self._check_name(name)
        return [str(cause) for cause in self._ratings.causes.get(name, ())]

    def to_frame(self) -> display.DataFrame:
        """One row for each bot, best first."""
        return display.frame([field.name for field in fields(Rating)], map(astuple, self))

    def cross_table(self) -> display.DataFrame:
        """The margin of each row's bot against each column's."""
        names, met = [each.name for each in self], self._ratings.meetings
        rows = ([nan if a == b else met[a][b].margin for b in names] for a in names)
        return display.frame(names, rows).set_axis(names)

    def figure(self) -> dict[str, Any]:
        """The margins and their intervals, as a plain plotly figure for `widgets.Chart`."""
        return chart.figure(self._ratings)

    def record(self, first: str, second: str, deal: int = 1) -> Record:
        """The round of a deal in which ``first`` led. Raises `Refusal` if there was none."""
        self._check_name(first)
        self._check_name(second)
        if first == second:
            raise Refusal("A bot does not play itself; name two different bots.")
        if type(deal) is not int or not 1 <= deal <= self.deals:
            raise Refusal(f"This league has deals 1 to {self.deals}, not {as_given(deal)}.")
        played = self._rounds[Fixture(first, second, deal)]
        game = Game(2, seed=self.seed).with_round(self._schedule.replay(played))
        forfeited = {forfeit.name for forfeit in played.forfeits}
        names = (_seat_name(name, name in forfeited) for name in (first, second))
        return Record(game, [(name, "custom") for name in names])

    def report(self) -> str:
        """A whole HTML page that needs no other file."""
        return tables.page(self._html(most_causes=10))

    def _check_name(self, name: str) -> None:
        if name not in self._schedule.names:
            names = listing(self._schedule.names, most=8)
            raise Refusal(f"This league has no bot {as_given(name)}; it has {names}.")

    def _html(self, most_causes: int) -> str:
        heading = wording.heading(self._schedule, self.rounds)
        return tables.panel(heading, self._ratings, self.notes, most_causes)

    def __repr__(self) -> str:
        return wording.text(wording.heading(self._schedule, self.rounds), self._ratings, self.notes)

    def _repr_html_(self) -> str:
        return self._html(most_causes=3)


def _seat_name(name: str, forfeited: bool) -> str:
    mark = _FORFEITED if forfeited else ""
    try:
        return clean_name(shortened(tidy(name), MAX_NAME - len(mark))) + mark
    except NotationError:  # it is drawn as nothing
        return f"Bot{mark}"
