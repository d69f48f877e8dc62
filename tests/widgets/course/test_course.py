import json
import re

import pytest

from haggis_core import learn
from tests.core.learn.learner import LEVELS, actions, by_id
from tests.pages import act, address, drawn, find, notice, outbox, press, text, use, visit
from widgets import Course
from widgets.course.saved import KEY

SOME = learn.Progress().solving("runs.three", 2).to_json()


def opened(link="#learn", stored=None, blocked=False):
    course = Course(routed=True)
    sent = outbox(course)
    visit(course, link, {KEY: stored}, blocked)
    return course, sent


def answer(course, move):
    """Send an answer, on the turn that is drawn."""
    turn = int(find(course, ".course-says > div")[0]["data-key"])
    return act(course, "board.answer", move=move, turn=turn)


def failing_moves(attempt, depth=6):
    """Some moves from here, of which the last is a mistake."""
    tried = {}
    for move in actions(attempt):
        tried[move] = attempt.act(move)
        if not tried[move].feedback.ok:
            return [move]
    for move, after in tried.items():
        if depth and not after.solved and (rest := failing_moves(after, depth - 1)):
            return [move, *rest]
    return []


def writes(sent):
    return [message["value"] for message, _ in sent if message.get("key") == KEY]


def test_a_newcomer_gets_cards_at_once_and_a_returning_learner_the_map():
    assert 'data-card="9b"' in drawn(opened()[0])
    course, _ = opened(stored=SOME)
    assert course.attempt is None
    assert "1 level solved" in text(course)


@pytest.mark.parametrize(
    ("query", "level_id"),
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
def test_everything_has_a_link(query, level_id):
    course, _ = opened(f"#learn?{query}", SOME)
    assert course.attempt.level.id == level_id
    assert address(course).endswith(f"level={level_id}")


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
    assert "<b>nope" not in drawn(course)


@pytest.mark.parametrize("level", LEVELS, ids=by_id)
def test_every_level_draws_at_each_step(level):
    course = Course(level.id)
    for move in failing_moves(level.start()):
        answer(course, move)
    assert "Not quite" in text(course)
    press(course, "Hint")
    assert "Hint:" in text(course)
    while not course.attempt.solved:
        answer(course, course.attempt.hint().action)
        assert not notice(course)
    assert level.lesson in text(course)
    assert not re.search(r"\b(set|seq|bomb):\d|None", text(course))
    course.close()


def test_a_double_click_answers_once():
    course, _ = opened()
    (button,) = find(course, '[data-key="pass"]')
    use(course, button)
    use(course, button)
    assert course.attempt.mistakes == 1


def test_a_late_click_does_not_answer_a_level_that_was_left():
    course, sent = opened()
    (button,) = find(course, '[data-key="pass"]')
    visit(course, "#learn?view=map")
    use(course, button)
    assert (notice(course), writes(sent)) == ("", [])


def test_playing_nothing_is_no_mistake():
    course, _ = opened()
    press(course, "Play")
    assert "Tap the cards" in notice(course)
    assert course.attempt.mistakes == 0


def test_a_guided_round_keeps_the_bots_cards_hidden():
    course = Course("first-round.full")
    theirs = course.attempt.state.hands[1]
    hidden, mine = theirs - theirs.wilds, course.attempt.state.hands[0]
    assert all(f'"{card.name}' in drawn(course).lower() for card in mine - mine.wilds)
    assert not any(f'"{card.name}' in drawn(course).lower() for card in hidden)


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
        (SOME.replace('"version": 2', '"version": 7'), False, "newer release"),
    ],
)
def test_with_unusable_storage_the_course_runs_says_so_and_writes_nothing(stored, blocked, warning):
    course, sent = opened("#learn", stored, blocked)
    answer(course, "9b")
    act(course, "saved.import_file", name="old.json", data=SOME.encode())
    assert course.progress.stars("singles.beat") == 3
    assert warning in text(course)
    assert notice(course).startswith("Not saved: old.json counts only until you leave")
    assert not writes(sent)


def test_export_and_import():
    course, sent = opened(stored=SOME)
    press(course, "Export")
    other, _ = opened()
    answer(other, "9b")
    act(other, "saved.import_file", name="mine.json", data=sent[-1][1][0])
    assert "Added 1 solved level" in notice(other)
    act(other, "saved.import_file", name="photo.png", data=b"\x89PNG")
    assert "not a progress file" in notice(other)
    assert set(other.progress.levels) == {"singles.beat", "runs.three"}


def test_an_import_says_what_it_changed():
    course, _ = opened(stored=SOME)
    found = learn.Progress().solving("runs.three", 3).solving("sets.pair", 1).missing("name-it.4")
    notices = []
    for progress in (found, found, learn.Progress().solving("mine.one", 3)):
        act(course, "saved.import_file", name="a.json", data=progress.to_json().encode())
        notices.append(notice(course))
    assert notices == [
        "Added 1 solved level, more stars on 1 level and 1 mistake to practise from a.json.",
        "Nothing new: you already have everything in a.json.",
        "Merged a.json. It has no new stars for this course.",
    ]


def test_progress_too_large_to_read_back_is_not_written():
    halves = [learn.Progress().solving(letter * 600_000, 3).to_json() for letter in "ab"]
    course, sent = opened(stored=halves[0])
    act(course, "saved.import_file", name="b.json", data=halves[1].encode())
    assert notice(course).startswith("Not saved")
    assert not writes(sent)


