import re
import time
from contextlib import closing

import pytest

from haggis_core import haggle
from haggis_core.haggle.sheets import Sheet
from tests.pages import (
    act,
    address,
    drawn,
    find,
    inner,
    live_widgets,
    notice,
    outbox,
    press,
    text,
    visit,
    words,
)
from widgets import HostDesk
from widgets.desk.gate import Gate
from widgets.desk.key import KEY
from widgets.desk.reveal import effect
from widgets.live.player import LivePlayer

FORM = {"title": "", "players": "4", "names": "", "minutes": "20", "spares": "0"}
FORM |= {"rule_cards": "", "fair": False, "seed": "987654"}


@pytest.fixture
def desk(tmp_path):
    with closing(HostDesk(tmp_path)) as desk:
        desk.new_game(["North", "South", "<b>East"], seed=987654, spares=1)
        yield desk


def hands(desk):
    return {name: str(score.hand) for name, score in desk.result.items()}


def warnings(desk):
    return tuple(map(words, find(desk, "[data-warning]")))


def type_lines(desk, *lines):
    act(desk, "go", tab="entry")
    for line in lines:
        act(desk, "entry.type_line", line=line)


def test_the_form_deals_what_the_core_deals(desk, games):
    act(desk, "go", tab="new")
    act(desk, "new.choose_rules", value="easy")
    act(desk, "new.create", **FORM | {"players": "3", "spares": "1", "fair": True})
    easy = haggle.rule_set("easy")
    assert games.current().deal == haggle.deal(3, 987654, easy, spares=1, fair=True)
    assert "reach nobody" in text(desk)
    cards = games.current().dealt
    act(desk, "kit.deal_every_rule")
    assert (games.current().deal.unseen, games.current().dealt) == ((), cards)


def test_own_rules_a_class_list_and_a_ruling(desk, games):
    own = haggle.ORIGINAL.without(8)
    act(desk, "new.upload_rules", name="x.toml", data=b"colours = 3")
    assert notice(desk)
    act(desk, "new.upload_rules", name="x.toml", data=own.to_toml().encode("utf-16"))
    act(desk, "new.create", **FORM | {"names": "A\nB", "players": ""}, pyramid_doubles_attacks=True)
    assert games.current().rules == own.with_rulings(pyramid_doubles_attacks=True)
    assert list(games.current().dealt) == ["A", "B"]
    press(desk, "New game")
    act(desk, "new.create", **FORM | {"names": "A\na"})
    assert "listed twice" in text(desk)
    assert len(games.past()) == 2


def test_typing_correcting_and_undoing(desk):
    type_lines(desk, "north: 4y", "2: 5b", "NORTH = 3r")
    assert "Changed North from 4 yellow to 3 red" in text(desk)
    press(desk, "Edit South")
    act(desk, "entry.save_edit", old="South", name="north", cards="5b")
    assert "already entered" in text(desk)
    act(desk, "entry.save_edit", old="South", name="3", cards="6b")
    act(desk, "entry.remove", name="North")
    assert hands(desk) == {"<b>East": "6b"}
    assert "<b>East" not in drawn(desk)
    for _ in range(3):
        act(desk, "entry.undo")
    assert hands(desk) == {"North": "4y", "South": "5b"}


def test_a_refused_line_stays_on_show_until_it_is_mended(desk):
    type_lines(desk, "North: 4g", "South 5q", "3: 1r")
    assert "“North: 4g”" in text(desk) and "“South 5q”" in text(desk)
    type_lines(desk, "1: 4y", "South: 5b")
    assert "Not saved" not in text(desk)


def test_a_sheet_mends_a_refused_line_too(desk):
    type_lines(desk, "1: 4g", "South: 5g")
    act(desk, "entry.paste", text="North: 4y")
    press(desk, "Save these")
    assert "“1: 4g”" not in text(desk) and "“South: 5g”" in text(desk)


