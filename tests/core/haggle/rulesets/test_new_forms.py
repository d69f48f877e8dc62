"""Each form of rule that format 2 brought, with its arithmetic spelt out."""

import json
import pickle
import re
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from haggis_core import NotationError
from haggis_core.haggle import (
    ORIGINAL,
    Hand,
    Knowledge,
    RuleSet,
    RuleSetError,
    analyse,
    best_hand,
    deal,
    remix,
    rule_set,
    score,
)
from haggis_core.haggle.market import Market, play_out
from haggis_core.haggle.rulesets import links
from haggis_core.haggle.rulesets.card_sets import CardSet

FORMATS = Path(__file__).parents[3] / "formats"
VALUES = {"apple": 1, "plum": 2, "gold coin": 5, "lamp": 3}
SIXTEEN = "apple apricot bean beet corn cress date egg fig grape honey jam kale lime mint oat"


def written(*rules, values=VALUES, version=2, categories=True):
    goods = [{"name": name, "plural": f"{name}s", "value": n} for name, n in values.items()]
    tables = [("colours", table) for table in goods]
    if categories and values is VALUES:
        tables += [("categories", {"name": "fruit", "plural": "fruit", "colours": ["a", "plums"]})]
        tables += [("categories", {"name": "sweet", "colours": ["plum", "lamp"]})]
    clues = {"kind": "value", "clues": [f"{name} = {n}" for name, n in values.items()]}
    tables += [("rules", rule) for rule in (clues, *rules)]
    lines = [f'version = {version}\nname = "Test"']
    for name, table in tables:
        lines += [f"[[{name}]]", *(f"{key} = {json.dumps(value)}" for key, value in table.items())]
    return "\n".join(lines)


def having(*rules, **options):
    return RuleSet.parse(written(*rules, **options))


def bonus(points, when=None, **keys):
    return {"kind": "bonus", "points": points, **({"when": when} if when else {}), **keys}


def totals(rules, table):
    return [each.total for each in score(dict(enumerate(table.split(";"))), rules).values()]


