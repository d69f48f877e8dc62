"""What a reader has found so far: hands, notes on what it skipped, and problems."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from haggis_core.errors import NotationError
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.names import clean_name, name_key
from haggis_core.text import quoted

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 250_000
MAX_PROBLEMS = 10
MAX_NOTES = 30

_TOTAL = re.compile(
    r"(grand |column )?(totals?|sum|totaal|totale|totalt|summe|summa|suma|somme|soma|gesamt"
    r"|razem|итого|всего|合計|合计|总计|합계)( cards)? ?:?"
)
_SUMMARY = re.compile(r"(sub-?total|average|mean|median|avg|minimum|maximum) ?:?")


class SheetError(NotationError):
    """A sheet that is wrong or ambiguous. Each of ``problems`` names a place and a cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def too_large(what: str = "file") -> SheetError:
    """The refusal of more than :data:`MAX_BYTES`."""
    return SheetError(f"The {what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def too_many() -> SheetError:
    """The refusal of more than :data:`MAX_SCORED`."""
    return SheetError(f"The sheet goes beyond the limit of {MAX_SCORED:,} players.")


def is_total(name: str) -> bool:
    """Whether a row with this name claims to hold the sums of the others."""
    return _TOTAL.fullmatch(name.strip().casefold()) is not None


def is_summary(name: str) -> bool:
    """Whether a row with this name holds some other statistic."""
    return _SUMMARY.fullmatch(name.strip().casefold()) is not None


class Collector:
    """Collects a sheet's hands, so that every layout treats names and totals alike."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.hands: dict[str, Hand] = {}
        self.notes: list[str] = []
        self.problems: list[str] = []
        self._places: dict[str, str] = {}
        self._totals: list[tuple[str, str, dict[str, int]]] = []

    def skip(self, place: str, text: str, why: str = "") -> None:
        """Say that a row or column was ignored."""
        shown = f" ({quoted(text)})" if text.strip() else ""
        self.notes.append(f"{place}{shown} was ignored{': ' + why if why else ''}.")

    def refuse(self, place: str, cause: str) -> None:
        """Record a problem. Reading goes on for a while, so that all can be mended at once."""
        self.problems.append(f"{place}: {cause}")
        if len(self.problems) >= MAX_PROBLEMS:
            raise SheetError(*self.problems, f"Reading stopped after {MAX_PROBLEMS} problems.")

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Turn an unreadable name, count or hand into a problem at this place."""
        try:
            yield
        except SheetError:
            raise
        except NotationError as error:
            self.refuse(place, str(error))

    def add(self, place: str, name: str, hand: Hand) -> None:
        """Take one player's hand."""
        name = clean_name(name)
        first = self._places.setdefault(name_key(name), place)
        if first != place:
            raise NotationError(
                f"{quoted(name)} is listed twice, here and in {first[0].lower()}{first[1:]}. "
                "Remove or rename one."
            )
        if len(self.hands) == MAX_SCORED:
            raise too_many()
        self.hands[name] = hand

    def add_total(self, place: str, name: str, counts: dict[str, int]) -> None:
        """Take a row that is called a total, or has no name. It must add up."""
        self._totals.append((place, name, counts))

    def finish(self) -> None:
        """Raise every problem found, or settle the notes."""
        if not self.problems:
            self._check_totals()
        if self.problems:
            raise SheetError(*self.problems)
        if not self.hands:
            raise SheetError("The sheet lists no players.", *self.notes[:MAX_PROBLEMS])
        if len(self.notes) > MAX_NOTES:
            self.notes[MAX_NOTES:] = [f"{len(self.notes) - MAX_NOTES} more were ignored."]
        self._note_if_last_is_total()

    def _sums(self) -> dict[str, int]:
        columns = zip(*(hand.counts for hand in self.hands.values()), strict=True)
        return {c.name: sum(n) for c, n in zip(self.rules.colours, columns, strict=False)}

    def _check_totals(self) -> None:
        sums = self._sums() if self._totals else {}
        for place, name, counts in self._totals:
            wrong = next((c for c, n in counts.items() if n != sums.get(c, 0)), None)
            if wrong is None:
                self.skip(place, name, "it holds the totals")
            elif not name:
                self.refuse(place, "The name is missing.")
            else:
                self.refuse(
                    place,
                    f"{quoted(name)} gives {counts[wrong]} for {wrong}, but the players add up "
                    f"to {sums.get(wrong, 0)}. Correct or remove it; rename it if it is a player.",
                )

    def _note_if_last_is_total(self) -> None:
        name, hand = next(reversed(self.hands.items()))
        large = len(self.hands) > 2 and hand.size > self.rules.cards_per_player
        if large and all(2 * hand[colour] == n for colour, n in self._sums().items()):
            self.notes.append(
                f"{self._places[name_key(name)]} ({quoted(name)}) was read as a player, but "
                "equals the sum of the others. If it is a total, call it “Total”."
            )
