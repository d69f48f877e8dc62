"""Asking the class."""

import re

import pytest

from haggis_core import haggle, learn
from haggis_core.learn.records.polling import Poll
from tests.pages import act, drawn, find, inner, notice, press, text, words
from tests.widgets.classroom.people import submit


def vote(student, move):
    screen = student.look()
    act(screen, "board.answer", move=move, turn=screen._board.turn)
    return screen


def groups(teacher):
    return {
        it["data-group"]: [int(words(n)) for n in it.select("[data-count]")]
        for it in find(teacher.look(), "[data-group]")
    }


def test_answers_are_grouped_by_meaning_and_both_rounds_are_shown(teacher, phone):
    students = [phone(name) for name in "ABC"]
    press(teacher.tab("ask"), "The hand lab")
    lab = inner(teacher.page)
    lab.cards, lab.table = "4r 4g 9r 9g 9b", "6o 6b"
    press(teacher.page, "Ask about this position")
    for student, move in zip(students, ("9r 9g", "4r 4g", "4r 4g"), strict=True):
        student.play(move)
    students[1].play("9b 9g")
    assert not groups(teacher) and "3 of 3 have answered" in text(teacher.page)
    press(teacher.page, "Show the votes")
    assert groups(teacher) == {"Pair of 9s": [2], "Pair of 4s": [1]}
    assert "✓" not in text(teacher.page)
    press(teacher.page, "Ask again")
    students[2].play("9r 9b")
    press(teacher.look(), "Reveal the answer")
    assert groups(teacher) == {"Pair of 9s": [2, 1], "Pair of 4s": [1, 0]}
    assert re.search("✗ At first: Pair of 4s .* ✓ Then: Pair of 9s", text(students[2].look()))
    press(teacher.page, "End the question")
    assert "You're in" in text(students[0].look())


def test_a_late_vote_is_refused_and_a_vote_outlives_a_reload(teacher, phone):
    ann, bo = phone("Ann"), phone("Bo")
    teacher.ask("singles.beat")
    ann.play("9b")
    assert find(ann.reloaded().look(), "[data-voted]")
    late = bo.look()
    press(teacher.look(), "Show the votes")
    act(late, "board.answer", move="9b", turn=late._board.turn)
    assert "after the vote had closed" in notice(late) and groups(teacher) == {"Single 9": [1]}


def test_a_vote_for_the_first_round_does_not_count_in_the_second(teacher, phone):
    ann = phone("Ann")
    teacher.ask("singles.beat")
    behind = ann.look()
    press(teacher.page, "Show the votes")
    press(teacher.page, "Ask again")
    act(behind, "board.answer", move="9b", turn=behind._board.turn)
    assert "after the vote had closed" in notice(behind)


@pytest.mark.parametrize("stage", learn.stages(), ids=lambda it: it.id)
def test_every_level_is_a_question_whose_solution_waits_for_the_reveal(teacher, phone, stage):
    ann = phone("Ann")
    for level in stage.levels:
        teacher.ask(level.id)
        right, ann.seen = Poll(level).solution(), ""
        act(ann.look(), "board.hint")
        vote(ann, right.action)
        press(teacher.look(), "Show the votes")
        ann.look()
        before = ann.seen + drawn(teacher.page)
        assert right.ok and not re.search("course-(right|says-won|pointed)|cl-solution|✓", before)
        assert not level.lesson or level.lesson not in text(ann.look()) + text(teacher.page)
        assert level.id not in ann.seen
        press(teacher.page, "Reveal the answer")
        assert "✓ You answered" in text(ann.look()) and find(ann.look(), ".cl-solution")
        press(teacher.page, "End the question")


@pytest.mark.parametrize("rules", haggle.SHIPPED)
def test_the_haggle_lab_asks_for_a_score_under_any_rule_set(teacher, phone, rules):
    ann = phone("Ann")
    press(teacher.tab("ask"), "The Haggle lab")
    lab = inner(teacher.page)
    lab.rules = rules
    first, second, *_ = lab.rules.colours.names
    lab.hand, lab.rivals = {first: 2, second: 1}, [{second: 2}]
    lab.hand = lab.hand.stating(trades=3, partners=2)
    total = lab.total
    press(teacher.page, "Ask about this position")
    assert not find(teacher.page, "[data-slot]")
    assert ("3 trades and 2 partners." in text(ann.look())) == (rules == "bazaar")
    submit(ann.look(), "board.answer", move="many")
    assert "whole number" in notice(ann.look())
    submit(ann.look(), "board.answer", move=f" {total} ")
    press(teacher.look(), "Reveal the answer")
    assert f"✓ You answered {total}".replace("-", "−") in text(ann.look())


@pytest.mark.parametrize(("hand", "reason"), [("", "Put some cards"), ("5r 5y 5b", "chance")])
def test_a_hand_with_no_one_score_is_no_question(teacher, hand, reason):
    press(teacher.tab("ask"), "The Haggle lab")
    inner(teacher.page).hand = hand
    press(teacher.page, "Ask about this position")
    assert reason in notice(teacher.page) and not find(teacher.page, "[data-poll]")


def test_a_first_move_that_loses_is_a_wrong_vote():
    poll = Poll(learn.PlayOut("Go out first.", hands=["3r 4g 10b", "7o 8b"]))
    assert poll.judge("10b")[2:4] == (False, "After it you cannot go out first.")
    assert poll.solution().ok
