import random
import re
from pathlib import Path

import pytest

from haggis_core.clauses import clause, clauses
from haggis_core.haggis import Hand, Round, explain, faults, readings
from tests.core.haggis.positions import random_hand


@pytest.mark.parametrize(
    ("cards", "on", "clause_id", "words"),
    [
        ("2b 2g 3r 3b", None, "sequence.suits", "swap the red 3 for a green 3 or a wild"),
        ("7r 8g 9r", "4b 5b 6b", "sequence.suits", "swap the green 8 for a red 8"),
        ("4r 5r", None, "sequence.length", "at least three cards; add a red 6"),
        ("2b 6r 6g", "2r 2g 2o", "set", "A set is all one rank, and this has one 2 and two 6s"),
        ("4r 5r", "3r 3g", "set", "A pair is two cards of one rank, not a 4 and a 5"),
        ("4r 8g", None, "set", "not a 4 and an 8"),
        ("4r 5r 7r", None, "sequence.consecutive", "no 6; add a red 6"),
        ("9r 10r 2r", None, "sequence.consecutive", "wrap"),
        ("7r 7g 8r", None, "sequence.sets", "two 7s and one 8; add a green 8"),
        ("3r 5r 7g 9b", None, "bomb.numbers", "swap the red 5 for an orange 5"),
        ("3r 5o 7g J", None, "bomb.numbers", "swap the J for a blue 9"),
        ("3r 5o 7g", None, "bomb.numbers", "add a blue 9"),
        ("", None, "set", "pick at least one"),
        ("4r 4g", "5r", "trick.type", "A pair cannot follow a single"),
        ("5r 5g 6r 6g 7r 7g", "2r 2g 2b 3r 3g 3b", "trick.type", "run of two triples"),
        ("4r 4g", "8r 8b", "trick.higher", "play a pair of 9s or higher"),
        ("7r", "7b", "trick.higher", "suits never break a tie"),
        ("4r 4g", "10r 10b", "trick.higher", "no pair is higher"),
        ("K", "J Q", "bomb.beats", "Only a higher bomb"),
        ("J Q", "Q K", "bomb.order", "the J-Q-K bomb or the suited bomb"),
        ("J Q K", "3r 5r 7r 9r", "bomb.order", "nothing beats the last play"),
        ("J Q = set:2:11", None, "wild.alone", "J-Q bomb"),
        ("K = set:1:5", None, "wild.alone", "its own rank"),
        ("7r 8r J = seq:1x3:10", None, "wild.readings", "run of three (7 to 9)"),
        ("7r 8r J = seq:1x3:8", "6b 7b 8b", "trick.higher", "only equals"),
    ],
)
def test_each_kind_of_failure_has_its_own_reason(cards, on, clause_id, words):
    verdict = explain(cards, on=on)
    assert (verdict.ok, verdict.clause) == (False, f"haggis.{clause_id}")
    assert words in verdict.reason


def test_a_success_names_the_play_and_its_wilds():
    verdict = explain("7r 8r J", on="4b 5b 6b")
    assert verdict.ok
    assert verdict.reason == (
        "This is a run of three, 7 to 9, with J as the red 9. It beats the run of three, 4 to 6."
    )
    assert len(explain("7r J Q").readings) == 2


def test_doing_what_a_refusal_says_mends_the_cards():
    chance, refused = random.Random(1), 0
    for _ in range(600):
        ranks = chance.choice([range(2, 11), range(7, 11), (3, 5, 7, 9)])
        hand = Hand(random_hand(chance, chance.randint(2, 7), ranks, "rgb"))
        verdict = explain(hand)
        assert verdict.ok == bool(readings(hand)) and clause(verdict.clause)
        if verdict.suggestion:
            refused += 1
            mend = verdict.suggestion.text
            out, into = re.findall(r"the (\w+ \d+|[JQK])", mend), re.findall(r"an? (\w+ \d+)", mend)
            assert readings(hand - out + into), verdict.reason
            if "wild" in mend:
                spare = list(Hand("J Q K") - hand)[: len(into)]
                assert readings(hand - out + spare), verdict.reason
    assert refused > 200


def test_every_clause_that_the_code_names_exists():
    folder = Path(faults.__file__).parent
    source = "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    named = set(re.findall(r'"(haggis\.[a-z.]+)"', source))
    assert len(named) > 20 and named <= {entry.id for entry in clauses("haggis")}


def test_the_examples_in_the_rules_are_what_they_claim():
    text = "\n".join(entry.text for entry in clauses("haggis"))
    claims = re.findall(r"Example: `([^`]+)` is (\w+)", text)
    assert len(claims) > 12
    for cards, word in claims:
        assert explain(cards).ok == (word != "nothing"), cards


def test_objects_draw_themselves_and_make_frames():
    position = Round.deal().play("K")
    for thing in (Hand("7r J"), readings("7r J")[0], explain("7r"), position, position.view(1)):
        assert "<svg" in thing._repr_html_()
    assert position.view(1)._repr_html_().count("<svg") == 17 + 2 + 1
    assert list(Hand("7r J").to_frame()["code"]) == ["set:1:7", "set:1:11", "set:2:7"]
    assert list(position.to_frame()["move"]) == ["K = set:1:13"]
