import json
from pathlib import Path

import pytest

from haggis_core import NotationError, learn
from haggis_core.learn import bookmarks
from haggis_core.learn.bookmarks import MOST_LEVELS, MOST_MOVES, Bookmark
from tests.core.learn.learner import LEVELS, by_id, failure

SAMPLE = (Path(__file__).parents[2] / "formats" / "attempts-1.json").read_text(encoding="utf-8")
ONE_OF_EACH_KIND = list({type(level): level for level in reversed(LEVELS)}.values())


def test_the_frozen_sample_opens_whole():
    kept = bookmarks.parse(SAMPLE)
    assert json.loads(bookmarks.to_json(kept)) == json.loads(SAMPLE)
    attempts = {key: each.replay(learn.level(key)) for key, each in kept.items()}
    assert all(Bookmark.of(attempts[key], each.at) == each for key, each in kept.items())
    assert attempts["runs.three"].feedback.clause == "haggis.sequence.length"
    assert attempts["runs.three"].advice == learn.level("runs.three").nudge


@pytest.mark.parametrize("level", ONE_OF_EACH_KIND, ids=by_id)
def test_a_stored_attempt_comes_back_the_same_at_every_step(level):
    attempt = failure(level.start()).ask()
    while True:
        stored = bookmarks.to_json({level.id: Bookmark.of(attempt, 1)})
        assert bookmarks.parse(stored)[level.id].replay(level) == attempt
        if attempt.solved:
            break
        attempt = attempt.act(attempt.hint().action)


@pytest.mark.parametrize("moves", [("no such cards",), ("9b", "9b")])
def test_moves_that_a_level_no_longer_takes_leave_only_the_tally(moves):
    attempt = Bookmark(moves=moves, asked=2, told=True).replay(learn.level("singles.beat"))
    assert (attempt.moves, attempt.advice, attempt.act("9b").stars) == ((), "", 1)


def test_what_is_stored_is_bounded():
    attempt, kept = learn.level("singles.beat").start(), {}
    for _ in range(MOST_MOVES + 1):
        attempt = attempt.act("3r")
    for number in range(MOST_LEVELS + 1):
        kept = bookmarks.adding(kept, str(number), Bookmark.of(attempt, number))
    assert list(kept) == [str(number + 1) for number in range(MOST_LEVELS)]
    assert (kept["1"].moves, kept["1"].mistakes) == ((), MOST_MOVES + 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer release"),
        ('"asked": 1', '"asked": -1', "damaged"),
        ('"asked": 1', '"asked": "1"', "damaged"),
        ('"asked": 1,', "", "damaged"),
        ('["7r 8r"]', "[7]", "damaged"),
        ('"levels"', '"others"', "damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(NotationError, match=cause):
        bookmarks.parse(SAMPLE.replace(old, new))
