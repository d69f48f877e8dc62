import dataclasses

import pytest

from haggis_core import AmbiguousMove, IllegalMove, NotationError
from haggis_core.haggis import Game, Hand, Round
from tests.core.haggis.positions import after, random_round, with_hidden_cards_shuffled


def totals(position):
    return [score.total for score in position.scores()]


@pytest.mark.parametrize(("players", "haggis"), [(2, 8), (3, 3)])
def test_the_deal(players, haggis):
    dealt = Round.deal(players, seed=4)
    assert dealt.counts == (17,) * players and len(dealt.haggis) == haggis
    assert dealt.wilds == (Hand("J Q K"),) * players
    assert dealt == Round.deal(players, seed=4) != Round.deal(players, seed=5)


def test_a_seed_always_deals_the_same_cards():
    assert str(Round.deal(2, seed=1).hands[0]) == (
        "2r 2b 5g 6g 8r 8o 8g 8b 9r 9g 9b 10r 10o 10b J Q K"
    )


def test_a_round_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Round.deal().to_act = 1


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("pass", IllegalMove, "leader may not pass"),
        ("9b", IllegalMove, "does not hold the blue 9"),
        ("7r 2g", IllegalMove, "one rank"),
        ("give 1", IllegalMove, "no trick to give"),
        ("give", NotationError, "give 2"),
        ("Pas", NotationError, "To pass, write pass"),
        ("pair of 7s", NotationError, "is not a card"),
        ("7x", NotationError, "7x"),
        ("7r J Q", AmbiguousMove, "set:3:7"),
    ],
)
def test_each_bad_move_raises_its_own_error(move, error, words):
    with pytest.raises(error, match=words):
        Round.from_hands(["7r 2g J Q", "9b 3b"]).play(move)


def test_a_move_from_another_position_is_checked_too():
    position = Round.from_hands(["7r 2g", "3b 9b"])
    stale = position.legal_moves()[0]
    with pytest.raises(IllegalMove, match="does not hold"):
        position.play("7r").play(stale)


def test_a_move_without_a_reading_takes_the_legal_shape_at_its_highest():
    position = Round.from_hands(["2b 3b 4b 9b", "7r J Q 2g"]).play("2b 3b 4b")
    assert position.play("7r J Q").table.code == "seq:1x3:9"
    assert position.play("7r J Q = seq:1x3:7").table.code == "seq:1x3:7"


def test_a_player_who_passed_may_play_later_in_the_trick():
    position = after(Round.from_hands(["3r 2r", "9g 2g", "5b 2b"]), "3r", "pass", "5b", "pass")
    assert position.to_act == 1 and position.table
    position = after(position, "9g", "pass", "pass")
    assert (position.to_act, position.table, position.captured) == (1, None, (0, 3, 0))


def test_when_the_winner_is_out_both_must_pass_and_the_left_leads():
    position = after(Round.from_hands(["9r", "2g 3g", "2b 4b 6b"]), "9r", "pass")
    assert position.table and position.to_act == 2
    position = position.play("pass")
    assert (position.to_act, position.captured) == (1, (1, 0, 0))


def test_a_bomb_does_not_end_the_trick_and_with_two_players_gives_it_away():
    position = after(Round.from_hands(["J Q 2r", "Q K 2g"]), "J Q", "Q K", "pass")
    assert (position.to_act, position.captured, position.must_give) == (1, (13, 0), False)


def test_with_three_the_bomber_chooses_even_a_player_who_is_out():
    position = after(Round.from_hands(["3r", "J Q 2g", "2b 4b"]), "3r", "J Q", "pass")
    assert [str(move) for move in position.legal_moves()] == ["give 0", "give 2"]
    for move in ("2g", "pass", "give 1", "give 7"):
        with pytest.raises(IllegalMove, match="give 0 or give 2"):
            position.play(move)
    position = position.play("give 0")
    assert (position.to_act, position.captured) == (1, (6, 0, 0))


def test_a_bomber_who_went_out_still_gives_the_trick_away():
    position = after(Round.from_hands(["J Q", "2g 3g", "2b 4b"]), "J Q", "pass", "pass")
    assert position.to_act == 0 and position.play("give 2").to_act == 1
    last = after(Round.from_hands(["3r", "J Q", "2b 4b"]), "3r", "J Q")
    assert not last.is_over
    assert totals(last.play("give 2")) == [10, 10, 6]


def test_the_tournament_rule():
    start = Round.from_hands(["3r J Q 2r", "5g 2g", "Q K 2b"], tournament=True)
    assert after(start, "3r", "pass", "Q K", "pass", "pass").captured == (9, 0, 0)
    assert after(start, "3r", "5g", "Q K", "pass", "pass").captured == (0, 10, 0)
    assert after(start, "J Q", "pass", "pass").captured == (0, 0, 5)


def test_both_who_go_out_score_and_the_first_takes_the_leftovers():
    start = Round.from_hands(["3r", "5g 2g", "9b 4b K"], haggis="7r 8r")
    end = after(start, "3r", "5g", "pass", "2g")
    assert end.is_over and end.out == (0, 1) and end.legal_moves() == []
    assert end.scores().to_frame().to_numpy().tolist() == [
        [15, 0, 6, 1, 0, 22],
        [15, 2, 0, 0, 0, 17],
        [0, 0, 0, 0, 0, 0],
    ]
    with pytest.raises(IllegalMove, match="over"):
        end.play("K")


