"""Rules that act before any points are counted: elimination and the hand limit."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.expressions import Context, Expression
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds import keys
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact, holding
from haggis_core.haggle.rulesets.kinds.tally import Tally
from haggis_core.text import counted

MAX_KEPT = 100


@dataclass(frozen=True)
class Eliminate(Effect):
    """A hand that meets a condition gets no score."""

    kind = "eliminate"
    note = "An eliminated player has no score, which is not the same as 0, and ranks last."

    when: Expression

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, keys.early(fields, "when", keys.condition(fields, colours)))

    def title(self) -> str:
        return "Out of the game"

    def text(self) -> str:
        verb = "Hand in" if self.when.is_held else "Finish with"
        pause = "," if " and " in str(self.when) and not self.when.is_simple else ""
        return f"{verb} {self.when}{pause} and you are out of the game."

    def stops(self, counts: Counts, at: Context) -> bool:
        """Whether this hand is put out."""
        return self.when.holds(counts, at)

    def apply(self, tally: Tally, fact: Fact) -> int:
        return int(self.stops(tally.counts, tally))

    def tell(self, tally: Tally, times: int) -> str:
        return (
            f"Eliminated for {holding(self.when).lower()} {self.when.facts(tally.counts, tally)}."
        )

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        return Advice.towards(self.when, tally, "eliminate you", warns=True)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.when.touches(tally.counts)


@dataclass(frozen=True)
class Limit(Effect):
    """Cards beyond a limit are removed at random. The pipeline makes the draw."""

    kind = "limit"
    note = "Every card is equally likely to go. Later rules see only the cards that are kept."

    cards: Expression

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        cards = keys.number(fields, "cards", colours, 1, MAX_KEPT)
        return cls(number, colours, keys.early(fields, "cards", cards))

    def title(self) -> str:
        return "Hand limit"

    def text(self) -> str:
        limit = f"The number of cards that can score is {self.cards}."
        if self.cards.fixed:
            limit = f"At most {counted(self.cards.fixed, 'card')} can score."
        return f"{limit} Hand in more, and the extra ones are taken away at random."

    def room(self, counts: Counts, at: Context) -> int:
        """The limit for this hand, as it is handed in."""
        return self.cards.fixed or min(max(self.cards.of(counts, at), 1), MAX_KEPT)

    def stops(self, counts: Counts, at: Context) -> bool:
        """Whether this hand is cut."""
        return sum(counts) > self.room(counts, at)

    def apply(self, tally: Tally, fact: Fact) -> int:
        return max(sum(tally.counts) - self.room(tally.counts, tally), 0)

    def tell(self, tally: Tally, times: int) -> str:
        room = self.room(tally.counts, tally)
        return f"{counted(times, 'card')} over the limit of {room}, removed at random"

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        limit = self.room(tally.counts, tally)
        if times or not self.cards.fixed:
            return Advice("" if times else f"Within the limit, which for this hand is {limit}.")
        if room := limit - sum(tally.counts):
            return Advice(f"Within the limit, with room for {counted(room, 'more card')}.")
        return Advice("Exactly at the limit. Any more would bring a random cut.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return {}
