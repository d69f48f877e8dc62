"""The goals that levels are made of. Any answer that meets a level's goal solves it."""

from collections.abc import Callable
from functools import cache
from typing import Any

from haggis_core import haggis, haggle
from haggis_core.errors import Refusal
from haggis_core.haggis import bits
from haggis_core.haggis import words as naming
from haggis_core.learn.predicate import HAND, PLAY, ROUND, Goal, Handed, Played, describe
from haggis_core.learn.scene import NAMES, named
from haggis_core.learn.splitting import fewest_plays
from haggis_core.text import counted, listing, numeral, quoted

__all__ = [
    "ahead",
    "at_least",
    "beats",
    "best",
    "concedes",
    "highest",
    "holds_against",
    "largest",
    "leaves",
    "legal",
    "lowest",
    "not_last",
    "out_first",
    "passes",
    "scores",
    "shape",
    "size",
    "totals",
    "triggers",
    "uses",
    "uses_wild",
    "where",
    "wins",
    "worth",
]


def where(words: str, test: Callable[[Any], bool]) -> Goal:
    """A goal of your own. ``words`` completes the sentence "You must …".

    Raises `Refusal` unless given text and a function, and later if that raises a `ValueError`.
    """
    if not isinstance(words, str) or not callable(test):
        raise Refusal('Give the words, then the test: where("keep a pair", lambda play: …).')

    def tested(subject: Any) -> bool:
        try:
            return test(subject)
        except ValueError as fault:  # the author's code, so the author's to mend
            raise Refusal(f"The test of the goal {quoted(words)} failed: {fault}") from fault

    return Goal(words, tested)


# One Haggis play.

_FAMILIES = {"set": "set", "run": "sequence"}


@cache
def _shapes() -> frozenset[str]:
    keys = [(width, length) for width in range(1, 9) for length in range(1, 13)]
    return frozenset(naming.shape(bits.key_of(*key, 2)) for key in keys) - {"run of two"}


def shape(name: str) -> Goal:
    """A ``set``, ``run``, ``bomb`` or exact shape (``run of two pairs``); else raises `Refusal`."""
    if name not in {*_FAMILIES, "bomb"} and name not in _shapes():
        raise Refusal(
            f"There is no shape called {quoted(name)}. Write set, run or bomb, or an exact shape "
            "such as single, pair, triple, set of four, run of three or run of two pairs."
        )

    def test(it: Played) -> bool:
        play = it.move.combination
        return play is not None and (play.shape == name or play.kind == _FAMILIES.get(name))

    runs = "haggis.sequence.sets" if name.endswith("s") else "haggis.sequence.length"
    clause = "haggis.bomb.order" if name == "bomb" else runs if "run" in name else "haggis.set"
    return Goal(f"play a {name}", test, PLAY, clause)


def uses(cards: str) -> Goal:
    """The play includes all of these cards. Raises `NotationError` if they are unreadable."""
    wanted = haggis.Hand(cards)
    return Goal(f"use {named(wanted)}", lambda it: wanted in it.cards, PLAY)


def worth(points: int) -> Goal:
    """The cards played are worth exactly this many points."""
    return Goal(
        f"play cards worth {counted(points, 'point')}",
        lambda it: it.cards.points == points,
        PLAY,
        "haggis.cards.points",
        lambda it: f"Those cards are worth {counted(it.cards.points, 'point')}.",
    )


def beats(cards: str) -> Goal:
    """The play would beat this combination. Raises `Refusal` if the cards are not just one."""
    other = haggis.combination(cards)
    return Goal(
        f"beat a {naming.aside(other.key)}",
        lambda it: bool(it.move.combination and it.move.combination.beats(other)),
        PLAY,
        "haggis.trick.higher",
    )


def holds_against(hand: str) -> Goal:
    """Nothing in this hand beats the play. Raises `NotationError` if it is unreadable."""
    rival = haggis.Hand(hand)

    def why(it: Played) -> str:
        if it.move.is_pass:
            return describe(it)
        reply = rival.plays(it.move)[0]
        return f"Fox beats that with a {naming.aside(reply.key)}."

    def test(it: Played) -> bool:
        return not it.move.is_pass and not rival.plays(it.move)

    return Goal("play what Fox cannot beat", test, PLAY, "haggis.trick.higher", why)


def leaves(plays: int) -> Goal:
    """The cards that are left can be played in this many turns."""
    return Goal(
        f"leave no more than {counted(plays, 'play')}",
        lambda it: len(fewest_plays(it.left)) <= plays,
        PLAY,
        "haggis.goal",
        lambda it: f"After that, your cards need {counted(len(fewest_plays(it.left)), 'play')}.",
    )


def _extreme(pick: Callable[[list[int]], int]) -> Callable[[Played], bool]:
    """Tests whether a play has the rank that ``pick`` takes from all those of its shape."""

    def test(it: Played) -> bool:
        play = it.move.combination
        alike = [other.rank for other in it.others if play and other.shape == play.shape]
        return play is not None and play.rank == pick([play.rank, *alike])

    return test


