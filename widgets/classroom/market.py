"""Haggle for a student in a class, who needs no second joining."""

from collections.abc import Mapping
from contextlib import suppress

from haggis_core.errors import Refusal
from haggis_core.names import name_key
from haggis_host.live_haggle import LiveHaggle
from widgets.base import action
from widgets.classroom.member import Member
from widgets.live.player import HOSTS_HEAD_START, LivePlayer


class ClassMarket(LivePlayer):
    """It takes a seat by itself, once in each game. The student's page tells it when to look."""

    storage_keys = ()

    def __init__(self, member: Member) -> None:
        self._member = member
        self._tried: int | None = None
        super().__init__(member.store, poll=False, class_id=member.class_id)
        self._token = member.student().token

    def context(self) -> Mapping[str, object]:
        return {**super().context(), "student": True}

    def catch_up(self) -> None:
        with self._lock:
            if self._look() is None and self._room and self._tried != self._room.id:
                with suppress(Refusal):  # the page then offers a button, which gives the reason
                    self._join_unless_removed(self._room)
            super().catch_up()
            if self._room:
                self._room.run_bots(HOSTS_HEAD_START)

    @action
    def take_part(self) -> None:
        self._open_room().join(self._member.student().name, self._token)

    def join(self, name: str) -> None:
        """No action here: the name is the student's own."""

    def take_seat(self, code: str) -> None:
        """No action here: the seat follows the student."""

    def _join_unless_removed(self, room: LiveHaggle) -> None:
        self._tried, name = room.id, name_key(self._member.student().name)
        if all(name_key(player.name) != name for player in room.market().players):
            self.take_part()

    def _open_room(self) -> LiveHaggle:
        self._member.student()
        return super()._open_room()
