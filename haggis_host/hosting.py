"""What ``haggle host`` sets up before it serves, and hands on to its kernels."""

import logging
import os
import time
from collections.abc import Sequence

from haggis_core.haggle import ORIGINAL
from haggis_host.game import DamagedGame, Game
from haggis_host.games import Games, fresh_seed
from haggis_host.storage import DATA_VARIABLE, Store

USUAL_CLASS = 30

_ADDRESS, _PLAYERS = "HAGGIS_PLAYERS_URL", "HAGGIS_PLAYERS"
_SAME_LESSON = 6 * 3600


def environment(
    store: Store, join_url: str, players: int | None, other_urls: Sequence[str] = ()
) -> dict[str, str]:
    """The variables from which :func:`settings` reads."""
    return {
        DATA_VARIABLE: str(store.path.parent),
        _ADDRESS: " ".join([join_url, *other_urls]),
        _PLAYERS: str(max(2, players or USUAL_CLASS)),
    }


def settings() -> tuple[list[str], int]:
    """The players' addresses, likeliest first and none in a notebook, and the headcount."""
    return os.environ.get(_ADDRESS, "").split(), int(os.environ.get(_PLAYERS, USUAL_CLASS))


def open_lobby(store: Store, lan: bool) -> None:
    """Let players join from the first moment, unless that would push aside a game to resume."""
    games = Games(store)
    with store.write():
        try:
            game = games.current()
        except DamagedGame as damage:  # it stays on the desk, which tells the host too
            logging.getLogger("haggis").warning("%s", damage)
            return
        if game is None or (lan and not _under_way(game)):
            games.create(ORIGINAL, fresh_seed(live=True), live=True)


def _under_way(game: Game) -> bool:
    recent = time.time() - game.created < _SAME_LESSON
    if game.live:
        return recent or not game.entries
    return recent and (game.timer.started or bool(game.entries))
