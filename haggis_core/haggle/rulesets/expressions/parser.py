"""From tokens to a tree. Python's ``ast`` does the parsing; nothing is compiled or run.

It is given only our own signs and words, with a placeholder for each name in the rule set.
"""

import ast
import warnings
from itertools import accumulate, islice, pairwise

from haggis_core.errors import NotationError
from haggis_core.haggle import dealings
from haggis_core.haggle.colours import Group, Palette
from haggis_core.haggle.rulesets.expressions import nodes
from haggis_core.haggle.rulesets.expressions.nodes import Condition, Node, Number
from haggis_core.haggle.rulesets.expressions.tokens import OF_RIVALS, Token, tokens_of
from haggis_core.text import quoted

MAX_TOKENS = 100
MAX_NODES = 150  # "a < b < c" has b twice, so chains inside chains outgrow their text

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.GtE: ">=",
    ast.LtE: "<=",
    ast.Eq: "=",
    ast.NotEq: "!=",
    ast.Gt: ">",
    ast.Lt: "<",
}
_TOO_LONG = "It is too long. Split it between two rules."


def parse(text: str, colours: Palette) -> Node:
    """Raises `NotationError`, saying what is wrong and where."""
    tokens = tokens_of(text, colours)
    if len(tokens) > MAX_TOKENS:
        raise NotationError(_TOO_LONG)
    root = _Builder(tokens, colours).node(_syntax_tree(tokens))
    _check_size(root)
    return root


def _check_size(node: Node) -> None:
    if any(islice(node.walk(), MAX_NODES, None)):
        raise NotationError(_TOO_LONG)


def _codes(tokens: list[Token]) -> list[str]:
    return [f"_{n}" if token.cards else token.code for n, token in enumerate(tokens)]


def _syntax_tree(tokens: list[Token]) -> ast.expr:
    _check_neighbours(tokens)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(_codes(tokens)), mode="eval").body
    except SyntaxError as error:
        ends = accumulate(len(code) + 1 for code in _codes(tokens))
        place = next((n for n, end in enumerate(ends) if end > (error.offset or 0) > 0), None)
        raise _out_of_place(tokens, place) from None


def _check_neighbours(tokens: list[Token]) -> None:
    """The commonest slips, for which the parser's own position says too little."""
    depths = list(accumulate((it.code == "(") - (it.code == ")") for it in tokens))
    if not tokens:
        raise NotationError("It is empty.")
    if min(depths) < 0 or depths[-1]:
        raise NotationError(f"A bracket is never {'opened' if min(depths) < 0 else 'closed'}.")
    for before, after in pairwise(tokens):
        ends = before.cards or before.code.isdecimal() or before.code == ")"
        starts = after.cards or after.code == "(" or after.code.isalnum()
        if ends and starts and after.code not in ("and", "or", "is"):
            pair = f"{quoted(before.text)} and {quoted(after.text)}"
            raise NotationError(f"A sign, such as “*”, “+” or “>=”, is missing between {pair}.")


def _out_of_place(tokens: list[Token], place: int | None) -> NotationError:
    if place is None:
        return NotationError(f"Something is missing after {quoted(tokens[-1].text)}.")
    where = f"follow {quoted(tokens[place - 1].text)}" if place else "come first"
    return NotationError(f"{quoted(tokens[place].text)} cannot {where}.")


