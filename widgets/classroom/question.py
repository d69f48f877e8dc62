"""What the templates need to draw a level outside the course: as a poll, or on the projector."""

from functools import partial
from itertools import count

from haggis_core import haggis, haggle, learn
from haggis_core.errors import Refusal
from haggis_core.learn.kinds.rounds import Duel
from widgets.course.board import Board

STYLES = ("felt/felt.css", "course/course.css", "classroom/classroom.css")


def to_look_at(attempt: learn.Attempt) -> Board:
    """A board that takes no answer."""
    board = Board(attempt, count(), lambda before, _: before)
    board.on_show = False
    return board


def context(
    board: Board, prompt: str, rules: haggle.RuleSet = haggle.ORIGINAL
) -> dict[str, object]:
    """For ``question.html``."""
    return {
        **board.context(),
        "board": board,
        "prompt": prompt,
        "haggle": rules,
        "cards_of": partial(cards_of, board.level),
    }


def cards_of(level: learn.Level, action: str) -> haggis.Hand:
    """The Haggis cards in an answer, if it has any."""
    if not isinstance(level, learn.Play | learn.FindAll | learn.Split | Duel):
        return haggis.Hand()
    try:
        return haggis.Hand(action.partition("=")[0])
    except Refusal:  # a pass, a bet or a gift
        return haggis.Hand()
