"""The runner, the goals, and what a teacher is told about a faulty level."""

import pytest

from haggis_core import AmbiguousMove, IllegalMove, NotationError, learn
from haggis_core.learn import (
    Build,
    FindAll,
    Guided,
    LevelError,
    Order,
    PickAll,
    Play,
    PlayOut,
    Predict,
    Split,
    Stage,
    ask,
    goals,
)

PAIR = Play("Beat it.", hand="4r 4g 9r 9g 9b", on="6o 6b")
RACE = PlayOut("Go out first.", hands=["2r 5g 10b", "7o 8g 9b"])


def test_any_answer_that_meets_the_goal_passes_however_it_is_written():
    for answer in ("9r 9g", "9B, r9", ["9g", "9b"], "green 9 blue 9"):
        assert PAIR.start().act(answer).solved


def test_an_attempt_never_changes():
    start = PAIR.start()
    start.act("4r 4g").ask().act("9r 9g")
    assert (start.solved, start.mistakes, start.asked, start.feedback) == (False, 0, 0, None)


def test_stars_reward_solving_without_help():
    start, wrong = PAIR.start(), "4r 4g"
    assert start.stars == 0
    assert start.act("9r 9g").stars == 3
    assert start.ask().act("9r 9g").stars == 2
    assert start.act(wrong).act("9r 9g").stars == 2
    assert start.act(wrong).act(wrong).act(wrong).act("9r 9g").stars == 1
    assert start.ask().ask().ask().ask().act("9r 9g").stars == 1


def test_hints_go_from_a_nudge_to_the_move():
    first = PAIR.start().ask()
    assert first.advice == "Look for a pair."
    assert first.ask().ask().advice == "Play the red 9 and the green 9, as a pair of 9s."
    assert first.act("4r 4g").advice == ""


def test_cards_that_are_not_held_fail():
    assert "does not hold" in PAIR.start().act("10r 10g").feedback.reason
    build = Build("Best.", pool="4w", cards=[4]).start()
    assert not build.act("3w 1r").feedback.ok
    assert build.act("add red").state == build.state


@pytest.mark.parametrize(
    ("level_id", "answer"),
    [
        ("sets.pair", "purple 12"),
        ("sets.pair", "4r " * 500),
        ("points.count", "three"),
        ("points.count", "1.5"),
        ("game.end", "Badger"),
        ("singles.ranks", "2b, K"),
        ("singles.ranks", "2b, 2b, J, Q, K"),
        ("traps.hold", "3 mauve"),
    ],
)
def test_an_unreadable_answer_raises(level_id, answer):
    with pytest.raises(NotationError):
        learn.level(level_id).start().act(answer)


def test_several_readings_must_be_told_apart():
    start = learn.level("readings.choose").start()
    with pytest.raises(AmbiguousMove):
        start.act("7r J Q")
    assert not start.act("7r J Q = set:3:7").solved
    assert start.act("7r J Q = seq:1x3:7").solved


def test_a_solved_level_takes_no_more():
    with pytest.raises(IllegalMove, match="solved already"):
        PAIR.start().act("9r 9g").act("pass")


def test_a_losing_move_is_played_out_then_explained_and_undone():
    lost = RACE.start().act("10b")
    assert lost.feedback.ok
    assert lost.hint().action == "back"
    over = lost.act("2r").act("pass").act("pass")
    assert over.state.out == (1,)
    assert "slipped away when you played the single 10" in over.feedback.reason
    assert over.act("back").state == RACE.start().state
    assert over.act("back").mistakes == lost.act("back").mistakes == 1


def test_taking_back_a_sound_move_is_no_mistake():
    back = RACE.start().act("2r").act("back")
    assert (back.state, back.mistakes) == (RACE.start().state, 0)


def test_finding_a_play_twice_counts_once():
    attempt = FindAll("Pairs.", hand="4r 4g 4b", goal=goals.shape("pair")).start()
    attempt = attempt.act("4r 4g").act("4g 4r").act("4r 4b")
    assert (attempt.solved, attempt.mistakes) == (False, 0)
    assert attempt.act("4g 4b").solved


def test_goals_compose_and_the_part_that_fails_gives_the_reason():
    goal = (goals.shape("run") | goals.shape("triple")) & ~goals.uses("K")
    start = Play("Go.", hand="4r 5r 5g 5b J K", goal=goal).start()
    assert start.act("5r 5g 5b").solved
    assert start.act("4r 5r J").solved
    assert start.act("4r 5r K").feedback.reason.endswith("You must not use the K.")
    assert start.act("4r").feedback.reason.endswith("You must play a run or play a triple.")


@pytest.mark.parametrize(
    ("level", "wrong", "right"),
    [
        (Play("Go.", hand="4r 9g", goal=goals.highest), "4r", "9g"),
        (Play("Go.", hand="4r 9g 9b", goal=goals.beats("8o")), "9g 9b", "9g"),
        (Build("Go.", pool="2w 2b", goal=goals.totals(9)), "2w", "1w 2b"),
        (
            PlayOut("Go.", hands=["Q K", "9g 2b"], leader=1, opening="9g", goal=goals.ahead),
            "Q K",
            "K",
        ),
    ],
)
def test_goals_that_only_teachers_use(level, wrong, right):
    assert not level.start().act(wrong).feedback.ok
    attempt = level.start().act(right)
    assert attempt.solved or attempt.act("Q").solved


