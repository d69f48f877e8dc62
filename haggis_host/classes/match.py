"""Haggis at one table, as a game for a room: who sits where, the deals, and the moves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from haggis_core import haggis
from haggis_core.errors import IllegalMove
from haggis_core.haggis.scoring import Scores

TARGET = 250
#: Who has a seat. A bot that ``stands in`` gives it back when the person returns.
EMPTY, PERSON, BOT, STAND_IN = "empty", "person", "bot", "stand-in"
_BOT_LEVEL = "club"


class Terms(NamedTuple):
    """So many ``deals``, the same at any table with this seed; or, with 0, a whole game."""

    players: int
    seed: int
    deals: int = 0

    def deal(self, number: int) -> haggis.Game:
        """The lead goes round, since the score would give it to another seat at another table."""
        dealer = (number - 1) % self.players
        return haggis.Game(self.players, TARGET, self.seed * 100 + number, dealer=dealer)


class Sight(NamedTuple):
    """All that one seat may know. ``view`` is None until the cards are dealt."""

    seat: int
    sitters: tuple[str, ...]
    view: haggis.View | None
    number: int  # of the round
    totals: tuple[int, ...]
    scores: Scores | None  # once the round is over
    ready: frozenset[int]
    awaited: list[int]
    bot_is_due: bool
    is_over: bool
    turn: int


@dataclass(frozen=True)
class Match:
    """A table at one moment. ``helped`` has each (round, seat) in which a stand-in moved."""

    terms: Terms
    sitters: tuple[str, ...]
    game: haggis.Game | None = None
    earlier: tuple[haggis.Round, ...] = ()
    points: tuple[tuple[int, ...], ...] = ()  # each seat's, in each finished round
    ready: frozenset[int] = frozenset()
    helped: frozenset[tuple[int, int]] = frozenset()
    turn: int = 0  # counts plays and deals, but not bets, which may come out of turn
    log: tuple[str, ...] = ()

    @property
    def rounds(self) -> tuple[haggis.Round, ...]:
        return (*self.earlier, self.game.round) if self.game else ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(it[seat] for it in self.points) for seat in range(self.terms.players))

    @cached_property
    def scores(self) -> Scores | None:
        """Of the present round, once it is over."""
        return self.game.round.scores() if self.game and self.game.round.is_over else None

    @cached_property
    def is_over(self) -> bool:
        if self.game is None or not self.game.round.is_over:
            return False
        return len(self.rounds) == self.terms.deals if self.terms.deals else self.game.is_over

    @property
    def awaited(self) -> list[int]:
        """The seats that the table waits for. A bot is always ready for the next round."""
        if self.game is None or self.is_over:
            return []
        if not self.game.round.is_over:
            return [self.game.round.to_act]
        return [n for n, who in enumerate(self.sitters) if who == PERSON and n not in self.ready]

    @property
    def bot_is_due(self) -> bool:
        """Whether the next step needs no person."""
        is_on = self.game is not None and not self.is_over
        return is_on and all(self.sitters[seat] != PERSON for seat in self.awaited)

    def play(self, *move: Any) -> "Match":
        """One entry of the log. Raises `Refusal` for a bet or a play against the rules."""
        after = replace(self, log=(*self.log, json.dumps(move)))
        match move:
            case "seat", seat, who:
                return replace(
                    after, sitters=(*self.sitters[:seat], who, *self.sitters[seat + 1 :])
                )
            case "ready", seat:
                return replace(after, ready=self.ready | {seat})
            case "bet", seat, amount:
                return after._by(seat, self._dealt().bet(seat, amount))
            case "play", seat, cards:
                return replace(after._by(seat, self._dealt().play(cards)), turn=self.turn + 1)
        return after._next_deal()

    def move(self, seat: int, cards: str) -> "Match":
        """A person's play, written down so that it has only one reading."""
        return self.play("play", seat, str(self._dealt().round.view(seat).move(cards)))

    def after_bot(self) -> "Match":
        """The step that `bot_is_due` for. A bot is asked for its bet just before its first turn."""
        if not self.awaited:
            return self.play("deal")
        (seat,) = self.awaited
        view, bot = self._dealt().round.view(seat), haggis.bot(_BOT_LEVEL, self.terms.seed)
        is_first = view.can_bet(seat) and all(event.seat != seat for event in view.log)
        amount = bot.bet(view) if is_first and self.sitters[seat] == BOT else 0
        betted = self.play("bet", seat, amount) if amount else self
        return betted.move(seat, str(bot.choose(betted._dealt().round.view(seat))))

    def _dealt(self) -> haggis.Game:
        if self.game is None:
            raise IllegalMove("The cards have not been dealt yet.")
        return self.game

    def _by(self, seat: int, game: haggis.Game) -> "Match":
        helped = {(len(self.earlier), seat)} if self.sitters[seat] == STAND_IN else set()
        ended = [tuple(it.total for it in game.round.scores())] if game.round.is_over else []
        return replace(self, game=game, points=(*self.points, *ended), helped=self.helped | helped)

    def _next_deal(self) -> "Match":
        goes_on = self.game and not self.terms.deals
        game = self._dealt().next_round() if goes_on else self.terms.deal(len(self.rounds))
        sitters = tuple(BOT if who == EMPTY else who for who in self.sitters)
        dealt = replace(self, game=game, earlier=self.rounds, sitters=sitters, ready=frozenset())
        return replace(dealt, turn=self.turn + 1)


class Playing(NamedTuple):
    """The match as a room's game."""

    terms: Terms

    def start(self) -> Match:
        return Match(self.terms, (EMPTY,) * self.terms.players)

    def replay(self, state: Match, moves: Sequence[str]) -> Match:
        return reduce(lambda match, move: match.play(*json.loads(move)), moves, state)

    def moves(self, state: Match, since: int) -> Sequence[str]:
        return state.log[since:]

    def view(self, state: Match, seat: int) -> Sight:
        played = state.game.round if state.game else None
        return Sight(
            seat=seat,
            sitters=state.sitters,
            view=played.view(seat) if played else None,
            number=len(state.rounds),
            totals=state.totals,
            scores=state.scores,
            ready=state.ready,
            awaited=state.awaited,
            bot_is_due=state.bot_is_due,
            is_over=state.is_over,
            turn=state.turn,
        )