MOST = {"kind": "majority", "colour": "apple"}
DOUBLING = {"kind": "boost", "set": "lamp", "colour": "gold coin", "multiply": 2}
FORMS = {
    "sums and brackets": (
        bonus("3 * max(0, apple - plum)", "apple + plum >= 6 and (lamp = 0 or gold coin != 2)"),
        {"5a 1p": 5 + 2 + 3 * 4, "5a 1p 1l 2g": 5 + 2 + 3 + 10, "2a 4p": 2 + 8, "5a": 5},
        "If you hold at least 6 apples and plums together, and either no lamps or any number of "
        "gold coins but 2, you earn 3 points for each apple beyond your number of plums.",
    ),
    "a limit on the basic value": (
        {"kind": "eliminate", "when": "value > 20"},
        {"4g": 4 * 5, "4g 1a": None},
        "Hand in cards whose basic values add up to more than 20 and you are out of the game.",
    ),
    "a ceiling on the score": (
        bonus("20 - score", "score > 20"),
        {"6g 1l": 20, "3g": 3 * 5},
        "Your score so far cannot be more than 20. Anything over is lost.",
    ),
    "the most of one good multiplies another": (
        MOST | {"ties": "nobody", "multiply": 3, "target": "gold coin"},
        {"3a 2g": 3 + 2 * 5 * 3, "2a 2g": 2 + 2 * 5},
        "Holding the most apples triples the value of your gold coins. If players tie, it applies "
        "to nobody.",
    ),
    "a penalty for each card over a count": (
        bonus("-4 * max(0, cards - 5)"),
        {"8p": 8 * 2 - 4 * 3, "5p": 5 * 2},
        "You lose 4 points for each card over 5.",
    ),
    "a separate prize for a tie": (
        MOST | {"points": 20, "tie_points": 7},
        {"3a": 3 + 7, "3a 1p": 3 + 2 + 7, "2a": 2},
        "Holding the most apples earns 20 points. If players tie, each earns 7 points instead.",
    ),
    "the whole prize without a tie": (
        MOST | {"points": 20, "tie_points": 7},
        {"4a": 4 + 20, "3a": 3},
        "most apples",
    ),
    "each card doubles one of another": (
        DOUBLING,
        {"2l 3g": 2 * 3 + 2 * 10 + 5},
        "Each lamp doubles the value of one gold coin.",
    ),
    "each card doubles all of another": (
        DOUBLING | {"every": True},
        {"3l 2g": 3 * 3 + 2 * 5 * 2 * 2 * 2, "12l 1g": 12 * 3 + 5 * 1024, "1g": 5},
        "Each lamp doubles the value of every gold coin, up to 10 times over.",
    ),
    "any two of a category": (
        {"kind": "set_bonus", "set": "any two fruit", "points": 6},
        {"3a 2p": 3 + 4 + 2 * 6, "1p 1l": 2 + 3},
        "Each set of any 2 fruit earns 6 points. Apples and plums count as fruit.",
    ),
    "no card fills two places": (
        {"kind": "set_bonus", "set": "1 fruit, 1 sweet", "points": 10},
        {"1p": 2, "3p": 6 + 10, "1a 1p": 3 + 10, "2a": 2},
        "Each set of 1 fruit and 1 sweet",
    ),
    "a category is capped, the best first": (
        {"kind": "cap", "colour": "fruit", "by": "lamps + 1"},
        {"3a 1p 1l": 2 + 1 + 3, "2a": 1},
        "The number of fruit that can score is your number of lamps + 1.",
    ),
    "different goods of a category": (
        bonus(9, "colours(fruit) = 2"),
        {"1a 1p": 3 + 9, "4a 1l": 4 + 3},
        "If you hold exactly 2 kinds of fruit, you earn 9 points.",
    ),
    "the largest pile is called that": (
        bonus("1 + 1", "largest = 3"),
        {"3a 4p": 3 + 8, "3a 1p": 3 + 2 + 2},
        "Holding exactly 3 cards in the largest pile earns",
    ),
    "more than the rivals' average": (
        bonus(10, "apples > average(apples)"),
        {"4a": 4 + 10, "3a": 3 + 10, "1a": 1},  # against 2, 2.5 and 3.5
        "If you hold more apples than your rivals' average (rounded down), you earn 10 points.",
    ),
    "the lead over the best rival": (
        bonus("2 * (apples - most(apples))"),
        {"5a": 5 + 2 * (5 - 3), "3a": 3 + 2 * (3 - 5), "1p": 2 + 2 * (0 - 5)},
        "2 × (your number of apples − (the most apples that a rival has))",
    ),
    "rivals who meet a condition": (
        bonus("3 * rivals(lamps = 0) + fewest(cards) + total(plums)"),
        {"2l": 6 + 3 * 2 + 1 + 3, "3p": 6 + 3 + 1 + 0, "1a": 1 + 3 + 2 + 3},
        "rivals who have no lamps",
    ),
    "one's own hand is named before the rivals'": (
        bonus("2 * min(plums, 3)", "rivals(apples >= 3) = 0 and not plums is even"),
        {"3a 5p": 3 + 10 + 2 * 3, "1p": 2},
        "an odd number of plums (or none) and no rivals who have at least 3 apples, you earn 2 "
        "points for each plum, counting at most 3 of them.",
    ),
    "trades": (
        bonus("-2 * max(0, trades - 3)"),
        {"1g, 7 trades": 5 - 2 * 4, "trades: 3, 1g": 5, "1g": 5},
        "You lose 2 points for each trade over 3.",
    ),
    "partners, for a gate": (
        {"kind": "eliminate", "when": "partners < 2"},
        {"1g, 2 partners": 5, "1g, 1 partner": None},
        "Finish with fewer than 2 trading partners and you are out of the game.",
    ),
    "the most trades": (
        {"kind": "majority", "colour": "trades", "ties": "all", "points": "trades"},
        {"1a 4 trades": 1 + 4, "1a 2 trades": 1},
        "Finishing with the most trades earns 1 point for each trade.",
    ),
    "a hand limit that grows": (
        {"kind": "limit", "cards": "2 + 2 * lamps"},
        {"5a": 2, "1l 3p": 3 + 6},
        "The number of cards that can score is 2 + 2 × your number of lamps.",
    ),
    "a factor that is counted": (
        {"kind": "multiplier", "when": "lamps > 0", "multiply": "lamps"},
        {"2l 1g": (6 + 5) * 2, "12l": 36 * 10},
        "multiplies your score by your number of lamps (from 0 to 10)",
    ),
    "a least count that is counted": (
        MOST | {"ties": "all", "points": 9, "at_least": "plums"},
        {"3a 4p": 3 + 8, "2a 2p": 2 + 4 + 9},
        "(at least your number of plums)",
    ),
}


