"""The playtest without trading: the clues, every hand alone, and tables as they are dealt."""

import heapq
import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from haggis_core.haggle.colours import Counts
from haggis_core.haggle.dealing import deal
from haggis_core.haggle.dealings import Dealings
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.playtest.outsized import by_rule
from haggis_core.haggle.playtest.report import MOST_TRIED, Report, largest_tried
from haggis_core.haggle.rulesets import clues
from haggis_core.haggle.rulesets.kinds import Attack, Effect, Value
from haggis_core.haggle.rulesets.pipeline import Holding
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.candidates import Seat, count_parts, parts
from haggis_core.haggle.scoring.results import Score
from haggis_core.haggle.scoring.table import score
from haggis_core.text import listing

_STARTING_HANDS = 2400
_BEST_SHOWN = 5
#: Where rules count them, the trades and partners tried. The best hands have the first.
_DEALINGS = ((8, 6), (0, 0), (1, 1), (3, 2), (5, 5), (6, 1), (12, 10), (20, 7), (40, 25))


def sound(rules: RuleSet, players: int, seed: int) -> Report:
    """Test the clues, try every hand, and score some thousands of starting hands."""
    values, problems = examine_clues(rules)
    starts = _starting_scores(rules, players, seed)
    acted = Counter(line.rule for start in starts for line in start.ledger)
    hands, exact = _hands_to_try(rules, seed)
    dealings = _dealings(rules)
    totals, usual = _lone_scores(rules, hands, dealings)
    table = [(start.kept.counts, each) for start, each in zip(starts[1:players], cycle(dealings))]
    idle = {rule.number for rule in rules.rules} - set(acted)
    never = tuple(sorted(_never_acting(rules, idle, hands, table)))
    if not totals:
        problems.append("Every hand is eliminated.")
    best = heapq.nlargest(_BEST_SHOWN, totals, key=lambda hand: (totals[hand], -sum(hand)))
    return Report(
        rules,
        players,
        problems=tuple(problems),
        warnings=(
            *_warnings(rules, players, never, starts),
            *_endless(rules, starts),
            *_beyond_the_deck(rules, players, idle.difference(never), hands, table),
        ),
        values=values,
        rates={rule.number: acted[rule.number] / len(starts) for rule in rules.rules},
        never=never,
        best=tuple((Hand.of(rules.colours, hand, usual), totals[hand]) for hand in best),
        exact=exact,
        starting=tuple(start.total for start in starts),
        tried=len(hands),
    )


def examine_clues(rules: RuleSet) -> tuple[dict[str, int | None], list[str]]:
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
    # Nobody has traded yet, so being out for that says nothing about the envelopes.
    rules = rules.without(
        *(r.number for r in rules.rules if r.kind == "eliminate" and r.effect.dealings)
    )
    starts: list[Score] = []
    while len(starts) < _STARTING_HANDS:
        game = rng.randrange(10**9)
        starts += score(deal(players, game, rules), rules, game).values()
    return starts


def _hands_to_try(rules: RuleSet, seed: int) -> tuple[list[Counts], bool]:
    """Every hand up to the largest size, or a sample if there are too many; and which."""
    most, colours = largest_tried(rules), range(len(rules.colours))
    supply = (most,) * len(colours)
    if sum(count_parts(supply, most)) <= MOST_TRIED:
        return list(parts(supply, 0, most)), True
    rng, hands = random.Random(f"hands/{seed}"), []
    for _ in range(int(MOST_TRIED / max(1, rules.pipeline.weight, len(colours) / 8))):
        # Few colours at a time, as traders collect them; an even mix would miss the extremes.
        favourites = rng.sample(colours, rng.randint(1, len(colours)))
        cards = rng.choices(favourites, k=max(rng.randint(1, most), rng.randint(1, most)))
        hands.append(tuple(cards.count(colour) for colour in colours))
    return hands, False


def _dealings(rules: RuleSet) -> list[Dealings]:
    hands = (
        rules.hand().stating(trades=trades, partners=partners) for trades, partners in _DEALINGS
    )
    return [hand.dealings for hand in hands] if rules.dealings else [()]


def _lone_scores(
    rules: RuleSet, hands: list[Counts], dealings: list[Dealings]
) -> tuple[dict[Counts, int], Dealings]:
    """Each surviving hand's score, with the first of the dealings that lets any survive."""
    for each in dealings:
        seat = Seat(rules.pipeline.having(each))
        within = (hand for hand in hands if not seat.pipeline.over_limit(hand))
        if totals := {hand: total for hand in within if (total := seat.total(hand)) is not None}:
            return totals, each
    return {}, ()


