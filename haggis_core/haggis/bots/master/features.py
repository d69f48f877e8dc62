"""What the networks are told: each true fact is a number, which picks one row of weights.

Every ``add_`` function appends facts from ``base`` up, and stays within the size named beside it.
No fact names a suit, so hands that differ only in their suits look alike.
"""

from haggis_core.haggis.bits import (
    BOMB,
    CARDS,
    KEY_SHIFT,
    NUMBERS,
    OF_SUIT,
    PASS,
    WILD_SHIFT,
    count_ranks,
    points,
)
from haggis_core.haggis.bots.master.moves import (
    COLUMNS,
    NUMBER_BOMBS,
    WIDTH_STARTS,
    has_odd_ranks,
    rows,
)
from haggis_core.haggis.bots.master.position import NOBODY, Position
from haggis_core.haggis.bots.master.tells import FAMILIES, RANKS, Tells, family

ONES = OF_SUIT[0]  # a 1 in the five bits of each rank
POINTS = 10  # the points that one unit of a network's output stands for
HAND = 21 * 9 + 8 + 18 + 2 + 40 + 10 + 6
KEY, ANSWERS, TELLS, UNSEEN, POTS = 13 * RANKS + 1, FAMILIES * 15, 4 * FAMILIES * RANKS, 72, 25
SHOWN = 18 + 8 + 3
# The critic's facts: the trick, and then a block for each seat, from the one to act.
TRICK = KEY + 3 * POTS + 6 + 4 + 9
SEAT = HAND + ANSWERS + 3
# The policy's facts: the hand that is kept, the move, the scene, and then a block for each rival.
MOVE = KEY + ANSWERS + 4 * POTS + 6
SCENE = UNSEEN + 7 + 4 + 3
RIVAL = SHOWN + TELLS
# The reader's facts: a rival's hand, what it has given away, and the unseen cards.
READING = HAND + RIVAL + UNSEEN


def _tally(cards: int) -> int:
    """How many cards there are of each rank, in that rank's five bits."""
    pairs = (cards & 5 * ONES) + (cards >> 1 & 5 * ONES)
    return (pairs & 3 * ONES) + (pairs >> 2 & 3 * ONES) + (cards >> 4 & ONES)


def _two_or_more(cards: int) -> int:
    """Those of the cards that share their rank with another."""
    return cards & ((_tally(cards) + 14 * ONES) >> 4 & ONES) * 31


def _add_ranks(facts: list[int], base: int, cards: int, most: int) -> None:
    """How many of the cards each rank has, up to ``most``: 9 * most facts."""
    counts = _tally(cards) if cards else 0
    while counts:
        count = counts & 31
        if count:
            facts.append(base + (count if count < most else most) - 1)
        counts >>= 5
        base += most


def add_hand(facts: list[int], base: int, hand: int) -> None:
    """HAND facts: its sets, its runs, the runs that lack one card, and what these leave alone."""
    a = hand & NUMBERS
    b, c, d, e = a >> 5, a >> 10, a >> 15, a >> 20
    links, runs = a & b, a & b & c
    in_runs, pair_links = runs | runs << 5 | runs << 10, _two_or_more(links)
    loose = a & ~(in_runs | pair_links | pair_links << 5)
    lone = loose ^ _two_or_more(loose)
    for cards, most in (
        (a, 5),
        (in_runs, 2),
        (loose ^ lone, 1),
        (lone, 1),
        (links, 3),
        (runs, 2),
        (runs & d, 1),
        (runs & d & e, 1),
        (a & c & ~b, 2),
        (a & d & (b ^ c), 1),
        (a & e & (b | c | d) & ~(b ^ c ^ d), 1),
        (lone & (lone >> 5 | lone >> 10), 1),
    ):
        if cards:
            _add_ranks(facts, base, cards, most)
        base += 9 * most
    wilds = hand >> WILD_SHIFT
    suits = a | b | c | d | e
    facts.append(base + wilds)
    facts.append(base + 8 + min(hand.bit_count(), 17))
    if has_odd_ranks(a):
        for bomb in NUMBER_BOMBS:
            if bomb & a == bomb & CARDS:
                facts.append(base + 26 + (bomb >> KEY_SHIFT > BOMB + 1))
                break
    facts.append(base + 28 + 4 * count_ranks(loose) + wilds.bit_count())
    facts.append(base + 68 + lone.bit_count())
    facts.append(base + 78 + ((suits | suits >> 25) & 31).bit_count())


def _key_fact(key: int) -> int:
    width, length, rank = key >> 8, key >> 4 & 15, key & 15
    if key > BOMB or not key:
        return 12 * RANKS + rank
    if length == 1:
        shape = min(width, 5) - 1
    else:
        shape = min(length, 6) + 2 if width == 1 else min(length, 3) + 7 if width == 2 else 11
    return shape * RANKS + rank - 2


