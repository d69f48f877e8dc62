"""What one seat can tell about a position: for certain, or from the deals that are likely."""

from collections.abc import Callable, Sequence
from statistics import fmean

from haggis_core.haggis import bits, generate, words
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, NUMBERS, PASS, SHAPE_SHIFT, WILDS
from haggis_core.haggis.bots import planner
from haggis_core.haggis.bots.base import chance_for, rivals
from haggis_core.haggis.bots.master.beliefs import decisions
from haggis_core.haggis.bots.master.position import Position
from haggis_core.haggis.bots.master.search import Search
from haggis_core.haggis.cards import Hand
from haggis_core.haggis.round import View
from haggis_core.text import counted, listing

DEALS = 256
_NUMBER_BOMB_SIZE = 4


def odds(chance: float) -> str:
    """``about 30%``: no finer than the coach can tell."""
    if 0.05 <= chance <= 0.95:
        return f"about {round(chance * 20) / 20:.0%}"
    return "less than 5%" if chance < 0.5 else "more than 95%"


def is_weak(key: int) -> bool:
    """Whether a play is low, and unlikely to win a trick."""
    return planner.play_cost(key) >= 6 and bits.parts(key).rank <= 8


def is_run(play: int) -> bool:
    return bits.parts(play >> KEY_SHIFT).length > 1


def named(planned: int) -> str:
    """A play of the plan. One that needs a wild is not there to be seen in the hand."""
    needs_wild = bool(planned & WILDS and planned & NUMBERS)
    return "planned " * needs_wild + words.aside(planned >> KEY_SHIFT)


def likely_deals(view: View, seed: int) -> list[Position]:
    """The deals behind each "probably". A hint and a verdict share them, and so give one figure."""
    return Search(view, chance_for(view, f"hint {seed}")).deals(DEALS)


class Facts:
    """Without ``deals`` it knows only what is certain, and every share is None."""

    def __init__(
        self, view: View, names: Sequence[str] = (), deals: Sequence[Position] = ()
    ) -> None:
        self.view, self._names, self._deals = view, names, deals
        self.hand = view.hand.mask
        self.rivals = [seat for seat in rivals(view) if view.counts[seat]]
        self.plan = planner.split(self.hand).plays()

    def name(self, seat: int) -> str:
        if self._names and self._names[seat] != "You":
            return self._names[seat]
        side = "left" if seat == (self.view.seat + 1) % 3 else "right"
        return "your opponent" if self.view.players == 2 else f"the player on your {side}"

    def sentence(self, text: str) -> str:
        """With a full stop and a capital, unless it begins with a name as someone wrote it."""
        named = any(text.startswith(f"{name} ") for name in self._names)
        return f"{text}." if named else words.sentence(text)

    @property
    def pot(self) -> str:
        points = self.view.trick_points
        return counted(points, "point") if points else "no points"

    @property
    def anyone(self) -> str:
        """Whoever may answer."""
        return self.name(self.rivals[0]) if len(self.rivals) == 1 else "an opponent"

    @property
    def nearest(self) -> int:
        """The rival with the fewest cards."""
        return min(self.rivals, key=self.view.counts.__getitem__)

    @property
    def pass_ends_trick(self) -> bool:
        view = self.view
        return view.passes + 1 == len({*self.rivals, view.seat} - {view.trick[-1].seat})

    def plays_left(self, play: int) -> int:
        """How many plays the hand's plan has after this one."""
        return len(planner.plan(Hand.from_mask(self.hand & ~play)).plays)

    def fewest_plays(self, play: int) -> int:
        """As `plays_left`, but free wilds go with another play if one can take them."""
        parts = planner.split(self.hand & ~play & CARDS)
        wilds, others = parts.loose & WILDS, parts.plays()
        absorbed = any(generate.keys(other & CARDS | wilds) for other in others)
        return min(self.plays_left(play), len(others) + (wilds > 0 and not absorbed))

    def is_planned(self, play: int) -> bool:
        return any(planned & CARDS == play & CARDS for planned in self.plan)

    def broken(self, play: int) -> list[int]:
        """The planned plays that this one takes some cards of, and that cannot then be made."""
        left, cards = self.hand & ~play, play & CARDS
        return [
            planned
            for planned in self.plan
            if planned & cards and planned & left and not self._still_holds(left, planned)
        ]

    @staticmethod
    def _still_holds(left: int, planned: int) -> bool:
        key, wilds = planned >> KEY_SHIFT, (planned & WILDS).bit_count()
        others = generate.plays(left, key - 1)
        return any(p >> KEY_SHIFT == key and (p & WILDS).bit_count() <= wilds for p in others)

    def price(self, play: int) -> str:
        """What a play takes from the hand's plan: ``spends your J``; empty if it costs nothing."""
        if bits.is_bomb(play):
            return "uses up a bomb"
        if self.is_planned(play):
            return ""
        broken = self.broken(play)
        prices = [f"spends your {listing(Hand.from_mask(play & WILDS))}"] if play & WILDS else []
        if split := [each for each in broken if each & play & NUMBERS]:
            prices.append(f"breaks up your {listing(map(named, split[:2]))}")
        elif broken:  # only by taking its wild
            prices.append(f"leaves your {named(broken[0])} a wild short")
        return " and ".join(prices)

    def bomb_on_show(self, key: int) -> bool:
        """Whether some opponent's face-up wilds make a bomb that beats this reading."""
        shown = (generate.wild_bombs(self.view.wilds[seat].mask) for seat in self.rivals)
        return any(bomb >> KEY_SHIFT > key for bombs in shown for bomb in bombs)

    @property
    def may_hide_a_bomb(self) -> bool:
        hidden = (self.view.counts[seat] - len(self.view.wilds[seat]) for seat in self.rivals)
        return max(hidden) >= _NUMBER_BOMB_SIZE and bool(generate.bombs(self.view.unseen.mask))

    def beatable(self, key: int, *, with_wilds: bool = True) -> bool:
        """Whether some opponent could hold a higher play of this shape."""
        view, (width, length, rank) = self.view, bits.parts(key)
        for seat in self.rivals:
            if view.counts[seat] < width * length:
                continue
            wilds = view.wilds[seat].mask if with_wilds else 0
            pool = wilds | (view.unseen.mask if view.counts[seat] > len(view.wilds[seat]) else 0)
            if length == 1:
                keys = [play >> KEY_SHIFT for play in generate.sets(pool, width, rank)]
            else:
                keys = list(planner.run_cores(pool, width, length, wilds.bit_count()).values())
            if any(higher > key for higher in keys):
                return True
        return False

    def passed_on(self, seat: int, key: int) -> int:
        """The seat's latest pass on a play of this shape and no higher rank, or 0."""
        passes = (table for who, table, play in decisions(self.view) if (who, play) == (seat, PASS))
        alike = [t for t in passes if t >> SHAPE_SHIFT == key >> SHAPE_SHIFT and t <= key]
        return alike[-1] if alike else 0

    def answer_share(self, key: int) -> float | None:
        """How often some opponent holds a higher play of this shape that needs no wild."""

        def answers(hand: int) -> bool:
            return any(play >> KEY_SHIFT < BOMB for play in generate.plays(hand & NUMBERS, key))

        return self._share(lambda deal: any(answers(deal.hands[seat]) for seat in self.rivals))

    def out_share(self, seat: int, key: int) -> float | None:
        """How often the seat's whole hand is one play that goes on this reading."""
        return self._share(lambda deal: generate.whole(deal.hands[seat], key) > 0)

    def _share(self, holds: Callable[[Position], bool]) -> float | None:
        return fmean(map(holds, self._deals)) if self._deals else None
