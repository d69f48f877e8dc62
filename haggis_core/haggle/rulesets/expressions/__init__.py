"""The small language in which a rule says when it acts, what it counts and what it pays."""

from haggis_core.haggle.rulesets.expressions.expression import Expression
from haggis_core.haggle.rulesets.expressions.nodes import Context

__all__ = ["Context", "Expression"]
