"""Computer players. Each is given one seat's `View`, and never the whole round."""

from haggis_core.errors import Refusal
from haggis_core.haggis.bots.base import Bot, BuiltIn
from haggis_core.haggis.bots.expert import Expert
from haggis_core.haggis.bots.simple import Beginner, Club, Greedy
from haggis_core.text import listing

__all__ = ["LEVELS", "Bot", "bot"]

LEVELS = ("beginner", "club", "expert")
_BOTS: dict[str, type[BuiltIn]] = {
    "beginner": Beginner,
    "club": Club,
    "expert": Expert,
    "greedy": Greedy,
}


def bot(level: str = "club", seed: int = 0) -> BuiltIn:
    """One of `LEVELS`, or ``greedy``, the yardstick. The same seed and view give the same move."""
    kind = _BOTS.get(str(level).strip().lower())
    if kind is None:
        raise Refusal(f"There is no bot {level!r:.30}; choose {listing(_BOTS, 'or')}.")
    return kind(seed)
