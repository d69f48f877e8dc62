"""What whole games between bots show about a rule set."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from statistics import StatisticsError, correlation, fmean, median

from haggis_core.haggle.market import Market
from haggis_core.haggle.market.moves import Propose
from haggis_core.haggle.playtest.knowing import SWAPS
from haggis_core.haggle.playtest.outsized import Outsized, by_rule, outsized
from haggis_core.haggle.playtest.pages import Bar, Section
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Result
from haggis_core.haggle.scoring.table import score
from haggis_core.text import counted, listing

_TABLES = 120
_FEWEST_RESEATED = 6
_UNPAID = ("value", "eliminate", "limit", "shield")
#: Shares at which a report speaks up.
_DECIDES, _SWAYS, _LUCKY, _UNWANTED, _OUT = 0.25, 0.1, 0.7, 0.1, 0.4


@dataclass(frozen=True, repr=False)
class Trading:
    """What the bots' games showed. Shares run from 0 to 1.

    ``decides`` is the share of tables at which a rule alone gave the winner more than anybody got
    from all the other rules. ``luck`` is the share of the result that comes with the envelope.
    ``worth_knowing`` is in points. ``wanted`` is how often a good was asked for, and not offered.
    """

    rules: RuleSet
    games: int
    trades: float
    eliminated: float
    decides: Mapping[int, float]
    luck: float
    luck_error: float
    worth_knowing: Mapping[int, float]
    wanted: Mapping[str, float]
    from_the_start: tuple[float, ...]  # the mean final place of each quarter of the envelopes
    outsized: tuple[Outsized, ...] = ()  # other than the rules that decide

    @property
    def culprits(self) -> list[int]:
        """The rules that weigh too much."""
        large = {it.source for it in self.outsized}
        return [n for n, share in self.decides.items() if share >= _SWAYS or n in large]

    @property
    def problems(self) -> list[str]:
        return [
            f"{self._rule(number)} decides the winner at {share:.0%} of tables: it alone puts "
            "them further ahead than all the other rules together move anybody. Make it smaller."
            for number, share in self.decides.items()
            if share >= _DECIDES
        ] + [it.sentence for it in self.outsized if it.is_problem]

    @property
    def warnings(self) -> Iterator[str]:
        yield from (it.sentence for it in self.outsized if not it.is_problem)
        for number, share in self.decides.items():
            if _SWAYS <= share < _DECIDES:
                yield f"{self._rule(number)} outweighs all the others at {share:.0%} of tables."
        if self.luck - self.luck_error > _LUCKY:
            yield f"{self.luck:.0%} of the result is the deal. Make the values more alike."
        if unwanted := self._unwanted:
            yield f"Hardly anybody wants {unwanted}. A rule could give them a use."
        if self.eliminated > _OUT:
            yield f"{self.eliminated:.0%} of the bots end up eliminated."

    def _rule(self, number: int) -> str:
        return f"Rule {number} ({self.rules.rule(number).title})"

    def _label(self, number: int) -> str:
        return f"{number}. {self.rules.rule(number).title}"

    @property
    def _unwanted(self) -> str:
        return listing(
            (c.many for c in self.rules.colours if self.wanted[c.name] < _UNWANTED), "or"
        )

    @property
    def sections(self) -> list[Section]:
        caveat = (
            f"Bots played {self.games} games, and made {self.trades:.0f} trades each in a game; "
            f"{self.eliminated:.0%} were eliminated. They never bluff, gang up or misread a card, "
            "and they plan only one trade ahead. Try the set on a few people too."
        )
        return [
            Section("Bots are not people", (caveat,), wide=True),
            self._deciding(),
            self._luck(),
            self._knowing(),
            self._wanting(),
        ]

    def _deciding(self) -> Section:
        ranked = sorted(self.decides.items(), key=lambda item: -item[1])
        bars = [Bar(self._label(n), it, f"{it:.0%}", it >= _DECIDES) for n, it in ranked[:5]]
        top = ranked[0][1] if ranked else 0
        answer = "Yes." if top >= _DECIDES else "Now and then." if top >= _SWAYS else "No."
        if self.outsized and top < _DECIDES:
            answer = f"Not by itself. {self.outsized[0].label} is out of proportion, though."
        how = "The share of tables at which a card outweighed all the others together:"
        return Section("Does one rule decide the winner?", (f"{answer} {how}",), tuple(bars))

    @property
    def _luck_in_short(self) -> str:
        if self.luck_error > 0.3:
            return "Too few games fit the time to say."
        return "Most of it." if self.luck > 0.6 else "Some of it." if self.luck > 0.3 else "Little."

    def _luck(self) -> Section:
        names = ("Best quarter of envelopes", "Second quarter", "Third quarter", "Worst quarter")
        bars = [
            Bar(name, it, f"{it:.0%}") for name, it in zip(names, self.from_the_start, strict=True)
        ]
        line = (
            f"{self._luck_in_short} About {self.luck:.0%}, give or take {self.luck_error:.0%}, "
            "to judge by playing each deal twice. That counts all of an envelope, its rule cards "
            "too. The share of rivals beaten, by what the goods alone scored as dealt:"
        )
        return Section("How much of the result is the deal?", (line,), tuple(bars))

    def _knowing(self) -> Section:
        ranked = sorted(self.worth_knowing.items(), key=lambda item: -item[1])
        bars = [Bar(self._label(n), it, f"{it:.1f}") for n, it in ranked]
        line = (
            f"The points lost by a player who knows every other card, sees the rivals' hands and "
            f"may make {SWAPS} swaps. Near 0, a card seldom changes what such a player does."
        )
        scale = max(1, *(abs(bar.size) for bar in bars))
        return Section("What is knowing each card worth?", (line,), tuple(bars), scale)

    def _wanting(self) -> Section:
        ranked = sorted(self.wanted.items(), key=lambda item: -item[1])
        bars = [Bar(name, it, f"{it:.0%}", it < _UNWANTED) for name, it in ranked]
        answer = f"Hardly anybody wants {self._unwanted}." if self._unwanted else "Each has takers."
        line = f"{answer} Of the offers that named it, the share that asked for it:"
        return Section("Which goods does nobody want?", (line,), tuple(bars))

    def __repr__(self) -> str:
        return f"<Trading in {self.rules.name!r}: {counted(self.games, 'game')}>"


def summary(games: Sequence[Market], worth_knowing: Mapping[int, float], seed: int) -> Trading:
    """``games`` come in pairs that began with the same envelopes."""
    results = [game.score() for game in games]
    players = [player for game in games for player in game.players]
    places = [_places(result) for result in results]
    first, second = ([it for each in places[half::2] for it in each] for half in (0, 1))
    luck = _agreement(first, second)
    rules, starts = games[0].rules, [_as_dealt(game) for game in games]
    decides = _deciding(results, random.Random(f"tables/{seed}"))
    deciders = [number for number, share in decides.items() if share >= _DECIDES]
    # Bots steer clear of a trap that they know of, so the hands as dealt count too.
    large = outsized(rules, (each for table in (*results, *starts) for each in table.values()))
    return Trading(
        rules,
        games=len(games),
        trades=fmean(player.trades for player in players),
        eliminated=fmean(each.eliminated for result in results for each in result.values()),
        decides=decides,
        luck=luck,
        luck_error=1.96 * (1 - luck**2) / sqrt(len(first)),
        worth_knowing=worth_knowing,
        wanted=_wanted(games),
        from_the_start=_by_envelope(starts, places),
        outsized=tuple(it for it in large if it.source not in deciders),
    )


def _places(result: Result) -> list[float]:
    """For each seat, the share of its rivals that it beat. A tie counts as half."""
    sharing = Counter(each.rank for each in result.values())
    return [
        1 - (it.rank - 1 + (sharing[it.rank] - 1) / 2) / (len(result) - 1) for it in result.values()
    ]


def _agreement(first: list[float], second: list[float]) -> float:
    """Two plays of a deal share only the envelopes, so this is the share that those explain."""
    try:
        return min(max(correlation(first, second), 0), 1)
    except StatisticsError:  # everybody ties
        return 0.0


def _as_dealt(game: Market) -> Result:
    on_trades = [rule.number for rule in game.rules.rules if rule.effect.dealings]
    dealt = {player.name: player.dealt or "" for player in game.players}
    return score(dealt, game.rules.without(*on_trades))


def _by_envelope(starts: Sequence[Result], places: list[list[float]]) -> tuple[float, ...]:
    pairs: list[tuple[float, float]] = []
    for start, ends in zip(starts, places, strict=True):
        pairs += zip(_places(start), ends, strict=True)
    ends = [end for _, end in sorted(pairs, key=lambda pair: -pair[0])]
    return tuple(fmean(ends[a:b]) for a, b in pairwise(len(ends) * n // 4 for n in range(5)))


def _wanted(games: Sequence[Market]) -> dict[str, float]:
    offers = [m for game in games for m in game.log if isinstance(m, Propose) and not m.counters]
    shares = {}
    for place, name in enumerate(games[0].rules.colours.names):
        asked = sum(offer.want.cards.counts[place] > 0 for offer in offers)
        offered = sum(offer.give.cards.counts[place] > 0 for offer in offers)
        shares[name] = asked / max(asked + offered, 1)
    return shares


def _deciding(results: list[Result], rng: random.Random) -> dict[int, float]:
    """A few games have few winners, so their final hands are also seated at other tables.

    Those are of every size up to the game's own, since bots tie for a prize more than people do.
    """
    rules, size = results[0].rules, len(results[0])
    hands = [each.hand for result in results for each in result.values()]
    sizes = (
        rng.randint(min(size, _FEWEST_RESEATED), min(size, 30))
        for _ in range(_TABLES - len(results))
    )
    drawn = (
        score({str(n): hand for n, hand in enumerate(rng.sample(hands, it))}, rules) for it in sizes
    )
    tables = [*results, *drawn]
    decided = Counter(number for table in tables for number in _deciders(table))
    return {r.number: decided[r.number] / len(tables) for r in rules.rules if r.kind not in _UNPAID}


def _deciders(table: Result) -> Iterator[int]:
    ledgers = [by_rule(table.rules, it) for it in table.ranking if not it.eliminated]
    for rule in table.rules.rules if ledgers[1:] else ():
        number = rule.number
        gift = ledgers[0][number] - median(it[number] for it in ledgers[1:])
        rest = (sum(abs(p) for other, p in it.items() if other != number) for it in ledgers)
        if gift > 0 and gift > max(rest):
            yield number
