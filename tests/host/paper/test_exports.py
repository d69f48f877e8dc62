import csv
import io
import zipfile

import openpyxl
import pytest

from haggis_core import haggle
from haggis_core.haggle.rulesets.drafts import Draft
from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_host.paper import exports, report

NAMES = ["=1+1", "'=2", "-3", "@x", "<b>", "007", "#N/A", "Total", "Mean", 'a,"b";c', "北"]
LARGE = "5r 4y 4b 3o 3w"  # cut at random, by name and seed


def totals(result):
    return {name: score.total for name, score in result.items()}


@pytest.mark.parametrize("export", [lambda r: exports.to_csv(r).encode(), exports.to_xlsx])
@pytest.mark.parametrize(
    "rules", [haggle.ORIGINAL, haggle.ORIGINAL.without(10).with_rulings(most_red_doubles_hand=True)]
)
def test_an_export_scores_to_the_same_totals(export, rules):
    hands = {**dict.fromkeys(NAMES, LARGE), "Out": "7y", "Empty": ""}
    result = haggle.score(hands, rules, seed=2**47 + 1)
    assert totals(result) != totals(haggle.score(hands, rules, seed=0))
    assert totals(Sheet.parse(export(result)).score()) == totals(result)


@pytest.mark.parametrize("name", ["easy", "harbour", "remix-3"])
def test_an_export_names_its_built_in_rule_set(name):
    result = haggle.score(haggle.deal(6, 1, haggle.rule_set(name)))
    again = Sheet.parse(exports.to_xlsx(result, report.sections(result)))
    assert again.rules == result.rules
    assert totals(again.score()) == totals(result)


def test_an_export_under_own_rules_asks_for_them():
    own = haggle.RuleSet.parse(haggle.ORIGINAL.to_toml().replace(haggle.ORIGINAL.name, "Ours", 1))
    text = exports.to_csv(haggle.score({"A": "3r"}, own))
    with pytest.raises(SheetError, match="“Ours”, which is not built in"):
        Sheet.parse(text)
    assert Sheet.parse(text, own).score()["A"].total == 18
    assert "exported under other rules" in Sheet.parse(text, haggle.ORIGINAL).notes[0]


def test_no_name_runs_as_a_formula():
    result = haggle.score(dict.fromkeys(NAMES, "1r"))
    names = [row["name"] for row in csv.DictReader(io.StringIO(exports.to_csv(result)))]
    assert names[:4] == ["'=1+1", "''=2", "'-3", "'@x"]
    sections = report.sections(result, {name: {"blue": 1} for name in NAMES})
    book = openpyxl.load_workbook(io.BytesIO(exports.to_xlsx(result, sections)))
    assert len(book.worksheets) == 6
    assert {c.data_type for sheet in book for row in sheet for c in row} <= {"s", "n"}
    assert [cell.value for cell in book["Scores"]["B"][1:]] == NAMES


def test_the_debrief_finds_the_ruling_and_the_cards_that_decided():
    hands = {"<b>": "4y 3b 2r 1w", "Reds": "6r 2b 2o 3w", "Blues": "5b"}
    result = haggle.score(hands)
    worth, rulings, trading = report.sections(result, {"<b>": {"yellow": 1}, "Blues": {"red": 6}})
    assert sum(row[2] for row in worth.rows) == sum(totals(result).values())
    assert {row[0]: row[3] for row in worth.rows}["11. Pyramid"] == "Reds"
    assert [row[1] for row in rulings.rows] == ["<b>", "<b>", "Reds", "<b>", "<b>"]
    assert rulings.text.startswith("Yes: 1 of the 4")
    assert rulings.figure["data"][0]["name"] == "&lt;b&gt;"
    assert trading.text.startswith("1 of 2 players scored more")


@pytest.mark.parametrize(
    ("room", "left_out"), [(150_000, "Ledgers"), (70_000, "Points by rule and Ledgers")]
)
def test_a_large_workbook_leaves_out_what_the_reader_could_not_take(monkeypatch, room, left_out):
    monkeypatch.setattr(exports, "_ROOM", room)
    result = haggle.score({f"北 & {e.number}": e.cards for e in haggle.deal(100, seed=1)})
    data = exports.to_xlsx(result)
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    assert room / 2 < sum(m.file_size for m in members if "worksheets/" in m.filename) < room
    note = openpyxl.load_workbook(io.BytesIO(data))["Left out"]["A1"].value
    assert note.endswith(f": {left_out}.")
    assert totals(Sheet.parse(data).score()) == totals(result)


@pytest.mark.parametrize(
    "word",
    ["rank", "name", "player", "total", "rule", "scored", "with", "points", "team", "hand", "seed"],
)
def test_a_good_named_like_a_heading_is_refused_or_reads_back(word):
    text = haggle.rule_set("easy").to_toml()
    good = f'[[colours]]\nname = "{word}"\nplural = "{word}z"\nletter = "z"\nvalue = 1\n'
    try:
        rules = haggle.RuleSet.parse(f"{text}\n{good}")
    except haggle.RuleSetError as refusal:
        assert f"“{word}” already means something" in str(refusal)
    else:
        result = haggle.score(haggle.deal(4, 1, rules))
        assert totals(Sheet.parse(exports.to_csv(result), rules).score()) == totals(result)


def test_an_axis_of_scores_has_no_half_points():
    assert report.score_axis("Score", [47, 48])["dtick"] == 1
    assert "dtick" not in report.score_axis("Score", [20, 80])


def test_the_debrief_says_what_it_leaves_out():
    worth, rulings = report.sections(haggle.score({"North": "2w", "South": "1b"}))
    assert worth.text.endswith("set the basic values, no one card decided first place.")
    assert "joint winner" not in rulings.text
    five = haggle.score(dict.fromkeys("ABCDE", "1w"))
    assert "shows 3 players, and not every joint winner" in report.sections(five)[1].text


def test_a_long_card_title_is_wrapped_in_the_chart_and_whole_in_the_table():
    draft = Draft.blank("Pirates")
    draft.data["rules"].append(
        {"number": 3, "kind": "bonus", "points": 1, "title": "The <b> parrot and the treasure map"}
    )
    draft.data["order"].append(3)
    worth = report.sections(haggle.score({"North": "1r"}, rules=draft.build()))[0]
    assert worth.figure["data"][0]["y"][-1] == "3. The &lt;b&gt; parrot and <br>the treasure map"
    assert worth.rows[-1][0] == "3. The <b> parrot and the treasure map"
