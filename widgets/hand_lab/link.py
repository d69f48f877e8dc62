"""The lab's address, checked as a whole so that a bad link changes nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.haggis.cards import playable
from haggis_core.text import quoted, whole_number
from widgets.felt.traits import held

ORDERS = ("rank", "suit", "grid")


class Link(NamedTuple):
    cards: haggis.Hand
    selected: haggis.Hand
    table: str  # as written, since it may have several readings to choose from
    order: str
    players: int


def read_link(params: Mapping[str, str], hand: haggis.Hand) -> Link:
    """What a link asks for, with ``hand`` unless it names another. Raises `Refusal`."""
    cards, table = playable(params.get("cards", hand)), params.get("table", "").strip()
    if table and not haggis.offered(table):
        haggis.combination(table)  # refuses, and says why
    return Link(
        cards,
        held(playable(params.get("selected", "")), cards),
        table,
        checked_order(params.get("sort", "rank")),
        checked_players(whole_number(params.get("players", "2"), "number of players")),
    )


def checked_order(order: str) -> str:
    if order not in ORDERS:
        raise Refusal(f"A hand is sorted by rank, suit or grid, not {quoted(order)}.")
    return order


def checked_players(players: int) -> int:
    haggis.Hand.deck(players)  # refuses a number of players that has no deck
    return players
