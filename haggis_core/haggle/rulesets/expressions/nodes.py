"""The tree of an expression, and its value for a hand. A condition is 1 if it holds, else 0."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from haggis_core.haggle.colours import Counts, Group


class Context:
    """What an expression may know of a player besides the cards."""

    __slots__ = ("basic", "dealings", "rivals", "score")

    def __init__(self, basic: Sequence[int] = (), dealings: Mapping[str, int] = {}) -> None:
        self.basic, self.dealings = basic, dealings
        self.rivals: dict[str, int] = {}  # the value of each ``Rivals`` node, by its key
        self.score = 0  # before the rule that is being applied


@dataclass(frozen=True)
class Node:
    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, as far as they are about this player's own hand."""
        yield self
        for child in self.children:
            yield from child.walk()

    def of(self, counts: Counts, at: Context) -> int:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Node):
    value: int

    def of(self, counts: Counts, at: Context) -> int:
        return self.value


@dataclass(frozen=True)
class Cards(Node):
    """How many cards of a colour, of a category, or of the whole hand."""

    group: Group

    def of(self, counts: Counts, at: Context) -> int:
        members = self.group.members
        return counts[members[0]] if len(members) == 1 else sum([counts[i] for i in members])


@dataclass(frozen=True)
class Variety(Node):
    """How many different colours of a group are held."""

    group: Group
    sort: str  # the set's word for a colour

    def of(self, counts: Counts, at: Context) -> int:
        return len([i for i in self.group.members if counts[i]])


@dataclass(frozen=True)
class Largest(Node):
    """The most cards of any one colour of a group."""

    group: Group
    sort: str

    def of(self, counts: Counts, at: Context) -> int:
        return max([counts[i] for i in self.group.members])


@dataclass(frozen=True)
class BasicValue(Node):
    def of(self, counts: Counts, at: Context) -> int:
        return sum(map(operator.mul, counts, at.basic))


@dataclass(frozen=True)
class ScoreSoFar(Node):
    def of(self, counts: Counts, at: Context) -> int:
        return at.score


@dataclass(frozen=True)
class Dealing(Node):
    """Trades or partners. A number that nobody has stated is 0."""

    name: str

    def of(self, counts: Counts, at: Context) -> int:
        return at.dealings.get(self.name, 0)


@dataclass(frozen=True)
class Rivals(Node):
    """The most, fewest, total or average of something over the other players."""

    how: str
    inner: Node
    key: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", repr(self))

    def of(self, counts: Counts, at: Context) -> int:
        return at.rivals.get(self.key, 0)


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}


@dataclass(frozen=True)
class Pair(Node):
    """Two sides and the sign between them."""

    sign: str
    left: Node
    right: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return self.left, self.right


@dataclass(frozen=True)
class Arithmetic(Pair):
    def of(self, counts: Counts, at: Context) -> int:
        return ARITHMETIC[self.sign](self.left.of(counts, at), self.right.of(counts, at))


@dataclass(frozen=True)
class Extreme(Node):
    """``min`` or ``max``."""

    name: str
    parts: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.parts

    def of(self, counts: Counts, at: Context) -> int:
        values = [part.of(counts, at) for part in self.parts]
        return int(min(values) if self.name == "min" else max(values))


@dataclass(frozen=True)
class Condition(Node):
    """A node that holds or does not."""


@dataclass(frozen=True)
class Comparison(Pair, Condition):
    def of(self, counts: Counts, at: Context) -> int:
        return COMPARISONS[self.sign](self.left.of(counts, at), self.right.of(counts, at))


@dataclass(frozen=True)
class Parity(Condition):
    """Odd or even. None is neither."""

    inner: Node
    odd: bool

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.inner,)

    def of(self, counts: Counts, at: Context) -> int:
        number = self.inner.of(counts, at)
        return number != 0 and number % 2 == self.odd


@dataclass(frozen=True)
class Not(Condition):
    inner: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.inner,)

    def of(self, counts: Counts, at: Context) -> int:
        return not self.inner.of(counts, at)


@dataclass(frozen=True)
class Logic(Condition):
    """``and`` or ``or``."""

    word: str
    parts: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.parts

    def of(self, counts: Counts, at: Context) -> int:
        settling = self.word == "or"
        for part in self.parts:
            if part.of(counts, at) == settling:
                return settling
        return not settling
