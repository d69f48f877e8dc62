"""Joining once, several devices and classes, and what the teacher can do to a seat."""

import time

import pytest

from haggis_host.classes.classes import Classes
from tests.pages import act, drawn, find, inner, notice, press, text, use, visit, words
from tests.widgets.classroom.people import submit
from widgets.classroom.page import StudentPage
from widgets.desk.key import KEY
from widgets.teacher.gate import ClassGate
from widgets.teacher.page import TeacherPage

LEVEL = "#learn?level=singles.beat"


def manage(teacher, name):
    page = teacher.tab("class")
    use(page, next(it for it in find(page, "[data-student]") if it["data-student"] == name))
    return page


def names(teacher):
    return [it["data-student"] for it in find(teacher.tab("class"), "[data-student]")]


def solve(student):
    student.go(LEVEL)
    student.play("9b")


def load(teacher, text):
    act(teacher.tab("class"), "roster.upload", name="list.csv", data=text.encode())
    press(teacher.page, "Add these students")


def test_a_seat_outlives_its_kernel(phone):
    assert phone("Ann").reloaded().name == "Ann"


def test_a_listed_name_is_tapped_or_typed_in_any_order(teacher, phone):
    load(teacher, 'Student,ID\n"North, Zoë",1\n"South, Bo",2\n')
    tapping = phone()
    press(tapping.page, "South, Bo")
    assert (tapping.name, phone("zoe north").name) == ("South, Bo", "North, Zoë")
    assert names(teacher) == ["North, Zoë", "South, Bo"]


@pytest.mark.parametrize("typed", ["Ben Oniel", "ben"])
def test_a_name_that_is_nearly_listed_is_asked_about_once(teacher, phone, typed):
    load(teacher, "Ben O'Neil\nAnn North\n")
    student = phone(typed)
    assert student.name is None and "Are you Ben O'Neil?" in notice(student.page)
    submit(student.page, "door.join", name=typed)
    assert (student.name, phone("Ben O’Neil").name) == (typed, "Ben O'Neil")


def test_a_closed_list_takes_no_new_name(teacher, phone):
    load(teacher, "Ann\nBo\n")
    act(teacher.page, "roster.keep_to_list", value=True)
    stranger = phone("Cy")
    assert (stranger.name, names(teacher)) == (None, ["Ann", "Bo"])
    assert "is not on the class list" in notice(stranger.page)


def test_a_second_device_needs_the_seat_code(phone):
    first, second = phone("Ann"), phone("ann")
    assert second.name is None and "Are you Ann ?" in text(second.page)
    press(first.page, "Ann")
    code = find(first.page, "[data-code]")[0]["data-code"]
    assert code not in second.seen
    submit(second.page, "door.use_code", code="AAAAAA")
    assert "not your seat code" in notice(second.page)
    submit(second.page, "door.use_code", code=f" {code.lower()} ")
    assert first.name == second.name == "Ann"


def test_guessing_a_seat_code_is_slowed_down(phone):
    phone("Ann")
    guesser = phone("Ann")
    for _ in range(200):
        act(guesser.page, "door.use_code", code="AAAAAA")
        if "too fast" in notice(guesser.page):
            return
    pytest.fail("Two hundred guesses were all heard.")


def test_the_teacher_lets_a_new_device_in_or_refuses_it(teacher, phone):
    phone("Ann")
    right, wrong = phone("Ann"), phone("Ann")
    for device in (right, wrong):
        press(device.page, "Ask my teacher to let me in")
    assert text(teacher.look()).count("check who is asking") == 2
    press(teacher.page, "Let Ann in")
    press(teacher.page, "Refuse Ann")
    assert (right.name, wrong.name) == ("Ann", None)
    assert find(wrong.page, "[name=name]")


def test_a_whole_class_at_a_new_address_is_let_in_with_one_tap(teacher, phone, monkeypatch):
    for name in "ABC":
        phone(name)
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    again = [phone(name) for name in "ABC"]
    for device in again:
        press(device.page, "Ask my teacher to let me in")
    press(teacher.look(), "Let all 3 in")
    assert [it.name for it in again] == ["A", "B", "C"]


def test_a_wrong_name_is_given_back_by_signing_out_but_work_stays_guarded(phone):
    hasty = phone("Ann")
    act(hasty.page, "door.leave")
    owner = phone("Ann")
    assert (hasty.name, owner.name) == (None, "Ann")
    solve(owner)
    act(owner.page, "door.leave")
    assert phone("Ann").name is None


def test_a_device_that_is_signed_out_can_answer_no_more(teacher, phone):
    ann = phone("Ann")
    course = ann.go(LEVEL)
    press(manage(teacher, "Ann"), "Sign out")
    act(course, "board.toggle", card="9b")
    press(course, "Play")
    assert "no longer in the class" in notice(course)
    assert "★" not in words(find(teacher.tab("board"), "tbody")[0])


