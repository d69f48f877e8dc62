"""Fill the envelopes: colour cards and rule cards for every player."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import overload

from haggis_core import drawing
from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.fairness import even_out
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.names import name_key
from haggis_core.text import listing, quoted

MAX_SPARES = 200


@dataclass(frozen=True)
class Envelope:
    """What one player is handed at the start.

    >>> envelope = deal(players=8, seed=1)[0]
    >>> envelope.name, envelope.cards.size, len(envelope.rules)
    ('Player 1', 10, 2)
    """

    number: int
    name: str
    cards: Hand
    rules: tuple[int, ...]
    spare: bool = False

    def _repr_html_(self) -> str:
        return drawing.panel(self.cards.draw(f"{self.name}, with rule cards {listing(self.rules)}"))


@dataclass(frozen=True, repr=False)
class Deal(Sequence[Envelope]):
    """The envelopes of one game, spares last.

    >>> dealt = deal(players=6, seed=1)
    >>> dealt.deck["blue"], len(dealt.unseen), dealt.rule_cards_needed
    (12, 3, 3)
    """

    players: tuple[Envelope, ...]
    spares: tuple[Envelope, ...]
    rules: RuleSet
    seed: int

    @overload
    def __getitem__(self, index: int) -> Envelope: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Envelope, ...]: ...
    def __getitem__(self, index: int | slice) -> Envelope | tuple[Envelope, ...]:
        return (self.players + self.spares)[index]

    def __len__(self) -> int:
        return len(self.players) + len(self.spares)

    @property
    def deck(self) -> dict[str, int]:
        """How many cards of each colour the envelopes hold, spares included."""
        return {name: sum(e.cards[name] for e in self) for name in self.rules.colours.names}

    @property
    def unseen(self) -> tuple[int, ...]:
        """The rules that are in no player's envelope."""
        dealt = {number for envelope in self.players for number in envelope.rules}
        return tuple(rule.number for rule in self.rules.rules if rule.number not in dealt)

    @property
    def rule_cards_needed(self) -> int:
        """The fewest rule cards per envelope with which every rule reaches somebody."""
        return math.ceil(len(self.rules.rules) / len(self.players))

    @property
    def warning(self) -> str:
        """A sentence for the host if some rules reach nobody, or else nothing."""
        if not self.unseen:
            return ""
        rules, reach = ("rules", "reach") if len(self.unseen) > 1 else ("rule", "reaches")
        return (
            f"With {len(self.players)} players, {rules} {listing(self.unseen)} {reach} nobody. "
            f"Put {self.rule_cards_needed} rule cards in each envelope to deal them all."
        )

    def to_frame(self) -> Frame:
        """The packing list: one row per envelope."""
        rows = [(envelope.name, *envelope.cards.counts, envelope.rules) for envelope in self]
        return frame(["player", *self.rules.colours.names, "rules"], rows)

    def __repr__(self) -> str:
        return f"<Deal of {len(self)} envelopes, {self.rules.name!r}, seed {self.seed}>"

    def _repr_html_(self) -> str:
        rows = [(e.name, e.cards.words, listing(e.rules)) for e in self]
        table = drawing.table(("Envelope", "Cards", "Rule cards"), rows)
        return drawing.panel(table, *([drawing.row([], self.warning)] if self.warning else []))


def deal(
    players: int | Iterable[str] = 30,
    seed: int = 0,
    rules: RuleSet = ORIGINAL,
    *,
    rule_cards: int | None = None,
    spares: int = 0,
    fair: bool = False,
) -> Deal:
    """Deal envelopes to a headcount or to a list of names.

    Each envelope holds two rule cards unless ``rule_cards`` says otherwise. Spares come from extra
    cards, so asking for them changes nobody else's envelope. A ``fair`` deal swaps cards until
    nobody starts eliminated and the starting scores are close together. Raises `NotationError` for
    a number out of range, a blank or repeated name, or rules that allow no fair deal.

    >>> [envelope.name for envelope in deal(["North", "South"], seed=1, spares=1)]
    ['North', 'South', 'Spare 1']
    """
    names = _names(players)
    most = len(rules.rules)
    rule_cards = min(2, most) if rule_cards is None else rule_cards
    rule_cards = _within("The number of rule cards per envelope", rule_cards, 1, most)
    spares = _within("The number of spare envelopes", spares, 0, MAX_SPARES)
    hands = _hands(rules, len(names), random.Random(f"cards/{seed}"), fair)
    hands += _hands(rules, spares, random.Random(f"spares/{seed}"), fair)
    taken = {name_key(name) for name in names}
    labels = (f"Spare {n}" for n in range(1, len(hands) + 1) if f"spare {n}" not in taken)
    held = _rule_cards(rules, rule_cards, random.Random(f"rules/{seed}"))
    envelopes = tuple(
        Envelope(i + 1, name, Hand.of(rules.colours, hands[i]), next(held), spare=i >= len(names))
        for i, name in enumerate([*names, *islice(labels, spares)])
    )
    return Deal(envelopes[: len(names)], envelopes[len(names) :], rules, seed)


def _within(what: str, number: object, low: int, high: int) -> int:
    if not isinstance(number, Integral) or not low <= int(number) <= high:
        raise NotationError(f"{what} must be from {low} to {high}, not {quoted(number)}.")
    return int(number)


def _names(players: int | Iterable[str]) -> list[str]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        count = _within("The number of players", players, 2, MAX_PLAYERS)
        return [f"Player {number}" for number in range(1, count + 1)]
    names = [str(name).strip() for name in islice(players, MAX_PLAYERS + 1)]
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise NotationError(f"Give from 2 to {MAX_PLAYERS} names.")
    counts = Counter(map(name_key, names))
    for position, name in enumerate(names, 1):
        if not name:
            raise NotationError(f"Name {position} is blank.")
        if counts[name_key(name)] > 1:
            raise NotationError(f"{quoted(name)} is listed twice.")
    return names


def shuffled_hands(colours: int, size: int, players: int, rng: random.Random) -> list[Counts]:
    """Deal ``size`` cards each from a deck in which the colours are as equal as can be."""
    deck = [card % colours for card in range(size * players)]
    rng.shuffle(deck)
    piles = [deck[player::players] for player in range(players)]
    return [tuple(pile.count(colour) for colour in range(colours)) for pile in piles]


def _hands(rules: RuleSet, players: int, rng: random.Random, fair: bool) -> list[Counts]:
    hands = shuffled_hands(len(rules.colours), rules.cards_per_player, players, rng)
    return even_out(hands, rules.pipeline, rng) if fair and hands else hands


def _rule_cards(rules: RuleSet, each: int, rng: random.Random) -> Iterator[tuple[int, ...]]:
    """For one envelope after another, the rules dealt least so far; chance breaks ties."""
    dealt = {rule.number: 0 for rule in rules.rules}
    while True:
        chosen = sorted(dealt, key=lambda number: (dealt[number], rng.random()))[:each]
        for number in chosen:
            dealt[number] += 1
        yield tuple(sorted(chosen))
