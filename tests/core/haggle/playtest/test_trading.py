import pytest

from haggis_core.haggle import ORIGINAL, SHIPPED, RuleSet, check, rule_set
from haggis_core.haggle.playtest.trial import Trial
from tests.core.haggle.rulesets.test_new_forms import VALUES, bonus, having


def played(rules, players=12, seed=0):
    return check(rules, players, seed, trading=True, progress=False)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_built_in_sets_pass(name):
    report = played(rule_set(name))
    assert (report.problems, report.warnings) == ((), ())
    assert str(report).splitlines()[0].endswith(": ready to play")


@pytest.mark.parametrize("ties", ["next", "nobody"])
def test_a_majority_of_200_points_is_flagged(ties):
    text = ORIGINAL.to_toml().replace('points = "squared"', "points = 200")
    report = played(RuleSet.parse(text.replace('ties = "next"', f'ties = "{ties}"')))
    (problem,) = report.problems
    assert problem.startswith("Rule 8 (Most yellows) decides the winner") and not report.ok
    assert report.trading.worth_knowing[8] > 5 > report.trading.worth_knowing[6] >= 0


def test_a_dead_good_and_a_dead_card_are_found_and_the_names_stay_text():
    prize = bonus(12, "plums >= 4", title="<b>Plums")
    rules = having(prize, bonus(5, "cards >= 0"), values=VALUES | {"apple": -2})
    report = played(rules)
    assert "Hardly anybody wants apples. A rule could give them a use." in report.warnings
    worth = report.to_frame()["worth_knowing"]
    assert worth[2] > 1 and worth[3] == 0
    page = report._repr_html_()
    assert "Bots are not people" in page and "&lt;b&gt;Plums" in page and "<b>Plums" not in page


def test_the_deal_counts_for_more_where_one_good_is_a_fortune():
    lottery = played(having(values=VALUES | {"gold coin": 100})).trading
    skill = played(rule_set("easy")).trading
    assert lottery.luck - lottery.luck_error > skill.luck + skill.luck_error
    assert list(lottery.from_the_start) == sorted(lottery.from_the_start, reverse=True)


def test_being_out_for_not_trading_is_not_held_against_the_envelopes():
    report = check(having({"kind": "eliminate", "when": "trades = 0"}))
    assert None not in report.starting and not report.warnings and report.rates[1] == 1


@pytest.mark.parametrize("rule", [bonus(1), {"kind": "eliminate", "when": "cards >= 0"}])
def test_the_smallest_table_repeats_from_its_seed_in_the_steps_promised(rule):
    trial = Trial(having(rule), 2, seed=5)
    assert sum(1 for _ in trial) == len(trial)
    assert str(trial.report) == str(played(having(rule), 2, seed=5))


@pytest.mark.parametrize(("players", "beyond"), [(2, [6, 7, 9]), (3, [9]), (4, [])])
def test_a_rule_that_needs_more_cards_than_a_small_table_has_gets_a_warning(players, beyond):
    """Each player brings two cards of each colour. An attack takes 5, and an elimination 7."""
    warnings = [it for it in check(ORIGINAL, players).warnings if "deck" in it]
    assert warnings == [
        f"With {players} players, rule {number} ({ORIGINAL.rule(number).title}) never fires "
        f"on any hand tried: the whole deck has only {2 * players} of each colour."
        for number in beyond
    ]


@pytest.mark.parametrize(
    ("rule", "values", "problem", "warning"),
    [
        (bonus(1000, "apples >= 2"), {}, "Rule 2 (A bonus) puts about 1,000 points", ""),
        (bonus(-1000, "apples >= 3"), {}, "", "Rule 2 (A penalty) puts about 1,000 points"),
        (bonus(3), {"plum": 500}, "The value of plums puts about 500 points", ""),
        (bonus(1000), {}, "", ""),
    ],
    ids=["a prize for many", "a trap", "a value", "the same for everybody"],
)
def test_what_is_out_of_all_proportion_is_named(rule, values, problem, warning):
    report = played(having(rule, values=VALUES | values), players=8)
    for sentences, expected in ((report.problems, problem), (report.warnings, warning)):
        found = [it.partition(" between")[0] for it in sentences if "puts about" in it]
        assert found == [expected] * bool(expected)


@pytest.mark.parametrize("shielded", [False, True])
def test_an_attack_of_a_thousand_is_a_problem_with_or_without_a_shield(shielded):
    attack = {"kind": "attack", "when": "apples >= 4", "points": 1000}
    shield = {"kind": "shield", "set": "2 plums", "against": 2}
    (problem,) = played(having(attack, *[shield] * shielded), players=8).problems
    assert problem.startswith("Rule 2 (An attack)") and problem.endswith("Make it smaller.")


@pytest.mark.parametrize(
    ("points", "is_endless"),
    [
        ("2 * trades", True),
        ("2 * min(trades, 20)", False),
        ("-1 * trades", False),
        ("partners", False),
    ],
)
def test_a_reward_for_sham_trades_gets_a_warning(points, is_endless):
    warnings = check(having(bonus(points))).warnings
    assert sum("pays for trades without end" in it for it in warnings) == is_endless
