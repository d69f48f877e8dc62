"""The notes that a bot sends. Each is its true reason, but never quotes a rule."""

import random

from haggis_core.haggle.hands import Hand
from haggis_core.haggle.market.appraisal import Appraiser
from haggis_core.haggle.market.bundle import Bundle
from haggis_core.haggle.market.state import Offer
from haggis_core.haggle.market.view import SeatView


def proposing(give: Bundle, want: Bundle, rng: random.Random) -> str:
    """Why the bot wants this trade."""
    spare, wanted = _commonest(give.cards), _commonest(want.cards)
    if want.peeks and give.peeks:
        lines = ["A secret for a secret?", "We would both learn something.", "Compare notes?"]
    elif want.peeks:
        lines = ["I'll pay to learn a rule.", "I'm trading blind. Show me a rule?"]
    elif give.peeks:
        lines = ["I know something you may not.", f"I'll show you a rule, since I need {wanted}."]
    elif give.cards.size > want.cards.size:
        lines = [f"Two for one: I really need {wanted}."]
    else:
        lines = [f"I'm collecting {wanted}.", f"I can spare {spare}, and I need {wanted}."]
    return rng.choice(lines)


def accepting(judge: Appraiser, offer: Offer, rng: random.Random) -> str:
    """Why the bot says yes."""
    if not offer.want:
        return "A gift? Thank you!"
    if judge.news(offer.give):
        return rng.choice(["I hadn't seen that rule.", "Gladly: I want to know more."])
    if offer.give.cards.size:
        return rng.choice([f"I can use {_commonest(offer.give.cards)}.", "That suits my hand."])
    return "I can show that card to others."


def declining(judge: Appraiser, offer: Offer, rng: random.Random) -> str:
    """Why the bot says no."""
    if not offer.give:
        return "Nothing for nothing, I'm afraid."
    if not offer.give.cards.size and not judge.news(offer.give):
        return "I've seen that rule already."
    if offer.want.cards.size:
        colour = _commonest(offer.want.cards)
        return rng.choice([f"I'd rather keep my {colour}.", f"I value my {colour} more."])
    return "My secrets are worth more than that."


def cannot(view: SeatView, offer: Offer) -> str:
    """Why the trade is impossible."""
    if colour := _short_of(view, offer):
        amount = "enough" if view.cards[colour] else "any"
        return f"I don't have {amount} {_called(view.cards, colour)}."
    if any(number not in view.holds for number in offer.want.rules + offer.want.peeks):
        return "I have no such rule to show you."
    return "You have nothing like that for me any more."


def countering(view: SeatView, offer: Offer, give: Bundle, want: Bundle) -> str:
    """What the bot would change."""
    if colour := _short_of(view, offer):
        return f"I'm short of {_called(view.cards, colour)}. How about this?"
    if want != offer.give:
        return f"Not enough. Add {(want.cards - offer.give.cards).words} and it's a deal."
    kept = next(name for name in give.cards if give.cards[name] < offer.want.cards[name])
    some = "some of " if give.cards[kept] else ""
    return f"I need {some}my {_called(view.cards, kept)}. How about this?"


def _short_of(view: SeatView, offer: Offer) -> str:
    return next((name for name, n in offer.want.cards.items() if n > view.cards[name]), "")


def _commonest(cards: Hand) -> str:
    return _called(cards, max(cards, key=lambda colour: cards[colour]))


def _called(cards: Hand, name: str) -> str:
    """Cards of one sort, uncounted: ``blue`` or ``pearls``."""
    colour = cards.colours[cards.colours.find(name)]
    return colour.plural if colour.goods else colour.name
