"""A numbered log of moves in the database, and the state that follows from it."""

import time
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from haggis_core.errors import Refusal
from haggis_host.rooms.seats import Seats
from haggis_host.storage import Store

State = TypeVar("State")
View = TypeVar("View", covariant=True)


class RoomGame(Protocol[State, View]):
    """What a room needs to know of a game. States are immutable, and each method is pure."""

    def start(self) -> State:
        """The state before any move."""

    def replay(self, state: State, moves: Sequence[str]) -> State:
        """The state after these further moves."""

    def moves(self, state: State, since: int) -> Sequence[str]:
        """The moves that led to ``state``, less the first ``since``."""

    def view(self, state: State, seat: int) -> View:
        """What one seat may know."""


class NoSeat(Refusal):
    """The device that asked has no seat in this room."""

    def __init__(self) -> None:
        super().__init__("This device has no seat in the game. Join first, or ask the host.")


def new_room(store: Store, kind: str) -> int:
    """Open an empty room for a kind of game, and return its number."""
    with store.write() as db:
        return db.execute("INSERT INTO rooms (kind) VALUES (?)", (kind,)).lastrowid or 0


class Room(Generic[State, View]):
    """One kernel's replica of a room. Use it from a single thread at a time.

    A change takes the write lock, catches up with the log, checks its moves against that state
    and appends them, in one transaction. So moves are serial, and a kill leaves none half made.
    """

    def __init__(self, store: Store, room_id: int, game: RoomGame[State, View]) -> None:
        self.id = room_id
        self.seats = Seats(store, room_id)
        self._store = store
        self._game = game
        self._state, self._played = game.start(), 0

    def state(self) -> State:
        """The whole state as it is now. A page gets only :meth:`view`."""
        with self._store.read() as db:
            query = "SELECT move FROM room_moves WHERE room_id = ? AND number >= ? ORDER BY number"
            moves = [move for (move,) in db.execute(query, (self.id, self._played))]
        if moves:
            self._state = self._game.replay(self._state, moves)
            self._played += len(moves)
        return self._state

    def view(self, token: str) -> View | None:
        """What a device may know, or ``None`` if it has no seat."""
        with self._store.read():
            seat = self.seats.of(token)
            return None if seat is None else self._game.view(self.state(), seat)

    def change(self, change: Callable[[State], State]) -> None:
        """Append the moves that ``change`` makes. What else it writes is committed with them."""
        self.state()  # most of the catching up needs no lock
        with self._store.write() as db:
            after = change(self.state())
            moves = self._game.moves(after, self._played)
            db.executemany(
                "INSERT INTO room_moves VALUES (?, ?, ?)",
                [(self.id, number, move) for number, move in enumerate(moves, self._played)],
            )
        self._state, self._played = after, self._played + len(moves)

    def join(self, token: str, sit_down: Callable[[State], tuple[State, int]]) -> None:
        """Give a device the seat that ``sit_down`` adds. One that already has a seat keeps it."""

        def join(state: State) -> State:
            if self.seats.of(token) is None:
                state, seat = sit_down(state)
                self.seats.give(seat, token)
            return state

        self.change(join)

    def act(self, token: str, change: Callable[[State, int], State]) -> None:
        """Make a change as the seat that ``token`` holds at this very moment, or raise `NoSeat`."""

        def act(state: State) -> State:
            if (seat := self.seats.of(token)) is None:
                raise NoSeat
            return change(state, seat)

        self.change(act)

    def claim_beat(self, seconds: float) -> int | None:
        """The number of the bots' next turn, for the first who asks ``seconds`` after the last."""
        now, due = time.time(), "id = ? AND abs(? - beat_at) >= ?"
        with self._store.read() as db:  # most calls come too soon, and need no lock to find out
            row = db.execute(f"SELECT beat FROM rooms WHERE {due}", (self.id, now, seconds))
            if (last := row.fetchone()) is None:
                return None
        with self._store.write() as db:
            claim = "UPDATE rooms SET beat = beat + 1, beat_at = ? WHERE id = ? AND beat = ?"
            return last[0] + 1 if db.execute(claim, (now, self.id, last[0])).rowcount else None
