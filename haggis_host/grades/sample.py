"""A simulated class, whose students play real levels and slip at random."""

from datetime import datetime
from random import Random

from haggis_core import haggis, learn
from haggis_core.errors import Refusal
from haggis_core.learn.records.marks import Answer, judged
from haggis_host.classes.assignments import Assignment
from haggis_host.classes.students import Student

_WEEKS = (("singles", "sets", "runs"), ("wilds", "bombs"))
_DAY = 24 * 3600
_MOST_STUDENTS = 200


def simulate(
    size: int, seed: int
) -> tuple[list[Student], dict[int, list[Answer]], list[Assignment]]:
    """Each student has one chance of a slip throughout, and does each week's work in one go."""
    if type(size) is not int or not 1 <= size <= _MOST_STUDENTS:
        raise Refusal(f"A class has from 1 to {_MOST_STUDENTS} students.")
    chance, monday = Random(seed), datetime(2026, 9, 7, 9).timestamp()
    students = [Student(number, f"Student {number:02}") for number in range(1, size + 1)]
    slipping = {it.id: chance.uniform(0.05, 0.6) for it in students}
    answers: dict[int, list[Answer]] = {it.id: [] for it in students}
    assignments = []
    for week, stages in enumerate(_WEEKS):
        levels = [it for key in stages for it in learn.stage(key).levels if type(it) is learn.Play]
        start = monday + 7 * week * _DAY
        ids = tuple(level.id for level in levels)
        assignments.append(Assignment(week + 1, f"Week {week + 1}", ids, start + 4 * _DAY))
        for student, slips in slipping.items():
            at = start + chance.uniform(0, 4.5 * _DAY)
            for level in levels[: None if chance.random() > slips / 2 else len(levels) // 2]:
                answers[student] += _play(level, slips, at := at + 90, chance)
    return students, answers, assignments


def _play(level: learn.Play, slips: float, at: float, chance: Random) -> list[Answer]:
    attempt, answers = level.start(), []
    guesses = [*map(str, haggis.Hand(level.hand).plays()), "pass"]
    while not attempt.solved:
        before = attempt
        if chance.random() > slips:
            attempt = attempt.act(attempt.hint().action)
        elif attempt.mistakes and chance.random() < 0.5:
            attempt = attempt.ask()
        else:
            attempt = attempt.act(chance.choice(guesses))
        answers.append(judged(before, attempt, at := at + chance.uniform(4, 15)))
    return list(filter(None, answers))
