"""A finished round, judged one decision at a time so that the page keeps answering."""

from haggis_core import haggis
from haggis_core.haggis.bots.coach import Judgement
from haggis_core.text import counted


class RoundReview:
    """One seat's decisions in round ``number``, and the one on show."""

    def __init__(self, coach: haggis.Coach, played: haggis.Round, number: int, seat: int) -> None:
        self._decisions = coach.review(played, seat)
        self.played, self.number, self.seat = played, number, seat
        self.total = len(self._decisions)
        self.judged: list[Judgement] = []
        self.index = 0

    @property
    def done(self) -> bool:
        return len(self.judged) == self.total

    @property
    def current(self) -> Judgement | None:
        return self.judged[self.index] if self.judged else None

    @property
    def position(self) -> haggis.Round:
        """The round just before the decision on show."""
        return self.played.at(self.current.step if self.current else 0)

    @property
    def summary(self) -> str:
        slips = [judgement.loss for judgement in self.judged if judgement.grade]
        if not self.done:
            return f"The coach has looked at {len(self.judged)} of {self.total} decisions…"
        if not self.total:
            return "There was no choice to make in this round."
        if not slips:
            return f"No clear mistake in {counted(self.total, 'decision')}. Well played."
        cost = f"{'The worst' if len(slips) > 1 else 'It'} cost about {max(slips):.0f} points."
        return f"{len(slips)} of {counted(self.total, 'decision')} could have been better. {cost}"

    def judge_next(self) -> None:
        if not self.done:
            self.judged.append(self._decisions[len(self.judged)])

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.judged) - 1))
