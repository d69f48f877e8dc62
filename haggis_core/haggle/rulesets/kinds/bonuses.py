"""Rules that reward or punish the make-up of a whole hand."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.conditions import Condition, Quantity, spelt
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Tally, earns
from haggis_core.text import counted, listing


@dataclass(frozen=True)
class Bonus(Effect):
    """Points won or lost under a condition, once or for each of something."""

    kind = "bonus"

    when: Condition
    points: int
    per: Quantity | None

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        when, points = base.read_condition(fields, colours), base.read_points(fields)
        per = None
        if fields.has("per"):
            per = fields.parsed("per", lambda word: Quantity.read(word, colours))
        return cls(number, colours, when, points, per)

    def _pays(self, ending: str) -> str:
        return earns(self.points, ending) + (f" for each {self.per.noun(1)}" if self.per else "")

    def title(self) -> str:
        return "A bonus" if self.points > 0 else "A penalty"

    def text(self) -> str:
        return f"Holding {self.when} {self._pays('s')}."

    def apply(self, tally: Tally, fact: int) -> int:
        if not self.when.holds(tally.counts):
            return 0
        times = self.per.of(tally.counts) if self.per else 1
        tally.total += self.points * times
        return times

    def tell(self, tally: Tally, times: int) -> str:
        return f"Holding {self.when.facts(tally.counts)} {self._pays('s')}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        if self.per and self.when.holds(tally.counts):
            return Advice(f"The condition is met, but you hold {self.per.counted(0)}.")
        return Advice.towards(self.when, tally.counts, self._pays(""), warns=self.points < 0)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        paid = self.per.touches(tally.counts) if self.per else {}
        return {**paid, **self.when.touches(tally.counts)}


@dataclass(frozen=True)
class SetBonus(Effect):
    """Points for each separate copy of a set of cards."""

    kind = "set_bonus"
    note = "A card belongs to only one of these sets, but may serve other rules as well."

    cards: Counts
    points: int

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        every = fields.text("set", 200).casefold() == "one of each"
        cards = (1,) * len(colours) if every else base.read_set(fields, colours)
        return cls(number, colours, cards, base.read_points(fields))

    @property
    def _one_of_each(self) -> str:
        every = set(self.cards) == {1}
        return f"all {spelt(len(self.cards))} {self.colours.sort}s" if every else ""

    def title(self) -> str:
        return "One of each" if self._one_of_each else "A set"

    def text(self) -> str:
        every = self._one_of_each
        each = f"Each set of {every}" if every else base.each_set(self.colours, self.cards)
        return f"{each} {earns(self.points)}."

    def apply(self, tally: Tally, fact: int) -> int:
        times = base.sets_in(tally.counts, self.cards)
        tally.total += self.points * times
        return times

    def tell(self, tally: Tally, times: int) -> str:
        cards = self._one_of_each or self.colours.words(self.cards)
        return f"{counted(times, 'set')} of {cards}, at {self.points}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        outcome = f"complete {'another' if times else 'a'} set"
        whole = base.completed(tally.counts, self.cards, times + 1)
        if self.points > 0:
            return Advice(outcome=outcome, hands=[whole])
        outcome += f", and {earns(self.points, '')}"
        return Advice("" if times else "Safe.", outcome, [whole], warns=True)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return base.used(self.cards, times or 1)


@dataclass(frozen=True)
class Multiplier(Effect):
    """Multiplies the score so far, for an exact shape of hand or under a condition."""

    kind = "multiplier"
    note = "It multiplies everything that comes before it in the order, and nothing after."

    multiply: int
    shape: Counts = ()
    when: Condition | None = None

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        multiply = fields.whole("multiply", 2, base.MAX_FACTOR)
        if fields.one_of("shape", "when") == "when":
            return cls(number, colours, multiply, when=base.read_condition(fields, colours))
        shape = sorted(fields.wholes("shape", 1, 100), reverse=True)
        if not 1 <= len(shape) <= len(colours):
            raise fields.error("shape", f"list from 1 to {len(colours)} counts, one per colour.")
        return cls(number, colours, multiply, (*shape, *[0] * (len(colours) - len(shape))))

    @property
    def _need(self) -> str:
        if self.when:
            return str(self.when)
        counts, sort = [count for count in self.shape if count], self.colours.sort
        sorts = f"one {sort}" if len(counts) == 1 else f"{spelt(len(counts))} different {sort}s"
        return f"exactly {listing(counts)} cards of {sorts}"

    def title(self) -> str:
        name = {2: "Double", 3: "Triple"}.get(self.multiply)
        return f"{name} score" if name else f"Score times {self.multiply}"

    def text(self) -> str:
        only = "" if self.when else ", and nothing else,"
        return f"Holding {self._need}{only} {base.multiplies(self.multiply, 'your score')}."

    def apply(self, tally: Tally, fact: int) -> int:
        counts = tally.counts
        if not (self.when.holds(counts) if self.when else self._fits(counts)):
            return 0
        tally.total *= self.multiply
        # A later rule that voids a card or blocks an attack must undo the multiplied amount.
        tally.values = [[value * self.multiply for value in values] for values in tally.values]
        for rule, (attacks, cost) in tally.attacks.items():
            tally.attacks[rule] = attacks, cost * self.multiply
        return 1

    def _fits(self, counts: Counts) -> bool:
        return tuple(sorted(counts, reverse=True)) == self.shape

    def tell(self, tally: Tally, times: int) -> str:
        so_far = f"the {tally.total // self.multiply} scored so far"
        return f"Holding {self._need} {base.multiplies(self.multiply, so_far)}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        if self.when:
            outcome = base.multiplies(self.multiply, "it all", "")
            return Advice.towards(self.when, tally.counts, outcome)
        # Matching the biggest pile to the biggest step, and so on down, changes fewest cards.
        piles = sorted(range(len(self.shape)), key=lambda colour: -tally.counts[colour])
        return Advice(hands=[tuple(self.shape[piles.index(i)] for i in range(len(piles)))])

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        if self.when and not times:
            return self.when.touches(tally.counts)
        return dict(enumerate(tally.counts))