def test_a_goal_of_ones_own():
    red = goals.where("play only red cards", lambda it: {c.suit for c in it.cards} == {"red"})
    start = Play("Go.", hand="4r 9g", goal=red).start()
    assert start.act("9g").feedback.reason == "That is a single 9. You must play only red cards."
    assert start.act("4r").solved


def test_a_likely_slip_is_named():
    start = learn.level("together.11-6").start()
    assert "doubles the attack" in start.act(22).feedback.reason
    assert "leaves out card 6" in start.act(42).feedback.reason
    assert start.act(5).feedback.reason.startswith("5 is too low.")


def test_a_lucky_cut_does_not_solve_a_level():
    assert "random cut" in learn.level("limits.choose").start().act("6r 5y 3w").feedback.reason


FAULTY = {
    "“11r”": Play("Go.", hand="4r 11r"),
    "two places": Play("Go.", hand="4r 9r", on="4r"),
    "at least three cards": Play("Go.", hand="9r", on="4r 5r"),
    "No legal move from 4r 9g can play a pair": Play("Go.", hand="4r 9g", goal=goals.shape("pair")),
    "from learn.goals": Play("Go.", hand="4r", goal="pair"),
    "about a Haggle hand": Play("Go.", hand="4r", goal=goals.best),
    "needs a prompt": Play(" ", hand="4r"),
    "no clause called": Play("Go.", hand="4r", teaches="haggis.sets"),
    "nudge must be text": Play("Go.", hand="4r", nudge=3),
    "from 1 to 10": FindAll("Go.", hand="4r 4g 4b 4o J"),
    "needs 2 plays": Split("Go.", hand="4r 9g", plays=1),
    "wrong type": Split("Go.", hand="4r 9g", plays="two"),
    "no way to go out first": PlayOut("Go.", hands=["2r 3g", "10b"]),
    "2 or 3 players": PlayOut("Go.", hands=["2r"]),
    "over before": PlayOut("Go.", hands=["2r", "3r"], leader=1),
    "1 to 14": Guided("Go.", seed=1, cards=40),
    "starts solved": Build("Go.", pool="2w", full=True),
    "No choice from 2 white can score at least 99": Build(
        "Go.", pool="2w", goal=goals.at_least(99)
    ),
    "10,000 hands": Build("Go.", pool="9r 9y 9b 9o 9w"),
    "list of numbers": Build("Go.", pool="4w", cards=4),
    "from learn.ask": Predict("Go.", question=12),
    "is eliminated": Predict("Go.", question=ask.score("7y")),
    "belongs in Order": Predict("Go.", question=ask.strength("K", "4r")),
    "belongs in Predict": Order("Go.", question=ask.points("K")),
    "in order already": Order("Go.", question=ask.strength("4r", "K")),
    "tie": Order("Go.", question=ask.strength("4r", "4g")),
    "None of its options": PickAll("Go.", question=ask.playable("4r 5r", "2g 9b")),
    "at least one rule card": PickAll("Go.", question=ask.known([])),
    "from 2 to 8 options": Predict("Go.", question=ask.best_peek([1])),
    "each offer": Predict("Go.", question=ask.best_trade("2y", "1y for 1b")),
    "whichever offer": Predict("Go.", question=ask.best_trade("9y", ("1y", "1b"))),
    "totals of 2 or 3": Predict("Go.", question=ask.dealer([], 0)),
    "goal “count” failed": Play("Go.", hand="4r", goal=goals.where("count", lambda _: int("x"))),
    "one of the kinds": learn.Level("Go."),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_faulty_level_names_its_fault(cause):
    with pytest.raises(LevelError, match=cause):
        FAULTY[cause].start()


def test_a_bug_of_ours_is_not_blamed_on_the_level(monkeypatch):
    monkeypatch.setattr("haggis_core.learn.kinds.plays.fewest_plays", lambda _: max(()))
    with pytest.raises(ValueError, match="empty") as raised:
        Split("Go.", hand="4r 9g", plays=2).start()
    assert not isinstance(raised.value, LevelError)


def test_faulty_goals_and_stages_are_refused_as_they_are_written():
    with pytest.raises(ValueError, match="no shape called “pairs”"):
        goals.shape("pairs")
    with pytest.raises(ValueError, match="about a Haggis round"):
        goals.legal & goals.out_first
    with pytest.raises(TypeError, match="Combine goals with &"):
        _ = goals.legal and goals.lowest
    with pytest.raises(LevelError, match="two levels with the id"):
        Stage("mine", "Mine", [PAIR, PAIR])
    with pytest.raises(LevelError, match="one or more levels"):
        Stage("mine", "Mine", [])


@pytest.mark.parametrize(
    "name", ["", "sets", "sets.none", "..", "name-it.x", "endings.0", "os.path"]
)
def test_an_unknown_level_is_refused(name):
    with pytest.raises(ValueError, match="no level called"):
        learn.level(name)