def add_answers(facts: list[int], base: int, cards: int, key: int) -> None:
    """ANSWERS facts: how many higher plays of this shape the cards hold, or lack one card of."""
    if not 0 < key < BOMB:
        return
    width, length, rank = key >> 8, key >> 4 & 15, key & 15
    whole = nearly = 0
    if length == 1:
        for higher in range(rank - 1, 9):
            missing = width - (cards >> 5 * higher & 31).bit_count()
            whole += missing <= 0
            nearly += missing == 1
    else:
        for top in range(rank + 1, 12):
            held = cards & rows(length, top)
            if held.bit_count() >= width * length - 1:
                for index in range(WIDTH_STARTS[width], WIDTH_STARTS[width + 1]):
                    missing = width * length - (held & COLUMNS[index]).bit_count()
                    whole += missing == 0
                    nearly += missing == 1
    facts.append(base + 15 * family(key) + 3 * min(whole, 4) + min(nearly, 2))


def add_trick(facts: list[int], position: Position) -> None:
    """All that the critic is told besides the hands."""
    players, seat, hands, haggis, bets, pile, first, _ = position
    facts.append(_key_fact(pile.table))
    facts.append(KEY + (pile.taker - seat) % players * POTS + min(pile.pot, POTS - 1))
    base = KEY + 3 * POTS
    facts.append(base + (pile.owner - seat) % players * 2 + pile.passes)
    facts.append(base + 6 + (3 if first == NOBODY else (first - seat) % players))
    facts.append(base + 10 + min(points(haggis), 8))
    for turn in range(players):
        other, base = (seat + turn) % players, TRICK + turn * SEAT + HAND
        if other != pile.owner:
            add_answers(facts, base, hands[other], pile.table)
        facts.append(base + ANSWERS + bets[other] // 15 * (first == NOBODY))


def unseen_by(position: Position, seat: int) -> int:
    hands = position.hands
    return (hands[0] | hands[1] | hands[2] | position.haggis) & NUMBERS & ~hands[seat]


def add_unseen(facts: list[int], base: int, unseen: int) -> None:
    """UNSEEN facts."""
    _add_ranks(facts, base, unseen, 5)
    _add_ranks(facts, base + 45, unseen & unseen >> 5, 3)


def add_rival(facts: list[int], base: int, hand: int, bet: int, tells: Tells) -> None:
    """RIVAL facts. Of the hand, only its size and its wilds are used, which all can see."""
    facts.append(base + min(hand.bit_count(), 17))
    facts.append(base + 18 + (hand >> WILD_SHIFT))
    facts.append(base + 26 + bet // 15)
    base += SHOWN
    for marks in tells:
        while marks and hand:
            facts.append(base + ((marks & -marks) - 1).bit_count())
            marks &= marks - 1
        base += FAMILIES * RANKS


def add_scene(facts: list[int], position: Position, tells: tuple[Tells, Tells, Tells]) -> None:
    """What the policy is told about every move of the seat to act."""
    players, seat, hands, _, bets, pile, first, _ = position
    base = HAND + MOVE
    add_unseen(facts, base, unseen_by(position, seat))
    base += UNSEEN
    facts.append(base + ((pile.owner - seat) % players * 2 + pile.passes if pile.table else 6))
    facts.append(base + 7 + (3 if first == NOBODY else (first - seat) % players))
    facts.append(base + 11 + bets[seat] // 15 * (first == NOBODY))
    for turn in range(1, players):
        other, base = (seat + turn) % players, HAND + MOVE + SCENE + (turn - 1) * RIVAL
        add_rival(facts, base, hands[other], bets[other] * (first == NOBODY), tells[other])


def add_move(facts: list[int], position: Position, play: int) -> None:
    """What the policy is told about one move, besides the hand that it keeps."""
    players, seat, hands, _, _, pile, _, _ = position
    key = pile.table if play == PASS else play >> KEY_SHIFT
    facts.append(HAND + _key_fact(key))
    add_answers(facts, HAND + KEY, unseen_by(position, seat), key)
    base, kind = HAND + KEY + ANSWERS, 2 * (play == PASS) + (key > BOMB)
    facts.append(base + kind * POTS + min(pile.pot + points(play), POTS - 1))
    for turn in range(1, players if play else 1):
        spare = hands[(seat + turn) % players].bit_count() - (play & CARDS).bit_count()
        facts.append(base + 4 * POTS + 3 * (turn - 1) + (spare >= 0) + (spare > 0))
