"""A rule set while somebody is changing it. It may be wrong; ``build`` says where."""

import copy
import random
import re
import tomllib
from typing import Self

from haggis_core.errors import Refusal
from haggis_core.haggle import art
from haggis_core.haggle.colours import Palette, fold
from haggis_core.haggle.rulesets import kinds, mentions, palettes
from haggis_core.haggle.rulesets.fields import Fields, Format
from haggis_core.haggle.rulesets.library import built_in_name
from haggis_core.haggle.rulesets.mentions import Table
from haggis_core.haggle.rulesets.reader import MAX_RULES, VERSION
from haggis_core.haggle.rulesets.remixing import clue_cards
from haggis_core.haggle.rulesets.rules import RuleSet, build
from haggis_core.text import listing

_CLUES_PER_CARD = 2
_SAME_IN_PLURAL = ("bread", "deer", "fish", "food", "fruit", "money", "sheep")


class Draft:
    """The tables of a rule-set file. ``good`` is the last set that they made."""

    def __init__(self, rules: RuleSet) -> None:
        self.good = rules
        self.data: Table = {"categories": [], "off": [], **tomllib.loads(rules.to_toml())}
        self.data["version"] = VERSION
        if built_in_name(rules):
            self.data |= {"name": f"{rules.name}, my way", "description": ""}

    @classmethod
    def blank(cls, name: str) -> Self:
        """Four colours, the clues to their values, and no other card."""
        values = {"red": 3, "yellow": 1, "blue": 2, "green": 4}
        colours = [{"name": colour, "value": value} for colour, value in values.items()]
        data = {"version": VERSION, "name": name, "cards_per_player": 10, "colours": colours}
        return cls(build(data | {"rules": _clues(values, 2)}))

    def build(self) -> RuleSet:
        """The set as it now stands. Raises `RuleSetError`, and then ``good`` stays as it was.

        The cards follow a colour that has a new name, and so do clues that nobody has touched.
        """
        data = copy.deepcopy(self.data)
        for category in data["categories"]:
            category["colours"] = mentions.following(
                category["colours"], self.good.colours, data["colours"]
            )
        colours = palettes.read_palette(Fields("The rule set", data, Format(VERSION)))
        untouched = self._clues_are_untouched()
        data["rules"] = [
            mentions.renamed(card, self.good.colours, colours) for card in data["rules"]
        ]
        if untouched:
            _write_clues(data, colours)
        self.good, self.data = build(data), data
        return self.good

    def _clues_are_untouched(self) -> bool:
        """Whether the clue cards are just those that we would write for the last good values."""
        cards = [_without_number(it) for it in self.data["rules"] if it["kind"] == "value"]
        return bool(cards) and cards == _clues(_values(self.good.colours), len(cards))

    def rewrite_clues(self) -> None:
        """Replace every clue card by one of true clues, which together fix the values."""
        _write_clues(self.data, self.good.colours)

    def card(self, number: int) -> Table:
        self.good.rule(number)
        cards: list[Table] = self.data["rules"]
        return next(card for card in cards if card["number"] == number)

    def add_card(self, keys: Table) -> int:
        """Give it the first free number, and its kind's usual place in the order."""
        if len(self.data["rules"]) >= MAX_RULES:
            raise Refusal(f"A set has at most {MAX_RULES} cards.")
        return _add_card(self.data, keys)

    def remove_card(self, number: int) -> None:
        card, cards = self.card(number), self.data["rules"]
        if shields := [it["number"] for it in cards if it.get("against") == number]:
            raise Refusal(f"Card {listing(shields)} is a shield against it. Remove that first.")
        if card["kind"] == "value" and sum(it["kind"] == "value" for it in cards) == 1:
            raise Refusal("A set needs one card of clues at least.")
        cards.remove(card)
        for key in ("order", "off"):
            self.data[key] = [other for other in self.data[key] if other != number]

    def move_card(self, number: int, step: int) -> None:
        """Apply it one place earlier or later."""
        order = self.data["order"]
        place = order.index(number)
        order.insert(max(place + step, 0), order.pop(place))

    def add_colour(self) -> None:
        colours, tables = self.good.colours, self.data["colours"]
        if len(tables) >= palettes.MAX_COLOURS:
            raise Refusal(f"A set has at most {palettes.MAX_COLOURS} {colours.sort}s.")
        paints = [name for name, paint in palettes.PAINTS.items() if name not in colours.groups]
        taken = [name for name in paints if palettes.PAINTS[name] in (c.hex for c in colours)]
        name = palettes.unused(paints or ["spare"], taken)
        letter = palettes.free_letter(name, [colour.letter for colour in colours])
        symbol = palettes.unused(art.SYMBOLS, [colour.symbol for colour in colours])
        paint, value = palettes.PAINTS.get(name, "#9aa1ab"), 1 + len(tables) % 6
        tables.append(
            {"name": name, "letter": letter, "hex": paint, "symbol": symbol, "value": value}
        )

    def name_colour(self, place: int, name: str) -> None:
        """A name that is no paint's makes it a good, with a plural and a letter to match."""
        table, tables = self.data["colours"][place], self.data["colours"]
        taken, given_up = [it["letter"] for it in tables if it is not table], table["letter"]
        table |= {
            "name": name,
            "letter": palettes.free_letter(name, taken),
            "plural": plural_of(name),
        }
        if paint := palettes.PAINTS.get(fold(name)):
            table["hex"] = paint
            del table["plural"]
        _pass_on(given_up, tables)

    def remove_colour(self, place: int) -> None:
        """Its clues go with it. Raises `Refusal` if any other card names it."""
        colours = self.good.colours
        if len(colours) <= 2:
            raise Refusal(f"A set needs two {colours.sort}s at least.")
        name, untouched = colours[place].name, self._clues_are_untouched()
        self._check_unused(name)
        lone = (it.name for it in colours.categories if it.members == (place,))
        if category := next(lone, ""):
            raise Refusal(
                f"It is all that there is in the category “{category}”. Remove that first."
            )
        del self.data["colours"][place]
        for table in self.data["categories"]:
            table["colours"] = [it for it in table["colours"] if colours.find(it) != place]
        other = self.data["colours"][0]
        for card in (card for card in self.data["rules"] if card["kind"] == "value"):
            for key in card.keys() & {"clues", "scores"}:
                card[key] = [
                    it for it in mentions.items(card[key]) if not mentions.names(it, name, colours)
                ]
            card["clues"] = card["clues"] or [f"{other['name']} = {other['value']}"]
            if not card.get("scores"):
                card.pop("scores", None)
        self.good = build(self.data)
        if untouched:
            self.rewrite_clues()

    def add_category(self) -> None:
        colours = self.good.colours
        if len(colours.categories) >= palettes.MAX_CATEGORIES:
            raise Refusal(f"A set has at most {palettes.MAX_CATEGORIES} categories.")
        names = ("treasure", "food", "tool", "gem", "spice", "toy", "plant", "metal", "relic")
        name = palettes.unused(names, list(colours.groups))
        table = {"name": name, "plural": plural_of(name), "colours": list(colours.names[:2])}
        self.data["categories"].append(table)

    def remove_category(self, place: int) -> None:
        self._check_unused(self.good.colours.categories[place].name)
        del self.data["categories"][place]
        self.good = build(self.data)

    def _check_unused(self, name: str) -> None:
        cards = (card for card in self.data["rules"] if card["kind"] != "value")
        if using := [
            it["number"] for it in cards if mentions.card_names(it, name, self.good.colours)
        ]:
            noun, do, them = ("Cards", "name", "them") if using[1:] else ("Card", "names", "that")
            raise Refusal(f"{noun} {listing(using)} {do} {name}. Change or remove {them} first.")


