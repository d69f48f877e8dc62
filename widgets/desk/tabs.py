"""The desk's tabs: which a game has, and which it opens on."""

from haggis_host.game import Game

_LABELS = {
    "new": "New game",
    "kit": "Kit",
    "room": "Room",
    "projector": "Projector",
    "entry": "Envelopes",
    "reveal": "Reveal",
    "ledgers": "Ledgers",
    "debrief": "Debrief",
    "past": "Past games",
}


def tabs_for(game: Game | None) -> dict[str, str]:
    """Each tab's label, by its name."""
    if game is None:
        names = ["new", "past"]
    elif game.live and not game.last_batch:  # the envelopes are still out
        names = ["new", "room", "projector", "past"]
    else:
        names = [name for name in _LABELS if name != ("kit" if game.live else "room")]
    return {name: _LABELS[name] for name in names}


def tab_called_for(game: Game) -> str:
    """Where the host's next step in this game is."""
    if game.last_batch:
        return "reveal" if game.reveal_step or game.live else "entry"
    return "room" if game.live else "projector" if game.timer.started else "kit"
