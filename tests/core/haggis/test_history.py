import pytest

from haggis_core import AmbiguousMove, Refusal, haggis
from haggis_core.haggis import Hand, Round, View
from tests.core.haggis.positions import random_round

HAND = "7r 8r 9r 2g J Q K"


def moments(players, seed):
    return random_round(players, seed, tournament=seed % 4 == 3)[::-3]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_moves_and_one_hand_give_that_seats_view(players, seed):
    for now in moments(players, seed):
        seat, told = len(now.log) % players, [f"{event.seat}: {event}" for event in now.log]
        view = View.from_table(
            now.hands[seat], told, players, seat, now.leader, tournament=now.tournament
        )
        assert view == now.view(seat)


@pytest.mark.parametrize("players", [2, 3])
def test_a_sample_agrees_with_the_view_and_holds_each_card_once(players):
    for now in moments(players, 5):
        view = now.view(1)
        whole = view.sample(seed=3)
        assert whole.view(1) == view and whole == view.sample(seed=3)
        numbers = [c for hand in (*whole.dealt, whole.haggis) for c in hand if not c.is_wild]
        assert sorted(numbers) == sorted(Hand.deck(players))


def test_every_unseen_card_is_as_likely_in_the_other_hand():
    view = Round.deal(seed=1).view(0)
    hands = [view.sample(seed).hands[1] for seed in range(600)]
    shares = [sum(card in hand for hand in hands) / 600 for card in view.unseen]
    assert shares == pytest.approx([14 / 22] * 22, abs=0.07)


def test_the_coach_and_the_bots_work_on_a_short_deal():
    view = View.from_table(HAND, plays=["3b", "5g"], players=2, seat=0, leader=0, cards=8)
    assert (view.counts, view.to_act, view.table.name) == ((7, 7), 0, "single 5")
    assert view.wilds == (Hand("J Q K"),) * 2
    assert view.check(haggis.Coach().hint(view).move)
    assert all(view.check(haggis.bot(level).choose(view)) for level in haggis.LEVELS)
    assert len(view.sample().haggis) == 8
    assert haggis.play_out(view.sample(), ["club", "club"]).is_over


@pytest.mark.parametrize("plays", ["3b\r\n5g\r\n", "blue 3; green 5", [["3b"], Hand("5g")]])
def test_moves_may_be_text_or_cards(plays):
    assert View.from_table(HAND, plays, cards=8) == View.from_table(HAND, ["3b", "5g"], cards=8)


def test_a_bet_is_by_the_seat_to_act_unless_it_names_one():
    assert View.from_table(HAND, "1: bet 30; bet 15; 3b; 5g", cards=8).bets == (15, 30)


@pytest.mark.parametrize(
    ("plays", "message"),
    [
        ("5g; 3b", "Move 2, “3b”: A single 3 is lower than the single 5 on the table."),
        ("pass", "Move 1, “pass”: The leader may not pass."),
        ("3b; 7r", "Move 2, “7r”: You still hold the red 7."),
        ("J", "Move 1, “J”: You still hold the J."),
        ("3b; pass; 3b", "Move 3, “3b”: The blue 3 had been played already."),
        ("3b; J; pass; J", "Move 4, “J”: The J had been played already."),
        ("3b; 0: 5g", "Move 2, “0: 5g”: It was seat 1's turn."),
        ("3b; 5g; bet 15", "Move 3, “bet 15”: It is too late to bet"),
        ("3b; give 0", "Move 2, “give 0”: There is no trick to give away."),
        ("3b; 5y", "Move 2, “5y”: This holds the yellow 5, but two players have no yellow"),
        ("3b; what", "Move 2, “what”: "),
        ("3b; 5g; pass; 2b 2o; pass; 4b 5b 6b", "Move 6, “4b 5b 6b”: Your opponent had only 2 n"),
        ("3b; 5g; pass; 2o 3o 4o 5o 6o 7o 8o 9o", "Move 4, “2o 3o 4o 5o 6o 7o 8o 9o”: Your opp"),
        ("3b; 5g; pass; 2o 3o 4o 5o J Q K; 2b", "Move 5, “2b”: The round was over by then."),
        ("", "You were dealt 8 cards and have played 0, which leaves 8, but your hand has 7."),
        ("pass;" * 10**5, "A round has fewer than 200 moves."),
    ],
    ids=lambda text: text[:30],
)
def test_an_impossible_history_names_the_move(plays, message):
    with pytest.raises(Refusal) as refusal:
        View.from_table(HAND, plays, cards=8)
    assert str(refusal.value).startswith(message)


def test_an_ambiguous_move_offers_its_readings():
    with pytest.raises(AmbiguousMove, match="Move 1") as refusal:
        View.from_table(HAND, ["6b J Q"], leader=1, cards=7)
    view = View.from_table(HAND, refusal.value.options[:1], leader=1, cards=7)
    assert view.wilds[1] == Hand("K")


def test_everybody_is_dealt_the_same_wilds():
    with pytest.raises(Refusal, match="lack the K"):
        View.from_table(Round.deal().hands[0] - "K" + "3b")
    with pytest.raises(Refusal, match="Move 1, “K”: You were not dealt the K"):
        View.from_table("7r 8r", ["K"], leader=1, cards=2)


@pytest.mark.parametrize(
    "wrong", [{"cards": 18}, {"cards": "8"}, {"seat": 2}, {"leader": -1}, {"players": 4}]
)
def test_a_table_that_cannot_be_is_refused(wrong):
    with pytest.raises(Refusal, match=str(*wrong.values())):
        View.from_table(HAND, **({"cards": 7} | wrong))