def test_going_out_with_a_bomb_gives_the_last_trick_away():
    assert totals(Round.from_hands(["J Q", "Q K"]).play("J Q")) == [10 + 8, 5]


@pytest.mark.parametrize(
    ("bets", "first", "points"),
    [
        ((15, 15, 0), 0, [30, 0, 15]),
        ((15, 15, 0), 2, [0, 0, 30]),
        ((30, 15, 15), 1, [0, 60, 0]),
        ((15, 0), 1, [0, 15]),
        ((30, 0, 0), 1, [0, 30, 30]),
    ],
)
def test_bets_are_settled(bets, first, points):
    position = Round.from_hands(["2r", "2g", "2b"][: len(bets)], leader=first)
    for seat, amount in enumerate(bets):
        position = position.bet(seat, amount)
    while not position.is_over:
        position = position.play(position.legal_moves()[0])
    assert [score.points("bet") for score in position.scores()] == points


def test_when_a_bet_may_be_placed():
    start = Round.from_hands(["3r 4r", "2g 6g", "5b"])
    assert start.bet(1, 0) == start and start.bet(1, 0).bet(1, 15).bets == (0, 15, 0)
    passed = after(start, "3r", "pass")
    assert passed.bet(1, 30).to_act == 2
    for position, seat, amount, words in [
        (passed, 0, 15, "first card"),
        (passed.play("5b"), 1, 15, "gone out"),
        (start.bet(1, 15), 1, 30, "cannot be changed"),
        (start.bet(1, 15), 1, 0, "cannot be changed"),
        (start, 1, 20, "15 or 30"),
    ]:
        with pytest.raises(IllegalMove, match=words):
            position.bet(seat, amount)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Round.deal(4), "2 or 3 players"),
        (lambda: Round.deal(2, leader=2), "no seat 2"),
        (lambda: Round.deal().view(-1), "no seat -1"),
        (lambda: Round.from_hands(["7r", "7r J"]), "red 7"),
        (lambda: Round.from_hands(["7r", "8r"], haggis="8r"), "red 8"),
        (lambda: Round.from_hands(["7r", ""]), "Seat 1 has no cards"),
        (lambda: Game(target=0), "from 1 to 10,000"),
    ],
)
def test_impossible_tables_are_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(("players", "tournament"), [(2, False), (3, False), (3, True)])
def test_random_rounds_conserve_cards_and_points_and_replay(players, tournament):
    for seed in range(12):
        moments = random_round(players, seed, tournament)
        pack = sorted([*Hand.deck(players), *"JQK" * players])
        for now in moments:
            piles = [*now.hands, now.haggis, *(trick.cards for trick in now.tricks)]
            piles += [turn.combination.cards for turn in now.trick]
            assert sorted(card for pile in piles for card in pile) == pack
        end, replayed = moments[-1], moments[0]
        card_points = sum(s.points("tricks", "leftovers", "haggis") for s in end.scores())
        assert card_points == {2: 36, 3: 50}[players]
        for seat, move, bet in end.log:
            replayed = replayed.play(str(move)) if move else replayed.bet(seat, bet)
        assert replayed == end
        assert end.undo() == moments[-2] and end.at(5) == moments[5]


@pytest.mark.parametrize("players", [2, 3])
def test_a_view_does_not_depend_on_hidden_cards(players):
    for now in random_round(players, seed=3)[:14:2]:
        twin = with_hidden_cards_shuffled(now, 0, seed=1)
        assert twin.hands != now.hands and twin.view(0) == now.view(0)


def finish(game, hands, *moves):
    deal = Round.from_hands(hands, leader=game.round.leader)
    return game.with_round(after(deal, *moves))


def test_the_points_leader_deals_and_the_last_placed_leads():
    game = Game(3, dealer=0)
    assert game.round.leader == 1
    game = finish(game, ["2r 4r", "3g", "6b"], "3g", "6b").next_round()
    assert (game.totals, game.dealer, game.round.leader) == ((0, 10, 11), 2, 0)


def test_ties_for_dealer_and_leader():
    game = finish(Game(3), ["2r", "4g", "6b"], "2r", "4g").next_round()
    assert (game.totals, game.dealer, game.round.leader) == ((5, 5, 0), 0, 2)
    game = finish(Game(2), ["2r", "4g"], "2r").next_round()
    game = finish(game, ["2r", "4g"], "4g").next_round()
    assert (game.totals, game.dealer, game.round.leader) == ((5, 5), 1, 0)


def test_a_game_ends_only_when_one_player_leads_at_the_target():
    game = finish(Game(3, target=5), ["2r", "4g", "6b"], "2r", "4g")
    assert not game.is_over
    game = finish(game.next_round(), ["4r", "4g", "2b"], "2b", "4r")
    assert (game.history, game.winner) == (((5, 5, 0), (10, 5, 5)), 0)
    assert list(game.to_frame()["total"]) == [5, 5, 0, 10, 5, 5]
    with pytest.raises(IllegalMove, match="game is over"):
        game.next_round()
    with pytest.raises(IllegalMove, match="not finished"):
        Game().next_round()
