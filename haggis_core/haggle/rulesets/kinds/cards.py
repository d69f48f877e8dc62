"""Rules that change the values of single cards."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from haggis_core.haggle.colours import Counts, Group, Palette
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Expression, nodes
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base, keys
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.neighbours import changed, nearby
from haggis_core.text import counted

_MOST_COMPOUNDED = 1024  # the factor at which one set after another stops multiplying


@dataclass(frozen=True)
class Void(Effect):
    """Under a condition, every card of a colour loses its value."""

    kind = "void"
    note = "Cards without value still count as cards for other rules."

    colour: Group
    when: Expression

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, keys.group(fields, colours), keys.condition(fields, colours))

    def title(self) -> str:
        return f"Worthless {self.colour.many}"

    def text(self) -> str:
        return f"{base.if_you(self.when)}, all your {self.colour.many} score nothing."

    def apply(self, tally: Tally, fact: Fact) -> int:
        cards = tally.scoring(self.colour)
        if not cards or not self.when.root.of(tally.counts, tally):
            return 0
        tally.keep(self.colour, 0)
        return cards

    def tell(self, tally: Tally, times: int) -> str:
        return f"With {self.when}, no {self.colour.one} scores."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        many = self.colour.many
        if times:
            return Advice()
        if self.when.holds(tally.counts, tally):
            verb = "hold" if self.when.is_held else "finish with"
            held = self.when.facts(tally.counts, tally)
            return Advice(f"You {verb} {held}, but have no scoring {many} to lose.")
        return Advice.towards(self.when, tally, f"make your {many} worthless", warns=True)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.when.touches(tally.counts) | self.colour.held(tally.counts)


@dataclass(frozen=True)
class Cap(Effect):
    """Only so many cards of a colour score: a number, or as many as there are of another."""

    kind = "cap"
    note = "Cards without value still count as cards for other rules."

    colour: Group
    by: Expression

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        colour, given = keys.group(fields, colours), fields.get("by")
        if isinstance(given, str) and not given.strip().isdecimal():
            by = keys.count(fields, "by", colours)
            if by.root == nodes.Cards(colour):
                raise fields.error("by", "a colour cannot cap itself. Name another, or a number.")
            if isinstance(by.root, nodes.Cards) and len(by.root.group.members) == 1:
                return cls(number, colours, colour, by)
        return cls(number, colours, colour, keys.number(fields, "by", colours, 1, 100))

    def _room(self, counts: Counts, tally: Tally) -> int:
        return max(self.by.of(counts, tally), 0)

    def title(self) -> str:
        return f"A cap on {self.colour.many}"

    def text(self) -> str:
        if self.by.fixed:
            return (
                f"Only {self.colour.counted(self.by.fixed)} can score. Any more are worth nothing."
            )
        if self.by.noun():
            return f"Each {self.colour.one} needs its own {self.by.noun(1)}, or it scores nothing."
        return f"The number of {self.colour.many} that can score is {self.by}."

    def apply(self, tally: Tally, fact: Fact) -> int:
        cards, room = tally.scoring(self.colour), self._room(tally.counts, tally)
        if cards <= room:
            return 0
        tally.keep(self.colour, room)
        return cards - room

    def tell(self, tally: Tally, times: int) -> str:
        room = self._room(tally.counts, tally)
        cause = self.by.counted(room) if self.by.noun() else f"a cap of {room}"
        return f"With {cause}, {self.colour.counted(times)} cannot score."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        room = self._room(tally.counts, tally)
        if times and not self.by.fixed:
            hands = nearby(tally.counts, lambda hand: self._room(hand, tally) >= room + times)
            return Advice(outcome="mend that", hands=hands, reached=lambda _, lost: not lost)
        if times:
            return Advice()
        if room > tally.scoring(self.colour) or not (self.by.fixed or self._is_by_others):
            return Advice(f"Nothing lost: up to {self.colour.counted(room)} can score.")
        need = "" if self.by.fixed else f" without one more {self.by.noun(1)}"
        return Advice(f"Nothing lost, but one more {self.colour.one} would not score{need}.")

    @property
    def _is_by_others(self) -> bool:
        """Whether it is capped by a count of things to which its own cards add nothing."""
        counted = {colour for group in self.by.groups for colour in group.members}
        return bool(self.by.noun()) and counted.isdisjoint(self.colour.members)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        held = self.colour.held(tally.counts)
        if times:
            return {colour: min(n - len(tally.values[colour]), times) for colour, n in held.items()}
        return self.by.touches(tally.counts) | held


@dataclass(frozen=True)
class Boost(Effect):
    """Each set of some cards multiplies, or adds to, a different card of one colour, or all."""

    kind = "boost"

    cards: CardSet
    colour: Group
    multiply: Expression | None = None
    add: Expression | None = None
    every: bool = False

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        cards, colour = keys.card_set(fields, colours), keys.group(fields, colours)
        if fields.has("every"):
            fields.needs_new("every", "this key")
        every = fields.flag("every")
        if fields.one_of("multiply", "add") == "add":
            add = keys.number(fields, "add", colours, 1, keys.MAX_POINTS)
            return cls(number, colours, cards, colour, add=add, every=every)
        return cls(number, colours, cards, colour, keys.factor(fields, colours), every=every)

    @cached_property
    def _most_times(self) -> int:
        """How many sets may multiply the same card."""
        return int(math.log(_MOST_COMPOUNDED + 0.5, max(super().most_multiplied, 2)))

    @property
    def most_multiplied(self) -> int:
        return int(super().most_multiplied ** (self._most_times if self.every else 1))

    def _does(self, thing: str, ending: str = "s") -> str:
        if self.multiply:
            return base.multiplies(self.multiply, thing, ending)
        pays = base.pays(self.add or self.counted)
        if pays.cost:
            return f"take{ending} {pays.words} from {thing}"
        return f"add{ending} {pays.words} to {thing}"

    def title(self) -> str:
        return f"Better {self.colour.many}"

    def text(self) -> str:
        target = f"the value of {'every' if self.every else 'one'} {self.colour.one}"
        limit = f", up to {self._most_times} times over" if self.every and self.multiply else ""
        return f"{self.cards.each} {self._does(target)}{limit}."

    @property
    def note(self) -> str:
        if self.every:
            return "Each set acts on the value that the one before has left."
        return f"Each set acts on a different {self.colour.one} that still scores."

    def apply(self, tally: Tally, fact: Fact) -> int:
        cards = tally.scoring(self.colour)
        sets = self.cards.copies(tally.counts) if cards else 0
        if not sets:
            return 0
        times = min(sets, self._most_times if self.multiply else sets) if self.every else 1
        factor = base.factor_of(self.multiply, tally) ** times if self.multiply else 1
        more = self.add.of(tally.counts, tally) * times if self.add else 0
        cards = cards if self.every else min(sets, cards)
        tally.change(self.colour, cards, lambda value: value * factor + more)
        return times if self.every else cards

    def tell(self, tally: Tally, times: int) -> str:
        ending = "s" * (self.cards.size * times == 1)
        cards = tally.scoring(self.colour) if self.every else times
        target = ("each of " if self.add and cards > 1 else "") + self.colour.counted(cards)
        if self.multiply:
            factor = base.factor_of(self.multiply, tally) ** (times if self.every else 1)
            does = base.multiplies(factor, target, ending)
        else:
            more = (self.add or self.counted).of(tally.counts, tally) * (times if self.every else 1)
            does = f"add{ending} {counted(more, 'point').replace('-', '−')} to {target}"
        return f"{self.cards.words(times)} {does}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        one, scoring = self.colour.one, tally.scoring(self.colour)
        whole = self.cards.completed(tally.counts, times + 1)
        outcome = self._does("another" if times else f"one {one}", "")
        if self.every:
            outcome = self._does(f"every {one}", "") + " again" * bool(times)
        if scoring > (0 if self.every else times):
            return Advice(outcome=outcome, hands=[whole])
        if whole == tally.counts:
            remark = (
                f"You have a set to spare, but no {'other ' * bool(times)}scoring {one} for it."
            )
        elif times:
            return Advice()
        else:
            remark = f"You have no scoring {one}."
        # The set may bring the cards held to life, and so may giving some of them up.
        colour = max(self.colour.members, key=whole.__getitem__)
        steps = [0] * (whole != tally.counts) + [1, *range(-1, -whole[colour], -1)]
        return Advice(remark, outcome, [changed(whole, colour, step) for step in steps])

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        used = self.cards.used(tally.counts, times or 1)
        changed = tally.best(self.colour, sum(tally.counts) if self.every else times or 1)
        return used | {i: max(n, used.get(i, 0)) for i, n in changed.items()}
