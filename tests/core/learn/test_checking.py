"""A teacher's own exercises and levels, and how any answer is read."""

import functools
import itertools
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from haggis_core import NotationError, haggis, haggle, learn
from haggis_core.learn import Exercise
from haggis_core.learn.checking import guard

CHANCE = Exercise("How likely?", Fraction(3, 7), slips={"4/7": "That is the other side."})


@pytest.mark.parametrize(
    "given",
    [
        *(Fraction(6, 14), 3 / 7, 0.43, Decimal("0.429"), np.float32(3 / 7), np.array(3 / 7)),
        *(
            "3/7",
            " 6 / 14",
            "43%",
            "42.9 %",
            "42.8%",
            "0,43",
            ".4286",
            "3 in 7",
            "３／７",
            "4.3e-1",
        ),
    ],
)
def test_a_number_passes_however_it_is_written(given):
    assert CHANCE.check(given).ok


@pytest.mark.parametrize(
    ("given", "told", "mistake"),
    [
        (0.42, "too low", True),
        ("43/100", "too high", True),
        ("57%", "the other side", True),
        (0.4, "another digit", False),
        (43, "% sign", False),
        ("3/0", "zero", False),
        (True, "one number", False),
        ([3, 7], "one number", False),
        ("1e999999999", "one number", False),
        (float("inf"), "one number", False),
    ],
)
def test_a_wrong_number_is_told_why(given, told, mistake):
    feedback = CHANCE.check(given)
    assert (feedback.ok, bool(feedback), feedback.mistake) == (False, False, mistake)
    assert told in feedback.reason


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (3_796_297_200, ["3,796,297,200", "3 796 297 200", np.int64(3796297200)], [3796297201]),
        (-12, ["−12", -12.0, "-12 points"], [12, -12.4, "-1 2"]),
        (0, [0.0, 0.1 + 0.2 - 0.3, "0%"], [0.001, False]),
        (True, ["Yes", np.True_], ["no", 1]),
        ("Q K", [" q  k", haggis.Hand("K Q")], ["J K", 3]),
        ([1, 0.3], ["1, 3/10", (1, 0.1 + 0.2), np.array([1, 0.3]), "[1, .3]"], [[0.3, 1], [1], 1]),
        ({1, 3}, ["3 and 1", [3, 1], "1 3", range(1, 4, 2)], [{1}, {1, 2, 3}, "13"]),
        ({"red": 3}, ["Red: 3", "red 3", "{'red': 3}", pd.Series({"red": 3})], [{}, "red 4"]),
        (haggis.Hand("7r 8r"), ["red 8, red 7", ["8r", "7r"]], ["7r", "7x"]),
        (haggle.Hand("2r 1w"), ["WRR", {"red": 2, "white": 1}], ["2r", 5]),
    ],
)
def test_a_value_is_read_as_the_answers_sort(answer, right, wrong):
    exercise = Exercise("What?", answer)
    assert [it for it in right if not exercise.check(it).ok] == []
    assert [it for it in wrong if exercise.check(it).ok] == []


def test_a_predicate_gets_a_value_like_the_answer_and_may_give_the_reason():
    odd = Exercise("An odd rank.", 3, accept=lambda rank: rank % 2 == 1 or "That is even.")
    assert odd.check("7").ok and odd.check(np.int8(9)).ok
    assert odd.check(4).reason == "That is even."
    assert not Exercise("Invert.", 1, accept=lambda n: 1 / n == 1).check(0).ok


def total(numbers):
    return sum(numbers)


TOTAL = Exercise("Add.", total, cases=[[5, 6, 7], [9, 1], [2, 1], [4], []])


def spins(numbers):
    while True:
        pass


def swallows(numbers):
    while True:
        try:  # noqa: SIM105
            spins(numbers)
        except:  # noqa: E722
            pass


def retries(numbers):
    while True:
        try:
            while True:
                print("again")
        except BaseException:
            continue


def recurses(numbers):
    return recurses(numbers)


def empties(numbers):
    return sum(numbers.pop() for _ in list(numbers))


def prints(numbers):
    print(sum(numbers))


def unwritten(numbers):
    """Add them."""


