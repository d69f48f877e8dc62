"""The rules of joining, dealing, leaving and handing in."""

import random
from collections import Counter
from dataclasses import replace

from haggis_core.errors import IllegalMove
from haggis_core.haggle import dealing
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.market.bundle import check_rule_numbers
from haggis_core.haggle.market.moves import Close, Deal, HandIn, Join, Remove, Rename
from haggis_core.haggle.market.state import Player, State
from haggis_core.haggle.market.trading import settle
from haggis_core.names import stored_name


def join(state: State, move: Join) -> State:
    """Seat a player under a name that nobody else has."""
    if len(state.present) >= MAX_PLAYERS:
        raise IllegalMove(f"The game is full: it has room for {MAX_PLAYERS} players.")
    seat = len(state.players)
    player = Player(seat, _free_name(state, move.name, seat), move.bot, state.rules.hand(""))
    return replace(state, players=(*state.players, player))


def rename(state: State, move: Rename) -> State:
    """Change a seat's name."""
    player = state.player(move.seat)
    return state.with_players(replace(player, name=_free_name(state, move.name, move.seat)))


def remove(state: State, move: Remove) -> State:
    """Take a player out, and cancel the offers that involve them."""
    state = state.with_players(replace(state.player(move.seat), removed=True))
    for offer in state.offers:
        if move.seat in (offer.sender, offer.receiver):
            state = settle(state, offer, "cancelled")
    return state


def deal(state: State, move: Deal) -> State:
    """Give a seat its one envelope."""
    player = state.player(move.seat)
    if player.playing:
        raise IllegalMove(f"{player.name} already has an envelope.", "haggle.envelopes")
    check_rule_numbers(move.rules, state.rules)
    holds = tuple(sorted(move.rules))
    return state.with_players(
        replace(player, cards=move.cards, dealt=move.cards, holds=holds, seen=frozenset(holds))
    )


def hand_in(state: State, move: HandIn) -> State:
    """Cap the colours that are held back; the others go in whole, whatever is traded later."""
    player = state.trader(move.seat)
    if not player.cards.holds(move.cards):
        raise IllegalMove(
            f"You can hand in only cards that you hold: {player.cards.words or 'none'}.",
            "haggle.handing_in",
        )
    caps = tuple((name, count) for name, count in move.cards.items() if count < player.cards[name])
    return state.with_players(replace(player, caps=caps))


def close(state: State, move: Close) -> State:
    """End the game, and cancel what is still open."""
    if not any(player.playing for player in state.players):
        raise IllegalMove("There is nothing to collect: nobody has an envelope.")
    for offer in state.offers:
        state = settle(state, offer, "cancelled")
    return replace(state, closed=True)


def first_envelopes(state: State, seed: int, rule_cards: int, fair: bool) -> list[Deal]:
    """One envelope for everybody who has joined."""
    seats = [player.seat for player in state.present]
    if len(seats) < 2:
        raise IllegalMove("Haggle needs at least two players. Wait for more, or add a bot.")
    dealt = dealing.deal(len(seats), seed=seed, rules=state.rules, rule_cards=rule_cards, fair=fair)
    return [Deal(seat, e.cards, e.rules) for seat, e in zip(seats, dealt, strict=True)]


def late_envelope(state: State, seed: int, seat: int, rule_cards: int) -> Deal:
    """A fresh envelope with the rule cards that are scarcest in the room."""
    rng = random.Random(f"{seed} late {seat}")
    spare = dealing.deal(2, seed=rng.getrandbits(32), rules=state.rules, rule_cards=1, fair=True)
    copies = Counter(n for player in state.players if player.playing for n in player.holds)
    numbers = sorted(
        (rule.number for rule in state.rules.rules), key=lambda n: (copies[n], rng.random())
    )
    return Deal(seat, spare[0].cards, tuple(sorted(numbers[:rule_cards])))


def _free_name(state: State, text: str, seat: int) -> str:
    name = stored_name(text)
    other = state.called(name)
    if other and other.seat != seat:
        raise IllegalMove(
            f"Somebody here is already called {other.name}. "
            "Please add an initial or pick a nickname."
        )
    return name
