import json
import re
from pathlib import Path

import pytest

from haggis_core import haggle
from haggis_core.haggle.market import Market
from tests.pages import act, drawn, notice, outbox, text, visit
from widgets import TradeGame

SAMPLE = Path(__file__).parents[2] / "formats" / "solo-game-1.json"


def started(**options):
    game = TradeGame(**{"bots": 4, "seed": 3, "minutes": 1} | options)
    sent = outbox(game)
    visit(game)
    act(game, "begin")
    return game, sent


def saved(game, sent):
    return {game.storage_keys[0]: sent[-1][0]["value"]}


def run(game, beats, start=0):
    for beat in range(start, start + beats):
        act(game, "tick", beat=beat)


def offer_a_peek(game, to=1):
    act(game, "seat.compose", to=to)
    act(game, "seat.pick_rule", side="give", number=0, peek=True)
    act(game, "seat.pick_rule", side="want", number=0, peek=True)
    act(game, "seat.send_offer", turn=game.market.view(0).offers_made)


def test_a_peek_fills_the_notepad_and_nothing_else_is_shown():
    game, _ = started()
    before = set(game.market.view(0).notepad.seen)
    offer_a_peek(game)
    act(game, "replies", turn=1)
    seen = set(game.market.view(0).notepad.seen)
    assert len(seen - before) == 1
    assert "You learnt a rule" in text(game)
    assert {rule.number for rule in haggle.ORIGINAL.rules if rule.text in text(game)} == seen


def test_the_builder_stops_at_what_you_hold():
    game, _ = started()
    colour, held = next((c, n) for c, n in game.market.view(0).cards.items() if n)
    act(game, "seat.compose", to=2)
    for _ in range(held + 2):
        act(game, "seat.pick_card", side="give", colour=colour)
    act(game, "seat.pick_card", side="want", colour=colour, step=-1)
    assert f"You give {held} {colour} for nothing" in text(game)
    assert "Send gift" in text(game)


def test_a_bots_offer_can_be_countered():
    game, _ = started(minutes=10)
    beat = 0
    while not game.market.view(0).inbox:
        run(game, 1, beat)
        beat += 1
    offer = game.market.view(0).inbox[0]
    assert offer.note in text(game)
    act(game, "seat.counter", offer=offer.id)
    act(game, "seat.pick_card", side="want", colour="white")
    act(game, "seat.send_offer", turn=0)
    (counter,) = game.market.view(0).outbox
    assert (counter.round, counter.want.cards) == (2, offer.give.cards.add("white"))


def test_the_clock_ignores_repeated_beats_and_stops_for_a_pause():
    game, _ = started()
    run(game, 3)
    run(game, 3)
    act(game, "pause", paused=True)
    run(game, 3, start=3)
    assert 'data-countdown="54"' in drawn(game)
    assert "data-after" not in drawn(game)


@pytest.mark.parametrize("rules", [*haggle.SHIPPED, "remix-2"])
def test_a_whole_game_ends_with_the_comparison(rules):
    game, sent = started(rules=rules)
    run(game, 40)
    assert "Time is up" in text(game)
    offer_a_peek(game)
    assert notice(game) == "Trading has ended."
    act(game, "seat.hand_in_best")
    act(game, "finish")
    ending = game.market.ending(0)
    assert re.search(r'data-total="(-?\d*)"', drawn(game))[1] == str(ending.score.total or "")
    assert all(surprise.rule.text in text(game) for surprise in ending.surprises)
    act(game, "save_log")
    assert Market.from_json(sent[-1][1][0]) == game.market


def test_holding_a_card_back():
    game, _ = started()
    colour = next(name for name, count in game.market.view(0).cards.items() if count)
    act(game, "seat.hand_in", colour=colour, step=1)
    act(game, "seat.hand_in", colour=colour, step=-1)
    assert "Holding back 1" in text(game)
    act(game, "seat.hand_in_all")
    assert game.market.view(0).handing_in.size == 10


def test_a_reload_resumes_and_a_second_tab_takes_over():
    game, sent = started()
    run(game, 7)
    offer_a_peek(game, to=3)
    again = TradeGame(bots=4, seed=3, minutes=1)
    later = outbox(again)
    visit(again, stored=saved(game, sent))
    assert again.market == game.market
    assert 'data-countdown="46"' in drawn(again)
    act(again, "replies", turn=1)
    visit(game, stored=saved(again, later))
    assert game.market == again.market
    assert "Paused" in text(game)


def test_the_frozen_save_opens_whole():
    game, stored = TradeGame(), SAMPLE.read_text(encoding="utf-8")
    visit(game, stored={"haggis.trade": stored})
    moves = json.loads(json.loads(stored)["log"])["moves"]
    assert json.loads(game.market.to_json())["moves"] == moves
    assert 'data-countdown="576"' in drawn(game)


def test_a_newer_save_is_never_overwritten():
    game = TradeGame()
    sent = outbox(game)
    visit(game, stored={"haggis.trade": '{"version": 2}'})
    act(game, "begin")
    assert "newer release" in text(game)
    assert (sent, len(game.market.players)) == ([], 8)


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"version": 1, "minutes": 1, "beat": 0, "log": ""}']
)
def test_a_damaged_save_is_reported(stored):
    game = TradeGame()
    visit(game, stored={"haggis.trade": stored})
    assert "could not be resumed" in notice(game)
    assert "Open my envelope" in text(game)


def test_the_address_sets_up_the_game():
    game = TradeGame(routed=True)
    visit(game, "#trade?bots=99")
    assert notice(game) == "Play against 4 to 14 bots."
    visit(game, "#trade?bots=14&rules=easy&seed=5")
    act(game, "begin")
    market = game.market
    assert (len(market.players), market.rules, market.seed) == (15, haggle.rule_set("easy"), 5)