@pytest.mark.parametrize(("rule", "table", "text"), FORMS.values(), ids=FORMS)
def test_the_arithmetic_and_the_wording(rule, table, text):
    rules = having(rule)
    assert totals(rules, ";".join(table)) == list(table.values())
    assert text in rules.rule(2).text
    assert RuleSet.parse(rules.to_toml()).rules == rules.rules
    assert pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(("rule", "table", "_text"), FORMS.values(), ids=FORMS)
def test_the_lab_and_the_search_follow(rule, table, _text):
    rules = having(rule)
    for mine in table:
        rivals = [other for other in table if other != mine]
        seen = analyse(mine, rivals, rules)
        assert seen.card(2).text.endswith(".") and seen.total == table[mine]
        assert sum(line.points for line in seen.score.ledger) == (seen.total or 0)
        if suggestion := seen.card(2).suggestion:
            assert analyse(suggestion, rivals, rules).total > seen.total
        choices = product(*(range(n + 1) for n in seen.hand.counts))
        tried = [
            analyse(Hand.of(rules.colours, c, seen.hand.dealings), rivals, rules) for c in choices
        ]
        certain = [it.total for it in tried if it.total is not None and not it.score.removed.size]
        assert seen.best.total == max(certain, default=None) and seen.best.exact


def test_attacks_cost_what_each_attacker_holds_and_a_shield_stops_the_dearest():
    attack = {"kind": "attack", "when": "lamps >= 1", "points": "2 * lamps"}
    rules = having(attack, {"kind": "shield", "set": "2 fruit", "against": 2})
    assert totals(rules, "3l; 1l; 1a 1p") == [9 - 2, 3 - 6, 3 - 6 - 2 + 6]


def test_ledger_lines_give_the_facts():
    rules = having(bonus("3 * (apples - average(apples))", "apples > average(apples)"))
    assert score({"A": "4a", "B": "1a"}, rules)["A"].ledger[-1].text == (
        "Holding 4 apples (your rivals' average number of apples, rounded down: 1) earns 3 points "
        "for each apple beyond your rivals' average number of apples, rounded down."
    )


def test_names_of_two_words_are_read_everywhere():
    rules = having(values={"gold": 1, "gold coin": 5, "bag of sand": 2})
    for text in ("2 gold coins, 1 gold 3 bags", "Gold  Coin: 2, gold 1, bag of sand 3", "2c 1g 3b"):
        assert rules.hand(text.replace("bags", "bag of sands")).counts == (1, 2, 3)
    market = Market.from_hands({"A": "2 gold coins", "B": "1 bag of sand"}, rules)
    market = market.offer("A", "B", "1 gold coin", "1 bag of sand").accept("B", 1)
    assert market.score()["A"].total == 5 + 2


def sixteen(*rules):
    return having(*rules, values={name: n % 5 + 1 for n, name in enumerate(SIXTEEN.split())})


def test_sixteen_goods_have_their_own_looks_and_a_search_that_owns_up():
    rules = sixteen(bonus("-9 * max(0, cards - 6)"))
    for look in ("letter", "symbol", "hex"):
        assert len({getattr(colour, look) for colour in rules.colours}) == 16
    assert deal(4, 1, rules)[0].cards.size == 20
    best = best_hand(dict.fromkeys(SIXTEEN.split(), 2), rules=rules)
    assert (best.total, best.exact) == (6 * 5, False)
    assert "too many choices" in best._repr_html_()
    with pytest.raises(RuleSetError, match="from 2 to 16, not 17"):
        having(values=dict.fromkeys([*SIXTEEN.split(), "pea"], 1))


