"""The bots that do not search: beginner and club, and greedy as a yardstick."""

from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import KEY_SHIFT, NUMBERS, PASS, WILDS, is_bomb, points, size
from haggis_core.haggis.bots import planner
from haggis_core.haggis.bots.base import BuiltIn, chance_for, fewest_rival_cards
from haggis_core.haggis.round import View

HOPELESS = 12  # the planner's cost of a play that can never win a trick


class Greedy(BuiltIn):
    """Sheds the most cards, lowest first; bombs only if nothing else will do; never bets."""

    def _play(self, view: View, hand: int, table: int) -> int:
        def order(play: int) -> tuple[bool, int, int, int]:
            return is_bomb(play), -size(play), bits.parts(play >> KEY_SHIFT).rank, play & WILDS

        return generate.whole(hand, table) or min(
            generate.plays(hand, table), key=order, default=PASS
        )


class Beginner(BuiltIn):
    """Plays its lowest cards without looking ahead, and hoards its wilds for too long."""

    def _play(self, view: View, hand: int, table: int) -> int:
        if out := generate.whole(hand, table):
            return out
        plays, chance = generate.sensible(hand, table), chance_for(view, self.seed)
        plain = [play for play in plays if not play & WILDS and not is_bomb(play)]
        if not table:
            with_lowest = [play for play in plain if play & next(bits.each(hand))]
            sets = [play for play in with_lowest if bits.parts(play >> KEY_SHIFT).length == 1]
            return max(sets if chance.random() < 0.3 else with_lowest, key=size)
        if plain:
            return plain[0]
        pressed = size(hand & NUMBERS) <= 3 or fewest_rival_cards(view) <= 3
        return plays[0] if plays and chance.random() < (0.7 if pressed else 0.2) else PASS

    def _bet(self, view: View) -> int:
        return 15 if _strength(view) >= 17 else 0


class Club(BuiltIn):
    """Splits its hand into plays, leads the weakest, and follows when the split can afford it."""

    def _play(self, view: View, hand: int, table: int) -> int:
        holders = sum(map(bool, view.wilds))
        return club_play(hand, table, view.trick_points, fewest_rival_cards(view), holders)

    def _bet(self, view: View) -> int:
        strength = _strength(view)
        return 30 if strength >= 17 else 15 if strength >= 8 else 0


def _strength(view: View) -> int:
    """How far the hand's cost is below that of one that goes out first half the time."""
    par = 3 if view.players == 2 else -10
    behind = len(view.hand) - fewest_rival_cards(view)
    return par - planner.split(view.hand.mask).cost() - 3 * behind


def club_play(hand: int, table: int, pot: int, rival: int, wild_holders: int) -> int:
    """``rival`` is the fewest cards that an opponent holds."""
    if out := generate.whole(hand, table):
        return out
    if not table:
        return _lead(hand, rival, wild_holders)
    gains = {play: _gain(hand, play, pot, rival) for play in generate.sensible(hand, table)}
    gains[PASS] = 0.0
    return max(gains, key=gains.__getitem__)


def _lead(hand: int, rival: int, wild_holders: int) -> int:
    parts = planner.split(hand)
    plays = [play for play in parts.plays() if not is_bomb(play)] or parts.plays()
    wilds = parts.loose & WILDS
    if wilds and len(plays) == 1 and wild_holders == 1:
        return generate.sets(wilds, 1)[0]  # no single beats it, and a bomb would give it away

    def preference(play: int) -> float:
        cost = planner.play_cost(play >> KEY_SHIFT)
        if size(play) > rival:
            return 100 + size(play)
        if size(play) == rival <= 2:
            return -100 - cost
        if len(plays) == 2 and not wilds:
            return size(play) - cost
        return cost + size(play) + 5 * (size(play) == 1) - 1.5 * bits.parts(play >> KEY_SHIFT).rank

    return max(plays, key=preference)


def _gain(hand: int, play: int, pot: int, rival: int) -> float:
    """What a reply does for the split, plus its chance of winning the lead and the points."""
    left = hand & ~play
    after = planner.split(left)
    shed = 9 + planner.split(hand).cost() - after.cost()
    plays_left = 1 if generate.keys(left) else len(after.plays())
    lead = 12 + (15 if rival <= 3 else 6 if rival <= 7 else 0)
    lead += 25 if plays_left <= 1 else 6 if plays_left == 2 else 0
    if is_bomb(play):
        return shed + lead - 1.5 * points(play)
    holds = min(1, 1 - planner.play_cost(play >> KEY_SHIFT) / HOPELESS)
    return shed + holds * (lead + 2 * pot + 1.6 * points(play))
