import pytest

from haggis_core import haggle
from haggis_core.haggle.market import moves
from haggis_host import live_report
from haggis_host.rooms import seats
from tests.pages import act, drawn, find, notice, outbox, text, visit
from widgets.live import throttle
from widgets.live.player import TOKEN_KEY, LivePlayer


@pytest.fixture
def phone(store):
    """Opens a page, joining if given a name. ``.stored`` is its browser's storage."""

    def open_page(name=None, stored=None):
        page = LivePlayer(store, poll=False)
        sent = outbox(page)
        visit(page, stored=stored)
        page.stored = {TOKEN_KEY: sent[-1][0]["value"]} if sent else stored
        if name is not None:
            act(page, "join", name=name)
        return page

    return open_page


@pytest.fixture
def table(room, phone):
    pages = [phone(name) for name in ("North", "East", "South")]
    room.deal()
    return pages


def shown(page):
    page.catch_up()
    return text(page)


def give_peek(page, to, turn=0):
    act(page, "seat.compose", to=to)
    act(page, "seat.pick_rule", side="give", number=0, peek=True)
    act(page, "seat.send_offer", turn=turn)


def test_a_phone_waits_for_a_game_and_follows_the_newest(games, phone):
    page = phone("Early")
    assert "no game to join" in notice(page)
    games.create(haggle.ORIGINAL, 1, live=True)
    page.catch_up()
    act(page, "join", name="Early")
    assert "You're in, Early" in text(page)
    games.create(haggle.ORIGINAL, 2, title="On paper")
    assert "You're in, Early" in shown(page)
    games.create(haggle.ORIGINAL, 3, title="Second round", live=True)
    assert "Second round" in shown(page)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" nOrth", "already called North"),
        ("  ", "Type your name"),
        ("x" * 61, "longer than 60"),
        *((blank, "name is missing") for blank in ("\u061c", "\u3164", "\u2800", "\u200b")),
    ],
)
def test_a_name_is_refused_kindly(room, phone, name, reason):
    phone("North")
    assert reason in notice(phone(name))
    assert len(room.market().players) == 1


def test_one_page_cannot_fill_the_room(room, phone):
    page = phone("North")
    visit(page, stored={TOKEN_KEY: seats.new_token()})
    act(page, "join", name="North again")
    assert "already taken a seat" in notice(page)
    room.remove(0)
    act(page, "join", name="North again")
    assert "You're in" in text(page)


def test_partners_are_listed_as_a_person_would_sort_them(room, phone):
    page, *_ = [phone(name) for name in ("North", "Table 10", "Table 2", "équipe")]
    room.deal()
    act(page, "seat.compose")
    assert text(page).endswith("équipe Table 2 Table 10")


def test_names_stay_text(room, phone):
    other, page = phone("<img src=x onerror=alert(1)>"), phone("{{ 7 * 7 }}")
    room.deal()
    give_peek(other, to=1)
    assert "<img src=x onerror=alert(1)> offers" in shown(page)
    assert "{{ 7 * 7 }}" in text(page)
    assert "<img" not in drawn(page) + drawn(other)


def test_a_reload_returns_to_the_seat_and_a_made_up_token_does_not(room, table, phone):
    assert "East" in text(phone(stored=table[1].stored))
    for token in (seats.new_token(), "", "1", "' OR 1=1 --"):
        stranger = phone(stored={TOKEN_KEY: token})
        act(stranger, "seat.hand_in_all")
        assert "no seat" in notice(stranger)
        assert "data-count" not in drawn(stranger)


def test_other_peoples_trades_send_a_phone_nothing(table, monkeypatch):
    north, east, south = table
    south.catch_up()
    redraws = []
    monkeypatch.setitem(vars(south), "refresh", lambda: redraws.append(1))
    give_peek(north, to=1)
    south.catch_up()
    act(east, "seat.decline", offer=1)
    south.catch_up()
    assert not redraws
    give_peek(north, to=2, turn=1)
    south.catch_up()
    assert redraws


