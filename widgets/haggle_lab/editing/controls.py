"""The menus and numbers that stand for one key of a rule card, and the text that they come to.

What is too involved for menus is shown as a formula, and any of them can be turned into one.
"""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggle.colours import Palette
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Expression, nodes
from haggis_core.haggle.rulesets.expressions.nodes import Arithmetic, Node, Number
from haggis_core.haggle.rulesets.expressions.payments import factored
from haggis_core.haggle.rulesets.expressions.wording import noun
from haggis_core.haggle.rulesets.mentions import items

Row = dict[str, str]

_MOST_ROWS = 16


class Counts:
    """What a menu offers to count. An ``early`` key is read before anybody has a score."""

    def __init__(self, colours: Palette, early: bool = False) -> None:
        self.colours, self.early = colours, early

    @cached_property
    def groups(self) -> dict[str, str]:
        labels = {colour.name: colour.many for colour in self.colours}
        return labels | {it.name: f"{it.many} (any)" for it in self.colours.categories}

    @cached_property
    def labels(self) -> dict[str, str]:
        sort = self.colours.sort
        return {
            **self.groups,
            "cards": "cards in all",
            "colours": f"different {sort}s",
            **{f"colours({it.name})": f"{sort}s of {it.name}" for it in self.colours.categories},
            "largest": "cards in the largest pile",
            "value": "points of basic value",
            **({} if self.early else {"score": "points scored so far"}),
            "trades": "trades made",
            "partners": "trading partners",
        }

    @cached_property
    def for_each(self) -> dict[str, str]:
        ones = {text: noun(node, 1) for node, text in self._texts.items()}
        return {
            text: f"for each {ones[text] or label.replace('points', 'point')}"
            for text, label in self.labels.items()
        }

    @cached_property
    def _texts(self) -> dict[Node, str]:
        return {Expression.number(text, self.colours).root: text for text in self.labels}

    def text(self, node: Node) -> str:
        """The menu's entry for a node. Raises `KeyError` if it has none."""
        return self._texts[node]


def number_or_text(text: str) -> int | str:
    return int(text.replace("−", "-")) if re.fullmatch(r"\s*[-−]?[0-9]{1,9}\s*", text) else text


class Control:
    """Rows of menus and numbers, or else a ``formula``."""

    template: ClassVar[str]
    fewest_rows = 1

    def __init__(self, value: Any, counts: Counts) -> None:
        self.counts = counts
        self.rows: list[Row] = []
        self.formula: str | None = None
        if not self._take(value):
            self.formula = self._as_text(value)

    def _take(self, value: Any) -> bool:
        with suppress(KeyError, NotationError):
            self.rows, self.formula = self._read(value), None
            return True
        return False

    def _read(self, value: Any) -> list[Row]:
        """Raises `KeyError` if the menus cannot show it."""
        raise NotImplementedError

    def _write(self) -> Any:
        raise NotImplementedError

    def _as_text(self, value: Any) -> str:
        return "" if value is None else str(value)

    @property
    def value(self) -> Any:
        """What the key should hold; ``None`` to leave it out."""
        return self._write() if self.formula is None else number_or_text(self.formula)

    @property
    def unfinished(self) -> bool:
        """Whether a number that the menus need has been left blank, or is not whole."""
        typed = (row[part] for row in self.rows for part in self._numbers(row))
        return self.formula is None and any(isinstance(number_or_text(it), str) for it in typed)

    def _numbers(self, row: Row) -> list[str]:
        return ["number"] if "number" in row else []

    def set(self, row: int, part: str, value: str) -> None:
        if part == "formula":
            self.formula = value
        elif 0 <= row < len(self.rows) and part in self.rows[row]:
            self.rows[row][part] = value

    def toggle(self) -> None:
        """From menus to a formula, or back."""
        if self.formula is None:
            self.formula = self._as_text(self._write())
        elif not self._take(self.value):
            raise Refusal(
                "The menus cannot show this formula. Make it simpler, or keep it as it is."
            )

    def add_row(self) -> None:
        if len(self.rows) < _MOST_ROWS:
            self.rows.append(self._new_row())

    def _new_row(self) -> Row:
        raise Refusal("This takes only one line.")

    def remove_row(self, row: int) -> None:
        if len(self.rows) > self.fewest_rows and 0 <= row < len(self.rows):
            del self.rows[row]


