"""Puts into words what happens in a Haggis round."""

from collections.abc import Callable, Iterator

from haggis_core import haggis
from haggis_core.haggis import words
from haggis_core.haggis.combinations import narrowed
from haggis_core.haggis.public import Event, Trick
from haggis_core.learn.scene import NAMES, Feedback, Line, Shown, does, named, whom
from haggis_core.text import counted


def refusal(
    verdict: haggis.Verdict, round_: haggis.Round, helps: Callable[[haggis.Move], bool]
) -> Feedback:
    """The engine's reason, with a suggestion only if following it ``helps`` towards the goal."""
    verdict = narrowed(verdict, round_.hands[0], round_.table, helps)
    return Feedback(False, verdict.reason, verdict.clause, suggestion=verdict.suggestion)


def transcript(round_: haggis.Round) -> tuple[Shown, ...]:
    """Every move so far, to be read from left to right."""
    return tuple(_shown(event.seat, event.move) for event in round_.log if event.move)


def _shown(seat: int, move: haggis.Move) -> Shown:
    if move.combination:
        return Shown(NAMES[seat], move.combination.layout)
    gift = move.give_to
    return Shown(NAMES[seat], note="pass" if gift is None else f"gives it to {whom(gift)}")


def instruction(move: haggis.Move) -> str:
    """The sentence that gives a move away."""
    if move.give_to is not None:
        return f"Give the trick to {whom(move.give_to)}."
    if not move.combination:
        return "Pass."
    if len(move.cards) == 1:
        return f"Play {named(move.cards)}."
    return f"Play {named(move.cards)}, as a {words.aside(move.combination.key)}."


def past_tense(event: Event) -> str:
    """What the learner did, to follow "when you"."""
    if event.move is None:
        return f"bet {event.bet}"
    if event.move.give_to is not None:
        return f"gave the trick to {whom(event.move.give_to)}"
    play = event.move.combination
    return f"played the {words.aside(play.key)}" if play else "passed"


def tell(before: haggis.Round, after: haggis.Round) -> str:
    """What happened between two moments, apart from the learner's own moves."""
    sentences: list[str] = []
    for event in after.log[len(before.log) :]:
        following = before.apply(event)
        sentences += _sentences(event, before, following)
        before = following
    return " ".join(sentences)


def _sentences(event: Event, before: haggis.Round, after: haggis.Round) -> Iterator[str]:
    seat, move = event.seat, event.move
    if move is None:
        yield f"{does(seat, 'bet')} {event.bet}."
    elif move.combination and len(after.out) > len(before.out):
        yield f"{does(seat, 'go')} out with a {words.aside(move.combination.key)}."
    elif seat and move.combination:
        verb = "play" if before.trick else "lead"
        yield f"{does(seat, verb)} a {words.aside(move.combination.key)}."
    elif seat and move.is_pass:
        yield f"{does(seat, 'pass')}."
    if len(after.tricks) > len(before.tricks) and not after.is_over:
        yield outcome(after.tricks[-1])


def outcome(trick: Trick) -> str:
    """Who won a trick, and who got its points."""
    points = counted(trick.points, "point")
    if trick.taker != trick.winner:
        return f"The bomb wins, and its trick ({points}) goes to {whom(trick.taker)}."
    return f"{does(trick.winner, 'take')} the trick{f' ({points})' if trick.points else ''}."


def turn(round_: haggis.Round) -> str:
    """What the learner has to decide now. It recommends nothing, as most moves miss a goal."""
    if round_.must_give:
        return "Your bomb has won, so choose who gets the trick."
    if round_.table is None:
        return "Your lead."
    if round_.hands[0].plays(round_.table):
        return "Your turn: will you beat it, or pass?"
    return "Nothing of yours beats it, so pass."


def working(round_: haggis.Round) -> tuple[Line, ...]:
    """The learner's score, line by line."""
    return tuple(Line(line.text, line.points) for line in round_.scores()[0].lines)
