"""What the table says has happened."""

import pytest

from haggis_core import haggis
from tests.pages import find, press, text, wait, words
from tests.widgets.play.driving import opened, seated, upload

THREE = ("person", "beginner", "club")


def after(table, *moves):
    for move in moves:
        table.game = table.game.play(move)
    return table


@pytest.mark.parametrize(
    ("moves", "news"),
    [
        (["9r", "pass"], "You played a single 9, and Lamb bot passed. Fox bot is next."),
        (["2r", "4g", "pass"], "Lamb bot played a single 4, and Fox bot passed. Your turn"),
        (["9r", "pass", "pass"], "Lamb bot and Fox bot passed, so you took the trick (1 point)."),
        (["2r", "pass", "8b", "pass", "pass"], "You and Lamb bot passed, so Fox bot took"),
        (["2r", "4g", "pass", "pass"], "Fox bot and you passed, so Lamb bot took"),
        (["J Q", "pass", "pass"], "Nobody beat the bomb. You must give the trick (5 points)"),
    ],
)
def test_every_pass_is_told(moves, news):
    assert news in text(after(seated(["2r 9r J Q", "4g 6g", "8b 10b"], THREE), *moves))


def test_a_bombed_trick_names_the_bomber_and_the_taker():
    table = after(seated(["2r J Q", "4g 6g"]), "J Q", "pass")
    assert "You won with a bomb, which gives the trick (5 points) to Fox bot." in text(table)


def test_the_score_opens_with_everybodys_points():
    table = after(seated(["9r 9g", "5r"], leader=1), "5r")
    (headline,) = find(table, ".play-headline")
    assert "This round scored 0 for you, 13 for Fox bot." in words(headline)


@pytest.mark.parametrize(
    ("theirs", "bet", "verdict", "praised"),
    [
        ("J Q K", 30, "would not have bet: the chance of going out first was less than 5%", False),
        ("3b 4g", 30, "agrees: the chance of going out first was more than 95%", True),
        ("3b 4g", 15, "would have bet 30: the chance of going out first was more than 95%", False),
    ],
)
def test_the_review_judges_the_bet(theirs, bet, verdict, praised):
    table = seated(["2r 4b" if "J" in theirs else "7r 8r 9r", theirs])
    table.bet(bet)
    after(table, *(["2r", "J Q K"] if "J" in theirs else ["7r 8r 9r"]))
    press(table, "Review")
    while not find(table, '[data-reviewed="true"]'):
        wait(table)
    assert f"You bet {bet}. The coach {verdict}" in text(table).replace(
        " against equal players,", ""
    )
    assert ("Well played" in text(table)) == praised
    assert "Round 1 · 1 of 1" in text(table)


@pytest.mark.parametrize(("bet", "is_mistake"), [(0, True), (15, False)])
def test_the_review_and_the_debrief_agree_on_whether_a_bet_was_a_mistake(bet, is_mistake):
    table = seated(["3r 8g", "3b 4g"])
    if bet:
        table.bet(bet)
    after(table, "3r", "4g", "8g")
    points = haggis.Coach().debrief(table.game, 0).turning_points
    table.review()
    assert any(point.is_bet for point in points) == is_mistake
    assert bool(find(table, '.play-slip[data-key="bet"]')) == is_mistake
    assert ("would have bet 30, but finds no clear mistake" in text(table)) != is_mistake


def test_a_saved_game_is_opened_and_not_started():
    table, _ = opened("#play?seed=1")
    other = haggis.Record(table.game.play("9r"))
    table.play("2r 2b")
    press(table, "Menu")
    upload(table, str(other).encode())
    press(table, "Open the other")
    assert table.game == other.game


def test_unnamed_people_have_different_badges():
    table, _ = opened("#play?seats=person,person,club")
    assert sorted(map(words, find(table, ".felt-avatar"))) == ["1", "2", "F"]


@pytest.mark.parametrize("other", ["person", "club"])
def test_the_menu_offers_a_pace_only_for_bots(other):
    table, _ = opened(f"#play?seats=person,{other}")
    press(table, "Menu")
    assert ("Bots' pace" in text(table)) == (other == "club")


def test_a_seat_says_passed_only_while_that_trick_lasts():
    table = after(seated(["2r 9r J Q", "4g 6g", "8b 10b"], THREE), "9r", "pass")
    assert "Passed" in text(table)
    assert "Passed" not in text(after(table, "pass"))
