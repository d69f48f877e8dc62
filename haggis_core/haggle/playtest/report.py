"""What a playtest found, as text and as a page with charts."""

import statistics
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.playtest.pages import Bar, Section, page
from haggis_core.haggle.playtest.trading import Trading
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import total_words

MOST_TRIED = 30_000
_TRADED_UP = 5  # with no fixed hand limit, how far beyond a starting hand the search goes


def largest_tried(rules: RuleSet) -> int:
    """The most cards in a hand that the search tries."""
    limit = rules.pipeline.limit
    return (limit.cards.fixed if limit else 0) or rules.cards_per_player + _TRADED_UP


@dataclass(frozen=True, repr=False)
class Report:
    """What a playtest found. Problems make a set unfit to play; warnings deserve a look.

    >>> from haggis_core.haggle import ORIGINAL, check
    >>> report = check(ORIGINAL)
    >>> report.ok, report.best[0]
    (True, (Hand('4y 3b 1o 2w'), 124))
    """

    rules: RuleSet
    players: int
    problems: tuple[str, ...]
    warnings: tuple[str, ...]
    values: Mapping[str, int | None]
    rates: Mapping[int, float]
    never: tuple[int, ...]
    best: tuple[tuple[Hand, int], ...]
    exact: bool
    starting: tuple[int | None, ...]
    tried: int = MOST_TRIED
    trading: Trading | None = None

    @property
    def ok(self) -> bool:
        """Whether no problem was found."""
        return not self.problems

    def to_frame(self) -> Frame:
        """One row per rule, with the share of starting hands on which it acts.

        After a playtest with trading it also has ``decides`` and ``worth_knowing``.
        """
        rows = [
            (r.number, r.title, r.kind, self.rates[r.number], r.number not in self.never)
            for r in self.rules.rules
        ]
        table = frame(["rule", "title", "kind", "acts_on", "can_act"], rows)
        if found := self.trading:
            table["decides"] = [found.decides.get(number, 0.0) for number in table.index]
            table["worth_knowing"] = [found.worth_knowing[number] for number in table.index]
        return table

    @property
    def verdict(self) -> str:
        """The heading. Without trading, only the arithmetic has been checked."""
        return f"{self.rules.name}: {'ready to play' if self.ok else 'NOT ready to play'}" + (
            ", as far as a check without trading can tell" * (self.ok and not self.trading)
        )

    @property
    def sections(self) -> list[Section]:
        """The findings, the most pressing first."""
        search = "of all" if self.exact else f"of {self.tried:,} random"
        best = [f"{total_words(total):>5}: {hand.words}" for hand, total in self.best]
        found = [
            Section("Problems", self.problems, wide=True, alarming=True),
            Section("Warnings", self.warnings, wide=True),
            *(self.trading.sections if self.trading else ()),
            Section("Values", tuple(self._value_lines())),
            Section("How often each rule acts on a starting hand", bars=tuple(self._rate_bars())),
            Section(
                f"Best {search} lone hands of up to {largest_tried(self.rules)} cards", tuple(best)
            ),
            Section(
                f"Starting scores, {self.players} players who do not trade", tuple(self._spread())
            ),
        ]
        return [section for section in found if section.lines or section.bars]

    def __str__(self) -> str:
        blocks = [
            "\n".join([it.title, *map(_indented, (*it.lines, *it.bar_lines))])
            for it in self.sections
        ]
        return "\n\n".join([self.verdict, *blocks])

    def _value_lines(self) -> Iterator[str]:
        width = max(map(len, self.values))
        for colour in self.rules.colours:
            found = self.values[colour.name]
            how = "fixed by the clues" if found == colour.value else "NOT fixed by the clues"
            yield f"{colour.name:<{width}} {total_words(colour.value) + ',':>5} {how}"

    def _rate_bars(self) -> Iterator[Bar]:
        for rule in self.rules.rules:
            share = self.rates[rule.number]
            rate = "never" if rule.number in self.never else f"{share:.1%}"
            late = "" if share or rate == "never" else " (only after trading)"
            if isinstance(rule.effect, Value) and not rule.effect.scores:
                rate, late = "", " (a clue only)"
            yield Bar(f"{rule.number}. {rule.title}{late}", share, rate)

    def _spread(self) -> Iterator[str]:
        totals = sorted(total for total in self.starting if total is not None)
        if totals:
            low, lower, middle, upper, high = (
                total_words(totals[(len(totals) - 1) * quarter // 4]) for quarter in range(5)
            )
            yield f"Median {middle}; half lie from {lower} to {upper}, all from {low} to {high}."
            yield f"Mean {statistics.mean(totals):.1f}, deviation {statistics.pstdev(totals):.1f}."
        out = 1 - len(totals) / len(self.starting)
        yield f"{out:.1%} of {len(self.starting):,} hands start eliminated."

    def __repr__(self) -> str:
        return f"<Report on {self.rules.name!r}: problems {len(self.problems)}>"

    def _repr_html_(self) -> str:
        return page(self.verdict, self.sections)


def _indented(line: str) -> str:
    return textwrap.fill(line, 96, initial_indent="  ", subsequent_indent="    ")
