"""Haggle alone, and the pieces of a seat that the live game shares."""

from widgets.trade.game import TradeGame

__all__ = ["TradeGame"]
