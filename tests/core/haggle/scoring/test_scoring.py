import pickle
import random
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest

from haggis_core import NotationError, haggle
from haggis_core.clauses import clause
from haggis_core.haggle import ORIGINAL, score
from tests.core.haggle.scoring.reference import VALUES, reference_totals


def totals(table, rules=ORIGINAL):
    result = score(dict(enumerate(table.split(";"))), rules)
    return [player.total for player in result.values()]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("4y 3b 1o 2w", [124]),
        ("4y 3b 2o 1w; 5b", [102, 10]),
        ("3r; 3r", [9, 9]),
        ("4y; 4y; 4y; 2y", [4, 4, 4, 6]),
        ("3r; 4r 5b; 5b", [-1, 34, 0]),
        ("3y; 7y", [12, None]),
        ("3b 5o", [30]),
        # The examples in the rule book.
        ("1r 4y 3b 1o 2w", [78]),
        ("2w; 2b; 3w; 4w; 1b 3o", [10, 4, 15, 0, 6]),
        ("4y 3b 2o 1w", [112]),
        ("3r", [18]),
        ("4y", [20]),
        ("4y; 4y", [4, 4]),
        ("6r; 5b; 5b; 6r", [18, 0, 0, 18]),
        ("4y; 4y; 3y; 3y; 1y", [4, 4, 3, 3, 2]),
        ("7b; 1w; ", [None, 5, 0]),
        ("1r 1y 1b 1o 4w", [24]),
    ],
)
def test_worked_examples(table, expected):
    assert totals(table) == expected


@pytest.mark.parametrize(
    ("ruling", "table", "off", "on"),
    [
        ("pyramid_doubles_attacks", "4y 3b 2o 1w; 5b", [102, 10], [92, 10]),
        ("most_red_doubles_hand", "1r 1y 1w", [13], [19]),
        ("eliminated_players_count", "3y; 7y 5b", [12, None], [-7, None]),
    ],
)
def test_rulings(ruling, table, off, on):
    assert totals(table) == off
    assert totals(table, ORIGINAL.with_rulings(**{ruling: True})) == on


def test_an_early_cut_can_save_a_hand():
    lenient, table = ORIGINAL.with_rulings(cut_before_elimination=True), {"A": "7y 4b 3r"}
    assert {score(table, ORIGINAL, seed)["A"].eliminated for seed in range(20)} == {True}
    assert {score(table, lenient, seed)["A"].eliminated for seed in range(20)} == {True, False}


def random_hand(rng):
    if rng.random() < 0.2:
        return dict(zip(VALUES, rng.sample(range(5), 5), strict=True))
    return {colour: rng.choice([0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7]) for colour in VALUES}


def test_random_tables_agree_with_the_reference():
    rng = random.Random(1)
    for seed in range(1500):
        off = [number for number in range(4, 16) if rng.random() < 0.1]
        rulings = {name: rng.random() < 0.3 for name in ORIGINAL.rulings}
        table = {f"P{n}": random_hand(rng) for n in range(rng.randint(1, 7))}
        result = score(table, ORIGINAL.without(*off).with_rulings(**rulings), seed)
        kept = {name: dict(player.kept) for name, player in result.items()}
        expected = reference_totals(table, kept, off, **rulings)
        for name, player in result.items():
            assert player.total == expected[name], (table, off, rulings)
            assert sum(line.points for line in player.ledger) == (player.total or 0)
            assert player.kept.size == min(player.hand.size, 99 if 15 in off else 13)
            assert player.kept + player.removed == table[name]


def test_a_ledger_names_each_card_and_its_clause():
    ledger = score({"A": "4y 3b 1o 2w"})["A"].ledger
    assert [(line.rule, line.points) for line in ledger] == [
        (1, 4), (2, 10), (3, 10), (13, 10), (14, 12), (8, 16), (11, 62)
    ]  # fmt: skip
    assert ledger[4].text == "3 blue cards quadruple 1 orange card."
    assert all(clause(line.clause).title.startswith(f"Card {line.rule}:") for line in ledger)


def test_the_cut_depends_only_on_seed_name_and_hand():
    hand = "4r 4y 4b 4o 4w"
    kept = score({"A": hand}, seed=3)["A"].kept
    assert score({"Z": "5b", "B": hand, "A": "WWWWOOOOBBBBYYYYRRRR"}, seed=3)["A"].kept == kept
    assert len({score({"A": hand}, seed=seed)["A"].kept for seed in range(10)}) > 5
    assert len({player.kept for player in score(dict.fromkeys("ABCDEFGH", hand)).values()}) > 4


def test_every_card_is_equally_likely_to_be_cut():
    result = score({f"P{n}": "1r 6y 4b 3o" for n in range(2800)})
    removed = Counter(str(player.removed) for player in result.values())
    assert removed == pytest.approx({"1r": 200, "1y": 1200, "1b": 800, "1o": 600}, abs=70)


def test_ranks_and_standings():
    result = score({"out": "7w", "low": "", "a": "5b", "b": "5b", "top": "3w 6r"})
    assert [(p.name, p.rank) for p in result.ranking] == [
        ("top", 1), ("a", 2), ("b", 2), ("low", 4), ("out", 5)
    ]  # fmt: skip
    assert result.standings(after=2)[0] == ("top", 33, 1)
    assert result.standings(after=9)[-1] == ("out", None, 5)
    assert result.standings(after=7) == [(p.name, p.total, p.rank) for p in result.ranking]
    assert score({"A": "7r"}).winners == ()


def test_frames_in_and_out():
    sheet = pd.DataFrame({"Player": ["A", "B"], "Yellow": [3, 7], "blues": [None, 1]})
    frame = score(sheet).to_frame()
    assert frame.loc["A", ["rank", "total", "yellow", "rule 8"]].tolist() == [1, 12, 3, 9]
    assert pd.isna(frame.loc["B", "total"])
    assert score({"A": "3b 5o"})["A"].to_frame()["total"].iloc[-1] == 30
    assert score({}).to_frame().empty


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"North": "3g"}, "“North”: “g” is not a colour"),
        ({1: "", "1": ""}, "listed twice"),
        ("4y 3b", "Give each hand a name"),
        (["4y", "3b"], "Give each hand a name"),
        (dict.fromkeys(range(20_001), ""), "limit is 20,000"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(NotationError, match=message):
        score(table)


def test_things_draw_themselves_and_names_stay_text():
    result = score({"<b>": "3y", "B": "7y"})
    for thing in (result, result["<b>"], haggle.deal(["<b>", "B"])):
        assert "&lt;b&gt;" in thing._repr_html_()
    assert haggle.Hand("2r 1w")._repr_html_().count("<svg") == 3


def test_results_survive_pickling():
    result = score({"A": "3y"})
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_score_is_a_plain_record_whether_or_not_its_ledger_has_been_read():
    unread, read = (score({"A": "4y 3b 1o 2w"})["A"] for _ in range(2))
    assert len(read.ledger) == 7
    assert pickle.loads(pickle.dumps(unread)) == read and "ledger=(Line(" in repr(unread)
    assert replace(read, ledger=()) != read
