import re
from contextlib import closing

import pytest

from haggis_core import haggle
from haggis_host.live_haggle import LiveHaggle
from tests.pages import act, address, drawn, find, inner, notice, press, text, use, visit, words
from widgets import HostDesk
from widgets.desk.gate import Gate
from widgets.desk.key import KEY


@pytest.fixture
def desk(tmp_path, room, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://192.0.2.7:8866/ http://198.51.100.4:8866/")
    for name in ("North", "<b>East</b>"):
        room.join(name, name)
    desk = HostDesk(tmp_path)
    yield desk
    desk.close()


def names(room):
    return [player.name for player in room.market().players if not player.removed]


def test_the_lobby_shows_the_way_in_and_warns_of_unseen_rules(desk):
    assert "type 192.0.2.7:8866" in text(desk)
    assert 'aria-label="QR code' in drawn(desk)
    assert "<b>East</b>" in text(desk)
    assert "Choose 8 each" in text(desk)


def test_the_host_manages_the_players(desk, room):
    act(desk, "room.add_bot", game=room.id)
    act(desk, "room.rename", game=room.id, seat=1, name="north")
    assert "already called North" in notice(desk)
    act(desk, "room.rename", game=room.id, seat=1, name="East")
    act(desk, "room.choose_rule_cards", game=room.id, value="5")
    act(desk, "room.deal", game=room.id)
    room.join("Late", "late")
    act(desk, "room.admit", game=room.id, seat=3)
    act(desk, "room.remove", game=room.id, seat=0)
    assert names(room) == list(room.game().dealt) == ["East", "Fox bot", "Late"]
    assert {len(player.holds) for player in room.market().players} == {5}
    assert room.timer().running


def test_a_second_deal_and_an_action_for_another_game_change_nothing(desk, room):
    act(desk, "room.deal", game=room.id)
    before = room.market(), room.game()
    act(desk, "room.deal", game=room.id)
    assert "already been dealt" in notice(desk)
    act(desk, "room.remove", game=room.id + 1, seat=0)
    assert "another game" in notice(desk)
    assert (room.market(), room.game()) == before


def test_the_code_on_the_desk_moves_the_seat(desk, room):
    act(desk, "room.manage", seat=1)
    act(desk, "room.move_seat", game=room.id, seat=1)
    room.seats.finish_move(re.search(r'data-code="(\w+)"', drawn(desk))[1], "new phone")
    assert (room.seats.of("new phone"), room.seats.of("<b>East</b>")) == (1, None)


def test_the_room_and_the_projector_hold_no_secret(desk, room):
    act(desk, "room.deal", game=room.id)
    secrets = [rule.text for rule in haggle.ORIGINAL.rules] + [str(room.game().seed)]
    secrets += [player.cards.words for player in room.market().players]
    shown = text(desk) + act(desk, "go", tab="projector")
    assert "lv-banner" in shown
    assert [secret for secret in secrets if secret in shown] == []


def test_collecting_early_asks_first_and_happens_once(desk, room):
    act(desk, "room.deal", game=room.id)
    room.act("North", lambda market, seat: market.hand_in(seat, ""), trading=False)
    act(desk, "room.collect", game=room.id)
    assert "still time on the clock" in text(desk)
    assert not room.market().is_over
    for _ in range(2):
        act(desk, "room.collect", game=room.id, sure=True)
    assert (notice(desk), desk.result) == ("", room.market().score())
    assert desk.result["North"].total == 0


def open_tab(desk):
    return find(desk, "nav [aria-current]")[0]["data-key"]


@pytest.mark.parametrize("fair", [False, True])
def test_the_room_deals_by_the_options_that_the_game_was_made_with(desk, games, fair):
    game = games.create(
        haggle.ORIGINAL, 5, live=True, fair=fair, rule_cards=4, expected=["A", "B", "C"]
    )
    room = LiveHaggle(games.store, game.id)
    room.join("a", "a"), room.join("B", "b")
    desk.catch_up()
    assert words(find(desk, "option[selected]")[0]) == "4"
    assert bool(find(desk, "input[checked]")) == fair
    assert "Not here yet: C " in text(desk) and "4 rule cards each, some" in text(desk)
    expected = room.market().deal(4, fair)
    assert expected != room.market().deal(4, not fair)
    press(desk, "Deal")
    assert room.market() == expected


def test_a_phone_that_joins_leaves_the_host_on_the_form(room, tmp_path, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://127.0.0.1:8866/")
    with closing(HostDesk(tmp_path)) as desk:
        room.join("North", "north")
        desk.catch_up()
        assert open_tab(desk) == "new"
        assert words(find(desk, "nav [data-key=room]")[0]) == "Room 1"


def test_what_another_window_does_changes_no_tab(desk, room):
    room.deal(), room.collect()
    desk.catch_up()
    assert open_tab(desk) == "room"


@pytest.mark.parametrize("blocked", [False, True])
def test_a_reload_comes_back_to_the_tab(desk, store, blocked):
    link = f"#host?key={store.secret}"
    for tab, press_next in (("room", "Past games"), ("past", "Room"), ("room", "Room")):
        with closing(Gate(store)) as gate:
            visit(gate, link, {} if blocked else {KEY: store.secret}, blocked)
            visit(served := inner(gate), address(gate))
            assert open_tab(served) == tab
            visit(served, find(served, f"nav a[aria-label='{press_next}']")[0]["href"])
            link = address(served)
            assert (store.secret in link) == blocked


def shown_address(desk):
    return find(desk, "[data-address]")[0]["data-address"]


def test_the_host_chooses_the_address_for_every_window(desk, tmp_path, monkeypatch):
    first_code = re.search("<svg.*?</svg>", drawn(desk))[0]
    press(desk, "198.51.100.4:8866")
    assert first_code not in drawn(desk)
    with closing(HostDesk(tmp_path)) as wall:
        wall.projector = True
        assert shown_address(wall) == shown_address(desk) == "http://198.51.100.4:8866/"
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://203.0.113.9:8866/")
    with closing(HostDesk(tmp_path)) as elsewhere:
        assert shown_address(elsewhere) == "http://203.0.113.9:8866/"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Laptop.invalid ", "http://laptop.invalid:8866/"),
        ("192.0.2.9:80", "http://192.0.2.9:80/"),
        ("https://class.invalid/", "https://class.invalid/"),
        *((wrong, None) for wrong in ("", "my laptop", "192.0.2.9:99999", "javascript:x")),
    ],
)
def test_the_host_types_an_address(desk, typed, url):
    use(desk, find(desk, ".lv-other form")[0], address=typed)
    assert shown_address(desk) == (url or "http://192.0.2.7:8866/")
    assert ("is not an address" in notice(desk)) == (url is None)


def test_a_projector_window_asks_for_the_click_that_lets_it_ring(desk):
    desk.projector = True
    press(desk, "The bell may stay silent until you press here")
    assert "silent" not in text(desk)


def test_a_prepared_lobby_is_kept_and_the_phones_can_be_brought_back(desk, games, room):
    games.create(haggle.ORIGINAL, 1, live=True)
    games.create(haggle.ORIGINAL, 2, title="Period 4", live=True)
    last = games.create(haggle.ORIGINAL, 3, expected=["A", "B"], live=True)
    assert [game.title for game in games.past()] == ["Haggle", "Period 4", "Haggle"]
    act(desk, "past.reopen", game_id=room.id)
    assert games.newest_live() == last.id
    press(desk, "Show this game on the phones")
    assert games.newest_live() == room.id and "Scan the code" in text(desk)
    assert games.create(haggle.ORIGINAL, 4, live=True).id == games.newest_live()
