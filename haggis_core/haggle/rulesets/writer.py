"""Write a rule set as TOML. The format needs only text, numbers, switches and flat lists."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from haggis_core.haggle.rulesets.rules import RuleSet

VERSION = 1


def keys(table: Mapping[str, object]) -> str:
    """One line per key. For these values, JSON's spelling is also TOML's."""
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in table.items())


def write(rules: RuleSet) -> str:
    """The whole file."""
    head = {
        "version": VERSION,
        "name": rules.name,
        "description": rules.description,
        "cards_per_player": rules.cards_per_player,
        "order": rules.written_order,
        "off": sorted(rules.off),
    }
    parts = [keys({key: value for key, value in head.items() if value})]
    if rules.switched_on:
        parts.append("[rulings]\n" + keys(dict.fromkeys(sorted(rules.switched_on), True)))
    for c in rules.colours:
        names = {"name": c.name, "plural": c.plural} if c.goods else {"name": c.name}
        looks = {"letter": c.letter, "hex": c.hex, "symbol": c.symbol, "value": c.value}
        parts.append("[[colours]]\n" + keys({**names, **looks}))
    parts += ["[[rules]]\n" + rule.source for rule in rules.all_rules]
    return "\n".join(parts)
