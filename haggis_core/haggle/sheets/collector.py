"""The hands that a reader has found so far, and the rows that claim to be their totals."""

import re
from collections.abc import Mapping

from haggis_core.errors import NotationError
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.sheets.reading import MAX_PROBLEMS, Choices, Reading, RowReading, SheetError
from haggis_core.text import counted, listing, quoted

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 250_000

_TOTAL = re.compile(
    r"(grand |column )?(totals?|sum|totaal|totale|totalt|summe|summa|suma|somme|soma|gesamt"
    r"|razem|итого|всего|合計|合计|总计|합계)( cards)? ?:?"
)


def too_large(what: str = "file") -> SheetError:
    """The refusal of more than :data:`MAX_BYTES`."""
    return SheetError(f"The {what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def too_many() -> SheetError:
    """The refusal of more than :data:`MAX_SCORED`."""
    return SheetError(f"The sheet goes beyond the limit of {MAX_SCORED:,} players.")


def is_total(name: str) -> bool:
    """Whether a row with this name claims to hold the sums of the others."""
    return _TOTAL.fullmatch(name.strip().casefold()) is not None


def check_stated(hand: Hand, rules: RuleSet) -> None:
    """Where a rule counts trades or partners, a number that is left out must not pass for 0."""
    if missing := [name for name in rules.dealings if name not in dict(hand.dealings)]:
        sample = ", ".join(f"3 {name}" for name in rules.dealings)
        raise NotationError(
            f"This game counts each player's {listing(missing)}. Give the number too, as in "
            f"“4{rules.colours[0].letter}, {sample}”, even if it is 0."
        )


def too_sociable(hands: Mapping[str, Hand], players: int) -> list[str]:
    """A sentence, if anybody claims more partners than there are other players."""
    names = [
        name for name, hand in hands.items() if dict(hand.dealings).get("partners", 0) >= players
    ]
    many = f"There are only {counted(players, 'player')}, too few for the partners of"
    return [f"{many} {listing(names, most=3)}."] if names else []


class Collector(Reading):
    """Collects a sheet's hands, so that every layout treats names and totals alike."""

    def __init__(self, rules: RuleSet, choices: Choices) -> None:
        super().__init__(choices)
        self.rules = rules
        self.seed: int | None = None
        self.hands: dict[str, Hand] = {}
        self._totals: list[tuple[str, str, dict[str, int]]] = []

    def add(self, place: str, name: str, hand: Hand) -> None:
        """Take one player's hand."""
        if len(self.hands) == MAX_SCORED:
            raise too_many()
        check_stated(hand, self.rules)
        self.hands[self.take_name(place, name)] = hand

    def add_total(self, place: str, name: str, counts: dict[str, int]) -> None:
        """Take a row that is called a total, or has no name. It must add up."""
        self._totals.append((place, name, counts))

    def describe(self, row: RowReading) -> str:
        whole = self.names.get(row.name) == row.place
        return f"{row.name}: {self.hands[row.name].words}" if whole else row.name

    def finish(self) -> None:
        """Make the checks that need every row."""
        if not self.problems:
            self._check_totals()
        if self.problems:
            return
        self.check_choices()
        if not self.hands:
            raise SheetError("The sheet lists no players.", *self.notes[:MAX_PROBLEMS])
        self._note_if_first_is_maximum()
        self._note_if_last_is_total()
        self.notes += too_sociable(self.hands, len(self.hands))

    def _sums(self) -> dict[str, int]:
        columns = zip(*(hand.counts for hand in self.hands.values()), strict=True)
        return {c.name: sum(n) for c, n in zip(self.rules.colours, columns, strict=False)}

    def _check_totals(self) -> None:
        sums = self._sums() if self._totals else {}
        for place, name, counts in self._totals:
            cards = (it for it in counts.items() if it[0] not in self.rules.dealings)
            wrong = next((colour for colour, n in cards if n != sums.get(colour, 0)), None)
            if wrong is None:
                self.leave_out(place, "it holds the totals")
            elif not name:
                self.refuse(place, "The name is missing.")
            else:
                self.refuse(
                    place,
                    f"{quoted(name)} gives {counts[wrong]} for {wrong}, but the players add up "
                    f"to {sums.get(wrong, 0)}. Correct or remove it; rename it if it is a player.",
                )

    def _note_if_first_is_maximum(self) -> None:
        name, hand = next(iter(self.hands.items()))
        if len(set(hand.counts)) == 1 and hand.size > 2 * self.rules.cards_per_player:
            self._doubt(name, "has the same high count of every colour", "the maximum points")

    def _note_if_last_is_total(self) -> None:
        name, hand = next(reversed(self.hands.items()))
        large = len(self.hands) > 2 and hand.size > self.rules.cards_per_player
        if large and all(2 * hand[colour] == n for colour, n in self._sums().items()):
            self._doubt(name, "equals the sum of the others", "the totals")

    def _doubt(self, name: str, sign: str, what: str) -> None:
        if not self.is_kept(place := self.names[name]):
            self.notes.append(
                f"{place} ({quoted(name)}) was read as a player, but {sign}. "
                f"If it holds {what}, leave it out."
            )
