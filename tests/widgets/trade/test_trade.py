import json
import re
from pathlib import Path

import pytest

from haggis_core import haggle
from haggis_core.haggle.market import Market
from tests.pages import act, address, drawn, find, notice, outbox, press, text, use, visit, words
from widgets import TradeGame
from widgets.trade.saved import Solo

SAMPLES = Path(__file__).parents[2] / "formats"
LINK = "#trade?bots=5&minutes=5&rules=easy&seed=3"
VALUES = "rule 1, rule 2, rule 3"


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
    assert 'data-countdown="53"' in drawn(game)
    assert "data-after" not in drawn(game)


def test_a_pause_never_puts_the_clock_back():
    game, _ = started()
    for name in ("Pause", "Resume", "Pause", "Resume"):
        press(game, name)
        assert 'data-countdown="59"' in drawn(game)
    assert json.loads(find(game, "[data-after]")[0].get("data-after"))[2] == 1000
    run(game, 1)
    assert 'data-countdown="58"' in drawn(game)
    assert json.loads(find(game, "[data-after]")[0].get("data-after"))[2] == 2000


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


@pytest.mark.parametrize(("version", "paused"), [(1, False), (2, True)])
def test_a_frozen_save_opens_whole(version, paused):
    game, stored = TradeGame(), (SAMPLES / f"solo-game-{version}.json").read_text(encoding="utf-8")
    visit(game, stored={"haggis.trade": stored})
    moves = json.loads(json.loads(stored)["log"])["moves"]
    assert json.loads(game.market.to_json())["moves"] == moves
    assert f'data-countdown="{575 if paused else 576}"' in drawn(game)
    assert ("Resume" in text(game)) == paused


def test_a_newer_save_is_never_overwritten():
    game = TradeGame()
    sent = outbox(game)
    visit(game, stored={"haggis.trade": '{"version": 3}'})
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


def opened(link="#trade", stored=None):
    game = TradeGame(routed=True)
    sent = outbox(game)
    visit(game, link, stored)
    return game, sent


def form(game):
    return [option.get("value", option.text) for option in find(game, "option[selected]")]


def test_a_reload_keeps_the_pause():
    game, sent = opened()
    act(game, "begin")
    press(game, "Pause")
    again, _ = opened(address(game), saved(game, sent))
    assert "Paused." in text(again) and not find(again, "[data-after]")


@pytest.mark.parametrize("rules", ["harbour", "fresh"])
def test_play_again_keeps_the_setup_over_reloads(rules):
    game, sent = opened(LINK)
    act(game, "begin", bots=9, minutes=15, rules=rules)
    act(game, "finish")
    again, _ = opened(address(game), saved(game, sent))
    press(again, "Play again")
    last, _ = opened(address(again), saved(game, sent))
    assert form(again) == form(last) == ["9", "15", rules] and "seed" not in address(last)
    press(last, "Back to my result")
    assert last.market == game.market and "You scored" in text(last)


@pytest.mark.parametrize("link", [LINK, "#trade?seed=18"])
@pytest.mark.parametrize("finished", [False, True])
def test_a_link_deals_the_same_whatever_was_played_before(link, finished):
    first, _ = opened(link)
    act(first, "begin")
    game, sent = opened()
    act(game, "begin", bots=4, rules="harbour")
    if finished:
        act(game, "finish")
    reloaded, _ = opened(link, saved(game, sent))
    visit(game, link, saved(game, sent))
    for each in (game, reloaded):
        assert ("game under way" in text(each)) != finished
        use(each, find(each, "form")[0])
        assert each.market == first.market


def test_a_link_does_not_end_a_game_unasked():
    game, sent = opened(LINK)
    act(game, "begin")
    same, _ = opened(LINK, saved(game, sent))
    other, writes = opened("#trade?seed=4", saved(game, sent))
    run(other, 1)
    press(other, "Keep my game")
    assert same.market == other.market == game.market and writes == []
    assert "Make an offer" in text(same) and "Make an offer" in text(other)


def resumed(market):
    return opened(stored={"haggis.trade": Solo(market, 5).write()})[0]


def table(mine, theirs="1y"):
    return Market.from_hands({"You": mine, "Young": theirs, "B": "", "C": "", "D": ""})


