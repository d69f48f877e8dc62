"""The rules of offers and trades. Each function returns a new state or refuses."""

from dataclasses import replace

from haggis_core.errors import IllegalMove
from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.bundle import NEW, Bundle
from haggis_core.haggle.market.limits import HISTORY, MAX_NOTE, MAX_OPEN_OFFERS
from haggis_core.haggle.market.moves import Accept, Decline, Propose, Withdraw
from haggis_core.haggle.market.state import Offer, Player, State, Status
from haggis_core.text import visible

CLAUSE = "haggle.trading"


def propose(state: State, move: Propose) -> State:
    """Open an offer. Only the sender's side is checked: the other hand is a secret."""
    sender, receiver = state.trader(move.seat), state.trader(move.to)
    if sender is receiver:
        raise IllegalMove("You cannot trade with yourself.", CLAUSE)
    if not move.give and not move.want:
        raise IllegalMove("An offer needs something in it, on one side at least.", CLAUSE)
    if lack := shortfall(sender.cards, sender.holds, move.give):
        raise IllegalMove(f"You cannot offer {lack}.", CLAUSE)
    round_ = 1
    if move.counters:
        countered = received(state, move.seat, move.counters)
        if countered.sender != move.to:
            raise IllegalMove("A counter-offer goes back to whoever made the offer.", CLAUSE)
        state, round_ = settle(state, countered, "countered"), countered.round + 1
    _check_open_offers(state, move)
    number = state.offers_made + 1
    offer = Offer(number, move.seat, move.to, move.give, move.want, _note(move.note), round=round_)
    sender = state.players[move.seat]
    state = state.with_players(replace(sender, offers_made=sender.offers_made + 1))
    return replace(state, offers=(*state.offers, offer), offers_made=number)


def accept(state: State, move: Accept) -> State:
    """Swap both bundles at once, or refuse and swap nothing."""
    offer = received(state, move.seat, move.offer)
    if reason := obstacle(state, offer):
        raise IllegalMove(reason, CLAUSE)
    sender, receiver = state.players[offer.sender], state.players[offer.receiver]
    give, want = named(offer.give, sender, receiver), named(offer.want, receiver, sender)
    trade = replace(offer, give=give, want=want, status="accepted", reply=_note(move.note))
    state = state.with_players(
        _swap(sender, give, want, receiver.seat), _swap(receiver, want, give, sender.seat)
    )
    return settle(replace(state, trades=(*state.trades, trade)), trade, "accepted", trade.reply)


def decline(state: State, move: Decline) -> State:
    """Turn down an offer made to this seat."""
    return settle(state, received(state, move.seat, move.offer), "declined", _note(move.note))


def withdraw(state: State, move: Withdraw) -> State:
    """Take back an offer that this seat made."""
    offer = _open_offer(state, move.seat, move.offer)
    if offer.sender != move.seat:
        raise IllegalMove("Only whoever made an offer can withdraw it.", CLAUSE)
    return settle(state, offer, "withdrawn")


def obstacle(state: State, offer: Offer) -> str:
    """Why the receiver cannot accept now, in words for the receiver; empty if they can."""
    sender, receiver = state.players[offer.sender], state.players[offer.receiver]
    if shortfall(sender.cards, sender.holds, offer.give):
        return f"{sender.name} no longer has everything that was offered."
    if lack := shortfall(receiver.cards, receiver.holds, offer.want):
        return f"You cannot give {lack}."
    if _is_open_ended(named(offer.give, sender, receiver)):
        return f"{sender.name} has too few rule cards that are new to you."
    if _is_open_ended(named(offer.want, receiver, sender)):
        return f"You have too few rule cards that are new to {sender.name}."
    return ""


def named(bundle: Bundle, giver: Player, taker: Player) -> Bundle:
    """Replace each "new rule" by the giver's lowest card that the taker has not seen."""
    if not _is_open_ended(bundle):
        return bundle
    fresh = iter(sorted(set(giver.holds) - taker.seen - {*bundle.rules, *bundle.peeks}))
    rules = tuple(sorted([number or next(fresh, NEW) for number in bundle.rules]))
    peeks = tuple(sorted([number or next(fresh, NEW) for number in bundle.peeks]))
    return Bundle(bundle.cards, rules, peeks)


def settle(state: State, offer: Offer, status: Status, reply: str = "") -> State:
    """Close an offer and write it into both players' histories."""
    settled = replace(offer, status=status, reply=reply)
    both = (state.players[offer.sender], state.players[offer.receiver])
    state = state.with_players(
        *(replace(player, history=(*player.history, settled)[-HISTORY:]) for player in both)
    )
    return replace(state, offers=tuple(other for other in state.offers if other.id != offer.id))


def received(state: State, seat: int, number: int) -> Offer:
    """The open offer with this number, which must have been made to ``seat``."""
    offer = _open_offer(state, seat, number)
    if offer.receiver != seat:
        raise IllegalMove("You cannot answer your own offer, but you can withdraw it.", CLAUSE)
    return offer


def _open_offer(state: State, seat: int, number: int) -> Offer:
    """Other people's offers get the same answer as ones that never existed."""
    player = state.trader(seat)
    for offer in state.offers:
        if offer.id == number and seat in (offer.sender, offer.receiver):
            return offer
    for offer in player.history:
        if offer.id == number:
            raise IllegalMove(f"That offer has already been {offer.status}.", CLAUSE)
    raise IllegalMove("You have no such open offer.", CLAUSE)


def _check_open_offers(state: State, move: Propose) -> None:
    mine = [offer for offer in state.offers if offer.sender == move.seat]
    if any((o.receiver, o.give, o.want) == (move.to, move.give, move.want) for o in mine):
        raise IllegalMove("You have already made that offer, and it is still open.", CLAUSE)
    if len(mine) >= MAX_OPEN_OFFERS:
        raise IllegalMove(
            f"You can have {MAX_OPEN_OFFERS} offers open at a time. Withdraw one first.", CLAUSE
        )


def shortfall(cards: Hand, holds: tuple[int, ...], bundle: Bundle) -> str:
    """What a player is short of, to finish the sentence "You cannot give ..."."""
    for colour, count, held in zip(cards.colours, bundle.cards.counts, cards.counts, strict=True):
        if count > held:
            return f"{colour.counted(count)}: you have {f'only {held}' if held else 'none'}"
    for number in bundle.rules:
        count, held = bundle.rules.count(number), holds.count(number)
        if number != NEW and count > held:
            why = f" {count} times: you hold only {held}" if held else ": you do not hold it"
            return f"rule card {number}{why}"
    for number in bundle.peeks:
        if number != NEW and number not in holds:
            return f"a peek at rule {number}: you do not hold its card"
    if len(holds) < len(bundle.rules) or (bundle.peeks and not holds):
        return "a rule: you hold too few rule cards"
    return ""


def _is_open_ended(bundle: Bundle) -> bool:
    return NEW in bundle.rules or NEW in bundle.peeks


def _swap(player: Player, out: Bundle, back: Bundle, partner: int) -> Player:
    holds = [*player.holds, *back.rules]
    for number in out.rules:
        holds.remove(number)
    return replace(
        player,
        cards=player.cards - out.cards + back.cards,
        holds=tuple(sorted(holds)),
        seen=player.seen.union(back.rules, back.peeks),
        trades=player.trades + 1,
        partners=player.partners | {partner},
    )


def _note(text: str) -> str:
    if len(text) > MAX_NOTE:
        raise IllegalMove(f"A note is at most {MAX_NOTE} characters long.", CLAUSE)
    return visible(text)
