import re

import pytest

from haggis_core import haggle
from tests.pages import act, drawn, notice, text
from widgets import HostDesk


@pytest.fixture
def desk(tmp_path, room, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://192.0.2.7:8866/")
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
