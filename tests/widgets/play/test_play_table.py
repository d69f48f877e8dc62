import re

import pytest

from haggis_core import IllegalMove, haggis
from haggis_core.errors import Refusal
from tests.pages import act, address, drawn, find, notice, press, text, use, visit, wait
from tests.widgets.play.driving import GAME, faces, kept, make, opened, phase, seated, upload
from widgets import PlayTable
from widgets.play import charts


def test_one_tap_starts_a_game_against_the_beginner():
    table, _ = opened()
    assert phase(table) == "lobby"
    press(table, "Play now")
    assert [seat.player for seat in table.record.seats] == ["person", "beginner"]
    assert (phase(table), table.game.round.to_act) == ("playing", 0)


def test_the_form_sets_every_term_and_refuses_nonsense():
    table, _ = opened()
    form = {"length": "", "target": "77", "seed": "5", "bombs": "tournament"}
    form |= {"player0": "expert", "player1": "person", "name1": "<i>Zoë", "player2": "club"}
    use(table, find(table, "form")[0], **(form | {"target": "999999"}))
    assert "10,000" in notice(table)
    assert table.game is None
    use(table, find(table, "form")[0], **form)
    assert table.game == haggis.Game(3, 77, 5, tournament=True)
    assert "<i>Zoë" in text(table)
    assert "<i>Zoë" not in drawn(table)


@pytest.mark.parametrize("seats", ["person,beginner", "club,person,beginner", "person,person,club"])
def test_a_whole_game_never_sends_a_hidden_card(seats):
    table, sent = opened(f"#play?seed=3&target=100&seats={seats}")
    while not table.game.is_over:
        position = table.game.round
        if not position.is_over:
            public = {card for seat in range(position.players) for card in position.played(seat)}
            own = set() if phase(table) == "cover" else set(table.view.hand)
            assert table.record.seats[table.view.seat].player == "person"
            assert faces(table) <= public | own
            stored = kept(sent)[GAME].rpartition("round")[2]
            assert set(re.findall(r"\b\d+[roygb]\b", stored)) <= public
        if position.is_over:
            press(table, "See the score")
            assert f'data-points="{position.scores()[0].total}"' in drawn(table)
            press(table, "Next round")
        elif phase(table) == "betting":
            press(table, "No bet yet: start")
        elif table.record.seats[position.to_act].player != "person":
            assert wait(table)
        elif phase(table) == "cover":
            press(table, "Show my hand")
        else:
            make(table, haggis.bot("beginner").choose(table.view))
        assert not notice(table)
    wait(table)
    assert "won the game" in text(table)
    assert haggis.Record.parse(kept(sent)[GAME]) == table.record


def test_open_hands_shows_them_and_needs_no_cover():
    table = seated(["2r 3r", "9g 8b"], ("person", "person"))
    assert (phase(table), faces(table)) == ("cover", set())
    act(table, "coach.hint")
    assert notice(table) == "Nobody's hand is on show."
    assert not table.selected
    table.open_hands = True
    assert (phase(table), faces(table)) == ("playing", {"2r", "3r", "9g", "8b"})
    make(table, table.view.move("2r"))
    table.open_hands = False
    assert faces(table) == {"2r", "9g", "8b"}


def test_a_bot_that_leads_waits_for_the_bet():
    table = seated(["2r 3r", "9g 8b"], leader=1)
    assert phase(table) == "betting"
    assert "data-after" not in drawn(table)
    act(table, "table.bet", amount=30, seat=1)
    assert "Bots place their own" in notice(table)
    press(table, "Bet 30")
    assert table.game.round.bets[0] == 30
    assert "data-after" in drawn(table)


def test_a_double_click_acts_once():
    table = seated(["2r 3r 4g", "9g 8b"], ("person", "person"), open_hands=True)
    table.play("2r")
    (button,) = find(table, '[data-key="pass"]')
    use(table, button)
    use(table, button)
    assert len(table.game.round.log) == 2
    assert not notice(table)


def test_readings_are_offered_only_when_several_shapes_are_legal():
    table = seated(["7r J Q 2b", "5g 5b 5o 2r"])
    table.selected = "7r J Q"
    assert drawn(table).count("data-reading") == 2
    table = seated(["7r J Q 2b", "5g 5b 5o 2r"], leader=1)
    table.game = table.game.play("5g 5b 5o")
    table.selected = "7r J Q"
    assert "data-reading" not in drawn(table)
    press(table, "Play")
    assert table.game.round.table.code == "set:3:7"


