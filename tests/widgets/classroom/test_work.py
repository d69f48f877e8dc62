"""Assignments, the live board and the gradebook."""

import time
from contextlib import contextmanager

import pytest

from haggis_core import learn
from haggis_core.learn.records.hand_in import HandIn
from haggis_core.learn.records.journal import Event
from haggis_host.classes.presence import PROJECTOR, Presence
from tests.pages import act, drawn, find, notice, press, text, use, words
from tests.widgets.classroom.people import Teacher, submit

LEVEL = "#learn?level=singles.beat"


def cells(teacher, tab, name):
    (row,) = find(teacher.tab(tab), f"tr[data-student='{name}']")
    return [words(it) for it in row.select("td")]


def later(monkeypatch, seconds):
    moment = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: moment)


def answer(student):
    course = student.look()
    turn = course._board.turn
    act(course, "board.answer", move=course.attempt.hint().action, turn=turn)
    return course


def hand_in(name, *moves, reported=None):
    events = tuple(Event(1000 + n, "move", move) for n, move in enumerate(moves))
    return HandIn(name, 5000, {"singles.beat": events}, reported or {}).to_json().encode()


def test_an_assignment_is_worked_through_and_leads_home(teacher, phone):
    link = teacher.assign(**{"sets.pair": True, "singles.beat": True, "name-it": "2", "seed": "7"})
    ann = phone("Ann", address=link)
    met = []
    for button in ("Next", "Next", "Next", "Finish"):
        met.append(ann.look().attempt.level.id)
        press(answer(ann), button)
    assert met == ["singles.beat", "sets.pair", "name-it.7", "name-it.8"]
    assert "✓ Done 4 of 4 levels · ★ 12 of 12" in text(ann.look())
    assert cells(teacher, "grades", "Ann")[0] == "12 4 of 4 solved"
    assert "Finished by 1 of 1" in text(teacher.tab("assignments"))


@pytest.mark.parametrize(
    ("picked", "reason"),
    [
        ({}, "Choose from 1 to 60 levels. You chose 0."),
        ({"name-it": "60", "sets": True}, "Choose from 1 to 60 levels. You chose 65."),
        ({"name-it": "-1"}, "takes from 0 to 60"),
        ({"sets": True, "day": "2001-01-01"}, "is in the past"),
        ({"sets": True, "day": "31/12"}, "is not a date"),
    ],
)
def test_a_faulty_assignment_is_refused(teacher, picked, reason):
    assert teacher.assign(**picked) is None and reason in notice(teacher.page)


def test_a_wrong_answer_is_a_beginning(teacher, phone):
    phone("Ann", address=teacher.assign(singles=True)).play("3r")
    assert "Finished by 0 of 1, and begun by 1 more" in text(teacher.look())


def test_no_restart_reload_device_or_break_wipes_a_mistake(teacher, phone, monkeypatch):
    ann = phone("Ann", address=LEVEL)
    twin = phone(token=ann.token, address=LEVEL)
    ann.play("3r")
    act(ann.look(), "_visit", level="singles.beat")
    assert ann.reloaded().look().attempt.mistakes == 1
    later(monkeypatch, 3600)
    twin.play("9b")
    assert twin.look().attempt.stars == 2 and cells(teacher, "board", "Ann") == ["★2"]


def test_a_shown_answer_earns_one_star_however_well_it_is_repeated(teacher, phone):
    ann = phone("Ann", address=LEVEL)
    while not ann.look().attempt.told:
        act(ann.look(), "board.hint")
    ann.play("9b")
    press(ann.look(), "Try again")
    ann.play("9b")
    assert "Your mark stays at 1 star" in text(ann.look())
    assert cells(teacher, "board", "Ann") == ["★1"]
    press(teacher.tab("grades"), "Ann")
    assert "a hint → was told the move → ✓ Single 9 → ✓ Single 9" in text(teacher.page)


def test_a_round_is_taken_up_where_it_was_left(phone):
    ann = phone("Ann", address="#learn?level=singles.race")
    before = answer(ann).attempt
    assert not before.solved and ann.reloaded().look().attempt.state == before.state


def test_late_work_is_set_apart_until_the_time_is_extended(teacher, phone, monkeypatch):
    link = teacher.assign(day="2090-01-01", **{"singles.beat": True})
    later(monkeypatch, 100 * 366 * 86400)
    ann = phone("Ann", address=link)
    ann.play("9b")
    assert cells(teacher, "grades", "Ann")[0] == "0 +3 late 1 of 1 solved"
    press(teacher.tab("assignments"), "Change or withdraw")
    submit(teacher.page, "assigning.change", day="")
    assert cells(teacher, "grades", "Ann")[0] == "3 1 of 1 solved"


