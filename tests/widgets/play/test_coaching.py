"""After a round: the better line, a second try, the debrief, and mistakes as puzzles."""

import pytest

from haggis_core import haggis
from haggis_core.haggis.bots.coach.betting import for_the_game
from haggis_core.haggis.bots.master.stakes import Worth
from tests.pages import act, address, find, notice, outbox, press, text, use, visit, wait, words
from tests.widgets.play.driving import kept, opened
from widgets import PlayTable

# Leading the 2 lets the last card go out; the 10s first make sure of the round.
TRAP = haggis.Round.from_hands(["2r 10r 10g 10b 10o", "9b"])
KEY = "haggis.mistakes.test"


def settled(table):
    while wait(table):
        pass
    return text(table)


def after_a_blunder(target=250, **stored):
    table = PlayTable(["person", "club"], remember="test")
    visit(table, stored=stored)
    table.game = haggis.Game(2, target).with_round(TRAP.play("2r").play("9b"))
    return table


def status(table):
    return words(find(table, '[role="status"]')[0])


def pick(table, *cards):
    for card in cards:
        use(table, find(table, f'[data-card="{card}"]')[0])


def last_stored(sent):
    return [message["value"] for message, _ in sent if message.get("key") == KEY][-1]


def test_the_better_line_is_played_out_on_the_table():
    table = after_a_blunder()
    press(table, "Review")
    assert "Fox bot has 1 card left, and can go out on this" in settled(table)
    press(table, "Play it out")
    assert status(table).startswith("The better line, 1 of") and "Suppose you played a" in status(
        table
    )
    while find(table, '[aria-keyshortcuts="ArrowRight"]:not([disabled])'):
        press(table, "Next ›")
    assert "You played a single 2 and went out" in status(table)
    press(table, "Back to my move")
    assert status(table).startswith("Blunder.") and table.game.round.log[0].move.cards[0] == "2r"


@pytest.mark.parametrize("keep", [False, True])
def test_an_earlier_round_can_be_tried_again_without_losing_the_later_ones(keep):
    table = after_a_blunder()
    table.next_round()
    table.play(table.view.legal_moves()[0])
    first = table.game
    table.review(1)
    settled(table)
    press(table, "Try again from here")
    assert "Second try Round 1" in text(table) and table.game.round == TRAP
    table.play("10r 10g 10b 10o")
    table.step()
    table.play("2r")
    assert "This try scored 6 for you, 0 for Fox bot. The first scored 0 for you, 21" in settled(
        table
    )
    press(table, "Go on from here, and drop the later rounds" if keep else "Back to the first try")
    assert (
        (table.game.totals, len(table.game.rounds)) == ((6, 0), 1) if keep else table.game == first
    )


def test_a_finished_game_ends_with_its_turning_points_and_a_habit():
    table = after_a_blunder(target=20)
    assert "The coach has looked at 0 of 1 decision" in text(table)
    assert "In this game you let an opponent out once." in settled(table)
    assert "Your single 2" in words(find(table, ".play-debrief li")[0])
    press(table, "See turning point 1")
    assert status(table).startswith("Blunder.")


def test_kept_mistakes_can_be_practised_while_the_game_is_looked_through_again():
    table = after_a_blunder(target=20)
    sent = outbox(table)
    settled(table)
    reloaded = after_a_blunder(target=20, **{KEY: last_stored(sent)})
    assert "0 of 1 decision… Practise my mistakes" in text(reloaded)


def test_a_blunder_comes_back_as_a_puzzle_in_another_visit():
    table = after_a_blunder()
    sent = outbox(table)
    press(table, "Menu")
    press(table, "Practise my mistakes")
    assert "You made a blunder here. What should you lead?" in settled(table)

    later = PlayTable(remember="test")
    visit(later, stored={KEY: last_stored(sent)})
    press(later, "Practise my mistakes")
    pick(later, "2r")
    press(later, "Play")
    assert status(later).startswith("That is what you did in the game. Fox bot has 1 card left")
    assert "better" not in status(later) and "10s" not in status(later)
    pick(later, "10r", "10g", "10b", "10o")
    press(later, "Play")
    assert status(later).startswith(("Right.", "Good."))
    press(later, "Finish")
    assert "0 of 1 right at the first try" in text(later)
    for _ in range(2):
        press(later, "Go round again")
        pick(later, "10r", "10g", "10b", "10o")
        press(later, "Play")
        press(later, "Finish")
    assert "You have learned them all." in text(later)
    press(later, "Done")
    assert "Play Haggis" in text(later) and "Practise" not in text(later)


def test_giving_up_shows_the_move_and_a_bots_mistakes_are_not_kept():
    table = after_a_blunder()
    table.practise()
    settled(table)
    press(table, "Show me")
    assert status(table).startswith("Coach: Play the") and "In your game" in text(table)

    bots = PlayTable(["club", "club"])
    bots.game = table.game
    bots.review(1, seat=0)
    assert "Blunder." in settled(bots)
    bots.practise()
    assert "Nothing to practise" in settled(bots)