def test_a_bombed_trick_is_given_by_name():
    table = seated(["J Q 2b", "3r", "4r"], ("person", "club", "club"))
    table.game = table.game.play("J Q").play("pass").play("pass")
    assert "Give to Otter bot" in text(table)
    press(table, "Give to Otter bot")
    assert "You gave the trick to Otter bot (5 points)." in text(table)


def test_undo_goes_back_to_the_persons_last_decision():
    table = PlayTable(["person", "club"], seed=1)
    start = table.game
    table.play("2r")
    while table.game.round.to_act:
        table.step()
    table.undo()
    assert table.game == start
    with pytest.raises(IllegalMove, match="leader may not pass"):
        table.play("pass")


def test_a_bot_of_your_own_takes_a_seat():
    table = PlayTable(["person", lambda view: "pass"], seed=1)
    table.play("2r")
    table.step()
    assert table.game.round.tricks[0].taker == 0
    assert table.record.seats[1].player == "custom"


def test_a_faulty_bot_of_your_own_is_named_and_nothing_is_lost():
    table = PlayTable(["person", lambda view: view.legal_moves()[999]], seed=1)
    table.play("2r")
    wait(table)
    assert "Home-made bot could not move. IndexError" in notice(table)
    assert len(table.game.round.log) == 1


def test_bots_alone_can_be_paused_and_stepped():
    table = PlayTable(["beginner", "club"], seed=1)
    assert len(faces(table)) == 28
    press(table, "Pause")
    assert "data-after" not in drawn(table)
    press(table, "Next move")
    assert len(table.game.round.log) == 1


def test_a_hint_selects_a_legal_move_and_gives_the_reason():
    table = seated(["3r 6g K", "5b 8o 8g 9b"])
    hint = haggis.Coach().hint(table.view)
    press(table, "Hint")
    assert table.selected == hint.move.cards
    assert hint.reason in text(table)
    press(table, "My odds")
    assert haggis.Coach().bet_advice(table.view).reason in text(table)


def test_a_warning_lets_you_think_again_or_play_anyway():
    table = seated(["9r 9g", "2b 3g 5r 5g 8o"], leader=1, warnings=True)
    table.game = before = table.game.play("5r 5g")
    press(table, "Pass")
    assert "Are you sure?" in text(table)
    press(table, "Think again")
    assert table.game == before
    press(table, "Pass")
    press(table, "Pass anyway")
    assert table.game == before.play("pass")


def test_a_hint_asked_for_before_a_warning_was_seen_leaves_it_up():
    table = seated(["9r 9g", "2b 3g 5r 5g 8o"], leader=1, warnings=True)
    table.game = table.game.play("5r 5g")
    press(table, "Pass")
    press(table, "Hint")
    assert "Are you sure?" in text(table)
    press(table, "Show me")
    assert "Are you sure?" not in text(table) and table.selected == haggis.Hand("9r 9g")


def test_a_menu_asked_for_before_a_warning_was_seen_waits_for_its_answer():
    table = seated(["9r 9g", "2b 3g 5r 5g 8o"], leader=1, warnings=True)
    table.game = table.game.play("5r 5g")
    press(table, "Pass")
    press(table, "Menu")
    assert "Are you sure?" in text(table) and "Save this game" not in text(table)
    press(table, "Think again")
    assert "Save this game" in text(table)


def test_the_review_grades_a_blunder_and_tries_again_from_it():
    table = seated(["9r 9g", "5r 5g 10o"], leader=1)
    decision = table.game.play("5r 5g")
    table.game = decision.play("pass").play("10o")
    press(table, "Review")
    wait(table)
    assert "Played Pass Better Blunder." in text(table)
    assert "The better line" in text(table)
    press(table, "Try again from here")
    assert (table.game, phase(table)) == (decision, "playing")
    assert "Second try" in text(table)


def test_python_bets_asks_for_a_hint_reviews_and_deals_again():
    table = seated(["9r", "5r 5g"])
    table.bet(15)
    table.hint()
    assert (table.game.round.bets, table.selected) == ((15, 0), haggis.Hand("9r"))
    assert "Coach:" in text(table)
    with pytest.raises(Refusal, match="finished round"):
        table.review()
    with pytest.raises(IllegalMove):
        table.next_round()
    table.play()
    table.review()
    assert phase(table) == "review"
    table.next_round()
    assert (len(table.game.rounds), phase(table)) == (2, "betting")