def _but(better: str) -> Callable[[Played], str]:
    return lambda it: describe(it) if it.move.is_pass else f"{describe(it)[:-1]}, but {better}."


#: Any cards that may be played.
legal = Goal(
    "play cards",
    lambda it: not it.move.is_pass,
    PLAY,
    "haggis.trick.turn",
    lambda _: "A game would let you pass, but this puzzle does not.",
)
passes = Goal("pass", lambda it: it.move.is_pass, PLAY, "haggis.trick.pass")
uses_wild = Goal("use a wild", lambda it: bool(it.cards.wilds), PLAY, "haggis.wild.stand")
#: The highest, or lowest, legal play of its shape.
highest = Goal("play your highest", _extreme(max), PLAY, why=_but("you hold a higher one"))
lowest = Goal("play the lowest you can", _extreme(min), PLAY, why=_but("a lower one would do"))
largest = Goal(
    "play as many cards as you can",
    lambda it: all(len(it.cards) >= len(other.cards) for other in it.others) and bool(it.cards),
    PLAY,
    why=_but("you hold something bigger"),
)


# A Haggis round, played to its end.


def _totals(round_: haggis.Round) -> list[int]:
    return [score.total for score in round_.scores()]


def scoreline(round_: haggis.Round) -> str:
    """Everyone's score for the round, in a sentence."""
    mine, *theirs = _totals(round_)
    others = (f"{NAMES[seat]} {total}" for seat, total in enumerate(theirs, start=1))
    return f"{listing([f'You score {mine}', *others])}."


def scores(points: int) -> Goal:
    """You score at least this much for the round."""
    words = f"score at least {points}"
    return Goal(words, lambda it: _totals(it)[0] >= points, ROUND, _SCORE, scoreline)


def concedes(points: int) -> Goal:
    """No opponent scores more than this for the round."""
    words = f"hold every opponent to {points} or less"
    return Goal(words, lambda it: max(_totals(it)[1:]) <= points, ROUND, _SCORE, scoreline)


_SCORE = "haggis.score.round"
out_first = Goal("go out first", lambda it: it.out[0] == 0, ROUND, "haggis.goal")
not_last = Goal(
    "go out", lambda it: 0 in it.out, ROUND, "haggis.out.end", lambda _: "You are left with cards."
)
ahead = Goal(
    "score more than anyone else",
    lambda it: _totals(it)[0] > max(_totals(it)[1:]),
    ROUND,
    _SCORE,
    scoreline,
)


# A Haggle hand.


def _worst_loss(it: Handed) -> str:
    """The score, and the rule card that took most from it."""
    worst = min(it.seen.score.ledger, key=lambda line: line.points, default=None)
    lost = f" {worst.text}" if worst and worst.points < 0 and not it.seen.cut else ""
    return describe(it) + lost


def _reaches(it: Handed, points: int | None) -> bool:
    return it.certain is not None and points is not None and it.certain >= points


def totals(points: int) -> Goal:
    """The hand scores exactly this."""
    return Goal(
        f"score exactly {numeral(points)}",
        lambda it: it.seen.total == points and not it.seen.cut,
        HAND,
        why=_worst_loss,
    )


def at_least(points: int) -> Goal:
    """The hand is certain to score this or more."""
    return Goal(
        f"score at least {numeral(points)}", lambda it: _reaches(it, points), HAND, why=_worst_loss
    )


def size(cards: int) -> Goal:
    """The hand has exactly this many cards."""
    return Goal(
        f"hand in {counted(cards, 'card')}",
        lambda it: it.seen.hand.size == cards,
        HAND,
        why=lambda it: f"That is {counted(it.seen.hand.size, 'card')}.",
    )


def triggers(card: int) -> Goal:
    """This rule card acts on the hand. Raises `Refusal` if there is no such card."""
    rule = haggle.ORIGINAL.rule(card)
    return Goal(
        f"bring card {rule.number} into play",
        lambda it: it.seen.card(rule.number).applies,
        HAND,
        rule.clause,
        # The card's own finding would suggest cards that the level's pool may not hold.
        lambda it: f"{describe(it)} Card {rule.number} does not act on it.",
    )


def _standings(it: Handed) -> str:
    rivals = [s for s in it.seen.result.ranking if s.name != NAMES[0] and s.total is not None]
    if it.seen.total is None or not rivals:
        return describe(it)
    return (
        f"You score {numeral(it.seen.total)} and {rivals[0].name} {numeral(rivals[0].total or 0)}."
    )


#: No other choice from the same cards is certain to score more.
best = Goal(
    "find a hand that scores more",
    lambda it: _reaches(it, it.pool.best.total),
    HAND,
    why=_worst_loss,
)
wins = Goal(
    "score more than anyone else",
    lambda it: it.seen.result.winners == (NAMES[0],),
    HAND,
    "haggle.ties",
    _standings,
)
