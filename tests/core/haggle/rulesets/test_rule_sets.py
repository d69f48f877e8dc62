import copy
import json
import random
import tomllib
from pathlib import Path

import pytest

from haggis_core.haggle import (
    ORIGINAL,
    SHIPPED,
    Knowledge,
    RuleSet,
    RuleSetError,
    analyse,
    check,
    deal,
    remix,
    rule_set,
    score,
)
from haggis_core.haggle.rulesets.kinds import KINDS
from haggis_core.haggle.rulesets.reader import shipped_text

SAMPLE = Path(__file__).parents[3] / "formats" / "rule-set-1.toml"
HEAD = """version = 1
name = "Café"
colours = [{name = "gold", value = 3}, {name = "tin", value = 1}]
[[rules]]
kind = "value"
clues = ["gold = 3", "gold = 3 tin"]
"""


def tiny(*rules, top=""):
    return RuleSet.parse(top + "\n" + HEAD + "".join(f"[[rules]]\n{rule}\n" for rule in rules))


def totals(rules, table):
    return [player.total for player in score(dict(enumerate(table.split(";"))), rules).values()]


@pytest.mark.parametrize(
    ("rule", "table", "expected", "text"),
    [
        ('kind="bonus"\nwhen="tin = 0"\npoints=-5', "g; gt", [-2, 4], "no tin cards costs 5"),
        (
            'kind="bonus"\nwhen=["gold > tin", "cards ≥ 3"]\npoints=5',
            "gg; ggt",
            [6, 12],
            "more gold",
        ),
        ('kind="bonus"\nwhen="tin is even"\npoints=2\nper="gold"', "gg; ggtt", [6, 12], "for each"),
        ('kind="bonus"\nwhen="colors = 1"\npoints=9', "tt; gt", [11, 4], "exactly 1 colour"),
        ('kind="majority"\ncolor="tin"\nties="all"\npoints=7', "tt; tt; t", [9, 9, 1], "them all"),
        (
            'kind="majority"\ncolour="tin"\nwho="fewest"\nties="next"\npoints=-4',
            "g; g; t; tt",
            [3, 3, -3, 2],
            "fewest tin cards costs 4",
        ),
        (
            'kind="majority"\ncolour="cards"\nties="nobody"\npoints=7',
            "gt; t",
            [11, 1],
            "most cards",
        ),
        (
            'kind="boost"\nset="tin"\ncolour="gold"\nadd=4',
            "ggt; gtt",
            [11, 9],
            "Each tin card adds",
        ),
        ('kind="set_bonus"\nset="2g 1t"\npoints=5', "5g 2t; 1g 3t", [27, 6], "2 gold cards and 1"),
        ('kind="void"\ncolour="gold"\nwhen="tin is odd"', "gt; gtt", [1, 5], "an odd number"),
        ('kind="cap"\ncolour="gold"\nby=2', "3g; 2g", [6, 6], "Only 2 gold cards"),
        ('kind="multiplier"\nwhen="gold = tin"\nmultiply=5', "gt; g", [20, 3], "score by 5"),
        ('kind="eliminate"\nwhen="cards < 2"', "g; tt", [None, 2], "fewer than 2 cards"),
    ],
)
def test_kinds_score_as_their_text_says(rule, table, expected, text):
    rules = tiny(rule)
    assert totals(rules, table) == expected
    assert text in rules.rule(2).text
    assert rules.rule(2).clause == "haggle.custom"


