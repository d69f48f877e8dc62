"""Seeded positions for the tests."""

import random

from haggis_core.haggis import Hand, Round


def after(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def random_hand(chance, size, ranks=range(2, 11), suits="roygb"):
    wilds = chance.sample("JQK", min(size, chance.randint(0, 3)))
    deck = [f"{rank}{suit}" for rank in ranks for suit in suits]
    return [*chance.sample(deck, size - len(wilds)), *wilds]


def ending(seed, size, most_wilds=2):
    chance = random.Random(seed)
    deck = chance.sample(list(Hand.deck(2))[12:], 2 * size + 2)
    hands = []
    for _ in range(2):
        wilds = chance.sample("JQK", chance.randint(0, most_wilds))
        hands.append([deck.pop() for _ in range(size - len(wilds))] + wilds)
    return Round.from_hands(hands, haggis=deck[:2])


def random_round(players, seed, tournament=False):
    """Every moment of a round of random bets and moves."""
    chance = random.Random(seed)
    moments = [Round.deal(players, seed, seed % players, tournament)]
    while not (now := moments[-1]).is_over:
        seat = chance.randrange(players)
        if now.can_bet(seat) and chance.random() < 0.3:
            moments.append(now.bet(seat, chance.choice([15, 30])))
        else:
            moments.append(now.play(chance.choice(now.legal_moves())))
    return moments


def with_hidden_cards_shuffled(position, seat, seed):
    """The same history, with every card that the seat cannot see dealt afresh."""
    hidden = list(position.view(seat).unseen)
    random.Random(seed).shuffle(hidden)
    dealt = list(position.dealt)
    for other, hand in enumerate(position.hands):
        if other != seat:
            numbers = [hidden.pop() for _ in hand - hand.wilds]
            dealt[other] = position.played(other) + hand.wilds + numbers
    twin = Round.from_hands(dealt, hidden, position.leader, position.tournament)
    for event in position.log:
        twin = twin.apply(event)
    return twin