def test_the_counter_shows_exactly_the_unseen_cards():
    table = PlayTable(["person", "club"], seed=1, counter=True)
    assert drawn(table).count("play-unseen") == 22
    assert "14 in the other hand, and 8 out of play" in text(table)


def test_a_reload_resumes_the_game_and_the_options():
    table, sent = opened("#play?seed=1&seats=person,club&pace=fast")
    table.play("2r 2b")
    press(table, "Menu")
    use(table, find(table, '[data-on*="counter"]')[0], value=True)
    again, writes = opened(address(table), kept(sent))
    assert (again.record, again.pace, again.counter) == (table.record, "fast", True)
    assert not writes


def test_a_link_asks_before_replacing_a_game():
    table, sent = opened("#play?seed=1")
    table.play("2r 2b")
    mine = table.record
    for answer in ("Keep my game", "Start the new one"):
        visit(table, "#play?seed=9&players=3&bombs=tournament", kept(sent))
        assert "Leave the game in progress?" in text(table)
        assert haggis.Record.parse(kept(sent)[GAME]) == mine
        press(table, answer)
    assert table.game == haggis.Game(3, 250, 9, tournament=True)


def test_the_menus_link_deals_the_same_game():
    table, _ = opened("#play?seats=expert,person,club&target=99&bombs=tournament")
    press(table, "Menu")
    link = re.search(r'data-link="(.*?)"', drawn(table))[1].replace("&amp;", "&")
    assert opened(link)[0].record == table.record


@pytest.mark.parametrize(
    "query", ["seed=x", "players=9", "seats=person,wizard", "target=0", "pace=1"]
)
def test_a_bad_link_says_why(query):
    table, _ = opened(f"#play?{query}")
    assert query.split("=")[1].split(",")[-1] in notice(table)
    assert table.game is None


@pytest.mark.parametrize("stored", ["", "garbage", "Haggis record, version 2\nplayers: 4"])
def test_an_unreadable_stored_game_is_kept_until_discarded(stored):
    table, sent = opened("#play?seed=1", {GAME: stored})
    table.play("2r")
    assert "cannot be opened. Line 1" in text(table)
    assert GAME not in kept(sent)
    press(table, "Download it")
    assert sent[-1][1] == [stored.encode()]
    press(table, "Discard it")
    assert haggis.Record.parse(kept(sent)[GAME]) == table.record


def test_newer_options_are_left_alone():
    table, sent = opened(stored={"haggis.table": "version=2&pace=slow"})
    table.counter = True
    assert (table.pace, kept(sent)) == ("normal", {})


def test_blocked_storage_is_reported():
    table, _ = opened("#play?seed=1", blocked=True)
    assert "will not keep your game" in text(table)


def test_save_and_load_and_a_damaged_file():
    table, sent = opened("#play?seed=1")
    table.play("2r 2b")
    mine = table.record
    press(table, "Menu")
    press(table, "Save this game")
    (saved,) = sent[-1][1]
    upload(table, saved.replace(b"0: 2r 2b =", b"0: 2r 2g ="))
    assert "Line 14" in notice(table)
    assert table.record == mine
    other, _ = opened()
    upload(other, saved)
    assert other.record == mine


def test_a_name_in_the_chart_is_text_that_plotly_can_read():
    figure = charts.race([], 250, ['"A" <b>', "$1$"])
    assert [line["name"] for line in figure["data"]] == ['"A" &lt;b&gt;', "&#36;1&#36;"]


def test_a_record_that_has_lost_a_card_opens_with_a_note():
    table, _ = opened()
    saved = str(haggis.Record(haggis.Game(seed=1)))
    upload(table, saved.replace("hand 0: 2r ", "hand 0: ").encode())
    assert "hand 0 has 16 cards, not 17" in notice(table)
    assert table.game.round.counts == (16, 17)


@pytest.mark.parametrize("names", [["Ann", "ann\u202e"], ["Ann", "\u3164"]])
def test_names_that_look_alike_or_blank_are_refused(names):
    with pytest.raises(Refusal, match="name"):
        PlayTable(["person", "person"], names=names)
