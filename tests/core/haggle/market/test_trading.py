import re

import pytest

from haggis_core import IllegalMove, NotationError, haggle
from haggis_core.clauses import clause
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.market import Bundle, Market
from haggis_core.haggle.market.limits import MAX_OPEN_OFFERS


@pytest.fixture
def market():
    return Market.from_hands(
        {
            "North": "4y 3b, rule 1, rule 9",
            "East": "2w 1o, rule 1, rule 14",
            "South": "5r, rule 4",
        }
    )


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("2 blue and 1 Yellow", "1y 2b"),
        ("Peek at rule 3; RULE CARD 7 + 2b", "2b, rule 7, peek 3"),
        ("a peek, new rule", "new rule, new peek"),
        ("ｐｅｅｋ ３", "peek 3"),
        ("nothing", ""),
        ({"white": 2}, "2w"),
    ],
)
def test_a_bundle_is_read_forgivingly(text, notation):
    assert str(Bundle.read(text, haggle.ORIGINAL)) == notation


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rule 16", "no rule card 16"),
        ("peek 0", "no rule card 0"),
        ("2b peek 3", "comma"),
        ("2 purple", "purple"),
        ("peek 1," * 21, "at most 20"),
        ("b" * 2000, "at most 1000"),
    ],
)
def test_an_unreadable_bundle_names_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Bundle.read(text, haggle.ORIGINAL)


def test_a_trade_moves_cards_and_rule_cards_and_shows_peeks(market):
    after = market.offer("North", "East", "2y, rule 9", "1w, peek 14").accept("East", 1)
    north, east = after.players[:2]
    assert (str(north.cards), north.holds, north.seen) == ("2y 3b 1w", (1,), {1, 9, 14})
    assert (str(east.cards), east.holds, east.seen) == ("2y 1o 1w", (1, 9, 14), {1, 9, 14})
    assert str(market.players[0].cards) == "4y 3b"


def test_gifts_and_requests(market):
    market = market.offer("North", "East", give="1y").offer("North", "South", want="2r")
    assert str(market.accept("East", 1).accept("South", 2).view("North").cards) == "2r 3y 3b"


def test_a_new_rule_is_one_that_the_receiver_has_not_seen(market):
    market = market.offer("North", "East", "new peek", "new rule")
    offer = market.view("East").inbox[0]
    assert (str(offer.give), str(offer.want)) == ("new peek", "rule 14")
    assert str(market.view("North").outbox[0].want) == "new rule"
    market = market.accept("East", 1)
    assert (str(market.trades[0].give), str(market.trades[0].want)) == ("peek 9", "rule 14")
    with pytest.raises(IllegalMove, match="North has too few rule cards that are new to you"):
        market.offer("North", "East", "new peek").accept("East", 2)


@pytest.mark.parametrize("goods", ["3b", "rule 9"])
def test_an_offer_whose_cards_have_gone_is_refused_with_the_reason(market, goods):
    market = market.offer("North", "East", goods, "1w").offer("North", "South", goods, "1r")
    market = market.accept("South", 2)
    with pytest.raises(IllegalMove, match="North no longer has") as refusal:
        market.accept("East", 1)
    assert market.view("East").obstacles == {1: str(refusal.value)}
    assert clause(refusal.value.clause)


def test_asking_does_not_reveal_what_the_other_holds(market):
    market = market.offer("North", "East", "1y", "3w").offer("North", "East", "1y", "peek 4")
    assert market.view("North").obstacles == {}
    assert list(market.view("East").obstacles.values()) == [
        "You cannot give 3 white cards: you have only 2.",
        "You cannot give a peek at rule 4: you do not hold its card.",
    ]