def test_a_line_without_its_name_is_quoted_once_and_goes_when_mended(desk):
    type_lines(desk, "4r3y", "9: 2b")
    assert words(find(desk, ".desk-refused")[0]).count("4r3y") == 1
    type_lines(desk, "1: 4r3y", "2: 2b")
    assert "Not saved" not in text(desk)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sam: 1r", "“sam” could be Sam Lake (envelope 1) or Sam Hill (envelope 2)."),
        ("Hill: 1r", "“Hill” could be Sam Hill (envelope 2)."),
        ("99: 1r", "There is no envelope 99: they run from 1 to 3."),
    ],
)
def test_a_slip_in_a_name_adds_no_player(desk, line, reason):
    desk.new_game(["Sam Lake", "Sam Hill", "Zoë Park"])
    type_lines(desk, "2: 1y", "zoe: 1b", line)
    assert notice(desk).startswith(reason)
    assert hands(desk) == {"Sam Hill": "1y", "Zoë Park": "1b"}


def test_what_is_odd_about_a_hand_is_said_beside_the_field(desk):
    def status():
        return words(find(desk, ".desk-entry [role=status]")[0])

    type_lines(desk, "North: 40r")
    assert status() == "Saved North: 40 red. 40 red cards came in, but only 6 were dealt."
    type_lines(desk, "South: 1y")
    assert status() == "Saved South: 1 yellow."
    type_lines(desk, "West: 1y")
    assert (
        status()
        == "Saved West: 1 yellow. That name is not on the list, so it counts as a latecomer."
    )


def test_a_chosen_envelope_takes_the_next_cards_once(desk):
    type_lines(desk)
    press(desk, "2 South")
    type_lines(desk, "5g", "5b", "1r")
    press(desk, "1 North")
    type_lines(desk, "3: 2y")
    assert hands(desk) == {"South": "5b", "<b>East": "2y"}


def test_a_wrong_sheet_changes_nothing_and_a_right_one_is_one_step(desk):
    type_lines(desk, "North: 4y")
    act(desk, "entry.paste", text="name\tred\tblue\nSouth\t1\t2\nWest\t-1\t0")
    assert "Row 3, column B (red)" in text(desk)
    assert hands(desk) == {"North": "4y"}
    act(
        desk,
        "entry.upload",
        name="a.csv",
        data=b"name,r,y,b,o,w,mood\nnorth,1,,,,,ok\nSouth,2,,,,,ok",
    )
    press(desk, "Save these")
    assert hands(desk) == {"North": "1r", "South": "2r"}
    assert "“mood”) was ignored" in text(desk) and "replaced the hand of North" in text(desk)
    act(desk, "entry.undo")
    assert hands(desk) == {"North": "4y"}


def test_warnings(desk):
    type_lines(desk, "North: 6r", "South: 1r")
    assert warnings(desk) == (
        "7 red cards came in, but only 6 were dealt.",
        "1 envelope is missing: <b>East.",
    )
    type_lines(desk, "3: 0", "Spare 1: 0")
    assert warnings(desk) == ()
    type_lines(desk, "Nroth: 0", "Nroth: 0")
    assert warnings(desk) == (
        "5 envelopes came in, but only 4 were dealt.",
        "Not on the list of names: Nroth.",
    )


def test_after_a_deal_by_headcount_any_names_will_do(desk):
    desk.new_game(2)
    type_lines(desk, "Table 1: 1r")
    assert warnings(desk) == ("1 envelope is missing.",)
    type_lines(desk, "Table 2: 1r")
    assert warnings(desk) == ()


def test_too_many_partners_stay_in_the_warnings_until_they_are_mended(desk):
    desk.new_game(["North", "South", "East"], haggle.rule_set("bazaar"))
    letter = haggle.rule_set("bazaar").colours[0].letter
    lines = [f"{name}: 1{letter}, 4 trades, 2 partners" for name in ("North", "South", "East")]
    type_lines(desk, lines[0].replace("2 partners", "3 partners"), *lines[1:])
    assert warnings(desk) == ("There are only 3 players, too few for the partners of North.",)
    type_lines(desk, lines[0])
    assert warnings(desk) == ()


