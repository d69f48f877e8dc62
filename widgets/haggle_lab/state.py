"""What is on the lab's table, and how it is kept in the page's address."""

import re
import zlib
from collections.abc import Mapping, Sized
from functools import lru_cache
from typing import NamedTuple

from haggis_core import NotationError, haggle
from haggis_core.haggle import Hand, RuleSet
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.rulesets import links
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
    seats: tuple[int, ...]  # each rival's number, on which its name and so its cut depend

    @property
    def seated(self) -> dict[int, Hand]:
        """The rivals' hands by their numbers."""
        return dict(zip(self.seats, self.rivals, strict=True))


class NeedsFile(NotationError):
    """A link to a table whose rule-set file this browser does not have."""


def first_seats(rivals: Sized) -> tuple[int, ...]:
    """The rivals' numbers while none has left."""
    return tuple(range(1, len(rivals) + 1))


def carried_over(hand: Hand, rules: RuleSet) -> Hand:
    """The same piles in another set's colours: by name, and the rest in order as far as they go."""
    names = rules.colours.names
    others = (count for name, count in hand.items() if name not in names)
    counts = (hand[name] if name in hand.colours.names else next(others, 0) for name in names)
    return Hand.of(rules.colours, tuple(counts)).stating(**dict(hand.dealings))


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


@lru_cache(maxsize=64)
def file_mark(rules: RuleSet) -> str:
    """A checksum that tells one rule-set file from another, however its cards are switched."""
    return f"{zlib.crc32(unswitched(rules).to_toml().encode()):08x}"


def to_address(state: LabState, whole: bool) -> dict[str, str]:
    """The parameters that bring this state back; defaults are left out.

    A set of one's own is carried ``whole``, or else named by the mark of its file.
    """
    rules, name = state.rules, set_name(state.rules)
    params = {
        "hand": _compact(state.hand),
        "rivals": "-".join(_compact(rival) or "0" for rival in state.rivals),
        "seats": ""
        if state.seats == first_seats(state.rivals)
        else "-".join(map(str, state.seats)),
        "rules": "" if name == "original" else name,
        "file": file_mark(rules) if name == OWN and not whole else "",
        "off": "-".join(map(str, sorted(rules.off))),
        "on": "-".join(sorted(rules.switched_on)),
        "seed": str(state.seed or ""),
        "set": links.packed(unswitched(rules)) if name == OWN and whole else "",
    }
    return {key: value for key, value in params.items() if value}


def _compact(hand: Hand) -> str:
    return str(hand).replace(" ", "").replace(",", "")


def from_address(params: Mapping[str, str], files: Mapping[str, RuleSet]) -> LabState:
    """The state that an address describes. ``files`` are those opened, by mark, the latest last."""
    name = params.get("rules") or "original"
    if "set" in params:
        rules = links.unpacked(params["set"])
    else:
        rules = _own_rules(params.get("file", ""), files) if name == OWN else haggle.rule_set(name)
    rules = rules.without(*(whole_number(card, "off") for card in _items(params.get("off", ""))))
    rules = rules.with_rulings(**dict.fromkeys(_items(params.get("on", "")), True))
    hand = read_hand(params.get("hand", ""), rules)
    rivals = read_rivals(_items(params.get("rivals", "")), rules)
    seed = whole_number(params.get("seed") or "0", "seed")
    return LabState(rules, hand, rivals, seed, _seats(params.get("seats", ""), rivals))


def _own_rules(mark: str, files: Mapping[str, RuleSet]) -> RuleSet:
    found = files.get(mark or next(reversed(list(files)), ""))
    if found is None:
        other = ", and not the one that you opened last" if files else ""
        raise NeedsFile(f"This link needs a rule-set file{other}. Press “Open a file”.")
    return unswitched(found)


def _seats(text: str, rivals: Sized) -> tuple[int, ...]:
    seats = tuple(whole_number(item, "seats") for item in _items(text)) or first_seats(rivals)
    if not len(seats) == len(rivals) == len(set(seats).intersection(range(1, MAX_RIVALS + 1))):
        raise NotationError(f"“seats” must give each rival its own number, 1 to {MAX_RIVALS}.")
    return seats


def _items(text: str) -> list[str]:
    return [item for item in re.split("[-,;]", text, maxsplit=200) if item]
