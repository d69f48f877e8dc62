"""Follows a suggestion as a person would: from its words alone."""

import re

from haggis_core.haggis import Hand, Move, offered
from haggis_core.haggis.words import aside

CARD = r"((?:red|orange|yellow|green|blue) \d+|[JQK])\b"
RANKS = {"J": 11, "Q": 12, "K": 13}


def near_miss(chance, hand, on=None):
    """A play of the hand with a card or two dropped, added or swapped."""
    alike = hand.plays(on) if chance.random() < 0.5 else ()
    cards = chance.choice(alike or hand.plays()).cards
    for _ in range(chance.randint(1, 2)):
        if len(cards) > 1 and chance.random() < 0.6:
            cards -= chance.choice(list(cards))
        if hand - cards and chance.random() < 0.6:
            cards += chance.choice(list(hand - cards))
    return cards


def is_by_card(text):
    return text.startswith(("swap", "add", "leave out", "play this"))


def named_cards(text):
    """The cards to take out, and those to put in."""
    change = re.split("play th(?:is|at) as", text)[0]
    return Hand(re.findall(f"the {CARD}", change)), Hand(re.findall(f"(?:an?|your) {CARD}", change))


def followed(text, chosen, hand, on):
    """Every move that the words allow with this hand."""
    if is_by_card(text):
        out, into = named_cards(text)
        assert out in chosen and into in hand - chosen, text
        plays = offered(chosen - out + into, on)
        return {Move(p.raw) for p in plays if " as " not in text or f"a {aside(p.key)}" in text}
    plays = {Move(play.raw) for play in hand.plays() if _described(play, text)}
    return plays | {Move(0)} if text.endswith("pass") else plays


def _described(play, text):
    if text == "play any combination":
        return True
    if play.is_bomb:
        return "a bomb" in text or f"the {play.name}" in text
    wanted = re.search(r"play a (.+?)(?: of| that reaches)? (\d+|[JQK])s?( or higher)?", text)
    if not wanted or wanted[1].replace("set of three", "triple") != play.shape:
        return False
    rank = RANKS.get(wanted[2]) or int(wanted[2])
    return play.rank == rank or (play.rank > rank and bool(wanted[3]))
