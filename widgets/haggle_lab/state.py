"""What is on the lab's table, and how it is kept in the page's address."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from haggis_core import NotationError, haggle
from haggis_core.haggle import Hand, RuleSet
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.rulesets.library import built_in_name, unswitched
from haggis_core.haggle.scoring.analysis import Rivals, name_rivals
from haggis_core.text import whole_number

MAX_CARDS = 60
MAX_RIVALS = 30
OWN = "own"


class LabState(NamedTuple):
    """Everything that decides the score. Undo keeps a list of these."""

    rules: RuleSet
    hand: Hand
    rivals: tuple[Hand, ...]
    seed: int


def read_hand(source: HandLike, rules: RuleSet) -> Hand:
    """A hand that is small enough to lay out."""
    hand = rules.hand(source)
    if hand.size > MAX_CARDS:
        raise NotationError(f"The lab has room for {MAX_CARDS} cards in a hand, not {hand.size}.")
    return hand


def read_rivals(source: Rivals, rules: RuleSet) -> tuple[Hand, ...]:
    """The rivals' hands, from a list, a mapping or a single hand."""
    hands = name_rivals(source).values()
    if len(hands) > MAX_RIVALS:
        raise NotationError(f"The lab has seats for {MAX_RIVALS} rivals, and no more.")
    return tuple(read_hand(hand, rules) for hand in hands)


def set_name(rules: RuleSet) -> str:
    """What the address and the menu call these cards."""
    return built_in_name(rules) or OWN


def to_address(state: LabState) -> dict[str, str]:
    """The parameters that bring this state back; defaults are left out."""
    rules, name = state.rules, set_name(state.rules)
    params = {
        "hand": _compact(state.hand),
        "rivals": "-".join(_compact(rival) or "0" for rival in state.rivals),
        "rules": "" if name == "original" else name,
        "off": "-".join(map(str, sorted(rules.off))),
        "on": "-".join(sorted(rules.switched_on)),
        "seed": str(state.seed or ""),
    }
    return {key: value for key, value in params.items() if value}


def _compact(hand: Hand) -> str:
    return str(hand).replace(" ", "")


def from_address(params: Mapping[str, str], own: RuleSet | None) -> LabState:
    """The state that an address describes. ``own`` is the file this browser last opened."""
    name = params.get("rules") or "original"
    if name == OWN and own is None:
        raise NotationError("This link needs a rule-set file. Open it under “Rules”.")
    rules = unswitched(own) if own and name == OWN else haggle.rule_set(name)
    rules = rules.without(*(whole_number(card, "off") for card in _items(params.get("off", ""))))
    rules = rules.with_rulings(**dict.fromkeys(_items(params.get("on", "")), True))
    hand = read_hand(params.get("hand", ""), rules)
    rivals = read_rivals(_items(params.get("rivals", "")), rules)
    return LabState(rules, hand, rivals, whole_number(params.get("seed") or "0", "seed"))


def _items(text: str) -> list[str]:
    return [item for item in re.split("[-,;]", text, maxsplit=200) if item]