def promised(numbers):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (lambda numbers: max(numbers, default=0), "`total([2, 1])` returns `2`, but should"),
        (lambda numbers: numbers[0], "`total([])` raises IndexError at `"),
        (lambda numbers: str(sum(numbers)), "which is text. It should return a number."),
        (lambda numbers: itertools.count(), "It should return a number."),
        (lambda numbers: sum(1 for _ in itertools.count()), "too long"),
        (lambda numbers: sys.exit(), "SystemExit"),
        (lambda numbers: None, "Printing is not returning"),
        (lambda: 1, "must take 1 argument, as in `total(numbers)`"),
        (spins, "`total([])` runs for too long"),
        (swallows, "too long"),
        (retries, "too long"),
        (recurses, "calls itself without end"),
        (empties, "`total([4])` changes its argument"),
        (prints, "returns nothing"),
        (unwritten, "not attempted"),
        (promised, "not attempted"),
        (lambda numbers: ..., "not attempted"),
        (18, "needs a function"),
    ],
)
def test_a_wrong_function_is_told_its_smallest_failure(function, told, capsys):
    tracer = sys.gettrace()
    feedback = TOTAL.check(function)
    assert not feedback.ok and told in feedback.reason
    assert sys.gettrace() is tracer and not capsys.readouterr().out
    assert TOTAL.check(total).ok


def test_a_slow_loop_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(guard, "MOST_LINES", float("inf"))
    monkeypatch.setattr(guard, "MOST_SECONDS", 0.01)
    assert "too long" in TOTAL.check(spins).reason


@pytest.mark.parametrize("function", [sum, np.sum, functools.partial(sum, start=0.0)])
def test_any_callable_that_agrees_passes(function):
    assert TOTAL.check(function).ok


def test_the_reference_supplies_the_starter_and_the_solution():
    assert TOTAL.starter.startswith("def total(numbers):\n    return ...")
    assert "return sum(numbers)" in TOTAL.solution()
    assert "sum(" not in TOTAL._repr_html_() + repr(TOTAL) + TOTAL.hint()


def test_a_teachers_words_stay_text():
    exercise = Exercise("<i> `<i>`", 1, title="<i>", hint="<i>", solution="```\n<i>\n```")
    drawn = (exercise, exercise.hint(), exercise.solution())
    assert not any("<i>" in it._repr_html_() for it in drawn)


@pytest.mark.parametrize(
    ("answer", "keywords", "told"),
    [
        (None, {}, "own answer does not pass"),
        (4, {"accept": lambda n: n % 2}, "own answer does not pass"),
        (4, {"slips": {"8/2": "No."}}, "is a right answer"),
        (4, {"slips": [5]}, "slips must map"),
        (4, {"tolerance": -1}, "tolerance"),
        (4, {"hint": 3}, "hint must be text"),
        (4, {"cases": [1]}, "Cases go with"),
        (4, {"show": {"You": "7r"}}, "captions to hands"),
        (total, {}, "needs cases"),
        (total, {"cases": [1]}, r"`total\(1\)` raises TypeError"),
        (total, {"cases": 5}, "wrong type"),
        (lambda a, b: a, {"cases": [1]}, "tuple of the 2 arguments"),
    ],
)
def test_a_faulty_exercise_is_refused(answer, keywords, told):
    with pytest.raises(learn.LevelError, match=told):
        Exercise("What?", answer, **keywords)


def test_a_numeric_level():
    level = learn.Numeric("How likely?", answer="3/7", slips={"4/7": "The other side."})
    attempt = level.start().act("57%")
    assert (attempt.feedback.reason, attempt.mistakes) == ("That is too high. The other side.", 1)
    assert attempt.act(0.43).stars == 2
    assert attempt.act(attempt.hint().action).solved
    with pytest.raises(NotationError, match="another digit"):
        attempt.act("0.4")
    assert learn.Numeric("About?", answer=100, tolerance=5).start().act(96).solved


def test_a_multiple_choice_level():
    level = learn.MultipleChoice("Which?", choices=[4, 5, "J, Q"], answer=5, slips={4: "Even."})
    (level,) = learn.Stage("mine", "Mine", [level]).levels
    attempt = level.start().act(4)
    assert attempt.feedback.reason == "Even."
    assert not attempt.act("j, q").solved
    assert attempt.act(attempt.hint().action).stars == 2


@pytest.mark.parametrize(
    ("level", "told"),
    [
        (learn.Numeric("?", answer="many"), "not a number"),
        (learn.Numeric("?", answer=2, slips={2.0: "No."}), "a right answer"),
        (learn.MultipleChoice("?", choices="ab", answer="a"), "as a list"),
        (learn.MultipleChoice("?", choices=["a", "A"], answer="a"), "different"),
        (learn.MultipleChoice("?", choices=["a", "b"], answer="c"), "not one of its choices"),
        (learn.MultipleChoice("?", choices=["a"], answer="a"), "from 2 to 8"),
    ],
)
def test_a_faulty_level_is_refused(level, told):
    with pytest.raises(learn.LevelError, match=told):
        level.start()