class _Builder:
    def __init__(self, tokens: list[Token], colours: Palette) -> None:
        self._cards = {code: it.cards for code, it in zip(_codes(tokens), tokens, strict=True)}
        self._colours = colours

    def node(self, tree: ast.expr) -> Node:
        match tree:
            case ast.Constant(int(value)):
                return Number(value)
            case ast.Name(name):
                return self._cards[name] or self._word(name)
            case ast.UnaryOp(ast.Not(), inner):
                return nodes.Not(self._condition(inner, "not"))
            case ast.UnaryOp(sign, inner):
                return (
                    _negative(self.node(inner)) if isinstance(sign, ast.USub) else self.node(inner)
                )
            case ast.BinOp(left, sign, right):
                return _arithmetic(_SIGNS[type(sign)], self.node(left), self.node(right))
            case ast.BoolOp(sign, parts):
                word = "and" if isinstance(sign, ast.And) else "or"
                return nodes.Logic(word, tuple(self._condition(part, word) for part in parts))
            case ast.Compare():
                return self._comparison(tree)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, [self.node(argument) for argument in arguments])
        raise NotationError("A comma, a sign or a bracket is out of place.")

    def _condition(self, tree: ast.expr, word: str) -> Node:
        if not isinstance(node := self.node(tree), Condition):
            sample = f"{self._colours.names[0]} >= 1"
            raise NotationError(f"“{word}” needs whole conditions, such as “{sample}”.")
        return node

    def _word(self, word: str) -> Node:
        if word in dealings.NAMES:
            return nodes.Dealing(word)
        if word in ("colours", "colors", "largest"):
            return self._over(word, self._colours.everything)
        plain = {
            "cards": nodes.Cards(self._colours.everything),
            "value": nodes.BasicValue(),
            "score": nodes.ScoreSoFar(),
            "rivals": nodes.Rivals("total", Number(1)),
        }
        if word not in plain:
            raise self._misused(word)
        return plain[word]

    def _over(self, word: str, group: Group) -> Node:
        return (nodes.Largest if word == "largest" else nodes.Variety)(group, self._colours.sort)

    def _comparison(self, tree: ast.Compare) -> Node:
        match tree:
            case ast.Compare(left, [ast.Is()], [ast.Name("odd" | "even" as word)]):
                return nodes.Parity(self.node(left), odd=word == "odd")
        if any(type(sign) not in _SIGNS for sign in tree.ops):
            raise self._misused("is")
        sides = pairwise(map(self.node, (tree.left, *tree.comparators)))
        parts = [
            nodes.Comparison(_SIGNS[type(sign)], *pair)
            for sign, pair in zip(tree.ops, sides, strict=True)
        ]
        return nodes.Logic("and", tuple(parts)) if parts[1:] else parts[0]

    def _call(self, name: str, arguments: list[Node]) -> Node:
        match name, arguments:
            case "min" | "max", [_, _, *_]:
                return nodes.Extreme(name, tuple(arguments))
            case "colours" | "colors" | "largest", [nodes.Cards(group)] if group.is_category:
                return self._over(name, group)
            case "rivals", [Condition() as inner]:
                return _rivals("total", inner)
            case _, [inner] if name in OF_RIVALS:
                return _rivals(name, inner)
        raise self._misused(name)

    def _misused(self, word: str) -> NotationError:
        a, b = self._colours.names[:2]
        samples = {
            **dict.fromkeys(("min", "max"), f"{word}({a}, {b})"),
            **dict.fromkeys(OF_RIVALS, f"{a} > {word}({a})"),
            **dict.fromkeys(("is", "odd", "even"), f"{a} is odd"),
            "rivals": f"rivals({a} >= 3)",
        }
        if word in ("colours", "colors", "largest"):
            return NotationError(f"“{word}” stands alone, or has a category in brackets.")
        return NotationError(f"“{word}” is used as in “{samples.get(word, f'{word} > 3')}”.")


def _negative(node: Node) -> Node:
    if isinstance(node, Number):
        return Number(-node.value)
    return nodes.Arithmetic("*", Number(-1), node)


def _arithmetic(sign: str, left: Node, right: Node) -> Node:
    if sign in ("//", "%") and right == Number(0):
        raise NotationError("It divides by 0.")
    return nodes.Arithmetic(sign, left, right)


def _rivals(how: str, inner: Node) -> Node:
    _check_size(inner)
    if any(isinstance(node, nodes.Rivals | nodes.ScoreSoFar) for node in inner.walk()):
        raise NotationError("Of a rival, only the cards, their value and the trades are known.")
    return nodes.Rivals(how, inner)
