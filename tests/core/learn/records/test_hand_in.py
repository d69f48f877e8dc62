"""The journal of moves, and the file that is replayed from it."""

import json
from random import Random

import pytest

from haggis_core import NotationError, Refusal, learn
from haggis_core.learn.records.hand_in import HandIn
from haggis_core.learn.records.journal import MOST_EVENTS, Journal
from haggis_core.learn.records.marks import marks
from haggis_core.learn.records.meaning import meaning

GOOD = {
    "format": "haggis-hand-in",
    "version": 1,
    "name": "Ann",
    "saved": 9,
    "levels": {"singles.beat": [[1, "move", "3r"], [2, "solve", "9b"]]},
    "reported": {"odds.card": 2},
}


def stars(**changes):
    answers = HandIn.parse(json.dumps(GOOD | changes)).answers()
    return {key: mark.stars for key, mark in marks(answers).items()}


def stumble(level, chance):
    """A learner who errs, asks and restarts at random, and the journal of it."""
    attempt, journal = level.start(), Journal()
    guesses = ["pass", "7", "add red", "", *(it.key for it in getattr(level, "options", ()))]
    for at in range(200):
        roll, before = chance.random(), attempt
        if roll < 0.05:
            attempt = attempt.restart()
            continue
        move = chance.choice(guesses) if roll < 0.3 else attempt.hint().action
        try:
            attempt = attempt.ask() if roll > 0.9 else attempt.act(move)
        except Refusal:
            continue
        journal = journal.noting(before, attempt, at)
        if attempt.solved:
            break
    return attempt, journal


@pytest.mark.parametrize("stage", learn.stages(), ids=lambda it: it.id)
def test_a_replay_gives_the_stars_that_the_learner_saw(stage):
    for level in stage.levels:
        attempt, journal = stumble(level, Random(level.id))
        saved = HandIn.of("Ann", Journal.parse(journal.to_json()), learn.Progress(), 1).to_json()
        mark = marks(HandIn.parse(saved).answers())[level.id]
        assert (mark.stars, mark.slips.mistakes) == (attempt.stars, attempt.mistakes), level.id


def test_a_claim_is_judged_and_not_believed():
    assert stars() == {"singles.beat": 2, "odds.card": 2}
    forged = {"singles.beat": [[1, "solve", "3r"]], "sets.pair": [[1, "solve", "nonsense"]]}
    assert stars(levels=forged, reported={"runs.three": 3}) == {"singles.beat": 0}


def test_practice_after_a_solution_is_not_kept():
    start = learn.level("singles.beat").start()
    solved = Journal().noting(start, start.act("9b"), 1)
    assert solved.noting(start, start.act("3r"), 2) == solved
    erring = Journal().noting(start, start.act("3r"), 2)
    assert erring.merge(solved) == solved.merge(erring) == solved


def test_endless_guessing_still_hands_in():
    attempt, journal = learn.level("singles.beat").start(), Journal()
    for at, move in enumerate(["3r"] * (MOST_EVENTS + 5) + ["9b"]):
        before, attempt = attempt, attempt.act(move)
        journal = journal.noting(before, attempt, at)
    assert stars(levels=journal.levels, reported={}) == {"singles.beat": 1}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer release"),
        ({"name": " "}, "name is missing"),
        ({"saved": 10**30}, "its time"),
        ({"levels": []}, "moves are missing"),
        ({"levels": {"a": [[1, "cheat", ""]]}}, "at the level “a”"),
        ({"levels": {"a": [[1, "move", "\ud800"]]}}, "at the level “a”"),
        ({"levels": {"a": [[1, "hint", ""]] * 301}}, "over 300 moves"),
        ({"levels": {str(n): [] for n in range(2001)}}, "limit of 2,000 levels"),
        ({"reported": {"odds.card": 4}}, "at the exercise"),
        ({"reported": {"odds.card": True}}, "at the exercise"),
    ],
)
def test_a_damaged_file_names_its_fault(changes, cause):
    with pytest.raises(NotationError, match=cause):
        stars(**changes)


@pytest.mark.parametrize(
    ("level", "ways", "meant"),
    [
        (learn.Numeric("Half?", answer=0.5), ["1/2", "0.5", "50%"], "0.5"),
        (learn.Play("Lead.", hand="4r 4g 4b"), ["4r 4g", "4B 4R"], "Pair of 4s"),
        (learn.Play("Lead.", hand="4r 5g 9b"), ["4r 5g", "5g 9b"], "Cards that make no play"),
        (
            learn.Build("Most.", pool="4w 1b", cards=[4]),
            ["2w 1b", "1 blue 2 white"],
            "1 blue, 2 white",
        ),
    ],
)
def test_two_spellings_of_an_answer_mean_the_same(level, ways, meant):
    start = level.start()
    assert {meaning(start, start.act(way)) for way in ways} == {meant}