def test_the_projector_shows_no_secret_until_the_reveal(desk, games, tmp_path):
    type_lines(desk, "North: 7y")
    with closing(HostDesk(tmp_path)) as wall:
        wall.projector = True
        rules = games.current().rules.rules
        secrets = ["987654", games.store.secret, "7 yellow", *(r.title for r in rules)]
        for page in (drawn(wall), act(desk, "go", tab="projector")):
            assert 'data-countdown="1200.0"' in page
            assert not [secret for secret in secrets if secret in page]
        act(desk, "reveal.step", by=1)
        wall.catch_up()
        assert "North is out." in text(wall)


@pytest.mark.parametrize("name", haggle.SHIPPED)
def test_any_rule_set_runs_to_its_debrief_and_exports(desk, games, name):
    rules = haggle.rule_set(name)
    desk.new_game(5, rules)
    deal = haggle.deal(5, 8, rules)
    hands = {e.name: e.cards.stating(trades=4 * e.number, partners=e.number) for e in deal}
    type_lines(desk, *(f"{e.number}: {hands[e.name]}" for e in deal))
    expected = {s.name: s.total for s in haggle.score(hands, rules, games.current().seed).ranking}
    act(desk, "go", tab="reveal")
    shown = [
        re.search(r'data-rule="(\d+)"', act(desk, "reveal.step", by=1))[1] for _ in rules.order
    ]
    assert tuple(map(int, shown)) == rules.order
    final = re.findall(
        r'data-player="(.*?)".*?data-total="(.*?)"', act(desk, "reveal.step", by=9), re.S
    )
    assert {name: int(total) if total else None for name, total in final} == expected
    assert games.current().reveal_step == len(rules.order) + 1
    assert act(desk, "go", tab="debrief").count("data-chart") >= 2
    act(desk, "go", tab="ledgers")
    act(desk, "results.show_ledger", name="Player 3")
    assert all(line.text in text(desk) for line in desk.result["Player 3"].ledger)
    sent = outbox(desk)
    for kind in ("csv", "xlsx"):
        act(desk, "results.export", kind=kind)
        assert {n: s.total for n, s in Sheet.parse(sent[-1][1][0]).score().items()} == expected


def test_past_games_reopen_and_delete(desk, games):
    type_lines(desk, "North: 4y")
    first = games.current().id
    desk.new_game(2, title="Tuesday")
    assert not desk.result
    act(desk, "past.reopen", game_id=first)
    assert hands(desk) == {"North": "4y"} and "1 of 3 envelopes" in text(desk)
    act(desk, "go", tab="past")
    act(desk, "past.delete", game_id=first)
    assert [game.title for game in games.past()] == ["Tuesday"]
    assert games.current() is None


def test_what_was_said_about_one_game_does_not_follow_to_the_next(desk):
    type_lines(desk, "North: 4g")
    desk.new_game(2)
    press(desk, "Envelopes")
    assert "Not saved" not in text(desk)


def test_the_clock_runs_and_pauses(desk, games):
    for label in ("Projector", "+1 min", "Start the clock", "Pause"):
        press(desk, label)
    assert "Paused" in text(desk)
    assert games.current().timer.held == pytest.approx(21 * 60, abs=30)
    press(desk, "End now")
    assert "Time is up" in text(desk)


def test_a_slip_on_end_now_can_be_taken_back(desk, games):
    for label in ("Projector", "Start the clock", "End now"):
        press(desk, label)
    act(desk, "clock.end")
    assert re.search("Resume at (20:00|19:5)", text(desk))
    for _ in range(2):
        act(desk, "clock.undo_end")
    assert games.current().timer.left(time.time()) == pytest.approx(20 * 60, abs=30)
    press(desk, "End now")
    press(desk, "+1 min")
    act(desk, "clock.undo_end")
    assert games.current().timer.left(time.time()) <= 60


