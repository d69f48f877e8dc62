"""The twelve kinds of rule from which every rule set is built."""

from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, TableEffect, Tally
from haggis_core.haggle.rulesets.kinds.bonuses import Bonus, Multiplier, SetBonus
from haggis_core.haggle.rulesets.kinds.cards import Boost, Cap, Value, Void
from haggis_core.haggle.rulesets.kinds.gates import Eliminate, Limit
from haggis_core.haggle.rulesets.kinds.rivalry import Attack, Majority, Shield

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
    "TableEffect",
    "Tally",
    "Value",
]
