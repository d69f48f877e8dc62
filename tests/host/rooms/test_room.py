"""A room knows nothing of Haggle: these tests hold a secret ballot in one."""

import threading

import pytest

from haggis_core import Refusal
from haggis_host.rooms.room import NoSeat, Room, new_room
from haggis_host.rooms.watcher import Watcher
from tests.browser.driving import wait_until


class Ballot:
    """The state is the log itself: ``join``, or a seat and its vote."""

    def start(self):
        return ()

    def replay(self, state, moves):
        return (*state, *moves)

    def moves(self, state, since):
        return state[since:]

    def view(self, state, seat):
        return [move.split()[1] for move in state if move.startswith(f"{seat} ")]


def join(room, token):
    room.join(token, lambda state: ((*state, "join"), state.count("join")))


def vote(room, token, answer):
    room.act(token, lambda state, seat: (*state, f"{seat} {answer}"))


@pytest.fixture
def replicas(store):
    number = new_room(store, "ballot")
    return Room(store, number, Ballot()), Room(store, number, Ballot())


def test_replicas_share_one_log_and_each_seat_sees_its_own(replicas, store):
    here, there = replicas
    join(here, "a"), join(there, "b"), join(there, "a")
    vote(here, "b", "yes"), vote(there, "a", "no")
    assert here.state() == there.state() == ("join", "join", "1 yes", "0 no")
    assert [here.view(token) for token in "abc"] == [["no"], ["yes"], None]
    other = Room(store, new_room(store, "ballot"), Ballot())
    assert (other.state(), other.view("a")) == ((), None)


def test_a_seat_moves_to_a_new_device(replicas):
    here, there = replicas
    join(here, "old")
    here.seats.start_move(0)
    there.seats.finish_move(here.seats.codes()[0], "new")
    vote(there, "new", "yes")
    with pytest.raises(NoSeat):
        vote(here, "old", "no")
    assert here.view("new") == ["yes"]


def test_a_refused_change_writes_nothing(replicas):
    here, there = replicas

    def sit_then_refuse(state):
        here.seats.give(0, "a")
        raise Refusal("Too late.")

    with pytest.raises(Refusal):
        here.change(sit_then_refuse)
    assert (there.state(), there.view("a")) == ((), None)


def test_each_beat_goes_to_one_replica(replicas):
    here, there = replicas
    assert [here.claim_beat(1000), there.claim_beat(1000), there.claim_beat(0)] == [1, None, 2]


def test_a_watcher_wakes_its_page_and_outlives_a_fault(replicas, store, caplog, monkeypatch):
    monkeypatch.setattr("haggis_host.rooms.watcher._AFTER_A_FAULT", 0)
    here, there = replicas
    seen, faults = [], [ZeroDivisionError()]

    def wake():
        if faults:
            raise faults.pop()
        seen.append(there.state())

    watcher, threads = Watcher(store, wake), set(threading.enumerate())
    watcher.start(), watcher.start()
    (thread,) = set(threading.enumerate()) - threads
    join(here, "a")
    wait_until(lambda: ("join",) in seen, "the page to wake")
    watcher.stop()
    wait_until(lambda: not thread.is_alive(), "the thread to end")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
