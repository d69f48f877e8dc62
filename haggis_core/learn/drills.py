"""Endless practice. A drill's name and a number always give the same level."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from haggis_core import haggis, haggle
from haggis_core.errors import Refusal
from haggis_core.learn import ask, goals
from haggis_core.learn.kinds.plays import Play
from haggis_core.learn.kinds.quizzes import Predict
from haggis_core.learn.predicate import PLAY, Goal, Played, describe
from haggis_core.learn.runner import Level
from haggis_core.text import quoted

_SHAPES = {
    2: ("pair", "bomb"),
    3: ("triple", "run of three", "bomb"),
    4: ("set of four", "run of four", "run of two pairs", "bomb"),
    5: ("set of five", "run of five"),
    6: ("set of six", "run of six", "run of three pairs", "run of two triples"),
}


def _deal(rng: Random) -> haggis.Round:
    return haggis.Round.deal(2, rng.randrange(10**9))


def _any_shape(rng: Random, plays: list[haggis.Combination]) -> haggis.Combination:
    """A play whose shape is chosen first, so that rare shapes come up as often as common ones."""
    shape = rng.choice(sorted({play.shape for play in plays}))
    return rng.choice([play for play in plays if play.shape == shape])


def _name_it(rng: Random) -> Level:
    hand = _deal(rng).hands[0] - rng.choice(["J Q K", "Q K", "J K", "K"])
    cards = _any_shape(rng, [play for play in hand.plays() if len(play.cards) in _SHAPES]).cards
    if rng.random() < 0.35:
        out = rng.choice(list(cards - cards.wilds or cards))
        near = [card for card in haggis.Hand.deck(2) - cards if abs(card.rank - out.rank) <= 2]
        cards = cards - out + rng.choice(near)
    question = ask.name(str(cards), *_SHAPES[len(cards)])
    return Predict("What can these cards be played as?", teaches="haggis.set", question=question)


def _cheapest(it: Played) -> bool:
    play = it.move.combination
    if play is None:
        return all(other.is_bomb for other in it.others)
    return not play.is_bomb and goals.lowest.test(it)


def _why_not_cheapest(it: Played) -> str:
    if it.move.is_pass:
        return "You passed, but you can beat it."
    bombed = it.move.combination is not None and it.move.combination.is_bomb
    return "That is a bomb." if bombed else f"{describe(it)[:-1]}, but a lower one would do."


_CHEAPEST = Goal(
    "play your lowest answer, or pass if you have only bombs",
    _cheapest,
    PLAY,
    "haggis.trick.higher",
    _why_not_cheapest,
)


def _beat_it(rng: Random) -> Level:
    mine, theirs = _deal(rng).hands
    leads = [play for play in (theirs - "J Q K").plays() if not play.is_bomb and play.rank < 9]
    return Play(
        "Beat this with your lowest play, but not with a bomb. If you cannot, pass.",
        teaches="haggis.trick.type haggis.trick.higher",
        hand=str(mine - rng.choice(["J Q K", "J Q K", "Q K"])),
        on=str(_any_shape(rng, leads)),
        goal=_CHEAPEST,
        nudge="Match the shape first, starting just above Fox's rank.",
    )


def _find_the_bomb(rng: Random) -> Level:
    wanted = haggis.BOMBS[-1 if rng.random() < 0.25 else 0]
    hand = _deal(rng).hands[0]
    while not wanted.within(hand):
        hand = _deal(rng).hands[0]
    return Play(
        "This hand hides a bomb that needs no wild. Play it.",
        teaches="haggis.bomb.numbers",
        hand=str(hand),
        goal=goals.shape("bomb") & ~goals.uses_wild,
        nudge="Look at the 3s, 5s, 7s and 9s: one suit, or four.",
    )


def _score_it(rng: Random) -> Level:
    dealt = _deal(rng)
    hands = [
        " ".join(rng.sample(list(hand), size))
        for hand, size in zip(dealt.hands, (4, 8), strict=True)
    ]
    round_ = haggis.Round.from_hands(hands)
    while not round_.is_over:
        round_ = round_.play(rng.choice(round_.legal_moves()))
    question = ask.round_score(
        hands,
        "; ".join(map(str, round_.log)),
        haggis=str(dealt.haggis),
        bets=[rng.choice([0, 0, 0, 15, 30]) for _ in hands],
    )
    return Predict(
        "The round is over. What do you score?", teaches="haggis.score.round", question=question
    )


def _score_a_hand(rng: Random) -> Level:
    while True:
        mine, *rivals = (each.cards for each in haggle.deal(3, rng.randrange(10**9)).players)
        if haggle.analyse(mine, rivals).total is not None:
            question = ask.score(str(mine), [str(rival) for rival in rivals])
            prompt = "Every rule card counts. What do you score?"
            return Predict(prompt, teaches="haggle.order", question=question)


class Drill(NamedTuple):
    """A kind of practice: how the map shows it, and what makes one of its levels."""

    title: str
    summary: str
    make: Callable[[Random], Level]
    cover: str
    game: str = "haggis"


DRILLS = {
    "name-it": Drill("Name it", "Set, run, bomb or nothing?", _name_it, "7r 8g J Q"),
    "beat-it": Drill("Beat it", "Find the cheapest answer.", _beat_it, "9r 9g"),
    "find-the-bomb": Drill(
        "Find the bomb", "Spot it in a full hand.", _find_the_bomb, "3b 5b 7b 9b"
    ),
    "score-it": Drill("Score it", "Add up a round of Haggis.", _score_it, "5o 9g J"),
    "score-a-hand": Drill(
        "Score a Haggle hand", "All fifteen cards at once.", _score_a_hand, "1r 1b 1w", "haggle"
    ),
}


@lru_cache(maxsize=8)
def drill(name: str, seed: int) -> Level:
    """Level number ``seed`` of a drill. Raises `Refusal` if there is no such drill.

    >>> drill("find-the-bomb", 7).id
    'find-the-bomb.7'
    """
    if name not in DRILLS:
        raise Refusal(f"There is no drill called {quoted(name)}. Try {', '.join(DRILLS)}.")
    made = DRILLS[name].make(Random(f"{name} {seed}"))
    return replace(made, id=f"{name}.{seed}", title=f"{DRILLS[name].title} {seed}")
