"""Splits an expression into numbers, signs and the words that this rule set knows."""

import difflib
import re
from itertools import takewhile
from typing import NamedTuple

from haggis_core.errors import NotationError
from haggis_core.haggle import dealings
from haggis_core.haggle.colours import Palette, fold
from haggis_core.haggle.notation import folded_counts
from haggis_core.haggle.rulesets.expressions import nodes
from haggis_core.text import listing, quoted

MAX_NUMBER = 1_000_000
TOTALS = ("cards", "colours", "colors", "largest")
OF_RIVALS = ("most", "fewest", "total", "average")
#: The words that came with format 2. In format 1 a colour may be called by one of them.
NEW_WORDS = ("or", "not", "min", "max", "value", "score", "rivals", *OF_RIVALS, *dealings.NAMES)

_WORDS = frozenset({*TOTALS, *NEW_WORDS, "and", "is", "odd", "even"})
_FANCY = {"≥": ">=", "≤": "<=", "≠": "!=", "==": "=", "×": "*", "−": "-", "–": "-"}
_LETTERS = r"(?:[a-z]|[^\x00-\x7f\d\s])+"
_PIECE = re.compile(rf"\d+(?:\.\d+)?|//|\*\*|=[<>]|<>|[<>!]=|{_LETTERS}|\S")
_SIGNS = frozenset({*nodes.ARITHMETIC, *nodes.COMPARISONS, "(", ")", ","})
_INSTEAD = {
    "/": "Divide with “//”, which rounds down.",
    "÷": "Divide with “//”, which rounds down.",
    "**": "There are no powers. Write “a * a”.",
    "^": "There are no powers. Write “a * a”.",
    "&": "Write “and”.",
    "|": "Write “or”.",
    "!": "Write “not”, or “!=”.",
    "<>": "Write “!=”.",
    "=>": "Write “>=”.",
    "=<": "Write “<=”.",
}
_OTHER_WORDS = {
    **dict.fromkeys(("x", "times"), "Multiply with “*”."),
    "plus": "Write “+”.",
    "minus": "Write “-”.",
    "trading": "Write “partners” or “trades” alone.",
    "points": "Leave it out. For the points so far, write “score”.",
}


class Token(NamedTuple):
    """``code`` is what the parser gets: a sign, a number, one of our words, or ``_`` for cards."""

    text: str
    code: str
    cards: nodes.Cards | None = None


def plain_signs(text: str) -> str:
    """Text with the typographer's signs turned into the keyboard's."""
    for fancy, plain in _FANCY.items():
        text = text.replace(fancy, plain)
    return fold(text)


def tokens_of(text: str, colours: Palette) -> list[Token]:
    """Raises `NotationError` for a sign, a number or a word that the language does not have."""
    pieces, found = _PIECE.findall(plain_signs(folded_counts(text))), list[Token]()
    while pieces:
        # These win over a colour of format 1 that is called "odd", or has "colours" for a plural.
        if pieces[:2] in (["is", "odd"], ["is", "even"]):
            new = [Token(piece, piece) for piece in pieces[:2]]
        elif pieces[0] in TOTALS and not any(
            it.startswith(f"{pieces[0]} ") for it in colours.groups
        ):
            new = [_other(pieces, colours)]
        else:
            new = [_name(pieces, colours) or _other(pieces, colours)]
        found += new
        del pieces[: sum(len(token.text.split()) for token in new)]
    return found


def _name(pieces: list[str], colours: Palette) -> Token | None:
    """The longest name of a colour or category at the start, with ``cards`` if that follows."""
    for length in range(min(len(pieces), 4), 0, -1):
        if group := colours.groups.get(" ".join(pieces[:length])):
            length += pieces[length : length + 1] in (["card"], ["cards"])
            return Token(" ".join(pieces[:length]), "_", nodes.Cards(group))
    return None


def _other(pieces: list[str], colours: Palette) -> Token:
    piece = pieces[0]
    if piece in _SIGNS or piece in _WORDS:
        return Token(piece, "==" if piece == "=" else piece)
    if piece.isdecimal():
        if int(piece) > MAX_NUMBER:
            raise NotationError(f"{quoted(piece)} is over the limit of {MAX_NUMBER:,}.")
        return Token(piece, str(int(piece)))
    if piece[0].isdecimal():
        raise NotationError(f"{quoted(piece)} is not a whole number.")
    if not piece[0].isalpha():
        raise NotationError(
            f"{quoted(piece)} has no meaning here. {_INSTEAD.get(piece, '')}".strip()
        )
    if begun := next((name for name in colours.groups if name.startswith(f"{piece} ")), ""):
        piece = " ".join(takewhile(str.isalpha, pieces[: len(begun.split())]))
    near = difflib.get_close_matches(piece, [*colours.groups, *sorted(_WORDS)], n=1, cutoff=0.7)
    names = listing([*colours.names, *(category.name for category in colours.categories)], "or")
    hint = (
        f"Is {quoted(near[0])} meant?"
        if near
        else f"Use {names}, with numbers and signs such as “>=”."
    )
    hint = _OTHER_WORDS.get(piece, hint)
    raise NotationError(f"{quoted(piece)} is not a {colours.sort} in this game. {hint}")
