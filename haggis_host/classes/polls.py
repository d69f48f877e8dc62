"""A question for the whole class, as a game in a room."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

from haggis_core.errors import Refusal
from haggis_core.learn.records.polling import Poll, Source, Vote
from haggis_host.classes.classes import Classes
from haggis_host.classes.students import Student
from haggis_host.rooms.room import Room, new_room
from haggis_host.storage import Store

#: Phases: votes are taken; they are on the projector, with no solution; the solution is out.
ASKING, COUNTED, REVEALED = "asking", "counted", "revealed"
MOST_ROUNDS = 3
_AGAIN = "again"


@dataclass(frozen=True)
class Ballot:
    """``rounds`` has each seat's latest answer, for each time that the question was asked."""

    phase: str = ASKING
    rounds: tuple[Mapping[int, str], ...] = ({},)
    seats: int = 0
    log: tuple[str, ...] = ()

    def play(self, *move: Any) -> "Ballot":
        """``"vote", seat, action``, ``"again"`` or a phase."""
        after = replace(self, log=(*self.log, json.dumps(move)))
        match move:
            case "vote", seat, action:
                rounds = (*self.rounds[:-1], {**self.rounds[-1], seat: action})
                return replace(after, rounds=rounds, seats=max(self.seats, seat + 1))
            case ("again",):
                return replace(after, phase=ASKING, rounds=(*self.rounds, {}))
        return replace(after, phase=move[0])


class Voter(NamedTuple):
    """All that one seat may know. ``answers`` has its own, if any, for each round."""

    phase: str
    answers: tuple[str | None, ...]


class Voting:
    """The ballot as a room's game."""

    def start(self) -> Ballot:
        return Ballot()

    def replay(self, state: Ballot, moves: Sequence[str]) -> Ballot:
        return reduce(lambda ballot, move: ballot.play(*json.loads(move)), moves, state)

    def moves(self, state: Ballot, since: int) -> Sequence[str]:
        return state.log[since:]

    def view(self, state: Ballot, seat: int) -> Voter:
        return Voter(state.phase, tuple(votes.get(seat) for votes in state.rounds))


class Group(NamedTuple):
    """Answers that mean the same, one of them as an example, and how many there were each round."""

    vote: Vote
    counts: tuple[int, ...]


def ask(store: Store, class_id: int, source: Source) -> None:
    """Put a question on every phone and the projector. Raises `Refusal` if it makes none."""
    Poll.of(source)
    with store.write() as db:
        room_id = new_room(store, "poll")
        db.execute("INSERT INTO polls VALUES (?, ?, ?)", (room_id, class_id, json.dumps(source)))
        Classes(store).change(class_id, poll=room_id, showing="")


class LivePoll:
    """What students and the teacher can do with one question. Each method may raise `Refusal`."""

    def __init__(self, store: Store, room_id: int) -> None:
        with store.read() as db:
            query = "SELECT class_id, question FROM polls WHERE room_id = ?"
            if (row := db.execute(query, (room_id,)).fetchone()) is None:
                raise Refusal("That question is no longer there.")
        self.id, self._class_id, self._classes = room_id, row[0], Classes(store)
        self.poll = Poll.of(json.loads(row[1]))
        self._room = Room(store, room_id, Voting())
        self.ballot = self._room.state
        self._judged: dict[str, Vote] = {}

    def view(self, student: Student) -> Voter:
        """A student who has not voted has no seat yet."""
        return self._room.view(student.token) or Voting().view(self.ballot(), -1)

    def judge(self, action: str) -> Vote:
        if action not in self._judged:
            self._judged[action] = self.poll.judge(action)
        return self._judged[action]

    def vote(self, student: Student, action: str, round_: int) -> None:
        """Give an answer, or change it, in the round that the page showed."""
        self.judge(action)

        def vote(ballot: Ballot) -> Ballot:
            is_open = self._classes.get(self._class_id).poll == self.id and ballot.phase == ASKING
            if not is_open or round_ != len(ballot.rounds):
                raise Refusal("Your answer came after the vote had closed.")
            if (seat := self._room.seats.of(student.token)) is None:
                self._room.seats.give(seat := ballot.seats, student.token)
            return ballot.play("vote", seat, action)

        self._room.change(vote)

    def groups(self) -> list[Group]:
        """The commonest first. Until the reveal, nothing sets right answers apart."""
        ballot = self.ballot()

        def key(action: str) -> object:
            vote = self.judge(action)
            return (vote.meaning, vote.ok, vote.ok or vote.clause) if revealed else vote.meaning

        revealed = ballot.phase == REVEALED
        examples = {key(it): self.judge(it) for votes in ballot.rounds for it in votes.values()}
        counts = [Counter(map(key, votes.values())) for votes in ballot.rounds]
        groups = [Group(vote, tuple(it[k] for it in counts)) for k, vote in examples.items()]
        return sorted(groups, key=lambda group: group.counts[::-1], reverse=True)

    def move_on(self, step: str, round_: int) -> None:
        """The teacher's ``counted``, ``revealed`` or ``again``, in the round on the page."""

        def move_on(ballot: Ballot) -> Ballot:
            if step not in (COUNTED, REVEALED, _AGAIN) or round_ != len(ballot.rounds):
                return ballot
            if step == _AGAIN and round_ >= MOST_ROUNDS:
                raise Refusal(f"A question is asked at most {MOST_ROUNDS} times.")
            self._classes.change(self._class_id, showing="")
            return ballot.play(step)

        self._room.change(move_on)
