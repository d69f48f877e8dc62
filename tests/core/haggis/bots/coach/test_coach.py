import pytest

from haggis_core import IllegalMove
from haggis_core.haggis import Coach, Hand, Round, play_out
from haggis_core.haggis.bots import advice, coach, expert, search
from tests.core.haggis.positions import after, random_round, with_hidden_cards_shuffled


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 600)
    monkeypatch.setattr(coach, "DEALS", 24)
    monkeypatch.setattr(expert, "BET_DEALS", 16)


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


@pytest.mark.parametrize(
    ("theirs", "move", "sentence"),
    [
        ("2b Q K", "K", "Only a bomb can beat it, though your opponent has one on show."),
        ("2b 3b 4b 6b K", "K", "Only a bomb can beat it, and none is on show, so you should lead"),
        ("2b 3b 4b K", "K", "Nothing can beat it, so you lead next."),
        ("2b Q K", "J Q", "Your opponent has a higher bomb on show. If your bomb holds"),
        ("2b K", "10r", "To beat it, your opponent must spend a wild or a bomb."),
    ],
)
def test_the_coach_looks_at_the_wilds_on_show(theirs, move, sentence):
    view = Round.from_hands(["4r 10r J Q K", theirs]).view(0)
    assert sentence in advice.why(view, view.move(move))


@pytest.mark.parametrize("players", [2, 3])
def test_what_the_coach_says_of_a_play_is_true_of_the_real_hands(players):
    said = set()
    for now in (now for seed in range(12) for now in random_round(players, seed)[:-1]):
        view = now.view(now.to_act)
        rivals = [hand for seat, hand in enumerate(now.hands) if seat != view.seat]
        plays = () if now.must_give else view.hand.plays(view.table)
        for play in plays[:: len(plays) // 5 + 1]:
            replies = [reply for hand in rivals for reply in hand.plays(play)]
            bomb_on_show = any(it.is_bomb and it.cards.wilds for it in replies)
            facts = {
                "Only a bomb": all(it.is_bomb for it in replies),
                "Nothing can beat it": not replies,
                "none is on show": not bomb_on_show,
                "has one on show": bomb_on_show,
                "higher bomb on show": bomb_on_show,
                "a wild or a bomb": all(it.is_bomb or it.cards.wilds for it in replies),
                "Low cards": play.rank <= 5,
                "Middling cards": 6 <= play.rank <= 8,
                "spends your": bool(play.cards.wilds),
                "you go out": play.cards == view.hand,
            }
            reason = advice.why(view, view.move(play))
            claims = {claim for claim in facts if claim in reason}
            assert all(facts[claim] for claim in claims), reason
            assert ("an opponent" if players == 2 else "your opponent") not in reason.lower()
            said |= claims
    assert said == set(facts)


def test_a_blunder_is_caught_with_its_cost_and_the_better_line():
    warning = Coach().warning(TRAP.view(0), "2r")
    assert warning.grade == "blunder" and warning.loss == pytest.approx(
        warning.best_value - warning.value
    )
    assert warning.line[0].move == warning.best and "10" in warning.best.name
    assert f"loses about {round(warning.loss)} points" in warning.reason
    assert Coach().warning(TRAP.view(0), "10r 10g 10b 10o") is None
    with pytest.raises(IllegalMove):
        Coach().warning(TRAP.view(0), "pass")


@pytest.mark.parametrize(
    ("hand", "last"), [("8r", "This is your last card,"), ("8r 8g", "These are your last cards,")]
)
def test_the_last_cards_are_counted(hand, last):
    view = Round.from_hands([hand, "2b 3g"]).view(0)
    assert advice.why(view, view.move(hand)) == f"{last} so you go out."


def test_a_wasted_wild_is_named_once():
    view = Round.from_hands(["4r J K", "2b 3g"]).view(0)
    reason = advice.criticism(view, view.move("K"), view.move("4r"), 9)
    assert reason.startswith("Spending the K as a single loses about 9 points.")


def test_a_wasted_bomb_is_named_once():
    view = Round.from_hands(["4r J Q", "2b 3g"]).view(0)
    reason = advice.criticism(view, view.move("J Q"), view.move("4r"), 9)
    assert reason.startswith("Spending the J-Q bomb now loses about 9 points.")


@pytest.mark.parametrize(
    ("hand", "rest"),
    [("2r 9g", "One more play"), ("2r 5b 9g 9o", "Two more plays")],
)
def test_a_reason_ends_with_what_is_left(hand, rest):
    view = Round.from_hands([hand, "3b 4g 6o 8o"]).view(0)
    assert advice.why(view, view.move("2r")).endswith(f"{rest} would empty your hand.")


def test_the_coach_is_silent_within_noise(monkeypatch):
    monkeypatch.setattr(coach, "difference", lambda *_: (20.0, 10.0))
    judgement = Coach().judge(TRAP.view(0), "2r")
    assert (judgement.loss, judgement.grade, judgement.reason, judgement.line) == (0, "", "", ())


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