def plural_of(name: str) -> str:
    """A guess, which the author can correct."""
    if re.search(r"[^su]s$", name) or name.lower().endswith(_SAME_IN_PLURAL):
        return name
    if re.search(r"(?:[eo]af|lf|arf|ife)$", name):
        return re.sub("fe?$", "ves", name)
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh", "ato")) else f"{name}s"


def _pass_on(letter: str, colours: list[Table]) -> None:
    """A letter that has come free goes to a name that begins with it, and so on with that one's."""
    if letter in (colour["letter"] for colour in colours):
        return
    if heir := next((it for it in colours if fold(it["name"])[:1] == letter), None):
        given_up, heir["letter"] = heir["letter"], letter
        _pass_on(given_up, colours)


def _values(colours: Palette) -> dict[str, int]:
    return {colour.name: colour.value for colour in colours}


def _without_number(card: Table) -> Table:
    return {key: value for key, value in card.items() if key != "number"}


def _clues(values: dict[str, int], cards: int) -> list[Table]:
    written: list[Table] = clue_cards(values, random.Random("clues"), cards)
    for card, (name, value) in zip(written, [*values.items()] * cards, strict=False):
        card["clues"] = card["clues"] or [f"{name} = {value}"]
    return written


def _write_clues(data: Table, colours: Palette) -> None:
    cards = [card for card in data["rules"] if card["kind"] == "value"]
    room = len(cards) + MAX_RULES - len(data["rules"])
    written = _clues(
        _values(colours), max(len(cards), min(room, -(-len(colours) // _CLUES_PER_CARD)))
    )
    for card, new in zip(cards, written, strict=False):
        number = card["number"]
        card.clear()
        card |= {"number": number, **new}
    for new in written[len(cards) :]:
        _add_card(data, new)


def _add_card(data: Table, keys: Table) -> int:
    ranks = {card["number"]: list(kinds.KINDS).index(card["kind"]) for card in data["rules"]}
    number = next(number for number in range(1, 100) if number not in ranks)
    rank, order = list(kinds.KINDS).index(keys["kind"]), data["order"]
    before = [place for place, other in enumerate(order, 1) if ranks[other] <= rank]
    order.insert(max(before, default=0), number)
    data["rules"] = sorted(
        [*data["rules"], {"number": number, **keys}], key=lambda it: it["number"]
    )
    return number
