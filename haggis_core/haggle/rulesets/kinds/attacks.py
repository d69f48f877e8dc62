"""Rules by which one player takes points from the others, and by which they defend themselves."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Context, Expression
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base, keys
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact, TableStep
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.neighbours import nearby
from haggis_core.text import counted


@dataclass(frozen=True)
class Attack(Effect, TableStep):
    """A hand that meets a condition takes points from every other player.

    Its fact is each cost of an attack, the highest first, and how many players make it.
    """

    kind = "attack"
    note = "A player attacks at most once, attacks add up, and attackers hit each other."

    when: Expression
    points: Expression
    can_be_blocked: bool = False

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        when = keys.early(fields, "when", keys.condition(fields, colours))
        points = keys.number(fields, "points", colours, 1, keys.MAX_POINTS)
        if base.pays(points, when).cost:
            raise fields.error("points", "give what the others lose without a minus sign.")
        return cls(number, colours, when, keys.early(fields, "points", points))

    @property
    def _cost(self) -> str:
        return base.pays(self.points, self.when).words

    def title(self) -> str:
        return "An attack"

    def text(self) -> str:
        whose = "" if self.points.fixed else " It is the attacker's hand that counts."
        attack = f"{base.holding(self.when)} {self.when} is an attack"
        return f"{attack}: everyone else loses {self._cost}.{whose}"

    def measure(self, counts: Counts, at: Context) -> int:
        """What this hand costs each other player."""
        return max(self.points.of(counts, at), 0) if self.when.root.of(counts, at) else 0

    def settle(self, census: Census) -> Fact:
        return tuple(sorted((it for it in census.items() if all(it)), reverse=True))

    def apply(self, tally: Tally, fact: Fact) -> int:
        own, times = self.measure(tally.counts, tally) if fact else 0, 0
        blows = tally.attacks[self.number] = [(cost, n - (cost == own)) for cost, n in fact]
        for cost, attacks in blows:
            tally.total -= cost * attacks
            times += attacks
        return times

    def tell(self, tally: Tally, times: int) -> str:
        return f"Attacked by {counted(times, 'player')} with {self.when}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        unless = ", unless they block it" if self.can_be_blocked and rivals else ""
        if cost := self.measure(tally.counts, tally):
            alone = "" if rivals else ", but you have none"
            return Advice(f"You attack: every rival loses {counted(cost, 'point')}{unless}{alone}.")
        return Advice(
            "" if times else "Nobody attacks you.",
            f"cost each rival {self._cost}{unless}",
            nearby(tally.counts, lambda counts: self.measure(counts, tally) > 0),
            reached=lambda counts, _: self.measure(counts, tally) > 0,
            need=str(self.when),
        )

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.counted.touches(tally.counts)


@dataclass(frozen=True)
class Shield(Effect):
    """Each set of some cards blocks one attack made under another rule, the dearest first."""

    kind = "shield"

    cards: CardSet
    against: int
    threat: str = ""

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, keys.card_set(fields, colours), fields.whole("against", 1, 99))

    def title(self) -> str:
        return "A shield"

    def text(self) -> str:
        return f"{self.cards.each} blocks one attack from a player with {self.threat}."

    def apply(self, tally: Tally, fact: Fact) -> int:
        if not (blows := tally.attacks.get(self.against)):
            return 0
        spare = shields = self.cards.copies(tally.counts)
        for place, (cost, attacks) in enumerate(blows):
            blocked = min(attacks, spare)
            blows[place], spare = (cost, attacks - blocked), spare - blocked
            tally.total += blocked * cost
        return shields - spare

    def tell(self, tally: Tally, times: int) -> str:
        return f"{counted(times, 'attack')} blocked by {self.cards.words(times)}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if any(attacks for _, attacks in tally.attacks.get(self.against, ())):
            whole = self.cards.completed(tally.counts, times + 1)
            return Advice(outcome=f"block {'another' if times else 'an attack'}", hands=[whole])
        if times:
            return Advice()
        if self.cards.copies(tally.counts):
            return Advice("Your shield is ready, but there is no attack to block.")
        return Advice("No attack to block.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.cards.used(tally.counts, times or 1)
