"""The twelve kinds of rule from which every rule set is built."""

from haggis_core.haggle.rulesets.kinds.attacks import Attack, Shield
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect
from haggis_core.haggle.rulesets.kinds.bonuses import Bonus, Multiplier, SetBonus
from haggis_core.haggle.rulesets.kinds.cards import Boost, Cap, Void
from haggis_core.haggle.rulesets.kinds.gates import Eliminate, Limit
from haggis_core.haggle.rulesets.kinds.majority import Majority
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.kinds.values import Value

_IN_USUAL_ORDER: tuple[type[Effect], ...] = (
    Eliminate,
    Limit,
    Value,
    Void,
    Cap,
    Boost,
    Majority,
    SetBonus,
    Bonus,
    Multiplier,
    Attack,
    Shield,
)
KINDS = {kind.kind: kind for kind in _IN_USUAL_ORDER}

__all__ = [
    "KINDS",
    "Advice",
    "Attack",
    "Boost",
    "Census",
    "Effect",
    "Eliminate",
    "Limit",
    "Majority",
    "Multiplier",
    "Shield",
    "Tally",
    "Value",
]
