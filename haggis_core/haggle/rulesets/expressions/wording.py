"""Expressions in plain words. A common form has a phrase of its own; the rest is spelt out."""

from collections.abc import Iterator

from haggis_core.haggle.rulesets.expressions import nodes
from haggis_core.haggle.rulesets.expressions.nodes import (
    Arithmetic,
    Comparison,
    Logic,
    Node,
    Number,
    Rivals,
)
from haggis_core.text import listing, numeral

#: Each sign in words: against a number, and against another count.
_SIGNS = {
    ">=": ("at least", "at least as many {} as {}"),
    "<=": ("at most", "no more {} than {}"),
    "=": ("exactly", "exactly as many {} as {}"),
    "!=": ("anything but", "a different number of {} from {}"),
    ">": ("more than", "more {} than {}"),
    "<": ("fewer than", "fewer {} than {}"),
}
_OPPOSITE = {">=": "<", "<=": ">", "=": "!=", "!=": "=", ">": "<=", "<": ">="}
_TURNED = {">=": "<=", "<=": ">=", "=": "=", "!=": "!=", ">": "<", "<": ">"}
_RIVAL = {
    "most": "the rival who has most",
    "fewest": "the rival who has fewest",
    "total": "all your rivals together",
    "average": "your rivals' average (rounded down)",
}
WHERE = "a hand where "  # before a condition that is no thing to hold
_SIGN_SHOWN = {"+": "+", "-": "−", "*": "×"}


