"""Computer players. Each is given one seat's `View`, and never the whole round."""

from haggis_core.errors import Refusal
from haggis_core.haggis.bots.base import Bot, BuiltIn
from haggis_core.haggis.bots.expert import Expert
from haggis_core.haggis.bots.master.bot import Master
from haggis_core.haggis.bots.simple import Beginner, Club, Greedy
from haggis_core.haggis.notation import as_given
from haggis_core.text import listing

__all__ = ["LEVELS", "Bot", "bot"]

LEVELS = ("beginner", "club", "expert", "master")
_BOTS = {kind().name: kind for kind in (Beginner, Club, Expert, Master, Greedy)}


def bot(level: str = "club", seed: int = 0) -> BuiltIn:
    """One of `LEVELS`, or ``greedy``, the yardstick. Raises `Refusal` for any other name.

    >>> bot("expert", seed=3)  # the same seed and view always give the same move
    <expert bot, seed 3>
    """
    kind = _BOTS.get(str(level).strip().lower())
    if kind is None:
        raise Refusal(f"There is no bot {as_given(level)}; choose {listing(_BOTS, 'or')}.")
    return kind(seed)
