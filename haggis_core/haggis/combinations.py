"""What some cards can be played as, and the answer to "can I play this?" in a sentence."""

from dataclasses import dataclass

from haggis_core.errors import IllegalMove
from haggis_core.haggis import bits, faults, generate, words
from haggis_core.haggis.cards import Combination, PlayLike, declared, plays_html, table_key


def readings(cards: PlayLike) -> tuple[Combination, ...]:
    """Everything that these cards can be played as, if anything. Raises `NotationError`.

    >>> [reading.code for reading in readings("9g 10g J")]
    ['seq:1x3:10', 'seq:1x3:11']
    """
    mask, _ = declared(cards)
    return tuple(Combination(bits.play_of(key, mask)) for key in generate.keys(mask))


def offered(cards: PlayLike, on: PlayLike | None = None) -> tuple[Combination, ...]:
    """The legal readings to offer: one per shape, at its highest. Raises as `explain` does."""
    return tuple(map(Combination, generate.offered(*declared(cards), table_key(on))))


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

    def _enforce(self) -> None:
        if not self.ok:
            raise IllegalMove(self.reason, self.clause)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.reason

    def _repr_html_(self) -> str:
        return plays_html(f"{'✓' if self.ok else '✗'} {self.reason}", self.readings)


def explain(cards: PlayLike, on: PlayLike | None = None) -> Verdict:
    """Say what the cards form and whether they beat ``on``; if not, what would mend them.

    Raises `NotationError` for unreadable cards, and for ``on`` as `combination` does.
    """
    (mask, key), table = declared(cards), table_key(on)
    if fault := faults.find(mask, key, table):
        return Verdict(False, *fault)
    first, *others = options = tuple(map(Combination, generate.offered(mask, key, table)))
    if others:
        choices = words.either(option.key for option in options)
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
