"""What a learner is told after a slip must be something that they can act on."""

import pytest

from haggis_core import learn


def after(level_id, *actions):
    attempt = learn.level(level_id).start()
    for action in actions:
        attempt = attempt.act(action)
    return attempt.feedback


@pytest.mark.parametrize(
    ("level_id", "action", "ending"),
    [
        ("singles.beat", "6g", "; play a single 7 or higher."),
        ("singles.beat", "6g 9b", "not a 6 and a 9; leave out the green 6."),
        ("tricks.pass", "9b 10o", "; nothing in your hand beats the last play, so pass."),
        ("runs.three", "3g 4b 5b", "; swap the green 3 for a blue 6."),
        ("spotting.forced", "3r 5g 7b 9r", "and this has three; swap the red 3 for an orange 3."),
        ("bombs.rainbow", "3r 5o 7o 9b", "; swap the orange 7 for a green 7."),
        ("spotting.spare", "3g 5r 7o 9b", "You must leave yourself a run."),
        ("spending.lowest", "9r K", "You must keep your two best wilds, for a bomb."),
        ("limits.seven", "Fox", "Fox is eliminated for holding 7 red cards."),
    ],
)
def test_advice_fits_the_hand_and_the_goal(level_id, action, ending):
    assert after(level_id, action).reason.endswith(ending)


def test_a_missing_bet_is_named_as_the_slip():
    assert after("bets.big", "4r 5r 6r", "10g 10b").reason.endswith("without betting.")
    assert after("bets.big", "bet 15", "4r 5r 6r", "10g 10b").reason.endswith("you bet 15.")


def test_the_method_for_a_whole_score_names_every_part():
    assert "the cards left in hand and the Haggis" in after("scoring.whole", "25").reason


def test_a_rule_card_that_does_nothing_is_said_to():
    assert "Card 11 does not apply" in after("patterns.spoilt", "72").reason


def test_the_score_is_worked_only_where_it_is_the_goal():
    assert not after("tricks.lead", "10g", "2r 3r 4r").working
    assert after("points.keep", "Q", "K").working


def test_a_goal_about_what_is_left_counts_the_plays():
    level = learn.Play("Leave one play.", hand="3r 4r 5r 5g", goal=learn.goals.leaves(1))
    assert level.start().act("5g").solved
    assert "your cards need 2 plays" in level.start().act("5r 5g").feedback.reason


@pytest.mark.parametrize(
    ("level_id", "wrong", "words"),
    [
        ("trades.bargain", "-3", "makes card 14 (blues boost orange) 12 points better for you"),
        ("trades.refuse", "Give 1 blue for 2 red", "makes card 11 (pyramid) 35 points worse"),
    ],
)
def test_a_trade_says_which_way_it_moves_a_rule_card(level_id, wrong, words):
    assert words in learn.level(level_id).start().act(wrong).feedback.reason
