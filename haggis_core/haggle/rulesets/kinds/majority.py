"""The rule that rewards, or punishes, whoever has the most or the fewest of something."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from haggis_core.haggle.colours import Counts, Group, Palette
from haggis_core.haggle.rulesets.expressions import Context, Expression, nodes
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base, keys
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact, TableStep
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.neighbours import nearby
from haggis_core.text import counted, numeral

_ABSENT = -(10**9)  # the measure of a player who has too few to take part
_TIES = {
    "nobody": "If players tie, it applies to nobody.",
    "all": "If players tie, it applies to them all.",
    "next": "If players tie, it passes to the next count that only one player holds.",
}


@dataclass(frozen=True)
class Majority(Effect, TableStep):
    """The prize is ``points``, or ``multiply`` on the ``target``, or else the count squared.

    Its fact is the winning count, and whether those who hold it get ``tie_points`` instead.
    """

    kind = "majority"

    what: Expression
    who: str
    ties: str
    at_least: Expression | None
    points: Expression | None = None
    multiply: Expression | None = None
    target: Group | None = None
    tie_points: Expression | None = None
    whole_hand: bool = False

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        what = keys.early(fields, "colour", keys.count(fields, "colour", colours))
        who = fields.choice("who", ("most", "fewest"), "most")
        tie_points = _read_tie_points(fields, colours)
        ties = fields.choice("ties", tuple(_TIES), "all" if tie_points else None)
        if tie_points and ties != "all":
            raise fields.error("ties", "with “tie_points” all who tie get them. Leave it out.")
        least = keys.fixed(1, colours) if who == "most" else None
        if fields.has("at_least"):
            least = keys.early(fields, "at_least", keys.number(fields, "at_least", colours, 0, 100))
        points = multiply = target = None
        if fields.one_of("points", "multiply") == "multiply":
            multiply, target = keys.factor(fields, colours), _read_target(fields, what)
        elif fields.get("points") != "squared":
            points = keys.points(fields, colours)
        return cls(number, colours, what, who, ties, least, points, multiply, target, tie_points)

    @cached_property
    def _best(self) -> str:
        """``the most red cards``."""
        if things := self.what.noun():
            return f"the {self.who} {things}"
        end = "highest" if self.who == "most" else "lowest"
        if isinstance(self.what.root, nodes.BasicValue):
            return f"the {end} basic value"
        return f"the {end} figure for ({self.what})"

    @cached_property
    def _verb(self) -> str:
        return base.holding(self.what) if self.what.noun() else "Finishing with"

    def _prize(self, count: str, factor: int | None = None) -> str:
        if self.multiply and self.target:
            theirs = self.what.root == nodes.Cards(self.target)
            cards = "their value" if theirs else f"the value of your {self.target.many}"
            cards = "the value of every card held" if self.whole_hand else cards
            return base.multiplies(self.multiply if factor is None else factor, cards)
        return base.pays(self.points).phrase() if self.points else f"earns {count}"

    def title(self) -> str:
        if (things := self.what.noun()) and len(things) < 30:
            return f"{self.who.title()} {things}"
        return "The highest" if self.who == "most" else "The lowest"

    def text(self) -> str:
        usual = not self.at_least or self.at_least.fixed == int(self.who == "most")
        least = "" if usual else f" (at least {self.at_least})"
        ties = _TIES[self.ties]
        if self.tie_points:
            pays = base.pays(self.tie_points)
            ties = f"If players tie, each {'loses' if pays.cost else 'earns'} {pays.words} instead."
        return f"{self._verb} {self._best}{least} {self._prize('that number times itself')}. {ties}"

    @property
    def note(self) -> str:
        if not self.at_least or self.at_least.fixed == 0:
            return "Holding none counts."
        least = self.at_least.fixed
        return f"It takes at least {self.what.counted(least) if least else self.at_least}."

    def measure(self, counts: Counts, at: Context) -> int:
        count = self.what.of(counts, at)
        return _ABSENT if self.at_least and count < self.at_least.of(counts, at) else count

    def settle(self, census: Census) -> Fact:
        held = [count for count, players in census.items() if players and count != _ABSENT]
        for count in sorted(held, reverse=self.who == "most"):
            if census[count] == 1 or self.ties == "all":
                return count, census[count] > 1 and self.tie_points is not None
            if self.ties == "nobody":
                break
        return ()

    def as_felt(self, fact: Fact, own: int) -> Fact:
        return fact if fact[:1] == (own,) else ()

    def apply(self, tally: Tally, fact: Fact) -> int:
        """It acts twice, as it were, on a player who gets the prize for a tie."""
        if not fact or self.measure(tally.counts, tally) != fact[0]:
            return 0
        if points := self.tie_points if fact[1] else self.points:
            tally.total += points.of(tally.counts, tally)
        elif self.multiply and self.target:
            factor = base.factor_of(self.multiply, tally)
            target = self.colours.everything if self.whole_hand else self.target
            tally.change(target, sum(tally.counts), lambda value: value * factor)
        else:
            tally.total += fact[0] * fact[0]
        return 2 if fact[1] else 1

    def tell(self, tally: Tally, times: int) -> str:
        count = self.what.of(tally.counts, tally)
        shown = numeral(count)
        if times > 1 and self.tie_points:
            return f"A tie for {self._best} ({shown}) {base.pays(self.tie_points).phrase()}."
        factor = base.factor_of(self.multiply, tally) if self.multiply else None
        prize = self._prize(f"{shown} × {shown}", factor)
        if self.ties == "next":
            held = self.what.counted(count)
            return f"{self._verb} {held}, the {self.who} without a tie, {prize}."
        return f"{self._verb} {self._best} ({shown}) {prize}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        def takes_it(counts: Counts) -> bool:
            count = self.measure(counts, tally)
            return self.settle(rivals + Census([count])) == (count, False)

        if times == 1:
            return Advice("" if rivals else "With no rivals, this always falls to you.")
        pays = base.pays(self.points) if self.points else None
        outcome = pays.phrase("") if pays and pays.cost else "win this bonus"
        return Advice(
            "" if times else self._why_not(tally, rivals),
            outcome + " alone" * bool(times),
            nearby(tally.counts, takes_it),
            reached=lambda _, then: then == 1,
            warns=bool(pays and pays.cost),
        )

    def _why_not(self, tally: Tally, rivals: Census) -> str:
        count, verb = self.measure(tally.counts, tally), "hold" if self.what.is_held else "have"
        if count == _ABSENT:
            return f"You {verb} {self.what.counted(self.what.of(tally.counts, tally))}."
        best = (max if self.who == "most" else min)(n for n in rivals if n != _ABSENT)
        if rivals[count] and (count == best or self.ties == "next"):
            return f"You tie with {counted(rivals[count], 'rival')} on {numeral(count)}."
        holder, *_ = self.settle(rivals + Census([count])) or (best,)
        return f"A rival {'holds' if self.what.is_held else 'has'} {self.what.counted(holder)}."

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        if times and self.whole_hand:
            return dict(enumerate(tally.counts))
        target = self.target.held(tally.counts) if self.target else {}
        return self.what.touches(tally.counts) | target


def _read_tie_points(fields: Fields, colours: Palette) -> Expression | None:
    if not fields.has("tie_points"):
        return None
    fields.needs_new("tie_points", "this key")
    return keys.points(fields, colours, "tie_points")


def _read_target(fields: Fields, what: Expression) -> Group:
    if fields.has("target"):
        fields.needs_new("target", "this key")
        return keys.group(fields, what.colours, "target")
    if isinstance(what.root, nodes.Cards) and what.root.group != what.colours.everything:
        return what.root.group
    instead = "Name it in “target”, or use" if fields.may_be_new else "Use"
    raise fields.error("multiply", f"it needs one colour to multiply. {instead} “points”.")
