"""The form of one rule card: which fields its kind has, and what they write into the draft."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.haggle.rulesets.drafts import Draft
from haggis_core.haggle.rulesets.mentions import Table
from widgets.haggle_lab.editing import controls
from widgets.haggle_lab.editing.controls import Control, Counts

_PRIZES = {
    "points": "points",
    "squared": "that number times itself",
    "multiply": "some cards are multiplied",
}
_TIES = {
    "prize": "each gets a separate prize",
    "nobody": "nobody gets it",
    "all": "each gets it in full",
    "next": "it passes to the next count",
}
_EARLY = {
    "eliminate": ("when",),
    "limit": ("cards",),
    "attack": ("when", "points"),
    "majority": ("colour", "at_least"),
}


class Field(NamedTuple):
    """A ``control``, or else a menu of ``options`` that shows ``chosen``."""

    key: str
    label: str
    control: Control | None = None
    options: dict[str, str] = {}  # noqa: RUF012 - never changed
    chosen: str = ""


class CardForm:
    """Only the key whose control is touched is rewritten; the others stay as their author wrote."""

    def __init__(self, draft: Draft, number: int) -> None:
        self._draft, self.number = draft, number
        self._colours = draft.good.colours
        self._controls: dict[str, Control] = {}

    @property
    def card(self) -> Table:
        return self._draft.card(self.number)

    @property
    def fields(self) -> list[Field]:
        return list(self._fields(self.card))

    def _fields(self, card: Table) -> Iterator[Field]:
        kind = card["kind"]
        if kind == "majority":
            yield from self._majority(card)
        elif kind == "boost":
            yield from self._boost(card)
        elif kind == "shield":
            attacks = {
                str(r.number): f"{r.number}. {r.title}"
                for r in self._draft.good.all_rules
                if r.kind == "attack"
            }
            yield self._field("set", "Each set of", controls.Cards)
            yield Field(
                "against", "blocks one attack made under card", None, attacks, str(card["against"])
            )
        else:
            for key, label, control in _PLAIN[kind]:
                if key in card or control is controls.WhenOrAlways:
                    yield self._field(key, label, control) if control else self._group(key, label)

    def _majority(self, card: Table) -> Iterator[Field]:
        prize = (
            "multiply"
            if "multiply" in card
            else "squared"
            if card["points"] == "squared"
            else "points"
        )
        ends = {"most": "the most", "fewest": "the fewest"}
        yield Field("who", "Whoever has", None, ends, card.get("who", "most").lower())
        yield self._field("colour", "of", controls.Counted)
        if "at_least" in card:
            yield self._field("at_least", "but at least", controls.Count)
        yield Field("prize", "The prize is", None, _PRIZES, prize)
        if prize == "points":
            yield self._field("points", "Points", controls.Points)
        elif prize == "multiply":
            yield self._group("target", "Which cards", card["colour"])
            yield self._field("multiply", "Multiplied by", controls.Count)
        yield Field(
            "ties",
            "If players tie",
            None,
            _TIES,
            "prize" if "tie_points" in card else card["ties"].lower(),
        )
        if "tie_points" in card:
            yield self._field("tie_points", "Points for a tie", controls.Points)

    def _boost(self, card: Table) -> Iterator[Field]:
        how, reach = "add" if "add" in card else "multiply", "every" if card.get("every") else "one"
        yield self._field("set", "Each set of", controls.Cards)
        yield Field("reach", "acts on", None, {"one": "one card", "every": "every card"}, reach)
        yield self._group("colour", "among your")
        yield Field(
            "how",
            "and",
            None,
            {"multiply": "multiplies its value", "add": "adds to its value"},
            how,
        )
        yield self._field(how, "by", controls.Count)

    def _group(self, key: str, label: str, default: str = "") -> Field:
        options, chosen = Counts(self._colours).groups, ""
        with suppress(Refusal):
            chosen = self._colours.group(str(self.card.get(key, default))).name
        return Field(key, label, None, options if chosen else {"": "Choose…", **options}, chosen)

    def _field(self, key: str, label: str, control: type[Control]) -> Field:
        if key not in self._controls:
            card = self.card
            value = card.get(key)
            if key == "points" and "per" in card:
                value = (
                    f"({value}) * ({card['per']})"
                    if isinstance(value, str)
                    else f"{value} * ({card['per']})"
                )
            counts = Counts(self._colours, early=key in _EARLY.get(card["kind"], ()))
            self._controls[key] = control(value, counts)
        return Field(key, label, self._controls[key])

    def control(self, key: str) -> Control:
        if not (found := next((it.control for it in self.fields if it.key == key), None)):
            raise Refusal("This card no longer has that field.")
        return found

    @property
    def unfinished(self) -> str:
        """The key of a field in which a number is missing, if any."""
        return next((it.key for it in self.fields if it.control and it.control.unfinished), "")

    def write(self, key: str) -> None:
        """Put a control's value on the card."""
        card, control = self.card, self.control(key)
        card[key] = control.value
        if key == "points":
            card.pop("per", None)
        if card[key] is None:
            del card[key]

    def choose(self, key: str, value: str) -> None:
        """Follow a menu. Some stand for one of several keys."""
        if not any(it.key == key and value in it.options for it in self.fields):
            raise Refusal("This card no longer has that choice.")
        first = self._colours.names[0]
        changes: dict[tuple[str, str], Table] = {
            ("prize", "points"): {"points": 12, "multiply": None, "target": None},
            ("prize", "squared"): {"points": "squared", "multiply": None, "target": None},
            ("prize", "multiply"): {"points": None, "multiply": 2, "target": first},
            ("ties", "prize"): {"ties": None, "tie_points": 5},
            ("reach", "one"): {"every": None},
            ("reach", "every"): {"every": True},
            ("how", "add"): {"multiply": None, "add": 3},
            ("how", "multiply"): {"add": None, "multiply": 2},
        }
        plain: Table = {key: int(value) if key == "against" else value}
        change = changes.get((key, value), plain | ({"tie_points": None} if key == "ties" else {}))
        for name, new in change.items():
            self._controls.pop(name, None)
            self.card[name] = new
            if new is None:
                del self.card[name]


_PLAIN: dict[str, list[tuple[str, str, type[Control] | None]]] = {
    "bonus": [("when", "When", controls.WhenOrAlways), ("points", "Points", controls.Points)],
    "set_bonus": [("set", "Each set of", controls.Cards), ("points", "Points", controls.PerSet)],
    "multiplier": [
        ("when", "When", controls.When),
        ("shape", "Exactly these piles, and nothing else", controls.Shape),
        ("multiply", "The score is multiplied by", controls.Count),
    ],
    "void": [("colour", "These score nothing", None), ("when", "When", controls.When)],
    "cap": [("colour", "Of your", None), ("by", "only so many can score", controls.Count)],
    "eliminate": [("when", "You are out when", controls.When)],
    "limit": [("cards", "The most cards that can score", controls.Count)],
    "attack": [
        ("when", "You attack when", controls.When),
        ("points", "Everybody else loses", controls.Gain),
    ],
    "value": [("clues", "Clues", controls.Clues)],
}
