"""The market: an immutable game of Haggle, made of a log of moves."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from haggis_core import drawing
from haggis_core.errors import IllegalMove, NotationError
from haggis_core.haggle.frames import Frame, frame
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.market import log, moves, seating, trading
from haggis_core.haggle.market.bundle import Bundle, BundleLike
from haggis_core.haggle.market.ending import Ending, ending_of
from haggis_core.haggle.market.limits import MAX_MOVES
from haggis_core.haggle.market.moves import Move
from haggis_core.haggle.market.state import Offer, Player, State
from haggis_core.haggle.market.view import SeatView, view_of
from haggis_core.haggle.rulesets.library import ORIGINAL
from haggis_core.haggle.rulesets.rules import RuleSet
from haggis_core.haggle.scoring.results import Result
from haggis_core.haggle.scoring.table import score
from haggis_core.names import clean_name
from haggis_core.text import counted, shortened

Who = int | str

_APPLY: dict[type, Callable[[State, Any], State]] = {
    moves.Join: seating.join,
    moves.Rename: seating.rename,
    moves.Remove: seating.remove,
    moves.Deal: seating.deal,
    moves.HandIn: seating.hand_in,
    moves.Close: seating.close,
    moves.Propose: trading.propose,
    moves.Accept: trading.accept,
    moves.Decline: trading.decline,
    moves.Withdraw: trading.withdraw,
}


@dataclass(frozen=True, slots=True, repr=False)
class Market:
    """A game of Haggle. It never changes: each move returns a new market.

    A player is given by name or by seat, counted from 0. Offers are numbered from 1.
    Every method raises `IllegalMove` for an unknown player, and every move once the game is over.
    Unreadable cards, bundles and names raise `NotationError`.

    >>> market = Market.from_hands({"North": "4y 3b, rule 1", "South": "2w 1o, rule 14"})
    >>> market = market.offer("North", "South", give="1 yellow", want="1 orange, peek 14")
    >>> market = market.accept("South", 1)
    >>> market.view("North").cards.words, market.view("North").notepad.seen
    ('3 yellow, 3 blue, 1 orange', (1, 14))
    """

    _state: State
    seed: int = 0
    log: tuple[Move, ...] = ()

    @classmethod
    def empty(cls, rules: RuleSet = ORIGINAL, seed: int = 0) -> "Market":
        """A room that nobody has joined yet."""
        return cls(State(rules), operator.index(seed))

    @classmethod
    def start(
        cls,
        players: int | Sequence[str] = 8,
        rules: RuleSet = ORIGINAL,
        seed: int = 0,
        rule_cards: int = 2,
        fair: bool = False,
    ) -> "Market":
        """Seat a number of players, or named ones, and deal. Raises as `join` and `deal` do."""
        if isinstance(players, str):
            raise NotationError("Give the players as a number or as a list of names.")
        if isinstance(players, int):
            if not 2 <= players <= MAX_PLAYERS:
                raise IllegalMove(f"A market is for 2 to {MAX_PLAYERS} players.")
            players = [f"Player {number + 1}" for number in range(players)]
        market = cls.empty(rules, seed).replay(moves.Join(clean_name(name)) for name in players)
        return market.deal(rule_cards, fair)

    @classmethod
    def from_hands(
        cls, hands: Mapping[str, BundleLike], rules: RuleSet = ORIGINAL, seed: int = 0
    ) -> "Market":
        """Start from envelopes such as ``"4y 3b, rule 1"``. A peek raises `NotationError`."""
        market = cls.empty(rules, seed)
        for seat, (name, source) in enumerate(hands.items()):
            envelope = Bundle.read(source, rules)
            if envelope.peeks:
                raise NotationError(
                    f"{shortened(name, 60)}'s envelope can hold cards and rules, but no peek."
                )
            market = market.join(name).play(moves.Deal(seat, envelope.cards, envelope.rules))
        return market

    @classmethod
    def from_json(cls, source: str | bytes) -> "Market":
        """Replay a saved log, checking every move. Raises `NotationError`, naming the fault."""
        rules, seed, records = log.read(source)
        state, played = State(rules), []
        for number, record in enumerate(records):
            try:
                move = log.read_move(record, rules)
                state = _apply(state, move, number)
            except (IllegalMove, NotationError) as error:
                raise NotationError(f"Move {number + 1} of the log: {error}") from None
            played.append(move)
        return cls(state, seed, tuple(played))

    def to_json(self) -> str:
        """The whole game, secrets included."""
        return log.write(self.rules, self.seed, self.log)

    @property
    def rules(self) -> RuleSet:
        """The rule set in play."""
        return self._state.rules

    @property
    def players(self) -> tuple[Player, ...]:
        """Every seat, those that were removed too."""
        return self._state.players

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The open offers, oldest first."""
        return self._state.offers

    @property
    def trades(self) -> tuple[Offer, ...]:
        """The accepted offers, oldest first."""
        return self._state.trades

    @property
    def is_dealt(self) -> bool:
        """Whether anybody has been given an envelope."""
        return any(player.dealt is not None for player in self.players)

    @property
    def is_over(self) -> bool:
        """Whether the envelopes have been collected."""
        return self._state.closed

    def seat(self, who: Who) -> int:
        """The seat of a player who is still in the game. Raises `IllegalMove` for any other."""
        if not isinstance(who, str):
            return self._state.player(operator.index(who)).seat
        if player := self._state.called(who):
            return player.seat
        raise IllegalMove(f"Nobody here is called {shortened(who, 60)}.")

    def view(self, who: Who) -> SeatView:
        """What one player knows."""
        return view_of(self._state, self.seat(who))

    def play(self, move: Move) -> "Market":
        """Make a bot's move, or one from a log. Raises `IllegalMove` if the rules refuse it."""
        return self.replay([move])

    def replay(self, played: Iterable[Move]) -> "Market":
        """Make several moves. Raises `IllegalMove` if the rules refuse any."""
        state, added = self._state, []
        for move in played:
            added.append(move)
            state = _apply(state, move, len(self.log) + len(added) - 1)
        return replace(self, _state=state, log=(*self.log, *added))

    def after(self, count: int) -> "Market":
        """The market as it was after its first ``count`` moves."""
        return Market.empty(self.rules, self.seed).replay(self.log[:count])

    def join(self, name: str, bot: bool = False) -> "Market":
        """Seat a player, still undealt. Raises `IllegalMove` if full or the name is taken."""
        return self.play(moves.Join(clean_name(name), bool(bot)))

    def rename(self, who: Who, name: str) -> "Market":
        """Change a player's name. Raises `IllegalMove` if it is taken."""
        return self.play(moves.Rename(self.seat(who), clean_name(name)))

    def remove(self, who: Who) -> "Market":
        """Take a player and their cards out of the game."""
        return self.play(moves.Remove(self.seat(who)))

    def deal(self, rule_cards: int = 2, fair: bool = False) -> "Market":
        """Give everybody an envelope. Raises `IllegalMove` if dealt, or with under two players."""
        if self.is_dealt:
            raise IllegalMove("The envelopes have already been dealt.", "haggle.envelopes")
        return self.replay(seating.first_envelopes(self._state, self.seed, rule_cards, fair))

    def admit(self, who: Who) -> "Market":
        """Give a latecomer an envelope like the others'. Raises `IllegalMove` before the deal."""
        first = next((move for move in self.log if isinstance(move, moves.Deal)), None)
        if first is None:
            raise IllegalMove("Deal first: only a latecomer needs to be admitted.")
        seat, count = self.seat(who), len(first.rules)
        return self.play(seating.late_envelope(self._state, self.seed, seat, count))

    def offer(
        self, who: Who, to: Who, give: BundleLike = "", want: BundleLike = "", note: str = ""
    ) -> "Market":
        """Make an offer; one side may be empty. Raises `IllegalMove` if ``who`` lacks ``give``."""
        sides = Bundle.read(give, self.rules), Bundle.read(want, self.rules)
        return self.play(moves.Propose(self.seat(who), self.seat(to), *sides, str(note)))

    def counter(
        self, who: Who, offer: int, give: BundleLike = "", want: BundleLike = "", note: str = ""
    ) -> "Market":
        """Answer an offer with another, in which ``who`` gives ``give``. Raises as `offer` does."""
        seat = self.seat(who)
        first = trading.received(self._state, seat, offer)
        sides = Bundle.read(give, self.rules), Bundle.read(want, self.rules)
        return self.play(moves.Propose(seat, first.sender, *sides, str(note), counters=first.id))

    def accept(self, who: Who, offer: int, note: str = "") -> "Market":
        """Take an offer. Raises `IllegalMove`, and moves nothing, if either side cannot pay."""
        return self.play(moves.Accept(self.seat(who), operator.index(offer), str(note)))

    def decline(self, who: Who, offer: int, note: str = "") -> "Market":
        """Turn an offer down. Raises `IllegalMove` unless it is open and was made to ``who``."""
        return self.play(moves.Decline(self.seat(who), operator.index(offer), str(note)))

    def withdraw(self, who: Who, offer: int) -> "Market":
        """Take an offer back. Raises `IllegalMove` unless it is open and ``who`` made it."""
        return self.play(moves.Withdraw(self.seat(who), operator.index(offer)))

    def hand_in(self, who: Who, cards: "HandLike | None" = None) -> "Market":
        """Choose the cards to score, by default all. Raises `IllegalMove` for cards not held."""
        player = self.players[self.seat(who)]
        chosen = player.cards if cards is None else self.rules.hand(cards)
        return self.play(moves.HandIn(player.seat, chosen))

    def close(self) -> "Market":
        """Collect the envelopes and end the game. Raises `IllegalMove` if nobody has one."""
        return self.play(moves.Close())

    def score(self) -> Result:
        """Score what everybody is handing in, by all the rules."""
        hands = {player.name: player.entry for player in self.players if player.playing}
        return score(hands, rules=self.rules, seed=self.seed)

    def ending(self, who: Who) -> Ending:
        """One player's estimate beside their true score. Raises `IllegalMove` until closed."""
        if not self.is_over:
            raise IllegalMove("The true score is a secret until the market is closed.")
        player = self._state.trader(self.seat(who))
        return ending_of(self.score(), player.name, self.view(who).notepad)

    def to_frame(self) -> Frame:
        """One row per player: the cards held, the rules held and seen, and the trades made."""
        rows = [
            (p.name, *p.cards.counts, p.holds, tuple(sorted(p.seen)), p.trades)
            for p in self._state.present
        ]
        columns = ["player", *self.rules.colours.names, "rules held", "rules seen", "trades"]
        return frame(columns, rows)

    def __repr__(self) -> str:
        players = counted(len(self._state.present), "player")
        stage = "closed" if self.is_over else counted(len(self.offers), "open offer")
        return f"<Market: {players}, {counted(len(self.trades), 'trade')}, {stage}>"

    def _repr_html_(self) -> str:
        rows = [
            (p.name, p.cards.words, _numbers(p.holds), _numbers(sorted(p.seen)), p.trades)
            for p in self._state.present
        ]
        headers = ("Player", "Cards", "Rule cards held", "Rules seen", "Trades")
        return drawing.panel(drawing.table(headers, rows))


def _apply(state: State, move: Move, moves_made: int) -> State:
    if type(move) not in _APPLY:
        raise IllegalMove("That is not a move. Use offer, accept, decline and the like.")
    if state.closed:
        raise IllegalMove("The game is over: the envelopes have been collected.")
    if moves_made >= MAX_MOVES and not isinstance(move, moves.Close):
        raise IllegalMove(f"A game has at most {MAX_MOVES:,} moves. It can only be ended now.")
    return _APPLY[type(move)](state, move)


def _numbers(numbers: Iterable[int]) -> str:
    return ", ".join(str(number) for number in numbers)
