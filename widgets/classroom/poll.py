"""The teacher's question on a student's phone. Nothing is judged on screen before the reveal."""

from collections.abc import Mapping
from itertools import count

from haggis_core.learn import Attempt
from haggis_host.classes.polls import ASKING, REVEALED, LivePoll
from widgets.base import Screen
from widgets.classroom import question
from widgets.classroom.member import Member
from widgets.course.board import Board


class PollScreen(Screen):
    """The board stays at the level's start, so that what it draws gives nothing away."""

    template = "classroom/poll.html"
    styles = question.STYLES

    def __init__(self, member: Member, room_id: int) -> None:
        self._member, self.live = member, LivePoll(member.store, room_id)
        self._student = member.student()
        self._view = self.live.view(self._student)
        super().__init__()
        self._board = self.add_part(
            "board", Board(self.live.poll.level.start(), count(), self._vote)
        )
        self.refresh()

    def catch_up(self) -> None:
        """Redraw if the teacher has moved on, or this student has answered on another device."""
        with self._lock:
            if self.live.view(self._student) != self._view:
                self.clear_notice()
                self.refresh()

    def context(self) -> Mapping[str, object]:
        view = self._view = self.live.view(self._student)
        poll, self._board.on_show = self.live.poll, view.phase == ASKING
        return {
            **question.context(self._board, poll.prompt, poll.rules),
            "number": self.live.id,
            "check": "Send",
            "asking": view.phase == ASKING,
            "revealed": view.phase == REVEALED,
            "poll": poll,
            "votes": [None if it is None else self.live.judge(it) for it in view.answers],
        }

    def _vote(self, before: Attempt, after: Attempt) -> Attempt:
        if len(after.moves) == len(before.moves):  # a hint
            return before
        if after.feedback is None:  # a hand that is still being built
            return after
        self.live.vote(self._member.student(), after.moves[-1], len(self._view.answers))
        return before
