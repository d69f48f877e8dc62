"""Questions for ``Predict``, ``PickAll`` and ``Order``. The engines supply every answer.

Asking raises nothing. A question is worked out when its level starts, and it is ``start()`` that
raises `LevelError` for faulty arguments.
"""

from haggis_core.learn.ask.cards import name, playable, points, reading, strength
from haggis_core.learn.ask.knowledge import (
    best_peek,
    card_order,
    culprit,
    envelope,
    known,
    surprise,
    value,
    values,
)
from haggis_core.learn.ask.rounds import (
    bet_points,
    captor,
    dealer,
    dealt,
    game_winner,
    leader,
    may_bet,
    round_score,
    to_act,
)
from haggis_core.learn.ask.scores import (
    best_trade,
    bonus,
    rank,
    ranking,
    removed,
    score,
    trade,
    winner,
)

__all__ = [
    "best_peek",
    "best_trade",
    "bet_points",
    "bonus",
    "captor",
    "card_order",
    "culprit",
    "dealer",
    "dealt",
    "envelope",
    "game_winner",
    "known",
    "leader",
    "may_bet",
    "name",
    "playable",
    "points",
    "rank",
    "ranking",
    "reading",
    "removed",
    "round_score",
    "score",
    "strength",
    "surprise",
    "to_act",
    "trade",
    "value",
    "values",
    "winner",
]
