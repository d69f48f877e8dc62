"""What a single cell means: a count, a colour or a heading."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from haggis_core.errors import NotationError
from haggis_core.haggle.notation import folded_counts
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.sheets import headings
from haggis_core.text import quoted, tidy

#: Words that head something other than cards.
OTHER_WORDS = frozenset(
    {"total", "totals", "sum", "score", "scores", "scored", "points", "pts", "value", "eliminated"}
    | {"rank", "place", "id", "no", "nr", "number", "index", "age", "class", "period", "round"}
    | {"timestamp", "time", "date", "email", "comment", "comments", "note", "notes"}
)
#: Colours that a rule set may lack. Ignoring such a column would drop cards.
COLOUR_WORDS = frozenset(
    {"red", "yellow", "blue", "orange", "white", "green", "purple", "violet", "pink", "black"}
    | {"brown", "grey", "gray", "gold", "silver", "cyan", "magenta", "teal", "turquoise", "indigo"}
)
_KIND_WORDS = frozenset({"colour", "color", "good", "item", "suit", "kind", "type", "card"})
_COUNT_WORDS = frozenset(
    {"count", "number", "n", "quantity", "qty", "amount", "many", "cards", "num", "value", "total"}
)
_HAND_WORDS = frozenset({"hand", "hands", "cards", "contents", "handed"})
_NUMBER = re.compile(r"[+-]?\d{1,12}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
BLANKS = frozenset({"", "-", "–", "—"})


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").removeprefix("'")


def is_number(cell: str) -> bool:
    """Whether the cell holds a number, be it a good count or not."""
    return len(cell) < 50 and _NUMBER.fullmatch(_plain(cell)) is not None


@lru_cache(maxsize=512)
def count(cell: str) -> int:
    """A number of cards. A blank or a dash is none."""
    text = _plain(folded_counts(cell[:50]))
    if text in BLANKS and len(cell) < 50:
        return 0
    if text.startswith("="):
        raise NotationError(
            f"{quoted(cell)} is a formula with no saved result. Type the number, or open and "
            "save the file in a spreadsheet."
        )
    if not is_number(cell):
        raise NotationError(f"{quoted(cell)} is not a number of cards.")
    if _THOUSANDS.fullmatch(text):
        raise NotationError(f"{quoted(cell)} could be a decimal or thousands. Write digits only.")
    number = Decimal(text.replace(",", "."))
    if number < 0:
        raise NotationError(f"{quoted(cell)} is negative, and a count cannot be.")
    if number != int(number):
        raise NotationError(f"{quoted(cell)} is not a whole number.")
    return int(number)


@lru_cache(maxsize=512)
def words(cell: str) -> tuple[str, ...]:
    """The lower-case words of a heading; ``redCards`` and ``red_cards`` have two."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", _plain(cell[:200]))
    runs = groupby(spaced.casefold(), _sort_of)
    return tuple("".join(run) for sort, run in runs if sort)


def _sort_of(character: str) -> str:
    """Unlike a regular expression, this counts the vowel marks of Indic scripts as letters."""
    return {"L": "letter", "M": "letter", "N": "digit"}.get(unicodedata.category(character)[0], "")


def heads_kinds(cell: str) -> bool:
    """Whether a heading such as ``Colour`` stands over the colours' names."""
    found = words(cell)
    return bool(found) and found[-1] != "cards" and found[-1].removesuffix("s") in _KIND_WORDS


def heads_counts(cell: str) -> bool:
    """Whether a heading such as ``Count`` stands over numbers of cards."""
    found = words(cell)
    return cell == "#" or (bool(_COUNT_WORDS.intersection(found)) and not headings.name_rank(cell))


def heads_hands(cell: str) -> bool:
    """Whether a heading such as ``Hand`` stands over whole hands."""
    return bool(_HAND_WORDS.intersection(words(cell)))


class ColourFinder:
    """Finds a rule set's colours in cells."""

    def __init__(self, rules: RuleSet) -> None:
        self.names = [colour.name for colour in rules.colours]
        self.dealings = rules.dealings
        self._letters = {colour.letter.casefold(): colour.name for colour in rules.colours}
        self._spellings = {
            " ".join(words(spelling)): colour.name
            for colour in rules.colours
            for spelling in (f"{colour.name}s", colour.plural, colour.name, f"{colour.name} cards")
        }
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)")
        self._exact: dict[str, str | None] = {}

    def exactly(self, cell: str) -> str | None:
        """The colour that a cell names, and nothing else: ``Reds``, ``r``."""
        if cell not in self._exact:
            text = " ".join(words(cell))
            self._exact[cell] = self._spellings.get(text) or self._letters.get(text)
        return self._exact[cell]

    def dealing(self, cell: str) -> str | None:
        """``trades`` or ``partners``, if the rules count it and the cell asks about it."""
        found = {f"{word.removesuffix('s')}s" for word in words(cell)}
        named = [name for name in ("partners", "trades") if name in found]  # "trade partners"
        return named[0] if named and named[0] in self.dealings else None

    def heading(self, cell: str) -> str | None:
        """The one colour that a heading asks about: ``How many red cards?``."""
        cell = headings.own_title(cell)
        if exact := self.exactly(cell):
            return exact
        found = words(cell)
        named = {self._spellings[hit] for hit in self._pattern.findall(" ".join(found))}
        if len(named) != 1 or headings.is_not_a_count(cell):
            return None
        # "3 red" is part of a hand, whereas "3. Red" is a numbered question.
        counted = re.search(r"\d\s*(?:[x×]\s*)?([^\W\d_].*)", cell[:200])
        is_hand = counted is not None and self.exactly(counted[1]) is not None
        return None if is_hand and not re.match(r"[Qq]\d", cell) else named.pop()