def test_renaming_reaches_the_phone_and_refuses_a_taken_name(teacher, phone):
    ann, _ = phone("An"), phone("Bo")
    submit(manage(teacher, "An"), "roster.rename", name="bo")
    assert "in the class already" in notice(teacher.page)
    submit(teacher.page, "roster.rename", name="Ann")
    assert ann.name == "Ann"


def test_merging_keeps_the_devices_the_ids_and_the_mistakes_of_both(teacher, phone):
    load(teacher, "Name,ID\nAnn North,7\nBo,8\n")
    first, second = phone("Annie"), phone("Ann North")
    first.go(LEVEL)
    first.play("3r")
    solve(second)
    page = manage(teacher, "Ann North")
    into = next(it["value"] for it in find(page, "[name=into] option") if it.text == "Annie")
    submit(page, "roster.merge", into=into)
    assert first.name == second.name == "Annie"
    assert second.look().progress.stars("singles.beat") == 2
    press(teacher.tab("grades"), "Download CSV")
    assert teacher.sent[-1][1][0].decode().splitlines()[1] == "Ann North,7,1,2,0,0"


def test_a_removed_student_is_back_at_the_door_and_off_the_board(teacher, phone):
    ann, _ = phone("Ann"), phone("Bo")
    ann.go(LEVEL)
    ann.play("3r")
    assert find(teacher.tab("board"), "[data-mistake]")
    press(manage(teacher, "Ann"), "Remove")
    assert ann.name is None and not find(teacher.tab("board"), "[data-mistake]")


def test_classes_are_kept_apart(teacher, phone, store):
    ann = phone("Ann")
    link = teacher.assign(singles=True)
    act(teacher.page, "classes.create", title="9c")
    other = phone("Ann")
    assert other.name == "Ann" and not find(other.page, "[data-assignment]")
    assert "is not there" in notice(other.go(link.partition("&")[0]))
    teacher.ask("sets.pair")
    assert find(other.look(), "[data-poll]") and not find(ann.look(), "[data-poll]")
    returning = phone(token=ann.token)
    assert "has a seat in My class" in text(returning.page) and returning.name is None
    assert phone(token=ann.token, address="#hands").name == "Ann"
    assert [it.title for it in Classes(store).all()] == ["My class", "9c"]


def test_deleting_a_class_leaves_no_name_in_any_file(teacher, phone, tmp_path):
    load(teacher, "Name,ID\nQuillon Vantry,ZX81ZX81\nBo,8\n")
    student, _ = phone("Quillon Vantry"), phone("Bo")
    solve(student)
    submit(inner(teacher.tab("haggle")), "new.create", where="phones")
    assert "You're in" in text(student.look())
    press(teacher.tab("class"), "Delete the class")
    submit(teacher.page, "classes.delete", title="my")
    assert "type its name" in notice(teacher.page)
    submit(teacher.page, "classes.delete", title="my class")
    on_disk = b"".join(it.read_bytes() for it in tmp_path.rglob("*") if it.is_file())
    assert b"Quillon" not in on_disk and b"ZX81ZX81" not in on_disk
    assert "may have been deleted" in text(student.look())
    assert "There is no class yet" in text(teacher.page)


def test_the_room_is_sent_once_and_a_latecomer_follows(teacher, phone):
    ann = phone("Ann")
    press(teacher.look(), "Send everyone to…")
    submit(teacher.page, "sending.send", to="#learn?stage=bombs")
    assert ann.look().attempt.level.id == phone("Bo").look().attempt.level.id == "bombs.wild"
    ann.go("#rules")
    assert ann.reloaded().address.startswith("#rules")
    assert phone("Cy", address=LEVEL).look().attempt.level.id == "singles.beat"
    act(teacher.page, "sending.send", to="javascript:alert(1)")
    assert "no longer there" in notice(teacher.page)


@pytest.mark.parametrize("key", [None, "", "0" * 32])
def test_only_the_key_opens_the_teachers_page(teacher, store, key):
    gate = ClassGate(store)
    visit(gate, "#teach" if key is None else f"#teach?key={key}", {KEY: key})
    assert isinstance(inner(gate), StudentPage) and "To teach" in notice(gate)
    assert store.secret not in drawn(gate) + drawn(inner(gate))
    act(inner(gate), "classes.create", title="Mine")
    assert "does not understand" in notice(inner(gate))
    visit(gate, f"#teach?key={store.secret}")
    assert isinstance(inner(gate), TeacherPage)
    gate.close()


def test_names_stay_text_on_every_tab(teacher, phone):
    name = "<img src=x onerror=f()>"
    student = phone(name)
    student.go(LEVEL)
    for _ in range(2):
        student.play("3r")
    teacher.assign(title=name, singles=True)
    act(teacher.page, "classes.rename", class_id=1, title=name)
    submit(teacher.tab("tables"), "seating.seat_all")
    for tab in ("class", "board", "assignments", "tables", "grades", "projector"):
        assert name in text(teacher.tab(tab)) and not find(teacher.page, "img")
    student.look()
    student.go("#home")
    assert "<img" not in student.seen and name in text(student.page)
