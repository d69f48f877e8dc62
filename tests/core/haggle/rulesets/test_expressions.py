"""Expressions against a plain evaluator, and the parser against anything at all."""

import random

import pytest

from haggis_core.haggle import RuleSetError, analyse, score
from tests.core.haggle.rulesets.test_new_forms import VALUES, bonus, having

SPELLINGS = {
    "apple": ("apple", "Apples", "a", "apple cards"),
    "plum": ("plum", "p"),
    "gold coin": ("gold coin", "GOLD  COINS", "g"),
    "lamp": ("lamps",),
}
COUNTS = {
    "fruit": lambda hand: hand["apple"] + hand["plum"],
    "cards": lambda hand: sum(hand[name] for name in VALUES),
    "colours": lambda hand: sum(hand[name] > 0 for name in VALUES),
    "largest": lambda hand: max(hand[name] for name in VALUES),
    "largest(fruit)": lambda hand: max(hand["apple"], hand["plum"]),
    "value": lambda hand: sum(hand[name] * value for name, value in VALUES.items()),
    "trades": lambda hand: hand["trades"],
    **{word: lambda hand, n=n: hand[n] for n, words in SPELLINGS.items() for word in words},
}
SUMS = {
    "+": (1, lambda a, b: a + b),
    "-": (1, lambda a, b: a - b),
    "*": (2, lambda a, b: a * b),
    "//": (2, lambda a, b: a // b if b else 0),
    "%": (2, lambda a, b: a % b if b else 0),
}
SIGNS = {"=": (0,), "==": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), "≥": (0, 1)}
OVER_RIVALS = {"most": max, "fewest": min, "total": sum, "average": lambda it: sum(it) // len(it)}


def number(rng, depth, alone=False):
    """Text with no more brackets than it needs, how tightly it binds, and a function for it."""
    pick = rng.randrange(9 if depth else 3)
    if pick == 0:
        value = rng.choice([1, 2, 3, 7, -2, 40])
        return str(value), 3, lambda hand, rivals: value
    if pick == 3 and not alone:
        how, (text, _, inner) = rng.choice(list(OVER_RIVALS)), number(rng, depth - 1, alone=True)
        return f"{how}({text})", 3, lambda _, them: OVER_RIVALS[how]([inner(h, ()) for h in them])
    if pick <= 3:
        word = rng.choice(list(COUNTS))
        return word, 3, lambda hand, rivals: COUNTS[word](hand)
    (a, a_binds, first), (b, b_binds, second) = (number(rng, depth - 1, alone) for _ in "ab")
    if pick == 4:
        end = rng.choice([min, max])
        return f"{end.__name__}({a}, {b})", 3, lambda *table: end(first(*table), second(*table))
    if pick == 5:
        text, _, holds = condition(rng, 0, alone)
        return f"(({text}) * 2)", 3, lambda *table: 2 if holds(*table) else 0
    sign, (binds, apply) = rng.choice(list(SUMS.items()))
    text = (
        f"{within(a, a_binds < binds)}{rng.choice(['', ' '])}{sign} {within(b, b_binds <= binds)}"
    )
    return text, binds, lambda *table: apply(first(*table), second(*table))


def condition(rng, depth, alone=False):
    pick = rng.randrange(5 if depth else 2)
    if pick < 2:
        (a, _, first), (b, _, second) = (number(rng, min(depth, 1), alone) for _ in "ab")
        sign = rng.choice([*SIGNS, "is odd", "is even"])
        if sign.startswith("is"):
            odd = sign == "is odd"
            return f"{a} {sign}", 3, lambda *t: first(*t) != 0 and abs(first(*t)) % 2 == odd
        return (
            f"{a} {sign} {b}",
            3,
            lambda *t: max(-1, min(1, first(*t) - second(*t))) in SIGNS[sign],
        )
    (a, a_binds, first), (b, b_binds, second) = (condition(rng, depth - 1, alone) for _ in "ab")
    if pick == 2:
        return f"not {within(a, a_binds < 2)}", 2, lambda *table: not first(*table)
    if pick == 3:
        text = f"{within(a, not a_binds)} and {within(b, not b_binds)}"
        return text, 1, lambda *table: first(*table) and second(*table)
    return f"{a} or {b}", 0, lambda *table: first(*table) or second(*table)


def within(text, brackets):
    return f"({text})" if brackets else text


@pytest.mark.parametrize("seed", range(6))
def test_expressions_agree_with_a_plain_evaluator(seed):
    rng, paid = random.Random(seed), 0
    for _ in range(100):
        (when, _, holds), (points, _, pays) = condition(rng, 2), number(rng, 3)
        if max(len(when), len(points)) > 190:
            continue
        rules = having(bonus(f"{points} + 0", when), bonus("trades * 0"))
        hands = [{name: rng.randrange(5) for name in (*VALUES, "trades")} for _ in range(4)]
        for place, result in enumerate(score(dict(enumerate(hands)), rules).values()):
            table = hands[place], hands[:place] + hands[place + 1 :]
            expected = max(-(10**6), min(10**6, pays(*table))) if holds(*table) else 0
            assert result.points(2) == expected, (when, points, table)
            paid += expected != 0
        words = rules.rule(2).text + analyse(hands[0], hands[1:], rules).card(2).text
        assert not any(
            code in words for code in ("True", "False", "None", "  ", "()", "//", ">=")
        ), words
    assert paid > 80


WORDS = r"""+ - * // % < <= > >= = != ( ) ( ) , and or not is odd even min max most average rivals
apple plums fruit cards colours largest value score trades 0 1 2 007 1000000 ٣
gold ** / . ' [ _0 if lambda 1e3 ² \ #"""
PIECES = ["gold coin", *WORDS.split()]


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_rule_that_works_or_an_error_with_its_place(seed, recwarn):
    rng, accepted = random.Random(seed), 0
    for _ in range(700):
        key, make = rng.choice([("when", condition), ("points", number)])
        words = make(rng, 1)[0].split()
        for _ in range(rng.choice([1, 1, 2, 9])):
            place = rng.randrange(len(words) + 1)
            words[place : place + rng.randrange(2)] = rng.sample(PIECES, rng.randrange(3))
        try:
            rules = having(bonus(3, "a > 0") | {key: rng.choice([" ", " ", ""]).join(words)})
        except RuleSetError as error:
            assert (error.place, error.key) == ("Rule 2", key) and len(str(error)) < 300
        else:
            accepted += 1
            assert abs(analyse("2a 1p 3l", ["1g"], rules).card(2).points) <= 10**6
    assert accepted > 40 and not recwarn.list


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("aple > 2", "“aple” is not a kind in this game. Is “apple” meant?"),
        ("gold cons > 2", "“gold cons” is not a kind in this game. Is “gold coins” meant?"),
        ("2 x apple > 2", "Multiply with “*”"),
        ("trading partners > 2", "Write “partners” or “trades” alone"),
        ("apple +", "Something is missing after “+”"),
        ("apple > > 2", "“>” cannot follow “>”"),
        ("(apple > 2", "A bracket is never closed"),
        ("2 apple > 2", "missing between “2” and “apple”"),
        ("apple / 2 > 1", "Divide with “//”"),
        ("apple ** 9 > 1", "no powers"),
        ("apple > 1.5", "“1.5” is not a whole number"),
        ("apple % 0 = 1", "divides by 0"),
        ("apple + plum", "Compare it with something"),
        ("apple and plum > 1", "“and” needs whole conditions"),
        ("max(apple) > 1", "as in “max(apple, plum)”"),
        ("most(most(apple)) > 1", "Of a rival, only"),
        ("apple > 1000001", "over the limit of 1,000,000"),
        ("apple.__class__", "“.” has no meaning here"),
        ("(" * 95 + "a>1" + ")" * 95, "too long"),
        ("1<(" * 9 + "a" + ")<2" * 9, "too long"),
        ("a+" * 150 + "a>1", "the limit is 200"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RuleSetError, match="Rule 2, key “when”") as caught:
        having(bonus(3, text))
    assert message in str(caught.value)


@pytest.mark.parametrize("text", ["score > 9", "cards < fewest(cards)"])
@pytest.mark.parametrize("rule", [{"kind": "eliminate"}, {"kind": "attack", "points": 1}])
def test_what_comes_before_scoring_cannot_look_at_it(rule, text):
    with pytest.raises(RuleSetError, match=r"no score yet|each hand alone"):
        having(rule | {"when": text})


def test_results_are_bounded():
    rules = having(bonus("*".join(["cards"] * 30)), bonus("-score * score"))
    assert [line.points for line in score({"A": "2000a"}, rules)["A"].ledger] == [
        2000,
        10**6,
        -(10**6),
    ]


def test_deep_expressions_are_worded():
    for text in ("-" * 70 + "a", "+".join("a" * 50), "min(a," * 19 + "p" + ")" * 19):
        assert analyse("1a", rules=having(bonus(text))).card(2).text


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("fruit < fewest(fruit)", "If you hold fewer fruit cards than any rival,"),
        ("apple * plum > 6", "If your number of apples × your number of plums is more than 6,"),
    ],
)
def test_a_condition_reads_as_english(when, words):
    assert having(bonus(3, when)).rule(2).text.startswith(words)