@pytest.mark.parametrize(
    ("south", "sentence"),
    [("1r", "North lost 1 card."), ("5r 5y 5b", "North and South lost 3 cards in all.")],
)
def test_the_reveal_says_that_a_cut_is_a_sum(south, sentence):
    result = haggle.score({"North": "5r 5y 4b", "South": south})
    assert effect(result, haggle.ORIGINAL.rule(15)) == sentence


def test_the_reveal_names_the_colours_that_a_value_card_scores():
    result = haggle.score({"North": "2r 1o", "South": "1b"})
    assert effect(result, haggle.ORIGINAL.rule(1)) == "Counting orange and red: +10 for North."


@pytest.fixture
def gate(store):
    with closing(Gate(store)) as gate:
        yield gate


def test_the_key_opens_the_desk_and_leaves_the_address(gate, store):
    sent = outbox(gate)
    visit(gate, f"#host?key={store.secret}")
    assert isinstance(inner(gate), HostDesk) and address(gate) == "#host"
    assert sent[0][0]["value"] == store.secret


def test_a_stored_key_opens_the_projector(gate, store):
    visit(gate, "#host?view=projector", {KEY: store.secret})
    assert inner(gate).projector


@pytest.mark.parametrize("link", ["", "#host", "#host?key=guess", "#host?view=projector", "#rules"])
@pytest.mark.parametrize("blocked", [False, True])
def test_anybody_else_gets_a_seat_and_no_desk(gate, store, link, blocked):
    sent, before = outbox(gate), set(live_widgets())
    visit(gate, link, {KEY: "guess"}, blocked)
    assert isinstance(inner(gate), LivePlayer)
    made = [widget for key, widget in live_widgets().items() if key not in before]
    assert not any(isinstance(widget, HostDesk) for widget in made)
    assert store.secret not in repr((gate.get_state(), sent))


def test_the_host_can_open_the_players_address_too(gate, store):
    visit(gate, "", {KEY: store.secret})
    assert isinstance(inner(gate), LivePlayer)


def test_a_name_misspelt_on_the_list_is_corrected_with_its_envelope(desk):
    type_lines(desk, "North: 4y", "South: 5b")
    act(desk, "entry.save_edit", old="North", name="Norte", cards="4y")
    assert "The list now has Norte in place of North." in text(desk)
    assert "2 of 3 envelopes" in text(desk) and "Not on the list" not in text(desk)
    act(desk, "entry.undo")
    assert "2 of 3 envelopes" in text(desk) and "Not on the list" not in text(desk)
    assert hands(desk).keys() == {"North", "South"}


def test_a_hand_entered_under_the_wrong_name_frees_that_name(desk):
    type_lines(desk, "North: 4y")
    act(desk, "entry.save_edit", old="North", name="Latecomer", cards="4y")
    type_lines(desk, "North: 2r")
    assert "Not on the list of names: Latecomer." in text(desk)
    assert hands(desk) == {"Latecomer": "4y", "North": "2r"}


def test_an_edit_clears_the_refused_lines_that_it_mends(desk):
    type_lines(desk, "Somebody: 4y", "North: 4g")
    act(desk, "entry.save_edit", old="Somebody", name="North", cards="4y")
    assert "Not saved" not in text(desk)


def test_a_name_that_is_nearly_on_the_list_is_queried_once(desk):
    type_lines(desk, "Nroth: 4y")
    assert "Did you mean North (envelope 1)?" in text(desk) and "0 of 3" in text(desk)
    type_lines(desk, "North: 4y", "Southey: 2r", "Southey: 2r")
    assert hands(desk) == {"North": "4y", "Southey": "2r"} and "Not saved" not in text(desk)


def test_the_reveal_says_when_a_majority_is_tied():
    result = haggle.score({"North": "2r", "South": "2r"})
    assert effect(result, haggle.ORIGINAL.rule(12)).startswith("Nobody wins it outright")
