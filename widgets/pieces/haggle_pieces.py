"""One rule card, and one ledger, for a Haggle hand."""

from collections.abc import Mapping
from typing import Any

import traitlets

from haggis_core import haggle
from haggis_core.haggle import Finding, RuleSet, Score
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.scoring.analysis import Rivals
from haggis_core.haggle.scoring.results import total_words
from widgets.base import result
from widgets.haggle_lab import view
from widgets.haggle_lab.holding import HoldingScreen


class RuleCard(HoldingScreen):
    """A rule card, and what it makes of ``hand``. Raises as `HaggleLab` does.

    >>> RuleCard(11, "4y 3b 1o 2w").finding.points
    62
    """

    template = "pieces/rule_card.html"
    styles = ("haggle_lab/lab.css",)
    number = traitlets.Int(1, help="Which card of the rule set is on show.")

    def __init__(
        self,
        number: int,
        hand: HandLike = "",
        rivals: Rivals = (),
        rules: RuleSet | str = haggle.ORIGINAL,
        **keywords: Any,
    ) -> None:
        super().__init__(**keywords)
        self.rules = rules
        self.number, self.hand, self.rivals = number, hand, rivals
        self.refresh()

    @result
    def finding(self) -> Finding:
        """Whether the card applies to the hand, for how many points, and why."""
        return self.analysis.card(self.number)

    def context(self) -> Mapping[str, object]:
        mood = view.mood(self.finding, self.rules)
        return {"card_on_show": self, "mood": mood, "paints": view.paints(self.rules)}

    @traitlets.validate("number")
    def _only_a_card_of_the_set(self, proposal: Any) -> int:
        return int(self.rules.rule(proposal["value"]).number)

    @traitlets.observe("rules")
    def _stay_within_the_set(self, _change: Any) -> None:
        self.number = min(self.number, len(self.rules.all_rules))


class Ledger(HoldingScreen):
    """The lines that add up to a hand's score. Raises as `HaggleLab` does.

    >>> Ledger("4y 3b 1o 2w").total
    124
    """

    template = "pieces/ledger.html"
    styles = ("haggle_lab/lab.css",)

    def __init__(
        self,
        hand: HandLike = "",
        rivals: Rivals = (),
        rules: RuleSet | str = haggle.ORIGINAL,
        **keywords: Any,
    ) -> None:
        super().__init__(**keywords)
        self.rules = rules
        self.hand, self.rivals = hand, rivals
        self.refresh()

    @result
    def score(self) -> Score:
        """The hand's result, with its ``ledger``."""
        return self.analysis.score

    def context(self) -> Mapping[str, object]:
        return {"ledger": self, "words": total_words, "paints": view.paints(self.rules)}
