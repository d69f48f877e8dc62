"""The tab "Tables": seating the class, watching a table, and the ranking."""

from haggis_host.classes import duplicate
from haggis_host.classes.live_table import LiveTable, Table
from haggis_host.classes.match import PERSON, STAND_IN
from haggis_host.classes.tables import MOST_DEALS, Tables
from widgets.base import action
from widgets.classroom import places
from widgets.classroom.table import BOT_PAUSE
from widgets.play import narration
from widgets.teacher.replay import Replay
from widgets.teacher.taught import Taught


class Seating:
    """Hands are face down unless the teacher turns them up, since this page may be projected."""

    def __init__(self, taught: Taught) -> None:
        self._taught, self._tables = taught, Tables(taught.store, taught.id)
        self._replicas: dict[int, LiveTable] = {}
        self._chosen: int | None = None  # a seating other than the newest
        self._watched: LiveTable | None = None
        self._open_hands = False
        self._confirming = ""
        self.replay = Replay(taught, self._seated)

    def context(self) -> dict[str, object]:
        seatings = self._tables.seatings()
        number = self._chosen or len(seatings)
        tables = self._seated(number)
        return {
            **self.ranking(number),
            **self.replay.context(number),
            "seatings": seatings,
            "seating": number,
            "tables": tables,
            "is_running": not all(it.is_closed() for it in tables),
            "own_tables": self._live(self._tables.in_seating(0)),
            "present": len(self._taught.here()),
            "most_deals": MOST_DEALS,
            "confirming": self._confirming,
            "watched": self._watched,
            "open_hands": self._open_hands,
            "is_here": self._taught.presence.is_here,
            "person": PERSON,
            "stand_in": STAND_IN,
            "bot_pause": BOT_PAUSE,
            "narration": narration,
            "when": places.when,
        }

    def ranking(self, seating: int) -> dict[str, object]:
        """For this tab and the projector."""
        tables = self._seated(seating)
        return {
            "standings": duplicate.standings(list(duplicate.results(tables))),
            "deals": tables[0].table.terms.deals if tables else 0,
        }

    @action
    def seat_all(self, players: int, deals: int) -> None:
        self._tables.seat_all(self._taught.here(), players, deals)
        self.choose(0)

    @action
    def choose(self, value: int) -> None:
        self._chosen, self._watched, self._confirming = value, None, ""
        self.replay.close()

    @action
    def confirm(self, what: str = "") -> None:
        self._confirming = what

    @action
    def end(self, seating: int) -> None:
        self._tables.end(seating)
        self._confirming = ""

    @action
    def watch(self, table: int | None = None) -> None:
        self._watched, self._open_hands = self._replicas.get(table or 0), False

    @action
    def show_hands(self, value: bool) -> None:
        self._open_hands = value

    @action
    def let_bot_stand_in(self, table: int, seat: int) -> None:
        if live := self._replicas.get(table):
            live.stand_in(seat)

    @action
    def step(self, table: int, turn: int) -> None:
        """Keep a table going at which no person has a page open."""
        if live := self._replicas.get(table):
            live.step(turn)

    @action
    def project(self, seating: int) -> None:
        self._taught.project(f"ranking {seating}")

    def _seated(self, seating: int) -> list[LiveTable]:
        return self._live(self._tables.in_seating(seating) if seating else [])

    def _live(self, tables: list[Table]) -> list[LiveTable]:
        for table in tables:
            if table.id not in self._replicas:
                self._replicas[table.id] = LiveTable(self._taught.store, table)
        return [self._replicas[table.id] for table in tables]