def spelt(number: int) -> str:
    """A small number as a word, for the start of a sentence."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if 0 <= number < len(words) else str(number)


def noun(node: Node, count: int = 2) -> str:
    """What a node counts: ``blue cards``, ``trade``. Nothing if it is no count of things."""
    s = "s" * (count != 1)
    match node:
        case nodes.Cards(group):
            return group.noun(count)
        case nodes.Variety(group, sort):
            return f"{sort}{s}" + f" of {group.name}" * group.is_category
        case nodes.Largest(group):
            return f"card{s} in the largest pile" + f" of {group.many}" * group.is_category
        case nodes.Dealing(name):
            return f"trade{s}" if name == "trades" else f"trading partner{s}"
        case Rivals("total", Number(1)):
            return f"rival{s}"
        case Rivals("total", nodes.Condition() as inner):
            return f"rival{s} who {'have' if s else 'has'} {_nested(inner, 1)}"
        case Arithmetic("+"):
            return _summed(list(_terms(node)), count)
    return ""


def _countable(node: Node) -> str:
    """The noun after "fewer" or "number of", where "food" would not do."""
    is_mass = (
        isinstance(node, nodes.Cards) and node.group.is_category and noun(node) == noun(node, 1)
    )
    return noun(node) + " cards" * is_mass


def _terms(node: Node) -> Iterator[Node]:
    if isinstance(node, Arithmetic) and node.sign == "+":
        yield from (*_terms(node.left), *_terms(node.right))
    else:
        yield node


def _summed(terms: list[Node], count: int) -> str:
    groups = [term.group for term in terms if isinstance(term, nodes.Cards)]
    members = [colour for group in groups for colour in group.members]
    if len(groups) < len(terms) or len(set(members)) < len(members):
        return ""
    if count in (0, 1):
        return listing((group.one for group in groups), "or")
    return f"{listing(group.many for group in groups)} together"


def amount(node: Node) -> str:
    """Any number, as a formula in words."""
    match node:
        case Number(value):
            return numeral(value)
        case nodes.BasicValue():
            return "the basic value of your cards"
        case nodes.ScoreSoFar():
            return "your score so far"
        case nodes.Condition():
            return f"1 with {condition(node)}, or else 0"
        case nodes.Extreme(name, parts):
            word = ("smaller", "smallest") if name == "min" else ("larger", "largest")
            return f"the {word[len(parts) > 2]} of {listing(map(_operand, parts))}"
        case Arithmetic():
            return _sum_in_words(node)
        case Rivals(how, inner) if not noun(node):
            return _of_rivals(how, inner)
    return f"your number of {_countable(node)}"


def _of_rivals(how: str, inner: Node) -> str:
    what = _countable(inner) or ("basic value" if isinstance(inner, nodes.BasicValue) else "")
    if not what:
        what = f"figure for ({amount(inner).replace('your ', 'their ')})"
    if how in ("total", "average"):
        return f"your rivals' {how} {'number of ' * bool(noun(inner))}{what}" + (
            ", rounded down" * (how == "average")
        )
    word = how if noun(inner) else {"most": "highest", "fewest": "lowest"}[how]
    return f"the {word} {what} that a rival has"


def _sum_in_words(node: Arithmetic) -> str:
    sign, left, right = node.sign, node.left, node.right
    if sign == "//":
        return f"{_operand(left)} ÷ {_operand(right)}, rounded down"
    if sign == "%":
        return f"the remainder of {_operand(left)} ÷ {_operand(right)}"
    bare = ("*",) if sign == "*" else ("*", "+", "-")
    return f"{_operand(left, bare)} {_SIGN_SHOWN[sign]} {_operand(right, ('*',))}"


def _operand(node: Node, bare: tuple[str, ...] = ()) -> str:
    """In brackets, unless it is one thing or a sum with one of the ``bare`` signs."""
    single = not node.children and not isinstance(node, Rivals)
    plain = single or (isinstance(node, Arithmetic) and node.sign in bare)
    return amount(node) if plain else f"({amount(node)})"


def condition(node: Node, depth: int = 0) -> str:
    """What a player must have: ``at least 3 red cards and no blue cards``."""
    match node:
        case nodes.Not(nodes.Parity(inner, odd)) if noun(inner):
            return f"an {'even' if odd else 'odd'} number of {_countable(inner)} (or none)"
        case nodes.Not(nodes.Parity(inner, odd)):
            return f"{WHERE}{_operand(inner)} is {'even' if odd else 'odd, or 0'}"
        case nodes.Not(inner):
            return condition(_negated(inner), depth)
        case nodes.Parity(inner, odd):
            parity = "an odd number" if odd else "an even number (2, 4, 6…)"
            if things := _countable(inner):
                return f"{parity} of {things}"
            return f"{WHERE}{_operand(inner)} is {'odd' if odd else 'even and not 0'}"
        case Comparison(sign, Number() as left, right) if not isinstance(right, Number):
            return _comparison(_TURNED[sign], right, left)
        case Comparison(sign, left, right):
            return _comparison(sign, left, right)
        case Logic(word, parts):
            return _joined(word, [_nested(part, depth + 1) for part in parts], depth)
    raise TypeError(f"{node} is not a condition")


def _nested(node: Node, depth: int) -> str:
    words = condition(node, depth)
    return (
        f"({words})" if depth > 1 and words.startswith(("either ", "both ", "all of ")) else words
    )


def _joined(word: str, phrases: list[str], depth: int) -> str:
    phrases = sorted(phrases, key=lambda it: " who " in it)  # or the rest would seem to be theirs
    lead = "either " if word == "or" else "" if not depth else "all of " if phrases[2:] else "both "
    if not any(part in phrase for part in (" and ", " or ", " where ") for phrase in phrases):
        return lead + listing(phrases, word)
    return lead + f", {word} ".join(phrases)


def _negated(node: Node) -> Node:
    match node:
        case Comparison(sign, left, right):
            return Comparison(_OPPOSITE[sign], left, right)
        case Logic(word, parts):
            return Logic("or" if word == "and" else "and", tuple(map(_negated, parts)))
        case nodes.Not(inner):
            return inner
    return nodes.Not(node)


def _comparison(sign: str, left: Node, right: Node) -> str:
    if phrase := noun(left) and _counts_compared(sign, left, right):
        return phrase
    how = _SIGNS[sign][0].replace("fewer", "less")
    match left, sign, right:
        case nodes.BasicValue(), _, _:
            return f"cards whose basic values add up to {how} {amount(right)}"
        case nodes.ScoreSoFar(), _, _:
            return f"a score so far of {how} {amount(right)}"
        case Arithmetic("%", counted, Number(step)), "=", Number(0) if noun(counted):
            return f"a multiple of {numeral(step)} {noun(counted)} (0 is one)"
    return f"{WHERE}{amount(left)} is {how} {amount(right)}"


def _counts_compared(sign: str, left: Node, right: Node) -> str:
    how, against = _SIGNS[sign]
    match right:
        case Number(value) if isinstance(left, nodes.Largest) and sign in (">=", ">"):
            return f"{how} {numeral(value)} {left.group.noun(value)} of one {left.sort}"
        case Number(value) if (sign, value) in (("=", 0), ("<=", 0), ("<", 1)):
            return f"no {noun(left, 0)}"
        case Number(0) if sign == "!=":
            return f"at least 1 {noun(left, 1)}"
        case Number(value) if sign == "!=":
            return f"any number of {_countable(left)} but {numeral(value)}"
        case Number(value):
            return f"{how} {numeral(value)} {noun(left, value or 2)}"
        case Rivals(which, inner) if inner == left:
            beyond_all = (sign, which) in ((">", "most"), ("<", "fewest"))
            return against.format(_countable(left), "any rival" if beyond_all else _RIVAL[which])
        case Arithmetic("*", Number(times), other) if noun(other) and times > 1:
            multiple = "twice" if times == 2 else f"{times} times"
            return f"{how} {multiple} as many {_countable(left)} as {_countable(other)}"
    return against.format(_countable(left), _countable(right)) if noun(right) else ""
