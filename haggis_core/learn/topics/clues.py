"""Deducing Haggle's values from clues."""

from collections.abc import Iterable, Mapping
from itertools import combinations, product

from haggis_core import haggle
from haggis_core.haggle.rulesets.clues import Clue, deduce
from haggis_core.haggle.rulesets.kinds import Value
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.topics.common import code, rule_cards

_COLOURS = haggle.ORIGINAL.colours
_TYPING = "Answer with a dict, or type each colour and its value, with commas between."


def _known(*seen: int) -> Mapping[str, int | None]:
    return haggle.Knowledge(seen=seen, players=1).values


def _clues(*seen: int) -> list[Clue]:
    cards = (it for it in haggle.ORIGINAL.pipeline.effects if isinstance(it, Value))
    return [clue for card in cards if card.number in seen for clue in card.clues]


def _fitting(clues: Iterable[Clue], most: int) -> list[dict[str, int]]:
    """Every choice of values from 1 to ``most`` of which the clues are true."""
    choices = list(product(range(1, most + 1), repeat=len(_COLOURS)))
    for clue in clues:
        choices = list(filter(clue.agrees, choices))
    return [dict(zip(_COLOURS.names, each, strict=True)) for each in choices]


def blue() -> Exercise:
    known = _known(1, 3)
    return Exercise(
        f"You have seen these rule cards. What is one blue card worth?\n{rule_cards([1, 3])}",
        known["blue"],
        title="Two clues",
        slips={
            known["yellow"]: "That is what a yellow card is worth.",
            known["orange"]: "That is what a pair of blue cards is worth.",
            8: "It is the orange card that is worth more.",
        },
        hint="Start from the one colour whose value is stated.",
        solution="An orange card is worth 4, and two blue cards are worth as much.",
    )


def values() -> Exercise:
    texts = ("white = 2 red", "red + yellow = 10", "red = yellow + 4", "orange = blue + yellow")
    clues = [Clue.read(text, _COLOURS) for text in (*texts, "2 blue = white + 2")]
    exact = deduce(clues, len(_COLOURS))
    return Exercise(
        f"A host has changed the values. Work out all five. {_TYPING}\n"
        + "\n".join(clue.sentence for clue in clues),
        {name: int(value or 0) for name, value in zip(_COLOURS.names, exact, strict=True)},
        title="A fresh puzzle",
        hint="Two of the clues speak of the same two colours. Start with those.",
        solution="The second and third clues fix red and yellow. Red gives white, white gives "
        "blue, and blue gives orange.",
    )


def possible() -> Exercise:
    possible = {each["red"] for each in _fitting(_clues(1), 5)}
    return Exercise(
        "You have seen only this card, and know that every value is a whole number above zero. "
        f"List every value that a red card could have.\n{rule_cards([1])}",
        possible,
        title="What is still open?",
        slips={
            frozenset({*possible, 4}): "A yellow card must be worth something too.",
            frozenset({_known(1, 3)["red"]}): "That is one of them, but this card allows others.",
            frozenset(possible - {2}): "Nothing says that two colours cannot have the same value.",
        },
        hint="Try each value for yellow in turn.",
        solution="Red and yellow add up to 4, and each is at least 1.",
    )


def enough() -> Exercise:
    fixing = next(pair for pair in combinations((1, 2, 3), 2) if _known(*pair)["red"])
    return Exercise(
        "Which two of these cards are enough to fix the value of red, if values need not be whole "
        f"numbers? Give their numbers.\n{rule_cards([1, 2, 3])}",
        set(fixing),
        title="Which clues do you need?",
        slips={
            frozenset({1, 2}): "With those, nothing tells you what yellow is worth.",
            frozenset({2, 3}): "Those only compare colours: you could double every value.",
            frozenset({1, 2, 3}): "One of them is not needed.",
        },
        hint="You need a card that states a value, and a chain from there to red.",
        solution="Card 1 gives orange, card 3 then gives blue and yellow, and card 1 gives red.",
    )


def impostor() -> Exercise:
    clues, real = _clues(2, 3), _known(1, 2, 3)

    def accept(given: dict[str, int]) -> bool | str:
        if min(given.values()) <= 0:
            return "Every value must be above zero."
        for clue in clues:
            if not clue.agrees(list(given.values())):
                return f"That breaks this clue: {clue.sentence}"
        return given != real or "Those are the real values. Find others that fit as well."

    return Exercise(
        "Show that these two cards do not fix the values: give five values above zero that fit "
        f"both, but are not the real ones. {_TYPING}\n{rule_cards([2, 3])}",
        next(each for each in _fitting(clues, 6) if each != real),
        title="An impostor",
        accept=accept,
        hint="Choose yellow freely, and see which colours follow. Then choose red.",
        solution="Yellow fixes blue and orange, and any red that puts white on top will do.",
    )


def solve() -> Exercise:
    def solve(both: int, gap: int) -> list[int]:
        texts = f"red + yellow = {both}", f"red = yellow + {gap}"
        exact = deduce([Clue.read(text, _COLOURS) for text in texts], len(_COLOURS))
        return [int(exact[_COLOURS.find(name)] or 0) for name in ("red", "yellow")]

    return Exercise(
        "A red and a yellow card together are worth `both`, and the red is worth `gap` more than "
        "the yellow. Write `solve(both, gap)`, which returns the two values as `[red, yellow]`.",
        solve,
        title="Solve any such clues",
        cases=[(2 * yellow + gap, gap) for yellow in range(1, 6) for gap in range(1, 5)],
        slips={lambda both, gap: solve(both, gap)[::-1]: "Red comes first."},
        hint="Add the two clues together, and yellow drops out.",
        solution=code(
            "The sum of the clues is two reds, and their difference is two yellows.",
            """
            def solve(both, gap):
                return [(both + gap) / 2, (both - gap) / 2]
            """,
        ),
    )
