"""Follows what the rule cards say, by their words alone, and scores the result afresh."""

import random
import re

import pytest

from haggis_core.haggle import ORIGINAL, Hand, RuleSet, analyse, deal, rule_set, score

SPELT = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
STEP = re.compile(r"(?i)(\w+) (more|fewer) (\w+)")
HARMS = ("worthless", "eliminate you", "cost 1", "cost 6", "cost 8", "cost 5")
PENALTIES = RuleSet.parse(
    ORIGINAL.to_toml()
    .replace('points = "squared"', "points = -15")
    .replace('each"\npoints = 10', 'each"\npoints = -10')
    .replace("shape = [4, 3, 2, 1]", 'when = "white > red"')
)


def followed(hand, sentence):
    """The hand that a person would make of this sentence, or None if it names no change."""
    if ": add " in sentence or ": remove " in sentence:
        for verb, cards in re.findall(r"(add|remove) ([^;.]+)", sentence.partition(": ")[2]):
            hand = hand + cards if verb == "add" else hand - cards
        return hand
    change, would, _ = sentence.partition(" would ")
    if not would or not STEP.search(change) or change.startswith(("Nothing lost", "Any more")):
        return None
    for size, way, colour in STEP.findall(change):
        count = int(size) if size.isdigit() else SPELT.index(size.lower())
        hand = hand.add(colour, count if way == "more" else -count)
    return hand


def tables(name):
    rng, plain = random.Random(name), PENALTIES if name == "penalties" else rule_set(name)
    for seed in range(70):
        rules = plain.with_rulings(**{ruling: rng.random() < 0.2 for ruling in plain.rulings})
        if rng.random() < 0.3:
            rules = rules.without(rng.choice(rules.rules[4:]).number)
        names = rules.colours.names
        hand = rng.choices(names, [rng.random() for _ in names], k=rng.randint(0, 15))
        rivals = [each.cards for each in deal(4, seed, plain)[: rng.randint(0, 3)]]
        rivals += [{rng.choice(names): rng.randint(4, 6)}] * rng.randint(0, 2)
        yield rules, rules.hand(hand), {f"Rival {n}": rival for n, rival in enumerate(rivals)}


def does_what_it_says(before, after, rule):
    """Whether the rule now does more for the player, or to the rivals, than it did."""
    lines = [[x for x in r["You"].ledger if x.rule == rule.number] for r in (before, after)]
    if rule.kind == "attack":
        return rule.effect.when.holds(after["You"].kept.counts)
    if rule.kind == "cap":
        return lines[0] and not lines[1]
    return lines[1] and lines[1][0].text not in [line.text for line in lines[0]]


@pytest.mark.parametrize("name", ["original", "easy", "harbour", "remix-1", "remix-4", "penalties"])
def test_whatever_a_card_says_of_a_change_is_so(name):
    suggestions = 0
    for rules, hand, rivals in tables(name):
        seen = analyse(hand, rivals, rules)
        for finding in seen.cards:
            sentence = finding.text.split(". ")[-1]
            proposed = followed(hand, sentence)
            if proposed is None:
                assert finding.suggestion is None, finding
                continue
            after = score({"You": proposed, **rivals}, rules)
            then, case = after["You"], (hand, rivals, finding)
            if sentence.startswith("The nearest way"):
                assert finding.suggestion is None, case
                said = {
                    "eliminate you": then.eliminated,
                    "force a random cut": then.removed.size,
                    "not raise your score": then.total == seen.total,
                    f"lower your score to {then.total}".replace("-", "−"): not then.eliminated
                    and then.total < seen.total,
                }
                assert any(true for words, true in said.items() if words in sentence), case
            elif finding.suggestion is None:
                assert any(harm in sentence for harm in HARMS), case
                assert any(line.rule == finding.rule.number for line in then.ledger), case
            else:
                suggestions += 1
                assert finding.suggestion == proposed, case
                assert not then.removed.size and then.total > seen.total, case
                assert does_what_it_says(seen.result, after, finding.rule), case
    assert suggestions > 40


@pytest.mark.parametrize(
    ("hand", "rivals", "card", "text"),
    [
        ("6y", ["6y"], 8, "win this bonus (one more yellow card) would eliminate you (card 9)."),
        ("6b 3o", [], 14, "(three more blue cards) would eliminate you (card 9)."),
        ("6b 3o", ["6r"], 12, "(seven more red cards) would eliminate you (card 9)."),
        ("6r 3o", ["5b"] * 3, 7, "(three more red cards) would eliminate you (card 9)."),
        ("3r 4y 3b 2o 1w", [], 14, "(three more blue cards) would force a random cut (card 15)."),
        ("4y 3b 1o 2w", [], 10, "(one more red card) would lower your score to 78."),
        ("6y 6b 2w", [], 10, "left after the cut: 5 yellow, 6 blue, 2 white."),
    ],
)
def test_where_no_small_change_works_a_card_says_why(hand, rivals, card, text):
    finding = analyse(hand, rivals).card(card)
    assert finding.text.endswith(text) and finding.suggestion is None


def test_a_full_hand_is_told_what_to_give_up():
    finding = analyse("3r 4y 2b 2o 2w").card(14)
    assert finding.text == "To quadruple one orange card: add 1 blue; remove 1 red."
    assert finding.suggestion == Hand("2r 4y 3b 2o 2w")
