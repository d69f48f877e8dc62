"""What some cards can be played as, and the answer to "can I play this?" in a sentence."""

from collections.abc import Callable
from dataclasses import dataclass

from haggis_core.errors import IllegalMove
from haggis_core.haggis import bits, display, faults, generate, mends, words
from haggis_core.haggis.cards import (
    Cards,
    Combination,
    Hand,
    Move,
    PlayLike,
    declared,
    playable,
    table_play,
)


def readings(cards: PlayLike) -> tuple[Combination, ...]:
    """Everything that these cards can be played as, if anything. Raises `NotationError`.

    >>> [reading.code for reading in readings("9g 10g J")]
    ['seq:1x3:10', 'seq:1x3:11']
    """
    mask, _ = declared(cards)
    return tuple(Combination(bits.play_of(key, mask)) for key in generate.keys(mask))


def offered(cards: PlayLike, on: PlayLike | None = None) -> tuple[Combination, ...]:
    """The legal readings to offer: one per shape, at its highest. Raises as `explain` does."""
    table = table_play(on) >> bits.KEY_SHIFT
    return tuple(map(Combination, generate.offered(*declared(cards), table)))


@dataclass(frozen=True, slots=True, repr=False)
class Suggestion:
    """What to do instead of a refused play: moves that work, and words that are made from them.

    >>> suggestion = explain("4r 5r", hand="3r 4r 5r 9g").suggestion
    >>> suggestion.text, suggestion.move
    ('add a red 3', <Move 3r 4r 5r = seq:1x3:5>)
    """

    _chosen: int
    _mend: mends.Mend

    @property
    def text(self) -> str:
        """The instruction, without a capital or a full stop."""
        return self._mend.text

    @property
    def move(self) -> Move:
        """The first of `moves`."""
        return Move(self._mend.moves[0])

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every way to follow the words with a known hand; otherwise, some ways."""
        return tuple(map(Move, self._mend.moves))

    def __repr__(self) -> str:
        return f"<Suggestion: {self.text}>"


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
    suggestion: Suggestion | None = None  # what the end of the reason proposes

    def _enforce(self) -> None:
        if not self.ok:
            raise IllegalMove(self.reason, self.clause)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.reason

    def _repr_html_(self) -> str:
        return display.plays(f"{'✓' if self.ok else '✗'} {self.reason}", self.readings)


def refused(fault: faults.Fault, chosen: int, mend: mends.Mend | None) -> Verdict:
    """The verdict against some chosen cards, or against a pass."""
    suggestion = Suggestion(chosen, mend) if mend else None
    return Verdict(False, mends.sentence(fault.problem, mend), fault.clause, (), suggestion)


def unadvised(verdict: Verdict) -> str:
    """The reason alone, without what it suggests."""
    advice = f"; {verdict.suggestion.text}" if verdict.suggestion else ""
    return verdict.reason.replace(advice, "")


def narrowed(
    verdict: Verdict, hand: Hand, on: Combination | None, helps: Callable[[Move], bool]
) -> Verdict:
    """The same verdict, suggesting only what serves a goal: moves for which ``helps`` is true."""
    if verdict.suggestion is None:
        return verdict
    chosen = verdict.suggestion._chosen
    mend = mends.suggest(chosen, table_play(on), hand.mask, lambda raw: helps(Move(raw)))
    return refused(faults.Fault(unadvised(verdict).removesuffix("."), verdict.clause), chosen, mend)


def options_text(hand: Cards, on: PlayLike) -> str:
    """What a hand can do about a play: ``play a pair of 9s or higher, or a bomb, or pass``."""
    mend = mends.choices(table_play(on), playable(hand).mask)
    return mend.text if mend else ""


def explain(cards: PlayLike, on: PlayLike | None = None, hand: Cards | None = None) -> Verdict:
    """Say what the cards form and whether they beat ``on``; if not, what would, if anything small.

    Given the whole ``hand``, it suggests only cards that are held. Raises `NotationError` for
    unreadable cards, and for ``on`` as `combination` does.
    """
    (mask, key), laid = declared(cards), table_play(on)
    table, held = laid >> bits.KEY_SHIFT, None if hand is None else playable(hand).mask
    if held is not None and (absent := mask & ~held):
        return Verdict(False, f"This hand does not hold {faults.the(absent)}.", "haggis.trick.turn")
    if fault := faults.find(mask, key, table):
        return refused(fault, mask, mends.suggest(mask, laid, held) if mask else None)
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
