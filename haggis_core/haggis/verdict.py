"""The answer to "can I play this?", in a sentence."""

from dataclasses import dataclass

from haggis_core.haggis import display, faults, words
from haggis_core.haggis.cards import Hand
from haggis_core.haggis.combinations import Combination, PlayLike, declared, offered, table_key
from haggis_core.text import listing


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether something is allowed, why, and the clause of the rules that says so.

    >>> explain("4r 5r").reason
    'A run of singles needs at least three cards; add a red 6 or a wild.'
    """

    ok: bool
    reason: str
    clause: str
    readings: tuple[Combination, ...] = ()  # the legal ones, one per shape

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.reason

    def _repr_html_(self) -> str:
        return display.verdict(self)


def explain(cards: PlayLike, on: PlayLike | None = None) -> Verdict:
    """Say what the cards form and whether they beat ``on``; if not, what would mend them."""
    (mask, key), table = declared(cards), table_key(on)
    if fault := faults.find(mask, key, table):
        return Verdict(False, *fault)
    first, *others = options = offered(cards if key else Hand.from_mask(mask), on)
    if others:
        choices = listing((f"a {words.aside(option.key)}" for option in options), "or")
        return Verdict(True, f"This can be {choices}; you choose.", "haggis.wild.readings", options)
    wilds = f", with {first.wild_words}" if first.wild_words else ""
    beaten = f". It beats the {words.name(table)}" if table else ""
    return Verdict(True, f"This is a {first.name}{wilds}{beaten}.", _clause(first, table), options)


def _clause(play: Combination, table: int) -> str:
    if play.is_bomb:
        return "haggis.bomb.beats" if table else "haggis.bomb.order"
    if table:
        return "haggis.trick.higher"
    if play.cards.wilds:
        return "haggis.wild.stand" if play.stands_for else "haggis.wild.alone"
    if play.length == 1:
        return "haggis.set"
    return "haggis.sequence.length" if play.width == 1 else "haggis.sequence.sets"
