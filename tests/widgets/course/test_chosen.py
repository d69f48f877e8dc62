"""Levels chosen in a list or a link, a teacher's own quiz, and exercises on the map."""

import pytest

from haggis_core import Refusal, learn
from tests.pages import act, address, find, notice, press, text, use, visit
from widgets import Course
from widgets.course.saved import KEY

SHARE = learn.Numeric("What share?", id="share", answer="4/9", slips={"5/9": "Those are even."})
GIFT = learn.MultipleChoice("Who?", id="gift", choices=["You", "Fox"], answer="Fox")


def ids(*stages):
    return [level.id for stage in stages for level in learn.stage(stage).levels]


def walk(course):
    """The id of each level in the row, by opening it."""
    for place in range(len(find(course, ".course-steps button"))):
        use(course, find(course, ".course-steps button")[place])
        yield course.attempt.level.id


def test_a_list_mixes_ids_with_levels_and_stages():
    assert list(walk(Course(["bombs", "wilds"]))) == ids("bombs", "wilds")
    course = Course(["beat-it.7", SHARE, "sets.pair", learn.Stage("s", "S", [GIFT]), "sets.pair"])
    assert list(walk(course)) == ["beat-it.7", "share", "sets.pair", "s.gift"]
    assert [it.text for it in find(course, ".course-steps button")] == ["1", "2", "3", "4"]
    assert list(walk(Course(["name-it"]))) == [f"name-it.{n}" for n in range(1, 11)]


@pytest.mark.parametrize(
    ("subject", "told"),
    [(["bombs", "bmobs"], "bmobs"), ([], "one or more"), (["odds.card"], "Check"), ([3], "levels")],
)
def test_a_faulty_list_is_refused(subject, told):
    with pytest.raises(Refusal, match=told):
        Course(subject)


def test_a_link_opens_its_first_unsolved_level_and_survives_a_reload():
    stored = {KEY: learn.Progress().solving("bombs.wild", 3).to_json()}
    course = Course(routed=True)
    visit(course, "#learn?levels=bombs.wild,sets.pair,runs", stored)
    assert course.attempt.level.id == "sets.pair"
    assert list(walk(course)) == ["bombs.wild", "sets.pair", *ids("runs")]
    reloaded = Course(routed=True)
    visit(reloaded, address(course), stored)
    assert reloaded.attempt.level.id == ids("runs")[-1]
    assert address(reloaded) == address(course) and "levels=" in address(course)


@pytest.mark.parametrize(("names", "told"), [("runs,nope", "nope"), ("", "from 1 to")])
def test_a_faulty_link_says_why_over_the_map(names, told):
    course = Course(routed=True)
    visit(course, f"#learn?levels={names}")
    assert course.attempt is None and told in notice(course)


def test_a_teachers_quiz_is_played_and_tabulated():
    course = Course([SHARE, GIFT])
    for answer, told in (("soon", "one number"), ("5/9", "Those are even"), ("44.4%", "Correct")):
        use(course, find(course, "form")[0], move=answer)
        assert told in text(course)
    press(course, "Next")
    press(course, "Fox")
    assert course.progress.to_frame().to_dict("index") == {
        "share": {"stars": 2, "mistakes": 1, "to_practise": True},
        "gift": {"stars": 3, "mistakes": 0, "to_practise": False},
    }
    assert learn.Progress().to_frame().empty


def test_the_map_counts_solved_exercises():
    progress = learn.Progress().solving("odds.card", 2).missing("odds.suited").solving("own-1", 3)
    course = Course()
    visit(course)
    act(course, "saved.import_file", name="mine.json", data=progress.to_json().encode())
    assert notice(course) == "Added 1 solved exercise from mine.json."
    assert f"0 levels solved 1 of {len(learn.exercises())} exercises" in text(course)
