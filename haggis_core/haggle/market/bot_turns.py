"""Lets bots take their turns in a market: flat out, or at a pace that people can follow."""

import random
from collections.abc import Mapping

from haggis_core.haggle.market.bots import TradingBot
from haggis_core.haggle.market.market import Market
from haggis_core.haggle.market.moves import Decline
from haggis_core.names import name_key

_ANIMALS = (
    *("Fox", "Owl", "Hare", "Otter", "Stag", "Badger", "Heron", "Seal"),
    *("Wren", "Lynx", "Puffin", "Mole", "Raven", "Toad", "Boar", "Swan"),
)
_QUIET_INBOX = 2  # bots leave a person alone who has this many offers waiting
_TO_A_PERSON = 0.2  # the share of the bots' offers that go to people


def play_out(
    market: Market,
    bots: Mapping[int, TradingBot] | Mapping[str, TradingBot] | None = None,
    rounds: int = 20,
) -> Market:
    """Give each bot ``rounds`` turns to make an offer, let them hand in, and close.

    By default every seat is a bot. A seat without one declines everything. Raises `IllegalMove` if
    the market is closed, or a bot is given a seat without an envelope.

    >>> play_out(Market.start(6, seed=1), rounds=3).is_over
    True
    """
    if bots is None:
        bots = {p.seat: TradingBot(market.seed) for p in market.players if p.playing}
    seated = {market.seat(who): bot for who, bot in bots.items()}
    for _ in range(rounds):
        market = one_round(market, seated)
    return handed_in(market, seated)


def one_round(market: Market, bots: Mapping[int, TradingBot]) -> Market:
    """Each bot may make one offer, which is settled before the next bot's turn."""
    for seat, bot in bots.items():
        if move := bot.propose(market.view(seat)):
            market = _answer_all(market.play(move), bots)
    return market


def handed_in(market: Market, bots: Mapping[int, TradingBot]) -> Market:
    """The bots choose what to hand in, and the market closes."""
    return market.replay(bot.hand_in(market.view(seat)) for seat, bot in bots.items()).close()


def add_bots(market: Market, count: int) -> Market:
    """Seat bots under names that are free."""
    for _ in range(count):
        taken = {name_key(player.name) for player in market.players if not player.removed}
        names = (_bot_name(number) for number in range(len(taken) + 1))
        market = market.join(next(name for name in names if name_key(name) not in taken), bot=True)
    return market


def bots_answer(market: Market) -> Market:
    """Each bot with an offer waiting answers one."""
    bots = _bot_seats(market)
    for seat in dict.fromkeys(offer.receiver for offer in market.offers):
        if seat in bots and (move := TradingBot(market.seed).answer(market.view(seat))):
            market = market.play(move)
    return market


def bot_proposes(market: Market, beat: int) -> Market:
    """One bot, chosen by the seed and the ``beat``, makes or withdraws an offer."""
    rng = random.Random(f"{market.seed} beat {beat}")
    bots = _bot_seats(market)
    if not bots:
        return market
    seat = rng.choice(bots)
    others = [other for other in bots if other != seat]
    people = [p.seat for p in market.players if p.playing and not p.bot]
    free = [s for s in people if sum(o.receiver == s for o in market.offers) < _QUIET_INBOX]
    choices = free if free and (not others or rng.random() < _TO_A_PERSON) else others
    partner = rng.choice(choices) if choices else seat
    move = TradingBot(market.seed).propose(market.view(seat), to=partner)
    return market.play(move) if move else market


def bots_hand_in(market: Market) -> Market:
    """Each bot chooses what to hand in."""
    bot = TradingBot(market.seed)
    return market.replay(bot.hand_in(market.view(seat)) for seat in _bot_seats(market))


def _answer_all(market: Market, bots: Mapping[int, TradingBot]) -> Market:
    while market.offers:
        seat, offer = market.offers[0].receiver, market.offers[0].id
        move = bots[seat].answer(market.view(seat)) if seat in bots else None
        market = market.play(move or Decline(seat, offer))
    return market


def _bot_seats(market: Market) -> list[int]:
    return [player.seat for player in market.players if player.bot and player.playing]


def _bot_name(number: int) -> str:
    lap, place = divmod(number, len(_ANIMALS))
    return f"{_ANIMALS[place]} bot" + (f" {lap + 1}" if lap else "")
