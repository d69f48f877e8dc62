"""One Haggis table across devices: a match in a room, whose seats belong to students."""

from collections.abc import Callable
from typing import NamedTuple

from haggis_core.errors import IllegalMove, Refusal
from haggis_host.classes.match import BOT, EMPTY, PERSON, STAND_IN, Match, Playing, Sight, Terms
from haggis_host.classes.students import Student
from haggis_host.rooms.room import Room
from haggis_host.storage import Store

_BOT_NAMES = ("Fox bot", "Owl bot", "Hare bot")


class Table(NamedTuple):
    """A row of ``haggis_tables``."""

    id: int
    code: str
    terms: Terms
    seating: int
    number: int
    opened: float
    closed: bool

    @property
    def title(self) -> str:
        return f"Table {self.number if self.seating else self.code}"


class Sitter(NamedTuple):
    """Who has a seat now. ``student_id`` is None for a bot, and for one who was removed."""

    name: str
    student_id: int | None = None


class LiveTable:
    """What can be done at one table. Each method may raise `Refusal`.

    A play carries the ``turn`` that its page showed, so one that arrives twice acts once.
    """

    def __init__(self, store: Store, table: Table) -> None:
        self._store, self.table = store, table
        self._room = Room(store, table.id, Playing(table.terms))
        self.match = self._room.state

    def sight(self, student: Student) -> Sight | None:
        """What a student may know, if they have a seat."""
        return self._room.view(student.token)

    def is_seated(self, student: Student) -> bool:
        """Quicker than `sight`, since it replays nothing."""
        return self._room.seats.of(student.token) is not None

    def sitters(self) -> list[Sitter]:
        """By seat, under the names of today."""
        with self._store.read() as db:
            query = "SELECT seat, name, id FROM room_seats JOIN students USING (token_hash)"
            rows = db.execute(f"{query} WHERE room_id = ?", (self.table.id,))
            people = {seat: Sitter(name, student_id) for seat, name, student_id in rows}
            return [
                people.get(seat)
                or Sitter({EMPTY: "", BOT: _BOT_NAMES[seat]}.get(who, "A former student"))
                for seat, who in enumerate(self.match().sitters)
            ]

    def is_closed(self) -> bool:
        """Whether it is over, given up, ended by the teacher or deleted."""
        with self._store.read() as db:
            query = "SELECT 1 FROM haggis_tables WHERE room_id = ? AND NOT closed"
            return db.execute(query, (self.table.id,)).fetchone() is None

    def sit(self, student: Student) -> None:
        """Take the next seat. The last one to sit down starts the game."""

        def sit(match: Match) -> tuple[Match, int]:
            if self.is_closed() or EMPTY not in match.sitters:
                raise Refusal("That table has no free seat. Open one of your own.")
            seat = match.sitters.index(EMPTY)
            match = match.play("seat", seat, PERSON)
            return (match if EMPTY in match.sitters else match.play("deal")), seat

        self._room.join(student.token, sit)

    def start(self, student: Student) -> None:
        """Deal, with bots in the empty seats."""
        self._act(student, lambda match, _: match if match.game else match.play("deal"))

    def leave(self, student: Student) -> None:
        """Give up a seat before the deal, or leave it to a bot afterwards."""

        def leave(match: Match, seat: int) -> Match:
            if match.game is None:
                self._room.seats.release(seat)
            match = match.play("seat", seat, STAND_IN if match.game else EMPTY)
            if PERSON not in match.sitters and not self.table.seating:
                self.close()
            return match

        self._act(student, leave)

    def come_back(self, student: Student) -> None:
        """Take the seat back from the bot."""
        self._act(student, lambda match, seat: match.play("seat", seat, PERSON))

    def play(self, student: Student, cards: str, turn: int) -> None:
        """Play cards, ``pass`` or ``give 2``."""

        def play(match: Match, seat: int) -> Match:
            return _in_person(match, seat).move(seat, cards) if match.turn == turn else match

        self._act(student, play)

    def bet(self, student: Student, amount: int) -> None:
        """Bet on going out first."""
        self._act(student, lambda match, seat: _in_person(match, seat).play("bet", seat, amount))

    def ready(self, student: Student, turn: int) -> None:
        """Ask for the next round, which is dealt once every person has."""

        def ready(match: Match, seat: int) -> Match:
            is_between = match.game and match.game.round.is_over and match.turn == turn
            if not is_between or seat not in match.awaited:
                return match
            match = match.play("ready", seat)
            return match if match.awaited else match.play("deal")

        self._act(student, ready)

    def stand_in(self, seat: int) -> None:
        """Let a bot play for a person whom the table is waiting for."""

        def stand_in(match: Match) -> Match:
            is_awaited = seat in match.awaited and match.sitters[seat] == PERSON
            return match.play("seat", seat, STAND_IN) if is_awaited else match

        self._room.change(self._while_open(stand_in))

    def step(self, turn: int) -> None:
        """Let a bot move, unless another page has done so."""

        def step(match: Match) -> Match:
            is_due = match.turn == turn and match.bot_is_due and not self.is_closed()
            return self._while_open(Match.after_bot)(match) if is_due else match

        self._room.change(step)

    def close(self) -> None:
        """Take no more moves."""
        with self._store.write() as db:
            db.execute("UPDATE haggis_tables SET closed = 1 WHERE room_id = ?", (self.table.id,))

    def _act(self, student: Student, change: Callable[[Match, int], Match]) -> None:
        def act(match: Match, seat: int) -> Match:
            return self._while_open(lambda match: change(match, seat))(match)

        self._room.act(student.token, act)

    def _while_open(self, change: Callable[[Match], Match]) -> Callable[[Match], Match]:
        def checked(match: Match) -> Match:
            if self.is_closed():
                raise Refusal("This table has closed.")
            match = change(match)
            if match.is_over:
                self.close()
            return match

        return checked


def _in_person(match: Match, seat: int) -> Match:
    if match.sitters[seat] != PERSON:
        raise IllegalMove("A bot is playing for you. Take your seat back first.")
    return match
