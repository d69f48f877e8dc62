"""Whatever a level suggests can be done, and serves its goal."""

import random
import re

import pytest

from haggis_core import haggis, haggle, learn
from tests.core.haggis.following import followed, near_miss
from tests.core.learn.learner import LEVELS, actions, by_id, follow_hints

WITH_CARDS = learn.Play | learn.FindAll | learn.Split | learn.PlayOut | learn.Guided
PRACTICE = [
    *(learn.drill(name, seed) for name in ("beat-it", "find-the-bomb") for seed in range(6)),
    *learn.stage("endings").levels[:60:12],
]


def holding(attempt):
    """The learner's hand, and the play to beat."""
    if isinstance(attempt.level, learn.Split):
        return attempt.level.left(attempt.state), None
    position = getattr(attempt.level, "position", attempt.state)
    return position.hands[0], position.table


def on_the_way(level):
    """The attempts through which the hints lead."""
    attempt = level.start()
    while not attempt.solved:
        yield attempt
        attempt = attempt.act(attempt.hint().action)


def wrong_answers(attempt, tries):
    """Cards that are refused, each with its feedback."""
    chance, (hand, on) = random.Random(attempt.level.id), holding(attempt)
    picks = {near_miss(chance, hand, on) for _ in range(tries)}
    for chosen in sorted(picks, key=str):
        if not haggis.explain(chosen, on).ok:
            yield chosen, attempt.act(chosen).feedback
    if on is None:
        yield haggis.Hand(), attempt.act("pass").feedback


def gets_nearer(attempt, move):
    after = attempt.act(move)
    if after.solved or not after.feedback.ok:
        return after.solved
    if isinstance(attempt.level, learn.FindAll):
        return len(after.state) > len(attempt.state)
    return isinstance(attempt.level, learn.Guided) or after.hint().action != "back"


@pytest.mark.parametrize(
    "level", [it for it in LEVELS if isinstance(it, WITH_CARDS)] + PRACTICE, ids=by_id
)
def test_every_way_of_following_a_suggestion_serves_the_goal(level):
    for attempt in list(on_the_way(level))[:3]:
        if getattr(attempt.state, "must_give", False):
            continue
        tried = set()
        for chosen, feedback in wrong_answers(attempt, 40):
            suggestion = feedback.suggestion
            assert not feedback.ok
            if suggestion is None:
                assert ";" not in feedback.reason
                continue
            assert feedback.reason.endswith(f"; {suggestion.text}.")
            moves = followed(suggestion.text, chosen, *holding(attempt))
            assert moves == set(suggestion.moves), feedback.reason
            for move in sorted(moves - tried, key=str)[:8]:
                assert gets_nearer(attempt, move), f"{chosen}: {feedback.reason} {move}"
                tried.add(move)


@pytest.mark.parametrize(
    ("level_id", "action", "text"),
    [
        (
            "bombs.suited",
            "3g 5g 7b 9r",
            "swap the blue 7 and the red 9 for a green 7 and a green 9",
        ),
        ("bombs.over", "3r 5o 7g J", None),
        ("bombs.over", "J Q", "play the Q-K bomb or the J-Q-K bomb"),
        ("runs.inside", "4o 5o", "swap the orange 4 for an orange 6 and an orange 7"),
        ("spending.lowest", "4o J", "swap the orange 4 for a red 9"),
        ("readings.choose", "7r J Q = set:3:8", "play this as a run of three (7 to 9)"),
        (
            "readings.dodge",
            "5g 6g J = set:3:5",
            "add your Q, and play that as a run of two pairs (5s and 6s)",
        ),
        ("singles.race", "4r 10g", "leave out the red 4"),
        ("singles.race", "pass", None),
        ("bets.big", "4r 5r", None),
    ],
)
def test_what_a_level_suggests(level_id, action, text):
    suggestion = learn.level(level_id).start().act(action).feedback.suggestion
    assert (suggestion and suggestion.text) == text


@pytest.mark.parametrize("level", learn.stage("first-round").levels, ids=by_id)
def test_the_guide_offers_only_what_the_hand_can_do(level):
    chance, offers = random.Random(1), 0
    for _ in range(4):
        attempt = level.start()
        while not attempt.solved:
            hand, on = holding(attempt)
            if on and not attempt.state.must_give:
                offers += 1
                text = attempt.feedback.reason.rpartition("Your turn: ")[2].removesuffix(".")
                legal = {haggis.Move(play.raw) for play in hand.plays(on)} | {haggis.Move(0)}
                assert followed(text, None, hand, on) == legal, text
                assert ("bomb" in text) == any(play.is_bomb for play in hand.plays(on)), text
            attempt = attempt.act(chance.choice(attempt.state.legal_moves()))
    assert offers > 4


def test_the_guide_does_not_offer_a_wild_against_a_king():
    level = learn.level(learn.QUICK_PATH[-1])
    king = haggis.Round.from_hands(["4r J Q", "K 2b"], leader=1).play("K")
    assert level.guidance(king) == "Your turn: no single is higher, so play a bomb, or pass."


def test_a_question_never_suggests_changing_its_cards():
    level = learn.Predict("What is it?", question=learn.ask.name("4r 5r", "pair"))
    assert (
        level.start().act("Pair").feedback.reason == "A run of singles needs at least three cards."
    )


@pytest.mark.parametrize("level", [it for it in LEVELS if isinstance(it, learn.Build)], ids=by_id)
def test_the_words_of_a_haggle_hint_lead_to_a_solution_from_any_wrong_hand(level):
    for draft in random.Random(1).sample(actions(level.start()), 3):
        attempt = level.start().act(draft)
        if attempt.solved:
            continue
        assert attempt.act(haggle.Hand(attempt.hint().text[len("Hand in ") : -1])).solved
        for _ in range(level.held.size):
            if step := re.fullmatch(r"Try (more|fewer) (\w+) cards\.", attempt.hint().steps[1]):
                attempt = attempt.act(f"{'add' if step[1] == 'more' else 'remove'} {step[2]}")
                assert attempt.feedback is None
        assert follow_hints(attempt).state == attempt.state


def test_a_haggle_level_does_not_ask_for_cards_beyond_its_pool():
    reason = learn.level("patterns.pyramid").start().act("4y 3b 3o").feedback.reason
    assert reason == (
        "That hand scores 22. Card 11 does not act on it. You must bring card 11 into play."
    )


def test_the_sum_that_a_hint_sets_comes_to_the_answer():
    drills = [
        learn.drill(name, seed) for name in ("score-it", "score-a-hand") for seed in range(15)
    ]
    sums = 0
    for level in LEVELS + drills:
        for step in level.start().hint().steps if isinstance(level, learn.Predict) else ():
            if step.startswith("Work out ") and step[9] in "−0123456789":
                sums += 1
                terms = re.findall(r"-?\d+", step.replace("− ", "-").replace("−", "-"))
                assert level.start().act(sum(map(int, terms))).solved, step
    assert sums > 30
