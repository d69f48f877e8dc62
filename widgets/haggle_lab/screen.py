"""The Haggle lab as one screen: its traits, and what it explains about the hand."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

import traitlets

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import RuleSet, Score
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.scoring.analysis import Rivals
from haggis_core.haggle.scoring.results import total_words
from widgets.base import Panels, action
from widgets.haggle_lab import state, view
from widgets.haggle_lab.editing import shelf
from widgets.haggle_lab.editing.card_editor import CardEditor
from widgets.haggle_lab.editing.goods_editor import GoodsEditor
from widgets.haggle_lab.editing.playtesting import Playtesting
from widgets.haggle_lab.editing.workbench import Workbench
from widgets.haggle_lab.holding import HoldingScreen
from widgets.haggle_lab.rivals import RivalSeats
from widgets.haggle_lab.rule_sets import KEY, RuleSetMenu
from widgets.haggle_lab.scored import Look, Scored, scored
from widgets.haggle_lab.table import LabTable

_AFTER_A_PAUSE = 60_000  # hands that may be scored after a pause, or on request


class HaggleLab(HoldingScreen):
    """Add and remove cards while every rule card says what it makes of them.

    ``hand``, ``rivals``, ``rules`` and ``seed`` can be read, set and observed. ``cards`` shows
    only some rule cards, for a lesson; all of them still count. A person can also edit the
    cards, and ``rules`` is then their set. Raises `NotationError` for a hand
    that cannot be read or laid out, and `RuleSetError` for an unknown rule set or rule card.

    >>> lab = HaggleLab("4y 3b 2o 1w")
    >>> lab.rivals = ["5b"]
    >>> lab.total
    102
    """

    template = "haggle_lab/lab.html"
    styles = ("haggle_lab/lab.css", "haggle_lab/editing/editing.css")
    route = "haggle"

    panels = Panels("next", "tools", "cards", "chart", "rivals", "rules")

    def __init__(
        self,
        hand: HandLike = "",
        rivals: Rivals = (),
        rules: RuleSet | str = haggle.ORIGINAL,
        seed: int = 0,
        *,
        cards: Iterable[int] = (),
        routed: bool = False,
        **keywords: Any,
    ) -> None:
        self.storage_keys = (shelf.KEY, KEY) if routed else ()
        super().__init__(routed=routed, **keywords)
        self._routed = routed
        self._table = self.add_part("table", LabTable(self, self._scored))
        self._seats = self.add_part("seats", RivalSeats(self._table))
        self._shelf = self.add_part("shelf", shelf.Shelf(self))
        self._menu = self.add_part("menu", RuleSetMenu(self._table, self, self._shelf))
        self._bench = self.add_part("bench", Workbench(self._table, self._shelf))
        self.add_part("card", CardEditor(self._bench))
        self.add_part("goods", GoodsEditor(self._bench))
        self.add_part("playtest", Playtesting(self._bench))
        self._selected: int | None = None
        self._best_for: state.LabState | None = None
        self._odds_for: state.LabState | None = None
        self._jump = ("", 0)
        self._visits_at_jump = 0  # a form that is closed after a jump scrolls in its place
        self.rules = rules
        self.hand, self.rivals, self.seed = hand, rivals, seed
        self._cards = {self._table.rules.rule(number).number for number in cards}
        self.refresh()

    @traitlets.observe("rules")
    def _follow_rules(self, change: Any) -> None:
        self._menu.keep()
        if change["old"].all_rules != self.rules.all_rules:
            self._selected, self._cards = None, set()

    def _state(self) -> state.LabState:
        return self._table.state

    @property
    def _is_editable(self) -> bool:
        return not self._cards and "rules" in self.panels

    def _scored(self, now: state.LabState) -> Scored:
        look = Look(
            self._selected,
            only=frozenset(self._cards),
            editable=self._is_editable,
            with_cards="cards" in self.panels and not self._bench.page,
            with_next="next" in self.panels,
            odds_wanted=self._odds_for == now,
        )
        return scored(now, look)

    def context(self) -> Mapping[str, object]:
        seen, now = self.analysis, self._table.state
        parts = self._scored(now)
        with_odds, social = parts.with_odds, parts.social
        whole, returned = not self._cards, self._bench.visits != self._visits_at_jump
        aside = {"chart": whole, "rivals": social or self.rivals, "rules": whole}
        return {
            **self._parts,
            "seen": seen,
            "words": total_words,
            "paints": view.paints(self.rules),
            "scored": parts,
            "jump": ("", 0) if returned else self._jump,
            "returned": returned,
            "link": self._routed
            and f"#{self.route}?{urlencode(state.to_address(now, whole=True))}",
            "trade_link": self._routed and f"#trade?{urlencode(view.trade_address(self.rules))}",
            "editable": self._is_editable,
            "whole": whole,
            "social": social,
            "aside": [name for name, fits in aside.items() if fits and name in self.panels],
            "cut": seen.cut if with_odds else None,
            "odds_due": not with_odds and seen.effort <= _AFTER_A_PAUSE and str(self.address()),
            "best": self._best() if self._best_for == now else None,
        }

    def address(self) -> Mapping[str, str]:
        return state.to_address(self._table.state, whole=not self._menu.is_a_file)

    def _best(self) -> Score:
        seen = self.analysis
        return seen.best if seen.best_effort <= _AFTER_A_PAUSE else seen.best_found

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if params and params != self.address():
            try:
                self._menu.follow(params)
            except state.NeedsFile:
                self._go_to("rules")
                raise
            except Refusal as error:
                raise Refusal(f"This link cannot be opened. {error}") from None
            self._table.history.clear()
            self._bench.close()
            self._visits_at_jump = self._bench.visits
            self._selected = self._seats.editing = None

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        if key == shelf.KEY:
            self._shelf.restore(value, blocked)
        else:
            self._menu.restore(value)

    @action
    def _select(self, number: int) -> None:
        self._selected = None if number == self._selected else self.rules.rule(number).number

    @action
    def _go_to(self, part: str) -> None:
        self._jump = part, self._jump[1] + 1
        self._visits_at_jump = self._bench.visits

    @action
    def _find_best(self) -> None:
        self._best_for = self._table.state
        self._go_to("best")

    @action
    def _work_out_odds(self, table: str) -> None:
        """``table`` only restarts the page's timer after each click."""
        if self.analysis.effort <= _AFTER_A_PAUSE:
            self._odds_for = self._table.state
