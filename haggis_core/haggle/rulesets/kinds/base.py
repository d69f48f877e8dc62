"""What every kind of rule has in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self

from haggis_core.haggle.colours import Counts, Group, Palette
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Context, Expression, nodes
from haggis_core.haggle.rulesets.expressions.payments import Payment, payment
from haggis_core.haggle.rulesets.expressions.wording import WHERE
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds.keys import MAX_FACTOR
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.neighbours import nearby

Census = Counter[int]
"""How many players have each measure, such as each number of yellow cards."""
Fact = tuple[Any, ...]
"""What one rule has settled about the whole table; empty if it does not look at the table."""


@dataclass(frozen=True)
class Advice:
    """What a rule has to say of a hand. ``scoring/advice.py`` tries its ``hands`` and words them.

    A ``remark`` states a fact, and never proposes a change. ``hands`` are those that might bring
    about the ``outcome``, nearest first. One has ``reached`` it, given how often the rule then
    acts; by default, if that is more often than now. ``need`` is what the outcome takes in general.
    """

    remark: str = ""
    outcome: str = ""
    hands: Iterable[Counts] = ()
    reached: Callable[[Counts, int], bool] | None = None
    need: str = ""
    warns: bool = False

    @classmethod
    def towards(cls, when: Expression, tally: Tally, outcome: str, warns: bool = False) -> Self:
        """How near a hand is to meeting a condition."""
        hands = nearby(tally.counts, lambda counts: when.holds(counts, tally))
        return cls("Safe." * warns, outcome, hands, need=str(when), warns=warns)


@dataclass(frozen=True)
class Step(ABC):
    """One thing that is done to every tally."""

    @abstractmethod
    def apply(self, tally: Tally, fact: Fact) -> int:
        """Change the tally and say how many times the rule acted; 0 means not at all."""


@dataclass(frozen=True)
class TableStep(Step):
    """A step whose outcome depends on the other hands, through one number from each."""

    @abstractmethod
    def measure(self, counts: Counts, at: Context) -> int:
        """What this step wants to know about each hand."""

    @abstractmethod
    def settle(self, census: Census) -> Fact:
        """The fact about the whole table that ``apply`` is given."""

    def as_felt(self, fact: Fact, own: int) -> Fact:
        """The fact, less whatever makes no difference to a player with this measure."""
        return fact


@dataclass(frozen=True)
class Effect(Step):
    """What one rule card does: how it is read, worded, applied and explained."""

    kind: ClassVar[str]

    number: int
    colours: Palette

    @classmethod
    @abstractmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        """Build the effect from its keys in a rule-set file."""

    @abstractmethod
    def title(self) -> str:
        """A heading for the card, used unless the host supplies one."""

    @abstractmethod
    def text(self) -> str:
        """The card's wording, used unless the host supplies it."""

    @property
    def note(self) -> str:
        """The fine print that a host needs in order to settle an argument."""
        return ""

    @abstractmethod
    def tell(self, tally: Tally, times: int) -> str:
        """The ledger's sentence, straight after the rule has acted."""

    @abstractmethod
    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        """Why the rule did not act, or how near it is to acting (again)."""

    @abstractmethod
    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        """How many cards of each colour the rule used, changed or is counting."""

    @property
    def most_multiplied(self) -> int:
        """The largest factor by which it can multiply anything."""
        factor: Expression | None = getattr(self, "multiply", None)
        return (factor.fixed or MAX_FACTOR) if factor else 1

    @cached_property
    def expressions(self) -> list[Expression]:
        return [part for part in self._parts if isinstance(part, Expression)]

    @property
    def categories(self) -> list[Group]:
        """Those that it names, once each."""
        groups = [part for part in self._parts if isinstance(part, Group)]
        groups += [g for it in self._parts if isinstance(it, CardSet) for g, _ in it.choices]
        groups += [group for expression in self.expressions for group in expression.groups]
        return [group for group in dict.fromkeys(groups) if group.is_category]

    @cached_property
    def dealings(self) -> frozenset[str]:
        """Whether it counts ``trades``, ``partners``, both or neither."""
        within = (node for each in self.expressions for node in each.nodes_within)
        return frozenset(node.name for node in within if isinstance(node, nodes.Dealing))

    @property
    def is_social(self) -> bool:
        """Whether other players' hands bear on it."""
        compares = any(expression.uses(nodes.Rivals) for expression in self.expressions)
        return compares or isinstance(self, TableStep) or self.kind == "shield"

    @cached_property
    def counted(self) -> Expression:
        """All its expressions as one, for their ``facts`` and ``touches``."""
        roots = tuple(expression.root for expression in self.expressions)
        return Expression(nodes.Extreme("max", (nodes.Number(0), *roots)), self.colours)

    @property
    def _parts(self) -> list[object]:
        return [getattr(self, field.name) for field in fields(self)]


def holding(what: Expression) -> str:
    """The start of a sentence about it."""
    return "Holding" if what.is_held else "Finishing with"


def if_you(when: Expression) -> str:
    """``If you hold at least 3 red cards``."""
    if isinstance(when.root, nodes.Comparison) and str(when).startswith(WHERE):
        return f"If {str(when).removeprefix(WHERE)}"
    verb = "hold" if when.is_held else "have" if when.uses(nodes.ScoreSoFar) else "finish with"
    return f"If you {verb} {when}"


def pays(points: Expression, when: Expression | None = None) -> Payment:
    return payment(points.root, when.root if when else None)


def factor_of(multiply: Expression, tally: Tally) -> int:
    """What to multiply by. An expression is held from 0 to the highest factor."""
    return multiply.fixed or min(max(multiply.of(tally.counts, tally), 0), MAX_FACTOR)


def multiplies(factor: Expression | int, thing: str, ending: str = "s") -> str:
    """``doubles the score``; the ending makes it ``double`` or ``doubles``."""
    number = factor if isinstance(factor, int) else factor.fixed
    if verb := {2: "double", 3: "triple", 4: "quadruple"}.get(number or 0):
        return f"{verb}{ending} {thing}"
    within = f" (from 0 to {MAX_FACTOR})" * (number is None)
    return f"{'multiplies' if ending else 'multiply'} {thing} by {factor}{within}"
