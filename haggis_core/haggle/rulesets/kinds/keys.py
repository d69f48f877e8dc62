"""Reading the keys that several kinds of rule share."""

import re

from haggis_core.haggle.colours import Group, Palette
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Expression, nodes
from haggis_core.haggle.rulesets.fields import Fields

MAX_POINTS = 10_000
MAX_FACTOR = 10


def condition(fields: Fields, colours: Palette) -> Expression:
    """The key ``when``."""
    parts = fields.each_parsed("when", lambda text: Expression.condition(text, colours))
    return _noted(fields, "when", Expression.all_of(parts))


def count(fields: Fields, key: str, colours: Palette) -> Expression:
    """Something to count, given as text."""
    return _noted(fields, key, fields.parsed(key, lambda text: Expression.number(text, colours)))


def number(fields: Fields, key: str, colours: Palette, low: int, high: int) -> Expression:
    """A whole number within limits, or an expression."""
    given = fields.get(key)
    if isinstance(given, str) and not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", given):
        expression = count(fields, key, colours)
        fields.needs_new(key, "an expression")
        return expression
    if isinstance(given, str) and fields.may_be_new:
        fields.data[key] = int(given)
    return fixed(fields.whole(key, low, high), colours)


def fixed(value: int, colours: Palette) -> Expression:
    return Expression(nodes.Number(value), colours)


def points(fields: Fields, colours: Palette, key: str = "points") -> Expression:
    """A bonus, or a penalty if negative."""
    found = number(fields, key, colours, -MAX_POINTS, MAX_POINTS)
    if found.fixed == 0:
        raise fields.error(key, "0 would do nothing. Use a negative number for a penalty.")
    return found


def factor(fields: Fields, colours: Palette) -> Expression:
    """The key ``multiply``."""
    return number(fields, "multiply", colours, 2, MAX_FACTOR)


def group(fields: Fields, colours: Palette, key: str = "colour") -> Group:
    """A colour, or a category."""
    return fields.parsed(key, colours.group)


def card_set(fields: Fields, colours: Palette) -> CardSet:
    """The key ``set``: some cards, written as a hand."""
    return fields.parsed("set", lambda text: CardSet.read(text, colours))


def early(fields: Fields, key: str, expression: Expression) -> Expression:
    """Refuse what is not known yet where a rule sorts the players before anybody is scored."""
    if expression.uses(nodes.ScoreSoFar):
        raise fields.error(
            key, "there is no score yet at this point. Use “value”, the basic value."
        )
    if expression.uses(nodes.Rivals):
        raise fields.error(key, "this looks at each hand alone, so it cannot compare with rivals.")
    return expression


def _noted(fields: Fields, key: str, expression: Expression) -> Expression:
    if expression.is_new:
        fields.needs_new(key, "an expression")
    return expression
