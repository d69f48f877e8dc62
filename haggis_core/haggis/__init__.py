"""Haggis, by Sean Ross: the rules, bots to play against, an exact solver and a coach."""

from haggis_core.haggis.cards import Card, Hand
from haggis_core.haggis.combinations import Combination, Move, combination, offered, readings
from haggis_core.haggis.game import Game
from haggis_core.haggis.ladder import BOMBS
from haggis_core.haggis.round import Round
from haggis_core.haggis.verdict import Verdict, explain
from haggis_core.haggis.view import View

__all__ = [
    "BOMBS",
    "Card",
    "Combination",
    "Game",
    "Hand",
    "Move",
    "Round",
    "Verdict",
    "View",
    "combination",
    "explain",
    "offered",
    "readings",
]
