"""A player that decides in microseconds, for the imagined rounds of the expert.

It keeps to its split, and picks the option with the highest sum of learned weights. Each weight
belongs to one fact about the position (a *table*) and one about the option (a *slot*). It sees
its own cards and the open facts, never another hand. scripts/train_haggis_policy.py fits it.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from haggis_core.haggis import bits, generate
from haggis_core.haggis.bits import BOMB, CARDS, KEY_SHIFT, NUMBERS, OF_RANK, RANK_FIELD, WILDS
from haggis_core.haggis.bots.planner import Split, run_cores

STYLES = 41  # slots 0 to 40 say what is played; the next 32 say what is left
SLOTS = STYLES + 32
# The bands into which the open facts are sorted.
CARD_BAND = ("1", "1", "2", "3", *["4-5"] * 2, *["6-8"] * 3, *["9-12"] * 4, *["13+"] * 5)
WILD_BAND = ("none", "J or Q", "J or Q", "two", "K", "two", "two", "three")
POT_BAND = (*["0-1"] * 2, *["2-4"] * 3, *["5-8"] * 4, *["9+"] * 42)

# Leading?, the fewest cards a rival holds, the rivals' wilds, the pot, and the seating.
Context = tuple[bool, str, str, str, int]


@dataclass(slots=True)
class Option:
    base: int  # the part of its score that does not depend on the other players
    style: int
    remainder: int
    play: int
    after: Split


@cache
def style(key: int) -> int:
    """Sort readings into 41 kinds that play alike. 0 is the pass."""
    width, length, rank = bits.parts(key)
    if key > BOMB or not key:
        return key and 34 + rank
    if length == 1:
        return {1: rank - 1, 2: 11 + rank, 3: 22 + (rank - 2) // 3}.get(width, 25)
    if width > 1:
        return 32 + (rank > 7) if width * length == 4 else 34
    return {3: 26 + (rank > 6) + (rank > 9), 4: 29 + (rank > 8)}.get(length, 31)


def context_tables(context: Context) -> list[str]:
    leading, cards, wilds, pot, seating = context
    turn = "lead" if leading else "follow"
    return [
        turn,
        f"{turn}, rival's cards {cards}",
        f"{turn}, rival's wilds {wilds}",
        f"{turn}, pot {pot}",
        f"{turn}, seating {seating}",
    ]


def own_table(leading: bool, plays_left: int) -> str:
    return f"{'lead' if leading else 'follow'}, plays left {min(plays_left, 4)}"


class Policy:
    """One set of weights, arranged for speed."""

    def __init__(self, weights: Mapping[str, list[int]]) -> None:
        self.tables = defaultdict(lambda: [0] * SLOTS, weights)
        self.row = cache(self._row)
        self._own = [[self.tables[own_table(lead, n)] for n in range(8)] for lead in (False, True)]
        self._held = held = self.tables["held"]
        worth = [
            [held[style(bits.key_of(g.bit_count(), 1, rank))] if g else 0 for g in range(32)]
            for rank in range(2, 11)
        ]
        worth.append([*held[STYLES : STYLES + 8], *[0] * 24])
        self._worth = [[a + b for a in worth[n + 1] for b in worth[n]] for n in range(0, 10, 2)]

    def _row(self, context: Context) -> list[int]:
        tables = [self.tables[name] for name in context_tables(context)]
        return list(map(sum, zip(*tables, strict=True)))

    def options(self, split: Split, table: int) -> list[Option]:
        """The few moves worth a thought. One that goes out is the only one."""
        if out := _going_out(split.hand, table):
            return [Option(base=0, style=0, remainder=0, play=out, after=Split(0, 0, ()))]
        plays = _replies(split, table) if table else _leads(split)
        return [self.option(play, split.without(play & CARDS), table) for play in plays]

    def option(self, play: int, after: Split, table: int) -> Option:
        _, loose, runs = after
        a, b, c, d, e = self._worth
        block = bits.TWO_RANKS
        base = a[loose & block] + b[loose >> bits.FROM_4 & block] + c[loose >> bits.FROM_6 & block]
        base += d[loose >> bits.FROM_8 & block] + e[loose >> bits.FROM_10]
        for run in runs:
            base += self._held[style(run >> KEY_SHIFT)]
        left = bits.count_ranks(loose) + len(runs)
        left = left if left < 7 else 7
        kind = style(play >> KEY_SHIFT)
        remainder = STYLES + 4 * left + (loose & WILDS).bit_count()
        return Option(base + self._own[not table][left][kind], kind, remainder, play, after)


@cache
def trained(players: int) -> Policy:
    """The shipped weights for so many players still holding cards."""
    text = files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return Policy(json.loads(text)[str(players)])


def _going_out(hand: int, table: int) -> int:
    size, (width, length, _) = hand.bit_count(), bits.parts(table)
    if size > 9 or (size > 4 and table and size != width * length):
        return 0
    return generate.whole(hand, table)


def _leads(split: Split) -> list[int]:
    plays = split.plays()
    wilds = split.loose & WILDS
    if len(plays) <= 2:
        plays += generate.sets(wilds, 1) + generate.bombs(wilds)
    return plays


def _replies(split: Split, table: int) -> list[int]:
    hand, loose, runs = split
    width, length, above = bits.parts(table)
    plays = [bits.PASS]
    if length == 1:
        plays += _sets(loose, width, above)
    elif table < BOMB and hand.bit_count() >= width * length:
        plays += _runs(split, width, length, above)
    bombs = generate.wild_bombs(loose & WILDS)
    plays += [bomb for bomb in (*bombs, *runs) if bomb >> KEY_SHIFT > max(table, BOMB)]
    return plays


def _sets(loose: int, size: int, above: int) -> list[int]:
    wilds, plays = loose & WILDS, []
    for rank in range(above + 1, 11):
        if group := loose & OF_RANK[rank]:
            if group.bit_count() > size:
                group = bits.highest_cards(group, size)
            if choices := generate.wild_choices(wilds, size - group.bit_count()):
                plays.append(bits.key_of(size, 1, rank) << KEY_SHIFT | group | choices[0])
    if size == 1 and wilds:
        plays += generate.wild_singles(wilds, above)
    return plays


def _runs(split: Split, width: int, length: int, above: int) -> list[int]:
    shape, wilds = bits.key_of(width, length, 0), split.loose & WILDS
    planned = [run for run in split.runs if run >> KEY_SHIFT & ~RANK_FIELD == shape]
    plays = [run for run in planned if run >> KEY_SHIFT & RANK_FIELD > above]
    spare = min(wilds.bit_count(), 2)
    for cards, key in run_cores(split.hand & NUMBERS | wilds, width, length, spare).items():
        if key & RANK_FIELD > above and all(run & NUMBERS != cards for run in planned):
            needed = width * length - cards.bit_count()
            wild = generate.wild_choices(wilds, needed, width, key & RANK_FIELD)[0]
            plays.append(bits.play_of(key, cards | wild))
    return plays
