"""The coach's judgements of the game's finished rounds, each worked out once."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from haggis_core import haggis
from haggis_core.haggis.bots.coach import Judgement, Review
from widgets.base.priority import at_low_priority
from widgets.play.game import GameInProgress


def _review(played: haggis.Round, seat: int, names: tuple[str, ...], _score: object) -> Review:
    return haggis.Coach(names=names).review(played, seat)


class Verdicts:
    """Shared by the review, the debrief and the practice, which ask for one decision at a time."""

    def __init__(self, table: GameInProgress) -> None:
        self._table, self._review = table, lru_cache(maxsize=256)(_review)
        self.listeners: list[Callable[[Review, Judgement], None]] = []  # told of each new one

    def of(self, played: haggis.Round, seat: int) -> Review:
        return self._review(played, seat, self._table.names, (played.totals, played.target))

    def of_game(self, seat: int) -> list[Review]:
        return [self.of(played, seat) for played in self._table.game.rounds if played.is_over]

    def judge_next(self, reviews: Sequence[Review], done: int) -> None:
        """``done`` is how many the page has seen judged, so that a stale timer does nothing."""
        waiting = [review for review in reviews if len(review.so_far) < len(review)]
        if waiting and done == progress(reviews)[0]:
            self.judge(waiting[0], len(waiting[0].so_far))

    def judge(self, review: Review, index: int) -> Judgement:
        judgement = at_low_priority(lambda: review[index])
        for listener in self.listeners:
            listener(review, judgement)
        return judgement


def progress(reviews: Sequence[Review]) -> tuple[int, int]:
    """How many decisions have been judged, and how many there are."""
    return sum(len(review.so_far) for review in reviews), sum(map(len, reviews))
