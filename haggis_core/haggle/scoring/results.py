"""The scores of a table: each player's ledger, and the ranking."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from haggis_core import drawing
from haggis_core.errors import Refusal
from haggis_core.haggle import dealings
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.candidates import merit
from haggis_core.text import numeral, shortened, signed

_MOST_SHOWN = 60


@dataclass(frozen=True, slots=True)
class Line:
    """What one rule card did to one player's score, and why.

    >>> from haggis_core.haggle import score
    >>> score({"A": "2w"})["A"].ledger[0]
    Line(rule=2, points=10, text='2 white cards at 5.', clause='haggle.card.2')
    """

    rule: int
    points: int
    text: str
    clause: str


class _Ledger:
    """A field of lines that may be given as a function. Wording takes as long as scoring."""

    def __get__(self, score: object, _owner: type | None = None) -> tuple[Line, ...]:
        held = vars(score) if score is not None else {"_ledger": ()}
        if callable(held["_ledger"]):
            held["_ledger"] = held["_ledger"]()
        return cast(tuple[Line, ...], held["_ledger"])

    def __set__(self, score: object, lines: Iterable[Line] | Callable[[], Iterable[Line]]) -> None:
        vars(score)["_ledger"] = lines


@dataclass(frozen=True)
class Score:
    """One player's result. The ledger adds up to the total, which is None if eliminated.

    >>> from haggis_core.haggle import score
    >>> mine = score({"A": "4y 3b 1o 2w"})["A"]
    >>> mine.total, mine.points(11)
    (124, 62)
    """

    name: str
    total: int | None
    rank: int
    hand: Hand
    kept: Hand
    ledger: _Ledger = _Ledger()
    #: False for a best hand that was found without trying every choice.
    exact: bool = True

    @property
    def eliminated(self) -> bool:
        """Whether the player is out, with no score."""
        return self.total is None

    @property
    def removed(self) -> Hand:
        """The cards lost to the hand limit."""
        return self.hand - self.kept

    def points(self, rule: int) -> int:
        """What one rule card gave or took."""
        return sum(line.points for line in self.ledger if line.rule == rule)

    def to_frame(self) -> Frame:
        """The ledger, with a running total."""
        rows = [(line.rule, line.text, line.points) for line in self.ledger]
        ledger = frame(["rule", "text", "points"], rows)
        return ledger.assign(total=ledger["points"].cumsum())

    def _repr_html_(self) -> str:
        rows = [(str(line.rule), line.text, signed(line.points)) for line in self.ledger]
        rows.append(("", "Total", total_words(self.total)))
        caveat = "" if self.exact else ". The best found: there are too many choices to try all."
        cards = self.kept.draw(f"{self.name}: {self.kept.words}{caveat}")
        return drawing.panel(cards, drawing.table(("Card", "Why", "Points"), rows))


class Result(Mapping[str, Score]):
    """Every player's Score by name, in the order given.

    >>> from haggis_core.haggle import score
    >>> result = score({"North": "3y", "South": "7y"})
    >>> result["North"].total, result["South"].total, result.winners
    (12, None, ('North',))
    """

    def __init__(self, scores: Iterable[Score], rules: RuleSet, seed: int) -> None:
        self._scores = {score.name: score for score in scores}
        self.rules = rules
        self.seed = seed

    def __getitem__(self, name: str) -> Score:
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    @cached_property
    def ranking(self) -> tuple[Score, ...]:
        """The scores, best first; equals stay in the order given."""
        return tuple(sorted(self._scores.values(), key=lambda score: score.rank))

    @property
    def winners(self) -> tuple[str, ...]:
        """Everyone who shares first place. Nobody wins if all are eliminated."""
        return tuple(s.name for s in self.ranking if s.rank == 1 and not s.eliminated)

    def standings(self, after: int) -> list[tuple[str, int | None, int]]:
        """Name, running total and rank, best first, once rule ``after`` has been applied.

        Raises `Refusal` if that rule is not in play.
        """
        if after not in self.rules.order:
            raise Refusal(f"Rule {shortened(after)} is not in play.")
        applied = set(self.rules.order[: self.rules.order.index(after) + 1])
        totals = {
            name: None
            if score.eliminated and score.ledger[-1].rule in applied
            else sum(line.points for line in score.ledger if line.rule in applied)
            for name, score in self._scores.items()
        }
        rank = ranks(totals.values())
        best_first = sorted(totals, key=lambda name: rank[totals[name]])
        return [(name, totals[name], rank[totals[name]]) for name in best_first]

    @property
    def headings(self) -> tuple[str, ...]:
        """The colours, and trades or partners if the rules count them."""
        return (*self.rules.colours.names, *self.rules.dealings)

    def entered(self, score: Score) -> tuple[int, ...]:
        """A player's numbers under those ``headings``."""
        stated = dealings.filled(score.hand.dealings, self.rules.dealings)
        return (*score.hand.counts, *(number for _, number in stated))

    def to_frame(self) -> Frame:
        """One row per player, best first: rank, total, cards handed in and each rule's points."""
        rules = [rule.number for rule in self.rules.rules]
        rows = [
            (s.name, s.rank, s.total, *self.entered(s), *(s.points(rule) for rule in rules))
            for s in self.ranking
        ]
        columns = ["rank", "total", *self.headings, *(f"rule {n}" for n in rules)]
        return frame(["player", *columns], rows).astype({"total": "Int64"})

    def __repr__(self) -> str:
        shown = ", ".join(f"{s.name}: {total_words(s.total)}" for s in self.ranking[:10])
        return f"<Result {shown}{', …' * (len(self) > 10)}>"

    def _repr_html_(self) -> str:
        if len(self) == 1:
            return self.ranking[0]._repr_html_()
        rows: list[tuple[object, ...]] = [
            (s.rank, s.name, s.hand.words, total_words(s.total), _by_rule(s))
            for s in self.ranking[:_MOST_SHOWN]
        ]
        if len(self) > _MOST_SHOWN:
            rows.append(("…", f"{len(self) - _MOST_SHOWN:,} more", "", "", ""))
        return drawing.panel(drawing.table(("Rank", "Player", "Hand", "Total", "By card"), rows))


def _by_rule(score: Score) -> str:
    return ", ".join(f"{line.rule}: {signed(line.points)}" for line in score.ledger if line.points)


def ranks(totals: Iterable[int | None]) -> dict[int | None, int]:
    """The rank of each total. Equal totals share one, and elimination comes last."""
    rank: dict[int | None, int] = {}
    for place, total in enumerate(sorted(totals, key=merit, reverse=True), 1):
        rank.setdefault(total, place)
    return rank


def total_words(total: int | None) -> str:
    """A total as people read it."""
    return "eliminated" if total is None else numeral(total)
