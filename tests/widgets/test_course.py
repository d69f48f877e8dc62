import json
import re

import pytest

from haggis_core import learn
from tests.core.learn.learner import LEVELS, by_id, failure
from tests.pages import act, notice, outbox, text, visit
from widgets import Course
from widgets.course.keeper import KEY

SOME = learn.Progress().solving("runs.three", 2).to_json()


def opened(address="#learn", stored=None, blocked=False):
    course = Course(routed=True)
    sent = outbox(course)
    visit(course, address, {KEY: stored}, blocked)
    return course, sent


def answer(course, move):
    return act(course, "answer", move=move, turn=course._turn)


def writes(sent):
    return [message["value"] for message, _ in sent if message["do"] == "store"]


def test_a_newcomer_gets_cards_at_once_and_a_returning_learner_the_map():
    assert 'data-card="9b"' in opened()[0]._html
    course, _ = opened(stored=SOME)
    assert course.attempt is None
    assert "1 level solved" in text(course)


@pytest.mark.parametrize(
    ("address", "level_id"),
    [
        ("stage=bombs", "bombs.wild"),
        ("stage=runs", "runs.gaps"),
        ("level=traps.hold", "traps.hold"),
        ("level=endings.120", "endings.120"),
        ("level=name-it.0", "name-it.0"),
        ("drill=beat-it", "beat-it.1"),
        ("path=quick", "singles.beat"),
    ],
)
def test_everything_has_a_link(address, level_id):
    course, _ = opened(f"#learn?{address}", SOME)
    assert course.attempt.level.id == level_id
    assert course._address.endswith(f"level={level_id}")


def test_every_link_on_the_map_opens():
    course, _ = opened()
    pages = "".join(visit(course, f"#learn?view={view}") for view in ("map", "haggle", "practice"))
    links = re.findall(r'href="(#learn\?(?:stage|drill)[^"]*)"', pages)
    assert len(links) > len(learn.stages())
    for link in links:
        visit(course, link)
        assert course.attempt
        assert not notice(course)


def test_a_bad_link_shows_the_map_and_says_why():
    course, _ = opened("#learn?stage=<b>nope")
    assert course.attempt is None
    assert "no stage called “<b>nope”" in notice(course)
    assert "<b>nope" not in course._html


@pytest.mark.parametrize("level", LEVELS, ids=by_id)
def test_every_level_draws_at_each_step(level):
    course = Course(level.id)
    course._board.attempt = failure(level.start())
    course.refresh()
    assert "Not quite" in text(course)
    act(course, "hint")
    assert "Hint:" in text(course)
    while not course.attempt.solved:
        answer(course, course.attempt.hint().action)
        assert not notice(course)
    assert level.lesson in text(course)
    assert not re.search(r"\b(set|seq|bomb):\d|None", text(course))
    course.close()


def test_a_double_click_answers_once():
    course, _ = opened()
    turn = course._turn
    for _ in range(2):
        act(course, "answer", move="pass", turn=turn)
    assert course.attempt.mistakes == 1


def test_playing_nothing_is_no_mistake():
    course, _ = opened()
    act(course, "submit", turn=course._turn)
    assert "Tap the cards" in notice(course)
    assert course.attempt.mistakes == 0


def test_a_guided_round_keeps_the_bots_cards_hidden():
    course = Course("first-round.full")
    theirs = course.attempt.state.hands[1]
    hidden, mine = theirs - theirs.wilds, course.attempt.state.hands[0]
    assert all(f'"{card.name}' in course._html.lower() for card in mine - mine.wilds)
    assert not any(f'"{card.name}' in course._html.lower() for card in hidden)


def test_progress_is_merged_with_another_tabs_and_then_left_alone():
    course, sent = opened()
    assert not writes(sent)
    answer(course, "9b")
    visit(course, None, {KEY: SOME})
    saved = learn.Progress.parse(writes(sent)[-1])
    assert (saved.stars("singles.beat"), saved.stars("runs.three")) == (3, 2)
    count = len(sent)
    visit(course, None, {KEY: json.dumps(json.loads(writes(sent)[-1]), sort_keys=True)})
    assert len(sent) == count


@pytest.mark.parametrize(
    ("stored", "blocked", "warning"),
    [
        (None, True, "not saving your progress"),
        ("{broken", False, "cannot be read"),
        (SOME.replace('"version": 1', '"version": 7'), False, "newer release"),
    ],
)
def test_with_unusable_storage_the_course_runs_says_so_and_writes_nothing(stored, blocked, warning):
    course, sent = opened("#learn", stored, blocked)
    answer(course, "9b")
    act(course, "import_progress", name="old.json", data=SOME.encode())
    assert course.progress.stars("singles.beat") == 3
    assert warning in text(course)
    assert not writes(sent)


def test_export_and_import():
    course, sent = opened(stored=SOME)
    act(course, "export_progress")
    other, _ = opened()
    answer(other, "9b")
    act(other, "import_progress", name="mine.json", data=sent[-1][1][0])
    assert "Added 1 solved level" in notice(other)
    act(other, "import_progress", name="photo.png", data=b"\x89PNG")
    assert "not a progress file" in notice(other)
    assert set(other.progress.levels) == {"singles.beat", "runs.three"}


def test_erasing_needs_confirmation_and_reaches_other_tabs():
    (course, sent), (other, others) = opened(stored=SOME), opened(stored=SOME)
    act(course, "erase")
    assert not writes(sent)
    act(course, "ask_to_erase", asking=True)
    act(course, "erase")
    visit(other, None, {KEY: None})
    assert (writes(sent), writes(others)) == ([None], [])
    assert not course.progress.levels
    assert not other.progress.levels


def test_mistakes_are_practised_until_they_are_mended():
    course, sent = opened("#learn?level=score-it.3")
    answer(course, "999")
    course, _ = opened("#learn?path=mistakes", writes(sent)[-1])
    assert course.attempt.level.id == "score-it.3"
    answer(course, course.attempt.hint().action)
    act(course, "go", path="mistakes")
    assert "no mistakes" in notice(course)


def test_stages_and_drills_lead_on():
    for last, following in (("singles.race", "sets.pair"), ("name-it.10", "name-it.11")):
        course, _ = opened(f"#learn?level={last}")
        act(course, "visit", level=following)
        assert course.attempt.level.id == following


def test_an_embedded_stage_stays_within_itself():
    course = Course("singles")
    act(course, "visit", level="sets.pair")
    act(course, "go", stage="bombs")
    assert course.attempt.level.id == "singles.beat"
    assert "All stages" not in text(course)


def test_a_teachers_level_shows_at_once_as_text_and_a_faulty_one_raises():
    course = Course(learn.Play("<script>Beat</script> it.", hand="4r 9g", on="7b"))
    assert "&lt;script&gt;Beat" in course._html
    answer(course, "9g")
    assert course.attempt.solved
    with pytest.raises(learn.LevelError, match="No legal move"):
        Course([learn.Play("Fine.", hand="4r"), learn.Play("Beat it.", hand="4r", on="7b")])
    with pytest.raises(ValueError, match="no stage called"):
        Course("bomb")
