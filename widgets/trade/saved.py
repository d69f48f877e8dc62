"""A solo game as the browser keeps it, described in docs/formats/market-log.md."""

import json
from dataclasses import dataclass, replace

from haggis_core.errors import NotationError, Refusal
from haggis_core.haggle import RuleSet, deal
from haggis_core.haggle.market import Market, bot_turns, log
from haggis_core.haggle.market.limits import MAX_LOG_BYTES
from haggis_core.stored import JsonFormat

FORMAT = JsonFormat("saved game of Haggle", None, version=2, max_bytes=2 * MAX_LOG_BYTES)
BEAT_SECONDS = 2
BOT_COUNTS = range(4, 15)
MINUTES = range(1, 61)
YOU = 0
_MOST_VALUES = 100


@dataclass(frozen=True)
class Solo:
    """A market with the person in seat 0, and a clock that moves in beats."""

    market: Market
    minutes: int
    beat: int = 0
    paused: bool = False
    midbeat: bool = False  # a pause has interrupted this beat

    @classmethod
    def start(cls, bots: int, rules: RuleSet, seed: int, minutes: int) -> "Solo":
        """A fair deal, with enough rule cards in each envelope that every rule is in play."""
        check_setup(bots, minutes)
        needed = deal(bots + 1, seed=seed, rules=rules, rule_cards=1).rule_cards_needed
        market = bot_turns.add_bots(Market.empty(rules, seed).join("You"), bots)
        return cls(market.deal(min(max(2, needed), len(rules.rules)), fair=True), minutes)

    @classmethod
    def read(cls, text: str) -> "Solo":
        """The game that ``write`` saved."""
        match {"paused": False} | log.read_json(FORMAT, text, _MOST_VALUES):
            case {
                "minutes": int(minutes),
                "beat": int(beat),
                "paused": bool(paused),
                "log": str(moves),
            }:
                market = Market.from_json(moves)
                if market.players and market.players[YOU].playing and beat >= 0:
                    check_setup(len(market.players) - 1, minutes)
                    return cls(market, minutes, beat, paused, midbeat=paused)
        raise NotationError("This is not a saved game of Haggle.")

    def write(self) -> str:
        """The whole game as text."""
        clock = {"minutes": self.minutes, "beat": self.beat, "paused": self.paused}
        return json.dumps({"version": FORMAT.version, **clock, "log": self.market.to_json()})

    @property
    def seconds_left(self) -> int:
        """The time on the clock."""
        next_beat = self.minutes * 60 - (self.beat + 1) * BEAT_SECONDS
        return max(0, next_beat + self.seconds_to_beat)

    @property
    def seconds_to_beat(self) -> int:
        """A pause skips to the beat's last second, which the page may have shown already."""
        return 1 if self.midbeat else BEAT_SECONDS

    def with_pause(self, paused: bool) -> "Solo":
        """The same game, stopped or running."""
        return replace(self, paused=paused, midbeat=self.midbeat or paused)

    def ticked(self) -> "Solo":
        """One beat later: the bots have answered what was waiting, and one has had a turn."""
        market = bot_turns.bot_proposes(bot_turns.bots_answer(self.market), self.beat)
        return replace(self, market=market, beat=self.beat + 1, midbeat=False)

    def finished(self) -> "Solo":
        """The bots hand in, and the envelopes are collected."""
        return replace(self, market=bot_turns.bots_hand_in(self.market).close())


def check_setup(bots: int, minutes: int) -> None:
    """Refuse a table or a clock that the screen does not offer."""
    if not isinstance(bots, int) or bots not in BOT_COUNTS:
        raise Refusal(f"Play against {BOT_COUNTS[0]} to {BOT_COUNTS[-1]} bots.")
    if not isinstance(minutes, int) or minutes not in MINUTES:
        raise Refusal(f"A game lasts {MINUTES[0]} to {MINUTES[-1]} whole minutes.")
