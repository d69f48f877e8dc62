import json
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from haggis_core import IllegalMove, NotationError, haggle
from haggis_core.haggle.market import Bundle, Market
from haggis_core.haggle.market import log as log_format

SAMPLE = Path(__file__).parents[3] / "formats" / "market-log-1.json"


def random_move(market, rng):
    seats = [player.seat for player in market.players]
    numbers = [0, *(rule.number for rule in market.rules.rules)]

    def bundle():
        cards = market.rules.hand(rng.choices(list(market.players[0].cards), k=rng.randrange(3)))
        some = [(rng.choice([0, 0, *numbers]),) if rng.random() < 0.25 else () for _ in range(2)]
        return Bundle(cards, *some)

    roll = rng.random()
    if roll < 0.01:
        return market.join(f"Late {len(seats)}").admit(len(seats))
    if roll < 0.015:
        return market.remove(rng.choice(seats))
    if roll < 0.05:
        return market.hand_in(rng.choice(seats), bundle().cards)
    if roll < 0.5 or not market.offers:
        return market.offer(rng.choice(seats), rng.choice(seats), bundle(), bundle())
    offer = rng.choice(market.offers)
    if roll < 0.6:
        return market.counter(offer.receiver, offer.id, bundle(), bundle())
    answer = rng.choice([market.accept] * 4 + [market.decline, market.withdraw])
    return answer(rng.choice([offer.receiver, offer.receiver, offer.sender]), offer.id)


@pytest.mark.parametrize("name", haggle.SHIPPED)
def test_random_play_conserves_cards_and_replays(name):
    rng = random.Random(name)
    market = Market.start(6, haggle.rule_set(name), seed=5)
    for _ in range(500):
        before = market
        with suppress(IllegalMove):
            market = random_move(market, rng)
        deals = [move for move in market.log if type(move).__name__ == "Deal"]
        held = sum((Counter(p.cards) + Counter(p.holds) for p in market.players), Counter())
        assert held == sum((Counter(d.cards) + Counter(d.rules) for d in deals), Counter())
        for old, new in zip(before.players, market.players, strict=False):
            assert old.seen <= new.seen >= set(new.holds)
            assert new.cards.holds(new.handing_in)
    assert len(market.trades) > 20
    assert Market.from_json(market.close().to_json()) == market.close()
    assert market.after(len(before.log)) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_frozen_log_opens_whole(encoding):
    text = SAMPLE.read_text(encoding="utf-8")
    market = Market.from_json(text.replace("\n", "\r\n").encode(encoding))
    assert json.loads(market.to_json())["moves"] == json.loads(text)["moves"]
    assert len({type(move) for move in market.log}) == 10
    assert {name: score.total for name, score in market.score().items()} == {
        "North": 124,
        "Süd": 18,
    }
    assert market.view("North").notepad.seen == (1, 11, 14)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda log: log.update(version=2), "newer release"),
        (lambda log: log.update(format="other"), "not a Haggle market log"),
        (lambda log: log.update(seed="1"), "whole number"),
        (lambda log: log.update(moves={}), "as a list"),
        (lambda log: log["moves"].insert(0, 7), "Move 1 .* needs the key"),
        (lambda log: log["moves"][0].update(colour=1), "Move 1 .* no key “colour”"),
        (lambda log: log["moves"][0].update(name=1), "Move 1 .*“name”"),
        (lambda log: log["moves"][3].update(rules=[99]), "Move 4 .* no rule card 99"),
        (lambda log: log["moves"][3].update(cards=""), "Move 7 .* cannot offer"),
        (lambda log: log["moves"].append({"move": "close"}), "game is over"),
    ],
)
def test_a_wrong_log_names_the_cause(change, cause):
    log = json.loads(SAMPLE.read_bytes())
    change(log)
    with pytest.raises(NotationError, match=cause):
        Market.from_json(json.dumps(log))


@pytest.mark.parametrize("source", ["", "[" * 100_000, b"\0\1\2\0\0", "null"], ids=range(4))
def test_other_files_are_refused(source):
    with pytest.raises(NotationError):
        Market.from_json(source)


@pytest.mark.parametrize("junk", ["[],", "{},", "0,", '"\\\\",'])
def test_junk_is_refused_before_it_is_parsed(junk, monkeypatch):
    monkeypatch.setattr(log_format, "_MOST_VALUES", 500)
    monkeypatch.setattr(json, "loads", None)
    with pytest.raises(NotationError, match="over 500 values"):
        Market.from_json("[" + junk * 600 + "0]")


def test_what_a_note_says_does_not_count_as_values(monkeypatch):
    monkeypatch.setattr(log_format, "_MOST_VALUES", 50)
    note = '\u202e"[{,' * 25
    market = Market.from_hands({"A": "1r", "B": "1b"}).offer("A", "B", "1r", note=note)
    assert Market.from_json(market.to_json()).offers[0].note == note.replace("\u202e", "")
