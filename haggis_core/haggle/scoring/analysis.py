"""Look into one hand: what each rule card makes of it, and what would be better."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import TypeAlias

from haggis_core import drawing
from haggis_core.errors import NotationError
from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import Hand, HandLike
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.rulesets.kinds import Attack, Census, Effect, Eliminate, Limit, Tally
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.neighbours import changed
from haggis_core.haggle.rulesets.pipeline import Holding
from haggis_core.haggle.rulesets.rule_card import Rule
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.advice import Adviser
from haggis_core.haggle.scoring.candidates import MAX_SEARCH, Seat
from haggis_core.haggle.scoring.results import Score, total_words
from haggis_core.haggle.scoring.table import score
from haggis_core.text import quoted, signed

YOU = "You"
_CLIMB = 20_000  # hands scored in a search that cannot be exact
Rivals: TypeAlias = "Mapping[str, HandLike] | Iterable[HandLike]"


@dataclass(frozen=True)
class Finding:
    """What one rule card makes of a hand. ``touches`` counts the cards it looks at or changes.

    ``suggestion`` is the hand that ``text`` proposes, if any. It scores more at this table.

    >>> finding = analyse("2b 1o").card(14)
    >>> finding.text, finding.suggestion
    ('One more blue card would quadruple one orange card.', Hand('3b 1o'))
    """

    rule: Rule = field(hash=False)
    applies: bool
    points: int
    text: str
    touches: Mapping[str, int] = field(hash=False)
    suggestion: Hand | None = None


@dataclass(frozen=True)
class Cut:
    """The exact chance of each total (None: eliminated) when cards are removed at random.

    >>> cut = analyse("6y 6b 2w").cut
    >>> cut.low, cut.high, cut.mean
    (62, 72, Fraction(466, 7))
    """

    chances: Mapping[int | None, Fraction]

    @property
    def _scores(self) -> dict[int, Fraction]:
        return {total: chance for total, chance in self.chances.items() if total is not None}

    @property
    def low(self) -> int | None:
        """The worst score, elimination aside."""
        return min(self._scores, default=None)

    @property
    def high(self) -> int | None:
        """The best score."""
        return max(self._scores, default=None)

    @property
    def risk(self) -> Fraction:
        """The chance of being eliminated."""
        return self.chances.get(None, Fraction(0))

    @property
    def mean(self) -> Fraction | None:
        """The expected score, given that the hand is not eliminated."""
        weighted = sum((total * chance for total, chance in self._scores.items()), Fraction(0))
        return weighted / (1 - self.risk) if self._scores else None

    def to_frame(self) -> Frame:
        """One row per possible score, with its chance."""
        rows = sorted((total, float(chance)) for total, chance in self._scores.items())
        return frame(["total", "chance"], rows)


class Analysis:
    """One hand at a table of rivals. The costly parts are worked out when first asked for.

    ``cut``, ``best``, ``one_more`` and ``one_fewer`` raise `Refusal` if the hand is too large.

    >>> seen = analyse("4y 3b 2o 1w", rivals=["5b"])
    >>> seen.total, seen.card(6).points, seen.one_more["red"]
    (102, -10, 62)
    """

    def __init__(self, hand: HandLike, rivals: Rivals, rules: RuleSet, seed: int) -> None:
        self.rules = rules
        self.hand = rules.hand(hand)
        self.result = score({YOU: self.hand, **name_rivals(rivals)}, rules, seed)
        self.score = self.result[YOU]
        self.total = self.score.total
        others = [other for name, other in self.result.items() if name != YOU]
        counting = [o for o in others if rules.pipeline.all_count or not o.eliminated]
        rivals_left = tuple((other.kept.counts, other.hand.dealings) for other in counting)
        self._seat = _seat(rules, rivals_left, self.hand.dealings)
        self.pipeline = self._seat.pipeline
        self._adviser = Adviser(self._seat, rules.colours, self.hand.counts)

    @cached_property
    def cards(self) -> tuple[Finding, ...]:
        """A finding for every rule card, by number, including those switched off."""
        found = {f.rule.number: f for f in (*self._gate_findings(), *self._step_findings())}
        return tuple(found.get(r.number) or self._unscored(r) for r in self.rules.all_rules)

    def card(self, number: int) -> Finding:
        """The finding for one rule card. Raises `RuleSetError` if there is no such card."""
        return self.cards[self.rules.all_rules.index(self.rules.rule(number))]

    def _unscored(self, rule: Rule) -> Finding:
        text = "Switched off."
        if rule.number not in self.rules.off:
            text = f"Not scored: card {self.score.ledger[-1].rule} has eliminated this hand."
        return Finding(rule, applies=False, points=0, text=text, touches={})

    def _gate_findings(self) -> Iterator[Finding]:
        counts = self.hand.counts
        for effect in self.pipeline.effects:
            if not isinstance(effect, Eliminate | Limit):
                return
            tally = Tally(counts, self.pipeline.at)
            times = effect.apply(tally, ())
            yield self._finding(effect, tally, times, 0, Census())
            if isinstance(effect, Limit):
                counts = self.score.kept.counts
            elif times:
                return

    def _step_findings(self) -> Iterator[Finding]:
        if self.score.eliminated:
            return
        pipeline, kept = self.pipeline, self.score.kept.counts
        seen = zip(pipeline.table_steps.values(), self._seat.rivals, strict=True)
        rivals = {step.number: census for step, census in seen if isinstance(step, Effect)}
        for effect, tally, times, points in pipeline.walk(kept, self._seat.facts(kept)):
            yield self._finding(effect, tally, times, points, rivals.get(effect.number, Census()))

    def _finding(
        self, effect: Effect, tally: Tally, times: int, points: int, rivals: Census
    ) -> Finding:
        told = [line.text for line in self.score.ledger if line.rule == effect.number]
        advice = effect.advise(tally, times, rivals)
        tip = self._adviser.tip(effect, advice, times)
        text = " ".join(filter(None, [*told, advice.remark, tip.text])) or self._idle()
        touched = effect.touches(tally, times).items()
        if isinstance(effect, Limit):
            touched = dict(enumerate(self.score.removed.counts)).items()
        held = {self.rules.colours[i].name: min(n, tally.counts[i]) for i, n in touched}
        attacking = isinstance(effect, Attack) and effect.measure(tally.counts, tally) > 0
        rule = self.rules.rule(effect.number)
        touches = {name: count for name, count in held.items() if count}
        suggestion = self._holding(tip.suggestion) if tip.suggestion else None
        applies = bool(times) or attacking
        return Finding(rule, applies, points, text, touches=touches, suggestion=suggestion)

    def _holding(self, counts: Counts) -> Hand:
        return Hand.of(self.rules.colours, counts, self.hand.dealings)

    def _idle(self) -> str:
        if self.score.removed.size:
            return f"It does not apply to what is left after the cut: {self.score.kept.words}."
        return "It does not apply to this hand."

    def _neighbours(self, step: int) -> dict[str, Counts]:
        counts, names = self.hand.counts, self.rules.colours.names
        return {n: changed(counts, i, step) for i, n in enumerate(names) if counts[i] + step >= 0}

    @cached_property
    def one_more(self) -> dict[str, float | None]:
        """The total with one more card of each colour; over the limit, its expectation."""
        return {name: self._expected(counts) for name, counts in self._neighbours(1).items()}

    @cached_property
    def one_fewer(self) -> dict[str, float | None]:
        """The same with one card fewer, for each colour that the hand holds."""
        return {name: self._expected(counts) for name, counts in self._neighbours(-1).items()}

    def _expected(self, counts: Counts) -> float | None:
        if not self.pipeline.over_limit(counts):
            return self._seat.total(counts)
        mean = self._odds(counts).mean
        return None if mean is None else float(mean)

    def _odds(self, counts: Counts) -> Cut:
        ways = self._seat.outcomes(counts)
        draws = ways.total()
        return Cut({total: Fraction(count, draws) for total, count in ways.items()})

    @cached_property
    def cut(self) -> Cut | None:
        """What the hand limit could do to this hand, or None if it is within the limit."""
        counts = self.hand.counts
        return self._odds(counts) if self.pipeline.over_limit(counts) else None

    @cached_property
    def effort(self) -> float:
        """The work of ``cut``, ``one_more`` and ``one_fewer``, in hands scored by usual rules."""
        near = [*self._neighbours(1).values(), *self._neighbours(-1).values()]
        hands = sum(self._seat.cuts(counts) for counts in (self.hand.counts, *near))
        return hands * self.pipeline.weight

    @property
    def best_effort(self) -> float:
        """The work of ``best``, in the same unit."""
        return self._seat.choices(self.hand.counts) * self.pipeline.weight

    @cached_property
    def best(self) -> Score:
        """The score of the best selection of these cards to hand in, found by trying them all.

        If they are too many, a set of format 2 gives the best found, and ``exact`` is False.
        """
        if self.rules.version > 1 and self.best_effort > MAX_SEARCH:
            return self.best_found
        return self._scored(self._seat.best(self.hand.counts))

    @cached_property
    def best_found(self) -> Score:
        """The best selection that a short search finds, however many there are."""
        return replace(self._scored(self._seat.good(self.hand.counts, _CLIMB)), exact=False)

    def _scored(self, counts: Counts) -> Score:
        chosen = self._holding(counts)
        table = {name: chosen if name == YOU else s.hand for name, s in self.result.items()}
        return score(table, self.rules, self.result.seed)[YOU]

    def to_frame(self) -> Frame:
        """One row per rule card."""
        rows = [(f.rule.number, f.rule.title, f.applies, f.points, f.text) for f in self.cards]
        return frame(["rule", "title", "applies", "points", "text"], rows)

    def __repr__(self) -> str:
        return f"<Analysis of {self.hand.words}: {total_words(self.total)}>"

    def _repr_html_(self) -> str:
        rows = [
            (f.rule.number, f.rule.title, signed(f.points) if f.applies else "", f.text)
            for f in self.cards
        ]
        cards = self.hand.draw(f"{self.hand.words}: {total_words(self.total)}")
        return drawing.panel(cards, drawing.table(("Card", "Title", "Points", "Why"), rows))


def name_rivals(rivals: Rivals) -> dict[str, HandLike]:
    """Rivals by name. Those given as a list, or as one hand, are called Rival 1, Rival 2…"""
    if isinstance(rivals, str | Hand):
        rivals = [rivals]
    if not isinstance(rivals, Iterable):
        raise NotationError(f"Give the rivals as a list of hands, not {quoted(rivals)}.")
    if not isinstance(rivals, Mapping):
        return {f"Rival {n}": hand for n, hand in enumerate(islice(rivals, MAX_SCORED), 1)}
    if YOU in rivals:
        raise NotationError(f"A rival cannot be called {quoted(YOU)}: that is the hand's own name.")
    return dict(rivals)


@lru_cache(maxsize=4)
def _seat(rules: RuleSet, rivals: tuple[Holding, ...], dealings: Dealings) -> Seat:
    """Successive hands at one table share a seat, and so everything it has scored."""
    return Seat(rules.pipeline.having(dealings), rivals)


def analyse(
    hand: HandLike, rivals: Rivals = (), rules: RuleSet = ORIGINAL, seed: int = 0
) -> Analysis:
    """Explain a hand card by card. Without rivals it is a table of one and holds every majority.

    Raises `NotationError` for an unreadable hand, or a rival called “You”.

    >>> analyse("4y 3b 1o 2w").total
    124
    """
    return Analysis(hand, rivals, rules, seed)


def best_hand(
    hand: HandLike, rivals: Rivals = (), rules: RuleSet = ORIGINAL, seed: int = 0
) -> Score:
    """The selection of these cards that is certain to score most against these rivals.

    Raises `NotationError` as `analyse` does. If there are too many selections to try, a set of
    format 1 raises `Refusal`, and a later one gives the best found, with ``exact`` False.

    >>> best = best_hand("1r 4y 3b 1o 4w")
    >>> best.hand, best.total
    (Hand('4y 3b 1o 2w'), 124)
    """
    return analyse(hand, rivals, rules, seed).best
