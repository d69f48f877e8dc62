import random
from functools import reduce

import pytest

from haggis_core import IllegalMove, NotationError
from haggis_core.errors import Refusal
from haggis_core.haggis import Coach, Game, Hand, Round, play_out
from haggis_core.haggis.bots.coach import comparing, puzzles
from haggis_core.haggis.bots.coach.debrief import debrief as debrief_of
from haggis_core.haggis.bots.master.search import Search
from haggis_core.haggis.bots.master.stakes import Worth
from haggis_core.haggis.record import Seat
from tests.core.haggis.positions import after, random_round, with_hidden_cards_shuffled

# Leading the 2 lets the last card go out; the 10s first make sure of the round.
TRAP = Round.from_hands(["2r 10r 10g 10b 10o", "9b"])


@pytest.mark.parametrize("players", [2, 3])
def test_a_hint_is_legal_splits_the_hand_and_is_never_criticised(players):
    for now in random_round(players, seed=8)[:-1:3]:
        view = now.view(now.to_act)
        hint = Coach().hint(view)
        assert hint.move in now.legal_moves() and hint.reason.count(".") >= 2
        assert Hand([card for play in hint.plan.plays for card in play.cards]) == view.hand
        assert Coach().judge(view, hint.move).grade == ""


def test_a_blunder_is_caught_with_its_cost_and_the_better_line():
    warning = Coach().warning(TRAP.view(0), "2r")
    assert warning.grade == "blunder" and warning.loss == pytest.approx(
        warning.best_value - warning.value
    )
    assert warning.line[0].move == warning.best and "10" in warning.best.name
    assert f"costs about {round(warning.loss)} points" in warning.reason
    assert Coach().warning(TRAP.view(0), "10r 10g 10b 10o") is None
    with pytest.raises(IllegalMove):
        Coach().warning(TRAP.view(0), "pass")


def test_a_judgement_does_not_depend_on_hidden_cards():
    now = Round.deal(2, seed=3)
    twin = with_hidden_cards_shuffled(now, 0, seed=1)
    assert Coach().review(now.play("J Q K"), 0)[0] == Coach().review(twin.play("J Q K"), 0)[0]
    assert Coach().review(now.play("J Q K"), 0)[0].loss > 0


def test_a_review_steps_through_one_seats_decisions():
    end = play_out(Round.deal(2, seed=4), ["beginner", "club"])
    review = Coach().review(end, 0)
    assert len(review) > 4 and review[-1] is review[len(review) - 1]
    for judgement in review:
        assert end.log[judgement.step][:2] == (0, judgement.move)
        assert judgement.best in end.at(judgement.step).legal_moves()
    assert list(review.to_frame()["loss"]) == [judgement.loss for judgement in review]


def test_a_gift_is_never_a_mistake():
    bombed = after(Round.from_hands(["3r", "J Q", "2b 4b"]), "3r", "J Q")
    one, other = (Coach().judge(bombed.view(1), gift) for gift in ("give 0", "give 2"))
    assert one.value == other.value and one.grade == other.grade == ""


def test_bet_advice():
    sure = Coach().bet_advice(Round.from_hands(["7r 8r 9r", "2b 3g"]).view(0))
    assert sure.chance > 0.9 and sure.amount == 30 and "more than 95%" in sure.reason
    late = Coach().bet_advice(TRAP.play("10r").view(0))
    assert late.amount == 0 and "too late" in late.reason
    out = Coach().bet_advice(Round.from_hands(["2r", "3g", "4b"]).play("2r").view(1))
    assert out.reason == "It is too late to bet: someone has already gone out."


@pytest.mark.parametrize(("error", "says"), [(0.1, "reason"), (0.4, "doubt"), (0.6, None)])
def test_the_coach_is_sure_or_says_that_it_is_not_or_is_silent(monkeypatch, error, says):
    loss = Coach().judge(TRAP.view(0), "2r").loss
    monkeypatch.setattr(comparing, "_error", lambda *_: error * loss)
    judgement = Coach().judge(TRAP.view(0), "2r")
    assert {name for name in ("reason", "doubt") if getattr(judgement, name)} == {says} - {None}
    assert (
        bool(judgement.grade) == bool(judgement.loss) == bool(judgement.line) == (says == "reason")
    )
    assert ("not sure" in judgement.doubt) == (says == "doubt")


def test_a_deal_that_was_drawn_twice_counts_once():
    one, other = object(), object()
    twice = comparing._error([one, one, other, other], [0, 0, 10, 10])
    assert twice > comparing._error([object() for _ in range(4)], [0, 0, 10, 10]) * 1.4


def test_the_score_of_the_game_decides_what_a_move_costs():
    alone = Coach().judge(TRAP.view(0), "2r")
    close, won = (
        Coach().judge(TRAP._with(totals=totals, target=250).view(0), "2r")
        for totals in ((247, 249), (400, 0))
    )
    assert alone.chance is None and won.chance == pytest.approx(1)
    assert close.best_chance > 0.99 and close.chance < 0.3
    assert "cuts your chance of winning the game from about 100% to" in close.cost
    assert won.cost == alone.cost