def test_the_order_matters_and_later_rules_undo_multiplied_amounts():
    double = 'kind="multiplier"\nwhen="cards > 0"\nmultiply=2'
    bonus, void = 'kind="bonus"\nwhen="t > 0"\npoints=10', 'kind="void"\ncolour="g"\nwhen="t > 0"'
    assert totals(tiny(double, bonus, top="order=[1,2,3]"), "gt") == [18]
    assert totals(tiny(double, bonus, top="order=[1,3,2]"), "gt") == [28]
    assert totals(tiny(double, void, top="order=[1,2,3]"), "gt") == [2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3", "newer than format 2"),
        ("version = 1", "", "key “version”: it is missing"),
        ('kind = "void"', 'kind = "viod"', "Rule 4, key “kind”"),
        ('by = "blue"', 'by = "green"', "Rule 5, key “by”: “green” is not a colour"),
        ('by = "blue"', 'by = "blue"\nbye = 1', "Rule 5, key “bye”: there is no such key"),
        ("against = 6", "aganst = 6", "Rule 7, key “against”.*“aganst” a misspelling"),
        ("against = 6", "against = 5", "Rule 7, key “against”: rule 5 is not an attack"),
        ('ties = "next"', "", "Rule 8, key “ties”: it is missing"),
        ("cards = 13", 'cards = "13"', "Rule 15, key “cards”.*not the text “13”"),
        ("white > 3", "__import__('os')", "Rule 4, key “when”.*is not a condition"),
        ("orange = 4", "orange = 2 ** 2", "Rule 1, key “clues”.*is not a clue"),
        ("number = 5", "number = 4", "Rule 4, key “number”"),
        ('scores = ["white"]', 'scores = ["red"]', "Rule 2, key “scores”.*by rule 1"),
        ('letter = "y"', 'letter = "R"', "Colour “yellow”, key “letter”.*stands for red"),
        ('symbol = "star"', 'symbol = "heart"', "Colour “yellow”, key “symbol”"),
        ("#d0342c", "red;x", "Colour “red”, key “hex”"),
        ("[9, 15, 1,", "[15, 1,", "key “order”: it leaves out rule 9"),
        ("[9, 15, 1,", "[15, 1, 9,", "rule 9 must come before rule 1"),
        ("6, 7]", "7, 6]", "rule 7 must come after rule 6"),
        ("6, 7]", "6, 7]\noff = [2]", "key “off”: Rule 2 gives basic values"),
        ('"Original Haggle"', "“Original”", "line 3.*straight quotation marks"),
        ("cards = 13", "cards = " + "[" * 5000, "nested too deeply"),
        ("cards = 13", "cards = " + "9" * 5000, "too long"),
        ("cards = 13", "#" * 100_000, "limit is 100,000"),
    ],
    ids=range(24),
)
def test_errors_name_the_rule_and_the_key(old, new, message):
    text = shipped_text("original")
    assert old in text
    with pytest.raises(RuleSetError, match=message):
        RuleSet.parse(text.replace(old, new, 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_windows_saves_them(encoding, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(HEAD.replace("\n", "\r\n").encode(encoding))
    assert RuleSet.load(path) == tiny()


def test_text_pasted_from_a_web_page():
    pasted = "```toml\n" + HEAD.replace(" = ", " =\u00a0").replace("é", "e\u0301") + "```\n"
    assert RuleSet.parse(pasted) == tiny()


def test_a_missing_file_and_an_unknown_name(tmp_path):
    with pytest.raises(RuleSetError, match="Cannot read"):
        RuleSet.load(tmp_path / "none.toml")
    with pytest.raises(RuleSetError, match="no rule set called"):
        rule_set(str(SAMPLE))


def test_the_text_keeps_switches_and_clauses():
    rules = ORIGINAL.without(6, 7).with_rulings(most_red_doubles_hand=True)
    again = RuleSet.parse(rules.to_toml())
    assert (again.off, again.rulings, again.rules) == (rules.off, rules.rulings, rules.rules)
    assert [r.clause for r in again.all_rules] == [f"haggle.card.{n}" for n in range(1, 16)]
    assert again != ORIGINAL and not ORIGINAL.off


def test_only_switches_that_matter_are_offered():
    assert list(ORIGINAL.switches) == list(ORIGINAL.rulings)
    assert list(ORIGINAL.without(9, 12).switches) == ["pyramid_doubles_attacks"]
    assert rule_set("easy").switches == {}
    with pytest.raises(RuleSetError, match="not a ruling"):
        ORIGINAL.with_rulings(pyramid=True)


def test_the_frozen_sample_opens_whole():
    rules = RuleSet.load(SAMPLE)
    assert {rule.kind for rule in rules.all_rules} == set(KINDS)
    assert (rules.name, rules.off, rules.cards_per_player) == ("Harbour traders", {10}, 10)
    assert rules.order == (14, 15, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 11)
    assert rules.rule(9).text == "No lantern? Lose 12 points."
    assert totals(rules, "3b 3l 3p; 4c 1s; 7s") == [100, -8, None]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def mutated(data, rng):
    data = copy.deepcopy(data)
    tables = [data, *data["colours"], *data["rules"]]
    pairs = [pair for table in tables[1:] for pair in table.items()]
    odd = [0, -1, 3, 10**30, 1.5, True, "", "<b>é\x01", "cards", [], [[1]], [2, 2], {}, {"a": 1}]
    for table in rng.sample(tables, rng.randint(1, 2)):
        key = rng.choice(list(table))
        like = [value for name, value in pairs if name == key] or odd
        match rng.randrange(6):
            case 0:
                del table[key]
            case 1:
                table[key] = rng.choice(odd)
            case 2:
                table.update([rng.choice(pairs)])
            case _:
                table[key] = rng.choice(like)
    return "\n".join(f"{key} = {toml(value)}" for key, value in data.items())


def garbled(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", *'"=[]<>+-09 \n\\é']) + text[at + rng.randint(0, 3) :]


def test_damaged_files_give_a_working_set_or_a_clear_error():
    rng, accepted = random.Random(3), 0
    for _ in range(600):
        text = shipped_text(rng.choice(SHIPPED))
        text = mutated(tomllib.loads(text), rng) if rng.random() < 0.7 else garbled(text, rng)
        try:
            rules = RuleSet.parse(text)
        except RuleSetError as error:
            assert any(word in str(error) for word in ("key “", "TOML", "must be a table")), error
            continue
        accepted += 1
        assert RuleSet.parse(rules.to_toml()).rules == rules.rules
        mine, *rivals = (envelope.cards for envelope in deal(4, 1, rules))
        seen = analyse(mine, rivals, rules)
        assert sum(finding.points for finding in seen.cards) == (seen.total or 0)
    assert 100 < accepted < 500


@pytest.mark.parametrize("name", [*SHIPPED, "remix-1", "remix-2"])
def test_shipped_sets_pass_the_playtest(name):
    rules = rule_set(name)
    report = check(rules)
    assert (report.problems, report.warnings, report.exact) == ((), (), rules.version == 1)
    assert report.values == {colour.name: colour.value for colour in rules.colours}
    assert str(report).startswith(f"{rules.name}: ready to play")


def test_the_playtest_finds_each_fault():
    text = shipped_text("original").replace("value = 5", "value = 6").replace(">= 5", ">= 8")
    report = check(RuleSet.parse(text), players=5)
    assert not report.ok and report.never == (6, 7)
    assert "Rule 2" in report.problems[0] and "white is 6" in report.problems[0]
    assert "do not fix the value of white" in report.problems[1]
    assert "Put 3 rule cards" in report.warnings[-1]
    assert "Every hand is eliminated." in check(tiny('kind="eliminate"\nwhen="g >= 0"')).problems


def test_remixes_differ_and_their_clues_give_their_values():
    sets = [remix(seed) for seed in range(40)]
    assert len({tuple(rule.text for rule in rules.rules) for rules in sets}) == 40
    for rules in sets:
        assert Knowledge(rules, [1, 2, 3]).values == {c.name: c.value for c in rules.colours}
    assert remix.__wrapped__(3) == sets[3] == rule_set("Remix 3")


def test_the_file_in_the_reference_works():
    page = (Path(__file__).parents[4] / "docs" / "rule-sets.md").read_text(encoding="utf-8")
    rules = RuleSet.parse(page.split("```toml")[1].split("```")[0])
    assert totals(rules, "1c 2r; 2c") == [8, 14] and check(rules).ok
    assert all(f"| `{kind}` |" in page for kind in KINDS)


@pytest.mark.parametrize("part", ["a.", "a . ", '"a,=".', "'#'.", '"\\"".', '"".'])
@pytest.mark.parametrize("line", ["{}a = 1", "[{}a]", "[[{}a]]", "x = {{{}a = 1}}"])
def test_a_key_of_many_parts_is_refused_before_it_is_parsed(line, part):
    before = 'name = """it\'s\n"a" """" # "\n'
    with pytest.raises(RuleSetError, match="line 3 has a key of more than 8 parts"):
        RuleSet.parse(before + line.format(part * 200))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_texts_and_comments_are_no_keys(quote):
    dots = "a." * 20
    text = ORIGINAL.to_toml().replace('"Original Haggle"', f"{quote}{dots}{quote} # {dots}")
    assert RuleSet.parse("rulings.cut_before_elimination = true\n" + text).name == dots


def test_marks_that_turn_text_round_are_dropped():
    text = ORIGINAL.to_toml().replace('"Pyramid"', '"Py\u202eramid"\ntext = "a\\u202eb"')
    rules = RuleSet.parse(text.replace("Original Haggle", "\u202e"))
    assert (rules.name, rules.rule(11).title, rules.rule(11).text) == ("Untitled", "Pyramid", "ab")
    assert "\u202e" not in rules.to_toml() and RuleSet.parse(rules.to_toml()) == rules


def test_a_heap_of_accents_is_refused_before_it_is_composed():
    with pytest.raises(RuleSetError, match="over 500 accents"):
        RuleSet.parse("# a" + "\u0301\u0316" * 300)
