"""Who meets whom in which order, and the playing of one round."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from haggis_core.errors import Refusal
from haggis_core.haggis import bits
from haggis_core.haggis.bots import bot
from haggis_core.haggis.bots.arena import check_deals, numbered_deal
from haggis_core.haggis.bots.league.blame import Fault
from haggis_core.haggis.bots.league.entrants import Entrant
from haggis_core.haggis.cards import Hand, Move
from haggis_core.haggis.notation import as_given
from haggis_core.haggis.public import BETS
from haggis_core.haggis.round import Round
from haggis_core.haggis.scoring import PER_CARD
from haggis_core.text import counted, tidy

STAND_IN = bot("greedy")
#: The worst that a round can go: no card played, every card point lost, and both big bets.
FORFEIT_MARGIN = -(
    PER_CARD * bits.HAND_SIZE + Hand.deck(2).points + 2 * bits.points(bits.WILDS) + 2 * max(BETS)
)
MAX_ROUNDS = 2_000_000  # all are kept in memory


class Fixture(NamedTuple):
    """Two bots, of which the first leads, and a deal, counted from 1."""

    first: str
    second: str
    deal: int


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A round that a bot did not finish. ``str(forfeit)`` says why, where and in what position."""

    name: str
    round: Fixture
    step: int  # entries in the round's log before it
    reason: str
    where: str  # the file and the line, if they are known
    position: str  # empty if the bot was never shown one

    def __str__(self) -> str:
        first, second, deal = self.round
        cause = f"{self.where}: {self.reason}" if self.where else self.reason
        if not self.position:
            return cause
        opponent = second if first == self.name else first
        stop = "" if cause.endswith((".", "?", "!")) else "."
        return f"{cause}{stop} In deal {deal} against {opponent}, {self.position}."


class Played(NamedTuple):
    """A finished round, in little memory."""

    fixture: Fixture
    bets: tuple[int, ...]
    moves: tuple[int, ...]
    margin: int  # of seat 0, as the cards fell
    first_out: int
    forfeits: tuple[Forfeit, ...]


@dataclass(frozen=True)
class Schedule:
    """The terms of a league. Raises `Refusal` for terms that make none."""

    names: tuple[str, ...]
    deals: int
    seed: int

    def __post_init__(self) -> None:
        count = len(self.names)
        if count < 2:
            raise Refusal(f"A league needs at least two bots, and this has {count}.")
        for name in self.names:
            if not isinstance(name, str) or not tidy(name):
                raise Refusal(f"A bot's name is some text, not {as_given(name)}.")
        check_deals(self.deals, "league")
        if type(self.seed) is not int or abs(self.seed) >= 10**30:
            raise Refusal(f"A seed is a whole number up to 30 digits, not {as_given(self.seed)}.")
        if (rounds := count * (count - 1) * self.deals) > MAX_ROUNDS:
            raise Refusal(f"That is {rounds:,} rounds; a league has at most {MAX_ROUNDS:,}.")

    def fixtures(self) -> list[Fixture]:
        """Each pair once on each deal. One deal at a time keeps the bots' caches warm."""
        pairs = list(_round_robin(sorted(self.names)))
        return [Fixture(*pair, deal) for deal in range(1, self.deals + 1) for pair in pairs]

    def play(self, fixture: Fixture, entrants: Mapping[str, Entrant]) -> list[Played]:
        """A fixture and its mirror image."""
        first, second, deal = fixture
        cards, both = self._dealt(deal), (fixture, Fixture(second, first, deal))
        return [self._play_round(each, cards, entrants) for each in both]

    def replay(self, played: Played) -> Round:
        position = self._dealt(played.fixture.deal)
        for turn, raw in enumerate(played.moves):
            if turn < len(played.bets):
                position = position.bet(turn, played.bets[turn])
            position = position.play(Move(raw))
        return position

    def _dealt(self, deal: int) -> Round:
        return numbered_deal(2, self.seed, deal - 1)

    def _play_round(
        self, fixture: Fixture, position: Round, entrants: Mapping[str, Entrant]
    ) -> Played:
        # A digest, so that a bot's seed says nothing about the cards.
        chance = int.from_bytes(sha256(ascii((self.seed, *fixture)).encode()).digest()[:8])
        names, asked = fixture[:2], set()
        forfeits: dict[int, Forfeit] = {}
        while not position.is_over:
            seat = position.to_act
            if seat in forfeits:
                position = position.play(STAND_IN.choose(position.view(seat)))
                continue
            betting, step = seat not in asked, len(position.log)
            asked.add(seat)
            try:
                seed = chance + 2 * step + betting
                position = entrants[names[seat]].act(position, betting, seed)
            except Fault as fault:
                seen = _in_words(position, betting) if fault.in_play else ""
                forfeit = Forfeit(names[seat], fixture, step, fault.reason, fault.where, seen)
                forfeits[seat] = forfeit
        moves = tuple(event.move.raw for event in position.log if event.move)
        first, second = (score.total for score in position.scores())
        lost = tuple(forfeits.values())
        return Played(fixture, position.bets, moves, first - second, position.out[0], lost)


def _round_robin(names: list[str]) -> Iterator[tuple[str, str]]:
    """Every pair, by the circle method: neighbours in this order can mostly play at once."""
    circle = names + [""] * (len(names) % 2)
    for _ in circle[1:]:
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield from (pair for pair in facing if all(pair))
        circle.insert(1, circle.pop())


def _in_words(position: Round, betting: bool) -> str:
    seat, table = position.to_act, position.table
    task = "to bet" if betting else f"to beat {table.cards} ({table.name})" if table else "to lead"
    other = counted(position.counts[1 - seat], "card")
    return f"it held {position.hands[seat]} against {other}, and was {task}"
