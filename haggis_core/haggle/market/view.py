"""What one seat knows. Bots and screens get this, never the market."""

from dataclasses import dataclass, field, replace

from haggis_core import drawing
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market import trading
from haggis_core.haggle.market.notepad import Notepad
from haggis_core.haggle.market.state import Caps, Offer, State

_LATEST_TRADES = 3


@dataclass(frozen=True, slots=True)
class Trader:
    """What the whole room knows about a player."""

    seat: int
    name: str
    bot: bool
    playing: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    """One player's cards, notepad and offers, and the public facts.

    ``obstacles`` gives, by offer number, why an offer in the inbox cannot be accepted now.
    ``gossip`` holds the pairs of seats that traded last, which anybody in a room can see.
    """

    seat: int
    name: str
    traders: tuple[Trader, ...]
    cards: Hand
    handing_in: Hand
    holds: tuple[int, ...]
    notepad: Notepad
    inbox: tuple[Offer, ...]
    outbox: tuple[Offer, ...]
    obstacles: dict[int, str] = field(hash=False)
    history: tuple[Offer, ...]
    gossip: tuple[tuple[int, int], ...]
    offers_made: int
    trades: int
    clock: int  # offers made in the whole room so far
    playing: bool
    is_over: bool
    caps: Caps = ()
    traded_with: frozenset[int] = frozenset()

    def notepad_after(self, partner: int | None, trades: int = 1) -> Notepad:
        """The notepad after more trades with that seat or, if it is new, with as many new ones."""
        partners = len(self.traded_with) + trades * (partner not in self.traded_with)
        return self.notepad.having(self.trades + trades, partners)

    @property
    def partners(self) -> tuple[Trader, ...]:
        """Everybody this seat can trade with."""
        return tuple(t for t in self.traders if t.playing and t.seat != self.seat)

    def _repr_html_(self) -> str:
        faces = [c.face() for c in self.notepad.colours for _ in range(self.cards[c.name])]
        offers = [
            (o.id, self.traders[o.other(self.seat)].name, *self._sides(o), o.note)
            for o in self.inbox + self.outbox
        ]
        return drawing.panel(
            drawing.row(faces, f"{self.name} holds"),
            self.notepad.table(self.holds),
            drawing.table(("Offer", "With", "You give", "You get", ""), offers) if offers else "",
        )

    def _sides(self, offer: Offer) -> tuple[str, str]:
        return offer.paid_by(self.seat).words, offer.paid_to(self.seat).words


def view_of(state: State, seat: int) -> SeatView:
    """Cut a state down to what ``seat`` may know."""
    me = state.player(seat)
    inbox = [offer for offer in state.offers if offer.receiver == seat]
    obstacles = {o.id: reason for o in inbox if (reason := trading.obstacle(state, o))}
    notepad = Notepad.of(state.rules, me.seen, sum(p.playing for p in state.players))
    return SeatView(
        seat=seat,
        name=me.name,
        traders=tuple(Trader(p.seat, p.name, p.bot, p.playing) for p in state.players),
        cards=me.cards,
        handing_in=me.handing_in,
        holds=me.holds,
        notepad=notepad.having(me.trades, len(me.partners)),
        # The receiver is told which of their own rules "a new rule" would give away.
        inbox=tuple(
            replace(o, want=trading.named(o.want, me, state.players[o.sender])) for o in inbox
        ),
        outbox=tuple(offer for offer in state.offers if offer.sender == seat),
        obstacles=obstacles,
        history=me.history,
        gossip=tuple((trade.sender, trade.receiver) for trade in state.trades[-_LATEST_TRADES:]),
        offers_made=me.offers_made,
        trades=me.trades,
        clock=state.offers_made,
        playing=me.playing,
        is_over=state.closed,
        caps=me.caps,
        traded_with=me.partners,
    )
