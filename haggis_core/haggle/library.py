"""The rule sets that come with the package."""

import re
from functools import cache

from haggis_core.haggle.colours import fold, quote
from haggis_core.haggle.fields import RuleSetError
from haggis_core.haggle.reader import parse, shipped_text
from haggis_core.haggle.rules import RuleSet
from haggis_core.text import listing

SHIPPED = ("original", "easy", "harbour")


def rule_set(name: str) -> RuleSet:
    """A shipped rule set by name, or ``remix-7`` for ``remix(7)``. It never opens your files.

    >>> rule_set("easy")
    <RuleSet 'Fruit market': 4 colours, 8 rules>
    """
    plain = fold(str(name)[:100])
    if plain in SHIPPED:
        return _shipped(plain)
    if found := re.fullmatch(r"remix[- :]?(\d{1,18})", plain):
        from haggis_core.haggle.remixing import remix  # which builds on ORIGINAL

        return remix(int(found[1]))
    choices = listing([*SHIPPED, "remix-7 (with any number)"], "or")
    raise RuleSetError(f"There is no rule set called {quote(name)}. Choose {choices}.")


@cache
def _shipped(name: str) -> RuleSet:
    return parse(shipped_text(name))


ORIGINAL = _shipped("original")