def test_an_estimate_allows_for_the_cards_that_are_held_back():
    market = table(f"3w 1y, rule 4, {VALUES}", "2w 1r").offer("Young", "You", "1w 1r", "")
    (offer,) = find(resumed(market), "[data-offer]")
    assert "Estimate +3 if you hand in your best cards. As you hand in now: −12." in words(offer)

    market = table(f"4w, rule 4, {VALUES}", "1r").offer("Young", "You", "1r", "1w")
    assert "Estimate +3 if you hand in your best cards. As you hand in now: +18." in text(
        resumed(market)
    )
    game = resumed(market.hand_in("You", "3w"))
    assert "Estimate +3 Accept" in text(game) and "≈ 15" in text(game)
    press(game, "Accept")
    assert "≈ 18" in text(game)


def test_a_counter_offer_shows_the_peek_that_it_would_give():
    game = resumed(table("1r, rule 7").offer("Young", "You", "1y", "new peek"))
    press(game, "Counter")
    shown = find(game, 'fieldset > div > [aria-pressed="true"]')
    assert list(map(words, shown)) == ["Peek at rule 7"]
    press(game, "Peek at rule 7")
    assert "You give nothing for 1 yellow" in text(game)


@pytest.mark.parametrize(
    ("mine", "theirs", "heading"),
    [("2w", "1w", "You win!"), ("1w", "1w", "You share first place"), ("", "1w", "joint 2nd of 5")],
)
def test_a_tie_is_called_a_tie(mine, theirs, heading):
    assert words(find(resumed(table(mine, theirs).close()), "h1")[0]).endswith(heading)


def test_a_counter_offer_below_another_offer_is_one_press_away():
    market = table("2r").offer("You", "Young", "1r", "1y").offer("B", "You", "", "1r")
    market = market.counter("Young", 1, "1y", "2r")
    game = resumed(market)
    press(game, "Show it")
    assert [offer.get("data-offer") for offer in find(game, "[data-offer]")] == ["2", "3"]
    assert [offer.get("data-offer") for offer in find(game, "[data-scroll]")] == ["3"]
    assert "Show it" not in text(resumed(market.decline("You", 2)))


@pytest.mark.parametrize(("give", "want", "urged"), [("1w", "1r", True), ("1y", "1r", False)])
def test_accept_is_not_urged_for_a_loss(give, want, urged):
    game = resumed(table(f"1r, {VALUES}", "1w 1y").offer("Young", "You", give, want))
    assert bool(find(game, "[data-offer] .hg-primary")) == urged


def test_handing_in_says_whether_the_notes_can_do_better():
    game = resumed(table(f"4w, rule 4, {VALUES}"))
    press(game, "Hand in…")
    assert "Handing in ends the game. By your notes, you can do better." in text(game)
    press(game, "Best by my notes")
    assert "By your notes, nothing scores more." in text(game) and "≈ 15" in text(game)


def test_rule_sets_have_the_names_that_the_lab_gives_them():
    assert "Original Haggle Fruit market (easy) Harbour traders" in " ".join(
        map(words, find(opened()[0], "option"))
    )


def test_gossip_leaves_names_as_they_are():
    market = table("1r").offer("You", "Young", "1r").accept("Young", 1)
    assert "You traded with Young." in text(resumed(market))


def test_a_sent_offer_replaces_the_last_answer_until_its_own_comes():
    game, _ = started()
    offer_a_peek(game)
    act(game, "replies", turn=1)
    offer_a_peek(game, to=2)
    first, second = (trader.name for trader in game.market.view(0).traders[1:3])
    assert words(find(game, ".tr-latest")[0]) == f"Offer sent to {second}. No answer yet."
    assert first in words(find(game, ".tr-history")[0])
    act(game, "replies", turn=2)
    assert "No answer yet" not in text(game)


def test_an_offer_that_is_taken_back_does_not_hide_the_answer_to_mine():
    game, _ = started(minutes=10)
    beats = iter(range(200))
    while not game.market.view(0).inbox:
        act(game, "tick", beat=next(beats))
    other = next(it for it in (1, 2) if it != game.market.view(0).inbox[0].sender)
    offer_a_peek(game, to=other)
    act(game, "replies", turn=1)
    (answer,) = map(words, find(game, ".tr-latest"))
    while game.market.view(0).history[-1].status != "withdrawn":
        act(game, "tick", beat=next(beats))
    first, second = map(words, find(game, ".tr-latest"))
    assert first == answer and second.endswith("withdrew an offer.")