def test_knowledge_says_when_its_best_hand_is_only_the_best_found():
    known = Knowledge(sixteen(bonus("-9 * max(0, cards - 6)")), seen=[1, 2], players=1)
    few, many = {"apple": 4, "corn": 4}, dict.fromkeys(SIXTEEN.split(), 2)
    assert (known.is_exact(few), known.is_exact(many)) == (True, False)
    assert (known.best(few).size, known.best(many).size) == (6, 6)


def test_copies_of_a_set_agree_with_trying_every_way():
    colours = having().colours
    cards = CardSet.read("1 plum, 2 fruit, 1 sweet", colours)

    def most(a, p, lamps):  # the fruit are two apples, two plums or one of each
        ways = ((a - i, p - 1 - (2 - i) - j, lamps - (1 - j)) for i in range(3) for j in range(2))
        return max((1 + most(*left) for left in ways if min(left) >= 0), default=0)

    for a, p, lamps in product(range(6), range(7), range(4)):
        assert cards.copies((a, p, 0, lamps)) == most(a, p, lamps)
        assert cards.copies(cards.completed((a, p, 0, lamps), 3)) >= 3


def test_a_market_counts_trades_and_partners():
    rules = having(bonus("10 * partners + trades"))
    market = Market.from_hands({"A": "3a", "B": "1p", "C": "1l"}, rules)
    for number, other in enumerate("BBC", 1):
        market = market.offer("A", other, "1a").accept(other, number)
    result = Market.from_json(market.to_json()).score()
    assert [each.points(2) for each in result.values()] == [23, 12, 11]
    frame = result.to_frame()[["apple", "plum", "lamp", "trades", "partners"]]
    assert score(pd.DataFrame(frame), rules)["A"].total == 23


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1a, 2 trades, 3 partners", "2 trades cannot have been made with 3 partners"),
        ("1a, 2 trades, 4 trades", "given twice"),
        ("1a, -2 trades", "cannot be a count"),
        ("1a, 2.5 trades", "cannot be a count"),
    ],
)
def test_impossible_dealings_are_refused(text, message):
    with pytest.raises(NotationError, match=message):
        having(bonus("partners + trades")).hand(text)


def trades_of(rules):
    hands = {f"P{n}": f"{e.cards}, rule 1, rule 2" for n, e in enumerate(deal(8, 3, rules))}
    return play_out(Market.from_hands(hands, rules), rounds=8)


def test_bots_trade_more_or_less_as_a_rule_pays_them():
    keen, loath = (trades_of(having(bonus(f"{n} * trades"))) for n in (6, -6))
    assert len(keen.trades) > 3 * len(loath.trades) + 20
    mixing = trades_of(having(bonus("6 * partners")))
    assert sum(len(p.partners) for p in mixing.players) > 0.8 * 8 * 7


def test_bots_trade_their_way_out_of_elimination():
    game = trades_of(having({"kind": "eliminate", "when": "partners < 4"}))
    assert not any(each.eliminated for each in game.score().values())


def test_a_bot_judges_a_hands_value_by_its_guesses_and_not_by_the_secret():
    rule = bonus(-50, "value > 12")
    real, other = having(rule), having(rule, values=VALUES | {"gold coin": 1})
    assert Knowledge(real, [2]).estimate("3g") == Knowledge(other, [2]).estimate("3g") > 0
    assert Knowledge(real, [1, 2]).estimate("3g") == 15 - 50


SIMPLE = {"apple": 1, "plum": 2}


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        (bonus(3, "apple != 2"), "when"),
        (bonus(3, "(apple > 2)"), "when"),
        (bonus(3, "apple cards > 2"), "when"),
        (bonus(3, "2 < apple"), "when"),
        (bonus(3, "apple > 2001"), "when"),
        (bonus("apple", "apple > 2"), "points"),
        (bonus(3, "apple > 2", per="trades"), "per"),
        ({"kind": "cap", "colour": "plum", "by": "colours"}, "by"),
        (MOST | {"points": 3, "tie_points": 1}, "tie_points"),
        (MOST | {"ties": "all", "multiply": 2, "target": "plum"}, "target"),
        ({"kind": "boost", "set": "a", "colour": "p", "add": 1, "every": True}, "every"),
    ],
)
def test_what_is_new_needs_format_2_and_is_saved_in_it(rule, key):
    assert having(rule, values=SIMPLE).to_toml().startswith("version = 2\n")
    with pytest.raises(RuleSetError, match=f"Rule 2, key “{key}”.*needs format 2"):
        having(rule, values=SIMPLE, version=1)


