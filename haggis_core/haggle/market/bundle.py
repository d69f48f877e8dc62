"""One side of an offer: colour cards, rule cards and peeks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from haggis_core.errors import NotationError
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.limits import MAX_RULES_IN_BUNDLE
from haggis_core.haggle.notation import folded_counts
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.text import listing, quoted, shortened

NEW = 0
"""In place of a rule's number: any rule card of the giver's that the receiver has not seen."""

_RULE_PART = re.compile(
    r"(?:an?\s+)?(?:new\s+)?(?P<what>peek(?:\s+at)?(?:\s+rule)?|rule(?:\s+card)?)"
    r"(?:\s*#?(?P<number>[0-9]{1,6})|\s+new)?"
)
_MAX_TEXT = 1000


@dataclass(frozen=True, slots=True)
class Bundle:
    """What one player hands over. A rule card changes hands; a peek only shows it.

    >>> from haggis_core.haggle import ORIGINAL
    >>> Bundle.read("2 blue, rule 7, new peek", ORIGINAL).words
    '2 blue, rule card 7 and a peek at a new rule'
    """

    cards: Hand
    rules: tuple[int, ...] = ()
    peeks: tuple[int, ...] = ()

    @classmethod
    def read(cls, source: "BundleLike", rules: RuleSet) -> "Bundle":
        """Read ``2b 1y, rule 7, peek 3``, or counts by colour, or raise `NotationError`."""
        if isinstance(source, Bundle):
            bundle = cls(rules.hand(source.cards), source.rules, source.peeks)
        elif isinstance(source, str):
            bundle = _parse(source, rules)
        else:
            bundle = cls(rules.hand(source))
        if bundle.cards.dealings:
            raise NotationError("Trades and partners are counted, and cannot be offered.")
        numbers = bundle.rules + bundle.peeks
        if len(numbers) > MAX_RULES_IN_BUNDLE:
            raise NotationError(
                f"One side of an offer holds at most {MAX_RULES_IN_BUNDLE} rule cards and peeks."
            )
        check_rule_numbers(tuple(number for number in numbers if number != NEW), rules)
        return cls(bundle.cards, tuple(sorted(bundle.rules)), tuple(sorted(bundle.peeks)))

    def __bool__(self) -> bool:
        return bool(self.cards.size or self.rules or self.peeks)

    def __str__(self) -> str:
        parts = [str(self.cards)] if self.cards.size else []
        parts += [f"rule {number}" if number else "new rule" for number in self.rules]
        parts += [f"peek {number}" if number else "new peek" for number in self.peeks]
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"Bundle({str(self)!r})"

    @property
    def words(self) -> str:
        """The bundle as part of a sentence."""
        parts = self.cards.colours.short_words(self.cards.counts)
        parts += [f"rule card {n}" if n else "a new rule card" for n in self.rules]
        parts += [f"a peek at rule {n}" if n else "a peek at a new rule" for n in self.peeks]
        return listing(parts) or "nothing"


BundleLike = Bundle | str | Mapping[str, int]


def check_rule_numbers(numbers: tuple[int, ...], rules: RuleSet) -> None:
    """Refuse a number that is on none of the game's rule cards."""
    for number in numbers:
        if all(rule.number != number for rule in rules.rules):
            raise NotationError(f"There is no rule card {shortened(number)} in this game.")


def _parse(text: str, rules: RuleSet) -> Bundle:
    if len(text) > _MAX_TEXT:
        raise NotationError(f"One side of an offer is at most {_MAX_TEXT} characters long.")
    cards: list[str] = []
    given: list[int] = []
    peeks: list[int] = []
    for part in re.split(r"[,;+]|\band\b", rules.colours.joined(folded_counts(text))):
        words = part.strip()
        if found := _RULE_PART.fullmatch(words):
            if found["number"] and not int(found["number"]):
                raise NotationError("There is no rule card 0 in this game.")
            (peeks if "peek" in found["what"] else given).append(int(found["number"] or NEW))
        elif re.search(r"\b(peek|rule)s?\b", words):
            raise NotationError(
                f"Cannot read {quoted(words)}. Put a comma between the parts of an offer, "
                "as in “2 blue, rule 7, peek 3, new peek”."
            )
        elif words and words != "nothing":
            cards.append(words)
    return Bundle(rules.hand(", ".join(cards)), tuple(given), tuple(peeks))
