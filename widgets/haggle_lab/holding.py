"""What the lab, a rule card and a ledger share: a Haggle hand, its rivals and their score."""

from functools import lru_cache
from typing import Any

import traitlets

from haggis_core import haggle
from haggis_core.haggle import Analysis, Hand, RuleSet
from haggis_core.haggle.hands import HandLike
from widgets.base import SameAs, Screen, result
from widgets.base.traits import Notated
from widgets.haggle_lab import state

KEPT = 40  # analyses: of a hand, and of those one card away from it among sixteen goods


class _HandTrait(Notated[Hand, HandLike]):
    default_value = Hand()

    def validate(self, obj: Any, value: HandLike) -> Hand:
        return state.read_hand(value, obj.rules)


class _RivalsTrait(traitlets.TraitType[tuple[Hand, ...], Any]):
    default_value = ()

    def validate(self, obj: Any, value: Any) -> tuple[Hand, ...]:
        return state.read_rivals(value, obj.rules)


class HoldingScreen(Screen):
    """A screen about one hand."""

    rules = traitlets.Any(haggle.ORIGINAL, help="The `RuleSet` that scores. It also takes a name.")
    hand = _HandTrait(help="The `Hand` on show. It also takes text.")
    rivals = _RivalsTrait(help="The other players' hands, as a tuple.")
    seed = traitlets.Int(help="Decides the cut of a hand that is over the limit.")
    value = SameAs("hand")

    @result
    def analysis(self) -> Analysis:
        """Everything about the hand, as ``haggle.analyse`` gives it."""
        return analysed(self._state())

    @result
    def total(self) -> int | None:
        """The hand's score, or None if it is eliminated."""
        return self.analysis.total

    def _state(self) -> state.LabState:
        seats = state.first_seats(self.rivals)
        return state.LabState(self.rules, self.hand, self.rivals, self.seed, seats)

    @traitlets.validate("rules")
    def _read_rules(self, proposal: Any) -> RuleSet:
        rules = proposal["value"]
        return rules if isinstance(rules, RuleSet) else haggle.rule_set(rules)

    @traitlets.observe("rules")
    def _carry_hands_over(self, _change: Any) -> None:
        """Every hand takes the new set's colours."""
        with self.hold_trait_notifications():
            self.hand = state.carried_over(self.hand, self.rules)
            self.rivals = tuple(state.carried_over(rival, self.rules) for rival in self.rivals)


@lru_cache(maxsize=KEPT)
def analysed(table: state.LabState) -> Analysis:
    rivals = {f"Rival {seat}": hand for seat, hand in table.seated.items()}
    return haggle.analyse(table.hand, rivals, table.rules, table.seed)
