"""Exact answers for two-player endings with both hands known."""

from functools import cached_property

from haggis_core.errors import Refusal
from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, NUMBERS, PASS
from haggis_core.haggis.bots import planner
from haggis_core.haggis.cards import Move
from haggis_core.haggis.public import table_of
from haggis_core.haggis.round import Round
from haggis_core.haggis.scoring import PER_CARD

MAX_CARDS = 24
MAX_POSITIONS = 400_000
_UNBOUNDED = 1000
Position = tuple[int, int, int, int]  # my cards, their cards, the table's key, and the pot


class _Search:
    """What both searches share: each hand's plays, largest first, worked out once."""

    def __init__(self) -> None:
        self._plays: dict[int, list[int]] = {}

    def plays(self, hand: int, table: int) -> list[int]:
        key = table << KEY_SHIFT | hand
        if key not in self._plays:
            plays = self._useful(hand, table) + [PASS] * bool(table)
            self._plays[key] = sorted(plays, key=lambda play: _search_order(hand, play))
        return self._plays[key]

    def _useful(self, hand: int, table: int) -> list[int]:
        """Only a shape's highest reading is kept: a lower one just gives the rival more replies."""
        return generate.highest(generate.plays(hand, table))


def _search_order(hand: int, play: int) -> int:
    """Lower is likelier to be best. Trying such plays first is what makes the search quick."""
    left = hand & ~play
    if not left:
        return -_UNBOUNDED
    tempo = 0 if play == PASS else 12 if bits.is_bomb(play) else 4
    return planner.split(left).cost() - tempo - (play & NUMBERS).bit_count()


class Race(_Search):
    """Who goes out first?"""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[int, bool] = {}

    def _useful(self, hand: int, table: int) -> list[int]:
        """In a race a wild is as good to keep as any lower card, except one in a number bomb."""
        if not generate.bombs(hand & NUMBERS):
            return generate.sensible(hand, table)
        cheapest: dict[int, int] = {}
        for play in sorted(super()._useful(hand, table)):
            cheapest.setdefault(play & ~bits.WILDS, play)
        return list(cheapest.values())

    def wins(self, mine: int, theirs: int, table: int) -> bool:
        """Whether the player to act goes out first against every defence."""
        key = (table << KEY_SHIFT | mine) << KEY_SHIFT | theirs
        known = self._known.get(key)
        if known is None:
            if len(self._known) >= MAX_POSITIONS:
                needed = f"more than {MAX_POSITIONS:,} positions"
                raise Refusal(f"This ending needs {needed}; try fewer cards.")
            known = self._known[key] = any(
                self.wins_with(play, mine, theirs) for play in self.plays(mine, table)
            )
        return known

    def wins_with(self, play: int, mine: int, theirs: int) -> bool:
        left = mine & ~play
        return not left or not self.wins(theirs, left, play >> KEY_SHIFT)


class Points(_Search):
    """By how many points does the player to act win the rest of the round? Alpha-beta search.

    ``stake`` is what the first player out collects besides: the Haggis and the bets.
    """

    def __init__(self, stake: int) -> None:
        super().__init__()
        self._stake = stake
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._by_stake = {stake: self}

    @property
    def positions(self) -> int:
        """How many it has looked at."""
        return len(self._bounds)

    def at_stake(self, stake: int) -> "Points":
        """A search for another stake, which shares this one's lists of plays."""
        if stake not in self._by_stake:
            self._by_stake[stake] = Points(stake)
            self._by_stake[stake]._plays = self._plays
        return self._by_stake[stake]

    def best(self, position: Position) -> int:
        mine, _, table, _ = position
        chosen, value = PASS, -_UNBOUNDED
        for play in self.plays(mine, table):
            if (found := self.after(play, position, low=value)) > value:
                chosen, value = play, found
        return chosen

    def after(
        self, play: int, position: Position, low: int = -_UNBOUNDED, high: int = _UNBOUNDED
    ) -> int:
        """The value of one play in a position."""
        mine, theirs, table, pot = position
        if play == PASS:
            gain = pot if table > BOMB else -pot
            return gain - self._value((theirs, mine, 0, 0), gain - high, gain - low)
        key, left, pot = play >> KEY_SHIFT, mine & ~play, pot + bits.points(play)
        if left:
            return -self._value((theirs, left, key, pot), -high, -low)
        going_out = PER_CARD * theirs.bit_count() + bits.points(theirs) + self._stake
        return going_out + (-pot if key > BOMB else pot)

    def _value(self, position: Position, low: int, high: int) -> int:
        floor, ceiling = self._bounds.get(position, (-_UNBOUNDED, _UNBOUNDED))
        if floor >= high or floor == ceiling:
            return floor
        if ceiling <= low:
            return ceiling
        best = -_UNBOUNDED
        mine, _, table, _ = position
        for play in self.plays(mine, table):
            best = max(best, self.after(play, position, max(low, best), high))
            if best >= high:
                break
        self._bounds[position] = (best if best > low else floor, best if best < high else ceiling)
        return best


