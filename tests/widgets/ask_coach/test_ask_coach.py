import pytest

from haggis_core import haggis
from tests.pages import act, address, drawn, find, notice, press, text, use, visit, words
from widgets import AskCoach

FORM = {"players": "2", "leader": "0", "cards": "17", "tournament": False}


def status(ask):
    return words(find(ask, "[role=status]")[0])


def tell(ask, hand, plays, **more):
    use(ask, find(ask, "form")[0], **(FORM | more), hand=hand, plays=plays)


def test_the_example_is_a_position_with_a_move_due():
    ask = AskCoach()
    assert ask.view is None and not ask.problem
    press(ask, "Show an example")
    assert ask.view.check(ask.hint.move) and status(ask) == ask.hint.reason


def test_the_placeholders_are_a_position_that_can_happen():
    ask = AskCoach()
    tell(ask, *(field["placeholder"] for field in find(ask, "textarea")))
    assert ask.view and not ask.problem


def test_your_last_move_is_judged_on_what_you_knew():
    ask = AskCoach()
    tell(ask, "7r 8r 9r", "2b 3b 4b\r\npass\r\n2r", cards="7")
    assert ask.judgement.step == 2 and ask.view.hand == haggis.Hand("2r 7r 8r 9r")
    assert ask.judgement == haggis.Coach().judge(ask.view, "2r")
    assert "Before move 3" in text(ask)
    press(ask, "Review move 1")
    assert ask.judgement.move.name == "run of three, 2 to 4" and len(ask.view.hand) == 7


def test_a_blunder_is_named_beside_the_better_move():
    ask = AskCoach("7r 8r 9r", "3o 4o 5o; pass; 6g 6b; 10g 10b; pass; 2r", cards=6, leader=1)
    assert status(ask).startswith("Blunder.") and "You played" in text(ask)
    assert ask.hint.move.name == "run of three, 7 to 9"


def test_another_move_can_be_asked_about():
    ask = AskCoach("7r 8r 9r 2g J Q K", ["3b", "5g"], cards=8)
    act(ask, "_pick", card="2g")
    assert "lower" in status(ask)
    act(ask, "_pick", card="2g")
    press(ask, "What if I pass?")
    assert ask.judgement.move.is_pass and "You asked about" in text(ask)
    ask.plays = ["3b", "6g"]
    assert ask.judgement is None


def test_an_impossible_history_names_the_move_and_keeps_the_typing():
    ask = AskCoach()
    tell(ask, "7r 8r 9r 2g J Q K", "3b\n<b>", cards="8")
    assert status(ask).startswith("Move 2, “<b>”") and "<b>”" not in drawn(ask)
    assert find(ask, "[name=plays]")[0].text == "3b\n<b>"
    tell(ask, "7r 8", "")
    assert "8" in notice(ask) and ask.plays == "3b\n<b>"


@pytest.mark.parametrize(("players", "leader", "first"), [(2, 2, 1), (3, 2, 2), (3, 1, 1)])
def test_the_leader_is_counted_from_you(players, leader, first):
    ask = AskCoach()
    tell(ask, "7r 8r", "3b", cards="2", players=str(players), leader=str(leader))
    assert ask.view.log[0].seat == first


def test_a_whole_round_can_be_gone_through():
    played = haggis.play_out(haggis.Round.deal(3, seed=4), ["club"] * 3)
    ask = AskCoach(played.hands[1], [f"{e.seat}: {e}" for e in played.log], players=3, seat=1)
    for button in find(ask, '[aria-label^="Review move"]')[::4]:
        use(ask, button)
        assert ask.view == played.at(ask.judgement.step).view(1)


def test_the_address_brings_the_position_back():
    ask, again = AskCoach(routed=True), AskCoach(routed=True)
    tell(ask, "7r 8r", "3b\n4b", cards="2", players="3", leader="1", tournament=True)
    visit(again, address(ask))
    assert again.view == ask.view and again.view.tournament
    visit(again, "#coach?players=9")
    assert "2 or 3 players" in notice(again)


def test_the_address_holds_the_decision_that_was_gone_back_to():
    ask, again = AskCoach(routed=True), AskCoach(routed=True)
    tell(ask, "2g 7r 8r 9r J Q K", "3b\n5g", cards="8")
    now = address(ask)
    use(ask, find(ask, '[aria-label="Review move 1"]')[0])
    visit(again, address(ask))
    assert again.view == ask.view and not again.view.log
    visit(again, now)
    assert len(again.view.log) == 2


def test_an_empty_form_asks_for_a_hand():
    ask = AskCoach()
    tell(ask, " ", "")
    assert notice(ask).startswith("Type your hand")


def test_a_refused_form_takes_down_the_problem_of_the_one_before():
    ask = AskCoach()
    hand = find(ask, "textarea")[0]["placeholder"]
    tell(ask, hand, "2r 2o, 8r 8g")
    assert "give each a line of its own" in status(ask)
    tell(ask, f"3x {hand}", "2r 2o\n8r 8g")
    assert "3x" in notice(ask) and "Move 1" not in text(ask)


def test_three_players_are_named_as_in_the_form():
    ask = AskCoach("7r 8r J", ["3b", "5g"], players=3, leader=1, cards=3)
    assert [words(it) for it in find(ask, ".ask-moves li > b")] == ["Left player", "Right player"]
