import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haggis_core import NotationError
from haggis_core.learn import Progress
from haggis_core.learn.progress import MAX_BYTES, Record, Tally

FORMATS = Path(__file__).parents[2] / "formats"
SAMPLE = (FORMATS / "progress-1.json").read_text(encoding="utf-8")
SECOND = (FORMATS / "progress-2.json").read_text(encoding="utf-8")
tallies = st.builds(Tally, st.integers(0, 5), st.integers(0, 5))
records = st.builds(Record, st.integers(0, 3), st.dictionaries(st.sampled_from("xy"), tallies))
progresses = st.builds(Progress, st.dictionaries(st.sampled_from("abcd"), records))


def first_version(**entry):
    document = {"format": "haggis-progress", "version": 1, "levels": {"a": entry}}
    return Progress.parse(json.dumps(document))


def test_the_frozen_sample_of_version_1_opens_whole():
    progress = Progress.parse(SAMPLE)
    assert {key: (it.stars, *it.visits.values()) for key, it in progress.levels.items()} == {
        "singles.beat": (3,),
        "sets.pair": (2, (1, 0)),
        "runs.three": (3, (2, 2)),
        "name-it.4": (0, (1, 0)),
        "endings.12": (1, (3, 0)),
        "my-lesson.one": (3,),
    }
    assert progress.mistakes == ("sets.pair", "name-it.4", "endings.12")
    assert Progress.parse(progress.to_json()) == progress


def test_the_frozen_sample_of_version_2_opens_whole():
    progress = Progress.parse(SECOND)
    assert progress.levels["runs.three"] == Record(3, {"v1-2-2": (2, 2), "9f3a61c2": (1, 0)})
    assert progress.mistakes == ("sets.pair", "runs.three", "name-it.4")
    assert json.loads(progress.to_json()) == json.loads(SECOND)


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


def test_mending_one_copy_does_not_hide_a_mistake_in_another():
    shared = Progress().missing("a", "monday")
    laptop = shared.missing("a", "laptop").missing("a", "laptop").solving("a", 3)
    phone = shared.missing("a", "phone")
    assert laptop.merge(phone).mistakes == phone.merge(laptop).mistakes == ("a",)
    assert laptop.merge(phone).solving("a", 3).merge(phone).mistakes == ()


@pytest.mark.parametrize("missed", [1, 3])
def test_nor_does_it_between_copies_of_version_1(missed):
    mended, slipped = first_version(stars=3, missed=3, mended=3), first_version(missed=missed)
    assert mended.merge(slipped).mistakes == ("a",)
    assert mended.merge(slipped).solving("a", 3).merge(slipped).mistakes == ()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (SAMPLE.replace('"version": 1', '"version": 3'), "newer release"),
        (SECOND.replace('"missed": 2', '"missed": -2'), "runs.three"),
        (SECOND.replace('{"stars": 3}', '{"visits": []}'), "singles.beat"),
        (SECOND.replace('{"stars": 3}', '{"visits": {"x": 1}}'), "singles.beat"),
        (SECOND.replace('{"stars": 3}', "3"), "singles.beat"),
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
