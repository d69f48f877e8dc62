import re
import statistics

import pytest

from benchmarks import trading_bots
from haggis_core import haggle
from haggis_core.haggle.market import Market, TradingBot, bot_turns, play_out
from haggis_core.haggle.market.moves import Accept, Decline, Propose, Withdraw

VALUES = "rule 1, rule 2, rule 3"


def answer(bot_holds, give, want):
    market = Market.from_hands({"You": "3r 3y 3b 3o 3w, rule 1, rule 9", "Bot": bot_holds})
    return TradingBot().answer(market.offer("You", "Bot", give, want).view("Bot"))


@pytest.mark.parametrize(
    ("holds", "give", "want", "kind", "reason"),
    [
        (f"2r 2y 2b 2o 2w, {VALUES}", "1w", "1y", Accept, "white|suits"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "1y", "", Accept, "gift"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "peek 9", "1y", Accept, "seen|know"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "peek 1", "2r 2w", Decline, "seen that rule already"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "", "2w", Decline, "Nothing for nothing"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "1y", "peek 9", Decline, "no such rule"),
        (f"2r 2y 2b 2o 2w, {VALUES}", "1o", "1w", Propose, "Add|How about"),
        (f"2r 2y 2b 2o, {VALUES}", "1o", "1w", Propose, "short of white"),
        (f"2r, {VALUES}", "1y", "3w", Decline, "don't have any white"),
    ],
)
def test_a_bot_answers_with_a_reason(holds, give, want, kind, reason):
    move = answer(holds, give, want)
    assert type(move) is kind
    assert any(words in move.note for words in reason.split("|"))


def test_a_bot_that_parts_with_some_of_a_colour_says_so():
    move = answer(f"2r 2y 2b 2o 2w, {VALUES}", "1w 1y", "2w")
    assert (move.give.words, move.note) == ("1 white", "I need some of my white. How about this?")


def test_bots_speak_of_goods_in_the_plural():
    hands = {"A": "4b 3c 3p, rule 1", "B": "5l 3s 2p, rule 3", "C": "6c 4s, rule 2"}
    market = play_out(Market.from_hands(hands, haggle.rule_set("harbour")), rounds=12)
    notes = " ".join(getattr(move, "note", "") for move in market.log)
    goods = re.findall(r"(?:need|spare|collecting|my|any|of|use) (barrel|cannon|pearl)(s?)", notes)
    assert len(goods) > 3 and all(plural for _, plural in goods)


def test_a_bot_acts_on_a_rule_only_if_it_has_seen_it():
    hand = f"3r 3y 3b 3o 3w, {VALUES}"
    assert type(answer(hand, "1w", "1y")) is Accept
    assert type(answer(f"{hand}, rule 4", "1w", "1y")) is not Accept


def test_bots_play_the_same_whatever_the_unseen_rules_say():
    hands = {
        "A": "4y 3b 3w, rule 1, rule 8",
        "B": "5r 3o 2w, rule 3, rule 5",
        "C": "6b 4y, rule 10",
    }
    toml = haggle.ORIGINAL.to_toml()
    other = haggle.RuleSet.parse(
        toml.replace("white > 3", "white > 1").replace("cards = 13", "cards = 6")
    )
    first, second = (
        play_out(Market.from_hands(hands, rules), rounds=6) for rules in (haggle.ORIGINAL, other)
    )
    assert first.log == second.log
    assert len(first.trades) > 3
    assert [s.total for s in first.score().values()] != [s.total for s in second.score().values()]


def test_a_bot_holds_back_what_it_knows_would_hurt():
    market = Market.from_hands({"Knows": "8r, rule 9", "Does not": "8r, rule 1"})
    result = play_out(market, rounds=0).score()
    assert (result["Knows"].hand.size, result["Does not"].eliminated) == (6, True)


def test_a_bot_withdraws_an_offer_that_it_can_no_longer_keep():
    market = Market.from_hands({"Bot": "1y", "You": "1w"}).offer("Bot", "You", "1y", "1w")
    market = market.offer("Bot", "You", "1y").accept("You", 2)
    assert TradingBot().propose(market.view("Bot")) == Withdraw(0, 1)


@pytest.mark.parametrize("name", [*haggle.SHIPPED, "remix-3"])
def test_paced_bots_trade_legally_and_do_not_swamp_a_person(name):
    market = bot_turns.add_bots(Market.empty(haggle.rule_set(name), 4).join("Fox bot"), 4).deal()
    waiting = []
    for beat in range(80):
        market = bot_turns.bot_proposes(bot_turns.bots_answer(market), beat)
        waiting.append(len(market.view(0).inbox))
    assert max(waiting) == 2
    assert len(market.trades) > 3
    assert all(move.note for move in market.log if isinstance(move, Propose | Accept | Decline))


def test_knowing_more_pays():
    ours, theirs = trading_bots.measure(trading_bots.knowing_more(trades_rules=False), games=4)
    assert statistics.fmean(ours) > statistics.fmean(theirs) + 5


def test_a_game_ends_although_a_hand_has_too_many_parts_to_try():
    colours = "".join(f'[[colours]]\nname = "{name}"\nvalue = 1\n' for name in "abcdefghij")
    rules = haggle.RuleSet.parse(
        f'version = 1\nname = "Ten"\n{colours}[[rules]]\nkind = "value"\nclues = "a = 1"\n'
        '[[rules]]\nkind = "eliminate"\nwhen = "a > 2"\n'
    )
    hand = " ".join(f"4{name}" for name in "abcdefghij")
    market = Market.from_hands({"Knows": f"{hand}, rule 2", "Does not": hand}, rules)
    result = play_out(market, rounds=0).score()
    assert (result["Knows"].total, result["Does not"].total) == (38, None)