class When(Control):
    """Comparisons, of which all must hold, or any."""

    template = "when"
    SIGNS: ClassVar = {
        ">=": "at least", ">": "more than", "=": "exactly", "!=": "not", "<=": "at most",
        "<": "fewer than", "is odd": "an odd number", "is even": "an even number",
    }  # fmt: skip
    RIVALS: ClassVar = {
        "most": "the rival with most", "fewest": "the rival with fewest",
        "average": "the rivals' average", "total": "all rivals together",
    }  # fmt: skip
    word = "and"

    def _as_text(self, value: Any) -> str:
        if not isinstance(value, list):
            return super()._as_text(value)
        return " and ".join(f"({it})" if " or " in it and value[1:] else it for it in value)

    def _read(self, value: Any) -> list[Row]:
        if not value and not self.fewest_rows:
            return []
        root = Expression.condition(self._as_text(value), self.counts.colours).root
        rows = [self._row(it) for it in (root.parts if isinstance(root, nodes.Logic) else [root])]
        self.word = root.word if isinstance(root, nodes.Logic) else "and"
        return rows

    def _row(self, node: Node) -> Row:
        row = self._new_row()
        match node:
            case nodes.Parity(left, odd):
                row["sign"] = "is odd" if odd else "is even"
            case nodes.Comparison(sign, left, Number(number)):
                row |= {"sign": sign, "number": str(number)}
            case nodes.Comparison(sign, left, nodes.Rivals(how, inner)) if inner == left:
                row |= {"sign": sign, "right": how}
            case nodes.Comparison(sign, left, right):
                row |= {"sign": sign, "right": self.counts.text(right)}
            case _:
                raise KeyError(node)
        if isinstance(left, Arithmetic) and left.sign == "+":
            return row | {"left": self.counts.text(left.left), "plus": self.counts.text(left.right)}
        return row | {"left": self.counts.text(left)}

    def _new_row(self) -> Row:
        names = self.counts.colours.names
        left = names[len(self.rows) % len(names)]
        return {"left": left, "plus": "", "sign": ">=", "right": "", "number": "1"}

    def _numbers(self, row: Row) -> list[str]:
        return [] if row["right"] or row["sign"].startswith("is") else ["number"]

    def set(self, row: int, part: str, value: str) -> None:
        if part == "word":
            self.word = "or" if value == "or" else "and"
        super().set(row, part, value)

    def _write(self) -> Any:
        texts = []
        for row in self.rows:
            left = " + ".join(filter(None, (row["left"], row["plus"])))
            right = f"{row['right']}({left})" if row["right"] in self.RIVALS else row["right"]
            right = "" if row["sign"].startswith("is") else right or row["number"]
            texts.append(f"{left} {row['sign']} {right}".strip())
        return (texts if texts[1:] and self.word == "and" else " or ".join(texts)) or None


class WhenOrAlways(When):
    fewest_rows = 0

    @property
    def value(self) -> Any:
        return super().value or None


class Points(Control):
    """So many points, once or for each of something, and perhaps only beyond the first few."""

    template = "points"
    signed, once = True, "once"

    def _read(self, value: Any) -> list[Row]:
        factor, rest = factored(Expression.number(str(value), self.counts.colours).root)
        over = 0
        match rest:
            case nodes.Extreme("max", (Number(0), Arithmetic("-", counted, Number(over)))):
                rest = counted
        per = self.counts.text(rest) if rest else ""
        return [
            {"sign": "-" * (factor < 0), "number": str(abs(factor)), "per": per, "over": str(over)}
        ]

    def _numbers(self, row: Row) -> list[str]:
        return ["number", "over"] if row["per"] else ["number"]

    def set(self, row: int, part: str, value: str) -> None:
        """A minus sign means a loss, also where the menu already says so."""
        if self.signed and part == "number" and value.startswith("-"):
            super().set(row, "sign", "-")
            value = value[1:]
        super().set(row, part, value)

    def _write(self) -> Any:
        (row,) = self.rows
        number, over = number_or_text(row["number"]), number_or_text(row["over"])
        number = -number if row["sign"] and isinstance(number, int) else number
        counted = f"max(0, {row['per']} - {over})" if over else row["per"]
        return f"{number} * {counted}" if row["per"] else number


class PerSet(Points):
    once = "once for each set"


class Gain(Points):
    """Points whose direction the rule's kind settles."""

    signed = False


class Count(Control):
    """A number, or one thing to count."""

    template = "count"
    with_number = True

    def _read(self, value: Any) -> list[Row]:
        if isinstance(value, int) and self.with_number:
            return [{"count": "", "number": str(value)}]
        root = Expression.number(str(value), self.counts.colours).root
        return [{"count": self.counts.text(root), "number": "3"}]

    def _numbers(self, row: Row) -> list[str]:
        return [] if row["count"] else ["number"]

    def _write(self) -> Any:
        return self.rows[0]["count"] or number_or_text(self.rows[0]["number"])


class Counted(Count):
    with_number = False


class Cards(Control):
    """So many of each of some colours or categories."""

    template = "cards"

    def _read(self, value: Any) -> list[Row]:
        colours = self.counts.colours
        cards = CardSet.read(str(value), colours)
        piles = [(colour.name, n) for colour, n in colours.piles(cards.counts)]
        piles += [(group.name, n) for group, n in cards.choices]
        return [{"number": str(number), "group": name} for name, number in piles]

    def _new_row(self) -> Row:
        taken = [row["group"] for row in self.rows]
        return {
            "number": "1",
            "group": next((it for it in self.counts.groups if it not in taken), taken[0]),
        }

    def _write(self) -> Any:
        return ", ".join(f"{row['number']} {row['group']}" for row in self.rows)


class Clues(Control):
    """One line of text for each clue. A new one is true."""

    template = "clues"

    def _read(self, value: Any) -> list[Row]:
        return [{"text": text} for text in items(value)]

    def _new_row(self) -> Row:
        told = [row["text"] for row in self.rows]
        true = [f"{colour.name} = {colour.value}" for colour in self.counts.colours]
        return {"text": next((it for it in true if it not in told), true[0])}

    def _write(self) -> Any:
        return [row["text"] for row in self.rows]


class Shape(Control):
    """The size of each pile."""

    template = "shape"

    def _read(self, value: Any) -> list[Row]:
        return [{"number": str(it)} for it in items(value)]

    def _new_row(self) -> Row:
        return {"number": "1"}

    def _write(self) -> Any:
        return [number_or_text(row["number"]) for row in self.rows]
