"""What a solo game is dealt from, and how a link says it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from haggis_core import haggle
from haggis_core.haggle import RuleSet
from haggis_core.haggle.rulesets import links
from haggis_core.haggle.rulesets.library import built_in_name
from haggis_core.text import whole_number
from widgets.trade.saved import Solo, check_setup

GIVEN, FRESH = "given", "fresh"


@dataclass(frozen=True)
class Setup:
    """``rules`` is a set's name, ``FRESH`` for the seed's remix, or ``GIVEN`` for ``given``."""

    bots: int
    minutes: int
    rules: str
    seed: int | None
    given: RuleSet
    carried: bool = False  # ``given`` came in a link, and the address must keep it

    def linked(self, params: Mapping[str, str]) -> "Setup":
        """This setup with whatever an address says instead. Raises `Refusal`."""
        keys = params.keys() & {"bots", "minutes", "seed"}
        numbers = {key: whole_number(params[key], key) for key in keys}
        name = GIVEN if "set" in params else params.get("rules") or self.rules
        setup = Setup(
            numbers.get("bots", self.bots),
            numbers.get("minutes", self.minutes),
            name if name in (FRESH, GIVEN) else built_in_name(haggle.rule_set(name)),
            numbers.get("seed", self.seed),
            links.unpacked(params["set"]) if "set" in params else self.given,
            carried="set" in params,
        )
        check_setup(setup.bots, setup.minutes)
        return setup

    def address(self) -> dict[str, str]:
        """The parameters that ``linked`` reads."""
        params = {
            "bots": self.bots,
            "minutes": self.minutes,
            "rules": self.rules,
            "seed": self.seed,
            "set": links.packed(self.given) if self.carried and self.rules == GIVEN else None,
        }
        return {key: str(value) for key, value in params.items() if value is not None}

    def like(self, solo: Solo) -> "Setup":
        """The setup for another deal at the same table as this game."""
        market = solo.market
        name = GIVEN if self.rules == GIVEN else links.short_name(market.rules) or GIVEN
        name = FRESH if name == _remix(market.seed) else name
        bots = len(market.players) - 1
        given = market.rules if name == GIVEN else self.given
        return Setup(bots, solo.minutes, name, None, given, carried=given != self.given)

    def describes(self, solo: Solo) -> bool:
        """Whether that game could have been dealt from this setup."""
        market = solo.market
        table = len(market.players) - 1, solo.minutes, market.rules
        same_table = table == (self.bots, self.minutes, self.rule_set(market.seed))
        return same_table and self.seed in (None, market.seed)

    def rule_set(self, seed: int) -> RuleSet:
        if self.rules == GIVEN:
            return self.given
        return haggle.rule_set(_remix(seed) if self.rules == FRESH else self.rules)

    def dealt(self) -> Solo:
        seed = random.SystemRandom().randrange(10**6) if self.seed is None else self.seed
        return Solo.start(self.bots, self.rule_set(seed), seed, self.minutes)

    @property
    def choices(self) -> dict[str, str]:
        """The menu of rule sets: each one's name and label."""
        usual = {name: haggle.rule_set(name).name for name in haggle.SHIPPED}
        usual |= {"easy": f"{usual['easy']} (easy)", FRESH: "Surprise me"}
        return usual if self.rules in usual else {self.rules: self.rule_set(0).name} | usual


def _remix(seed: int) -> str:
    return f"remix-{abs(seed) % 10**18}"
