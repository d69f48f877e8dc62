"""A rule set: the colours and rule cards of one game, and the switches on them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from haggis_core import drawing
from haggis_core.haggle import dealings
from haggis_core.haggle.colours import Colour, Palette
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand, HandLike
from haggis_core.haggle.rulesets import kinds, palettes, reader
from haggis_core.haggle.rulesets.expressions import nodes
from haggis_core.haggle.rulesets.fields import Fields, Format, RuleSetError
from haggis_core.haggle.rulesets.pipeline import Pipeline
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.rulesets.toml_text import read_toml, toml_keys
from haggis_core.text import listing, quoted

MAX_FILE = 100_000
_TOO_LONG = f"That is too long for a rule set: the limit is {MAX_FILE:,} bytes."
RULINGS = (
    "pyramid_doubles_attacks",
    "most_red_doubles_hand",
    "eliminated_players_count",
    "cut_before_elimination",
)
_DEALINGS = {
    "trades": "Every deal that two players agree is one trade for each, even a gift or a look.",
    "partners": "A partner is somebody with whom a player has made at least one trade.",
}


@dataclass(frozen=True, eq=False, repr=False)
class RuleSet:
    """The colours and rule cards of one game of Haggle. Every change returns a new set.

    >>> from haggis_core.haggle import ORIGINAL
    >>> peaceful = ORIGINAL.without(6, 7)
    >>> len(peaceful.rules), RuleSet.parse(peaceful.to_toml()) == peaceful
    (13, True)
    """

    name: str
    description: str
    colours: Palette
    all_rules: tuple[Rule, ...]
    written_order: tuple[int, ...]
    cards_per_player: int
    off: frozenset[int] = frozenset()
    switched_on: frozenset[str] = frozenset()
    version: int = 1  # the oldest format that can hold it

    @staticmethod
    def parse(source: str | bytes) -> RuleSet:
        """Read TOML text, or the bytes of a file. Raises `RuleSetError`, naming the fault."""
        if not isinstance(source, str | bytes | bytearray | memoryview):
            raise RuleSetError(f"A rule set is read from TOML text, not from {quoted(source)}.")
        if len(source) > MAX_FILE:
            raise RuleSetError(_TOO_LONG)
        return build(read_toml(source if isinstance(source, str) else bytes(source)))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> RuleSet:
        """Read a rule set from a TOML file. Raises `RuleSetError` if it is missing or wrong."""
        try:
            with Path(path).open("rb") as file:
                return RuleSet.parse(file.read(MAX_FILE + 1))
        except OSError as error:
            raise RuleSetError(f"Cannot read {path}: {error.strerror}.") from None

    def to_toml(self) -> str:
        """The text of a file that gives exactly this set, rulings and all."""
        return self._toml

    @cached_property
    def _toml(self) -> str:
        head = {
            "version": self.version,
            "name": self.name,
            "description": self.description,
            "cards_per_player": self.cards_per_player,
            "order": self.written_order,
            "off": sorted(self.off),
        }
        parts = [toml_keys({key: value for key, value in head.items() if value})]
        if self.switched_on:
            parts.append("[rulings]\n" + toml_keys(dict.fromkeys(sorted(self.switched_on), True)))
        for c in self.colours:
            names = {"name": c.name, "plural": c.plural} if c.goods else {"name": c.name}
            looks = {"letter": c.letter, "hex": c.hex, "symbol": c.symbol, "value": c.value}
            parts.append("[[colours]]\n" + toml_keys({**names, **looks}))
        for it in self.colours.categories:
            members = [self.colours[colour].name for colour in it.members]
            table = {"name": it.name, "plural": it.many, "colours": members}
            parts.append("[[categories]]\n" + toml_keys(table))
        parts += ["[[rules]]\n" + rule.source for rule in self.all_rules]
        return "\n".join(parts)

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The rule cards in play, by number."""
        return tuple(rule for rule in self.all_rules if rule.number not in self.off)

    @cached_property
    def dealings(self) -> tuple[str, ...]:
        """Which of ``trades`` and ``partners`` the rules in play count, so that a host must ask."""
        return tuple(name for name in dealings.NAMES if name in self.pipeline.dealings)

    def rule(self, number: int) -> Rule:
        """The rule card with this number, in play or not. Raises `RuleSetError` if none."""
        for rule in self.all_rules:
            if rule.number == number:
                return rule
        numbers = listing(rule.number for rule in self.all_rules)
        raise RuleSetError(f"There is no rule {quoted(number)}. This set has {numbers}.")

    def colour(self, word: str) -> Colour:
        """The colour with this name, plural or letter. Raises `NotationError` if none."""
        return self.colours[self.colours.find(word)]

    def hand(self, source: HandLike = "") -> Hand:
        """Read a hand in this set's colours. Raises `NotationError` if it is not one."""
        return Hand(source, self)

    def without(self, *numbers: int) -> RuleSet:
        """Switch rules off. Raises `RuleSetError` for a value rule or an unknown number."""
        rules = [self.rule(number) for number in numbers]
        for rule in rules:
            if rule.kind == "value":
                raise RuleSetError(f"Rule {rule.number} gives basic values, so it has to stay on.")
        return replace(self, off=self.off | {rule.number for rule in rules})

    def with_rulings(self, /, **switches: bool) -> RuleSet:
        """Switch rulings on or off. Raises `RuleSetError` for an unknown name or a non-boolean."""
        for name, on in switches.items():
            if name not in RULINGS:
                raise RuleSetError(f"{quoted(name)} is not a ruling. Use {listing(RULINGS, 'or')}.")
            if on not in (True, False):
                raise RuleSetError(f"The ruling {name} must be True or False, not {quoted(on)}.")
        rulings = {**self.rulings, **switches}
        return replace(self, switched_on=frozenset(name for name in rulings if rulings[name]))

    @property
    def rulings(self) -> dict[str, bool]:
        """Whether each of the four rulings is on."""
        return {name: name in self.switched_on for name in RULINGS}

    @property
    def switches(self) -> dict[str, str]:
        """What switching on each ruling would mean, for those that can matter in this set."""
        effects = [self.rule(n).effect for n in self.written_order if n not in self.off]
        multipliers = [e.number for e in effects if isinstance(e, kinds.Multiplier)]
        majorities = [e.number for e in effects if isinstance(e, kinds.Majority) and e.multiply]
        shared = sorted(e.number for e in effects if e.is_social and e.kind != "shield")
        order = [effect.kind for effect in effects]

        def before(first: str, second: str) -> bool:
            return first in order and second in order[order.index(first) :]

        sentences = (
            before("multiplier", "attack") and f"Attacks are multiplied by {_cards(multipliers)}.",
            majorities and f"The winner of {_cards(majorities)} multiplies every card's value.",
            "eliminate" in order and shared and f"Eliminated players count for {_cards(shared)}.",
            before("eliminate", "limit") and "The random cut comes before elimination is judged.",
        )
        return {name: s for name, s in zip(RULINGS, sentences, strict=True) if isinstance(s, str)}

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The numbers of the rules in play, in the order in which they are applied."""
        rules = [self.rule(number) for number in self.written_order if number not in self.off]
        if "cut_before_elimination" in self.switched_on:
            rules.sort(key=lambda rule: rule.kind != "limit")
        if "pyramid_doubles_attacks" in self.switched_on:
            end = max((i for i, r in enumerate(rules) if r.kind in ("attack", "shield")), default=0)
            rules[: end + 1] = sorted(rules[: end + 1], key=lambda rule: rule.kind == "multiplier")
        return tuple(rule.number for rule in rules)

    @cached_property
    def pipeline(self) -> Pipeline:
        """The rules in play, made ready for scoring."""
        effects = [self.rule(number).effect for number in self.order]
        if "most_red_doubles_hand" in self.switched_on:
            effects = [
                replace(e, whole_hand=True) if isinstance(e, kinds.Majority) else e for e in effects
            ]
        values = [colour.value for colour in self.colours]
        return Pipeline(effects, values, "eliminated_players_count" in self.switched_on)

    @property
    def notes(self) -> tuple[str, ...]:
        """The order and the fine print, for the host's sheet."""
        notes = [f"Rules are applied in this order: {', '.join(map(str, self.order))}."]
        by_note: dict[str, list[int]] = {}
        for rule in self.rules:
            by_note.setdefault(rule.effect.note, []).append(rule.number)
        notes += [f"{_cards(ns).capitalize()}: {note}" for note, ns in by_note.items() if note]
        notes += map(self.colours.legend, self.colours.categories)
        notes += [_DEALINGS[name] for name in self.dealings]
        if any(rule.effect.counted.uses(nodes.Rivals) for rule in self.rules):
            notes.append("Your rivals are all the other players. An average is rounded down.")
        for name, sentence in self.switches.items():
            if name in self.switched_on:
                notes.append(f"Switched on for this game: {sentence}")
            elif name == "eliminated_players_count":
                notes.append(sentence.replace(" count ", " do not count "))
        return (*notes, "Scores may be negative. Equal scores share a rank.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and self._toml == other._toml

    def __hash__(self) -> int:
        return hash(self._toml)

    def __repr__(self) -> str:
        return f"<RuleSet {self.name!r}: {len(self.colours)} colours, {len(self.rules)} rules>"

    def to_frame(self) -> Frame:
        """One row per rule card in play."""
        rows = [(rule.number, rule.title, rule.kind, rule.text) for rule in self.rules]
        return frame(["rule", "title", "kind", "text"], rows)

    def _repr_html_(self) -> str:
        rows = [(rule.number, rule.title, rule.text) for rule in self.rules]
        faces = drawing.row((colour.face() for colour in self.colours), self.name)
        return drawing.panel(faces, drawing.table(("Card", "Title", "Rule"), rows))


def build(data: Mapping[str, object]) -> RuleSet:
    """Check the tables of a rule-set file and turn them into a RuleSet."""
    top = Fields("The rule set", data, Format())
    reader.check_version(top)
    name, description = top.text("name", 60), top.text("description", 400, "")
    if not str(top.get("name")).strip():
        raise top.error("name", "it is empty.")
    name = name or "Untitled"  # it was all invisible marks
    colours = palettes.read_palette(top)
    rules = reader.read_rules(top, colours)
    palettes.check_names(top, colours)
    counted = [it for it in dealings.NAMES if any(it in rule.effect.dealings for rule in rules)]
    colours = colours.extended(colours.categories, counted)
    cards = top.whole("cards_per_player", 1, 30, min(2 * len(colours), 20))
    order = reader.read_order(top, rules)
    whole = RuleSet(name, description, colours, rules, order, cards, version=top.format.needed)
    switches = Fields("The [rulings] table", top.get("rulings", {}), top.format)
    whole = whole.with_rulings(**{ruling: switches.flag(ruling) for ruling in RULINGS})
    off = top.wholes("off", 1, 99)
    switches.finish()
    top.finish()
    try:
        whole = whole.without(*off)
    except RuleSetError as error:
        raise top.error("off", str(error)) from None
    if len(whole.to_toml().encode()) > MAX_FILE - 1000:  # leaves room to switch things later
        raise RuleSetError(_TOO_LONG)
    return whole


def _cards(numbers: list[int]) -> str:
    return f"card{'s' * (len(numbers) > 1)} {listing(numbers)}"
