"""The rule sets that come with the package."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from haggis_core.haggle.colours import fold
from haggis_core.haggle.rulesets.fields import RuleSetError
from haggis_core.haggle.rulesets.reader import shipped_text
from haggis_core.haggle.rulesets.remixing import remix
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.text import listing, quoted

SHIPPED = ("original", "easy", "harbour", "picnic", "bazaar")


def rule_set(name: str) -> RuleSet:
    """A shipped rule set by name, or ``remix-7`` for ``remix(7)``. It never opens your files.

    Raises `RuleSetError` for any other name.

    >>> rule_set("easy")
    <RuleSet 'Fruit market': 4 colours, 8 rules>
    """
    plain = fold(str(name)[:100])
    if plain in SHIPPED:
        return _shipped(plain)
    if found := re.fullmatch(r"remix[- :]?(\d{1,18})", plain):
        return remix(int(found[1]))
    choices = listing([*SHIPPED, "remix-7 (with any number)"], "or")
    raise RuleSetError(f"There is no rule set called {quoted(name)}. Choose {choices}.")


@lru_cache(maxsize=8)
def built_in_name(rules: RuleSet) -> str:
    """The name that ``rule_set`` knows these cards by, however they are switched; or nothing."""
    remixed = re.fullmatch(r"Remix (\d{1,18})", rules.name)
    names = [f"remix-{remixed[1]}"] if remixed else SHIPPED
    return next((name for name in names if rule_set(name) == unswitched(rules)), "")


@lru_cache(maxsize=8)
def unswitched(rules: RuleSet) -> RuleSet:
    """The set with every card in play and every ruling off."""
    return replace(rules, off=frozenset(), switched_on=frozenset())


@cache
def _shipped(name: str) -> RuleSet:
    return RuleSet.parse(shipped_text(name))


ORIGINAL = _shipped("original")
