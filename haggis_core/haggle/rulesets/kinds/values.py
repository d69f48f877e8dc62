"""The rule cards that give the basic values."""

from dataclasses import dataclass
from typing import Self

from haggis_core.haggle.colours import Palette
from haggis_core.haggle.rulesets.clues import Clue
from haggis_core.haggle.rulesets.fields import Fields
from haggis_core.haggle.rulesets.kinds.base import Advice, Census, Effect, Fact
from haggis_core.haggle.rulesets.kinds.tally import Tally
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
        places = range(len(self.colours))
        subjects = ([i for i in places if clue.mentions(i)] for clue in self.clues)
        stated = {it[0] for it in subjects if len(it) == 1}
        fits = 1 <= len(names) <= 2 and stated <= set(self.scores)
        return f"The value of {listing(names)}" if fits else "A clue to the values"

    def text(self) -> str:
        sentences, last = [], ""
        for clue in self.clues:
            subject, singular, rest = clue.sentence.partition(" is worth ")
            again = singular and subject == last
            sentences.append(f"It is worth {rest}" if again else clue.sentence)
            last = subject
        return " ".join(sentences)

    def apply(self, tally: Tally, fact: Fact) -> int:
        cards = 0
        for colour in self.scores:
            tally.total += sum(tally.values[colour])
            cards += tally.counts[colour]
        return cards

    def tell(self, tally: Tally, times: int) -> str:
        held = [(self.colours[i], tally.counts[i]) for i in self.scores if tally.counts[i]]
        return listing([f"{c.counted(n)} at {c.value}" for c, n in held]) + "."

    def advise(self, tally: Tally, times: int, rivals: Census) -> Advice:
        if times:
            return Advice()
        if not self.scores:
            return Advice("A clue only: the values are counted under the other cards.")
        worth = listing(f"{self.colours[i].name} at {self.colours[i].value}" for i in self.scores)
        return Advice(f"This card counts {worth}, and you hold none.")

    def touches(self, tally: Tally, times: int) -> dict[int, int]:
        return {colour: tally.counts[colour] for colour in self.scores}