def test_in_a_game_that_is_all_but_lost_a_move_is_graded_by_points():
    now = Round.from_hands(
        [
            "2r 2y 2b 3y 3g 4r 4y 4g 5b 7g 8g 8b 9b 10b J Q K",
            "2g 3b 4o 5y 5g 6g 6b 7r 7o 8r 8o 9r 9o 10o J Q K",
            "2o 3r 3o 5o 6r 6o 6y 7y 7b 9y 9g 10r 10y 10g J Q K",
        ]
    )._with(totals=(0, 56, 30), target=60)
    view = after(now, "K", "pass", "3r 5o 7b 9g").view(0)
    judgement = Coach().judge(view, "J Q")
    assert judgement.best_chance < 0.05 and judgement.grade == "blunder"
    assert judgement.reason.startswith("With little hope left for the game")
    assert not Coach().judge(view, Coach().hint(view).move).grade


@pytest.mark.parametrize("players", [2, 3])
def test_the_better_line_can_be_played_in_a_deal_that_fits_the_view(players):
    end = random_round(players, seed=6)[-1]
    graded = [judgement for judgement in Coach().review(end, 0)[:6] if judgement.grade]
    assert graded
    for judgement in graded:
        assert judgement.guess.view(0) == end.at(judgement.step).view(0)
        assert judgement.line[0].move == judgement.best and len(judgement.line) <= 12
        assert reduce(Round.apply, judgement.line, judgement.guess).log[-1] == judgement.line[-1]


def test_names_are_one_for_each_seat():
    assert "Wren" in Coach(names=["You", "Wren"]).judge(TRAP.view(0), "2r").reason
    with pytest.raises(Refusal, match="each of the 2 seats"):
        Coach(names=["Wren"]).hint(TRAP.view(0))


def trapped():
    game = Game(2, target=20, dealer=1).with_round(after(TRAP, "2r", "9b"))
    assert game.is_over
    return game


def test_a_debrief_has_three_turning_points_in_order_and_the_costliest_habit():
    game = Game(2, target=100, seed=3)
    while not (game := game.with_round(play_out(game.round, ["beginner", "club"]))).is_over:
        game = game.next_round()
    debrief = Coach().debrief(game, 0)
    places = [point[:2] for point in debrief.turning_points]
    assert len(places) == 3 and places == sorted(places)
    assert all(
        game.at(*place).round.log == game.rounds[place[0] - 1].log[: place[1]] for place in places
    )
    assert "In this game you " in debrief.habit


def test_a_debrief_says_who_won_if_another_went_out_first():
    last = after(Round.from_hands(["2r", "9b"]), "2r")._with(totals=(0, 300), target=250)
    coach = Coach(names=["You", "Wren"])
    [point] = debrief_of([coach.review(last, 0)], 0, coach.names).turning_points[-1:]
    assert "You went out first" in point.text and "ended the game, which Wren won." in point.text


def test_a_debrief_names_the_blunder_that_lost_the_game():
    debrief = Coach().debrief(trapped(), 0)
    assert any(point.text.startswith("Your single 2 c") for point in debrief.turning_points)
    assert debrief.habit.endswith("In this game you let an opponent out once.")
    assert "no habit to mend" in Coach().debrief(trapped(), 1).habit


def puzzle():
    played = trapped().round
    return puzzles.Puzzle.of(
        played, [Seat("You"), Seat("Fox bot", "club")], Coach().review(played, 0)[0]
    )


def test_a_puzzle_is_stored_with_its_position_and_retires_after_two_right_answers():
    (kept,) = listed = puzzles.parse(puzzles.to_json([puzzle()]))
    assert (kept.view, kept.view.target, kept.played) == (TRAP.view(0), 20, "2r = set:1:2")
    for right, due in [(True, True), (False, True), (True, True), (True, False)]:
        listed = puzzles.answered(listed, listed[0], right)
        assert listed[0].is_due == due
    assert puzzles.adding(listed, [puzzle()]) == listed


def test_a_full_list_of_puzzles_drops_the_learned_first():
    old = [puzzles.Puzzle(str(n), (0, 0), "pass", "mistake", 2 * (n == 7)) for n in range(60)]
    assert puzzles.adding(old, [puzzle()]) == [puzzle(), *old[:7], *old[8:]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer release"),
        ('"puzzles"', '"riddles"', "has no puzzles"),
        ('"streak": 0', '"streak": "x"', "damaged at puzzle 1"),
        ("[0, 0]", "[0, null]", "damaged at puzzle 1"),
    ],
)
def test_damaged_puzzles_are_refused_with_the_cause(old, new, cause):
    with pytest.raises(NotationError, match=cause):
        puzzles.parse(puzzles.to_json([puzzle()]).replace(old, new))


@pytest.mark.parametrize(("error", "batches"), [(0.5, 1), (2, 3), (4, 1)])
def test_only_a_sure_loss_of_rough_size_gets_further_deals(monkeypatch, error, batches):
    """The loss is 10 points: 20, 5 or 2.5 standard errors."""
    view = Round.deal(2, 1).view(0)
    search, played = Search(view, random.Random(1)), set()

    def worth(_deal, play, number):
        played.add(number)
        return Worth(play, play, 0, 0)

    monkeypatch.setattr(search, "worth", worth)
    monkeypatch.setattr(comparing, "_error", lambda *_: error)
    found = comparing.compare(search, made=0, best=10)
    assert (found.gap, len(played)) == (10, batches * comparing.DEALS)


def test_a_hint_and_a_verdict_make_the_same_case_for_a_move():
    reviewed = Coach().review(end := random_round(3, seed=6)[-1], 0)[:6]
    graded = [it for it in reviewed if it.grade and not it.move.is_pass]
    cases = [(it.reason, Coach().hint(end.at(it.step).view(0)).reason) for it in graded]
    assert any("%" in hint for _, hint in cases)
    for verdict, hint in cases:
        assert hint.partition(". ")[2].partition(" Your plan then")[0] in verdict
