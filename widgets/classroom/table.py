"""A student's place at a Haggis table across devices. The page is sent one seat's view only."""

from collections.abc import Mapping
from time import monotonic
from typing import NamedTuple

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.text import whole_number
from haggis_host import hosting
from haggis_host.addresses import Addresses
from haggis_host.classes.live_table import LiveTable, Sitter, Table
from haggis_host.classes.match import PERSON, STAND_IN, TARGET, Sight
from haggis_host.classes.presence import Presence
from haggis_host.classes.tables import Tables
from widgets.base import Screen, action
from widgets.classroom.member import Member
from widgets.desk.door import qr_code
from widgets.felt.traits import toggled
from widgets.hand_lab.link import ORDERS
from widgets.play import narration

#: A bot is offered for a person whose page has gone, or who has not moved for so many seconds.
PATIENCE = 60
BOT_PAUSE = 1000  # milliseconds


class _Seen(NamedTuple):
    sight: Sight
    sitters: list[Sitter]
    away: list[int]  # the awaited seats whose people seem to have left
    closed: bool


class TableSeat(Screen):
    """Open or join a table, and play at it. The student's page tells it when to look."""

    template = "classroom/table.html"
    styles = ("felt/felt.css", "play/play.css", "classroom/classroom.css")
    route = "table"

    def __init__(self, member: Member) -> None:
        self._member, self._student = member, member.student()
        self._tables = Tables(member.store, member.class_id)
        self._presence = Presence(member.store)
        self._live: LiveTable | None = None
        self._missed = 0  # the seating that began without this student
        self._selected, self._order, self._leaving = haggis.Hand(), "rank", False
        self._waiting: tuple[object, float] = (None, 0.0)  # for which turn, and since when
        self._seen: object = None
        super().__init__(routed=True)
        self.refresh()

    def on_address(self, route: str, params: Mapping[str, str]) -> None:
        self._live, self._missed, self._leaving = None, 0, False
        if "code" in params:
            self.join(params["code"])
        elif "seating" in params:
            self._find_seat(whole_number(params["seating"], "seating"))

    def address(self) -> Mapping[str, str]:
        place = {"seating": str(self._missed)} if self._missed else {}
        return {
            **({"code": self._live.table.code} if self._live else place),
            "class": self._member.code,
        }

    def catch_up(self) -> None:
        """Redraw if anything that this seat can see has changed."""
        with self._lock:
            if self._look() != self._seen:
                self.refresh()

    def context(self) -> Mapping[str, object]:
        self._seen = seen = self._look()
        shared = {"home": self._member.home, "code": self._member.code, "target": TARGET}
        if seen is None or self._live is None:
            mine = [
                (it, LiveTable(self._member.store, it)) for it in self._tables.of(self._student)
            ]
            return {**shared, "sight": None, "mine": mine, "missed": self._missed}
        sight, sitters, away, closed = seen
        table = self._live.table
        names = ["You" if seat == sight.seat else it.name for seat, it in enumerate(sitters)]
        at_table = {**shared, "sight": sight, "table": table, "names": names, "closed": closed}
        if sight.view is None:
            return {**at_table, **self._invitation(table)}
        self._selected -= self._selected - sight.view.hand
        return {**at_table, **self._felt(sight, sight.view, closed), "away": away}

    @action
    def open_table(self, players: int) -> None:
        self._sit_at(self._tables.open(self._member.student(), players))

    @action
    def join(self, code: str) -> None:
        if not code.strip():
            raise Refusal("Type the four characters that are on your friend's screen.")
        table = self._tables.with_code(code)
        LiveTable(self._member.store, table).sit(self._member.student())
        self._sit_at(table)

    @action
    def play_late(self) -> None:
        self._tables.seat_late(self._member.student(), self._missed)
        self._find_seat(self._missed)

    @action
    def start(self) -> None:
        self._table().start(self._member.student())

    @action
    def ask_to_leave(self, asking: bool) -> None:
        self._leaving = asking

    @action
    def leave(self) -> None:
        self._table().leave(self._member.student())
        self._live, self._leaving = None, False

    @action
    def come_back(self) -> None:
        self._table().come_back(self._member.student())

    @action
    def stand_in(self, seat: int) -> None:
        if (seen := self._look()) and seat in seen.away:
            self._member.student()
            self._table().stand_in(seat)

    @action
    def toggle(self, card: str) -> None:
        self._selected = toggled(self._selected, card)

    @action
    def clear(self) -> None:
        self._selected = haggis.Hand()

    @action
    def sort(self, order: str) -> None:
        self._order = order if order in ORDERS else "rank"

    @action
    def play(self, turn: int, move: str = "") -> None:
        self._table().play(self._member.student(), move or str(self._selected), turn)
        self.clear()

    @action
    def bet(self, amount: int) -> None:
        self._table().bet(self._member.student(), amount)

    @action
    def ready(self, turn: int) -> None:
        self._table().ready(self._member.student(), turn)
        self.clear()

    @action
    def step(self, turn: int) -> None:
        self._table().step(turn)

    def _table(self) -> LiveTable:
        if self._live is None:
            raise Refusal("You are not at a table.")
        return self._live

    def _sit_at(self, table: Table) -> None:
        self._live, self._missed = LiveTable(self._member.store, table), 0
        self.clear()

    def _find_seat(self, seating: int) -> None:
        tables = self._tables.in_seating(seating) if seating else []
        self._missed = seating if tables else 0
        for table in tables:
            if LiveTable(self._member.store, table).is_seated(self._student):
                self._sit_at(table)

    def _look(self) -> _Seen | None:
        with self._member.store.read():
            if self._live is None or (sight := self._live.sight(self._student)) is None:
                return None
            sitters, closed = self._live.sitters(), self._live.is_closed()
        return _Seen(sight, sitters, [] if closed else self._away(sight, sitters), closed)

    def _away(self, sight: Sight, sitters: list[Sitter]) -> list[int]:
        if self._waiting[0] != (turn := (self._table().table.id, sight.turn)):
            self._waiting = turn, monotonic()
        is_overdue = monotonic() - self._waiting[1] > PATIENCE
        return [
            seat
            for seat in sight.awaited
            if seat != sight.seat and sight.sitters[seat] == PERSON
            if is_overdue or not self._presence.is_here(sitters[seat].student_id or 0)
        ]

    def _invitation(self, table: Table) -> dict[str, object]:
        base = Addresses(self._member.store, hosting.settings()[0]).chosen()
        link = f"#table?code={table.code}&class={self._member.code}"
        return {"link": link, "qr": qr_code(base + link) if base else ""}

    def _felt(self, sight: Sight, view: haggis.View, closed: bool) -> dict[str, object]:
        in_person = sight.sitters[sight.seat] == PERSON and not closed
        mine = in_person and view.to_act == sight.seat and not view.is_over
        playing_cards = mine and not view.must_give
        return {
            "view": view,
            "narration": narration,
            "selected": self._selected,
            "order": self._order,
            "leaving": self._leaving,
            "in_person": in_person,
            "stand_ins": [seat for seat, who in enumerate(sight.sitters) if who == STAND_IN],
            "mine": mine,
            "verdict": view.check(self._selected) if playing_cards and self._selected else None,
            "must_pass": playing_cards and view.table and len(view.legal_moves()) == 1,
            "bot_pause": BOT_PAUSE if sight.bot_is_due and not closed else 0,
        }