def test_unknown_levels_are_kept_but_not_counted():
    progress = learn.Progress()
    for key in ("sets.pair", "name-it.7", "sets.gone", "mine.one", "name-it.07", "endings.121"):
        progress = progress.missing(key).solving(key, 2)
    course, _ = opened(stored=progress.to_json())
    assert "★ 4 2 levels solved" in text(course)
    course, sent = opened("#learn?level=singles.beat", progress.to_json())
    answer(course, "9b")
    assert set(learn.Progress.parse(writes(sent)[-1]).levels) == {*progress.levels, "singles.beat"}


@pytest.mark.parametrize("skipped", [0, 1, 14])
def test_only_the_whole_quick_path_makes_a_learner_ready(skipped):
    progress = learn.Progress()
    for key in learn.QUICK_PATH[skipped:]:
        progress = progress.solving(key, 1)
    course, _ = opened(f"#learn?path=quick&level={learn.QUICK_PATH[-1]}", progress.to_json())
    act(course, "_finish")
    assert ("You are ready" in text(course)) == (not skipped)
    assert ("Continue the quick path" in text(course)) == bool(skipped)
    assert "Safari may erase it" in text(course)


@pytest.mark.parametrize("gaps", [(0,), (0, 5), ()])
def test_filling_a_gap_in_the_quick_path_leads_to_what_is_left(gaps):
    progress = learn.Progress()
    for number, key in enumerate(learn.QUICK_PATH):
        progress = progress if number in gaps else progress.solving(key, 1)
    course, _ = opened("#learn?path=quick", progress.to_json())
    answer(course, "9b")
    if gaps == (0,):
        press(course, "Finish")
        assert "You are ready" in text(course)
    else:
        press(course, "Next")
        assert course.attempt.level.id == learn.QUICK_PATH[5 if gaps else 1]


def test_a_hint_rules_an_option_out_only_once():
    level = next(it for it in LEVELS if it.prompt.startswith("What could these four cards"))
    course = Course(level.id)
    press(course, "Hint")
    press(course, "More help")
    assert "Hint: These cards are not a set of four 8s." in text(course)


def test_quick_taps_on_options_all_count_and_each_counts_once():
    course, _ = opened("#learn?level=runs.gaps")
    right = [option.key for option in course.attempt.level.right]
    buttons = find(course, "[data-option][data-repeat]")
    for button in sorted(buttons, key=lambda each: each["data-option"] in right):
        use(course, button)
        use(course, button)
    assert course.attempt.solved
    assert course.attempt.mistakes == len(buttons) - len(right)


def test_a_question_that_can_have_a_negative_answer_gets_a_keyboard_with_a_minus():
    modes = set()
    for level in LEVELS:
        if level.kind == "predict" and not level.options:
            (field,) = find(Course(level), "input[type=text]")
            modes.add((min(level.asked.value, *level.asked.traps, 0) < 0, field["inputmode"]))
    assert modes == {(True, "text"), (False, "text"), (False, "numeric")}


def test_erasing_needs_confirmation_and_reaches_other_tabs():
    (course, sent), (other, others) = opened(stored=SOME), opened(stored=SOME)
    act(course, "saved.erase")
    assert not writes(sent)
    press(course, "Start afresh")
    press(course, "Erase")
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
    visit(course, "#learn?path=mistakes")
    assert "no mistakes" in notice(course)


def test_stages_and_drills_lead_on():
    for last, following in (("singles.race", "sets.pair"), ("name-it.10", "name-it.11")):
        course, _ = opened(f"#learn?level={last}")
        act(course, "_visit", level=following)
        assert course.attempt.level.id == following


def test_an_embedded_stage_stays_within_itself():
    course = Course("singles")
    act(course, "_visit", level="sets.pair")
    act(course, "_go", stage="bombs")
    assert course.attempt.level.id == "singles.beat"
    assert "All stages" not in text(course)


def test_a_teachers_level_shows_at_once_as_text_and_a_faulty_one_raises():
    course = Course(learn.Play("<script>Beat</script> it.", hand="4r 9g", on="7b"))
    assert "&lt;script&gt;Beat" in drawn(course)
    answer(course, "9g")
    assert course.attempt.solved
    with pytest.raises(learn.LevelError, match="No legal move"):
        Course([learn.Play("Fine.", hand="4r"), learn.Play("Beat it.", hand="4r", on="7b")])
    with pytest.raises(ValueError, match="no stage called"):
        Course("bomb")


@pytest.mark.parametrize(
    ("solved", "leads_to"),
    [("runs.three", "stage=envelope"), ("attacks.strike", "level=attacks.")],
)
def test_haggles_tab_leads_into_haggle(solved, leads_to):
    progress = learn.Progress().solving(solved, 3).solving("bombs.ladder", 3)
    course, _ = opened("#learn?view=haggle", progress.to_json())
    (link,) = find(course, ".course-hero a")
    assert leads_to in link["href"]


def test_a_question_with_several_right_answers_says_so():
    assert "Tap every answer that is right." in text(Course("bombs.fakes"))
    assert "Tap an answer." in text(Course("majorities.tie"))


def test_an_ending_is_not_numbered_by_its_page():
    course, _ = opened("#learn?level=endings.90")
    assert "Practice Ending 90" in text(course)


def test_captured_points_are_shown_only_where_they_count():
    assert "Took" not in text(opened("#learn?level=singles.race")[0])
    assert "Took 0 points" in text(opened("#learn?level=bets.big")[0])
