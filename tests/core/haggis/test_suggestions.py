"""Whatever a refusal suggests can be done, and beats the table."""

import random
from collections import Counter
from itertools import combinations

import pytest

from haggis_core import IllegalMove
from haggis_core.haggis import Hand, Round, combination, explain
from haggis_core.haggis.combinations import options_text
from tests.core.haggis.following import followed, is_by_card, named_cards, near_miss


def refusals(players, deals):
    """A hand, a table with every shape equally likely, and some cards that are refused."""
    chance = random.Random(players)
    for seed in range(deals):
        mine, theirs, *_ = Round.deal(players, seed).hands
        hand = Hand(chance.sample(list(mine), chance.randint(4, 17)))
        leads = theirs.plays()
        shape = chance.choice(sorted({play.shape for play in leads}))
        for on in (None, chance.choice([play for play in leads if play.shape == shape])):
            for chosen in (near_miss(chance, hand, on) for _ in range(4)):
                if not explain(chosen, on).ok:
                    yield hand, on, chosen


@pytest.mark.parametrize("players", [2, 3])
def test_with_a_known_hand_the_words_allow_just_the_moves_and_each_is_legal(players):
    seen = Counter()
    for hand, on, chosen in refusals(players, 200):
        verdict = explain(chosen, on, hand)
        suggestion = verdict.suggestion
        seen[suggestion and is_by_card(suggestion.text)] += 1
        if suggestion is None:
            assert ";" not in verdict.reason
            continue
        assert verdict.reason.endswith(f"; {suggestion.text}.")
        assert followed(suggestion.text, chosen, hand, on) == set(suggestion.moves), verdict
        for move in suggestion.moves:
            assert on if move.is_pass else explain(move, on, hand).ok, verdict
    assert seen[True] > 300 and seen[False] > 100 and seen[None] > 20


@pytest.mark.parametrize("players", [2, 3])
def test_with_an_unknown_hand_a_suggestion_needs_no_card_that_cannot_be_held(players):
    changes = 0
    for _, on, chosen in refusals(players, 200):
        suggestion = explain(chosen, on).suggestion
        laid = on.cards if on else Hand()
        for move in suggestion.moves if suggestion else ():
            assert on if move.is_pass else explain(move, on).ok
            assert move.cards - "J Q K" in Hand.deck(players) - laid
        if suggestion and is_by_card(suggestion.text):
            changes += 1
            out, into = named_cards(suggestion.text)
            assert suggestion.move.cards == chosen - out + into and into - laid == into
            if "wild" in suggestion.text:
                spare = list(combinations(Hand("J Q K") - chosen, len(into)))
                assert spare and all(explain(chosen - out + wilds, on).ok for wilds in spare)
    assert changes > 300


@pytest.mark.parametrize(
    ("cards", "on", "hand", "text"),
    [
        ("5r 7r", "J K", None, "add a red 3 and a red 9"),
        ("5r 7r", "J K", "5r 6r 7r Q K", None),
        ("5r 7r", "J K", "5r 6r 7r K", "nothing in your hand beats the last play, so pass"),
        ("3r 5o 7g J", "J K", None, None),
        ("3g 5g 7b 9r", "J Q K", None, "swap the blue 7 and the red 9 for a green 7 and a green 9"),
        ("7r 9r", "6b 7b 8b", None, "add a red 8 or a wild"),
        ("7r 9r", "8r", None, "leave out the red 7"),
        ("7r 9r 9g", "8r 8b 8o", None, "swap the red 7 for a blue 9 or a wild"),
        ("2r 5g 8b 10o 4r 7g", None, None, None),
        ("4r 5r", None, "4r 5r Q K", "add your Q"),
        ("4r 4g", "8r 8b", "4r 4g 9r 9g", "play a pair of 9s or higher, or pass"),
        ("4r 4g", "8r 8b", "4r 4g 9r J", "play a pair of 9s or higher using a wild, or pass"),
        ("4r", "K", "4r J Q", "no single is higher, so play a bomb, or pass"),
        ("4r", "J Q", "4r Q K", "play the Q-K bomb, or pass"),
        ("4r", "3r 5o 7g 9b", "4r J Q", "play the J-Q bomb, or pass"),
        ("7r 8r J = seq:1x3:8", "6b 7b 8b", None, "play this as a run of three (7 to 9)"),
        ("7r J Q = set:3:8", "2b 3b 4b", None, "play this as a run of three (7 to 9)"),
    ],
)
def test_what_is_suggested(cards, on, hand, text):
    suggestion = explain(cards, on, hand).suggestion
    assert (suggestion and suggestion.text) == text


def test_a_rainbow_on_a_table_for_two_leaves_no_suited_bomb():
    assert "suited" not in explain("4r", "3r 5o 7g 9b").reason
    assert "suited" in explain("4r", "3r 5o 7y 9b").reason


def test_a_round_suggests_from_the_hand_to_act():
    position = Round.from_hands(["3r 4r 5r 9g", "6r 7b"])
    assert position.view(0).check("4r 5r").suggestion.move == position.view(0).move("3r 4r 5r")
    assert set(position.check("pass").suggestion.moves) == set(position.legal_moves())
    with pytest.raises(IllegalMove, match=r"; add a red 3\.$"):
        position.play("4r 5r")


def test_an_error_carries_the_same_advice():
    with pytest.raises(IllegalMove) as caught:
        combination("4o 5o", on="4g 5g 6g")
    assert str(caught.value) == explain("4o 5o", on="4g 5g 6g").reason


def test_a_shape_is_called_unbeatable_only_when_nothing_is_higher():
    top = Hand("8r 8g 9r 9g 9b 9o 10r 10g 10b 10o 7r J Q K")
    for play in {play.code: play for play in top.plays(every=True)}.values():
        if not play.is_bomb and len(play.cards) <= 6:
            higher = any(not reply.is_bomb for reply in top.plays(play))
            assert higher == ("is higher" not in options_text(top, play)), play
