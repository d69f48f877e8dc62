"""Points in plain words: ``3 points for each red card over 2``."""

from typing import NamedTuple

from haggis_core.haggle.rulesets.expressions import nodes
from haggis_core.haggle.rulesets.expressions.nodes import (
    Arithmetic,
    Comparison,
    Extreme,
    Node,
    Number,
)
from haggis_core.haggle.rulesets.expressions.wording import amount, noun
from haggis_core.text import counted, numeral


class Payment(NamedTuple):
    """So many points, which are a ``cost`` or else are earned."""

    words: str
    cost: bool
    is_formula: bool = False

    def phrase(self, ending: str = "s") -> str:
        """``earns 10 points`` or ``costs 10 points``; the ending may make it ``earn``."""
        return f"{'cost' if self.cost else 'earn'}{ending} {self.words}"


def payment(points: Node, when: Node | None = None) -> Payment:
    """``when`` is known to hold, which may say which side of a difference is the larger."""
    factor, rest = factored(points)
    if rest is None:
        return Payment(counted(abs(factor), "point"), factor < 0)
    if isinstance(rest, Arithmetic) and rest.sign == "-":
        for sign, (high, low) in ((1, rest.children), (-1, rest.children[::-1])):
            if _implies_at_least(when, high, low) and (each := _excess(high, low)):
                return Payment(f"{counted(abs(factor), 'point')} {each}", factor * sign < 0)
    if each := _for_each(rest):
        return Payment(f"{counted(abs(factor), 'point')} {each}", factor < 0)
    whole = rest if abs(factor) == 1 else Arithmetic("*", Number(abs(factor)), rest)
    return Payment(f"points equal to {amount(whole)}", factor < 0, is_formula=True)


def factored(node: Node) -> tuple[int, Node | None]:
    """The plain numbers in a product, multiplied together, and what is left of it."""
    match node:
        case Number(value):
            return value, None
        case Arithmetic("*", left, right):
            (a, first), (b, second) = factored(left), factored(right)
            return a * b, Arithmetic("*", first, second) if first and second else first or second
    return 1, node


def _implies_at_least(when: Node | None, high: Node, low: Node) -> bool:
    match when:
        case nodes.Logic("and", parts):
            return any(_implies_at_least(part, high, low) for part in parts)
        case Comparison(">" | ">=", left, Number(least)) if isinstance(low, Number):
            return left == high and least >= low.value
        case Comparison(">" | ">=", left, right):
            return (left, right) == (high, low)
        case Comparison("<" | "<=", left, right):
            return (left, right) == (low, high)
    return False


def _unit(node: Node) -> str:
    units = {nodes.BasicValue: "point of basic value", nodes.ScoreSoFar: "point scored so far"}
    return noun(node, 1) or units.get(type(node), "")


def _for_each(node: Node) -> str:
    match node:
        case Extreme("max", (Number(0), Arithmetic("-", high, low))):
            return _excess(high, low)
        case Extreme("max", (Arithmetic("-", high, low), Number(0))):
            return _excess(high, low)
        case Arithmetic("//", things, Number(step)) if noun(things) and step > 1:
            return f"for every {step} {noun(things)}"
        case Extreme("min", (things, Number(most)) | (Number(most), things)):
            return (
                f"for each {unit}, counting at most {most} of them"
                if (unit := _unit(things)) and most > 0
                else ""
            )
        case Extreme("min", (nodes.Cards(a), nodes.Cards(b))) if not {*a.members} & {*b.members}:
            return f"for each pair of one {a.one} and one {b.one}"
    return _unit(node) and f"for each {_unit(node)}"


def _excess(high: Node, low: Node) -> str:
    if isinstance(high, Number):
        return _unit(low) and f"for each {_unit(low)} short of {numeral(high.value)}"
    if isinstance(low, Number):
        return _unit(high) and f"for each {_unit(high)} over {numeral(low.value)}"
    return _unit(high) and f"for each {_unit(high)} beyond {amount(low)}"