def test_the_clock_governs_trading_but_not_handing_in(room, games, table):
    north, east, _ = table
    give_peek(north, to=1)
    games.pause_timer(room.id)
    act(east, "seat.accept", offer=1)
    assert notice(east) == "The host has paused the game."
    games.end_timer(room.id)
    act(east, "seat.accept", offer=1)
    assert notice(east) == "Time is up: trading has ended."
    colour = next(name for name, count in room.market().players[1].cards.items() if count)
    act(east, "seat.hand_in", colour=colour, step=-1)
    games.extend_timer(room.id, 60)
    act(east, "seat.accept", offer=1)
    assert (len(room.market().trades), room.market().players[1].handing_in.size) == (1, 9)


def test_handing_in_says_that_the_choice_is_kept(table):
    north = table[0]
    act(north, "seat.choose", show=True)
    assert "Your choice is saved as you tap" in text(north)


def test_a_latecomer_waits_until_admitted(room, table, phone):
    late = phone("Late")
    assert "Ask the host to let you in" in text(late)
    room.admit(3)
    assert "Make an offer" in shown(late)
    assert list(room.game().dealt) == ["North", "East", "South", "Late"]


def test_a_seat_moves_once_and_the_old_device_loses_it(room, table, phone):
    give_peek(table[1], to=0)
    room.seats.start_move(0)
    code = room.seats.codes()[0]
    new, thief = phone(), phone()
    act(new, "take_seat", code="")
    assert "not right" in notice(new)
    act(table[2], "take_seat", code=code)
    assert "already has a seat" in notice(table[2])
    act(new, "take_seat", code=f" {code.lower()} ")
    assert "East offers" in text(new)
    act(thief, "take_seat", code=code)
    act(table[0], "seat.accept", offer=1)
    assert "not right" in notice(thief)
    assert "moved it to another device" in text(table[0])
    assert not room.market().trades


def test_a_code_expires(room, table, phone, monkeypatch):
    room.seats.start_move(0)
    code, now = room.seats.codes()[0], seats.time.time()
    monkeypatch.setattr(seats.time, "time", lambda: now + seats.CODE_MINUTES * 60 + 1)
    new = phone()
    act(new, "take_seat", code=code)
    assert "10 minutes old" in notice(new)


def test_a_removed_player_can_do_nothing(room, table):
    give_peek(table[0], to=1)
    room.remove(1)
    act(table[1], "seat.accept", offer=1)
    assert "no seat" in notice(table[1])
    assert "East has left" in shown(table[0])


def test_bots_answer_once_a_beat_and_only_while_the_clock_runs(room, games, table, monkeypatch):
    room.add_bot()
    give_peek(table[0], to=3)
    games.pause_timer(room.id)
    room.run_bots()
    assert not room.market().trades
    games.start_timer(room.id)
    monkeypatch.setattr("haggis_host.live_haggle.BEAT_SECONDS", 1000)
    room.run_bots()
    assert "Deal with Fox bot" in shown(table[0])
    give_peek(table[1], to=3)
    room.market()
    room.run_bots()
    assert len(room.market().offers) == 1


