"""Rules, bots and lessons for the card games Haggis and Haggle.

Import the part you need: ``from haggis_core import haggis, haggle, learn``.
"""

from haggis_core.errors import AmbiguousMove, IllegalMove, NotationError, Refusal

__all__ = ["AmbiguousMove", "IllegalMove", "NotationError", "Refusal"]
