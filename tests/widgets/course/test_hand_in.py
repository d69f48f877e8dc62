"""Handing in, away from a class's server."""

from haggis_core import learn
from haggis_core.learn.records.hand_in import HandIn as File
from haggis_core.learn.records.marks import marks
from tests.pages import act, notice, outbox, press, text, visit
from widgets import Course, HandIn


def opened(screen, stored):
    sent = outbox(screen)
    visit(screen, None, stored)
    return sent


def play(subject, stored, *cards):
    sent = opened(course := Course(subject), stored)
    for card in cards:
        act(course, "board.toggle", card=card)
        press(course, "Play")
    stored |= {it["key"]: it["value"] for it, _ in sent}


def handed_in(stored):
    sent = opened(screen := HandIn(), stored)
    act(screen, "hand_in.save", name=" Ann  North ")
    (message, (data,)) = sent[-1]
    assert message["name"] == "Ann-North-hand-in.json"
    return screen, {
        key: (it.stars, it.source) for key, it in marks(File.parse(data).answers()).items()
    }


def test_the_file_has_the_work_of_every_cell_and_every_visit():
    stored = {}
    play("singles.beat", stored, "3r")
    del stored["haggis.attempts"]  # as after a long break
    play("singles.beat", stored, "9b")
    play(learn.Play("Lead.", id="mine", hand="4r 9b"), stored, "4r")
    assert handed_in(stored)[1] == {"singles.beat": (2, "file"), "mine": (3, "reported")}


def test_stars_without_their_moves_are_left_out_and_the_learner_is_told():
    stored = {"haggis.progress": learn.Progress().solving("sets.pair", 3).to_json()}
    play("singles.beat", stored, "9b")
    screen, found = handed_in(stored)
    assert list(found) == ["singles.beat"] and "not the moves of 1 level" in text(screen)


def test_a_name_and_some_work_are_needed():
    opened(screen := HandIn(), {})
    for name, cause in (("", "Type your name"), ("Ann", "nothing to hand in")):
        act(screen, "hand_in.save", name=name)
        assert cause in notice(screen)


def test_a_journal_that_cannot_be_read_is_left_as_it_is():
    newer = '{"format": "haggis-journal", "version": 99}'
    play("singles.beat", stored := {"haggis.journal": newer}, "9b")
    opened(screen := HandIn(), stored)
    assert stored["haggis.journal"] == newer and "newer release" in text(screen)


def test_starting_afresh_forgets_the_moves():
    play("singles.beat", stored := {}, "9b")
    sent = opened(course := Course(), stored)
    press(course, "Start afresh")
    press(course, "Erase")
    assert ("haggis.journal", None) in [(it["key"], it["value"]) for it, _ in sent]
