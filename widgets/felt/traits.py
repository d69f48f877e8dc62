"""Traits that take cards as text, and hold them as the core's objects."""

from __future__ import annotations

from typing import Any

from haggis_core import IllegalMove, haggis
from haggis_core.haggis import faults
from haggis_core.haggis.cards import Cards, PlayLike, playable
from widgets.base.traits import Notated


class CardsTrait(Notated[haggis.Hand, Cards]):
    """Any cards."""

    default_value = haggis.Hand()

    def validate(self, obj: Any, value: Cards) -> haggis.Hand:
        return haggis.Hand(value)


class HandTrait(CardsTrait):
    """At most one player's worth of cards."""

    def validate(self, obj: Any, value: Cards) -> haggis.Hand:
        return playable(value)


class PlayTrait(Notated[haggis.Combination | None, PlayLike | None]):
    """One combination, or ``None``."""

    default_value = None
    allow_none = True

    def validate(self, obj: Any, value: PlayLike) -> haggis.Combination | None:
        return haggis.combination(value) if value else None


def held(cards: haggis.Hand, hand: haggis.Hand) -> haggis.Hand:
    """The cards. Raises `IllegalMove` if the hand lacks any of them."""
    if absent := cards - hand:
        raise IllegalMove(f"The hand does not hold {faults.the(absent.mask)}.")
    return cards


def toggled(cards: haggis.Hand, card: str) -> haggis.Hand:
    """The cards without this one if they hold it, and otherwise with it."""
    one = haggis.Card(card)
    return cards - one if one in cards else cards + one
