"""Rules that set players against each other: majorities, attacks and shields."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.conditions import Condition, Quantity, nearby
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base
from haggis_core.haggle.rulesets.kinds.base import (
    Advice,
    Census,
    Effect,
    TableEffect,
    Tally,
    points_words,
)
from haggis_core.text import counted

_NOBODY = -1
_TIES = {
    "nobody": "If players tie, it applies to nobody.",
    "all": "If players tie, it applies to them all.",
    "next": "If players tie, it passes to the next count that only one player holds.",
}


@dataclass(frozen=True)
class Majority(TableEffect):
    """A prize or penalty for holding the most, or the fewest, of something.

    The prize is ``points``, or ``multiply`` on those cards, or with neither the count squared.
    """

    kind = "majority"

    what: Quantity
    who: str
    ties: str
    at_least: int
    points: int = 0
    multiply: int = 1
    whole_hand: bool = False

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        what = fields.parsed("colour", lambda word: Quantity.read(word, colours))
        who = fields.choice("who", ("most", "fewest"), "most")
        ties = fields.choice("ties", tuple(_TIES))
        least = fields.whole("at_least", 0, 100, int(who == "most"))
        points, multiply = 0, 1
        if fields.one_of("points", "multiply") == "multiply":
            multiply = fields.whole("multiply", 2, base.MAX_FACTOR)
            if what.which < 0:
                raise fields.error("multiply", "it needs one colour to multiply. Use “points”.")
        elif fields.get("points") != "squared":
            points = base.read_points(fields)
        return cls(number, colours, what, who, ties, least, points=points, multiply=multiply)

    def _prize(self, count: str) -> str:
        if self.multiply > 1:
            cards = "the value of every card held" if self.whole_hand else "their value"
            return base.multiplies(self.multiply, cards)
        return base.earns(self.points) if self.points else f"earns {count}"

    def title(self) -> str:
        return f"{self.who.title()} {self.what.noun()}"

    def text(self) -> str:
        usual = self.at_least == int(self.who == "most")
        least = "" if usual else f" (at least {self.at_least})"
        prize = self._prize("that number times itself")
        return f"Holding the {self.who} {self.what.noun()}{least} {prize}. {_TIES[self.ties]}"

    @property
    def note(self) -> str:
        least = f"It takes at least {self.what.counted(self.at_least)}."
        return least if self.at_least else "Holding none counts."

    def measure(self, counts: Counts) -> int:
        return self.what.of(counts)

    def settle(self, census: Census) -> int:
        held = [count for count, players in census.items() if players and count >= self.at_least]
        for count in sorted(held, reverse=self.who == "most"):
            if census[count] == 1 or self.ties == "all":
                return count
            if self.ties == "nobody":
                break
        return _NOBODY

    def apply(self, tally: Tally, fact: int) -> int:
        if self.what.of(tally.counts) != fact:
            return 0
        if self.multiply == 1:
            tally.total += self.points or fact * fact
            return 1
        for colour in range(len(self.colours)) if self.whole_hand else [self.what.which]:
            tally.revalue(colour, [value * self.multiply for value in tally.values[colour]])
        return 1

    def tell(self, tally: Tally, times: int) -> str:
        count = self.what.of(tally.counts)
        prize = self._prize(f"{count} × {count}")
        if self.ties == "next":
            return f"Holding {self.what.counted(count)}, the {self.who} without a tie, {prize}."
        return f"Holding the {self.who} {self.what.noun()} ({count}) {prize}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        def takes_it(counts: Counts) -> bool:
            count = self.measure(counts)
            return self.settle(rivals + Census([count])) == count

        if times:
            return Advice("" if rivals else "With no rivals, this always falls to you.")
        remark, warns = self._why_not(self.measure(tally.counts), rivals), self.points < 0
        outcome = base.earns(self.points, "") if warns else "win this bonus"
        return Advice(remark, outcome, nearby(tally.counts, takes_it), warns=warns)

    def _why_not(self, count: int, rivals: Census) -> str:
        holder = self.settle(rivals + Census([count]))
        if count < self.at_least:
            return f"You hold {self.what.counted(count)}."
        best = max(rivals) if self.who == "most" else min(n for n in rivals if n >= self.at_least)
        if rivals[count] and (count == best or self.ties == "next"):
            return f"You tie with {counted(rivals[count], 'rival')} on {count}."
        return f"A rival holds {self.what.counted(best if holder == _NOBODY else holder)}."

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        if times and self.whole_hand:
            return dict(enumerate(tally.counts))
        return self.what.touches(tally.counts)


@dataclass(frozen=True)
class Attack(TableEffect):
    """A hand that meets a condition takes points from every other player."""

    kind = "attack"
    note = "A player attacks at most once, attacks add up, and attackers hit each other."

    when: Condition
    points: int
    can_be_blocked: bool = False

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        when = base.read_condition(fields, colours)
        return cls(number, colours, when, fields.whole("points", 1, base.MAX_POINTS))

    def title(self) -> str:
        return "An attack"

    def text(self) -> str:
        return f"Holding {self.when} is an attack: everyone else loses {points_words(self.points)}."

    def measure(self, counts: Counts) -> int:
        return int(self.when.holds(counts))

    def settle(self, census: Census) -> int:
        return census[1]

    def apply(self, tally: Tally, fact: int) -> int:
        times = fact - self.when.holds(tally.counts)
        tally.attacks[self.number] = times, self.points
        tally.total -= times * self.points
        return times

    def tell(self, tally: Tally, times: int) -> str:
        return f"Attacked by {counted(times, 'player')} with {self.when}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        cost = points_words(self.points)
        unless = ", unless they block it" if self.can_be_blocked and rivals else ""
        if self.when.holds(tally.counts):
            alone = "" if rivals else ", but you have none"
            return Advice(f"You attack: every rival loses {cost}{unless}{alone}.")
        return Advice(
            "" if times else "Nobody attacks you.",
            f"cost each rival {cost}{unless}",
            nearby(tally.counts, self.when.holds),
            reached=lambda counts, _: self.when.holds(counts),
            need=str(self.when),
        )

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.when.touches(tally.counts)


@dataclass(frozen=True)
class Shield(Effect):
    """Each set of some cards blocks one attack made under another rule."""

    kind = "shield"

    cards: Counts
    against: int
    threat: str = ""

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, base.read_set(fields, colours), fields.whole("against", 1, 99))

    def title(self) -> str:
        return "A shield"

    def text(self) -> str:
        each = base.each_set(self.colours, self.cards)
        return f"{each} blocks one attack from a player with {self.threat}."

    def apply(self, tally: Tally, fact: int) -> int:
        attacks, cost = tally.attacks.get(self.against, (0, 0))
        if not attacks:
            return 0
        times = min(attacks, base.sets_in(tally.counts, self.cards))
        tally.attacks[self.against] = attacks - times, cost
        tally.total += times * cost
        return times

    def tell(self, tally: Tally, times: int) -> str:
        cards = self.colours.words([count * times for count in self.cards])
        return f"{counted(times, 'attack')} blocked by {cards}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        unblocked, _ = tally.attacks.get(self.against, (0, 0))
        if unblocked:
            whole = base.completed(tally.counts, self.cards, times + 1)
            return Advice(outcome=f"block {'another' if times else 'an attack'}", hands=[whole])
        if times:
            return Advice()
        if base.sets_in(tally.counts, self.cards):
            return Advice("Your shield is ready, but there is no attack to block.")
        return Advice("No attack to block.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return base.used(self.cards, times or 1)