def test_messages_over_the_rate_are_dropped(room, phone, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    page = phone()
    for _ in range(throttle.BURST):
        act(page, "seat.discard")
    act(page, "join", name="Hasty")
    assert "10 messages a second" in notice(page)
    assert not room.market().players
    now[0] += 0.11
    act(page, "join", name="Hasty")
    assert len(room.market().players) == 1


def test_the_end_reaches_the_desk_the_phones_and_the_debrief(store, room, table):
    north, east, _ = table
    give_peek(north, to=1)
    act(east, "seat.accept", offer=1)
    room.rename(2, "West")
    room.collect()
    game, market = room.game(), room.market()
    assert game.score() == market.score()
    unseen = [game.rules.rule(number).text for number in market.view(0).notepad.unseen]
    assert not any(wording in shown(north) for wording in unseen)
    assert all(line.text in text(north) for line in game.score()["North"].ledger)
    trades, knowledge = live_report.sections(store, game, game.score())
    assert trades.rows == [(1, "North", "East", market.trades[0].give.words, "nothing")]
    assert {row[0]: row[1] for row in knowledge.rows} == {"North": 2, "East": 3, "West": 2}
    assert f"more than 2 rules averaged {game.score()['East'].total} points" in knowledge.text


def test_a_phone_shows_its_place_once_the_winner_is_out(games, room, table):
    north = table[0]
    room.collect()
    for step, waits in ((15, True), (16, False)):
        games.set_reveal_step(room.id, step)
        north.catch_up()
        assert ("wait for the big screen" in text(north)) == waits


def test_the_debrief_names_everybody_who_traded_most(room, table):
    summaries = (
        "1 trade, with a rule card or a peek.",
        "2 trades, 2 of them with a rule card or a peek. North and East made the most: 2 each.",
        "3 trades, 3 of them with a rule card or a peek. North made the most: 3.",
    )
    for turn, to in enumerate((1, 1, 2)):
        give_peek(table[0], to=to, turn=turn)
        act(table[to], "seat.accept", offer=turn + 1)
        market = room.market()
        assert live_report._summary(list(market.players), market.trades) == summaries[turn]


def test_the_debriefs_charts_make_room_for_names(store, room, table):
    give_peek(table[0], to=1)
    act(table[1], "seat.accept", offer=1)
    room.rename(2, "Christopher Anderson")
    room.collect()
    for section in live_report.sections(store, room.game(), room.game().score()):
        layout = section.figure["layout"]
        assert "Christopher And…" in [label["text"] for label in layout["annotations"]]
        assert "range" not in layout["xaxis"]


def test_the_verdict_on_knowledge():
    verdict = live_report._verdict([2, 4, 6, 8], [10, 20, 30, 40])
    assert "averaged 35 points (2 players); the others averaged 15" in verdict
    assert "5.0 points more (correlation 1.00)" in verdict
    assert "averaged −4 points (1 player); the others averaged 52.5 (2 players)" in (
        live_report._verdict([5, 5, 6], [58, 47, -4])
    )
    assert "cannot tell" in live_report._verdict([2, 2], [1, 5])


def test_a_player_whose_name_is_taken_hears_of_seat_codes(room, table, phone):
    page = phone()
    assert "If you were playing on another device" in text(page)
    assert not find(page, "details[open]")
    act(page, "join", name="north")
    assert find(page, "details[open] [name=code]") and "on a new device?" in text(page)


def test_a_refusal_goes_when_its_reason_does(room, games, table):
    north, east, _ = table
    give_peek(north, to=1)
    games.pause_timer(room.id)
    act(east, "seat.accept", offer=1)
    assert "paused" in shown(east) and notice(east)
    games.start_timer(room.id)
    assert "paused" not in shown(east)


@pytest.mark.parametrize("blank", ["\u061c", "\u3164", "\u2800"])
def test_a_stored_blank_name_still_plays_to_the_end(store, room, phone, blank):
    room._room.change(lambda market: market.play(moves.Join(blank)))
    page = phone("North")
    room.deal(), room.collect()
    game = room.game()
    assert "of 2" in shown(page) and set(game.score()) == {blank, "North"}
    assert len(live_report.sections(store, game, game.score())[1].rows) == 2


def test_a_player_renamed_after_the_end_keeps_one_record(store, games, room, table):
    north, east, _ = table
    give_peek(north, to=1)
    act(east, "seat.accept", offer=1)
    room.collect()
    before = room.game()
    games.enter(room.id, {"North": None, "Nora": before.entries["North"]})
    games.enter(room.id, {"Nora": None, "Norah": {"blue": 1}})
    game = room.game()
    assert list(game.dealt) == ["Norah", "East", "South"]
    trades, knowledge = live_report.sections(store, game, game.score())
    assert trades.rows[0][1:3] == ("Norah", "East")
    assert {row[0] for row in knowledge.rows} == {"Norah", "East", "South"}
    assert "Norah , here is" in shown(north)
    assert find(north, "[data-total]")[0]["data-total"] == str(game.score()["Norah"].total)
    games.undo(room.id), games.undo(room.id)
    assert room.game() == before


def test_names_in_the_debrief_s_chart_keep_clear_of_each_other():
    spots = [(8, 58), (8, 60), (7, 59), (2, 59), (8, 30)]
    assert live_report._apart(spots) == [(8, 60), (2, 59), (8, 30)]
