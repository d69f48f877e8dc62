"""The drills and the endings."""

import runpy
from pathlib import Path

import pytest

from haggis_core import haggis, learn
from haggis_core.clauses import clause
from haggis_core.learn import endings
from haggis_core.learn.drills import DRILLS, drill
from tests.core.learn.learner import failure, follow_hints

SCRIPT = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "find_endings.py"))
ENDINGS = learn.stage("endings").levels


@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_gives_varied_levels_that_its_hints_solve(name):
    levels = [learn.level(f"{name}.{seed}") for seed in range(1, 31)]
    for level in levels:
        failed = failure(level.start())
        assert clause(failed.feedback.clause)
        assert follow_hints(failed).solved
    assert len({(level.scene, getattr(level, "hand", "")) for level in levels}) >= 27


@pytest.mark.parametrize("name", DRILLS)
def test_a_seed_always_gives_the_same_drill(name):
    assert repr(drill.__wrapped__(name, 5)) == repr(drill.__wrapped__(name, 5))


def test_beat_it_sometimes_calls_for_a_pass():
    answers = [drill("beat-it", seed).start().hint().action == "pass" for seed in range(1, 31)]
    assert 0 < sum(answers) < 20


def test_every_ending_is_proved_has_one_key_move_and_none_is_easier_than_the_last():
    positions = [level.start().state for level in ENDINGS]
    assert len({position.hands for position in positions}) >= 100
    assert all(haggis.solve(position).winner == 0 for position in positions)
    keys = [SCRIPT["winners"](position) for position in positions]
    assert all(len(moves) == 1 for moves in keys)
    assert sum(moves[0].is_pass for moves in keys) < len(keys) / 4
    difficulties = [round(SCRIPT["difficulty"](position), 6) for position in positions]
    assert difficulties == sorted(difficulties)


def test_the_hints_win_every_ending():
    assert all(follow_hints(level.start()).state.out == (0,) for level in ENDINGS)


def test_the_hints_go_back_after_a_losing_move():
    for level in ENDINGS[::8]:
        position = level.start().state
        key = haggis.solve(position).best
        losing = next(move for move in SCRIPT["choices"](position) if move != key)
        lost = level.start().act(losing)
        assert lost.hint().action == "back"
        assert follow_hints(lost).state.out == (0,)


def _wins_against_everything(position):
    """A plain search over every legal move, which shares nothing with the solver."""
    if position.is_over:
        return position.out[0] == 0
    results = (_wins_against_everything(position.play(move)) for move in position.legal_moves())
    return all(results) if position.to_act else any(results)


def test_the_smallest_endings_hold_up_without_the_solver():
    small = [level.start().state for level in ENDINGS if sum(level.start().state.counts) <= 8]
    assert len(small) >= 10
    assert all(map(_wins_against_everything, small))


def test_the_script_finds_endings_that_the_course_can_play():
    found = list(SCRIPT["find"](2, {5: 2}))
    for position in found:
        assert endings.ending(1, SCRIPT["line"](position)).start().state == position
    assert len(found) == 2
