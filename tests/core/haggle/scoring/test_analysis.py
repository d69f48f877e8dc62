import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from haggis_core.haggle import (
    ORIGINAL,
    SHIPPED,
    Hand,
    Knowledge,
    RuleSet,
    analyse,
    best_hand,
    remix,
)
from haggis_core.haggle import rule_set as shipped
from tests.core.haggle.scoring.reference import reference_totals


def reference(hand, rivals, kept=None, **rulings):
    table = {n: dict(Hand(cards)) for n, cards in enumerate([hand, *rivals])}
    return reference_totals(table, {**table, 0: dict(Hand(kept or hand))}, **rulings)[0]


@pytest.mark.parametrize(
    ("hand", "rivals", "card", "applies", "points", "text"),
    [
        ("2b 1o", [], 14, False, 0, "One more blue card would quadruple one orange card."),
        ("3w", [], 4, False, 0, "One more white card would make your white cards worthless."),
        ("1b 3o", [], 5, True, -8, "Two more blue cards would mend that."),
        ("5b", ["1r"], 6, True, 0, "every rival loses 10 points, unless they block it."),
        ("3b", ["3r"], 6, False, 0, "cost each rival 10 points, unless they block it."),
        ("2r", ["5b"], 7, False, 0, "One more red card would block an attack."),
        ("3r", [], 7, False, 0, "no attack to block"),
        ("2y", [], 8, True, 4, "With no rivals"),
        ("2y", ["4y", "4y"], 8, True, 4, "Holding 2 yellow cards, the most without a tie, earns"),
        ("2b 1o", [], 5, False, 0, "Nothing lost: up to 2 orange cards can score."),
        ("2y", ["4y"], 8, False, 0, "A rival holds 4 yellow cards. Three more yellow cards"),
        ("4y", ["4y"], 8, False, 0, "You tie with 1 rival on 4. One more yellow card"),
        ("2y", ["4y", "4y", "2y", "1y"], 8, False, 0, "You tie with 1 rival on 2."),
        ("7o", [], 9, True, 0, "Eliminated for holding 7 orange cards."),
        ("6o", [], 9, False, 0, "One more orange card would eliminate you."),
        ("7o 2w", [], 2, False, 0, "card 9 has eliminated this hand"),
        ("rybo", [], 10, False, 0, "One more white card would complete a set."),
        ("1r 4y 3b 1o 2w", [], 11, False, 0, "1 card away: remove 1 orange."),
        ("1r", ["3r", "3r"], 12, False, 0, "A rival holds 3 red cards."),
        ("2y 4w", [], 13, False, 0, "no scoring white card for it. One fewer white card would"),
        ("4w", [], 13, False, 0, "To double one white card: add 2 yellow; remove 1 white."),
        ("3r 4y 2o", [], 14, False, 0, "Three more blue cards would quadruple one orange card."),
        ("3r", [], 14, False, 0, "Three more blue cards and one more orange card would"),
        ("6y 6b 2r", [], 15, True, 0, "1 card over the limit of 13, removed at random: 1 "),
    ],
)
def test_each_card_says_why_or_how_near(hand, rivals, card, applies, points, text):
    finding = analyse(hand, rivals).card(card)
    assert (finding.applies, finding.points) == (applies, points)
    assert text in finding.text


def test_cards_mark_what_they_touch():
    seen = analyse("5y 4b 2o 1w")
    assert seen.card(14).touches == {"blue": 3, "orange": 1}
    assert seen.card(13).touches == {"yellow": 2, "white": 1}
    assert analyse("1b 3o").card(5).touches == {"orange": 2}


@pytest.mark.parametrize("name", ["original", "easy", "harbour", "remix-1", "remix-2", "remix-3"])
def test_findings_are_sentences_that_add_up(name):
    rng = random.Random(name)
    for _ in range(120):
        rules = shipped(name).with_rulings(**{r: rng.random() < 0.3 for r in ORIGINAL.rulings})
        hand, *rivals = (
            {colour: rng.choice([0, 0, 1, 2, 3, 4, 5, 7]) for colour in rules.colours.names}
            for _ in range(rng.randint(1, 4))
        )
        seen = analyse(hand, rivals, rules)
        assert sum(finding.points for finding in seen.cards) == (seen.total or 0)
        for finding in seen.cards:
            assert finding.text.endswith(".") and not finding.text[0].islower(), finding
            assert "  " not in finding.text and seen.hand.holds(finding.touches)


def test_one_more_and_one_fewer():
    hand, rivals = Hand("2r 6y 2b 1o"), ["5b", "3r"]
    seen = analyse(hand, rivals)
    assert seen.one_more == {c: reference(hand.add(c), rivals) for c in hand}
    assert seen.one_fewer == {c: reference(hand.add(c, -1), rivals) for c in hand if hand[c]}
    assert seen.one_more["yellow"] is None


