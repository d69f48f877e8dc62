"""No game is dropped, and no hand shown, unasked."""

import pytest

from haggis_core import haggis
from tests.pages import act, find, notice, press, text, use, visit, wait
from tests.widgets.play.driving import GAME, faces, kept, opened, phase, upload

FORM = {"length": "250", "target": "", "seed": "", "bombs": "casual"}
FORM |= {"player0": "person", "player1": "person", "name0": "Yousef", "name1": "Young You"}
WAYS_IN = {
    "button": lambda table: press(table, "Pass and play Two on one device"),
    "form": lambda table: use(table, find(table, "form")[0], **FORM),
    "link": lambda table: visit(table, "#play?seats=person,person", storage(table)),
    "file": lambda table: upload(table, str(haggis.Record(haggis.Game(seed=9))).encode()),
}


def storage(table):
    return {GAME: table.record.text(sealed=True), "haggis.table": "open_hands=1"}


def under_way(link="#play?seed=1"):
    table, sent = opened(link)
    table.play("2r 2b")
    return table, sent


def finished():
    """A game that was lost by passing, at its score."""
    table, sent = opened()
    game = haggis.Game(target=1, dealer=0)
    game = game.with_round(haggis.Round.from_hands(["9r 9g", "5r 5g 10o"], leader=1))
    game = game.play("5r 5g").play("pass").play("10o")
    table.record = haggis.Record(game, [("You", "person"), ("Fox bot", "club")])
    return table, sent


def try_again(table, button="Try again from here"):
    press(table, "Review")
    wait(table)
    press(table, button)


def to_the_lobby(table):
    press(table, "Menu")
    press(table, "New game")


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_in_asks_first_and_covers_the_hands_of_several_people(way):
    table, sent = under_way("#play?seed=1&open_hands=1")
    mine = table.record
    for answer in ("Keep my game", "Start the new one"):
        assert (table.record, table.open_hands, phase(table)) == (mine, True, "playing")
        to_the_lobby(table)
        WAYS_IN[way](table)
        assert "Leave the game in progress?" in text(table)
        assert haggis.Record.parse(kept(sent)[GAME]) == mine
        press(table, answer)
    assert (phase(table), faces(table)) == ("cover", set())


def test_a_late_play_again_asks_too():
    table, _ = under_way()
    mine = table.record
    act(table, "lobby.rematch")
    assert "Leave the game in progress?" in text(table)
    assert table.record == mine


def test_the_question_spells_names_as_they_were_typed():
    table, _ = under_way()
    to_the_lobby(table)
    WAYS_IN["form"](table)
    assert "for Yousef and Young You, would" in text(table)
    press(table, "Keep my game")
    act(table, "lobby.quick_start", players=["person", "club"])
    assert "for you and Fox bot, would" in text(table)


def test_a_links_options_come_only_with_its_game():
    table, sent = under_way()
    link = "#play?seats=person,person&open_hands=1&pace=slow"
    visit(table, link, kept(sent))
    press(table, "Keep my game")
    visit(table, "#play?seed=x&open_hands=1&pace=slow", kept(sent))
    assert "not a whole number" in notice(table)
    assert (table.open_hands, table.pace, len(faces(table))) == (False, "normal", 14)
    visit(table, link, kept(sent))
    press(table, "Start the new one")
    assert (table.open_hands, table.pace, len(faces(table))) == (True, "slow", 28)


def test_a_link_asks_before_it_opens_the_hands_of_a_game_in_progress():
    table, sent = under_way()
    mine = table.record
    for answer in ("Keep them hidden", "Open them"):
        visit(table, "#play?open_hands=1", kept(sent))
        assert len(faces(table)) == 14
        press(table, answer)
    assert (table.record, len(faces(table))) == (mine, 28)


def test_a_finished_game_makes_way_for_a_button_but_not_for_a_link():
    table, sent = finished()
    mine = table.record
    visit(table, "#play?seed=4", kept(sent))
    assert "Replace your finished game?" in text(table)
    press(table, "Keep my game")
    press(table, "New game")
    press(table, "Back to my game")
    assert (table.record, phase(table)) == (mine, "score")
    press(table, "Play again")
    assert not table.game.round.log


def test_a_second_try_leaves_the_first_even_over_a_reload():
    table, sent = finished()
    first = table.record
    try_again(table)
    table, later = opened(stored=kept(sent))
    assert len(table.game.round.log) == 1
    press(table, "End try")
    assert (table.record, phase(table)) == (first, "score")
    assert kept(later)["haggis.first-try"] is None
    press(table, "Review")
    wait(table)
    assert "Blunder." in text(table)


@pytest.mark.parametrize(
    ("answer", "winner"), [("Back to the first try", 1), ("Keep this try instead", 0)]
)
def test_the_person_chooses_which_try_counts(answer, winner):
    table, _ = finished()
    for button in ("Try again from here", "Replace this try from here"):
        try_again(table, button)
        table.play("9r 9g")
        press(table, "See the score")
    scores = "This try scored 9 for you, 0 for Fox bot. The first scored 0 for you, 14 for Fox bot."
    assert scores in text(table)
    press(table, answer)
    assert table.game.winner == winner
    assert "won the game" in text(table)


def test_a_new_game_asks_during_a_second_try_and_then_ends_it():
    table, sent = finished()
    try_again(table)
    table.play("9r 9g")
    to_the_lobby(table)
    press(table, "Club bot Plans its hand")
    press(table, "Start the new one")
    assert "Second try" not in text(table)
    assert kept(sent)["haggis.first-try"] is None
