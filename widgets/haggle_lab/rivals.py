"""The other players' hands."""

from functools import lru_cache, partial
from itertools import count

from haggis_core.errors import Refusal
from haggis_core.haggle import Hand, RuleSet
from haggis_core.haggle.rulesets.kinds import Attack
from haggis_core.haggle.rulesets.neighbours import nearby
from widgets.base import action
from widgets.haggle_lab.state import first_seats
from widgets.haggle_lab.table import LabTable


@lru_cache(maxsize=4)
def _attacker(rules: RuleSet) -> Hand | None:
    """The smallest hand of one colour that makes an attack, if this set has such a thing."""
    attacks = (effect for effect in rules.pipeline.effects if isinstance(effect, Attack))
    goals = (partial(each.when.holds, at=rules.pipeline.at) for each in attacks)
    hands = (hand for goal in goals for hand in nearby(rules.hand().counts, goal))
    usable = (hand for hand in hands if not rules.pipeline.eliminator(hand, hand))
    return next((Hand.of(rules.colours, hand) for hand in usable), None)


class RivalSeats:
    """Adds, changes and dismisses rivals. ``editing`` is the seat whose controls are open."""

    def __init__(self, table: LabTable) -> None:
        self._table = table
        self.editing: int | None = None

    @property
    def attacker(self) -> Hand | None:
        return _attacker(self._table.rules)

    @action
    def add(self, cards: str | None = None) -> None:
        seated = self._table.state.seated
        free = next(seat for seat in count(1) if seat not in seated)
        self._table.seat({**seated, free: self._table.dealt(1)[0] if cards is None else cards})

    @action
    def deal(self) -> None:
        seats = self._table.state.seats or first_seats(range(7))
        self._table.seat(dict(zip(seats, self._table.dealt(len(seats)), strict=True)))

    @action
    def clear(self) -> None:
        self._table.seat({})
        self.editing = None

    @action
    def edit(self, seat: int) -> None:
        self.editing = None if seat == self.editing else seat

    @action
    def step(self, seat: int, colour: str, step: int) -> None:
        seated = self._including(seat)
        self._table.seat({**seated, seat: self._table.stepped(seated[seat], colour, step)})

    @action
    def set_hand(self, seat: int, cards: str) -> None:
        self._table.seat({**self._including(seat), seat: cards})

    @action
    def dismiss(self, seat: int) -> None:
        self._table.seat({n: hand for n, hand in self._including(seat).items() if n != seat})
        if self.editing == seat:
            self.editing = None

    def _including(self, seat: int) -> dict[int, Hand]:
        """Every rival's hand, if this seat is still among them."""
        seated = self._table.state.seated
        if seat not in seated:
            raise Refusal("That rival has left the table.")
        return seated