@pytest.mark.parametrize("rules", [ORIGINAL, rule_set("harbour"), remix(4)], ids=str)
def test_a_file_that_needs_nothing_new_is_saved_as_format_1(rules):
    assert RuleSet.parse(rules.to_toml().replace("version = 1", "version = 2")) == rules
    assert rules.to_toml().startswith("version = 1\n")


def test_format_1_may_call_a_colour_by_a_newer_word():
    values = {"or": 3, "score": 1, "value": 2, "min": 1, "even": 1}
    rules = having(bonus(7, ["or > score", "even is even"], per="value"), values=values, version=1)
    assert totals(rules, "2 or 1 score 2 value 2 even") == [6 + 1 + 4 + 2 + 7 * 2]
    plain = written(bonus(7, "colours = 2"), values={"colour": 1, "i": 2}, version=1)
    variety = RuleSet.parse(re.sub("plural = .*", "", plain))
    assert totals(variety, "1c 1i; 2c") == [3 + 7, 2]
    with pytest.raises(RuleSetError, match="“or” already means something"):
        having(bonus("2 * even"), values=values)


def test_the_frozen_samples_open_whole():
    rules = RuleSet.load(FORMATS / "rule-set-2.toml")
    assert links.from_link((FORMATS / "rule-set-2.link").read_text()) == rules
    assert (len(rules.rules), rules.dealings, len(rules.colours.categories)) == (
        15,
        ("trades", "partners"),
        2,
    )
    table = "3c 2d 2g 1m 2o 2t, 5 trades, 3 partners; 2d 5p, 14 trades, 9 partners"
    assert totals(rules, table) == [41 - 10 + 6 + 7 + 6 + 6 - 10, 17 + 7 + 16 - 2]


@pytest.mark.parametrize("cut", [1, 40, 300])
def test_a_link_that_is_cut_short_says_so(cut):
    with pytest.raises(RuleSetError, match="cut short or damaged"):
        links.from_link(f"#haggle?set={links.packed(rule_set('picnic'))[:-cut]}")


def test_a_link_cannot_unpack_to_more_than_a_file():
    bomb = links.base64.urlsafe_b64encode(links.zlib.compress(b"#" * 50_000_000)).decode()
    with pytest.raises(RuleSetError, match="limit is 100,000 bytes"):
        links.unpacked(bomb)


def test_the_ledger_gives_what_a_formula_comes_to_and_the_title_all_that_it_counts():
    rules = having(bonus("apples * plums - 8"))
    lines = [score({"A": hand}, rules)["A"].ledger[-1].text for hand in ("3a 4p", "1a 2p")]
    assert lines == [
        "Holding 3 apples and 4 plums earns 4 points.",
        "Holding 1 apple and 2 plums costs 6 points.",
    ]
    assert rules.rule(2).title == "A bonus on apples and plums"
    assert having(bonus("apples * plums * lamps * gold coins")).rule(2).title == "A bonus"


def test_a_clue_card_is_not_named_after_one_good_when_it_gives_away_another():
    cards = [
        {"kind": "value", "clues": ["apple = 1", f"{name} = apple + {VALUES[name] - 1}"]}
        | {"scores": scores}
        for name, scores in (("plum", ["apple", "plum"]), ("lamp", ["lamp"]))
    ]
    titles = [rule.title for rule in having(*cards).rules[1:]]
    assert titles == ["The value of apple and plum", "A clue to the values"]


def test_a_hand_cannot_state_partners_that_no_card_counts():
    with pytest.raises(ValueError, match="no rule card in this game looks at trades or partners"):
        having().hand("3 apples, 4 partners")


def test_a_rule_pasted_in_the_other_layout_is_refused_with_the_way_out():
    with pytest.raises(ValueError, match=r"lists its rules in “rules = \[…\]”, so add it there"):
        RuleSet.parse('version = 2\nrules = [{ kind = "value" }]\n[[rules]]\nkind = "bonus"\n')
