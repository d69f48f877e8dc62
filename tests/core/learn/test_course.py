"""What must hold for every level of the course."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from haggis_core import learn
from haggis_core.clauses import clause, clauses
from haggis_core.learn import content
from tests.core.learn.learner import LEVELS, actions, by_id, failure, follow_hints

each_level = pytest.mark.parametrize("level", LEVELS, ids=by_id)


def test_the_course_is_large_enough_and_has_every_kind_of_level():
    haggle_levels = [
        it for stage in learn.stages() if stage.game == "haggle" for it in stage.levels
    ]
    assert len(learn.stages()) >= 20
    assert len({level.id for level in LEVELS}) == len(LEVELS) >= 120
    assert len(haggle_levels) >= 35
    kinds = {"play", "find", "playout", "order", "predict", "build"}
    assert {level.kind for level in LEVELS} == kinds


def test_every_stage_file_is_in_the_course():
    files = {path.stem for path in Path(content.__file__).parent.glob("[a-z]*.py")}
    assert files == {stage.id.replace("-", "_") for stage in learn.stages()}


def test_every_playable_clause_has_a_level():
    playable = {
        each.id
        for game in ("haggis", "haggle")
        for each in clauses(game)
        if each.section not in ("For hosts", "Editions")
    }
    assert len(playable) > 50
    assert playable - {name for level in LEVELS for name in level.clauses} == set()


def test_the_quick_path_is_short_and_ends_with_a_round():
    levels = [learn.level(key) for key in learn.QUICK_PATH]
    assert 12 <= len(levels) <= 18
    assert levels[0] is learn.stages()[0].levels[0]
    assert isinstance(levels[-1], learn.Guided)


def test_opening_a_level_reads_only_its_own_stage_and_no_third_party_package():
    code = (
        "import sys; before = set(sys.modules); from haggis_core import learn; "
        "learn.level('singles.beat').start(); "
        "print(*sorted(m for m in set(sys.modules) - before if '.content.' in m "
        "or m.partition('.')[0] not in {*sys.stdlib_module_names, 'haggis_core'}))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["haggis_core.learn.content.singles"]


@each_level
def test_a_level_is_brief_and_complete(level):
    assert len(re.findall(r"[.?!](?:\s|$)", level.prompt)) in (1, 2)
    assert level.clauses
    assert level.lesson
    assert level.nudge or isinstance(level, learn.Guided)
    assert learn.level(level.id) is level


@each_level
def test_it_starts_unsolved_and_the_hints_solve_it(level):
    assert not level.start().solved
    assert follow_hints(level.start()).stars == 3


@each_level
def test_a_wrong_answer_fails_with_a_reason_and_the_hints_still_solve_it(level):
    failed = failure(level.start())
    assert not failed.solved
    assert failed.feedback.reason.endswith(".")
    assert clause(failed.feedback.clause)
    assert follow_hints(failed).stars == 2


@pytest.mark.parametrize(
    "level", [it for it in LEVELS if not isinstance(it, learn.Guided)], ids=by_id
)
def test_the_hints_solve_it_from_wherever_a_learner_wanders(level):
    rng, start = Random(level.id), level.start()
    firsts = actions(start)
    for first in rng.sample(firsts, min(len(firsts), 6)):
        attempt = start.act(first)
        for _ in range(rng.randrange(4)):
            if not attempt.solved:
                attempt = attempt.act(rng.choice(actions(attempt)))
        if not attempt.feedback.ok:
            assert clause(attempt.feedback.clause)
        assert follow_hints(attempt).solved


#: Worked out from the rules, apart from the engines, so that a change in either shows up.
ANSWERS = {
    "points.wilds": 11,
    "going-out.haggis": 8,
    "going-out.leftovers": 7,
    "scoring.loser": 8,
    "scoring.whole": 37,
    "bets.both": 45,
    "three.largest": 25,
    "three.gone": "Owl",
    "three-scoring.led": "You",
    "three-scoring.bystander": 30,
    "game.deal": "Owl",
    "game.tie": "Owl",
    "game.end": "Fox",
    "game.level": "Nobody yet",
    "envelope.deck": 24,
    "values.red": 3,
    "attacks.crossfire": -10,
    "majorities.tie": "You",
    "majorities.red-tie": "Nobody",
    "together.5-14": 30,
    "together.order": "9, 4, 13, 11, 6",
    "handing-in.one": "4y 3b 1o 2w",
    "handing-in.place": 3,
    "trades.gift": -16,
    "unseen.whites": 30,
}


@pytest.mark.parametrize(("level_id", "answer"), ANSWERS.items())
def test_known_answers(level_id, answer):
    assert learn.level(level_id).start().act(answer).solved
