"""An expression as a rule holds it: its value for a hand, its words, and what it looks at."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts, Group, Palette
from haggis_core.haggle.rulesets.expressions import nodes, wording
from haggis_core.haggle.rulesets.expressions.nodes import Context, Node, Number
from haggis_core.haggle.rulesets.expressions.parser import parse
from haggis_core.haggle.rulesets.expressions.tokens import MAX_NUMBER, plain_signs
from haggis_core.text import listing, numeral, quoted

_ALONE = Context()
_OLD_CONDITION = re.compile(r"[^-+\s<>=!()]+(?: ?(?:>=|<=|=|>|<) ?[^-+\s<>=!()]+| is \w+)")
_OLD_LIMIT = 2000
_OF_CARDS = (nodes.Cards, nodes.Variety, nodes.Largest)


@dataclass(frozen=True)
class Expression:
    """``is_new`` says that format 1 cannot hold it as it was written."""

    root: Node
    colours: Palette
    is_new: bool = False

    @classmethod
    def condition(cls, text: str, colours: Palette) -> Self:
        """Read something that holds or does not. Raises `NotationError`."""
        root = _parsed(text, colours, "is not a condition")
        if not isinstance(root, nodes.Condition):
            sample = f"{text} >= 3" if len(text) < 30 else "… >= 3"
            raise NotationError(
                f"{quoted(text)} is not a condition. Compare it with something, as in “{sample}”."
            )
        return cls(
            root,
            colours,
            is_new=not (_is_simple(root) and _OLD_CONDITION.fullmatch(plain_signs(text))),
        )

    @classmethod
    def number(cls, text: str, colours: Palette) -> Self:
        """Read a count, or points. Raises `NotationError`."""
        root = _parsed(text, colours, "cannot be worked out")
        if isinstance(root, nodes.Condition):
            raise NotationError(f"{quoted(text)} is a condition, and a number is needed here.")
        return cls(root, colours, is_new=not _is_old_count(root) or bool(re.search("[(+]", text)))

    @classmethod
    def all_of(cls, parts: Iterable["Expression"]) -> Self:
        """Conditions that must all hold."""
        first, *others = every = list(parts)
        root = nodes.Logic("and", tuple(part.root for part in every)) if others else first.root
        return cls(root, first.colours, any(part.is_new for part in every))

    def holds(self, counts: Counts, at: Context = _ALONE) -> bool:
        return bool(self.root.of(counts, at))

    def of(self, counts: Counts, at: Context = _ALONE) -> int:
        """The value, held within a million either way."""
        value = self.root.of(counts, at)
        return (
            value if -MAX_NUMBER <= value <= MAX_NUMBER else MAX_NUMBER * (1 if value > 0 else -1)
        )

    @cached_property
    def fixed(self) -> int | None:
        """The value, if it is a plain number."""
        return self.root.value if isinstance(self.root, Number) else None

    @property
    def is_simple(self) -> bool:
        """Whether it is nothing but plain comparisons of cards, which must all hold."""
        is_list = isinstance(self.root, nodes.Logic) and self.root.word == "and"
        return all(map(_is_simple, self.root.children if is_list else [self.root]))

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """Everything that it counts, once each."""
        ends = (it for it in self.root.walk() if not it.children and not isinstance(it, Number))
        return tuple(dict.fromkeys(ends))

    @cached_property
    def nodes_within(self) -> tuple[Node, ...]:
        """Every node, those about the rivals too."""
        inner = [leaf.inner for leaf in self.leaves if isinstance(leaf, nodes.Rivals)]
        return tuple(node for root in (self.root, *inner) for node in root.walk())

    def uses(self, *kinds: type[Node]) -> bool:
        return any(isinstance(leaf, kinds) for leaf in self.leaves)

    @property
    def groups(self) -> list[Group]:
        return [node.group for node in self.nodes_within if isinstance(node, _OF_CARDS)]

    @property
    def work(self) -> int:
        """The time that it takes, in simple comparisons."""
        return (len(self.nodes_within) + 1) // 3

    @cached_property
    def is_held(self) -> bool:
        """Whether one can be said to hold what it counts, as one holds cards and not trades."""
        others = (
            leaf for leaf in self.leaves if not isinstance(leaf, (*_OF_CARDS, nodes.BasicValue))
        )
        return all(isinstance(it, nodes.Rivals) and not wording.noun(it) for it in others)

    @cached_property
    def _words(self) -> str:
        is_condition = isinstance(self.root, nodes.Condition)
        return wording.condition(self.root) if is_condition else wording.amount(self.root)

    def __str__(self) -> str:
        return self._words

    def noun(self, count: int = 2) -> str:
        """What it counts, if it is a count of things."""
        return wording.noun(self.root, count)

    def counted(self, count: int) -> str:
        """``no red cards``, ``3 trades``; or for a formula, what it comes to."""
        return _counted(self.root, count)

    def facts(self, counts: Counts, at: Context) -> str:
        """What the player has of everything that it counts."""
        own, others = [], []
        for leaf in self.leaves:
            value = leaf.of(counts, at)
            if isinstance(leaf, nodes.Largest) and value:
                colour = next(i for i in leaf.group.members if counts[i] == value)
                own.append(self.colours[colour].counted(value))
            elif isinstance(leaf, nodes.Rivals) and not wording.noun(leaf):
                others.append(f"{wording.amount(leaf)}: {numeral(value)}")
            else:
                own.append(_counted(leaf, value))
        words = listing(own) or "these cards"
        return f"{words} ({'; '.join(others)})" if others else words

    def touches(self, counts: Counts) -> dict[int, int]:
        """The cards that it counts, by colour."""
        touched: dict[int, int] = {}
        for leaf in self.leaves:
            match leaf:
                case nodes.Cards(group):
                    touched |= group.held(counts)
                case nodes.Variety(group):
                    touched |= {i: min(counts[i], 1) for i in group.members}
                case nodes.Largest(group):
                    most = leaf.of(counts, _ALONE)
                    touched |= {i: most for i in group.members if counts[i] == most}
                case nodes.BasicValue():
                    touched |= dict(enumerate(counts))
        return touched


def _counted(node: Node, count: int) -> str:
    if things := wording.noun(node, count):
        return f"{count or 'no'} {things}"
    figure = numeral(count)
    if isinstance(node, nodes.BasicValue):
        return f"cards with a basic value of {figure}"
    if isinstance(node, nodes.ScoreSoFar):
        return f"a score so far of {figure}"
    return f"a figure of {figure}"


def _parsed(text: str, colours: Palette, verdict: str) -> Node:
    try:
        return parse(text, colours)
    except NotationError as error:
        if str(error).startswith(quoted(plain_signs(text))):
            raise
        raise NotationError(f"{quoted(text, 60)} {verdict}. {error}") from None


def _is_old_count(node: Node) -> bool:
    return isinstance(node, _OF_CARDS) and not node.group.is_category


def _is_simple(node: Node) -> bool:
    match node:
        case nodes.Parity(left):
            return _is_old_count(left)
        case nodes.Comparison(sign, left, right) if sign != "!=" and _is_old_count(left):
            return _is_old_count(right) or (
                isinstance(right, Number) and 0 <= right.value <= _OLD_LIMIT
            )
    return False
