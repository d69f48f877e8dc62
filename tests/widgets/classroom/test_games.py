"""Haggis across devices, and Haggle from the same room."""

import re
import time

import pytest

from haggis_core import haggis
from haggis_host.classes.live_table import LiveTable
from haggis_host.classes.tables import Tables
from tests.pages import act, drawn, find, inner, notice, press, text, use, wait, words
from tests.widgets.classroom.people import submit


def open_table(student, size="two"):
    press(student.go("#table"), f"Open a table for {size}")
    return find(student.look(), "[data-table]")[0]["data-table"]


def live_table(store, code):
    return LiveTable(store, Tables(store, 1).with_code(code))


def hidden_cards_on(student, played, seat):
    hidden = [it for n, hand in enumerate(played.hands) if n != seat for it in hand - hand.wilds]
    page = re.sub(r'aria-label="wild [^"]*"', "", drawn(student.look()))  # what wilds stand for
    return [it for it in (*hidden, *played.haggis) if re.search(rf'"{it}"|\b{it.name}\b', page)]


def play_out(live, students, rounds=99):
    """Everybody plays as the greedy bot would, through their own page."""
    by_name = {it.name: it for it in students}
    seated = [by_name.get(it.name) for it in live.sitters()]
    while not (match := live.match()).is_over and len(match.rounds) <= rounds:
        played = match.game.round
        if match.bot_is_due:
            assert wait(next(filter(None, seated)).look())
        elif played.is_over:
            label = "Next deal" if match.terms.deals else "Next round"
            press(seated[match.awaited[0]].look(), label)
        else:
            student = seated[played.to_act]
            assert student.hand() == played.hands[played.to_act]
            assert not hidden_cards_on(student, played, played.to_act)
            assert str(match.terms.seed) not in drawn(student.look())
            student.play(haggis.bot("greedy").choose(played.view(played.to_act)))
            assert live.match().turn > match.turn, notice(student.look())


def test_two_people_and_a_bot_play_a_whole_game(phone, store):
    ann, bo = phone("Ann"), phone("Bo")
    code = open_table(ann, "three")
    submit(bo.go("#table"), "join", code=f" {code.lower()}")
    press(ann.look(), "Start with 1 bot")
    live = live_table(store, code)
    assert [it.name for it in live.sitters()] == ["Ann", "Bo", "Hare bot"]
    play_out(live, [ann, bo])
    assert max(live.match().totals) >= 250 and "won the game" in text(bo.look())


def test_a_link_takes_a_newcomer_to_the_table_and_a_full_one_says_so(phone):
    ann = phone("Ann")
    open_table(ann)
    link = find(ann.look(), "[data-link]")[0]["data-link"]
    bo, cy = phone("Bo", address=link), phone("Cy", address=link)
    assert (
        len(bo.hand()) == 17 and bo.reloaded().hand() == phone(token=bo.token, address=link).hand()
    )
    assert "no free seat" in notice(cy.look())
    submit(cy.look(), "join", code="NOPE")
    assert "no table with the code" in notice(cy.look())


def test_a_move_that_arrives_twice_or_out_of_turn_changes_nothing(phone, store):
    ann, bo = phone("Ann"), phone("Bo")
    live = live_table(store, code := open_table(ann))
    bo.go(f"#table?code={code}")
    turn, first = live.match().turn, live.match().game.round.to_act
    leader, other = (ann, bo)[first], (bo, ann)[first]
    act(other.look(), "play", move=str(next(iter(other.hand()))), turn=turn)
    assert "another player's turn" in notice(other.look())
    for card in list(leader.hand())[:2]:
        act(leader.look(), "play", move=str(card), turn=turn)
    assert len(leader.hand()) == 16


def test_a_bot_is_offered_only_for_someone_who_has_left(phone, store, monkeypatch):
    ann, bo = phone("Ann"), phone("Bo")
    live = live_table(store, code := open_table(ann))
    bo.go(f"#table?code={code}")
    ann.play(next(iter(ann.hand())))
    act(ann.look(), "stand_in", seat=1)
    assert live.match().sitters == ("person", "person")
    moment = time.time() + 20
    monkeypatch.setattr(time, "time", lambda: moment)
    press(ann.look(), "Let a bot stand in")
    assert wait(ann.look()) and live.match().game.round.log[-1].seat == 1
    press(bo.look(), "Take my seat back")
    assert live.match().sitters == ("person", "person") and live.match().helped == {(0, 1)}


def test_a_table_closes_when_its_last_person_leaves(phone, store):
    ann = phone("Ann")
    live = live_table(store, open_table(ann))
    press(ann.look(), "Leave")
    assert live.is_closed() and "Your tables" not in text(ann.look())


