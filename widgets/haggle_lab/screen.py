"""The Haggle lab's state and actions."""

import random
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import traitlets

from haggis_core import haggle
from haggis_core.errors import Refusal
from haggis_core.haggle import Analysis, Hand, RuleSet, RuleSetError
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.rulesets.conditions import nearest
from haggis_core.haggle.rulesets.kinds import Attack
from haggis_core.haggle.rulesets.rules import MAX_FILE
from haggis_core.haggle.scoring.analysis import Rivals
from haggis_core.haggle.scoring.results import total_words
from widgets.base import Screen, action
from widgets.haggle_lab import view
from widgets.haggle_lab.setting import (
    OWN,
    Setting,
    from_address,
    read_hand,
    read_rivals,
    set_name,
    to_address,
)

_STORED = "haggis-notebooks/haggle-lab/rules"
_SOCIAL = ("majority", "attack", "shield")
_UNDO_DEPTH = 100
# How many cuts may be scored during a click, and how many once the clicking has paused.
_AT_ONCE, _AFTER_A_PAUSE = 400, 60_000


class HaggleLab(Screen):
    """Add and remove cards while every rule card says what it makes of them.

    ``hand``, ``rivals``, ``rules`` and ``seed`` can be read, set and observed. ``cards`` shows
    only some rule cards, for a lesson; all of them still count.

    >>> lab = HaggleLab("4y 3b 2o 1w")
    >>> lab.rivals = ["5b"]
    >>> lab.total
    102
    """

    template = "haggle_lab/lab.html"
    styles = ("haggle_lab/lab.css",)
    route = "haggle"

    rules = traitlets.Any(haggle.ORIGINAL)
    hand = traitlets.Any(Hand())
    rivals = traitlets.Any(())
    seed = traitlets.Int()

    def __init__(
        self,
        hand: HandLike = "",
        rivals: Rivals = (),
        rules: RuleSet | str = haggle.ORIGINAL,
        seed: int = 0,
        *,
        cards: Iterable[int] = (),
        routed: bool = False,
    ) -> None:
        self.storage_keys = (_STORED,) if routed else ()
        super().__init__(routed=routed)
        self._history: list[Setting] = []
        self._analysed: tuple[Setting, Analysis] | None = None
        self._selected: int | None = None
        self._editing: int | None = None
        self._best_for: Setting | None = None
        self._odds_for: Setting | None = None
        self._own: RuleSet | None = None
        self._news: dict[Setting, str] = {}
        self._jump = ("", 0)
        self._shuffle = random.Random()
        self.rules = rules
        self.hand, self.rivals, self.seed = hand, rivals, seed
        self._cards = {self._setting.rules.rule(number).number for number in cards}
        self.refresh()

    @traitlets.validate("rules", "hand", "rivals")
    def _read(self, proposal: Any) -> object:
        name, value = proposal["trait"].name, proposal["value"]
        if name == "rules":
            return value if isinstance(value, RuleSet) else haggle.rule_set(value)
        return (read_hand if name == "hand" else read_rivals)(value, self.rules)

    @traitlets.observe("rules")
    def _follow_rules(self, change: Any) -> None:
        """Cards of colours that the new set lacks leave the table."""
        if set_name(self.rules) == OWN:
            self._own = self.rules
        if change["old"].all_rules != self.rules.all_rules:
            self._selected, self._cards = None, set()
        rivals = [(rival, self._carried_over(rival)) for rival in self.rivals]
        with self.hold_trait_notifications():
            self.hand = self._carried_over(self.hand)
            self.rivals = tuple(new for old, new in rivals if new.size or not old.size)

    def _carried_over(self, hand: Hand) -> Hand:
        names = self.rules.colours.names
        return Hand({name: count for name, count in hand.items() if name in names}, self.rules)

    @property
    def _setting(self) -> Setting:
        return Setting(self.rules, self.hand, self.rivals, self.seed)

    @property
    def analysis(self) -> Analysis:
        """Everything that the lab shows, as ``haggle.analyse`` gives it."""
        setting = self._setting
        if self._analysed is None or self._analysed[0] != setting:
            self._analysed = setting, haggle.analyse(self.hand, self.rivals, self.rules, self.seed)
        return self._analysed[1]

    @property
    def total(self) -> int | None:
        """The hand's score, or None if it is eliminated."""
        return self.analysis.total

    def context(self) -> Mapping[str, object]:
        seen, setting = self.analysis, self._setting
        effort = seen.effort
        with_odds = effort <= _AT_ONCE or self._odds_for == setting
        findings = [f for f in seen.cards if not self._cards or f.rule.number in self._cards]
        return {
            "seen": seen,
            "rules": self.rules,
            "words": total_words,
            "paints": view.paints(self.rules),
            "piles": view.piles(seen, self._selected, with_odds),
            "findings": [(finding, view.mood(finding, self.rules)) for finding in findings],
            "selected": self._selected,
            "news": self._news.get(setting),
            "jump": self._jump,
            "whole": not self._cards,
            "social": [f.rule.number for f in findings if f.rule.kind in _SOCIAL],
            "rivals": list(seen.result.values())[1:],
            "editing": self._editing,
            "attacker": self._attacker(),
            "over_limit": self.rules.pipeline.over_limit(self.hand.counts),
            "cut": seen.cut if with_odds else None,
            "odds_due": not with_odds and effort <= _AFTER_A_PAUSE and str(to_address(setting)),
            "best": seen.best if self._best_for == setting else None,
            "waterfall": view.waterfall(seen),
            "can_undo": bool(self._history),
            "sets": self._sets(),
            "set_name": set_name(self.rules),
            "file_limit": MAX_FILE,
        }

    def _sets(self) -> dict[str, str]:
        sets = {name: haggle.rule_set(name).name for name in haggle.SHIPPED}
        if self._own:
            sets[OWN] = f"{self._own.name} (your own)"
        sets.setdefault(set_name(self.rules), self.rules.name)
        return sets

    def _attacker(self) -> Hand | None:
        """The smallest hand of one colour that makes an attack, if this set has such a thing."""
        for effect in self.rules.pipeline.effects:
            if isinstance(effect, Attack):
                change = nearest(self.rules.hand().counts, effect.when.holds)
                if change:
                    return Hand({self.rules.colours[change[0]].name: change[1]}, self.rules)
        return None

    def address(self) -> Mapping[str, str]:
        return to_address(self._setting)

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        if params and params != self.address():
            self._lay_out(from_address(params, self._own))
            self._history.clear()
            self._selected = self._editing = None

    def on_stored(self, key: str, value: str | None, blocked: bool) -> None:
        # A stored set that cannot be read is left as it is; a link that needs it says so.
        with suppress(RuleSetError):
            self._own = RuleSet.parse(value) if value else self._own

    def _lay_out(self, setting: Setting) -> None:
        self.rules = setting.rules
        self.hand, self.rivals, self.seed = setting.hand, setting.rivals, setting.seed

    def _change(self, name: str, value: object) -> None:
        """Set a trait on the person's behalf, so that it can be undone."""
        before, seen = self._setting, self.analysis
        setattr(self, name, value)
        if self._setting != before:
            self._history = [*self._history[-_UNDO_DEPTH:], before]
            self._news = {self._setting: view.news(seen, self.analysis)}

    def _dealt(self, hands: int) -> list[Hand]:
        dealt = haggle.deal(hands + 7, self._shuffle.randrange(10**9), self.rules)
        return [envelope.cards for envelope in dealt[:hands]]

    def _stepped(self, hand: Hand, colour: str, step: int) -> Hand:
        if step < 0 and not hand[self.rules.colour(colour).name]:
            raise Refusal(f"There is no {self.rules.colour(colour).one} to remove.")
        return hand.add(colour, step)

    def _rival(self, seat: int) -> Hand:
        if not 0 <= seat < len(self.rivals):
            raise Refusal("That rival has left the table.")
        hand: Hand = self.rivals[seat]
        return hand

    def _reseat(self, seat: int, *hands: HandLike) -> None:
        self._rival(seat)
        self._change("rivals", (*self.rivals[:seat], *hands, *self.rivals[seat + 1 :]))

    @action
    def _step(self, colour: str, step: int) -> None:
        self._change("hand", self._stepped(self.hand, colour, step))

    @action
    def _type_hand(self, cards: str) -> None:
        self._change("hand", cards)

    @action
    def _deal(self) -> None:
        self._change("hand", self._dealt(1)[0])

    @action
    def _undo(self) -> None:
        if self._history:
            self._lay_out(self._history.pop())

    @action
    def _select(self, number: int) -> None:
        self._selected = None if number == self._selected else self.rules.rule(number).number

    @action
    def _go_to(self, part: str) -> None:
        self._jump = part, self._jump[1] + 1

    @action
    def _find_best(self) -> None:
        # Searched here rather than while drawing, so that too large a search is just a refusal.
        self._best_for = self._setting if self.analysis.best else None

    @action
    def _cut_again(self) -> None:
        self._change("seed", self.seed + 1)

    @action
    def _work_out_odds(self, table: str) -> None:
        """``table`` only restarts the page's timer after each click."""
        if self.analysis.effort <= _AFTER_A_PAUSE:
            self._odds_for = self._setting

    @action
    def _add_rival(self, cards: str | None = None) -> None:
        self._change("rivals", (*self.rivals, self._dealt(1)[0] if cards is None else cards))

    @action
    def _deal_rivals(self) -> None:
        self._change("rivals", self._dealt(len(self.rivals) or 7))

    @action
    def _clear_rivals(self) -> None:
        self._change("rivals", ())
        self._editing = None

    @action
    def _edit_rival(self, seat: int) -> None:
        self._editing = None if seat == self._editing else seat

    @action
    def _step_rival(self, seat: int, colour: str, step: int) -> None:
        self._reseat(seat, self._stepped(self._rival(seat), colour, step))

    @action
    def _type_rival(self, seat: int, cards: str) -> None:
        self._reseat(seat, cards)

    @action
    def _drop_rival(self, seat: int) -> None:
        self._reseat(seat)
        self._editing = None

    @action
    def _switch_rule(self, number: int, value: bool) -> None:
        back_on = replace(self.rules, off=self.rules.off - {number})
        self._change("rules", back_on if value else self.rules.without(number))

    @action
    def _switch_ruling(self, name: str, value: bool) -> None:
        self._change("rules", self.rules.with_rulings(**{name: value}))

    @action
    def _choose_set(self, value: str) -> None:
        self._change("rules", self._own if value == OWN and self._own else value)

    @action
    def _remix(self) -> None:
        self._change("rules", haggle.remix(self._shuffle.randrange(1, 100_000)))

    @action
    def _upload(self, name: str, data: bytes) -> None:
        try:
            rules = RuleSet.parse(data)
        except RuleSetError as error:
            raise RuleSetError(f"{name[:60]} was not opened. {error}") from None
        self._change("rules", rules)
        if set_name(rules) == OWN:
            self.store(_STORED, rules.to_toml())
        self.notify(f"Now scoring by “{rules.name}”.")

    @action
    def _save_rules(self) -> None:
        file = f"haggle-{set_name(self.rules)}.toml"
        self.download(file, self.rules.to_toml().encode(), "application/toml")