@pytest.mark.parametrize("held", ["2r 5y 4b 2o 4w", "8y 1w", "4r 3b 3o 1w", ""])
def test_the_best_hand_matches_brute_force(held):
    hand, rivals = Hand(held), ["5b 3y", "3r"]
    choices = [c for c in product(*(range(n + 1) for n in hand.counts)) if sum(c) <= 13]
    totals = [reference(dict(zip(hand, c, strict=True)), rivals) for c in choices]
    best = best_hand(hand, rivals)
    assert best.total == max(total for total in totals if total is not None)
    assert hand.holds(best.hand)


@pytest.mark.parametrize(("text", "early"), [("2r 4y 4b 2o 4w", False), ("7y 4b 2o 2w", True)])
def test_the_cut_matches_removing_every_choice_of_cards(text, early):
    hand, rivals = Hand(text), ["5b 3y"]
    cards = [colour for colour in hand for _ in range(hand[colour])]
    totals = Counter(
        reference(hand, rivals, kept, cut_before_elimination=early)
        for kept in combinations(cards, 13)
    )
    cut = analyse(hand, rivals, ORIGINAL.with_rulings(cut_before_elimination=early)).cut
    assert cut.chances == {total: Fraction(n, totals.total()) for total, n in totals.items()}
    scores = [total for total in totals.elements() if total is not None]
    assert (cut.low, cut.high) == (min(scores), max(scores))
    assert cut.mean == Fraction(sum(scores), len(scores)) and bool(cut.risk) == early


def test_the_limit_of_a_search_falls_as_the_rules_grow():
    bonus = '\n[[rules]]\nkind = "bonus"\nwhen = "red > blue"\npoints = 1\n'
    text = re.sub("order = .*", "", ORIGINAL.without(15).to_toml())
    with pytest.raises(ValueError, match="100,000 hands, and with these rules the limit is 52,631"):
        best_hand("9r 9y 9b 9o 9w", rules=RuleSet.parse(text + bonus * 44))
    assert {shipped(name).pipeline.weight for name in SHIPPED[:3]} == {1}
    assert {remix(seed).pipeline.weight for seed in range(12)} == {1}


def test_a_search_too_large_is_refused_at_once():
    with pytest.raises(ValueError, match="limit is 200,000"):
        best_hand("400r 400y 400b 400o 400w", rules=ORIGINAL.without(15))


@pytest.mark.parametrize(
    ("seen", "values"),
    [
        ([], {}),
        ([1], {"orange": 4}),
        ([2, 3], {}),
        ([1, 2], {"orange": 4}),
        ([1, 3], {"orange": 4, "blue": 2, "yellow": 1, "red": 3}),
        ([1, 2, 3], {"orange": 4, "blue": 2, "yellow": 1, "red": 3, "white": 5}),
    ],
)
def test_values_that_follow_from_the_clues_seen(seen, values):
    assert {c: v for c, v in Knowledge(ORIGINAL, seen).values.items() if v} == values


def test_an_estimate_uses_only_what_was_seen():
    assert Knowledge(ORIGINAL, [1, 2, 3]).estimate("7w") == 35
    assert Knowledge(ORIGINAL, [1, 2, 3, 4]).estimate("7w") == 0
    assert Knowledge(ORIGINAL, [9]).estimate("7w") is None
    assert Knowledge(ORIGINAL, [1, 2, 3, 4]).best("5w 1r") == Hand("3w 1r")
    text = (
        ORIGINAL.to_toml().replace("value = 5", "value = 50").replace("points = 10", "points = 9")
    )
    for hand in ("3w 2y", "2r 2y 2b 2o 2w", "6y 6b 3w"):
        real, other = (Knowledge(r, [1, 8, 13, 15]) for r in (ORIGINAL, RuleSet.parse(text)))
        assert real.estimate(hand) == other.estimate(hand)


def test_full_knowledge_of_a_lone_hand_is_its_score():
    rules = remix(5)
    known = Knowledge(rules, range(1, 16), players=1)
    for hand in ("4y 3b 1o 2w", "3r 3b 3w", "5o 4y"):
        assert known.estimate(hand) == analyse(hand, rules=rules).total


def test_majorities_are_discounted_at_a_full_table():
    assert 3 <= Knowledge(ORIGINAL, [1, 3, 8], players=10).estimate("3y") < 12


def test_guessed_values_keep_the_clues_that_were_seen():
    guess = Knowledge(seen=[2, 3]).guesses
    assert guess["white"] == guess["red"] + guess["blue"] > guess["orange"]
    assert guess["orange"] == 2 * guess["blue"] == 4 * guess["yellow"]