@pytest.mark.parametrize(("players", "size"), [(2, 5), (3, 4)])
def test_the_class_plays_the_same_deals_and_is_ranked(teacher, phone, store, players, size):
    students = [phone(f"S{number}") for number in range(size)]
    submit(teacher.tab("tables"), "seating.seat_all", players=str(players), deals="2")
    students.append(phone("Late"))
    press(students[-1].look(), "Play the same deals")
    tables = [LiveTable(store, it) for it in Tables(store, 1).in_seating(1)]
    use(teacher.look(), find(teacher.page, "[data-table]")[0])
    first = tables[0].match().game.round
    assert not any(f'"{it.name}' in drawn(teacher.page) for it in first.hands[0] - "J Q K")
    act(teacher.page, "seating.show_hands", value=True)
    assert all(f'"{it.name}' in drawn(teacher.page) for it in first.hands[0])
    press(teacher.page, "‹ All tables")
    for live in tables:
        play_out(live, students)
    deals = {tuple((it.dealt, it.leader) for it in live.match().rounds) for live in tables}
    assert len(deals) == 1 and len(set(*deals)) == 2
    assert len(find(teacher.look(), "[data-standing]")) == size + 1
    submit(teacher.page, "replay.open", second="1")
    assert "two different tables" in notice(teacher.page)
    submit(teacher.page, "replay.open", deal="1")
    press(teacher.page, "Project")
    press(teacher.page, "To the end")
    assert find(teacher.page, "[data-showing=replay] .tc-table")
    for side, live in zip(find(teacher.page, ".tc-table"), tables, strict=False):
        assert f"{live.match().rounds[1].scores()[0].total} for" in words(side)


def test_seating_the_class_clears_the_board_and_the_projector(teacher, phone, monkeypatch):
    ann = phone("Ann", address="#learn?level=singles.beat")
    ann.play("3r"), ann.play("3r"), ann.look()
    assert find(teacher.tab("board"), "[data-stuck], .tc-now")
    press(teacher.page, "Project: Single 3")
    submit(teacher.tab("tables"), "seating.seat_all")
    ann.look()
    moment = time.time() + 20
    monkeypatch.setattr(time, "time", lambda: moment)
    assert not find(teacher.tab("board"), "[data-stuck], .tc-now")
    assert find(teacher.tab("projector"), "[data-showing=join]")


def test_ending_the_tables_stops_play(teacher, phone):
    ann = phone("Ann")
    submit(teacher.tab("tables"), "seating.seat_all")
    behind = ann.look()
    press(teacher.page, "End these tables")
    press(teacher.page, "End the tables")
    act(behind, "bet", amount=15)
    assert notice(behind) == "This table has closed." and "Back to the class" in text(ann.look())


def start_haggle(teacher):
    desk = inner(teacher.tab("haggle"))
    submit(desk, "new.create", where="phones")
    return desk


def test_haggle_needs_no_second_joining(teacher, phone, games):
    ann, bo = phone("Ann"), phone("Bo")
    desk = start_haggle(teacher)
    assert "You're in, Ann" in text(ann.look()) and "You're in, Bo" in text(bo.look())
    desk.refresh()
    press(desk, "Deal")
    held = [it["data-count"] for it in find(ann.look(), "[data-color][data-count]")]
    again = find(ann.reloaded().look(), "[data-color][data-count]")
    assert sum(map(int, held)) == 10 and [it["data-count"] for it in again] == held
    assert "Ask the host to let you in" in text(phone("Cy").look())
    assert not games.past()  # those of "haggle host" are kept apart


def test_the_rule_cards_cannot_be_looked_up_while_the_class_trades(teacher, phone):
    ann, bo = phone("Ann"), phone("Bo")
    desk = start_haggle(teacher)
    ann.look(), bo.look(), desk.refresh()
    press(desk, "Deal")
    for address in ("#rules", "#haggle", "#learn?stage=values", "#trade"):
        assert "No peeking" in text(ann.go(address))
    press(desk, "End now")
    assert "No peeking" in text(ann.look())  # hands can still be changed
    press(desk, "Collect the envelopes")
    assert "The envelopes are in" in text(inner(teacher.tab("projector")))
    assert "No peeking" not in text(ann.look())


def test_a_student_whom_the_host_removed_does_not_slip_back_in(teacher, phone):
    ann = phone("Ann")
    desk = start_haggle(teacher)
    ann.look(), desk.refresh()
    use(desk, find(desk, "[data-player]")[0])
    press(desk, "Remove")
    back = ann.reloaded().look()
    assert "You have no seat" in text(back)
    act(back, "join", name="Somebody else")
    assert "does not understand" in notice(back)