def test_mistakes_from_a_newer_release_are_left_as_they_are():
    table = after_a_blunder(**{KEY: '{"format": "haggis-mistakes", "version": 2}'})
    sent = outbox(table)
    table.practise()
    assert "from a newer release" in settled(table) and "You made a blunder" in text(table)
    assert not [message for message, _ in sent if message.get("key") == KEY]
    press(table, "Discard them")
    assert "2r" in last_stored(sent)


def test_a_damaged_puzzle_is_left_out_with_the_cause():
    table = after_a_blunder()
    sent = outbox(table)
    table.practise()
    settled(table)
    later = PlayTable(remember="test")
    visit(later, stored={KEY: last_stored(sent).replace("9b", "9x")})
    act(later, "practice.open")
    assert notice(later).startswith("A stored puzzle is damaged, and was left out. Line")


def test_a_reload_stays_in_the_puzzles_and_a_link_to_a_game_leaves_them():
    table = PlayTable(routed=True)
    visit(table, "#play?practise=1")
    assert "Nothing to practise" in text(table) and address(table) == "#play?practise=1"
    visit(table, "#play")
    assert "Play Haggis" in text(table) and address(table) == "#play"


def test_the_review_points_out_a_good_bet_that_was_not_made():
    table = PlayTable(["person", "club"])
    table.game = haggis.Game().with_round(haggis.Round.from_hands(["9r 9g", "2b"]).play("9r 9g"))
    table.review()
    assert "You did not bet. The coach would have bet 30" in settled(table)
    assert "Well played" not in text(table)


def test_a_reload_keeps_the_answers_of_a_sitting():
    table = after_a_blunder()
    sent = outbox(table)
    table.practise()
    settled(table)
    stored = {"haggis.mistakes": last_stored(sent)}
    first, reloaded = PlayTable(routed=True), PlayTable(routed=True)
    visit(first, "#play?practise=1", stored)
    press(first, "Show me")
    visit(reloaded, address(first), stored)
    assert "0 of 1 right at the first try" in text(reloaded)


def reloaded(table, sent):
    return opened(address(table), kept(sent))[0]


def test_a_reload_stays_at_an_unsolved_puzzle_and_does_not_search_the_game_again():
    table, sent = opened()
    table.record = after_a_blunder().record
    table.practise()
    settled(table)
    pick(table, "2r")
    press(table, "Play")
    again = reloaded(table, sent)
    assert "Puzzle 1 of 1" in text(again)
    pick(again, "10r", "10g", "10b", "10o")
    press(again, "Play")
    press(again, "Finish")
    assert "0 of 1 right at the first try" in text(again)


def test_a_reload_returns_to_the_decision_under_review():
    table, sent = opened()
    played = haggis.Round.from_hands(["2r 9g 10b", "3b"], leader=0)
    for move in ("10b", "pass", "9g", "pass", "2r"):
        played = played.play(move)
    table.record = haggis.Record(haggis.Game(2, dealer=1).with_round(played))
    table.review()
    settled(table)
    press(table, "Next ›")
    again = reloaded(table, sent)
    assert "Round 1 · 2 of 2" in text(again) and status(again) == status(table)
    assert settled(again) == text(table)


@pytest.mark.parametrize("place", ["9-0-1", "1-7-1", "x", "0-0-0"])
def test_a_link_to_a_review_that_this_browser_lacks_is_passed_over(place):
    table, sent = opened()
    table.record = after_a_blunder().record
    for stored in (kept(sent), {}):
        later = opened(f"#play?review={place}", stored)[0]
        assert not notice(later) and address(later) == "#play"


def test_the_coach_helps_to_give_a_bombed_trick_away():
    table = PlayTable(["person", "club", "club"])
    now = (
        haggis.Round.from_hands(["2r J Q", "4b 5g", "6o 8y"]).play("J Q").play("pass").play("pass")
    )
    table.game = haggis.Game(3, 250).with_round(now)
    press(table, "Hint")
    assert status(table).startswith("Coach: Give the trick to") and "plan" not in status(table)


def test_a_bet_against_the_odds_is_explained_by_the_score():
    worths = {0: Worth(0, 0, 0.3, 0.4), 15: Worth(3, -1, 0.31, 0.4), 30: Worth(9, -2, 0.33, 0.4)}
    assert for_the_game(worths).startswith("For points alone the coach would not bet. But with")
    assert not for_the_game({bet: it._replace(score=it.margin) for bet, it in worths.items()})


def test_a_bad_bet_is_shown_as_a_bet_and_can_be_taken_back():
    weak = haggis.Round.from_hands(["2r 4g 6b", "J"])
    table = PlayTable(["person", "club"], routed=True)
    visit(table, "#play")
    table.game = haggis.Game(2, 20).with_round(weak.bet(0, 30).play("2r").play("J"))
    assert "You bet 30 when" in settled(table)
    press(table, "See turning point 1")
    assert status(table).startswith("You bet 30. The coach would not have bet")
    assert address(table) == "#play?review=1-0-0"
    press(table, "Next ›")
    assert "Round 1 · 1 of 1" in text(table)
    press(table, "Back to the score")
    visit(table, "#play?review=1-0-0")
    press(table, "Try again from here")
    assert table.game.round.bets == (0, 0) and "Second try" in text(table)
