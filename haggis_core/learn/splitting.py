"""The exact fewest plays in a hand. The bots' planner weighs strength too, so it may take more."""

from functools import lru_cache

from haggis_core import haggis


@lru_cache(maxsize=4096)
def fewest_plays(hand: haggis.Hand) -> tuple[haggis.Combination, ...]:
    """One way to play every card in as few turns as possible."""
    if not hand:
        return ()
    if whole := haggis.offered(hand):
        return whole[:1]
    lowest = next(iter(hand)).mask
    groups = {play.cards: play for play in hand.plays() if play.raw & lowest}
    return min(((play, *fewest_plays(hand - cards)) for cards, play in groups.items()), key=len)