def test_who_is_stuck_and_for_how_long(teacher, phone, monkeypatch):
    erring, idle, quick = (phone(name, address=LEVEL) for name in ("Ann", "Bo", "Cy"))
    for student, move in ((erring, "3r"), (erring, "6g"), (quick, "9b")):
        student.play(move)

    monkeypatch.setattr(Presence, "is_here", lambda *_: True)

    def stuck():
        return {
            it["data-stuck"]: words(it.select(".tc-time")[0])
            for it in find(teacher.tab("board"), "[data-stuck]")
        }

    assert stuck() == {"Ann": "under 1 min"}
    later(monkeypatch, 190)
    assert stuck() == {"Ann": "3 min", "Bo": "3 min"}
    idle.play("9b")
    assert list(stuck()) == ["Ann"]
    later(monkeypatch, 3600)
    assert not stuck()


def test_a_common_mistake_counts_students_and_is_projected_without_names(teacher, phone, store):
    for name, moves in (("Annika", ["3r", "3r", "3r"]), ("Bodil", ["6g"]), ("Cyrus", ["6g"])):
        student = phone(name, address=LEVEL)
        for move in moves:
            student.play(move)
    rows = [words(it) for it in find(teacher.tab("board"), "[data-mistake]")]
    assert rows[0].startswith("Single 6 2 students") and "Follow with a higher rank" in rows[0]
    assert rows[1].startswith("Single 3 1 student")
    wall = Teacher(store.path.parent, "#teach?view=projector")
    Presence(store).touch(PROJECTOR)
    press(teacher.page, "Project: Single 6")
    assert notice(teacher.page) == "It is on the projector."
    assert "2 of you answered" in text(wall.look())
    assert not any(name in drawn(wall.page) for name in ("Annika", "Bodil", "Cyrus"))
    wall.page.close()


def test_every_level_can_have_a_wrong_answer_projected(teacher, phone):
    ann, projected = phone("Ann"), 0
    for level in (it for stage in learn.stages() for it in stage.levels):
        course = ann.go(f"#learn?level={level.id}")
        for move in ("pass", "999", "", *(it.key for it in getattr(level, "options", ()))):
            if not course.attempt.mistakes:
                act(course, "board.answer", move=move, turn=course._board.turn)
        act(teacher.tab("board"), "live.choose", value=level.id.partition(".")[0])
        for row in find(teacher.page, f"[data-mistake='{level.id}'] button"):
            use(teacher.page, row)
            assert level.prompt in text(teacher.page) and "Somebody answered" in text(teacher.page)
            projected += 1
    assert projected > 100


@contextmanager
def full_disk(page):
    with page._database.read() as db:
        pages = db.execute("PRAGMA page_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {pages}")
    yield
    db.execute("PRAGMA max_page_count = 1000000")


def test_a_full_disk_refuses_an_answer_and_counts_nothing(teacher, phone, caplog):
    ann = phone("Ann", address=LEVEL)
    with full_disk(ann.page):
        for _ in range(500):
            before = ann.look().attempt
            ann.play("3r")
            if notice(ann.look()):
                break
        assert "the disk is full" in notice(ann.look()) and ann.look().attempt is before
    assert cells(teacher, "board", "Ann") == [f"✗{before.mistakes}"]
    press(ann.look(), "Play")  # the card is still picked
    assert cells(teacher, "board", "Ann") == [f"✗{before.mistakes + 1}"]
    caplog.clear()


def test_files_are_replayed_matched_and_never_counted_twice(teacher, phone):
    phone("Ann North")
    page = teacher.tab("grades")
    files = {
        "ann.json": hand_in("north, ann", "3r", "9b", reported={"odds.card": 3, "sets.pair": 3}),
        "bo.json": hand_in("Bo", "3r"),
        "progress.json": learn.Progress().to_json().encode(),
        "photo.jpg": b"\xff\xd8\xff\xe0" + bytes(300),
    }
    for name, data in [*files.items(), ("again.json", files["ann.json"])]:
        act(page, "grading.upload", name=name, data=data)
    assert "2 files taken in, and 3 not" in text(page) and "Nothing new." in text(page)
    assert "Ask for the file that “Hand in” saves" in text(page)
    assert cells(teacher, "grades", "Ann North") == ["1 1 from a file", "2", "1"]
    act(page, "grading.upload", name="bo-2.json", data=hand_in("bo", "3r"))
    use(page, find(page, "[data-receipt] form")[0], student="0")
    assert "is not in this class" not in text(page)
    assert cells(teacher, "grades", "Bo") == ["0", "0", "–"]


def test_a_clean_file_does_not_wipe_what_the_server_saw(teacher, phone):
    ann = phone("Ann", address=LEVEL)
    for _ in range(3):
        ann.play("3r")
    act(teacher.tab("grades"), "grading.upload", name="a.json", data=hand_in("Ann", "9b"))
    assert cells(teacher, "board", "Ann") == ["★1"]
