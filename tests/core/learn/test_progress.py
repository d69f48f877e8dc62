import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haggis_core import NotationError
from haggis_core.learn import Progress
from haggis_core.learn.progress import MAX_BYTES, Record

SAMPLE = (Path(__file__).parents[2] / "formats" / "progress-1.json").read_text(encoding="utf-8")
records = st.builds(Record, st.integers(0, 3), st.integers(0, 5), st.integers(0, 5))
progresses = st.builds(Progress, st.dictionaries(st.sampled_from("abcd"), records))


def test_the_frozen_sample_opens_whole():
    progress = Progress.parse(SAMPLE)
    assert progress.levels == {
        "singles.beat": (3, 0, 0),
        "sets.pair": (2, 1, 0),
        "runs.three": (3, 2, 2),
        "name-it.4": (0, 1, 0),
        "endings.12": (1, 3, 0),
        "my-lesson.one": (3, 0, 0),
    }
    assert progress.mistakes == ("sets.pair", "name-it.4", "endings.12")
    assert json.loads(progress.to_json()) == json.loads(SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    saved = json.dumps(json.loads(SAMPLE), indent=2).replace("\n", "\r\n").encode(encoding)
    assert Progress.parse(saved) == Progress.parse(SAMPLE)


@given(progresses, progresses)
def test_merging_loses_nothing_in_either_order(a, b):
    both = a.merge(b)
    assert both == b.merge(a) == both.merge(a) == Progress.parse(both.to_json())
    assert all(both.stars(key) == max(a.stars(key), b.stars(key)) for key in "abcd")


def test_a_mistake_stays_until_a_faultless_solution_even_if_an_old_copy_comes_back():
    slipped = Progress().missing("a").solving("a", 2)
    mended = slipped.solving("a", 3)
    assert slipped.mistakes == ("a",)
    assert mended.merge(slipped).mistakes == ()
    assert mended.missing("a").mistakes == ("a",)
    assert mended.solving("a", 1).stars("a") == 3


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (SAMPLE.replace('"version": 1', '"version": 2'), "newer release"),
        (SAMPLE.replace('"version": 1,', ""), "version"),
        (SAMPLE.replace('"stars": 2', '"stars": 9'), "sets.pair"),
        (SAMPLE.replace('"stars": 2', '"stars": "two"'), "sets.pair"),
        (SAMPLE.replace('"stars": 2', '"stars": NaN'), "sets.pair"),
        (SAMPLE[:90], "damaged"),
        ("", "not a progress file"),
        ("[1]", "not a progress file"),
        ("[" * 100_000, "not a progress file"),
        (b"\x89PNG\0\0\0\r", "not a"),
        (b" " * (MAX_BYTES + 1), "1,000,000 bytes"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_read_is_refused_with_the_cause(source, cause):
    with pytest.raises(NotationError, match=cause):
        Progress.parse(source)
