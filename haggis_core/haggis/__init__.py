"""Haggis, by Sean Ross: the rules, bots to play against, an exact solver and a coach."""

from haggis_core.haggis.bots import LEVELS, Bot, bot
from haggis_core.haggis.bots.arena import play_out, tournament
from haggis_core.haggis.bots.coach import Coach
from haggis_core.haggis.bots.league import League, league
from haggis_core.haggis.bots.planner import plan
from haggis_core.haggis.bots.solver import solve
from haggis_core.haggis.cards import Card, Combination, Hand, Move, combination
from haggis_core.haggis.combinations import Suggestion, Verdict, explain, offered, readings
from haggis_core.haggis.game import Game
from haggis_core.haggis.ladder import BOMBS
from haggis_core.haggis.record import Record
from haggis_core.haggis.round import Round, View

__all__ = [
    "BOMBS",
    "LEVELS",
    "Bot",
    "Card",
    "Coach",
    "Combination",
    "Game",
    "Hand",
    "League",
    "Move",
    "Record",
    "Round",
    "Suggestion",
    "Verdict",
    "View",
    "bot",
    "combination",
    "explain",
    "league",
    "offered",
    "plan",
    "play_out",
    "readings",
    "solve",
    "tournament",
]
