"""Playtest a rule set before anybody has to play it."""

import heapq
import random
import statistics
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealing import deal
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.rulesets import clues
from haggis_core.haggle.rulesets.kinds import Attack, Value
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.candidates import Seat, count_parts, parts
from haggis_core.haggle.scoring.results import Score, total_words
from haggis_core.haggle.scoring.table import score
from haggis_core.text import listing

_STARTING_HANDS = 2400
_MOST_TRIED = 30_000
_BEST_SHOWN = 5
_TRADED_UP = 5  # with no hand limit, how far beyond a starting hand the search goes


@dataclass(frozen=True, repr=False)
class Report:
    """What a playtest found. Problems make a set unfit to play; warnings deserve a look.

    >>> from haggis_core.haggle import ORIGINAL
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

    @property
    def ok(self) -> bool:
        """Whether no problem was found."""
        return not self.problems

    def to_frame(self) -> Frame:
        """One row per rule, with the share of starting hands on which it acts."""
        rows = [
            (r.number, r.title, r.kind, self.rates[r.number], r.number not in self.never)
            for r in self.rules.rules
        ]
        return frame(["rule", "title", "kind", "acts_on", "can_act"], rows)

    def __str__(self) -> str:
        verdict = "ready to play" if self.ok else "NOT ready to play"
        search = "of all" if self.exact else f"of {_MOST_TRIED:,} random"
        sections = {
            "Problems": list(self.problems),
            "Warnings": list(self.warnings),
            "Values": list(self._value_lines()),
            "How often each rule acts on a starting hand": list(self._rate_lines()),
            f"Best {search} lone hands of up to {_largest(self.rules)} cards": [
                f"{total_words(total):>5}  {hand.words}" for hand, total in self.best
            ],
            f"Starting scores, {self.players} players who do not trade": list(self._spread()),
        }
        blocks = [
            "\n".join([heading, *map(_indented, lines)])
            for heading, lines in sections.items()
            if lines
        ]
        return "\n\n".join([f"{self.rules.name}: {verdict}", *blocks])

    def _value_lines(self) -> Iterator[str]:
        width = max(map(len, self.values))
        for colour in self.rules.colours:
            found = self.values[colour.name]
            how = "fixed by the clues" if found == colour.value else "NOT fixed by the clues"
            yield f"{colour.name:<{width}} {total_words(colour.value):>4}  {how}"

    def _rate_lines(self) -> Iterator[str]:
        for rule in self.rules.rules:
            share = self.rates[rule.number]
            rate = "never" if rule.number in self.never else f"{share:.1%}"
            late = "" if share or rate == "never" else " (only after trading)"
            if isinstance(rule.effect, Value) and not rule.effect.scores:
                rate, late = "", " (a clue only)"
            yield f"{rule.number:>2} {rate:>6}  {rule.title}{late}"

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
        style = "white-space:pre-wrap;font:14px/1.4 monospace;padding:1em"
        return f'<pre style="{style}">{escape(str(self))}</pre>'


def _indented(line: str) -> str:
    return textwrap.fill(line, 96, initial_indent="  ", subsequent_indent="    ")


def check(rules: RuleSet, players: int = 12, seed: int = 0) -> Report:
    """Test the clues, try every hand, and score some thousands of starting hands.

    Raises `NotationError` unless there are 2 to 200 players. A fault in the rules is reported.
    """
    values, problems = _test_clues(rules)
    starts = _starting_scores(rules, players, seed)
    acted = Counter(line.rule for start in starts for line in start.ledger)
    hands, exact = _hands_to_try(rules, seed)
    totals, possible = _try_hands(rules, hands)
    never = tuple(r.number for r in rules.rules if r.number not in possible | set(acted))
    out = sum(start.eliminated for start in starts) / len(starts)
    if not totals:
        problems.append("Every hand is eliminated.")
    best = heapq.nlargest(_BEST_SHOWN, totals, key=lambda hand: (totals[hand], -sum(hand)))
    return Report(
        rules,
        players,
        problems=tuple(problems),
        warnings=tuple(_warnings(rules, players, never, out)),
        values=values,
        rates={rule.number: acted[rule.number] / len(starts) for rule in rules.rules},
        never=never,
        best=tuple((Hand.of(rules.colours, hand), totals[hand]) for hand in best),
        exact=exact,
        starting=tuple(start.total for start in starts),
    )


def _test_clues(rules: RuleSet) -> tuple[dict[str, int | None], list[str]]:
    """The values that the true clues fix, and what is wrong with the clues."""
    real = [colour.value for colour in rules.colours]
    cards = [
        (r.number, c) for r in rules.rules if isinstance(r.effect, Value) for c in r.effect.clues
    ]
    problems = [
        f"Rule {number} says “{clue.sentence}” That is false, because "
        + listing(f"{c.name} is {c.value}" for i, c in enumerate(rules.colours) if clue.mentions(i))
        + "."
        for number, clue in cards
        if not clue.agrees(real)
    ]
    found = clues.deduce([clue for _, clue in cards if clue.agrees(real)], len(real))
    values = {
        c.name: None if v is None else int(v) for c, v in zip(rules.colours, found, strict=True)
    }
    if loose := [name for name, value in values.items() if value is None]:
        problems.append(
            f"The {'true ' * bool(problems)}clues do not fix the value of {listing(loose, 'or')}. "
            "Players need more clues with “=” in them."
        )
    return values, problems


def _starting_scores(rules: RuleSet, players: int, seed: int) -> list[Score]:
    rng = random.Random(f"playtest/{seed}")
    starts: list[Score] = []
    while len(starts) < _STARTING_HANDS:
        game = rng.randrange(10**9)
        starts += score(deal(players, game, rules), rules, game).values()
    return starts


def _largest(rules: RuleSet) -> int:
    limit = rules.pipeline.limit
    return limit.cards if limit else rules.cards_per_player + _TRADED_UP


def _hands_to_try(rules: RuleSet, seed: int) -> tuple[list[Counts], bool]:
    """Every hand up to the largest size, or a sample if there are too many; and which."""
    most, colours = _largest(rules), range(len(rules.colours))
    supply = (most,) * len(colours)
    if sum(count_parts(supply, most)) <= _MOST_TRIED:
        return list(parts(supply, 0, most)), True
    rng, hands = random.Random(f"hands/{seed}"), []
    for _ in range(_MOST_TRIED):
        # Few colours at a time, as traders collect them; an even mix would miss the extremes.
        favourites = rng.sample(colours, rng.randint(1, len(colours)))
        cards = rng.choices(favourites, k=max(rng.randint(1, most), rng.randint(1, most)))
        hands.append(tuple(cards.count(colour) for colour in colours))
    return hands, False


def _try_hands(rules: RuleSet, hands: list[Counts]) -> tuple[dict[Counts, int], set[int]]:
    """Each surviving hand's lone score, and the rules that some hand can set off."""
    pipeline = rules.pipeline
    seat = Seat(pipeline)
    totals = {hand: total for hand in hands if (total := seat.total(hand)) is not None}
    gates = [*pipeline.before_cut, *pipeline.after_cut]
    possible = {gate.number for gate in gates if any(map(gate.when.holds, hands))}
    possible |= {r.number for r in rules.rules if r.kind in ("value", "limit")}
    rivals = hands if pipeline.all_count else list(totals)
    threats = [isinstance(e, Attack) and any(map(e.when.holds, rivals)) for e in pipeline.steps]
    for hand in totals:
        if len(possible) == len(rules.rules):
            break
        facts = tuple(fact + threat for fact, threat in zip(seat.facts(hand), threats, strict=True))
        possible |= {e.number for e, _, times, _ in pipeline.walk(hand, facts) if times}
    return totals, possible


def _warnings(rules: RuleSet, players: int, never: tuple[int, ...], out: float) -> Iterator[str]:
    for number in never:
        yield (
            f"Rule {number} ({rules.rule(number).title}) never fires on any hand tried, "
            f"of up to {_largest(rules)} cards."
        )
    if out > 0.05:
        yield f"{out:.0%} of players start eliminated. Soften that rule, or use a fair deal."
    if rules.pipeline.over_limit((rules.cards_per_player,)):
        yield "Players start with more cards than the hand limit lets them score."
    if (dealt := deal(players, 0, rules)).unseen:
        yield (
            f"With {players} players, some rules reach nobody. "
            f"Put {dealt.rule_cards_needed} rule cards in each envelope."
        )
