"""A playtest in the lab. The page's timer runs it in slices, so that the page stays alive."""

import time
from collections.abc import Iterator

from markupsafe import Markup

from haggis_core.haggle import Report
from haggis_core.haggle.playtest.pages import page
from haggis_core.haggle.playtest.trial import Trial
from widgets.base import action
from widgets.haggle_lab.editing.workbench import Workbench

_SLICE = 0.25  # seconds


class Playtesting:
    sizes = (6, 12, 20, 30)

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.players, self.done, self.steps = 12, 0, 1
        self._trial: Trial | None = None
        self._work: Iterator[None] = iter(())

    @property
    def report(self) -> Report | None:
        return self._trial.report if self._trial else None

    @property
    def findings(self) -> Markup:
        return Markup(page(self.report.verdict, self.report.sections) if self.report else "")

    @action
    def start(self, value: int | None = None) -> None:
        """``value`` is the number of players. A finished test of the same game is shown again."""
        self._bench.open("playtest")
        rules, self.players = self._bench.draft.good, value if value in self.sizes else self.players
        if not self.report or (self.report.rules, self.report.players) != (rules, self.players):
            self._trial = Trial(rules, self.players, seed=0)
            self._work, self.done, self.steps = iter(self._trial), 0, len(self._trial)

    @action
    def go_on(self, done: int) -> None:
        """``done`` only restarts the page's timer."""
        until = time.monotonic() + _SLICE
        for _ in self._work if self._bench.page == "playtest" else ():
            self.done += 1
            if time.monotonic() > until:
                break
