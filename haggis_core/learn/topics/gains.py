"""Gains from trade: the same card is worth more to one player than to another."""

from collections.abc import Callable
from functools import cache
from itertools import permutations, product

from haggis_core.haggle import Hand
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import code, in_play, total

_CARDS = (5, 13, 14)
_MINE, _THEIRS = Hand("1r 2b 2o 1w"), Hand("1r 4y 1b")
_TABLE = f"You hold {_MINE.words}. Fox holds {_THEIRS.words}."
_SHOWN = {"You": _MINE, "Fox": _THEIRS}
Counts = dict[str, int]


def _gain(hand: Hand, give: str, get: str, cards: tuple[int, ...] = _CARDS) -> int:
    return total(hand.add(give, -1).add(get), cards) - total(hand, cards)


def _gains(give: str, get: str) -> tuple[int, int]:
    return _gain(_MINE, give, get), _gain(_THEIRS, get, give)


def mine() -> Exercise:
    return Exercise(
        f"You hold {_MINE.words}. How many points do you gain by swapping the red card for a "
        f"blue one?\n{in_play(_CARDS)}",
        _gain(_MINE, "red", "blue"),
        title="Is it a good swap?",
        slips={
            _gain(_MINE, "red", "blue", ()): "That is by the basic values alone.",
            total(_MINE - "1r" + "1b", _CARDS): "That is your new score, not the gain.",
            total(_MINE + "1b", _CARDS) - total(_MINE, _CARDS): "You also give up the red card.",
        },
        show={"You": _MINE},
        hint="Score the hand before and after. What does a third blue card do?",
        solution="You lose 3 and gain 2, and card 14 takes one orange card from 4 to 16.",
    )


def together() -> Exercise:
    ours, theirs = _gains("white", "blue")
    return Exercise(
        f"{_TABLE} You give your white card for Fox's blue one. By how much do your two scores, "
        f"added together, go up?\n{in_play(_CARDS)}",
        ours + theirs,
        title="Points from nowhere",
        slips={
            0: "No cards are made, but the same card can score more in another hand.",
            ours: "That is your gain alone.",
            theirs: "That is Fox's gain alone.",
        },
        show=_SHOWN,
        hint="Work out each player's gain. Which boost does each card set off in its new hand?",
        solution=f"You gain {ours} through card 14, and Fox gains {theirs} through card 13.",
    )


def both() -> Exercise:
    def accept(swap: tuple[str, ...]) -> bool | str:
        if len(swap) != 2:
            return "Name two colours: the one that you give, then the one that you get."
        give, get = (_MINE.colours[_MINE.colours.find(name)].name for name in swap)
        if not _MINE[give] or not _THEIRS[get]:
            return f"Fox has no {get} card." if _MINE[give] else f"You have no {give} card."
        ours, theirs = _gains(give, get)
        if ours <= 0:
            return "You would gain nothing by that." if not ours else f"You would lose {-ours}."
        return theirs > 0 or f"You would gain {ours}, but Fox would not, and so refuses."

    others = (it for it in permutations(_MINE, 2) if it != ("white", "blue"))
    return Exercise(
        f"{_TABLE} Find a swap of one card for one that raises both scores. Name the colour that "
        f"you give, then the one that you get.\n{in_play(_CARDS)}",
        next(swap for swap in others if accept(swap) is True),
        title="Good for both",
        accept=accept,
        show=_SHOWN,
        hint="Which card would you like most? Then what could Fox use better than that card?",
        solution="The blue card sets off card 14 for you, but is worth only its 2 to Fox.",
    )


def price() -> Exercise:
    hand, cards = Hand("6r 2b 1o"), (14,)

    def most(cards: tuple[int, ...]) -> int:
        after = {n: total(hand.add("red", -n).add("blue"), cards) for n in range(hand["red"] + 1)}
        return max(n for n, points in after.items() if points > total(hand, cards))

    return Exercise(
        f"You hold {hand.words}. What is the largest number of red cards that you could pay for "
        f"one blue card, and still raise your score?\n{in_play(cards)}",
        most(cards),
        title="Your highest price",
        slips={
            most(()): "That is by the basic values alone.",
            most(cards) + 1: "At that price you would lose a little.",
        },
        show={"You": hand},
        hint="How much does one more blue card add to this hand?",
        solution="The blue card adds 2 + 12 = 14, and each red card costs you 3.",
    )


@cache
def _score(counts: tuple[tuple[str, int], ...]) -> int:
    return total(dict(counts), _CARDS)


def swaps() -> Exercise:
    def score(hand: Counts) -> int:
        return _score(tuple(hand.items()))

    def gains(mine: Counts, theirs: Counts) -> list[tuple[int, int]]:
        def gain(hand: Counts, give: str, get: str) -> int:
            return score({**hand, give: hand[give] - 1, get: hand[get] + 1}) - score(hand)

        possible = (it for it in permutations(mine, 2) if mine[it[0]] and theirs[it[1]])
        return [(gain(mine, give, get), gain(theirs, get, give)) for give, get in possible]

    def good_swaps(mine: Counts, theirs: Counts, score: Callable[[Counts], int]) -> int:
        return sum(min(pair) > 0 for pair in gains(mine, theirs))

    texts = ("1r", "1y", "1o", "1b 1o", "1y 1w", "2b 2o", "3y 1b", _MINE, _THEIRS)
    hands = [dict(Hand(text)) for text in (*texts, "2y 1o 1w", "1y 1b 1w")]
    return Exercise(
        "Write `good_swaps(mine, theirs, score)`: how many swaps of one card for one raise both "
        "players' scores? A swap is a colour given and a colour got. Each hand is a dict of all "
        "five colours and their counts, and `score(hand)` scores one.",
        good_swaps,
        title="Find every good swap",
        cases=[(ours, others, score) for ours, others in product(hands, repeat=2)],
        slips={
            lambda a, b, _: sum(it[0] > 0 for it in gains(a, b)): "The other player must gain too.",
            lambda a, b, _: sum(sum(it) > 0 for it in gains(a, b)): "Each must gain, not just "
            "the two together.",
            lambda a, b, _: sum(min(it) >= 0 for it in gains(a, b)): "Breaking even is no gain.",
        },
        hint="Try each pair of colours on copies of the hands. Nobody can give what they lack.",
        solution=code(
            "Score a changed copy of each hand.",
            """
            def good_swaps(mine, theirs, score):
                def gains(hand, give, get):
                    after = {**hand, give: hand[give] - 1, get: hand[get] + 1}
                    return hand[give] > 0 and score(after) > score(hand)

                pairs = [(a, b) for a in mine for b in theirs if a != b]
                return sum(gains(mine, a, b) and gains(theirs, b, a) for a, b in pairs)
            """,
        ),
    )
