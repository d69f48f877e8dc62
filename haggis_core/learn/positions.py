"""Sets up the Haggis positions that levels start from."""

from collections.abc import Sequence

from haggis_core import haggis


def position_after(
    hands: Sequence[str],
    moves: str = "",
    leader: int = 0,
    *,
    aside: str = "",
    bets: Sequence[int] = (),
    tournament: bool = False,
) -> haggis.Round:
    """The round after these bets and moves (``4r; pass``). Raises `Refusal` if one is illegal."""
    round_ = haggis.Round.from_hands(hands, aside, leader, tournament)
    for seat, amount in enumerate(bets):
        round_ = round_.bet(seat, amount)
    for move in filter(str.strip, moves.split(";")):
        round_ = round_.play(move)
    return round_


def facing(hand: haggis.Hand, on: str = "") -> haggis.Round:
    """A real position in which seat 0 holds this hand, and must lead or answer ``on``."""
    if not on:
        return haggis.Round.from_hands([hand, "K"])
    table = haggis.combination(on)
    spare = next(iter(haggis.Hand.deck() - hand - table.cards))
    return haggis.Round.from_hands([hand, table.cards + [spare]], leader=1).play(table)  # noqa: RUF005