class Solution:
    """Who goes out first with best play on both sides, and how. Parts are worked out on demand.

    >>> solution = solve(Round.from_hands(["3r 10r", "5g"]))
    >>> solution.wins, solution.winning_moves
    (True, (<Move 10r = set:1:10>,))
    """

    def __init__(self, position: Round, race: Race) -> None:
        self._position, self._race = position, race
        self._mine = position.hands[position.to_act].mask
        self._theirs = position.hands[1 - position.to_act].mask
        self._table = table_of(position)
        self.wins: bool = not position.is_over and race.wins(self._mine, self._theirs, self._table)
        self.winner: int = position.to_act if self.wins else 1 - position.to_act

    @cached_property
    def winning_moves(self) -> tuple[Move, ...]:
        """Every legal move after which the seat to act still goes out first, whatever follows."""
        moves = self._position.legal_moves() if self.wins else []
        return tuple(m for m in moves if self._race.wins_with(m.raw, self._mine, self._theirs))

    @cached_property
    def best(self) -> Move:
        """The most direct win, or else the most stubborn move. Raises `Refusal` after the end."""
        if self._position.is_over:
            raise Refusal("The round is over, so there is no move to make.")
        plays = self._race.plays(self._mine, self._table)
        if not self.wins:
            return Move(min(plays, key=self._winning_replies))
        winning = (p for p in plays if self._race.wins_with(p, self._mine, self._theirs))
        return Move(min(winning, key=self._plays_left))

    @cached_property
    def line(self) -> tuple[Move, ...]:
        """Both sides' best moves to the end of the round."""
        if self._position.is_over:
            return ()
        return (self.best, *Solution(self._position.play(self.best), self._race).line)

    def _plays_left(self, play: int) -> tuple[int, bool]:
        left = self._mine & ~play
        if not left or generate.keys(left):
            return bool(left), play == PASS
        parts = planner.split(left)
        return len(parts.plays()) + bool(parts.loose & bits.WILDS), play == PASS

    def _winning_replies(self, play: int) -> tuple[bool, float, bool]:
        left, replies = self._mine & ~play, self._race.plays(self._theirs, play >> KEY_SHIFT)
        winning = sum(self._race.wins_with(reply, self._theirs, left) for reply in replies)
        return replies[0] & CARDS == self._theirs, winning / len(replies), play == PASS

    def __repr__(self) -> str:
        return f"<Solution: seat {self.winner} goes out first>"


def solve(position: Round) -> Solution:
    """Solve an ending exactly, as if both hands lay face up.

    Raises `Refusal` for three players or over 24 cards. So does any answer, here or in the
    `Solution`, that needs over 400,000 positions.
    """
    if position.players != 2:
        raise Refusal("The solver is for two players.")
    if (cards := sum(position.counts)) > MAX_CARDS:
        raise Refusal(f"The hands hold {cards} cards; the solver takes at most {MAX_CARDS}.")
    return Solution(position, Race())