def _never_acting(
    rules: RuleSet, idle: set[int], hands: list[Counts], table: list[Holding]
) -> set[int]:
    """Those of the ``idle`` rules that no hand sets off, alone or at a table with attackers."""
    pipeline = rules.pipeline
    idle = idle - {rule.number for rule in rules.rules if rule.kind in ("value", "limit")}
    players = list(zip(hands, cycle(_dealings(rules))))
    alive = [it for it in players if not pipeline.having(it[1]).eliminator(it[0], it[0])]
    for gate in (*pipeline.before_cut, *pipeline.after_cut):
        if any(gate.stops(hand, pipeline.having(dealings).at) for hand, dealings in players):
            idle.discard(gate.number)
    attackers = _attackers(rules, players if pipeline.all_count else alive)
    for rivals in ([], table + attackers):
        seats = {each: Seat(pipeline.having(each), rivals) for each in _dealings(rules)}
        wanted = {n for n in idle if rules.rule(n).kind != "eliminate"}
        wanted = {n for n in wanted if _needs_rivals(rules.rule(n).effect) == bool(rivals)}
        for hand, dealings in alive:
            if idle.isdisjoint(wanted):
                break
            walk = seats[dealings].pipeline.walk(hand, seats[dealings].facts(hand))
            idle -= {effect.number for effect, _, times, _ in walk if times}
    return idle


def _needs_rivals(effect: Effect) -> bool:
    return effect.is_social and effect.kind != "majority"


def _attackers(rules: RuleSet, players: list[Holding]) -> list[Holding]:
    """For each kind of attack, a player who makes it, if any can."""
    pipeline, found = rules.pipeline, []
    for attack in (effect for effect in pipeline.effects if isinstance(effect, Attack)):
        making = (it for it in players if attack.measure(it[0], pipeline.having(it[1]).at))
        found += list(islice(making, 1))
    return found


def _warnings(
    rules: RuleSet, players: int, never: tuple[int, ...], starts: list[Score]
) -> Iterator[str]:
    for number in never:
        yield (
            f"Rule {number} ({rules.rule(number).title}) never fires on any hand tried, "
            f"of up to {largest_tried(rules)} cards."
        )
    if (out := sum(start.eliminated for start in starts) / len(starts)) > 0.05:
        yield f"{out:.0%} of players start eliminated. Soften that rule, or use a fair deal."
    if all(rules.pipeline.over_limit(start.hand.counts) for start in starts):
        yield "Players start with more cards than the hand limit lets them score."
    if (dealt := deal(players, 0, rules)).unseen:
        yield (
            f"With {players} players, some rules reach nobody. "
            f"Put {dealt.rule_cards_needed} rule cards in each envelope."
        )


def _endless(rules: RuleSet, starts: list[Score]) -> Iterator[str]:
    """Rules that still pay for one more trade after hundreds."""
    counting = {rule.number for rule in rules.rules if "trades" in rule.effect.dealings}
    paying = set()
    for start in starts[:100] if counting else ():
        hands = (start.hand.stating(trades=trades, partners=1) for trades in (300, 600))
        few, many = (by_rule(rules, score({"A": hand}, rules)["A"]) for hand in hands)
        paying |= {number for number in counting if many[number] > max(few[number], 0)}
    for number in sorted(paying):
        yield (
            f"Rule {number} ({rules.rule(number).title}) pays for trades without end, so two "
            "players can pass one card back and forth. Count “min(trades, 10)” instead."
        )


def _beyond_the_deck(
    rules: RuleSet, players: int, idle: set[int], hands: list[Counts], table: list[Holding]
) -> Iterator[str]:
    """Rules that act on some hand, but on none that so few players' cards could make."""
    deck = list(deal(players, 0, rules).deck.values())
    if min(deck) >= largest_tried(rules):
        return
    possible = list(dict.fromkeys(tuple(map(min, hand, deck)) for hand in hands))
    supply = listing(sorted(set(deck)), "or")
    for number in sorted(_never_acting(rules, idle, possible, table)):
        yield (
            f"With {players} players, rule {number} ({rules.rule(number).title}) never fires on "
            f"any hand tried: the whole deck has only {supply} of each {rules.colours.sort}."
        )