def test_a_counter_offer_replaces_the_offer(market):
    market = market.offer("North", "East", "1y", "1w").counter("East", 1, give="1w", want="2y")
    assert [(o.id, o.sender, o.round) for o in market.offers] == [(2, 1, 2)]
    with pytest.raises(IllegalMove, match="already been countered"):
        market.accept("East", 1)
    assert str(market.accept("North", 2).view("East").cards) == "2y 1o 1w"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda m: m.offer("North", "North", "1y"), "yourself"),
        (lambda m: m.offer("North", "East"), "needs something"),
        (lambda m: m.offer("North", "East", "5y"), "5 yellow cards: you have only 4"),
        (lambda m: m.offer("North", "East", "peek 14"), "do not hold"),
        (lambda m: m.offer("North", "East", "rule 1, rule 1"), "hold only 1"),
        (lambda m: m.offer("North", "East", "1y", "1w"), "already made that offer"),
        (lambda m: m.offer("North", "East", "2y", note="x" * 141), "at most 140"),
        (lambda m: m.offer("North", "West", "1y"), "Nobody here is called West"),
        (lambda m: m.offer(-1, "East", "1y"), "Nobody sits"),
        (lambda m: m.accept("North", 1), "your own offer"),
        (lambda m: m.accept("South", 1), "no such open offer"),
        (lambda m: m.decline("South", 1), "no such open offer"),
        (lambda m: m.counter("South", 1, "1r"), "no such open offer"),
        (lambda m: m.withdraw("East", 1), "Only whoever made"),
        (lambda m: m.accept("East", 1).accept("East", 1), "already been accepted"),
        (lambda m: m.decline("East", 1).accept("East", 1), "already been declined"),
        (lambda m: m.withdraw("North", 1).accept("East", 1), "already been withdrawn"),
        (lambda m: m.remove("North").accept("East", 1), "already been cancelled"),
        (lambda m: m.close().accept("East", 1), "game is over"),
        (lambda m: m.hand_in("East", "3w"), "only cards that you hold"),
        (lambda m: m.join(" NORTH "), "already called North"),
        (lambda m: m.rename("East", "south"), "already called South"),
        (lambda m: m.join("West").offer("North", "West", "1y"), "no envelope yet"),
        (lambda m: m.admit("East"), "already has an envelope"),
        (lambda m: m.deal(), "already been dealt"),
        (lambda m: m.ending("East"), "secret until"),
        (lambda m: m.play(None), "not a move"),
    ],
)
def test_refusals_give_their_reason(market, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        move(market.offer("North", "East", "1y", "1w"))


def test_open_offers_and_players_are_limited(market):
    for count in range(MAX_OPEN_OFFERS):
        market = market.offer("North", "East", "1y", {"white": count})
    with pytest.raises(IllegalMove, match=f"{MAX_OPEN_OFFERS} offers open"):
        market.offer("North", "South", "1y")
    with pytest.raises(IllegalMove, match=f"2 to {MAX_PLAYERS}"):
        Market.start(10**9)


def test_everything_is_handed_in_unless_cards_are_held_back(market):
    assert market.score()["North"].hand == market.view("North").cards
    market = market.hand_in("North", "2y 3b").offer("South", "North", "1r").accept("North", 1)
    assert str(market.score()["North"].hand) == "1r 2y 3b"
    market = market.offer("North", "South", "3y").accept("South", 2)
    assert str(market.view("North").handing_in) == "1r 1y 3b"
    assert market.hand_in("North", "").score()["North"].total == 0


def test_a_latecomer_gets_the_rules_that_nobody_has():
    market = Market.start(4, seed=2)
    dealt = {number for player in market.players for number in player.holds}
    late = market.join("Late").admit("Late").view("Late")
    assert (late.cards.size, len(late.holds)) == (10, 2)
    assert dealt.isdisjoint(late.holds)


def test_a_removed_player_is_not_scored_and_frees_the_name(market):
    market = market.remove("East").join("East")
    assert list(market.score()) == ["North", "South"]
    assert market.seat("East") == 3


def test_a_view_does_not_depend_on_other_hands_or_the_seed():
    def view(east, south, seed):
        market = Market.from_hands({"N": "4y, rule 1", "E": east, "S": south}, seed=seed)
        return market.offer("E", "S", "1w", "1r").offer("N", "E", "1y", "2b, peek 5").view("N")

    assert view("1w 2b, rule 5", "1r, rule 2", 1) == view("6w, rule 7", "9o, rule 9", 2)


@pytest.mark.parametrize("name", ["haggle.envelopes", "haggle.trading", "haggle.handing_in"])
def test_a_clause_that_a_refusal_links_to_gives_no_score_away(name):
    outside_the_cards = re.sub("`.*?`", "", clause(name).text)
    assert not re.search(r"\d", outside_the_cards)


def test_a_market_as_a_table(market):
    frame = market.offer("North", "East", "1y", "peek 14").accept("East", 1).to_frame()
    assert list(frame.index) == ["North", "East", "South"]
    assert frame.loc["North"].to_list() == [0, 3, 3, 0, 0, (1, 9), (1, 9, 14), 1]
