"""Rules that set or change the values of single cards."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.clues import Clue
from haggis_core.haggle.rulesets.conditions import Condition, Quantity, changed
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Tally
from haggis_core.text import listing


@dataclass(frozen=True)
class Value(Effect):
    """Clues to the basic values. The ledger credits the colours in ``scores`` to this card."""

    kind = "value"

    clues: tuple[Clue, ...]
    scores: tuple[int, ...]

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        clues = fields.each_parsed("clues", lambda text: Clue.read(text, colours))
        scores = fields.each_parsed("scores", colours.find) if fields.has("scores") else ()
        return cls(number, colours, clues, scores)

    def equates(self, colour: int) -> bool:
        """Whether one of the card's equations involves this colour."""
        return any(row[colour] for clue in self.clues for row in clue.equations)

    def title(self) -> str:
        names = [c.name for i, c in enumerate(self.colours) if i in self.scores]
        return f"The value of {listing(names)}" if 1 <= len(names) <= 2 else "A clue to the values"

    def text(self) -> str:
        sentences, last = [], ""
        for clue in self.clues:
            subject, singular, rest = clue.sentence.partition(" is worth ")
            again = singular and subject == last
            sentences.append(f"It is worth {rest}" if again else clue.sentence)
            last = subject
        return " ".join(sentences)

    def apply(self, tally: Tally, fact: int) -> int:
        cards = 0
        for colour in self.scores:
            tally.total += sum(tally.values[colour])
            cards += tally.counts[colour]
        return cards

    def tell(self, tally: Tally, times: int) -> str:
        held = [(self.colours[i], tally.counts[i]) for i in self.scores if tally.counts[i]]
        return " and ".join([f"{c.counted(n)} at {c.value}" for c, n in held]) + "."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        if not self.scores:
            return Advice("A clue only: the values are counted under the other cards.")
        worth = listing(f"{self.colours[i].name} at {self.colours[i].value}" for i in self.scores)
        return Advice(f"This card counts {worth}, and you hold none.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return {colour: tally.counts[colour] for colour in self.scores}


@dataclass(frozen=True)
class Void(Effect):
    """Under a condition, every card of a colour loses its value."""

    kind = "void"
    note = "Cards without value still count as cards for other rules."

    colour: int
    when: Condition

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        colour = fields.parsed("colour", colours.find)
        return cls(number, colours, colour, base.read_condition(fields, colours))

    def title(self) -> str:
        return f"Worthless {self.colours[self.colour].many}"

    def text(self) -> str:
        return f"If you hold {self.when}, all your {self.colours[self.colour].many} score nothing."

    def apply(self, tally: Tally, fact: int) -> int:
        cards = len(tally.values[self.colour])
        if not cards or not self.when.holds(tally.counts):
            return 0
        tally.revalue(self.colour, [])
        return cards

    def tell(self, tally: Tally, times: int) -> str:
        return f"With {self.when}, no {self.colours[self.colour].one} scores."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        many = self.colours[self.colour].many
        if times:
            return Advice()
        if self.when.holds(tally.counts):
            held = self.when.facts(tally.counts)
            return Advice(f"You hold {held}, but have no scoring {many} to lose.")
        return Advice.towards(self.when, tally.counts, f"make your {many} worthless", warns=True)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return {**self.when.touches(tally.counts), self.colour: tally.counts[self.colour]}


@dataclass(frozen=True)
class Cap(Effect):
    """Only so many cards of a colour score: a number, or as many as there are of another."""

    kind = "cap"
    note = "Cards without value still count as cards for other rules."

    colour: int
    by: Quantity | int

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        colour = fields.parsed("colour", colours.find)
        if not isinstance(fields.get("by"), str):
            return cls(number, colours, colour, fields.whole("by", 1, 100))
        other = fields.parsed("by", colours.find)
        if other == colour:
            raise fields.error("by", "a colour cannot cap itself. Name another, or a number.")
        return cls(number, colours, colour, Quantity(colours, other))

    def _room(self, counts: Counts) -> int:
        return self.by if isinstance(self.by, int) else self.by.of(counts)

    def title(self) -> str:
        return f"A cap on {self.colours[self.colour].many}"

    def text(self) -> str:
        colour = self.colours[self.colour]
        if isinstance(self.by, int):
            return f"Only {colour.counted(self.by)} can score. Any more are worth nothing."
        return f"Each {colour.one} needs its own {self.by.noun(1)}, or it scores nothing."

    def apply(self, tally: Tally, fact: int) -> int:
        values, room = tally.values[self.colour], self._room(tally.counts)
        if len(values) <= room:
            return 0
        tally.revalue(self.colour, values[:room])
        return len(values) - room

    def tell(self, tally: Tally, times: int) -> str:
        room = self._room(tally.counts)
        cause = f"a cap of {room}" if isinstance(self.by, int) else self.by.counted(room)
        return f"With {cause}, {self.colours[self.colour].counted(times)} cannot score."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        colour, room = self.colours[self.colour], self._room(tally.counts)
        if times and isinstance(self.by, Quantity):
            mended = changed(tally.counts, self.by.which, times)
            return Advice(outcome="mend that", hands=[mended], reached=lambda _, lost: not lost)
        if times:
            return Advice()
        if room > len(tally.values[self.colour]):
            return Advice(f"Nothing lost: up to {colour.counted(room)} can score.")
        need = "" if isinstance(self.by, int) else f" without one more {self.by.noun(1)}"
        return Advice(f"Nothing lost, but one more {colour.one} would not score{need}.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        other = {} if isinstance(self.by, int) else self.by.touches(tally.counts)
        return {self.colour: times} if times else {**other, self.colour: tally.counts[self.colour]}


@dataclass(frozen=True)
class Boost(Effect):
    """Each set of some cards multiplies, or adds to, a different card of one colour."""

    kind = "boost"

    cards: Counts
    colour: int
    multiply: int = 1
    add: int = 0

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        cards, colour = base.read_set(fields, colours), fields.parsed("colour", colours.find)
        if fields.one_of("multiply", "add") == "add":
            return cls(number, colours, cards, colour, add=fields.whole("add", 1, base.MAX_POINTS))
        return cls(number, colours, cards, colour, fields.whole("multiply", 2, base.MAX_FACTOR))

    def _does(self, thing: str, ending: str = "s") -> str:
        if self.add:
            return f"add{ending} {base.points_words(self.add)} to {thing}"
        return base.multiplies(self.multiply, thing, ending)

    def title(self) -> str:
        return f"Better {self.colours[self.colour].many}"

    def text(self) -> str:
        target = f"the value of one {self.colours[self.colour].one}"
        return f"{base.each_set(self.colours, self.cards)} {self._does(target)}."

    @property
    def note(self) -> str:
        return f"Each set acts on a different {self.colours[self.colour].one} that still scores."

    def apply(self, tally: Tally, fact: int) -> int:
        values = tally.values[self.colour]
        times = min(base.sets_in(tally.counts, self.cards), len(values)) if values else 0
        if times:
            boosted = [value * self.multiply + self.add for value in values[:times]]
            tally.revalue(self.colour, boosted + values[times:])
        return times

    def tell(self, tally: Tally, times: int) -> str:
        cards = [count * times for count in self.cards]
        each = "each of " if self.add and times > 1 else ""
        does = self._does(each + self.colours[self.colour].counted(times), "s" * (sum(cards) == 1))
        return f"{self.colours.words(cards)} {does}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        one = self.colours[self.colour].one
        outcome = self._does("another" if times else f"one {one}", "")
        whole = base.completed(tally.counts, self.cards, times + 1)
        if len(tally.values[self.colour]) > times:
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
        steps = [0] * (whole != tally.counts) + [1, *range(-1, -whole[self.colour], -1)]
        return Advice(remark, outcome, [changed(whole, self.colour, step) for step in steps])

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        cards = base.used(self.cards, times or 1)
        return {**cards, self.colour: max(times or 1, cards.get(self.colour, 0))}
