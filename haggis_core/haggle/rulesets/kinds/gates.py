"""Rules that act before any points are counted: elimination and the hand limit."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Counts, Palette
from haggis_core.haggle.rulesets.conditions import Condition
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Tally, read_condition
from haggis_core.text import counted


@dataclass(frozen=True)
class Eliminate(Effect):
    """A hand that meets a condition gets no score."""

    kind = "eliminate"
    note = "An eliminated player has no score, which is not the same as 0, and ranks last."

    when: Condition

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, read_condition(fields, colours))

    def title(self) -> str:
        return "Out of the game"

    def text(self) -> str:
        return f"Hand in {self.when} and you are out of the game."

    def stops(self, counts: Counts) -> bool:
        """Whether this hand is put out."""
        return self.when.holds(counts)

    def apply(self, tally: Tally, fact: int) -> int:
        return int(self.stops(tally.counts))

    def tell(self, tally: Tally, times: int) -> str:
        return f"Eliminated for holding {self.when.facts(tally.counts)}."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        return Advice.towards(self.when, tally.counts, "eliminate you", warns=True)

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return self.when.touches(tally.counts)


@dataclass(frozen=True)
class Limit(Effect):
    """Cards beyond a limit are removed at random. The pipeline makes the draw."""

    kind = "limit"
    note = "Every card is equally likely to go. Later rules see only the cards that are kept."

    cards: int

    @classmethod
    def read(cls, number: int, colours: Palette, fields: Fields) -> Self:
        return cls(number, colours, fields.whole("cards", 1, 100))

    def title(self) -> str:
        return "Hand limit"

    def text(self) -> str:
        return (
            f"At most {counted(self.cards, 'card')} can score. "
            "Hand in more, and the extra ones are taken away at random."
        )

    def stops(self, counts: Counts) -> bool:
        """Whether this hand is cut."""
        return sum(counts) > self.cards

    def apply(self, tally: Tally, fact: int) -> int:
        return max(sum(tally.counts) - self.cards, 0)

    def tell(self, tally: Tally, times: int) -> str:
        return f"{counted(times, 'card')} over the limit of {self.cards}, removed at random"

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        room = self.cards - sum(tally.counts)
        if room > 0:
            return Advice(f"Within the limit, with room for {counted(room, 'more card')}.")
        return Advice("" if times else "Exactly at the limit. Any more would bring a random cut.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return {}
