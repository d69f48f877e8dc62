"""A new game, from the lobby, a link or Python."""

import re
import secrets
from collections.abc import Mapping, Sequence

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.record import Seat, is_tournament
from haggis_core.names import clean_name, name_key
from haggis_core.text import listing, quoted, whole_number

SHORT_TARGET = 250
PLAYERS = ("person", *haggis.LEVELS)
LINK_KEYS = frozenset({"seats", "players", "seed", "target", "bombs"})
_BOT_NAMES = {
    "beginner": ("Lamb bot", "Puffin bot", "Vole bot"),
    "club": ("Fox bot", "Otter bot", "Hare bot"),
    "expert": ("Owl bot", "Stag bot", "Eagle bot"),
    "master": ("Wildcat bot", "Raven bot", "Osprey bot"),
    "custom": ("Home-made bot", "Second bot", "Third bot"),
}


def new_game(
    players: Sequence[str],
    names: Sequence[str] = (),
    target: int = SHORT_TARGET,
    seed: int | None = None,
    tournament: bool = False,
) -> haggis.Record:
    """A game about to begin. Without a seed it gets one that is short enough to read out."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    game = haggis.Game(len(players), target, seed, tournament)
    return haggis.Record(game, named_seats(players, names))


def default_players(count: int) -> list[str]:
    return ["person", *["beginner"] * (count - 1)]


def named_seats(players: Sequence[str], names: Sequence[str] = ()) -> tuple[Seat, ...]:
    """Seats for these players. Those without a name are given one."""
    found = []
    for number, player in enumerate(players):
        if player not in (*PLAYERS, "custom"):
            raise Refusal(f"A seat is played by {listing(PLAYERS, 'or')}, not {quoted(player)}.")
        if player == "person":
            usual = "You" if players.count(player) == 1 else f"Player {number + 1}"
        else:
            usual = _BOT_NAMES[player][players[:number].count(player)]
        given = names[number].strip() if number < len(names) else ""
        found.append(Seat(clean_name(given or usual), player))
    if len({name_key(seat.name) for seat in found}) < len(found):
        raise Refusal("Two seats have the same name. Give each its own.")
    return tuple(found)


def from_link(params: Mapping[str, str]) -> haggis.Record:
    """The game that an address such as ``#play?seed=7&seats=person,club`` asks for."""
    players = re.findall(r"[^,\s]+", params.get("seats", "").lower())
    count = whole_number(params.get("players", str(len(players) or 2)), "number of players")
    haggis.Hand.deck(count)  # refuses a number of players that has no deck
    if players and len(players) != count:
        raise Refusal(f"This link asks for {count} players but lists {len(players)} seats.")
    return new_game(
        players or default_players(count),
        target=whole_number(params.get("target", str(SHORT_TARGET)), "target"),
        seed=whole_number(params["seed"], "seed") if "seed" in params else None,
        tournament=is_tournament(params.get("bombs", "casual")),
    )
