"""A playtest with trading, in short steps, so that a progress bar or a screen can follow it."""

import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from statistics import fmean

from haggis_core.haggle.dealing import deal
from haggis_core.haggle.market import Market, TradingBot, bot_turns
from haggis_core.haggle.playtest import knowing, trading
from haggis_core.haggle.playtest.report import Report
from haggis_core.haggle.playtest.soundness import sound
from haggis_core.haggle.rulesets.rules import RuleSet

ROUNDS = 10  # offers that each bot may make in a game
# Budgets of work, and not of time, so that a seed gives the same report on any machine.
_SEATS, _MOST_DEALS, _TABLES, _ENVELOPES = 150, 30, 4, 10


class Trial:
    """Iterate over it to do the work. ``report`` is then ready."""

    def __init__(self, rules: RuleSet, players: int, seed: int) -> None:
        self._rules, self._players, self._seed = rules, players, seed
        self._rule_cards = min(max(2, deal(players, 0, rules).rule_cards_needed), len(rules.rules))
        # Weighing a trade takes longer with more rules, and with more sorts of card.
        effort = rules.pipeline.weight * max(1, len(rules.colours) / 6)
        self._deals = min(max(round(_SEATS / effort / players / 2), 1), _MOST_DEALS)
        self._envelopes = max(round(_ENVELOPES / effort**2), 2)
        self.report: Report | None = None

    def __len__(self) -> int:
        return 2 * self._deals * (ROUNDS + 1) + _TABLES * self._envelopes + 2

    def __iter__(self) -> Iterator[None]:
        rng = random.Random(f"trading/{self._seed}")
        report = sound(self._rules, self._players, self._seed)
        yield
        games: list[Market] = []
        for _ in range(self._deals):
            start = Market.start(self._players, self._rules, rng.randrange(10**9), self._rule_cards)
            for _ in range(2):
                games.append((yield from _played(start, rng)))
        worth = yield from self._worth_knowing(games, rng)
        found = trading.summary(games, worth, self._seed)
        problems, warnings = (
            (*report.problems, *found.problems),
            (*report.warnings, *found.warnings),
        )
        self.report = replace(report, problems=problems, warnings=warnings, trading=found)
        yield

    def _worth_knowing(
        self, games: list[Market], rng: random.Random
    ) -> Generator[None, None, dict[int, float]]:
        losses: list[dict[int, int]] = []
        for game in (games * _TABLES)[:_TABLES]:
            seat = knowing.LastSeat(game)
            for envelope in deal(self._envelopes, rng.randrange(10**9), self._rules):
                losses.append(seat.losses(envelope.cards.counts))
                yield
        return {number: fmean(each[number] for each in losses) for number in losses[0]}


def _played(market: Market, rng: random.Random) -> Generator[None, None, Market]:
    """Other temperaments, and another order of turns, make each play of a deal its own."""
    bot, seats = TradingBot(rng.randrange(10**9)), range(len(market.players))
    bots = dict.fromkeys(rng.sample(seats, len(seats)), bot)
    for _ in range(ROUNDS):
        market = bot_turns.one_round(market, bots)
        yield
    market = bot_turns.handed_in(market, bots)
    yield
    return market
