"""The other players' hands."""

from haggis_core.errors import Refusal
from haggis_core.haggle import Hand
from haggis_core.haggle.hands import HandLike
from haggis_core.haggle.rulesets.conditions import nearest
from haggis_core.haggle.rulesets.kinds import Attack
from widgets.base import action
from widgets.haggle_lab.table import LabTable


class RivalSeats:
    """Adds, changes and dismisses rivals. ``editing`` is the seat whose controls are open."""

    def __init__(self, table: LabTable) -> None:
        self._table = table
        self.editing: int | None = None

    @property
    def attacker(self) -> Hand | None:
        """The smallest hand of one colour that makes an attack, if this set has such a thing."""
        rules = self._table.state.rules
        for effect in rules.pipeline.effects:
            change = isinstance(effect, Attack) and nearest(rules.hand().counts, effect.when.holds)
            if change:
                return Hand({rules.colours[change[0]].name: change[1]}, rules)
        return None

    @action
    def add(self, cards: str | None = None) -> None:
        hand = self._table.dealt(1)[0] if cards is None else cards
        self._table.change("rivals", (*self._table.state.rivals, hand))

    @action
    def deal(self) -> None:
        self._table.change("rivals", self._table.dealt(len(self._table.state.rivals) or 7))

    @action
    def clear(self) -> None:
        self._table.change("rivals", ())
        self.editing = None

    @action
    def edit(self, seat: int) -> None:
        self.editing = None if seat == self.editing else seat

    @action
    def step(self, seat: int, colour: str, step: int) -> None:
        self._replace(seat, self._table.stepped(self._including(seat)[seat], colour, step))

    @action
    def set_hand(self, seat: int, cards: str) -> None:
        self._replace(seat, cards)

    @action
    def dismiss(self, seat: int) -> None:
        self._replace(seat)
        self.editing = None

    def _including(self, seat: int) -> tuple[Hand, ...]:
        """Every rival's hand, if this seat is still among them."""
        if not 0 <= seat < len(self._table.state.rivals):
            raise Refusal("That rival has left the table.")
        return self._table.state.rivals

    def _replace(self, seat: int, *hands: HandLike) -> None:
        rivals = self._including(seat)
        self._table.change("rivals", (*rivals[:seat], *hands, *rivals[seat + 1 :]))
