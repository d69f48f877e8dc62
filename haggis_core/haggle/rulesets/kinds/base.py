"""What every kind of rule has in common, and the running score that rules act on."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.notation import read_counts
from haggis_core.haggle.rulesets.conditions import Comparison, Condition, nearby
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.text import counted

MAX_POINTS = 10_000
MAX_FACTOR = 10

Census = Counter[int]
"""How many players have each measure, such as each number of yellow cards."""


class Tally:
    """One hand part-way through scoring. It lives only while that hand is being scored."""

    __slots__ = ("attacks", "counts", "total", "values")

    def __init__(self, counts: Counts, basic: Sequence[int]) -> None:
        self.counts = counts
        # The present value of each card that still scores, by colour, best first.
        self.values = [[value] * count for value, count in zip(basic, counts, strict=True)]
        # For each attack rule: how many attacks are not yet blocked, and what each one costs.
        self.attacks: dict[int, tuple[int, int]] = {}
        self.total = 0

    def revalue(self, colour: int, values: list[int]) -> None:
        """Give the scoring cards of a colour new values; cards left out stop scoring."""
        self.total += sum(values) - sum(self.values[colour])
        self.values[colour] = sorted(values, reverse=True)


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
    def towards(cls, when: Condition, counts: Counts, outcome: str, warns: bool = False) -> Self:
        """How near a hand is to meeting a condition."""
        hands = nearby(counts, when.holds)
        return cls("Safe." * warns, outcome, hands, need=str(when), warns=warns)


@dataclass(frozen=True)
class Effect(ABC):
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
    def apply(self, tally: Tally, fact: int) -> int:
        """Change the tally and say how many times the rule acted; 0 means not at all.

        ``fact`` is what a ``TableEffect`` settled for the whole table.
        """

    @abstractmethod
    def tell(self, tally: Tally, times: int) -> str:
        """The ledger's sentence, straight after the rule has acted."""

    @abstractmethod
    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        """Why the rule did not act, or how near it is to acting (again)."""

    @abstractmethod
    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        """How many cards of each colour the rule used, changed or is counting."""


@dataclass(frozen=True)
class TableEffect(Effect):
    """A rule whose outcome depends on the other hands, through one number for the table."""

    @abstractmethod
    def measure(self, counts: Counts) -> int:
        """What this rule wants to know about each hand."""

    @abstractmethod
    def settle(self, census: Census) -> int:
        """The fact about the whole table that ``apply`` is given."""


def read_condition(fields: Fields, colours: Palette) -> Condition:
    """The key ``when``."""
    parts = fields.each_parsed("when", lambda text: Comparison.read(text, colours))
    return Condition(colours, parts)


def read_set(fields: Fields, colours: Palette) -> Counts:
    """The key ``set``: some cards, written as a hand."""
    counts = fields.parsed("set", lambda text: read_counts(text, colours))
    if not any(counts):
        raise fields.error("set", f"name at least one card, as in “2 {colours[0].name}”.")
    return counts


def read_points(fields: Fields, key: str = "points") -> int:
    """A bonus, or a penalty if negative."""
    points = fields.whole(key, -MAX_POINTS, MAX_POINTS)
    if not points:
        raise fields.error(key, "0 would do nothing. Use a negative number for a penalty.")
    return points


def sets_in(counts: Counts, cards: Counts) -> int:
    """How many separate copies of a set a hand holds."""
    return min([held // needed for held, needed in zip(counts, cards, strict=True) if needed])


def used(cards: Counts, times: int) -> dict[int, int]:
    """The cards in several copies of a set."""
    return {colour: count * times for colour, count in enumerate(cards) if count}


def completed(counts: Counts, cards: Counts, copies: int) -> Counts:
    """A hand with whatever it lacks for so many copies of a set."""
    return tuple(max(held, needed * copies) for held, needed in zip(counts, cards, strict=True))


def each_set(colours: Palette, cards: Counts) -> str:
    """``Each set of 3 red cards``, or ``Each red card`` if that is the whole set."""
    if sum(cards) == 1:
        return f"Each {colours[cards.index(1)].one}"
    return f"Each set of {colours.words(cards)}"


def multiplies(factor: int, thing: str, ending: str = "s") -> str:
    """``doubles the score``; the ending makes it ``double`` or ``doubles``."""
    if verb := {2: "double", 3: "triple", 4: "quadruple"}.get(factor):
        return f"{verb}{ending} {thing}"
    return f"{'multiplies' if ending else 'multiply'} {thing} by {factor}"


def points_words(points: int) -> str:
    """``10 points``, whatever the sign."""
    return counted(abs(points), "point")


def earns(points: int, ending: str = "s") -> str:
    """``earns 10 points`` or ``costs 10 points``."""
    return f"{'earn' if points > 0 else 'cost'}{ending} {points_words(points)}"
