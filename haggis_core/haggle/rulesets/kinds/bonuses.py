"""Rules that reward or punish the make-up of a whole hand."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.notation import MAX_CARDS
from haggis_core.haggle.rulesets.card_sets import CardSet
from haggis_core.haggle.rulesets.expressions import Expression, nodes
from haggis_core.haggle.rulesets.expressions.payments import Payment, payment
from haggis_core.haggle.rulesets.expressions.wording import noun, spelt
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import base, keys
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact, holding
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.haggle.rulesets.neighbours import nearby
from haggis_core.text import counted, listing, numeral

_TITLED = (nodes.Cards, nodes.Dealing)
_LONGEST_TITLE = 40


@dataclass(frozen=True)
class Bonus(Effect):
    """Points won or lost, always or under a condition, once or for each of something."""

    kind = "bonus"

    when: Expression | None
    points: Expression
    per: Expression | None

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        when = None
        if fields.has("when") or not fields.may_be_new:
            when = keys.condition(fields, colours)
        else:
            fields.needs_new("when", "a bonus without a condition")
        points = keys.points(fields, colours)
        per = keys.count(fields, "per", colours) if fields.has("per") else None
        return cls(number, colours, when, points, per)

    @cached_property
    def _payment(self) -> Payment:
        if not self.per:
            return base.pays(self.points, self.when)
        per = self.per.root
        if not self.per.noun() and not isinstance(per, nodes.Extreme):
            per = nodes.Extreme("max", (nodes.Number(0), per))
        product = nodes.Arithmetic("*", self.points.root, per)
        return base.pays(Expression(product, self.colours), self.when)

    @cached_property
    def _ceiling(self) -> int | None:
        """The score to which it brings any higher one, if that is all that it does."""
        match self.when and self.when.root, self.points.root:
            case nodes.Comparison(
                ">" | ">=", nodes.ScoreSoFar() as score, nodes.Number() as most
            ), paid:
                is_excess = paid == nodes.Arithmetic("-", most, score) and not self.per
                return most.value if is_excess else None
        return None

    def title(self) -> str:
        title = "A penalty" if self._payment.cost else "A bonus"
        things = [noun(leaf) for leaf in self.counted.leaves if isinstance(leaf, _TITLED)]
        things += ["a hand's value"] * (nodes.BasicValue in map(type, self.counted.leaves))
        is_new = any(expression.is_new for expression in self.expressions)
        things = list(dict.fromkeys(things)) if is_new else []
        named = f"{title} on {listing(things)}"
        return named if things and len(named) <= _LONGEST_TITLE else title

    def text(self) -> str:
        pays = f"{'lose' if self._payment.cost else 'earn'} {self._payment.words}"
        if not self.when:
            return f"You {pays}."
        if (ceiling := self._ceiling) is not None:
            return (
                f"Your score so far cannot be more than {numeral(ceiling)}. Anything over is lost."
            )
        if not self.when.is_simple:  # it may be long, and must not run into what it pays
            return f"{base.if_you(self.when)}, you {pays}."
        return f"{holding(self.when)} {self.when} {self._payment.phrase()}."

    def _payout(self, counts: Counts, tally: Tally) -> tuple[int, int]:
        """How often it pays, and how much in all."""
        if self.when and not self.when.root.of(counts, tally):
            return 0, 0
        times = min(max(self.per.of(counts, tally), 0), MAX_CARDS) if self.per else 1
        points = self.points.of(counts, tally)
        return times if points else 0, times * points

    def apply(self, tally: Tally, fact: Fact) -> int:
        times, points = self._payout(tally.counts, tally)
        tally.total += points
        return times

    def tell(self, tally: Tally, times: int) -> str:
        if self._ceiling is not None:
            return f"A score of {numeral(tally.score)} is cut to {numeral(self._ceiling)}."
        plain = self.points.fixed and not (self.per and self.per.is_new)
        about = self.when if plain and self.when else self.counted
        paid = self._payment
        if paid.is_formula:  # the card has the formula, so the ledger gives what it comes to
            paid = payment(nodes.Number(self._payout(tally.counts, tally)[1]))
        return f"{holding(about)} {about.facts(tally.counts, tally)} {paid.phrase()}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        counts, cost, outcome = tally.counts, self._payment.cost, self._payment.phrase("")
        if times:
            return Advice() if self.points.fixed else self._improvement(tally)
        if self.when and not self.when.holds(counts, tally):
            return Advice.towards(self.when, tally, outcome, warns=cost)
        if self.when and self.per and self.per.noun() and self.points.fixed:
            return Advice(f"The condition is met, but you hold {self.per.counted(0)}.")
        hands = nearby(counts, lambda hand: self._payout(hand, tally)[1] * (-1 if cost else 1) > 0)
        remark = f"With {self.counted.facts(counts, tally)}, it comes to 0."
        return Advice(remark, "start to cost" if cost else "start to earn", hands, warns=cost)

    def _improvement(self, tally: Tally) -> Advice:
        if self.counted.uses(nodes.ScoreSoFar):  # other cards would have brought another score
            return Advice()
        now = self._payout(tally.counts, tally)[1]

        def is_better(hand: Counts, _times: int = 0) -> bool:
            return self._payout(hand, tally)[1] > now

        outcome = "earn more here" if now > 0 else "cost less here"
        return Advice("", outcome, nearby(tally.counts, is_better), reached=is_better)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.counted.touches(tally.counts)


@dataclass(frozen=True)
class SetBonus(Effect):
    """Points for each separate copy of a set of cards."""

    kind = "set_bonus"
    note = "A card belongs to only one of these sets, but may serve other rules as well."

    cards: CardSet
    points: Expression

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        every = fields.text("set", 200).casefold() == "one of each"
        cards = CardSet(colours, (1,) * len(colours)) if every else keys.card_set(fields, colours)
        return cls(number, colours, cards, keys.points(fields, colours))

    @cached_property
    def _one_of_each(self) -> str:
        every = set(self.cards.counts) == {1} and not self.cards.choices
        return f"all {spelt(len(self.colours))} {self.colours.sort}s" if every else ""

    @cached_property
    def _words(self) -> str:
        return self._one_of_each or self.cards.words()

    def title(self) -> str:
        return "One of each" if self._one_of_each else "A set"

    def text(self) -> str:
        each = f"Each set of {self._one_of_each}" if self._one_of_each else self.cards.each
        return f"{each} {base.pays(self.points).phrase()}."

    def apply(self, tally: Tally, fact: Fact) -> int:
        times = self.cards.copies(tally.counts)
        if times:
            tally.total += self.points.of(tally.counts, tally) * times
        return times

    def tell(self, tally: Tally, times: int) -> str:
        return (
            f"{counted(times, 'set')} of {self._words}, at {self.points.of(tally.counts, tally)}."
        )

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        outcome, pays = f"complete {'another' if times else 'a'} set", base.pays(self.points)
        whole = self.cards.completed(tally.counts, times + 1)
        if not pays.cost:
            return Advice(outcome=outcome, hands=[whole])
        return Advice(
            "" if times else "Safe.", f"{outcome}, and {pays.phrase('')}", [whole], warns=True
        )

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.counted.touches(tally.counts) | self.cards.used(tally.counts, times or 1)


@dataclass(frozen=True)
class Multiplier(Effect):
    """Multiplies the score so far, for an exact shape of hand or under a condition."""

    kind = "multiplier"
    note = "It multiplies everything that comes before it in the order, and nothing after."

    multiply: Expression
    shape: Counts = ()
    when: Expression | None = None

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        multiply = keys.factor(fields, colours)
        if fields.one_of("shape", "when") == "when":
            return cls(number, colours, multiply, when=keys.condition(fields, colours))
        shape = sorted(fields.wholes("shape", 1, 100), reverse=True)
        if not 1 <= len(shape) <= len(colours):
            raise fields.error("shape", f"list from 1 to {len(colours)} counts, one per colour.")
        return cls(number, colours, multiply, (*shape, *[0] * (len(colours) - len(shape))))

    @cached_property
    def _need(self) -> str:
        if self.when:
            return f"{holding(self.when)} {self.when}"
        counts, sort = [count for count in self.shape if count], self.colours.sort
        sorts = f"one {sort}" if len(counts) == 1 else f"{spelt(len(counts))} different {sort}s"
        return f"Holding exactly {listing(counts)} cards of {sorts}"

    def title(self) -> str:
        if not (factor := self.multiply.fixed):
            return "A multiplier"
        name = {2: "Double", 3: "Triple"}.get(factor)
        return f"{name} score" if name else f"Score times {factor}"

    def text(self) -> str:
        if self.when and not self.when.is_simple:
            return f"{base.if_you(self.when)}, that {base.multiplies(self.multiply, 'your score')}."
        only = "" if self.when else ", and nothing else,"
        return f"{self._need}{only} {base.multiplies(self.multiply, 'your score')}."

    def apply(self, tally: Tally, fact: Fact) -> int:
        counts = tally.counts
        if not (self.when.root.of(counts, tally) if self.when else self._fits(counts)):
            return 0
        factor = base.factor_of(self.multiply, tally)
        tally.total *= factor
        # A later rule that voids a card or blocks an attack must undo the multiplied amount.
        tally.values = [[value * factor for value in values] for values in tally.values]
        for rule, blows in tally.attacks.items():
            tally.attacks[rule] = [(cost * factor, attacks) for cost, attacks in blows]
        return 1

    def _fits(self, counts: Counts) -> bool:
        return tuple(sorted(counts, reverse=True)) == self.shape

    def tell(self, tally: Tally, times: int) -> str:
        so_far = f"the {numeral(tally.score)} scored so far"
        return f"{self._need} {base.multiplies(base.factor_of(self.multiply, tally), so_far)}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        if self.when:
            return Advice.towards(self.when, tally, base.multiplies(self.multiply, "it all", ""))
        # Matching the biggest pile to the biggest step, and so on down, changes fewest cards.
        piles = sorted(range(len(self.shape)), key=lambda colour: -tally.counts[colour])
        return Advice(hands=[tuple(self.shape[piles.index(i)] for i in range(len(piles)))])

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        if self.when and not times:
            return self.when.touches(tally.counts)
        return dict(enumerate(tally.counts))
